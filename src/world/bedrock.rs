//! A planet's heights before water has worn them.

use super::kinds::{Patch, Surface};
use super::maps::Map;
use crate::geometry::Grid;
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
                        let made = surface.heights(&Patch::new(band, seed, given, simd));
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
