//! Feeds the SIMD kernel: cuts the points into bands for the cores, and bands into tiles.

use super::fractal::Octave;
use super::kernel::{Lattice, Tables};
use super::landscape::WARP_TABLES;
use super::{Landscape, Permutation, SimdLevel};
use fearless_simd::{dispatch, prelude::*};
use rayon::prelude::*;

/// Points located at a time: few enough that their cells stay in the first-level cache.
const TILE: usize = 64;
/// The most points that a core takes at a time.
const BAND: usize = 128 * TILE;

/// A list of unit vectors. It is fastest when neighbours in the list are neighbours in space.
pub trait Directions: Sync {
    /// How many there are.
    fn count(&self) -> usize;
    /// Fills three slices of equal length with the directions from number `first` on.
    fn write(&self, first: usize, x: &mut [f32], y: &mut [f32], z: &mut [f32]);
}

impl Directions for Vec<[f32; 3]> {
    fn count(&self) -> usize {
        self.len()
    }

    fn write(&self, first: usize, x: &mut [f32], y: &mut [f32], z: &mut [f32]) {
        for (index, &direction) in self[first..][..x.len()].iter().enumerate() {
            [x[index], y[index], z[index]] = direction;
        }
    }
}

/// A way to store a height: as it is in an `f32`, or with -1..1 spread over a whole `u16`.
pub trait Sample: Copy + Default + Send + Sync {
    /// Stores a height from -1 to 1.
    fn from_height(height: f32) -> Self;
    /// The height that is stored.
    fn height(self) -> f32;
}

impl Sample for f32 {
    #[inline(always)]
    fn from_height(height: f32) -> Self {
        height
    }

    fn height(self) -> f32 {
        self
    }
}

impl Sample for u16 {
    #[inline(always)]
    fn from_height(height: f32) -> Self {
        // Floats near 2^23 are whole numbers, so adding it rounds, and leaves the result in the
        // low bits. Unlike `round() as u16`, this compiles to vector instructions.
        ((height + 1.0) * 32767.5 + 8_388_608.0).to_bits() as u16
    }

    #[inline]
    fn height(self) -> f32 {
        f32::from(self) / 32767.5 - 1.0
    }
}

/// Makes the heights of many marbles in one pass, on all cores.
///
/// ```
/// use framework::noise::{Batch, Landscape};
///
/// let directions = vec![[0.0, 1.0, 0.0], [1.0, 0.0, 0.0]];
/// let heights: Vec<Vec<f32>> = Batch::new(Landscape::default()).heights(&directions, &[7, 8, 9]);
/// assert_eq!((heights.len(), heights[0].len()), (3, 2));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    /// What the heights look like.
    pub landscape: Landscape,
    /// The instructions to use.
    pub simd: SimdLevel,
}

impl Batch {
    /// Uses the fastest instructions that the CPU has.
    pub fn new(landscape: Landscape) -> Self {
        Self { landscape, simd: SimdLevel::best() }
    }

    /// A new list of heights for each seed.
    pub fn heights<T: Sample>(&self, directions: &dyn Directions, seeds: &[u64]) -> Vec<Vec<T>> {
        let mut heights = vec![vec![T::default(); directions.count()]; seeds.len()];
        self.fill(directions, seeds.iter().copied().zip(heights.iter_mut().map(Vec::as_mut_slice)));
        heights
    }

    /// Writes each seed's heights into the slice beside it. Memory that is used again is much
    /// faster than fresh pages.
    ///
    /// # Panics
    /// If a slice does not have one place for each direction.
    pub fn fill<'a, T: Sample + 'a>(
        &self,
        directions: &dyn Directions,
        marbles: impl IntoIterator<Item = (u64, &'a mut [T])>,
    ) {
        let count = directions.count();
        let share = count / (4 * rayon::current_num_threads());
        let length = share.next_multiple_of(TILE).clamp(TILE, BAND);

        let mut tables = Vec::new();
        let mut bands: Vec<Vec<&mut [T]>> = (0..count.div_ceil(length)).map(|_| vec![]).collect();
        for (seed, heights) in marbles {
            assert_eq!(heights.len(), count, "each marble needs one height for each direction");
            tables.push(Tables::new(&Permutation::new(seed)));
            bands
                .iter_mut()
                .zip(heights.chunks_mut(length))
                .for_each(|(band, part)| band.push(part));
        }
        bands.into_par_iter().enumerate().for_each(|(number, mut outputs)| {
            let points = number * length..count.min((number + 1) * length);
            let band = Band { landscape: &self.landscape, directions, points, tables: &tables };
            dispatch!(self.simd.level, simd => band.fill(simd, &mut outputs));
        });
    }
}

/// One core's share of the work.
struct Band<'a> {
    landscape: &'a Landscape,
    directions: &'a dyn Directions,
    points: std::ops::Range<usize>,
    tables: &'a [Tables],
}

impl Band<'_> {
    #[inline(always)]
    fn fill<S: Simd, T: Sample>(&self, simd: S, outputs: &mut [&mut [T]]) {
        let Landscape { terrain, fractal, warp } = *self.landscape;
        let layers = terrain.layers(fractal);
        let weights: Vec<_> = layers.iter().map(|layer| layer.weight as f32).collect();
        let warp_tables = WARP_TABLES.each_ref().map(Tables::new);

        let mut lattice = Lattice::new(simd, TILE / S::f32s::LEN * layers.len().max(1));
        let mut noise = vec![S::f32s::splat(simd, 0.0); layers.len()];
        let mut heights = [0.0; TILE];
        for first in self.points.clone().step_by(TILE) {
            let length = TILE.min(self.points.end - first);
            let mut points = [[0.0; TILE]; 3];
            let [x, y, z] = &mut points;
            self.directions.write(first, &mut x[..length], &mut y[..length], &mut z[..length]);
            if warp != 0.0 {
                push(simd, &mut lattice, &mut points, self.landscape.warp_layer(), &warp_tables);
            }
            locate(simd, &mut lattice, &points, &layers);

            for (tables, output) in self.tables.iter().zip(&mut *outputs) {
                lattice.hash(tables);
                for (vector, heights) in heights.chunks_exact_mut(S::f32s::LEN).enumerate() {
                    lattice.noise(vector * layers.len(), &mut noise);
                    terrain.combine(simd, &noise, &weights).store_slice(heights);
                }
                let output = &mut output[first - self.points.start..][..length];
                for (sample, &height) in output.iter_mut().zip(&heights) {
                    *sample = T::from_height(height);
                }
            }
        }
    }
}

/// Fills the lattice with a tile's cells: all the layers of one vector, then of the next.
#[inline(always)]
fn locate<S: Simd>(
    simd: S,
    lattice: &mut Lattice<S>,
    points: &[[f32; TILE]; 3],
    layers: &[Octave],
) {
    lattice.clear();
    for first in (0..TILE).step_by(S::f32s::LEN) {
        let x = S::f32s::from_slice(simd, &points[0][first..][..S::f32s::LEN]);
        let y = S::f32s::from_slice(simd, &points[1][first..][..S::f32s::LEN]);
        let z = S::f32s::from_slice(simd, &points[2][first..][..S::f32s::LEN]);
        for layer in layers {
            lattice.locate([x, y, z], layer);
        }
    }
}

/// The warp: moves each axis of the points by a noise of its own.
#[inline(always)]
fn push<S: Simd>(
    simd: S,
    lattice: &mut Lattice<S>,
    points: &mut [[f32; TILE]; 3],
    layer: Octave,
    tables: &[Tables; 3],
) {
    locate(simd, lattice, points, &[layer]);
    for (axis, tables) in points.iter_mut().zip(tables) {
        lattice.hash(tables);
        for (vector, axis) in axis.chunks_exact_mut(S::f32s::LEN).enumerate() {
            let mut noise = [S::f32s::splat(simd, 0.0)];
            lattice.noise(vector, &mut noise);
            noise[0]
                .mul_add(layer.weight as f32, S::f32s::from_slice(simd, axis))
                .store_slice(axis);
        }
    }
}
