//! What the ground needs to know of the points that it is asked about.

use crate::noise::Directions;
use nalgebra_glm::{DVec3, Vec3};
use std::f64::consts::{PI, TAU};
use std::ops::Range;

/// Directions in rows and columns: a [`super::Grid`] of a whole map, or a [`super::Square`].
pub trait Sites: Directions {
    /// About the angle between neighbours. What is smaller cannot show.
    fn spacing(&self) -> f32;
    /// The least and the greatest `u` of any, and then `v`. That of `u` may run past 0 or 1.
    fn bounds(&self) -> [[f64; 2]; 2];
    /// Runs of indices, among which are all the points within `reach` of a direction.
    fn near(&self, centre: Vec3, reach: f32) -> Vec<Range<usize>>;
}

/// The `u` and `v` of a unit vector, which undoes [`super::direction`].
pub fn map_coordinates(point: DVec3) -> [f64; 2] {
    [libm::atan2(point.x, point.z) / TAU + 0.5, libm::atan2(point.xz().norm(), point.y) / PI]
}
