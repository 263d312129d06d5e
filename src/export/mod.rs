//! Writers of files. They take plain data, and need neither GL nor a window.
//!
//! Each writes to anything that implements [`std::io::Write`]. [`write_whole`] gives them a file
//! that appears complete or not at all.

mod file;
mod png;

pub use self::png::{PngFormat, PngWriter, read_png_settings, write_png};
pub use file::{write_new, write_whole};
