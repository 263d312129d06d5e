//! The one definition of a planet's heights.

use super::kinds::{Patch, Surface};
use super::maps::Map;
use crate::geometry::Grid;
use crate::noise::{Batch, Landscape, Sample, SimdLevel};
use rayon::prelude::*;

/// Where heights come from. Planets with equal grounds share most of the work.
#[derive(Clone, PartialEq)]
pub enum Ground {
    /// Noise, which differs for each seed, made with these instructions.
    Noise(Landscape, SimdLevel),
    /// The ground of a kind of world, with its noise scaled by this landscape.
    Kind(Surface, Landscape, SimdLevel),
    /// A map, which is the same for all.
    Map(Map),
}

impl Ground {
    /// Writes each seed's heights into the slice beside it, which has a place for each point of the grid.
    pub fn fill<'a, T: Sample + 'a>(
        &self,
        grid: &Grid,
        mut planets: impl Iterator<Item = (u64, &'a mut [T])>,
    ) {
        match self {
            &Self::Noise(landscape, simd) => Batch { landscape, simd }.fill(grid, planets),
            &Self::Kind(surface, given, simd) => {
                if let Some(landscape) = surface.as_landscape(given) {
                    return Batch { landscape, simd }.fill(grid, planets);
                }
                let length = Patch::rows_in(grid) * grid.columns().len();
                Vec::from_iter(planets).into_par_iter().for_each(|(seed, heights)| {
                    heights.par_chunks_mut(length).enumerate().for_each(|(number, part)| {
                        let made = surface.heights(&Patch::new(grid, number, seed, given, simd));
                        part.iter_mut().zip(made).for_each(|(sample, height)| {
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

    /// Whether its planets share most of the work, so that each costs little.
    pub(crate) fn is_shared(&self) -> bool {
        !matches!(self, &Self::Kind(surface, given, _) if surface.as_landscape(given).is_none())
    }

    /// One seed's heights at each point of a grid.
    pub fn heights<T: Sample>(&self, grid: &Grid, seed: u64) -> Vec<T> {
        let mut heights = vec![T::default(); grid.rows().len() * grid.columns().len()];
        self.fill(grid, std::iter::once((seed, &mut heights[..])));
        heights
    }
}
