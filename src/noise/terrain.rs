//! How octaves of noise become a kind of land. `docs/terrain.md` gives each formula.
//!
//! Every value of type `S::f32s` is a SIMD vector of several points. Read it as one number.

use super::fractal::{Fractal, Octave};
use fearless_simd::prelude::*;

/// A way to combine octaves into a height. People share seeds, so a formula never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terrain {
    /// Rolling hills: the plain weighted mean.
    #[default]
    Fbm,
    /// Sharp crests with smooth valleys between them.
    Ridged,
    /// Round lumps with creases between them.
    Billow,
    /// Oceans, shelves, plains and chains of mountains, with the coast at height 0.
    Continents,
    /// Hills pitted with rimmed bowls of every size.
    Craters,
}

impl Terrain {
    /// Every terrain, with the name that users type.
    pub const NAMES: &[(&str, Self)] = &[
        ("fbm", Self::Fbm),
        ("ridged", Self::Ridged),
        ("billow", Self::Billow),
        ("continents", Self::Continents),
        ("craters", Self::Craters),
    ];

    /// The layers of noise that [`Terrain::combine`] needs.
    pub(super) fn layers(self, fractal: Fractal) -> Vec<Octave> {
        if self != Self::Continents {
            return fractal.layers();
        }
        // One layer lays out the mountain chains, and three more octaves carve them.
        let mut layers = vec![Octave::new(-2, fractal.frequency * 1.4, 0.0)];
        layers.extend(Fractal { octaves: fractal.octaves.saturating_add(3), ..fractal }.layers());
        layers
    }

    /// The height, from the noise of each layer and its weight.
    #[inline(always)]
    pub(super) fn combine<S: Simd>(self, simd: S, noise: &[S::f32s], weights: &[f32]) -> S::f32s {
        let height = match self {
            Self::Fbm => mean(simd, noise, weights),
            Self::Ridged => ridges(simd, noise, weights) * 2.0 - 1.0,
            Self::Billow => billows(simd, noise, weights),
            Self::Continents => continents(simd, noise, weights),
            Self::Craters => craters(simd, noise, weights),
        };
        height.max(-1.0).min(1.0)
    }
}

#[inline(always)]
fn mean<S: Simd>(simd: S, noise: &[S::f32s], weights: &[f32]) -> S::f32s {
    let mut sum = S::f32s::splat(simd, 0.0);
    for (&noise, &weight) in noise.iter().zip(weights) {
        sum += noise * weight;
    }
    sum
}

/// Folding the noise at zero makes a crest. Each octave is damped where the one before it was
/// low, so valleys stay smooth while peaks grow rough.
#[inline(always)]
fn ridges<S: Simd>(simd: S, noise: &[S::f32s], weights: &[f32]) -> S::f32s {
    let mut sum = S::f32s::splat(simd, 0.0);
    let mut damping = S::f32s::splat(simd, 1.0);
    for (&noise, &weight) in noise.iter().zip(weights) {
        let fold = noise.abs() - 1.0;
        let crest = fold * fold * damping;
        sum += crest * weight;
        damping = (crest * 2.0).min(1.0);
    }
    sum
}

#[inline(always)]
fn billows<S: Simd>(simd: S, noise: &[S::f32s], weights: &[f32]) -> S::f32s {
    let mut sum = S::f32s::splat(simd, -0.5);
    for (&noise, &weight) in noise.iter().zip(weights) {
        sum += noise.abs() * (1.5 * weight);
    }
    sum
}

#[inline(always)]
fn continents<S: Simd>(simd: S, noise: &[S::f32s], weights: &[f32]) -> S::f32s {
    let fine = noise.len().min(4);
    let detail = mean(simd, &noise[fine..], &weights[fine..]);
    let base = mean(simd, noise, weights) + detail * 0.6 - 0.05;

    // A shallow shelf runs out from the coast before the floor drops away.
    let sea = base.min(0.0) * 0.8 - smoothstep::<S>(-0.03, -0.16, base) * 0.25;
    let plains = base.max(0.0) * 0.3;

    // Chains follow the lines where the first layer is zero, and stay back from the coast.
    let chain = smoothstep::<S>(0.45, 0.0, (noise[0] + detail * 2.0).abs());
    let inland = smoothstep::<S>(0.0, 0.2, base);

    // Each crest is bent by the next finer octave, or it would run in smooth loops.
    let mut crests = detail * 2.0;
    for (pair, &weight) in noise[fine..].windows(2).zip(&weights[fine..]) {
        let fold = (pair[0] + pair[1] * 0.6).abs().min(1.0) - 1.0;
        crests += fold * fold * (5.0 * weight);
    }
    sea + plains + inland * (chain * chain * 0.1 + crests.max(0.0) * (chain * 0.8 + 0.14))
}

/// The peaks of the noise are round, so each becomes a bowl with a rim around it.
#[inline(always)]
fn craters<S: Simd>(simd: S, noise: &[S::f32s], weights: &[f32]) -> S::f32s {
    let mut sum = mean(simd, noise, weights) * 0.7;
    for (&noise, &weight) in noise.iter().zip(weights).skip(1) {
        let rim = smoothstep::<S>(0.3, 0.6, noise) * 0.25;
        let bowl = smoothstep::<S>(0.55, 0.9, noise) * 1.5;
        sum += (rim - bowl) * weight;
    }
    sum
}

/// 0 at `from` and 1 at `to`, easing in and out, like GLSL's function of that name.
#[inline(always)]
fn smoothstep<S: Simd>(from: f32, to: f32, value: S::f32s) -> S::f32s {
    let t = ((value - from) * (to - from).recip()).max(0.0).min(1.0);
    t * t * (t * -2.0 + 3.0)
}
