//! Pictures and glTF models from files, read by the `image` and `gltf` crates.

mod image;
mod model;

pub use image::{FromImage, Image};
pub use model::{Model, ModelMaterial, Part};
