//! Simplex noise for many marbles at once, written once for every SIMD level.
//!
//! Read `simplex.rs` first. Three observations make this version fast:
//!
//! 1. Marbles share their points. Finding the tetrahedron, the offsets to its corners and their
//!    falloff does not involve the seed, so [`Lattice::locate`] does it once for all of them.
//! 2. Neighbouring points mostly lie in the same tetrahedron, so [`Lattice::hash`] hashes each
//!    run of such points once. It works on bytes, with a point's four corners in one 32-bit lane.
//! 3. What is left for each marble, in [`Lattice::noise`], is twelve multiply-adds an octave.
//!
//! Everything is `#[inline(always)]`, because a function is only compiled for a SIMD level when
//! it is inlined into `dispatch!`.

use super::Permutation;
use super::fractal::Octave;
use super::simplex::{GRADIENTS, REACH, SCALE, SKEW, UNSKEW};
use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{prelude::*, u8x16};

/// A one in each byte of a lane. Multiplying by it copies a byte to all four corners.
const EACH_BYTE: u32 = 0x0101_0101;

/// A marble's two look-up tables.
#[repr(align(64))]
pub(super) struct Tables {
    permutation: [u8; 256],
    /// The permutation modulo 12, so that the last look-up gives a gradient's number directly.
    gradient: [u8; 256],
}

impl Tables {
    pub fn new(permutation: &Permutation) -> Self {
        let permutation = *permutation.table();
        Self { permutation, gradient: permutation.map(|entry| entry % 12) }
    }
}

/// One vector of points, in one octave.
struct Cell<S: Simd> {
    /// For each corner, the offset to the point times the corner's falloff.
    pulls: [[S::f32s; 3]; 4],
    /// Where these points' runs start in the lattice's lists.
    first_run: usize,
    /// The byte shuffle that hands each point the gradients of its run.
    spread: S::u8s,
}

/// Where some points lie in the noise lattice: the work that all marbles share.
pub(super) struct Lattice<S: Simd> {
    simd: S,
    cells: Vec<Cell<S>>,
    /// The i, j and k of the four corners of each run, modulo 256.
    corners: [Vec<u32>; 3],
    /// The gradient numbers of those corners, for the marble that was hashed last.
    gradients: Vec<u32>,
    runs: usize,
}

impl<S: Simd> Lattice<S> {
    /// Makes room for `cells` calls of [`Lattice::locate`].
    #[inline(always)]
    pub fn new(simd: S, cells: usize) -> Self {
        let list = || vec![0; (cells + 1) * S::u32s::LEN];
        let corners = [list(), list(), list()];
        Self { simd, cells: Vec::with_capacity(cells), corners, gradients: list(), runs: 0 }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.cells.clear();
        self.runs = 0;
    }

    /// Adds a cell: finds the tetrahedron around each point in this octave.
    #[inline(always)]
    pub fn locate(&mut self, [x, y, z]: [S::f32s; 3], octave: &Octave) {
        let frequency = octave.frequency as f32;
        let x = x.mul_add(frequency, octave.offset[0] as f32);
        let y = y.mul_add(frequency, octave.offset[1] as f32);
        let z = z.mul_add(frequency, octave.offset[2] as f32);

        let skew = (x + y + z) * SKEW as f32;
        let (x, y, z) = (x + skew, y + skew, z + skew);
        let (i, j, k) = (x.floor(), y.floor(), z.floor());
        let (x, y, z) = (x - i, y - j, z - k);
        let unskew = (x + y + z) * UNSKEW as f32;

        // The walk across the cube takes the largest axis first and the smallest last.
        let (xy, yz, xz) = (x.simd_ge(y), y.simd_ge(z), x.simd_ge(z));
        let (x, i) = self.walk(x - unskew, i, xy & xz, xy | xz);
        let (y, j) = self.walk(y - unskew, j, !xy & yz, !xy | yz);
        let (z, k) = self.walk(z - unskew, k, !(xz | yz), !(xz & yz));

        let mut pulls = [[unskew; 3]; 4];
        for (corner, pull) in pulls.iter_mut().enumerate() {
            let (x, y, z) = (x[corner], y[corner], z[corner]);
            let inside = x.mul_add(x, y.mul_add(y, z.mul_sub(z, REACH as f32))).min(0.0);
            let squared = inside * inside;
            // Halved, because `noise` builds its gradients from twos and not from ones.
            let falloff = squared * squared * (SCALE / 2.0) as f32;
            *pull = [x * falloff, y * falloff, z * falloff];
        }
        let first_run = self.runs;
        let spread = self.add_runs([i, j, k]);
        self.cells.push(Cell { pulls, first_run, spread });
    }

    /// One axis of the walk: the point's offset from each corner, and the corners' lattice
    /// coordinates in a byte each. The masks say if the second and third corner have stepped.
    #[inline(always)]
    fn walk(
        &self,
        offset: S::f32s,
        start: S::f32s,
        second: S::mask32s,
        third: S::mask32s,
    ) -> ([S::f32s; 4], S::u32s) {
        let stepped = offset - 1.0;
        let offsets = [
            offset,
            second.select(stepped, offset) + UNSKEW as f32,
            third.select(stepped, offset) + 2.0 * UNSKEW as f32,
            stepped + 3.0 * UNSKEW as f32,
        ];
        let steps = third.select(self.splat(0x0101_0000), self.splat(0x0100_0000));
        let steps = second.select(self.splat(0x0101_0100), steps);
        let start = (start.to_int::<S::i32s>().bitcast::<S::u32s>() & 255) * EACH_BYTE;
        (offsets, (start.to_bytes() + steps.to_bytes()).bitcast())
    }

    /// Lists the tetrahedra that differ from their left neighbour, and returns the shuffle that
    /// spreads the list over all the lanes again.
    #[inline(always)]
    fn add_runs(&mut self, corners: [S::u32s; 3]) -> S::u8s {
        let mut difference = self.splat(0);
        for axis in corners {
            difference |= axis ^ axis.shift_elements_right::<1>(0);
        }
        // No tetrahedron has four corners of zero, so the first lane always starts a run.
        let starts = difference.simd_ne(0);
        for (list, axis) in self.corners.iter_mut().zip(corners) {
            axis.compress(starts).store_slice(&mut list[self.runs..][..S::u32s::LEN]);
        }
        self.runs += starts.to_bitmask().count_ones() as usize;

        // A running total of four bytes for each run gives the end of each lane's own run.
        let mut end = starts.select(self.splat(4 * EACH_BYTE), self.splat(0));
        end += end.shift_elements_right::<1>(0);
        end += end.shift_elements_right::<2>(0);
        end += end.shift_elements_right::<4>(0);
        end += end.shift_elements_right::<8>(0);
        (end - u32::from_le_bytes([4, 3, 2, 1])).to_bytes()
    }

    /// Picks one marble's gradient for every corner: `P[i + P[j + P[k]]] mod 12`.
    #[inline(always)]
    pub fn hash(&mut self, tables: &Tables) {
        let length = self.runs.next_multiple_of(S::u32s::LEN);
        let hashes: &mut [u8] = cast_slice_mut(&mut self.gradients[..length]);
        let [i, j, k] = &self.corners;
        // Three short loops beat one long one: their steps do not wait for each other.
        let rounds = [(k, &tables.permutation), (j, &tables.permutation), (i, &tables.gradient)];
        for (round, (axis, table)) in rounds.into_iter().enumerate() {
            let axis = cast_slice::<u32, u8>(axis).chunks_exact(S::u8s::LEN);
            for (hash, axis) in hashes.chunks_exact_mut(S::u8s::LEN).zip(axis) {
                let mut index = S::u8s::from_slice(self.simd, axis);
                if round > 0 {
                    index += S::u8s::from_slice(self.simd, hash);
                }
                look_up(self.simd, table, index).store_slice(hash);
            }
        }
    }

    /// The noise of the marble that was hashed last, in the cells from `first` on.
    #[inline(always)]
    pub fn noise(&self, first: usize, noise: &mut [S::f32s]) {
        let x = S::u8s::block_splat(u8x16::simd_from(self.simd, const { top_bytes(0) }));
        let y = S::u8s::block_splat(u8x16::simd_from(self.simd, const { top_bytes(1) }));
        let z = S::u8s::block_splat(u8x16::simd_from(self.simd, const { top_bytes(2) }));
        for (noise, cell) in noise.iter_mut().zip(&self.cells[first..]) {
            let runs = &self.gradients[cell.first_run..][..S::u32s::LEN];
            let numbers = S::u32s::from_slice(self.simd, runs).swizzle_dyn(cell.spread);
            let mut sums = [S::f32s::splat(self.simd, 0.0); 3];
            for (corner, pull) in cell.pulls.iter().enumerate() {
                // This corner's number goes in the top byte. The others read entry 15, a zero.
                let index = (numbers << (24 - 8 * corner as u32) | 0x000F_0F0F).to_bytes();
                for ((sum, &pull), table) in sums.iter_mut().zip(pull).zip([x, y, z]) {
                    let gradient: S::f32s = table.swizzle_dyn_within_blocks(index).bitcast();
                    *sum = gradient.mul_add(pull, *sum);
                }
            }
            *noise = sums[0] + sums[1] + sums[2];
        }
    }

    #[inline(always)]
    fn splat(&self, value: u32) -> S::u32s {
        S::u32s::splat(self.simd, value)
    }
}

/// One axis of the gradients, doubled. The floats 2, -2 and 0 are all zero below their top byte,
/// so a byte shuffle can build them.
const fn top_bytes(axis: usize) -> [u8; 16] {
    let mut bytes = [0; 16];
    let mut number = 0;
    while number < GRADIENTS.len() {
        bytes[number] = (2.0 * GRADIENTS[number][axis] as f32).to_be_bytes()[0];
        number += 1;
    }
    bytes
}

/// `table[index]` in every byte of a vector.
#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[u8; 256], index: S::u8s) -> S::u8s {
    if S::u8s::LEN == 64 {
        // AVX-512 can shuffle half the table at once.
        let [a, b, c, d] = table.as_chunks::<64>().0 else { unreachable!() };
        let (a, b) = (S::u8s::from_slice(simd, a), S::u8s::from_slice(simd, b));
        let (c, d) = (S::u8s::from_slice(simd, c), S::u8s::from_slice(simd, d));
        let (low, high) = (a.concat_swizzle_dyn(b, index), c.concat_swizzle_dyn(d, index));
        return index.simd_lt(128).select(low, high);
    }
    // Narrower shuffles reach sixteen entries: read the column from every row, then let each
    // bit of the row number halve the candidates.
    let column = index & 15;
    let mut rows = [index; 16];
    for (row, entries) in rows.iter_mut().zip(table.as_chunks::<16>().0) {
        let entries = S::u8s::block_splat(u8x16::simd_from(simd, *entries));
        *row = entries.swizzle_dyn_within_blocks(column);
    }
    for bit in 0..4 {
        let odd = (index & (16 << bit)).simd_eq(16 << bit);
        for pair in 0..8 >> bit {
            rows[pair] = odd.select(rows[2 * pair + 1], rows[2 * pair]);
        }
    }
    rows[0]
}
