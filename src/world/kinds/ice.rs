//! A shell of ice, as on Europa. Tides crack it along great arcs, and what wells up stains them.

use super::flow::{stir, turbulence};
use super::plot::{FINEST, Plot, random_point, smoothstep};

const WIDEST: f32 = 0.042;

/// 1 in the middle of a wide crack, and 0 away from all.
fn cracks(plot: &Plot) -> Vec<f32> {
    let (mut random, mut points) = (plot.random(60), plot.points.clone());
    stir(&mut points, &turbulence(&mut random, [1.0, 20.0], 6, 0.035), plot.simd, |_| 1.0);
    let mut cracks = vec![0.0; points.x.len()];
    let widths = (0..260).map(|number| WIDEST / (1.0 + number as f32).sqrt());
    plot.simd.run(
        #[inline(always)]
        || {
            for width in widths.take_while(|width| *width > 0.3 * plot.spacing) {
                // It is an arc of a circle about the axis, around the point that is nearest to `middle`.
                let [axis, middle] = [(); 2].map(|()| random_point(&mut random, [-1.0, 1.0]));
                let (offset, end) = (random.between(0.0, 0.6), random.between(-0.3, 0.5));
                // One that is thinner than the spacing is drawn wider and fainter.
                let shown = (0.6 * width).max(0.7 * plot.spacing);
                let strength = random.between(0.5, 1.0) * 0.6 * width / shown;
                for (((crack, x), y), z) in
                    cracks.iter_mut().zip(&points.x).zip(&points.y).zip(&points.z)
                {
                    let across = (axis.x * x + axis.y * y + axis.z * z - offset) * shown.recip();
                    let along =
                        (3.0 * (middle.x * x + middle.y * y + middle.z * z - end)).clamp(0.0, 1.0);
                    *crack = f32::max(*crack, strength * (along - across * across));
                }
            }
        },
    );
    cracks
}

pub fn heights(plot: &Plot) -> Vec<f32> {
    let (cracks, rough) = (cracks(plot), plot.noise(&plot.points, 61, [4.0, FINEST], 0.56));
    // Each crack is a groove between two ridges.
    plot.map(|i| {
        0.05 * rough[i] + 0.035 * smoothstep(0.0, 0.5, cracks[i])
            - 0.05 * smoothstep(0.5, 1.0, cracks[i])
    })
}

/// 0 is clean ice, and 1 is the darkest stain.
pub fn stains(plot: &Plot) -> Vec<f32> {
    let (cracks, patches) = (cracks(plot), plot.noise(&plot.points, 62, [1.0, 500.0], 0.72));
    let age = plot.random(63).between(0.05, 0.4);
    plot.map(|i| {
        age + 0.45 * patches[i] + 0.2 * smoothstep(-0.05, 0.25, patches[i]) + 0.62 * cracks[i]
    })
}
