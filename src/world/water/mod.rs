//! Weather, erosion, rivers and lakes, as plain data. `docs/worlds.md` shows each stage.
//!
//! | File | Holds |
//! |---|---|
//! | `field.rs`, `wind.rs`, `weather.rs` | temperature and rain, on a coarse map |
//! | `climate.rs` | what they mean for a place |
//! | `lattice.rs`, `routing.rs` | the cells of the sphere, and which drains into which |
//! | `erosion.rs`, `lakes.rs`, `rivers.rs` | what the water does there |
//! | `reaches.rs` | rivers as curves |
//! | `drainage.rs`, `reading.rs` | all of that for one planet, and at any points |
//! | `banks.rs`, `gullies.rs` | what shows only from close by |
//!
//! A change in the last bit of one height can move a whole river. So this uses only arithmetic that
//! every machine rounds alike, sines from `libm`, and no order that depends on threads.

mod banks;
mod climate;
mod drainage;
mod erosion;
mod field;
mod gullies;
mod lakes;
mod lattice;
mod reaches;
mod reading;
mod rivers;
mod routing;
mod weather;
mod wind;

pub(super) use climate::Climate;
pub use drainage::Drainage;
pub(super) use drainage::Rainfall;
pub use erosion::erode;
pub(super) use field::Field;
pub use lattice::Lattice;
pub(crate) use weather::LAPSE_RATE;
pub(super) use weather::{Shift, Weather};
