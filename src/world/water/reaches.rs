//! Rivers as smooth curves, and how they are painted on a map.

use super::lattice::Lattice;
use crate::geometry::{Sites, map_coordinates};
use crate::world::kinds::Points;
use nalgebra_glm::Vec3;
use std::f64::consts::PI;

/// The straight pieces of the curve from one cell to the next.
const PIECES: usize = 4;

/// A cell that a river runs through, and the way on. Each is a cell of the lattice.
pub struct Course {
    /// Its largest tributary or else itself, then itself, its receiver, and the one after that.
    pub cells: [u32; 4],
    /// The largest tributary of its receiver.
    pub main_stream: u32,
    /// Half of the river's width, in radians.
    pub radius: f32,
}

/// The line from one cell of a river to the next.
pub struct Reach {
    points: [Vec3; PIECES + 1],
    /// The `v` of its middle, and the farthest that its banks are from there.
    v: f64,
    extent: f32,
    /// The cells that it runs from and to.
    pub ends: [u32; 2],
    pub radius: f32,
}

/// Lines, sorted from north to south.
pub struct Reaches {
    all: Vec<Reach>,
    /// No point of one is farther than this from its middle, width included.
    extent: f32,
}

impl Reaches {
    /// A Hermite curve for each course. They round the corners, and a tributary ends on its main stream.
    pub fn new(lattice: &Lattice, courses: &[Course]) -> Self {
        let curve = |course: &Course| {
            let [before, here, next, after] = course.cells.map(|cell| lattice.plain[cell as usize]);
            let knot = |before: Vec3, here: Vec3, next: Vec3| (before + here * 6.0 + next) / 8.0;
            let from = knot(before, here, next);
            let to = knot(lattice.plain[course.main_stream as usize], next, after);
            let (leaving, arriving) = ((next - before) / 2.0, (after - here) / 2.0);
            (0..=PIECES).map(move |piece| {
                let t = piece as f32 / PIECES as f32;
                let bend = (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t);
                (from.lerp(&to, t * t * (3.0 - 2.0 * t)) + bend).normalize()
            })
        };
        let points = lattice.stirred(&Vec::from_iter(courses.iter().flat_map(curve)));
        let reach = |(&points, course): (&[Vec3; PIECES + 1], &Course)| {
            let (middle, &Course { radius, cells, .. }) = (points[PIECES / 2], course);
            let extent =
                points.iter().map(|end| (end - middle).norm()).fold(0.0, f32::max) + radius;
            Reach {
                points,
                v: map_coordinates(middle.cast())[1],
                extent,
                ends: [cells[1], cells[2]],
                radius,
            }
        };
        let mut all = Vec::from_iter(points.as_chunks().0.iter().zip(courses).map(reach));
        all.sort_by(|a, b| a.v.total_cmp(&b.v));
        Self { extent: all.iter().map(|reach| reach.extent).fold(0.0, f32::max), all }
    }

    /// Each reach, with the index of each site that may be within `margin` of its banks.
    pub fn near(&self, sites: &dyn Sites, margin: f32, mut visit: impl FnMut(&Reach, usize)) {
        let ([_, [north, south]], far) = (sites.bounds(), f64::from(self.extent + margin) / PI);
        let first_below = |v: f64| self.all.partition_point(|reach| reach.v < v);
        for reach in &self.all[first_below(north - far)..first_below(south + far)] {
            for run in sites.near(reach.points[PIECES / 2], reach.extent + margin) {
                run.for_each(|index| visit(reach, index));
            }
        }
    }
}

impl Reach {
    /// How far one of the points is from its middle line, and how far along that, from 0 to 1.
    #[inline]
    pub fn offset(&self, points: &Points, index: usize) -> (f32, f32) {
        let (point, mut nearest) = (points.at(index), (f32::MAX, 0.0));
        for piece in 0..PIECES {
            let (along, offset) =
                (self.points[piece + 1] - self.points[piece], point - self.points[piece]);
            let share =
                (offset.dot(&along) / along.norm_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
            let square = (offset - along * share).norm_squared();
            nearest = if square < nearest.0 { (square, piece as f32 + share) } else { nearest };
        }
        (nearest.0.sqrt(), nearest.1 / PIECES as f32)
    }
}
