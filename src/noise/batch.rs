//! Feeds the SIMD kernel: cuts the points into bands for the cores, and bands into tiles.

use super::fractal::Octave;
use super::kernel::{Lattice, MarbleState, Tables};
use super::landscape::WARP_TABLES;
use super::{Landscape, Permutation, SimdLevel};
use fearless_simd::{dispatch, prelude::*};
use rayon::prelude::*;

/// Points located at a time: few enough that their cells stay in the nearest caches.
const TILE: usize = 128;
/// Marbles that go through a tile side by side.
const GROUP: usize = 16;
/// The most points that a core takes at a time.
const BAND: usize = 64 * TILE;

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
    /// Stores a height from -1 to 1. In a `u16`, one beyond that becomes the nearer end.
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
        ((height.clamp(-1.0, 1.0) + 1.0) * 32767.5 + 8_388_608.0).to_bits() as u16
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
        let (layers, vectors) = (terrain.layers(fractal), TILE / S::f32s::LEN);
        let weights: Vec<_> = layers.iter().map(|layer| layer.weight as f32).collect();
        let mut warp = (warp != 0.0).then(|| Warp::new(simd, self.landscape.warp_layer()));
        let mut lattice = Lattice::new(simd, vectors, &layers, self.tables.len());
        let mut marbles: Vec<_> =
            self.tables.iter().take(GROUP).map(|_| lattice.marble()).collect();
        let mut points = vec![[S::f32s::splat(simd, 0.0); 3]; vectors];
        let (mut axes, mut heights) = ([[0.0; TILE]; 3], [[0.0; TILE]; GROUP]);

        for first in self.points.clone().step_by(TILE) {
            let length = TILE.min(self.points.end - first);
            let [x, y, z] = &mut axes;
            self.directions.write(first, &mut x[..length], &mut y[..length], &mut z[..length]);
            for (vector, point) in points.iter_mut().enumerate() {
                for (lanes, axis) in point.iter_mut().zip(&axes) {
                    *lanes =
                        S::f32s::from_slice(simd, &axis[vector * S::f32s::LEN..][..S::f32s::LEN]);
                }
            }
            if let Some(warp) = &mut warp {
                warp.push(&mut points);
            }
            lattice.locate(&points);

            for (tables, outputs) in self.tables.chunks(GROUP).zip(outputs.chunks_mut(GROUP)) {
                let marbles = &mut marbles[..tables.len()];
                for (tables, marble) in tables.iter().zip(&mut *marbles) {
                    lattice.hash(tables, marble);
                }
                for vector in 0..vectors {
                    lattice.noise(vector, marbles);
                    for (marble, heights) in marbles.iter().zip(&mut heights) {
                        let heights = &mut heights[vector * S::f32s::LEN..][..S::f32s::LEN];
                        terrain.combine(simd, &marble.noise, &weights).store_slice(heights);
                    }
                }
                for (output, heights) in outputs.iter_mut().zip(&heights) {
                    let output = &mut output[first - self.points.start..][..length];
                    for (sample, &height) in output.iter_mut().zip(heights) {
                        *sample = T::from_height(height);
                    }
                }
            }
        }
    }
}

/// Moves each axis of the points by a noise of its own. To the kernel, those are three marbles.
struct Warp<S: Simd> {
    lattice: Lattice<S>,
    tables: [Tables; 3],
    axes: [MarbleState<S>; 3],
    distance: f32,
}

impl<S: Simd> Warp<S> {
    fn new(simd: S, layer: Octave) -> Self {
        let lattice = Lattice::new(simd, TILE / S::f32s::LEN, &[layer], 3);
        let (tables, axes) =
            (WARP_TABLES.each_ref().map(Tables::new), [(); 3].map(|()| lattice.marble()));
        Self { lattice, tables, axes, distance: layer.weight as f32 }
    }

    #[inline(always)]
    fn push(&mut self, points: &mut [[S::f32s; 3]]) {
        self.lattice.locate(points);
        for (tables, axis) in self.tables.iter().zip(&mut self.axes) {
            self.lattice.hash(tables, axis);
        }
        for (vector, point) in points.iter_mut().enumerate() {
            self.lattice.noise(vector, &mut self.axes);
            for (coordinate, axis) in point.iter_mut().zip(&self.axes) {
                *coordinate = axis.noise[0].mul_add_precise(self.distance, *coordinate);
            }
        }
    }
}
