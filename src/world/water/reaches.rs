//! Rivers as smooth curves, and how they are painted on a map.

use super::lattice::Lattice;
use crate::geometry::{Sites, map_coordinates};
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
    /// How far a point is from its middle line.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        let to_piece = |ends: &[Vec3]| {
            (point - ends[0] - (ends[1] - ends[0]) * share_along(ends[0], ends[1], point))
                .norm_squared()
        };
        self.points.windows(2).map(to_piece).fold(f32::MAX, f32::min).sqrt()
    }

    /// How far along it a point is, from 0 to 1.
    pub fn along(&self, point: Vec3) -> f32 {
        share_along(self.points[0], self.points[PIECES], point)
    }
}

#[inline]
fn share_along(from: Vec3, to: Vec3, point: Vec3) -> f32 {
    ((point - from).dot(&(to - from)) / (to - from).norm_squared().max(f32::MIN_POSITIVE))
        .clamp(0.0, 1.0)
}
