//! The one definition of a planet's heights.

use super::maps::Map;
use crate::geometry::Grid;
use crate::noise::{Batch, Landscape, Sample, SimdLevel};

/// Where heights come from. Planets with equal grounds share most of the work.
#[derive(Clone, PartialEq)]
pub enum Ground {
    /// Noise, which differs for each seed, made with these instructions.
    Noise(Landscape, SimdLevel),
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
            Self::Map(map) => {
                let Some((_, first)) = planets.next() else { return };
                map.sample(grid, first);
                planets.for_each(|(_, other)| other.copy_from_slice(first));
            }
        }
    }

    /// One seed's heights at each point of a grid.
    pub fn heights<T: Sample>(&self, grid: &Grid, seed: u64) -> Vec<T> {
        let mut heights = vec![T::default(); grid.rows().len() * grid.columns().len()];
        self.fill(grid, std::iter::once((seed, &mut heights[..])));
        heights
    }
}
