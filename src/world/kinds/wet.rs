//! Worlds with seas: where they are dry, green or frozen, and their clouds.

use super::flow::{Move, stir, turbulence};
use super::plot::{Plot, mix, random_point, smoothstep, wave};
use nalgebra_glm::Vec3;

const CYCLONES: usize = 16;

/// `climate belts`, which goes by latitude: 0 is desert, 0.55 is forest and 1 is ice.
pub fn climate(plot: &Plot) -> Vec<f32> {
    let noise = plot.noise(&plot.points, 10, [1.3, 500.0], 0.62);
    let mut random = plot.random(11);
    let (damp, chill) = (random.between(0.25, 0.42), random.between(-0.07, 0.05));
    plot.map(|i| {
        let y = plot.points.y[i].abs();
        let wetness = damp + 0.65 * noise[i] + 0.13 * rising_air(y);
        mix(wetness.clamp(0.0, 0.6), 1.0, smoothstep(0.62, 1.08, y + chill + 0.16 * noise[i]))
    })
}

/// 1 where air rises and rains, at the equator and in the storm belts. -1 where it sinks, over the deserts.
fn rising_air(y: f32) -> f32 {
    wave(y.abs() * 1.2 + 0.25)
}

/// How much cloud there could be, from 0 to 1. The shader shows what is above some level.
pub fn clouds(plot: &Plot) -> Vec<f32> {
    let mut random = plot.random(20);
    // A cyclone turns anticlockwise in the north, and clockwise in the south. It winds a front around itself.
    let cyclone = |number: usize| {
        let side = if number.is_multiple_of(2) { 1.0 } else { -1.0 };
        let centre = random_point(&mut random, [0.3 * side, 0.93 * side]);
        Move::Eddy {
            centre,
            radius: random.between(0.25, 0.6),
            turns: -side * random.between(0.2, 0.6),
        }
    };
    let cyclones: Vec<_> = (0..CYCLONES).map(cyclone).collect();
    let trade_winds = Move::Shear { axis: Vec3::y(), waves: 1.2, phase: 0.25, distance: 0.25 };
    let moves =
        [turbulence(&mut random, [2.0, 30.0], 6, 0.12), cyclones, vec![trade_winds]].concat();
    let mut stirred = plot.points.clone();
    stir(&mut stirred, &moves, plot.simd, |_| 1.0);
    stirred.y.iter_mut().for_each(|y| *y *= 1.5);
    let fronts = plot.noise(&stirred, 21, [1.5, 100.0], 0.66);
    // Small clouds are too young for the wind to have drawn them out. Within a front they merge into a sheet.
    let puffs = plot.noise(&plot.points, 22, [14.0, 700.0], 0.88);
    plot.map(|i| {
        0.5 + 0.66 * fronts[i]
            + mix(1.0, 0.3, smoothstep(-0.15, 0.2, fronts[i])) * puffs[i]
            + 0.04 * rising_air(plot.points.y[i])
    })
}
