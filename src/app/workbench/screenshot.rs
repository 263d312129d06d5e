//! Saves a frame as a PNG, and never over a file that came from elsewhere.

use crate::Result;
use crate::export::{
    Output, PngFormat, check_is_file, read_png_mark, write_marked_png, write_new, write_whole,
};
use crate::gl::Framebuffer;
use std::path::PathBuf;

/// What our own screenshots are known by.
const MARK: &str = "frame";

pub(super) struct Picture {
    size: [u32; 2],
    pixels: Vec<u8>,
}

impl Picture {
    pub fn of(target: &Framebuffer) -> Self {
        Self { size: target.size(), pixels: target.read() }
    }

    /// Saves it under a name that is free, and gives that.
    pub fn save_as_new(&self) -> Result<PathBuf> {
        write_new("screenshot.png".as_ref(), |file| self.encode(file))
    }

    fn encode(&self, file: &mut dyn Output) -> Result<()> {
        write_marked_png(file, self.size, PngFormat::Rgb8, "", MARK, |png| {
            Ok(png.write_all(&self.pixels)?)
        })
    }
}

/// A file that may be written.
pub(super) struct Screenshot(pub PathBuf);

impl Screenshot {
    pub fn new(path: PathBuf, is_forced: bool) -> Result<Self> {
        let is_own = || {
            std::fs::File::open(&path).ok().and_then(read_png_mark).is_some_and(|mark| mark == MARK)
        };
        let has_contents =
            check_is_file(&path).is_ok() && path.metadata().is_ok_and(|older| older.len() > 0);
        if has_contents && !is_forced && !is_own() {
            return Err(format!(
                "{} is no screenshot of ours, so it stays. Choose another name, or add `replace`",
                path.display()
            )
            .into());
        }
        Ok(Self(path))
    }

    pub fn save(&self, picture: &Picture) -> Result<()> {
        write_whole(&self.0, |file| picture.encode(file))
    }
}
