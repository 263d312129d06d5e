//! Rivers as smooth curves, and how they are painted on a map.

use super::lattice::Lattice;
use crate::geometry::{Sites, map_coordinates};
use crate::world::kinds::Points;
use nalgebra_glm::Vec3;
use std::f64::consts::PI;
use std::ops::Range;

/// Points may lie this far from their sites, as those of a close-up do.
pub const STRAY: f32 = 0.0002;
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

    /// Each reach, with each run of sites that may be within `margin` of its banks.
    pub fn around(
        &self,
        sites: &dyn Sites,
        margin: f32,
    ) -> impl Iterator<Item = (&Reach, Range<usize>)> {
        let ([_, [north, south]], far) =
            (sites.bounds(), f64::from(self.extent + margin + STRAY) / PI);
        let first_below = |v: f64| self.all.partition_point(|reach| reach.v < v);
        self.all[first_below(north - far)..first_below(south + far)].iter().flat_map(move |reach| {
            let runs = sites.near(reach.points[PIECES / 2], reach.extent + margin + STRAY);
            runs.into_iter().map(move |run| (reach, run))
        })
    }

    /// Calls `visit` with each reach, each point that is within `margin` of its banks, and that point's
    /// distance from its middle line.
    pub fn near(
        &self,
        sites: &dyn Sites,
        points: &Points,
        margin: f32,
        mut visit: impl FnMut(&Reach, usize, f32),
    ) {
        let mut squares = Vec::new();
        for (reach, run) in self.around(sites, margin) {
            squares.clear();
            squares.resize(run.len(), f32::MAX);
            for ends in reach.points.windows(2) {
                let (x, y, z) =
                    (&points.x[run.clone()], &points.y[run.clone()], &points.z[run.clone()]);
                for (((square, x), y), z) in squares.iter_mut().zip(x).zip(y).zip(z) {
                    *square = offset_from(ends[0], ends[1], [*x, *y, *z]).0.min(*square);
                }
            }
            let within =
                run.zip(&squares).filter(|(_, square)| **square < (reach.radius + margin).powi(2));
            within.for_each(|(index, square)| visit(reach, index, square.sqrt()));
        }
    }
}

impl Reach {
    /// How far along it a point is, from 0 to 1.
    pub fn along(&self, point: Vec3) -> f32 {
        offset_from(self.points[0], self.points[PIECES], point.into()).1
    }
}

/// The square of a point's distance from a straight piece, and how far along that it is.
#[inline(always)]
fn offset_from(from: Vec3, to: Vec3, [x, y, z]: [f32; 3]) -> (f32, f32) {
    let ([a, b, c], [x, y, z]) =
        ([to.x - from.x, to.y - from.y, to.z - from.z], [x - from.x, y - from.y, z - from.z]);
    let share = ((x * a + y * b + z * c) * (a * a + b * b + c * c + 1e-20).recip()).clamp(0.0, 1.0);
    let [x, y, z] = [x - a * share, y - b * share, z - c * share];
    (x * x + y * y + z * z, share)
}
