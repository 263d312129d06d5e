//! `export`: which marble, which files, and what to tell the user.

use super::files::{destination, output_path, take_last_word};
use super::scene_text::shared_scene_text;
use super::{Call, Entry};
use crate::destination::{FileKind, Older, stamp};
use crate::export::{Export, HeightFormat, Product, Progress, Request};
use crate::settings::Settings;
use crate::viewpoint::Aim;
use crate::worker::Turn;
use framework::Result;
use framework::console::{Choice, expand_home, parse};
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::task::Poll;

const PNG_HEIGHT: Product = Product::Height(HeightFormat::Png);
/// Each kind, with the endings that its file may have.
const KINDS: &[(&str, &[(&str, Product)])] = &[
    ("mesh", &[("glb", Product::Mesh)]),
    (
        "height",
        &[
            ("png", PNG_HEIGHT),
            ("exr", Product::Height(HeightFormat::Exr)),
            ("r16", Product::Height(HeightFormat::Raw)),
            ("raw", Product::Height(HeightFormat::Raw)),
        ],
    ),
    ("colour", &[("png", Product::Colour)]),
    ("normal", &[("png", Product::Normal)]),
    ("all", &[]),
];
/// What `export all` writes, by what follows the own seed in its name.
const ALL: [(&str, Product); 4] = [
    (".glb", Product::Mesh),
    ("-height.png", PNG_HEIGHT),
    ("-colour.png", Product::Colour),
    ("-normal.png", Product::Normal),
];

/// One file that is still to be written.
struct File {
    marble: usize,
    own_seed: u64,
    product: Product,
    path: PathBuf,
}

pub fn entries() -> [Entry; 2] {
    let export = Entry::command("export KIND FILE [WIDTH] [replace]", run)
        .accepts(
            "mesh, height, colour, normal, or all with a folder; a width from 4 to 16384, or 2048",
            &KINDS.iter().map(|kind| kind.0).collect::<Vec<_>>(),
        )
        .help("writes the focused marble as a GLB or as maps")
        .example("mesh planet.glb");
    [
        export,
        Entry::command("cancel", cancel).help("stops exports; whole files and older ones stay"),
    ]
}

fn cancel(call: &mut Call) -> Result<()> {
    let found = call.state.cancel_exports();
    call.print(if found { "cancelling" } else { "nothing is being exported" });
    Ok(())
}

fn run(call: &mut Call) -> Result<()> {
    let is_forced = take_last_word(call, "replace", 2);
    if call.arguments.len() > 3 {
        return Err(
            "usage: export KIND FILE [WIDTH] [replace]; put a name with spaces in quotes".into()
        );
    }
    let formats = parse("the kind of export", &Choice::new(KINDS), &call.arguments[0])?;
    let width = call.argument(2, "width", 4..=16384)?.unwrap_or(2048);
    if width % 2 == 1 {
        return Err(format!(
            "width must be even, since a map is half as high as it is wide: try {}",
            width + 1
        )
        .into());
    }
    call.state.check_budget()?;
    let mut files =
        if formats.is_empty() { all_files(call)? } else { [one_file(call, formats)?].into() };
    let (settings, is_one_file) = (call.state.settings.clone(), !formats.is_empty());
    let older = match is_one_file {
        _ if is_forced => Older::Replace,
        true => Older::ReplaceOwn,
        false => Older::Keep,
    };

    let progress = Progress::new(files.len());
    call.state.exports.retain(|export| export.strong_count() > 0);
    call.state.exports.push(Arc::downgrade(&progress));

    let mut under_way: Option<(File, Export, Turn)> = None;
    call.finish(move |call| {
        if let Some((file, export, _)) = &mut under_way {
            let Poll::Ready(answer) = export.poll(call.state)? else { return Ok(Poll::Pending) };
            let File { marble, own_seed, path, .. } = file;
            call.print(format!("marble {marble}, own seed {own_seed}: {answer}"));
            if file.product.kind() == FileKind::Raw {
                call.state.raw_exports.extend(path.canonicalize().ok().zip(stamp(path)));
            }
            if matches!(file.product, Product::Height(_))
                && (is_one_file || files.len() < ALL.len())
            {
                call.print(scale_advice(&settings, file.product, width));
            }
            // Another export may have the next turn.
            under_way = None;
            return Ok(if files.is_empty() { Poll::Ready(()) } else { Poll::Pending });
        }
        let Some(turn) = call.state.writing.take() else { return Ok(Poll::Pending) };
        let Some(file) = files.pop_front() else { return Ok(Poll::Ready(())) };
        let request = Request {
            scene_text: text_for(call, &settings, file.marble),
            own_seed: file.own_seed,
            settings: settings.clone(),
            simd: call.state.simd_level(),
            product: file.product,
            destination: destination(call.state, &file.path, file.product.kind(), older)?,
            width,
        };
        under_way = Some((file, Export::start(call.state, request, progress.clone())?, turn));
        Ok(Poll::Pending)
    });
    Ok(())
}

fn one_file(call: &Call, formats: &[(&str, Product)]) -> Result<File> {
    let endings: Vec<_> = formats.iter().map(|(ending, _)| *ending).collect();
    let (path, format) = output_path(&call.arguments[1], &endings)?;
    let marble = call.state.settings.chosen()?;
    let own_seed = call.state.settings.own_seeds()[marble - 1];
    Ok(File { marble, own_seed, product: formats[format].1, path })
}

fn all_files(call: &Call) -> Result<VecDeque<File>> {
    let (settings, folder) = (&call.state.settings, expand_home(&call.arguments[1]));
    std::fs::create_dir_all(&folder)
        .map_err(|error| format!("cannot make the folder {}: {error}", folder.display()))?;
    let marbles = (1..)
        .zip(settings.own_seeds())
        .filter(|(marble, _)| settings.focus.is_none_or(|focus| focus == *marble));
    let files = |(marble, own_seed)| {
        ALL.map(|(ending, product)| File {
            marble,
            own_seed,
            product,
            path: folder.join(format!("{own_seed}{ending}")),
        })
    };
    Ok(marbles.flat_map(files).collect())
}

/// The settings as text. Where it is one marble of many, loading its file should show that one.
fn text_for(call: &mut Call, settings: &Settings, marble: usize) -> String {
    let mut shown = settings.clone();
    if settings.chosen().is_err() {
        (shown.focus, shown.camera) = (Some(marble), Aim::Auto);
    }
    let live = std::mem::replace(&mut call.state.settings, shown);
    let text = shared_scene_text(call);
    call.state.settings = live;
    text
}

fn scale_advice(settings: &Settings, product: Product, width: u32) -> String {
    let (relief, size) = (settings.relief(), format!("{width}x{}", width / 2));
    let (scale, sea) = match product {
        Product::Height(HeightFormat::Exr) => {
            (format!("floats from -1 to 1: radius = 1 + {relief} x value"), settings.sea())
        }
        _ => (
            format!(
                "16 bits: radius = {} + {} x value / 65535",
                (1e6 - 1e6 * relief).round() / 1e6,
                2.0 * relief
            ),
            settings.sea().map(|sea| ((sea + 1.0) / 2.0 * 65535.0).round()),
        ),
    };
    format!(
        "{size}, {scale}{}",
        sea.map_or(String::new(), |level| format!("; the sea is flat below the value {level}"))
    )
}
