//! Where a picture or an export goes, and which older file it may replace.

use super::exr::is_own_exr;
use super::glb::is_own_glb;
use super::png::read_png_mark;
use crate::Result;
use crate::files::{Output, write_new, write_whole};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What a file is, as far as replacing goes.
#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    /// With the mark that it carries.
    Png(&'static str),
    /// Known by its `software`.
    Exr,
    /// Known by its `generator`.
    Glb,
    /// It has no room for a mark, so only the run that wrote it knows it, by its [`Stamp`].
    Raw,
}

impl FileKind {
    pub(super) fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Png(_) => &["png"],
            Self::Exr => &["exr"],
            Self::Glb => &["glb"],
            Self::Raw => &["r16", "raw"],
        }
    }
}

/// A file's length, and when it last changed.
pub type Stamp = (u64, SystemTime);

/// That of a file, if it is there.
pub(super) fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().and_then(|about| Ok((about.len(), about.modified()?))).ok()
}

/// What to do about an older file of the same name.
#[derive(Clone, Copy, PartialEq)]
pub enum Older {
    /// For a name that the program picked: the new file gets a number.
    Keep,
    /// It is replaced if this program wrote it as the same kind, and otherwise nothing is written.
    ReplaceOwn,
    /// It is replaced, whatever it is.
    Replace,
}

/// Where a file goes.
#[derive(Clone)]
pub struct Destination {
    /// Its name.
    pub path: PathBuf,
    /// What it is.
    pub kind: FileKind,
    /// What happens to a file that is there.
    pub older: Older,
    /// The stamp of what this run last wrote there.
    pub own_stamp: Option<Stamp>,
}

impl Destination {
    /// Refuses to go where a file must stay.
    pub fn check(&self) -> Result<()> {
        if self.older != Older::ReplaceOwn || !self.path.is_file() {
            return Ok(());
        }
        let file = std::io::BufReader::new(std::fs::File::open(&self.path)?);
        let (is_own, what) = match self.kind {
            FileKind::Png(mark) => (read_png_mark(file).as_deref() == Some(mark), mark),
            FileKind::Exr => (is_own_exr(file), "height map"),
            FileKind::Glb => (is_own_glb(file), "mesh"),
            FileKind::Raw => {
                (self.own_stamp.is_some() && stamp(&self.path) == self.own_stamp, "height map")
            }
        };
        let writer = if self.kind == FileKind::Raw { "this run" } else { "this program" };
        if is_own {
            Ok(())
        } else {
            Err(refusal(&format!("it is not a {what} as {writer} wrote it")))
        }
    }

    /// Writes the file, and gives what to tell the user.
    pub fn write(&self, write: impl FnOnce(&mut dyn Output) -> Result<()>) -> Result<String> {
        if self.older == Older::Keep {
            return write_new(&self.path, write).map(|path| format!("wrote {}", path.display()));
        }
        let mut verb = "";
        write_whole(&self.path, |file| {
            write(file)?;
            // Writing can take minutes, in which another file may have come.
            verb = if self.path.exists() { "replaced" } else { "wrote" };
            self.check()
        })?;
        Ok(format!("{verb} {}", self.path.display()))
    }
}

/// Says why an older file stays.
pub fn refusal(reason: &str) -> crate::Error {
    format!("{reason}, so it stays. Choose another name, or end the command with `replace`").into()
}
