//! Impact craters. Each size is half the last and four times as common, as on the Moon. Those of
//! one size lie in cells of latitude and longitude, each with random numbers of its own, so a plot visits few.

use super::plot::{Plot, mix, smoothstep};
use nalgebra_glm::Vec3;
use std::f64::consts::{PI, TAU};
use std::ops::Range;

/// Each is half the one before.
const SIZES: u32 = 14;
const LARGEST: f32 = 0.2;
/// The blanket of thrown-out rock ends so many radii from the middle.
pub const BLANKET: f32 = 2.0;

pub struct Crater {
    pub centre: Vec3,
    pub radius: f32,
    /// From 0, worn nearly flat, to 1, as sharp as on its first day.
    pub youth: f32,
}

/// Those that reach a plot, large before small. `number` is how many the whole planet has of the largest size.
pub fn near(plot: &Plot, number: f32) -> Vec<Crater> {
    let sizes = (0..SIZES).take_while(|size| LARGEST / (1 << size) as f32 > 1.4 * plot.spacing);
    sizes.flat_map(|size| of_size(plot, number, size, plot.sites.bounds())).collect()
}

/// Those that reach into some ranges of `u` and `v`. Size 0 is the largest.
pub fn of_size(
    plot: &Plot,
    number: f32,
    size: u32,
    [[west, east], [north, south]]: [[f64; 2]; 2],
) -> Vec<Crater> {
    let (largest, strips, sectors) =
        (LARGEST / (1 << size) as f32, 4i64 << size, 1i64 << size.saturating_sub(3));
    let (reach, mut craters) = (f64::from(BLANKET * largest), Vec::new());
    let strip_at = |v: f64| ((v * strips as f64) as i64).clamp(0, strips - 1);
    for strip in strip_at(north - reach / PI)..=strip_at(south + reach / PI) {
        let edges = [strip, strip + 1].map(|edge| libm::sincos(PI * edge as f64 / strips as f64));
        let margin = (2.0 * reach / edges[0].0.min(edges[1].0).abs() / TAU).min(0.5);
        let [first, last] =
            [west - margin, east + margin].map(|u| (u * sectors as f64).floor() as i64);
        let (top, height) = (edges[0].1, edges[0].1 - edges[1].1);
        for sector in
            (first..=last.min(first + sectors - 1)).map(|sector| sector.rem_euclid(sectors))
        {
            let mut random = plot.random((1000 + strips + strip + (sector << 32)) as u64);
            let mean =
                f64::from(number) * f64::from(1 << (2 * size)) * height / 2.0 / sectors as f64;
            for _ in 0..(mean as f32 + random.between(0.0, 1.0)) as usize {
                let y = top - height * f64::from(random.between(0.0, 1.0));
                let u = (sector as f64 + f64::from(random.between(0.0, 1.0))) / sectors as f64;
                let ((x, z), parallel) = (libm::sincos(TAU * (u - 0.5)), (1.0 - y * y).sqrt());
                craters.push(Crater {
                    centre: nalgebra_glm::vec3(parallel * x, y, parallel * z).cast(),
                    radius: largest / random.between(1.0, 4.0).sqrt(),
                    youth: random.between(0.0, 1.0),
                });
            }
        }
    }
    craters
}

impl Crater {
    /// Calls `visit` with the indices of each run of points that may lie within so many radii.
    #[inline(always)]
    pub fn around(&self, plot: &Plot, radii: f32, mut visit: impl FnMut(Range<usize>)) {
        for run in plot.sites.near(self.centre, radii * self.radius) {
            visit(run);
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
pub fn dig(plot: &Plot, number: f32, rough: &[f32], flooded: &[f32]) -> Vec<f32> {
    let (mut heights, points) = (vec![0.0; rough.len()], &plot.points);
    plot.simd.run(
        #[inline(always)]
        || {
            for crater in near(plot, number) {
                let Crater { radius, youth, .. } = crater;
                // Large craters are shallow for their size, with a flat floor and a peak in the middle.
                let depth = 11.0 * radius / (1.0 + radius / 0.045) * mix(0.3, 1.15, youth * youth);
                let complex = smoothstep(0.015, 0.07, radius);
                let (floor, softness) = (0.62 * complex, mix(0.3, 0.04, youth));
                let (burial, bend) =
                    (f32::from(youth < 0.86 || radius > 0.07), 0.012 / (radius + 0.015));
                crater.around(
                    plot,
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
