//! Noise that repeats in all three directions, for what is finer than a patch: rock, waves and clouds.

use crate::gl::{Context, Error, Filter, Sampling, Texture, Wrap};
use crate::noise::Jlkiss64;
use nalgebra_glm::{Vec3, Vec4};
use rayon::prelude::*;
use std::f32::consts::TAU;

/// Blending two mipmaps would double the cost, and the grain is too soft to show the step.
const SAMPLING: Sampling =
    Sampling { mipmaps: Some(Filter::Nearest), ..Sampling::TRILINEAR.wrapped(Wrap::Repeat) };
const SIDE: usize = 64;
const WAVES: usize = 80;
/// How many times a wave fits into the block.
const LONGEST: f32 = 2.0;
const SHORTEST: f32 = 13.0;

/// A sum of waves that each fit the block exactly. Its slope is in red, green and blue, and its value in alpha.
pub(super) fn grain(gl: &Context) -> Result<Texture<[u8; 4]>, Error> {
    let mut random = Jlkiss64::new(0);
    let wave = |number: usize| {
        let way = Vec3::from_fn(|_, _| random.between(-1.0, 1.0)).normalize();
        let frequency = LONGEST * (SHORTEST / LONGEST).powf(number as f32 / WAVES as f32);
        let weights = way.push(2.0 * frequency.powf(-0.7)) * 30.0 / (WAVES as f32).sqrt();
        ((way * frequency).map(|turns| turns.round() as i32), random.below(SIDE) as i32, weights)
    };
    let waves = Vec::from_iter((0..WAVES).map(wave));
    let phases: [Vec4; SIDE] = std::array::from_fn(|step| {
        let (sine, cosine) = (TAU * step as f32 / SIDE as f32).sin_cos();
        Vec3::repeat(2.0 * cosine).push(2.0 * sine)
    });
    let texel = |index: usize| {
        let place = nalgebra_glm::vec3(index % SIDE, index / SIDE % SIDE, index / SIDE / SIDE)
            .cast::<i32>();
        let parts = waves.iter().map(|(turns, phase, weights)| {
            phases[(turns.dot(&place) + phase) as usize % SIDE].component_mul(weights)
        });
        parts.sum::<Vec4>().map(|sum| (128.0 + sum) as u8).into()
    };
    let texture = Texture::volume(gl, "grain", [SIDE as u32; 3], SAMPLING)?;
    texture.fill(&(0..SIDE.pow(3)).into_par_iter().map(texel).collect::<Vec<_>>())?;
    texture.generate_mipmaps();
    Ok(texture)
}
