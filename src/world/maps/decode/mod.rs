//! Reading maps from files, with the `maps` feature.

mod colours;
mod elevation;
mod exr;
mod geotiff;
mod open;
mod picture;
mod raw;
mod search;
mod tiff;

pub use search::{Search, looks_like};
