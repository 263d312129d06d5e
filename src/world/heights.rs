//! One planet's heights in ordinary memory, made ready for upload on any thread.

use super::spec::Spec;
use crate::Result;
use crate::geometry::Sphere;
use crate::noise::{Sample, SimdLevel};
use std::f32::consts::PI;

/// A height for each vertex of a sphere, and the smaller copies that a far planet is drawn from.
/// Making those here is several times faster than `glGenerateMipmap` on a software driver.
pub struct Heights {
    sphere: Sphere,
    /// The vertices first, then each mipmap.
    levels: Vec<Mipmap>,
    slope: f32,
}

pub(crate) struct Mipmap {
    pub size: [u32; 2],
    pub row_length: usize,
    pub samples: Vec<u16>,
}

impl Heights {
    /// Those of a planet, at each vertex of a sphere.
    pub fn of(spec: &Spec, sphere: Sphere) -> Result<Self> {
        let mut heights = Self::unfilled(sphere)?;
        spec.ground(SimdLevel::best())
            .fill(&sphere.grid(), std::iter::once((spec.seed, heights.samples_mut())));
        heights.finish();
        Ok(heights)
    }

    /// Heights of your own, from -1 to 1: one for each point of [`Sphere::grid`], row by row.
    pub fn new(sphere: Sphere, values: &[f32]) -> Result<Self> {
        let (given, needed) = (values.len(), sphere.vertex_count());
        if given != needed {
            return Err(format!(
                "this sphere has {needed} vertices, and was given {given} heights"
            )
            .into());
        }
        if let Some((index, value)) =
            values.iter().enumerate().find(|(_, value)| !(-1.0..=1.0).contains(*value))
        {
            return Err(format!("height {index} is {value}, and must be -1 to 1").into());
        }
        let mut heights = Self::unfilled(sphere)?;
        heights
            .samples_mut()
            .iter_mut()
            .zip(values)
            .for_each(|(sample, &value)| *sample = u16::from_height(value));
        heights.finish();
        Ok(heights)
    }

    /// Room for the heights. Fill [`Heights::samples_mut`], then call [`Heights::finish`].
    pub(crate) fn unfilled(sphere: Sphere) -> Result<Self> {
        let level = |(index, size): (usize, [u32; 2])| {
            // The vertices repeat the seam. A texture wraps by itself, and skips that column.
            let row_length = size[0] as usize + usize::from(index == 0);
            let samples = bytemuck::try_zeroed_vec(row_length * size[1] as usize);
            Ok(Mipmap {
                size,
                row_length,
                samples: samples.map_err(|()| "out of memory for the heights")?,
            })
        };
        Ok(Self {
            sphere,
            levels: level_sizes(sphere).enumerate().map(level).collect::<Result<_>>()?,
            slope: 0.0,
        })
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
    pub(crate) fn samples_mut(&mut self) -> &mut [u16] {
        &mut self.levels[0].samples
    }

    /// Fills the samples by blending those of a coarser sphere.
    pub(crate) fn stretch(&mut self, coarse: &[u16], from: Sphere) {
        // For each row or column, the last coarse one before it, and how near the next is.
        let places = |steps: u32, coarse_steps: u32| {
            let place = move |step: u32| {
                let exact = (step * coarse_steps) as f32 / steps as f32;
                let before = (exact as u32).min(coarse_steps - 1);
                (before as usize, exact - before as f32)
            };
            (0..=steps).map(place)
        };
        let columns = Vec::from_iter(places(self.sphere.segments(), from.segments()));
        let widen = |row: &[u16]| {
            Vec::from_iter(
                columns.iter().map(|&(x, t)| row[x].height() * (1.0 - t) + row[x + 1].height() * t),
            )
        };
        let wide = Vec::from_iter(coarse.chunks(from.segments() as usize + 1).map(widen));
        let rows = places(self.sphere.rings(), from.rings());
        for (row, (y, t)) in self.samples_mut().chunks_mut(columns.len()).zip(rows) {
            for (sample, (above, below)) in row.iter_mut().zip(wide[y].iter().zip(&wide[y + 1])) {
                *sample = u16::from_height(above * (1.0 - t) + below * t);
            }
        }
    }

    /// Works out the mipmaps and the slope from the samples.
    pub(crate) fn finish(&mut self) {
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

    pub(crate) fn levels(&self) -> &[Mipmap] {
        &self.levels
    }

    /// The mean change of height for each radian.
    pub(crate) fn slope(&self) -> f32 {
        self.slope
    }
}

/// The sizes of a height map's levels.
pub(crate) fn level_sizes(sphere: Sphere) -> impl Iterator<Item = [u32; 2]> {
    let halve = |size: &[u32; 2]| (*size != [1, 1]).then(|| size.map(|side| (side / 2).max(1)));
    std::iter::successors(Some([sphere.segments(), sphere.rings() + 1]), halve)
}

impl Mipmap {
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
