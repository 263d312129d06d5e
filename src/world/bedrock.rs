//! A planet's heights before water has worn them.

use super::kinds::{FINEST, Plot, Surface, USUAL};
use super::maps::Map;
use crate::geometry::{Grid, Square};
use crate::noise::{Batch, Landscape, Sample, SimdLevel};
use rayon::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Bedrock {
    /// Noise, which differs for each seed.
    Noise(Landscape),
    /// The ground of a kind of world, with its noise scaled by this landscape.
    Kind(Surface, Landscape),
    /// A map, which is the same for all.
    Map(Map),
}

impl Bedrock {
    /// That of a kind of world.
    pub fn of(surface: Surface, given: Landscape) -> Self {
        surface.as_landscape(given).map_or(Self::Kind(surface, given), Self::Noise)
    }

    /// Its heights on a square, with detail that is finer than any map holds.
    pub fn close_up(&self, square: &Square, seed: u64, simd: SimdLevel) -> Vec<f32> {
        const ROUGHNESS: f32 = 0.002;
        let heights = match self {
            &Self::Noise(landscape) => {
                let plot = Plot::new(
                    square,
                    seed,
                    Landscape { fractal: USUAL, warp: 0.0, ..landscape },
                    simd,
                );
                let smooth =
                    Batch { landscape, simd }.heights::<f32>(&plot.points, &[seed]).remove(0);
                let rough = plot.noise(&plot.points, 80, [400.0, FINEST], 0.54);
                plot.map(|i| smooth[i] + ROUGHNESS * rough[i])
            }
            &Self::Kind(surface, given) => surface.heights(&Plot::new(square, seed, given, simd)),
            Self::Map(map) => map.sample_smoothly(square),
        };
        heights.into_iter().map(|height| height.clamp(-1.0, 1.0)).collect()
    }

    /// Writes each seed's heights into the slice beside it.
    pub fn fill<'a, T: Sample + 'a>(
        &self,
        grid: &Grid,
        simd: SimdLevel,
        mut planets: impl Iterator<Item = (u64, &'a mut [T])>,
    ) {
        match self {
            &Self::Noise(landscape) => Batch { landscape, simd }.fill(grid, planets),
            &Self::Kind(surface, given) => {
                Vec::from_iter(planets).into_par_iter().for_each(|(seed, heights)| {
                    grid.in_bands(heights, |band, heights| {
                        let made = surface.heights(&Plot::new(&band, seed, given, simd));
                        heights.iter_mut().zip(made).for_each(|(sample, height)| {
                            *sample = T::from_height(height.clamp(-1.0, 1.0))
                        });
                    });
                });
            }
            Self::Map(map) => {
                let Some((_, first)) = planets.next() else { return };
                map.sample(grid, first);
                planets.for_each(|(_, other)| other.copy_from_slice(first));
            }
        }
    }
}
