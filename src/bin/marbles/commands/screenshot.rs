//! `screenshot`: a PNG of the finished scene.

use super::files::{output_path, shared_scene_text};
use super::{Call, parse_size, split_pair, when_settled};
use crate::worker::Worker;
use framework::Result;
use framework::export::{Output, PngFormat, write_new, write_png, write_whole};
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
struct Request {
    path: Option<PathBuf>,
    size: Option<[u32; 2]>,
    with_console: bool,
}

pub fn run(call: &mut Call) -> Result<()> {
    let mut request = Request::default();
    for word in &call.arguments {
        if word.eq_ignore_ascii_case("console") {
            request.with_console = true;
        } else if request.size.is_none() && is_size(word, request.path.is_some()) {
            request.size = Some(parse_size(word)?);
        } else if request.path.is_none() {
            request.path = Some(output_path(call.state, word, &["png"])?.0);
        } else {
            return Err(
                "usage: screenshot [FILE] [WxH] [console]; put a name with spaces in quotes".into(),
            );
        }
    }
    call.finish(when_settled(move |call| take(call, request.clone())));
    Ok(())
}

/// A number alone, such as `001`, is the file's name, unless that has been given.
fn is_size(word: &str, has_name: bool) -> bool {
    let parts = split_pair(word);
    let all_numbers = parts.iter().all(|part| part.parse::<f64>().is_ok());
    all_numbers && (parts.len() == 2 || has_name)
}

fn take(call: &mut Call, request: Request) -> Result<()> {
    let settings = shared_scene_text(call);
    let demo = &mut *call.state;
    let size = request.size.unwrap_or(demo.size);
    let picture = demo.target(size, true)?;
    demo.draw(&picture)?;
    if request.with_console {
        let scale = demo.scale;
        demo.overlay(call.console.is_quitting())?.draw_still(call.console, size, scale)?;
    }
    let (pixels, own_name) = (picture.read(), format!("marbles-{}.png", demo.settings.seed));

    let worker = Worker::start(move || {
        let write = |file: &mut dyn Output| {
            write_png(file, size, PngFormat::Rgb8, &settings, |png| Ok(png.write_all(&pixels)?))
        };
        match request.path {
            Some(path) => write_whole(&path, write).map(|()| path),
            None => write_new(Path::new(&own_name), write),
        }
    })?;
    call.finish(move |call| {
        Ok(worker
            .poll(call.state.patience())?
            .map(|path| call.print(format!("wrote {}", path.display()))))
    });
    Ok(())
}
