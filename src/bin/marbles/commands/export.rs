//! `export`: which marble, which files, and what to tell the user.

use super::scene_text::shared_text_of;
use crate::demo::{Call, Demo, Entry};
use crate::settings::{Aim, Settings};
use framework::Result;
use framework::console::{Choice, expand_home, output_path, parse};
use framework::export::{HeightFormat, Older, Product, Request};
use framework::world::{Chart, Spec};
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::VecDeque;
use std::path::PathBuf;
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
    ("water", &[("png", Product::Water)]),
    ("climate", &[("png", Product::Chart(Chart::Climate))]),
    ("all", &[]),
];
/// What `export all` writes, by what follows the marble's name or own seed.
const ALL: [(&str, Product); 4] = [
    (".glb", Product::Mesh),
    ("-height.png", PNG_HEIGHT),
    ("-colour.png", Product::Colour),
    ("-normal.png", Product::Normal),
];

/// One file that is still to be written.
struct WantedFile {
    marble: usize,
    product: Product,
    path: PathBuf,
}

pub fn entries() -> [Entry; 2] {
    let export = Entry::command("export KIND FILE [WIDTH] [replace]", run)
        .accepts(
            "mesh, height, colour, normal, water, climate, or all with a folder; a width from 4 to 16384, or 2048",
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
    let found = call.state.exports.cancel();
    call.print(if found { "cancelling" } else { "nothing is being exported" });
    Ok(())
}

fn run(call: &mut Call) -> Result<()> {
    let is_forced = call.take_last_word("replace", 2);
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

    // The bar draws itself only on a terminal. A window has its status line.
    let bar =
        if call.state.machine.headless { ProgressBar::new(100) } else { ProgressBar::hidden() };
    bar.set_style(ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?);
    let mut series = call.state.exports.add(files.len());
    call.finish(move |call| {
        let (demo, file @ WantedFile { marble, product, path }) = (&*call.state, &files[0]);
        bar.set_message(path.display().to_string());
        bar.set_position(demo.exports.percent().unwrap_or(0).into());
        let request = || request_for(demo, &settings, file, older, width);
        let Poll::Ready(answer) = series.poll(&demo.gl, demo.machine.patience(), request)? else {
            return Ok(Poll::Pending);
        };
        bar.finish_and_clear();
        call.print(format!("marble {marble}, own seed {}: {answer}", settings.own_seed(*marble)));
        // Marbles that have one scale are told it once, with the last of them.
        let scale_of = |marble| product.explain_scale(&settings.spec_of(marble));
        if let Some(scale) = scale_of(*marble)
            && files
                .get(ALL.len())
                .is_none_or(|next| scale_of(next.marble).as_ref() != Some(&scale))
        {
            call.print(format!("{width}x{}, {scale}", width / 2));
        }
        files.pop_front();
        if files.is_empty() {
            return Ok(Poll::Ready(()));
        }
        bar.reset();
        Ok(Poll::Pending)
    });
    Ok(())
}

fn request_for(
    demo: &Demo,
    settings: &Settings,
    file: &WantedFile,
    older: Older,
    width: u32,
) -> Result<Request> {
    // Where it is one marble of many, loading its file should show that one.
    let mut shown = settings.clone();
    if settings.chosen().is_err() {
        (shown.focus, shown.camera) = (Some(file.marble), Aim::Auto);
    }
    let style = settings.style_of(file.marble);
    let usual = Request::new(settings.spec_of(file.marble), file.product, &file.path);
    let mut request = Request {
        destination: demo.destination(&file.path, file.product.kind(), older)?,
        width,
        sphere: settings.sphere,
        name: settings.name_of(file.marble).map_or(usual.name.clone(), String::from),
        scene_text: shared_text_of(&shown),
        simd: demo.machine.simd_level(),
        shaders: demo.screen.shaders.clone(),
        uniforms: style.look.uniforms,
        ..usual
    };
    request.uniforms.clock = settings.clock as f32;
    Ok(request)
}

fn one_file(call: &Call, formats: &[(&str, Product)]) -> Result<WantedFile> {
    let endings: Vec<_> = formats.iter().map(|(ending, _)| *ending).collect();
    let (path, format) = output_path(&call.arguments[1], &endings)?;
    Ok(WantedFile { marble: call.state.settings.chosen()?, product: formats[format].1, path })
}

fn all_files(call: &Call) -> Result<VecDeque<WantedFile>> {
    let (settings, folder) = (&call.state.settings, expand_home(&call.arguments[1]));
    std::fs::create_dir_all(&folder)
        .map_err(|error| format!("cannot make the folder {}: {error}", folder.display()))?;
    let marbles = (1..)
        .zip(settings.specs())
        .filter(|(marble, _)| settings.focus.is_none_or(|focus| focus == *marble));
    let files = |(marble, spec): (usize, Spec)| {
        let stem = settings.name_of(marble).map_or(spec.seed.to_string(), String::from);
        ALL.map(|(ending, product)| WantedFile {
            marble,
            product,
            path: folder.join(format!("{stem}{ending}")),
        })
    };
    Ok(marbles.flat_map(files).collect())
}
