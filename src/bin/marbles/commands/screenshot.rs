//! `screenshot`: a PNG of the finished scene.

use super::scene_text::shared_text_of;
use super::waiting::when_settled;
use crate::demo::Call;
use crate::guide;
use crate::machine::parse_size;
use crate::settings::Background;
use framework::Result;
use framework::console::{output_path, split_pair};
use framework::export::{Destination, FileKind, Older, PngFormat, write_marked_png};
use framework::gl::Framebuffer;
use framework::job::Job;
use std::rc::Rc;

const MARK: &str = "screenshot";

pub fn run(call: &mut Call) -> Result<()> {
    let is_forced = call.take_last_word("replace", 0);
    let (mut path, mut size, mut with_console) = (None, None, false);
    for word in &call.arguments {
        if word.eq_ignore_ascii_case("console") {
            with_console = true;
        } else if size.is_none() && is_size(word, path.is_some()) {
            size = Some(parse_size(word)?);
        } else if path.is_none() {
            path = Some(output_path(word, &["png"])?.0);
        } else {
            let usage = "usage: screenshot [FILE] [WxH] [console] [replace]";
            return Err(format!("{usage}; put a name with spaces in quotes").into());
        }
    }
    let older = match path {
        _ if is_forced => Older::Replace,
        Some(_) => Older::ReplaceOwn,
        None => Older::Keep,
    };
    let size = size.map(Rc::new);
    call.state.machine.still_size = size.as_ref().map(Rc::downgrade).unwrap_or_default();
    call.finish(when_settled(move |call| {
        let own_name = || format!("marbles-{}.png", call.state.settings.seed).into();
        let path = path.clone().unwrap_or_else(own_name);
        let destination = call.state.destination(&path, FileKind::Png(MARK), older)?;
        take(
            call,
            destination,
            size.as_deref().copied().unwrap_or(call.state.machine.size),
            with_console,
        )
    }));
    Ok(())
}

/// A number alone, such as `001`, is the file's name, unless that has been given.
fn is_size(word: &str, has_name: bool) -> bool {
    let parts = split_pair(word);
    let all_numbers = parts.iter().all(|part| part.parse::<f64>().is_ok());
    all_numbers && (parts.len() == 2 || has_name)
}

fn take(
    call: &mut Call,
    destination: Destination,
    size: [u32; 2],
    with_console: bool,
) -> Result<()> {
    let settings = shared_text_of(&call.state.settings);
    let demo = &mut *call.state;
    let picture = Framebuffer::new(&demo.gl, size, 1)?;
    let viewpoint =
        demo.screen.draw(&demo.settings, &picture, demo.screen.quality(&demo.machine, true))?;
    demo.screen.free_buffer();
    if with_console {
        let scale = demo.machine.scale;
        demo.screen.draw_labels(&demo.settings, viewpoint, size, scale)?;
        guide::overlay(demo, call.console, None)?.draw_still(call.console, size, scale)?;
    }
    let (format, pixels) = match demo.settings.background {
        Background::Clear => (PngFormat::Rgba8, picture.read_with_alpha()?),
        _ => (PngFormat::Rgb8, picture.read()),
    };

    let job = Job::start(move |_| {
        destination.write(|file| {
            write_marked_png(file, size, format, &settings, MARK, |png| Ok(png.write_all(&pixels)?))
        })
    })?;
    call.finish(move |call| {
        Ok(job.poll(call.state.machine.patience())?.map(|answer| call.print(answer)))
    });
    Ok(())
}
