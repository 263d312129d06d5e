//! What a planet is, as plain data. Nothing here calls GL.
//!
//! A [`Spec`] holds all that makes one planet. The screen, the exports and a game's own code all
//! read that, and get their heights from its [`Ground`].
//!
//! ```
//! use framework::geometry::Grid;
//! use framework::world::Spec;
//!
//! let heights: Vec<f32> = Spec::new(7).heights(&Grid::map(64, 0..32));
//! assert!(heights.len() == 64 * 32 && heights.iter().all(|height| height.abs() <= 1.0));
//! ```

mod bedrock;
mod chart;
mod check;
mod ground;
mod heights;
mod kinds;
#[cfg_attr(not(feature = "maps"), allow(dead_code))]
mod maps;
mod markings;
mod palette;
mod palettes;
mod spec;
pub mod water;

pub use chart::Chart;
pub use ground::{CloseUp, Ground};
pub(crate) use ground::{REMEMBERED, WEATHER_WIDTH, km_a_height};
pub use heights::Heights;
pub(crate) use heights::level_sizes;
pub use kinds::Surface;
pub use maps::*;
pub(crate) use markings::{MarkingMap, Markings};
pub(crate) use palette::TABLE_SIZE;
pub use palette::{Palette, Ramp};
pub use palettes::{Mix, PALETTES};
pub use spec::{Landform, Ring, Sea, Spec};
