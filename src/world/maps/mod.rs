//! World maps from files: colours for `texture`, and elevation for `heightmap`.
//!
//! A decoder for each kind of file gives plain numbers, a [`raster::Raster`], and `decode/elevation.rs`
//! decides what they mean. `decode/search.rs` finds the map of a stored scene again.

mod map;
mod raster;
mod request;
mod sea;

pub use map::{About, Map};
pub use request::{Identity, MapRequest, Role};
pub use sea::FlatSea;

#[cfg(feature = "maps")]
mod decode;
#[cfg(feature = "maps")]
pub use decode::{Search, looks_like};
