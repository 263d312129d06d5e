//! A gas giant: bands that jets slide past each other, with turbulence and eddies where they rub, and oval storms.

use super::flow::{Move, stir, turbulence};
use super::plot::{FINEST, Plot, Points, mix, random_point, smoothstep, wave};
use nalgebra_glm::Vec3;

/// How much wider than high a storm is.
const OVAL: f32 = 1.6;

struct Storm {
    centre: Vec3,
    radius: f32,
    shade: f32,
}

pub fn heights(plot: &Plot) -> Vec<f32> {
    let mut random = plot.random(30);
    let (belts, phase, unrest) =
        (random.between(1.8, 3.4), random.between(0.0, 1.0), random.between(0.55, 1.1));
    let storm = |number: usize| Storm {
        centre: random_point(&mut random, [-0.65, 0.65]),
        radius: if number == 0 { random.between(0.05, 0.11) } else { random.between(0.018, 0.04) },
        shade: if number == 0 { -1.0 } else { 0.9 },
    };
    let storms: Vec<_> = (0..7).map(storm).collect();
    let mut moves: Vec<_> = storms
        .iter()
        .map(|storm| Move::Eddy { centre: storm.centre, radius: 2.7 * storm.radius, turns: 0.75 })
        .collect();
    for _ in 0..70 {
        // The edges of the belts are where the wave below is zero, and the shear changes sides at each.
        let edge = (random.between(-1.7, 1.7) * belts + 2.0 * phase).round();
        let y = ((edge / 2.0 - phase) / belts).clamp(-0.95, 0.95);
        let turns = unrest * random.between(0.15, 0.55) * wave(edge / 2.0 + 0.25);
        moves.push(Move::Eddy {
            centre: random_point(&mut random, [y - 0.02, y + 0.02]),
            radius: random.between(0.03, 0.11),
            turns,
        });
    }
    // The jets draw the older turbulence out into streaks.
    moves.extend(turbulence(&mut random, [5.0, 45.0], 8, 0.085 * unrest));
    moves.push(Move::Shear { axis: Vec3::y(), waves: belts, phase, distance: 0.16 });
    moves.extend(turbulence(&mut random, [2.0, 14.0], 5, 0.085 * unrest));
    let mut stirred = plot.points.clone();
    stir(
        &mut stirred,
        &moves,
        plot.simd,
        #[inline(always)]
        |y| 0.6 - 0.45 * wave(y * belts + phase + 0.1),
    );

    // Noise that is squeezed from north to south makes fine bands within the broad ones.
    let scaled = |axis: &[f32], by: f32| axis.iter().map(|value| value * by).collect();
    let squeezed =
        Points { x: scaled(&stirred.x, 0.07), y: stirred.y.clone(), z: scaled(&stirred.z, 0.07) };
    let bands = plot.noise(&squeezed, 31, [2.5, 200.0], 0.68);
    let grain = plot.noise(&stirred, 32, [45.0, FINEST], 0.75);
    let (contrast, paleness) = (random.between(0.05, 0.42), random.between(-0.25, 0.2));
    let mut shades = plot.map(|i| {
        let polar = smoothstep(0.7, 1.0, plot.points.y[i].abs());
        mix(
            paleness + contrast * wave(stirred.y[i] * belts + phase) + 1.25 * bands[i],
            0.5 * bands[i] - 0.2,
            0.8 * polar,
        ) + 0.16 * grain[i]
    });
    storms.iter().for_each(|storm| storm.paint(plot, &bands, &mut shades));
    shades
}

impl Storm {
    fn paint(&self, plot: &Plot, bands: &[f32], shades: &mut [f32]) {
        for i in plot.sites.near(self.centre, 1.5 * OVAL * self.radius).into_iter().flatten() {
            let offset = plot.points.at(i) - self.centre;
            let distance = (offset.xz().norm_squared() / (OVAL * OVAL) + offset.y * offset.y)
                .sqrt()
                / self.radius;
            // A pale collar, and a core that the wound-up bands still show in.
            let collared = mix(shades[i], 0.55, 0.7 * smoothstep(1.4, 1.05, distance));
            shades[i] =
                mix(collared, 0.78 * self.shade + 0.6 * bands[i], smoothstep(1.05, 0.75, distance));
        }
    }
}
