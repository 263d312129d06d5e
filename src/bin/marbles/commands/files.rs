//! The rows of the commands that read and write files, and what those that write have in common.

use super::{Call, Entry, export, load, open, save, screenshot};
use crate::demo::Demo;
use crate::destination::{Destination, FileKind, Older, refusal};
use crate::keeper::MOST_KEPT;
use framework::Result;
use framework::console::expand_home;
use std::path::{Path, PathBuf};

pub fn entries() -> Vec<Entry> {
    let [export, cancel] = export::entries();
    vec![
        Entry::command("screenshot [FILE] [WxH] [console] [replace]", screenshot::run)
            .help("writes a PNG of the finished scene; text is in it only with `console`")
            .example("planets.png 1920x1080"),
        export,
        cancel,
        Entry::command("save FILE [replace]", save::run)
            .help("writes the scene as a script for `exec`, and keeps the lines that you added")
            .example("mine.txt"),
        Entry::command("load FILE [anyway]", load::load)
            .help("takes the scene, and nothing else, from a PNG, GLB or script that this program wrote")
            .example("planets.png"),
        Entry::command("open FILE", open::run)
            .help("loads a scene, or offers the command for a map or a script, as dropping it does")
            .example("earth.jpg"),
        Entry::command("resume [N] [anyway]", load::resume)
            .choices(&(1..=MOST_KEPT))
            .help("brings back the scene of the last window, or of the Nth last")
            .example("2"),
        Entry::command("format VERSION", load::format)
            .help("heads a saved scene, whose lines then apply together or not at all")
            .example("2"),
    ]
}

/// Takes a last word such as `replace` off the arguments, unless it is one of the first `needed`.
pub fn take_last_word(call: &mut Call, keyword: &str, needed: usize) -> bool {
    let is_spare = call.arguments.len() > needed;
    call.arguments.pop_if(|word| is_spare && word.eq_ignore_ascii_case(keyword)).is_some()
}

/// The path for an output with one of these endings, and which that is. A name with none gets the first.
pub fn output_path(word: &str, endings: &[&str]) -> Result<(PathBuf, usize)> {
    let mut path = expand_home(word);
    if word.is_empty() || word.ends_with(std::path::is_separator) || path.is_dir() {
        return Err(format!("`{word}` is a folder: give the name of a file").into());
    }
    if path.extension().is_none() {
        path.set_extension(endings[0]);
    }
    let has = |ending: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    let index = endings.iter().position(has);
    let index = index
        .ok_or_else(|| format!("the name must end in .{}, not `{word}`", endings.join(" or .")))?;
    Ok((path, index))
}

/// Where a file may go, as things stand now.
pub fn destination(demo: &Demo, path: &Path, kind: FileKind, older: Older) -> Result<Destination> {
    let real = path.canonicalize().ok();
    let own_stamp = real.as_ref().and_then(|real| demo.raw_exports.get(real)).copied();
    let destination = Destination { path: path.into(), kind, older, own_stamp };
    let is_read = demo
        .settings
        .maps()
        .any(|map| real.is_some() && map.request.path.canonicalize().ok() == real);
    let checked = match older {
        Older::ReplaceOwn if is_read => Err(refusal("the scene is reading it")),
        _ => destination.check(),
    };
    checked
        .map(|()| destination)
        .map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}
