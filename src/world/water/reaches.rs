//! Rivers as smooth curves, and how they are painted on a map.

use super::lattice::{Lattice, map_coordinates};
use crate::geometry::Grid;
use nalgebra_glm::Vec3;
use std::f32::consts::{PI, TAU};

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
    /// The map coordinates of its middle.
    place: [f32; 2],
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
        let reach = |(&points, course): (&[Vec3; PIECES + 1], &Course)| Reach {
            points,
            place: map_coordinates(points[PIECES / 2]),
            radius: course.radius,
        };
        let mut all = Vec::from_iter(points.as_chunks().0.iter().zip(courses).map(reach));
        all.sort_by(|a, b| a.place[1].total_cmp(&b.place[1]));
        let extent = |reach: &Reach| {
            reach
                .points
                .iter()
                .map(|end| (end - reach.points[PIECES / 2]).norm())
                .fold(0.0, f32::max)
                + reach.radius
        };
        Self { extent: all.iter().map(extent).fold(0.0, f32::max), all }
    }

    /// Calls `visit` with each reach, the index of each point of the grid that may be within `margin`
    /// of its banks, and that point's distance from its middle line. The grid's columns must run east.
    pub fn near(&self, grid: &Grid, margin: f32, mut visit: impl FnMut(&Reach, usize, f32)) {
        let (columns, far) = (grid.columns(), self.extent + margin);
        let column = |u: f32| columns.partition_point(|&column| (column as f32) < u);
        for (row, &v) in grid.rows().iter().enumerate() {
            let first_below = |v: f32| self.all.partition_point(|reach| reach.place[1] < v);
            let (v, y) = (v as f32, grid.at(row, 0)[1]);
            let parallel = (1.0 - y * y).sqrt();
            for reach in &self.all[first_below(v - far / PI)..first_below(v + far / PI)] {
                let (middle, ends) =
                    (reach.points[PIECES / 2], [reach.points[0], reach.points[PIECES]]);
                let length = 1.2 * (ends[0] - middle).norm().max((ends[1] - middle).norm());
                let (own_far, north) = (length + reach.radius + margin, (reach.place[1] - v) * PI);
                if north.abs() > own_far {
                    continue;
                }
                // It may lie across the seam, and near a pole it is in every column.
                let half = (own_far / (parallel - own_far).max(0.0) / TAU).min(0.5);
                let turns = [-1.0, 0.0, 1.0].map(|turn| reach.place[0] + turn);
                for u in turns.into_iter().filter(|u| (-half..1.0 + half).contains(u)) {
                    for x in column(u - half)..column(u + half) {
                        visit(
                            reach,
                            row * columns.len() + x,
                            reach.distance(grid.at(row, x).into()),
                        );
                    }
                }
            }
        }
    }
}

impl Reach {
    fn distance(&self, point: Vec3) -> f32 {
        let to_piece = |ends: &[Vec3]| {
            let (along, offset) = (ends[1] - ends[0], point - ends[0]);
            let share = offset.dot(&along) / along.norm_squared().max(f32::MIN_POSITIVE);
            (offset - along * share.clamp(0.0, 1.0)).norm_squared()
        };
        self.points.windows(2).map(to_piece).fold(f32::MAX, f32::min).sqrt()
    }
}
