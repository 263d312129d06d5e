//! Everything besides the seed that decides a height.

use super::fractal::Octave;
use super::{Fractal, Permutation, Terrain, simplex};
use fearless_simd::{Level, dispatch, prelude::*};
use std::sync::LazyLock;

/// The warp moves a point along each axis by the noise of one of these. They are the same for
/// every marble, so marbles still share their points.
pub(super) static WARP_TABLES: LazyLock<[Permutation; 3]> =
    LazyLock::new(|| [1, 2, 3].map(Permutation::new));

/// A terrain, its octaves and its swirl.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Landscape {
    /// How the octaves are combined.
    pub terrain: Terrain,
    /// The octaves.
    pub fractal: Fractal,
    /// How far points are pushed about before the noise is read. 0 leaves them in place.
    pub warp: f64,
}

impl Landscape {
    /// The height in one direction, from -1 to 1. For many directions use [`super::Batch`].
    pub fn height(&self, permutation: &Permutation, direction: [f64; 3]) -> f32 {
        let warp = self.warp_layer();
        let push = |axis: usize| warp.weight * simplex(&WARP_TABLES[axis], warp.place(direction));
        let point = [0, 1, 2].map(|axis| direction[axis] + push(axis));

        let layers = self.terrain.layers(self.fractal);
        let read = |layer: &Octave| simplex(permutation, layer.place(point)) as f32;
        let noise: Vec<_> = layers.iter().map(read).collect();
        let weights: Vec<_> = layers.iter().map(|layer| layer.weight as f32).collect();
        dispatch!(Level::baseline(), simd => combine_one(simd, self.terrain, &noise, &weights))
    }

    /// Refuses what lies outside the ranges of the demo's variables.
    pub fn check(&self) -> crate::Result<()> {
        let Fractal { octaves, frequency, lacunarity, gain } = self.fractal;
        let values = [
            ("octaves", f64::from(octaves), 1.0..=16.0),
            ("frequency", frequency, 0.01..=64.0),
            ("lacunarity", lacunarity, 1.0..=4.0),
            ("gain", gain, 0.0..=1.0),
            ("warp", self.warp, 0.0..=2.0),
        ];
        match values.into_iter().find(|(_, value, range)| !range.contains(value)) {
            Some((name, value, range)) => {
                Err(format!("{name} must be {} to {}, not {value}", range.start(), range.end())
                    .into())
            }
            None => Ok(()),
        }
    }

    /// The noise that moves the points. Its weight is the distance for a noise value of 1.
    pub(super) fn warp_layer(&self) -> Octave {
        let frequency = self.fractal.frequency;
        Octave::new(-3, frequency, self.warp * 0.3 / frequency)
    }
}

/// The terrains are written once, for vectors, so one point borrows a whole vector.
fn combine_one<S: Simd>(simd: S, terrain: Terrain, noise: &[f32], weights: &[f32]) -> f32 {
    let noise: Vec<_> = noise.iter().map(|&value| S::f32s::splat(simd, value)).collect();
    terrain.combine(simd, &noise, weights)[0]
}
