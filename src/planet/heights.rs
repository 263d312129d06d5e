//! One planet's heights in ordinary memory, made ready for upload on any thread.

use crate::geometry::Sphere;
use crate::gl::Sampling;
use crate::noise::{Batch, Landscape};
use std::f32::consts::PI;

/// A height for each vertex of a sphere, and the smaller copies that a far planet is drawn from.
/// Making those here is several times faster than `glGenerateMipmap` on a software driver.
pub struct Heights {
    sphere: Sphere,
    /// The vertices first, then each mipmap.
    levels: Vec<Level>,
    slope: f32,
}

pub(super) struct Level {
    pub size: [u32; 2],
    pub row_length: usize,
    pub samples: Vec<u16>,
}

impl Heights {
    /// Room for the heights. Fill [`Heights::samples_mut`], then call [`Heights::finish`].
    pub fn new(sphere: Sphere) -> Self {
        let level = |(index, size): (usize, [u32; 2])| {
            // The vertices repeat the seam. A texture wraps by itself, and skips that column.
            let row_length = size[0] as usize + usize::from(index == 0);
            Level { size, row_length, samples: vec![0; row_length * size[1] as usize] }
        };
        Self { sphere, levels: level_sizes(sphere).enumerate().map(level).collect(), slope: 0.0 }
    }

    /// The finished heights of one planet. For many, [`Batch::fill`] shares their work.
    pub fn of_seed(sphere: Sphere, landscape: Landscape, seed: u64) -> Self {
        let mut heights = Self::new(sphere);
        Batch::new(landscape).fill(&sphere.grid(), [(seed, heights.samples_mut())]);
        heights.finish();
        heights
    }

    /// The sphere that they are for.
    pub fn sphere(&self) -> Sphere {
        self.sphere
    }

    /// The height of each vertex.
    pub fn samples(&self) -> &[u16] {
        &self.levels[0].samples
    }

    /// The height of each vertex, to be filled in.
    pub fn samples_mut(&mut self) -> &mut [u16] {
        &mut self.levels[0].samples
    }

    /// Works out the mipmaps and the slope from the samples.
    pub fn finish(&mut self) {
        for index in 1..self.levels.len() {
            let (larger, smaller) = self.levels.split_at_mut(index);
            smaller[0].shrink_from(&larger[index - 1]);
        }
        // The steps from row to row, in a few places, tell well enough how rough the planet is.
        let (full, rings) = (&self.levels[0], self.sphere.rings() as usize);
        let pairs = (0..rings)
            .step_by(rings.div_ceil(16))
            .flat_map(|row| full.row(row).iter().zip(full.row(row + 1)).step_by(4));
        let (sum, count) =
            pairs.fold((0, 0), |(sum, count), (a, b)| (sum + u64::from(a.abs_diff(*b)), count + 1));
        self.slope = sum as f32 / count as f32 / 32767.5 * rings as f32 / PI;
    }

    pub(super) fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The mean change of height for each radian.
    pub(super) fn slope(&self) -> f32 {
        self.slope
    }
}

/// The sizes of a height map's levels.
pub(super) fn level_sizes(sphere: Sphere) -> impl Iterator<Item = [u32; 2]> {
    Sampling::WORLD_MAP.levels([sphere.segments(), sphere.rings() + 1])
}

impl Level {
    fn row(&self, row: usize) -> &[u16] {
        &self.samples[row * self.row_length..][..self.size[0] as usize]
    }

    /// Makes each sample the mean of the area that it covers in the larger level.
    fn shrink_from(&mut self, larger: &Self) {
        let [width, height] = self.size.map(|side| side as usize);
        let [from_width, from_height] = larger.size.map(|side| side as usize);
        let mut blended = vec![0; from_width];
        for (y, row) in self.samples.chunks_mut(width).enumerate() {
            // Every level runs from pole to pole. A pole with more than one height would show a star.
            if y == 0 || y == height - 1 {
                row.fill(larger.row(if y == 0 { 0 } else { from_height - 1 })[0]);
                continue;
            }
            let (middle, shares) = cover((y * (from_height - 1)) as f32 / (height - 1) as f32);
            let columns =
                larger.row(middle - 1).iter().zip(larger.row(middle)).zip(larger.row(middle + 1));
            for (blended, ((&above, &middle), &below)) in blended.iter_mut().zip(columns) {
                *blended = blend([above, middle, below], shares);
            }
            if from_width.is_multiple_of(2) {
                for (sample, &[left, right]) in row.iter_mut().zip(blended.as_chunks().0) {
                    *sample = (u32::from(left) + u32::from(right)).div_ceil(2) as u16;
                }
                continue;
            }
            let stride = from_width as f32 / width as f32;
            for (x, sample) in row.iter_mut().enumerate() {
                let (middle, shares) = cover((x as f32 + 0.5) * stride - 0.5);
                *sample = blend(
                    [middle.max(1) - 1, middle, middle + 1].map(|x| blended[x.min(from_width - 1)]),
                    shares,
                );
            }
        }
    }
}

/// A window two samples wide around some place touches three: the middle one, and their shares
/// of 65535.
fn cover(place: f32) -> (usize, [u16; 3]) {
    let middle = (place + 0.5) as usize;
    let lean = (place - middle as f32) / 2.0;
    (middle, [0.25 - lean, 0.5, 0.25 + lean].map(|share| (share * 65535.0) as u16))
}

#[inline]
fn blend(samples: [u16; 3], shares: [u16; 3]) -> u16 {
    let part = |index: usize| ((u32::from(samples[index]) * u32::from(shares[index])) >> 16) as u16;
    // Each part was rounded down. A flat sea must stay exactly flat, or it would rise above its level.
    let [a, b, c] = samples;
    (part(0) + part(1) + part(2)).saturating_add(2).max(a.min(b).min(c)).min(a.max(b).max(c))
}
