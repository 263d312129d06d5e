//! Meshes as plain data: the sphere, and a few other shapes. Nothing here needs GL or a window.
//!
//! The sphere has radius 1 in right-handed axes. North is +Y, longitude 0 faces +Z and east is
//! +X, so an ordinary world map lands on it the right way round.

mod grid;
mod mesh_data;
mod relief;
mod shapes;
mod sites;
mod sphere;
mod square;

pub use grid::{Grid, direction};
pub use mesh_data::{Level, MeshData, Topology};
pub use relief::{Relief, normal_map};
pub use sites::{Sites, map_coordinates};
pub use sphere::{ResolutionError, Sphere};
pub use square::Square;
