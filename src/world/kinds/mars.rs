//! A dry world: cratered highlands, smooth plains, rift canyons and shield volcanoes, under dust.

use super::craters::{self, Crater};
use super::plot::{FINEST, Plot, mix, random_point, smoothstep};

const CRATERS: f32 = 10.0;

pub fn heights(plot: &Plot) -> Vec<f32> {
    let points = &plot.points;
    let (land, rough) =
        (plot.noise(points, 50, [0.6, 10.0], 0.5), plot.noise(points, 51, [7.0, FINEST], 0.56));
    let plains = plot.map(|i| smoothstep(0.05, -0.1, land[i]));
    let (craters, rifts) =
        (craters::dig(plot, CRATERS, &rough, &plains), plot.noise(points, 52, [0.9, 4.0], 0.4));
    let mut heights = plot.map(|i| {
        // A canyon follows the line where a noise is zero. It opens only in high land, and its walls are frayed.
        let width = 0.07 * smoothstep(0.08, 0.4, land[i]) + 1e-4;
        let canyon =
            smoothstep(1.0, 0.35, (rifts[i] + 0.09 * rough[i]).abs() / width) * width / 0.07;
        0.6 * land[i] + 0.8 * craters[i] + rough[i] * mix(0.1, 0.035, plains[i]) - 0.6 * canyon
    });
    let mut random = plot.random(53);
    for _ in 0..4 {
        let volcano = Crater {
            centre: random_point(&mut random, [-0.6, 0.6]),
            radius: random.between(0.06, 0.13),
            youth: 1.0,
        };
        volcano.around(plot, 1.0, |run| {
            for i in run {
                let distance = volcano.distance(points.x[i], points.y[i], points.z[i]);
                let (shield, caldera) =
                    (smoothstep(1.0, -0.3, distance), smoothstep(0.2, 0.13, distance));
                heights[i] += volcano.radius * (6.0 * shield - 1.3 * caldera);
            }
        });
    }
    heights
}

/// 0 is bare dark rock, 0.7 is deep dust, and 1 is frost.
pub fn climate(plot: &Plot) -> Vec<f32> {
    let dust = plot.noise(&plot.points, 54, [1.0, 500.0], 0.64);
    let cap = plot.random(55).between(0.93, 0.985);
    plot.map(|i| {
        let frost = smoothstep(cap - 0.03, cap + 0.02, plot.points.y[i].abs() + 0.1 * dust[i]);
        mix((0.42 + 1.15 * dust[i]).clamp(0.0, 0.75), 1.0, frost)
    })
}
