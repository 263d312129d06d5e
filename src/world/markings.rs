//! What a planet has beside its heights: its clouds, and the climate that picks its colours.

use super::kinds::{Patch, Surface, clouds};
use crate::geometry::Grid;
use crate::noise::{Directions, Landscape, SimdLevel};
use rayon::prelude::*;

/// All that they depend on, but for the seed.
#[derive(Clone, Copy, PartialEq)]
pub struct Markings {
    pub surface: Option<Surface>,
    pub has_clouds: bool,
    pub landscape: Landscape,
    pub simd: SimdLevel,
}

/// The cloud and the climate of each pixel of a map.
pub struct MarkingMap {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 2]>,
}

impl Markings {
    /// The cloud and the climate at each point.
    pub fn at(&self, grid: &Grid, seed: u64) -> Vec<[u8; 2]> {
        let layers = [
            self.has_clouds.then_some(clouds as fn(&Patch) -> Vec<f32>),
            self.surface.and_then(Surface::climate),
        ];
        let (mut pixels, length) =
            (vec![[0; 2]; grid.count()], Patch::rows_in(grid) * grid.columns().len());
        pixels.par_chunks_mut(length).enumerate().for_each(|(number, part)| {
            let patch = Patch::new(grid, number, seed, self.landscape, self.simd);
            for (channel, layer) in layers.iter().enumerate() {
                let values = layer.map(|layer| layer(&patch)).unwrap_or_default();
                part.iter_mut()
                    .zip(values)
                    .for_each(|(pixel, value)| pixel[channel] = (255.0 * value + 0.5) as u8);
            }
        });
        pixels
    }

    /// A map of this width, and each of its mipmaps.
    pub fn maps(&self, width: u32, seed: u64) -> Vec<MarkingMap> {
        let full = MarkingMap {
            size: [width, width / 2],
            pixels: self.at(&Grid::map(width, 0..width as i32 / 2), seed),
        };
        std::iter::successors(Some(full), MarkingMap::halved).collect()
    }
}

impl MarkingMap {
    fn halved(&self) -> Option<Self> {
        let ([width, height], size) =
            (self.size.map(|side| side as usize), self.size.map(|side| (side / 2).max(1)));
        let mut pixels = Vec::new();
        for y in 0..size[1] as usize {
            let [above, below] = [2 * y, (2 * y + 1).min(height - 1)]
                .map(|row| self.pixels[row * width..][..width].as_chunks::<2>().0);
            pixels.extend(above.iter().zip(below).map(|([a, b], [c, d])| {
                [0, 1].map(|channel| {
                    (([a, b, c, d].map(|pixel| u16::from(pixel[channel])).iter().sum::<u16>() + 2)
                        / 4) as u8
                })
            }));
        }
        (width > 1).then_some(Self { size, pixels })
    }
}
