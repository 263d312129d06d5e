//! Stirs points as a fluid would, as in marbled paper. Noise that is read at the stirred points
//! looks as if the flow had carried it.
//!
//! Every move is a turn about an axis, by an angle that depends on the distance from that axis.
//! That keeps areas as they were, like curl noise, so nothing piles up or thins out.

use super::plot::{Plot, Points, random_point, wave};
use crate::noise::{Jlkiss64, SimdLevel};
use nalgebra_glm::Vec3;

/// Points that go through all the moves together.
const CHUNK: usize = 128;

#[derive(Clone, Copy)]
pub enum Move {
    /// A vortex, whose middle makes so many turns.
    Eddy { centre: Vec3, radius: f32, turns: f32 },
    /// Rings about an axis slide to and fro, by up to `distance`.
    Shear { axis: Vec3, waves: f32, phase: f32, distance: f32 },
}

impl Move {
    /// The move that puts every point back.
    pub fn undone(self) -> Self {
        match self {
            Self::Eddy { centre, radius, turns } => Self::Eddy { centre, radius, turns: -turns },
            Self::Shear { axis, waves, phase, distance } => {
                Self::Shear { axis, waves, phase, distance: -distance }
            }
        }
    }
}

/// Turbulence: shears along random axes, from the most waves to the fewest. The finer, the weaker.
pub fn turbulence(
    random: &mut Jlkiss64,
    [fewest, most]: [f32; 2],
    count: usize,
    strength: f32,
) -> Vec<Move> {
    let shear = |step: usize| {
        let waves = most * libm::powf(fewest / most, step as f32 / count as f32);
        let (axis, phase) = (random_point(random, [-1.0, 1.0]), random.between(0.0, 1.0));
        Move::Shear { axis, waves, phase, distance: strength / waves }
    };
    (0..count).map(shear).collect()
}

/// Traces the points back through the moves, so the first move is the one that happened last.
/// `strength` weighs the shears by a point's y.
pub fn stir(points: &mut Points, moves: &[Move], simd: SimdLevel, strength: impl Fn(f32) -> f32) {
    let chunks =
        points.x.chunks_mut(CHUNK).zip(points.y.chunks_mut(CHUNK)).zip(points.z.chunks_mut(CHUNK));
    simd.run(
        #[inline(always)]
        || {
            for ((x, y), z) in chunks {
                let (mut chunk, length) = ([[0.0; CHUNK]; 3], x.len());
                chunk[1].fill(y[0]);
                chunk
                    .iter_mut()
                    .zip([&*x, y, z])
                    .for_each(|(to, from)| to[..length].copy_from_slice(from));
                let weights = chunk[1].map(&strength);
                for &one in moves {
                    apply(&mut chunk, &weights, one);
                }
                [x, y, z]
                    .into_iter()
                    .zip(&chunk)
                    .for_each(|(to, from)| to.copy_from_slice(&from[..length]));
            }
        },
    );
}

#[inline(always)]
fn apply(chunk: &mut [[f32; CHUNK]; 3], weights: &[f32; CHUNK], one: Move) {
    match one {
        Move::Eddy { centre, radius, turns } => {
            let is_near =
                chunk[1].iter().fold(false, |any, y| any | ((y - centre.y).abs() < radius));
            let scale = 2.0 / (radius * radius);
            if is_near {
                turn(
                    chunk,
                    centre,
                    #[inline(always)]
                    |_, along| {
                        // For unit vectors, 2 - 2 cos is the square of the distance.
                        let inside = (1.0 - (1.0 - along) * scale).max(0.0);
                        let angle = turns * inside * inside * inside;
                        (wave(angle), wave(angle + 0.25))
                    },
                );
            }
        }
        Move::Shear { axis, waves, phase, distance } => turn(
            chunk,
            axis,
            #[inline(always)]
            |index, along| {
                let small = weights[index] * distance * wave(along * waves + phase);
                (small, 1.0 - 0.5 * small * small)
            },
        ),
    }
}

/// Rodrigues' formula. `angle` gives a sine and a cosine, from how far along the axis a point is.
#[inline(always)]
fn turn([x, y, z]: &mut [[f32; CHUNK]; 3], axis: Vec3, angle: impl Fn(usize, f32) -> (f32, f32)) {
    let [a, b, c] = axis.into();
    for i in 0..CHUNK {
        let along = a * x[i] + b * y[i] + c * z[i];
        let (sine, cosine) = angle(i, along);
        let rest = along * (1.0 - cosine);
        (x[i], y[i], z[i]) = (
            x[i] * cosine + (b * z[i] - c * y[i]) * sine + a * rest,
            y[i] * cosine + (c * x[i] - a * z[i]) * sine + b * rest,
            z[i] * cosine + (a * y[i] - b * x[i]) * sine + c * rest,
        );
    }
}

/// Colours that were stirred while they were soft.
pub fn swirls(plot: &Plot) -> Vec<f32> {
    let (mut random, mut points) = (plot.random(1), plot.points.clone());
    let eddy = |_| Move::Eddy {
        centre: random_point(&mut random, [-1.0, 1.0]),
        radius: 1.3,
        turns: random.between(-0.6, 0.6),
    };
    let eddies: Vec<_> = (0..5).map(eddy).collect();
    stir(
        &mut points,
        &[eddies, turbulence(&mut random, [0.5, 2.0], 4, 0.2)].concat(),
        plot.simd,
        |_| 1.0,
    );
    plot.noise(&points, 2, [0.6, 5.0], 0.42)
}
