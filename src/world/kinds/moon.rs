//! An airless moon: highlands full of craters, seas where lava drowned the old ones, and bright rays from the youngest.

use super::craters::{self, Crater};
use super::plot::{FINEST, Plot, random_point, smoothstep, wave};

const CRATERS: f32 = 26.0;
/// A crater's rays reach so many of its radii.
const RAYS: f32 = 14.0;

/// 1 on the seas, and 0 in the highlands. The lava fills the round basins of the oldest impacts, and spills over.
fn seas(plot: &Plot) -> Vec<f32> {
    let (mut lowness, mut random, points) =
        (plot.noise(&plot.points, 40, [0.8, 100.0], 0.6), plot.random(41), &plot.points);
    for _ in 0..9 {
        let basin = Crater {
            centre: random_point(&mut random, [-0.8, 0.8]),
            radius: random.between(0.12, 0.36),
            youth: 0.0,
        };
        basin.around(plot, 1.15, |run| {
            for i in run {
                lowness[i] += 0.42
                    * smoothstep(1.15, 0.8, basin.distance(points.x[i], points.y[i], points.z[i]));
            }
        });
    }
    let level = random.between(0.16, 0.3);
    plot.map(|i| smoothstep(level - 0.05, level + 0.07, lowness[i]))
}

pub fn heights(plot: &Plot) -> Vec<f32> {
    let (seas, rough) = (seas(plot), plot.noise(&plot.points, 42, [9.0, FINEST], 0.56));
    let craters = craters::dig(plot, CRATERS, &rough, &seas);
    plot.map(|i| craters[i] + 0.08 - 0.2 * seas[i] + rough[i] * (0.075 - 0.062 * seas[i]))
}

/// 0 is the darkest lava, and 1 is fresh dust.
pub fn brightness(plot: &Plot) -> Vec<f32> {
    let (seas, dust, points) =
        (seas(plot), plot.noise(&plot.points, 43, [3.0, 400.0], 0.74), &plot.points);
    let mut brightness = plot.map(|i| 0.5 - 0.34 * seas[i] + 0.32 * dust[i]);
    for crater in craters::near(plot, CRATERS).iter().filter(|crater| crater.youth > 0.96) {
        let glow = if crater.radius < 0.07 { 0.24 } else { 0.06 };
        crater.around(plot, craters::BLANKET, |run| {
            for i in run {
                let distance = crater.distance(points.x[i], points.y[i], points.z[i]);
                brightness[i] += glow * smoothstep(craters::BLANKET, 0.7, distance + dust[i].abs());
            }
        });
    }
    rayed_craters(plot).iter().for_each(|crater| throw_rays(plot, crater, &dust, &mut brightness));
    brightness
}

/// Rays reach far beyond the plot that their crater is in, so these come from the whole planet.
fn rayed_craters(plot: &Plot) -> Vec<Crater> {
    let mut all = craters::of_size(plot, CRATERS, 2, [[0.0, 1.0]; 2]);
    all.sort_by(|a, b| b.youth.total_cmp(&a.youth));
    all.truncate(5);
    all
}

fn throw_rays(plot: &Plot, crater: &Crater, dust: &[f32], brightness: &mut [f32]) {
    let east = crater.centre.cross(&nalgebra_glm::vec3(0.3, 0.9, 0.1)).normalize();
    let (north, points) = (crater.centre.cross(&east), &plot.points);
    crater.around(plot, RAYS, |run| {
        for i in run {
            let (a, b) = (points.at(i).dot(&east), points.at(i).dot(&north));
            // This grows steadily with the angle around the crater, as atan2 would, from -2 to 2.
            let around = (1.0 - a / (a.abs() + b.abs() + 1e-9)).copysign(b) / 4.0 + 0.01 * dust[i];
            let streak = (wave(around * 7.0 + 100.0 * crater.youth)
                + wave(around * 17.0)
                + wave(around * 41.0 + 0.3))
                / 3.0;
            let distance = crater.distance(points.x[i], points.y[i], points.z[i]) / RAYS;
            let fade = (1.0 - distance).max(0.0);
            brightness[i] += fade
                * (0.24 + 0.3 * dust[i])
                * smoothstep(-0.5, 0.7, streak + 0.8 - 1.5 * distance.sqrt());
        }
    });
}
