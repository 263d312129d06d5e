//! Files that are written whole or not at all.

use crate::Result;
use std::fs::{self, File};
use std::io::{BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Somewhere to write, and to go back and fill in what was not known yet.
pub trait Output: Write + Seek {}

impl<T: Write + Seek> Output for T {}

/// Writes a file under a temporary name, and renames it once it is safely on disk. Whatever goes
/// wrong before that, an older file of this name stays as it was.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Output) -> Result<()>) -> Result<()> {
    let replace = || {
        // Renaming onto a symbolic link would replace the link, and not the file that it names.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        if path.is_symlink() {
            return Err("it is a link to a file that is not there".into());
        }
        if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err("that is not the name of a file".into());
        }
        let older = fs::metadata(&path).ok();
        if let Some(older) = &older {
            check_is_file(&path)?;
            if older.permissions().readonly() {
                return Err("it is read-only".into());
            }
        }
        let draft = draft_beside(&path, write)?;
        if let Some(older) = older {
            // A disk that has no permissions refuses this in all sorts of ways.
            _ = draft.as_file().set_permissions(older.permissions());
        }
        draft.persist(&path).map_err(|failure| failure.error)?;
        Ok(())
    };
    replace().map_err(|error| failure(path, error))
}

/// Like [`write_whole`], but never replaces a file. If `name.ext` is taken it tries `name-2.ext`,
/// `name-3.ext` and so on, and returns the path that it used.
pub fn write_new(
    path: &Path,
    write: impl FnOnce(&mut dyn Output) -> Result<()>,
) -> Result<PathBuf> {
    let draft = draft_beside(path, write).map_err(|error| failure(path, error))?;
    let (mut candidate, mut number) = (path.to_owned(), 1);
    loop {
        // Not every disk can rename without replacing, but each can claim a name that is free.
        match File::create_new(&candidate).map(drop) {
            Ok(()) => {
                let Err(refused) = draft.persist(&candidate) else { return Ok(candidate) };
                _ = fs::remove_file(&candidate);
                return Err(failure(&candidate, refused.error.into()));
            }
            Err(_) if candidate.symlink_metadata().is_ok() => {}
            Err(error) => return Err(failure(&candidate, error.into())),
        }
        number += 1;
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}."));
        name.push(path.extension().unwrap_or_default());
        candidate.set_file_name(name);
    }
}

/// Refuses a folder, and a pipe or a device, which could keep its reader waiting for ever.
pub fn check_is_file(path: &Path) -> Result<()> {
    match path.metadata()? {
        about if about.is_dir() => Err("it is a folder".into()),
        about if !about.is_file() => Err("it is not an ordinary file".into()),
        _ => Ok(()),
    }
}

/// The draft goes in the same folder, because only there is a rename sure to be atomic.
fn draft_beside(
    path: &Path,
    write: impl FnOnce(&mut dyn Output) -> Result<()>,
) -> Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(format!("there is no folder {}", folder.display()).into());
    }
    // Made this way it gets the usual permissions, where a temporary file would be private.
    let create = |path: &Path| File::create_new(path);
    let draft = tempfile::Builder::new().prefix(".draft-").make_in(folder, create)?;
    let mut writer = BufWriter::with_capacity(1 << 18, draft.as_file());
    write(&mut writer)?;
    writer.flush()?;
    drop(writer);
    match draft.as_file().sync_data() {
        Err(error) if !is_unsupported(&error) => Err(error.into()),
        _ => Ok(draft),
    }
}

/// Whether a disk merely lacks a feature, as network shares lack syncing. The file is whole then.
fn is_unsupported(error: &std::io::Error) -> bool {
    #[cfg(unix)]
    let codes = [libc::ENOTSUP, libc::ENOTTY];
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

fn failure(path: &Path, error: crate::Error) -> crate::Error {
    format!("cannot write {}: {error}", path.display()).into()
}
