//! Writers of files. They take plain data, and need neither GL nor a window.
//!
//! Each writes to anything that implements [`std::io::Write`]. [`write_whole`] gives them a file
//! that appears complete or not at all.

mod exr;
mod file;
mod glb;
mod png;
mod raw;

pub use self::exr::{is_own_exr, write_exr};
pub use self::png::{
    PngFormat, PngWriter, read_png_mark, read_png_settings, write_marked_png, write_png,
};
pub use file::{Output, check_is_file, write_new, write_whole};
pub use glb::{Material, is_own_glb, read_glb_settings, write_glb};
pub use raw::write_raw;
