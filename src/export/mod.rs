//! Files: a planet as a mesh or as maps, and the formats behind that.
//!
//! ```no_run
//! # use framework::{app::headless, export::{Export, Product, Request}, world::Spec};
//! let gl = headless::context()?;
//! Export::start(&gl, Request::new(Spec::new(7), Product::Mesh, "planet.glb"))?.wait()?;
//! # Ok::<(), framework::Error>(())
//! ```
//!
//! Each format takes plain data, needs no GL, and writes to anything that implements
//! [`std::io::Write`]. [`write_whole`] gives them a file that appears complete or not at all.

mod destination;
mod exr;
mod glb;
mod planet;
mod png;
mod queue;
mod raw;
mod request;
mod writer;

pub use self::exr::{is_own_exr, write_exr};
pub use self::png::{
    PngFormat, PngWriter, read_png_mark, read_png_settings, write_marked_png, write_png,
};
pub use crate::files::{Output, check_is_file, write_new, write_whole};
pub use destination::{Destination, FileKind, Older, Stamp, refusal};
pub use glb::{Material, is_own_glb, read_glb_settings, write_glb};
pub use planet::Export;
pub use queue::{ExportQueue, Series};
pub use raw::write_raw;
pub use request::{COLOUR_MARK, HEIGHT_MARK, HeightFormat, Product, Request};
