//! The scene as text: saved scripts, and the settings inside pictures.

use super::{Call, Entry, export, load, screenshot};
use crate::demo::Demo;
use framework::Result;
use framework::console::{expand_home, parse, quote};
use framework::export::write_whole;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The version of the scene's text. A change in what a line means needs a new one, and a migration.
const FORMAT: u32 = 1;
/// The first line of a saved script, by which `save` knows its own files.
const HEADING: &str = "# A Framework scene. Run it with `exec`.";

pub fn entries() -> Vec<Entry> {
    let [export, cancel] = export::entries();
    vec![
        Entry::command("screenshot [FILE] [WxH] [console]", screenshot::run)
            .help("writes a PNG of the finished scene; text is in it only with `console`")
            .example("planets.png 1920x1080"),
        export,
        cancel,
        Entry::command("load FILE", load::run)
            .help("takes the scene from a PNG or GLB that this program wrote")
            .example("planets.png"),
        Entry::command("save FILE", save)
            .help("writes the scene as a script for `exec`")
            .example("mine.txt"),
        Entry::command("format VERSION", |call| check_format(&call.arguments[0]))
            .help("heads a saved scene, and stops one from a newer release")
            .example("1"),
    ]
}

pub fn check_format(word: &str) -> Result<()> {
    match parse("format", &(1..=u32::MAX), word)? {
        ..=FORMAT => Ok(()),
        newer => Err(format!(
            "this scene has format {newer}, and {} reads up to {FORMAT}: get a newer release",
            crate::TITLE
        )
        .into()),
    }
}

/// The format, then a line for each variable of the scene, or the stand-in for its value.
fn scene_text(call: &mut Call, stand_ins: &[(&str, String)]) -> String {
    let mut text = format!("format {FORMAT}\n");
    for entry in call.console.entries().into_iter().filter(|entry| entry.is_in_scene()) {
        let stand_in = stand_ins
            .iter()
            .find(|(name, _)| *name == entry.name())
            .map(|(_, value)| value.clone());
        text += &format!(
            "{} {}\n",
            entry.name(),
            stand_in.or_else(|| entry.value(call)).unwrap_or_default()
        );
    }
    text
}

/// The scene for a file that people share. It gives a map's file name and length, and no folder.
pub fn shared_scene_text(call: &mut Call) -> String {
    let describe = |(variable, path, length): (_, &Path, u64)| {
        (
            variable,
            format!("{} {length}", quote(&path.file_name().unwrap_or_default().to_string_lossy())),
        )
    };
    let maps: Vec<_> = call.state.settings.map_files().map(describe).collect();
    scene_text(call, &maps)
}

fn save(call: &mut Call) -> Result<()> {
    let path = expand_home(&call.arguments[0]);
    if path.is_file() && !is_saved_scene(&path) {
        return Err(format!(
            "{} was not written by `save`, so it stays: choose another name",
            path.display()
        )
        .into());
    }
    call.state.check_budget()?;
    let text = scene_text(call, &[]);
    write_whole(&path, |file| Ok(write!(file, "{HEADING}\n{text}")?))?;
    call.print(format!("wrote {}", path.display()));
    Ok(())
}

fn is_saved_scene(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(200).read_to_end(&mut start));
    read.is_ok() && encoding_rs::UTF_8.decode(&start).0.starts_with(HEADING)
}

/// The path for an output of one of these kinds. A name with no ending gets the first.
/// It also returns which kind that is.
pub fn output_path(demo: &Demo, word: &str, kinds: &[&str]) -> Result<(PathBuf, usize)> {
    let mut path = expand_home(word);
    if word.is_empty() || word.ends_with(std::path::is_separator) || path.is_dir() {
        return Err(format!("`{word}` is a folder: give the name of a file").into());
    }
    if path.extension().is_none() {
        path.set_extension(kinds[0]);
    }
    let kind = kinds
        .iter()
        .position(|kind| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(kind)));
    let kind =
        kind.ok_or_else(|| format!("the name must end in .{}, not `{word}`", kinds.join(" or .")))?;
    check_not_in_use(demo, &path).map(|()| (path, kind))
}

pub fn check_not_in_use(demo: &Demo, path: &Path) -> Result<()> {
    let Ok(real) = path.canonicalize() else { return Ok(()) };
    if demo.settings.map_files().any(|(_, map, _)| map.canonicalize().is_ok_and(|map| map == real))
    {
        return Err(format!(
            "the scene is reading {}, so it stays: choose another name",
            path.display()
        )
        .into());
    }
    Ok(())
}
