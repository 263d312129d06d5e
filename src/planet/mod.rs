//! Draws [`crate::mesh::Marble`]s as planets: relief, colour, light, air and stars.
//!
//! The triangles give a planet its outline, and may be coarse. Its detail comes from a
//! [`HeightMap`], a texture of the same heights that the fragment shader reads for every pixel.
//!
//! Fill some [`Heights`], upload them as a marble and as a height map, and hand a [`Body`] of the
//! two to the [`Renderer`].

mod flat_map;
mod height_map;
mod heights;
mod palette;
mod renderer;
mod sighting;
mod stars;

pub use flat_map::{Layer, Tile};
pub use height_map::HeightMap;
pub use heights::Heights;
pub use palette::{PALETTES, Palette};
pub use renderer::{Body, Look, Renderer, View};
pub use stars::Stars;
