//! Impact craters. Each size is half the last and four times as common, as on the Moon. Those of
//! one size lie in strips of latitude, each with random numbers of its own, so a patch visits few.

use super::patch::{Patch, mix, random_point, smoothstep};
use nalgebra_glm::Vec3;
use std::f32::consts::{PI, TAU};
use std::ops::Range;

const LARGEST: f32 = 0.2;
/// The blanket of thrown-out rock ends so many radii from the middle.
pub const BLANKET: f32 = 2.0;

pub struct Crater {
    pub centre: Vec3,
    pub radius: f32,
    /// From 0, worn nearly flat, to 1, as sharp as on its first day.
    pub youth: f32,
}

/// Those that reach a patch, large before small. `number` is how many the whole planet has of the largest size.
pub fn near(patch: &Patch, number: f32) -> Vec<Crater> {
    let angles = patch.points.y.iter().step_by(patch.grid.columns().len()).map(|y| y.acos());
    let (north, south) =
        angles.fold((PI, 0.0), |(low, high), angle| (angle.min(low), angle.max(high)));
    let sizes = (0..).take_while(|&size| LARGEST / 2f32.powi(size) > 1.4 * patch.spacing);
    sizes.flat_map(|size| of_size(patch, number, size, [north, south])).collect()
}

/// Those that reach between two angles from the north pole. Size 0 is the largest.
pub fn of_size(patch: &Patch, number: f32, size: i32, [north, south]: [f32; 2]) -> Vec<Crater> {
    let (largest, strips, mut craters) = (LARGEST / 2f32.powi(size), 4 << size, Vec::new());
    let strip_at = |angle: f32| ((angle / PI * strips as f32) as u64).min(strips - 1);
    for strip in strip_at(north - BLANKET * largest)..=strip_at(south + BLANKET * largest) {
        let mut random = patch.random(1000 + strips + strip);
        let edges = [strip, strip + 1].map(|edge| libm::cosf(PI * edge as f32 / strips as f32));
        let count =
            number * 4f32.powi(size) * (edges[0] - edges[1]) / 2.0 + random.between(0.0, 1.0);
        craters.extend((0..count as usize).map(|_| Crater {
            centre: random_point(&mut random, edges),
            radius: largest / random.between(1.0, 4.0).sqrt(),
            youth: random.between(0.0, 1.0),
        }));
    }
    craters
}

impl Crater {
    /// Calls `visit` with the indices of each run of points that may lie within so many radii.
    #[inline(always)]
    pub fn around(&self, patch: &Patch, radii: f32, mut visit: impl FnMut(Range<usize>)) {
        let (columns, reach) = (patch.grid.columns(), radii * self.radius);
        let parallel = self.centre.xz().norm();
        let height = reach * (parallel + reach);
        let is_near =
            |row: &usize| (patch.points.y[row * columns.len()] - self.centre.y).abs() < height;
        let mut rows = (0..patch.grid.rows().len()).filter(is_near).peekable();
        if rows.peek().is_none() {
            return;
        }
        // It may lie across the seam, and one that reaches a pole is in every column.
        let (u, half) =
            (self.centre.x.atan2(self.centre.z) / TAU + 0.5, 1.3 * reach / parallel / TAU);
        let column = |u: f32| columns.partition_point(|&column| (column as f32) < u);
        let runs = [-1.0, 0.0, 1.0].map(|turn| column(u + turn - half)..column(u + turn + half));
        for row in rows {
            let (first, is_past_pole) =
                (row * columns.len(), !(0.0..=1.0).contains(&patch.grid.rows()[row]));
            if half > 0.2 || is_past_pole {
                visit(first..first + columns.len());
            } else {
                for run in runs.iter().filter(|run| !run.is_empty()) {
                    visit(first + run.start..first + run.end);
                }
            }
        }
    }

    /// In its own radii.
    #[inline(always)]
    pub fn distance(&self, x: f32, y: f32, z: f32) -> f32 {
        let [x, y, z] = [x - self.centre.x, y - self.centre.y, z - self.centre.z];
        (x * x + y * y + z * z).sqrt() * self.radius.recip()
    }
}

/// The heights that craters add. `rough` bends their walls. Where `flooded` is 1, only the youngest show.
pub fn dig(patch: &Patch, number: f32, rough: &[f32], flooded: &[f32]) -> Vec<f32> {
    let (mut heights, points) = (vec![0.0; rough.len()], &patch.points);
    patch.simd.run(
        #[inline(always)]
        || {
            for crater in near(patch, number) {
                let Crater { radius, youth, .. } = crater;
                // Large craters are shallow for their size, with a flat floor and a peak in the middle.
                let depth = 11.0 * radius / (1.0 + radius / 0.045) * mix(0.3, 1.15, youth * youth);
                let complex = smoothstep(0.015, 0.07, radius);
                let (floor, softness) = (0.62 * complex, mix(0.3, 0.04, youth));
                let (burial, bend) =
                    (f32::from(youth < 0.86 || radius > 0.07), 0.012 / (radius + 0.015));
                crater.around(
                    patch,
                    BLANKET,
                    #[inline(always)]
                    |run| {
                        let (heights, rough, flooded) =
                            (&mut heights[run.clone()], &rough[run.clone()], &flooded[run.clone()]);
                        let (x, y, z) =
                            (&points.x[run.clone()], &points.y[run.clone()], &points.z[run]);
                        for i in 0..heights.len() {
                            let plain = crater.distance(x[i], y[i], z[i]);
                            let distance =
                                plain + rough[i] * bend * (BLANKET - plain).clamp(0.0, 1.0);
                            let wall = ((distance - floor) / (1.0 - floor)).max(0.0);
                            let bowl = wall * wall - 0.75
                                + 0.45 * complex * smoothstep(0.24, 0.0, distance);
                            let fall = ((BLANKET - distance) / (BLANKET - 1.0)).max(0.0);
                            let shape = mix(
                                bowl,
                                0.25 * fall * fall * fall,
                                smoothstep(1.0 - softness, 1.0 + 0.3 * softness, distance),
                            );
                            // It wipes out much of what it lands on.
                            let kept = 1.0 - 2.0 * radius.min(0.2) * smoothstep(1.3, 0.8, distance);
                            heights[i] = heights[i] * kept
                                + depth * shape * (1.0 - 0.93 * burial * flooded[i]);
                        }
                    },
                );
            }
        },
    );
    heights
}
