//! Paths as users type them, and as a script should name them.

use crate::Result;
use percent_encoding::percent_decode_str;
use std::path::{Path, PathBuf, is_separator};

/// A typed path, with a leading `~` replaced by the home folder. It may be a `file://` address,
/// which is what file managers copy.
pub fn expand_home(word: &str) -> PathBuf {
    if let Some(address) = word.strip_prefix("file://") {
        let path = percent_decode_str(address.trim_start_matches("localhost")).decode_utf8_lossy();
        // Windows has `/C:/maps` for a disk, and `server/maps` for a share.
        return match path.strip_prefix('/') {
            Some(on_disk) if cfg!(windows) => on_disk.into(),
            Some(_) => (*path).into(),
            None => format!("//{path}").into(),
        };
    }
    let rest =
        word.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator));
    match (rest, std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest.trim_start_matches(is_separator)),
        _ => word.into(),
    }
}

/// The path for an output with one of these endings, and which that is. A name with none gets the first.
pub fn output_path(word: &str, endings: &[&str]) -> Result<(PathBuf, usize)> {
    let mut path = expand_home(word);
    if word.is_empty() || word.ends_with(is_separator) || path.is_dir() {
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

/// A path that leads to its file from any folder. With `~`, it does not give away the user's name.
pub fn full_name(path: &Path) -> String {
    let in_home = std::env::home_dir()
        .and_then(|home| Some(Path::new("~").join(path.strip_prefix(home).ok()?)));
    // The current folder's name may not be valid text. What was typed, from there on, always is.
    let from_here = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    let text = in_home.as_deref().unwrap_or(path).to_str().or(from_here.and_then(Path::to_str));
    text.unwrap_or_default().into()
}

/// A file in the script's folder, or below it, is named from there, so that they can move together.
pub fn name_from(script: &Path, file: &Path) -> String {
    let relative = || {
        let script = script.canonicalize().or_else(|_| std::path::absolute(script)).ok()?;
        let file = file.parent()?.canonicalize().ok()?.join(file.file_name()?);
        let below = file.strip_prefix(script.parent()?.canonicalize().ok()?).ok()?;
        Some(below.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>()?.join("/"))
    };
    relative().unwrap_or_else(|| full_name(file))
}
