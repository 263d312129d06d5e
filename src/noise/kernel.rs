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
//! Every CPU gives the same bits, which erosion depends on. Some round `mul_add` once and some twice,
//! so it is used only with a gradient of 0 or ±2, whose product needs no rounding.
//!
//! Everything is `#[inline(always)]`, because a function is only compiled for a SIMD level when
//! it is inlined into `dispatch!`.

use super::Permutation;
use super::fractal::Octave;
use super::simplex::{GRADIENTS, REACH, SKEW, UNSKEW};
use fearless_simd::{prelude::*, u8x16};

/// A pull is an offset times its eighth power, so offsets this much larger make it 38 times as
/// large. With gradients made of twos, that is the noise's scale of 76 at no cost.
const ZOOM: f32 = 1.498_067_9;

/// A marble's two look-up tables.
#[repr(align(64))]
pub(super) struct Tables {
    permutation: [u8; 256],
    /// The permutation modulo 12, plus 1, so that the last look-up gives a gradient's number directly.
    gradient: [u8; 256],
}

impl Tables {
    pub fn new(permutation: &Permutation) -> Self {
        let permutation = *permutation.table();
        Self { permutation, gradient: permutation.map(|entry| entry % 12 + 1) }
    }
}

/// One vector of points, in one octave.
#[derive(Clone, Copy)]
struct Cell<S: Simd> {
    /// For each corner, the offset to the point times the corner's falloff.
    pulls: [[S::f32s; 3]; 4],
    /// Three bytes for the cube's i, j and k, and one for the order of the walk across it.
    tetrahedra: S::u32s,
    /// Where these points' runs start in the lattice's lists.
    first_run: usize,
    /// The byte shuffle that hands each point the gradients of its run.
    spread: S::u8s,
}

/// Where some points lie in the noise lattice: the work that all marbles share.
pub(super) struct Lattice<S: Simd> {
    simd: S,
    /// How many marbles share it.
    marbles: usize,
    /// The frequency and the three skewed offsets of each octave.
    octaves: Vec<[f32; 4]>,
    /// All the octaves of one vector of points, then of the next.
    cells: Vec<Cell<S>>,
    /// The tetrahedron of each run.
    runs: Vec<u32>,
    /// The i, j and k of the four corners of each run, modulo 256.
    corners: Vec<[S::u8s; 3]>,
    /// Room for the corners' hashes while they are half done.
    hashes: Vec<S::u8s>,
}

/// What one marble has of its own.
pub(super) struct MarbleState<S: Simd> {
    /// The gradient numbers of the four corners of each run.
    gradients: Vec<u32>,
    /// The noise of each octave, at one vector of points.
    pub noise: Vec<S::f32s>,
}

impl<S: Simd> Lattice<S> {
    /// Makes room for so many vectors of points, for so many marbles to share.
    #[inline(always)]
    pub fn new(simd: S, vectors: usize, octaves: &[Octave], marbles: usize) -> Self {
        let (count, tetrahedra) = (vectors * octaves.len(), S::u32s::splat(simd, 0));
        let pulls = [[tetrahedra.bitcast(); 3]; 4];
        let skewed = |&Octave { frequency, offset: [x, y, z], .. }| {
            let skew = (x + y + z) * SKEW;
            [frequency, x + skew, y + skew, z + skew].map(|number| number as f32)
        };
        Self {
            simd,
            marbles,
            octaves: octaves.iter().map(skewed).collect(),
            cells: vec![
                Cell { pulls, tetrahedra, first_run: 0, spread: tetrahedra.to_bytes() };
                count
            ],
            runs: vec![0; count * S::u32s::LEN],
            corners: Vec::with_capacity(count),
            hashes: vec![tetrahedra.to_bytes(); count],
        }
    }

    /// Makes room for one marble's share of the work.
    #[inline(always)]
    pub fn marble(&self) -> MarbleState<S> {
        let noise = vec![S::f32s::splat(self.simd, 0.0); self.octaves.len()];
        MarbleState { gradients: vec![0; self.runs.len()], noise }
    }

    /// Finds the tetrahedron around each point in each octave. Several short loops beat one long
    /// one, because the CPU can then overlap many rounds of each.
    #[inline(always)]
    pub fn locate(&mut self, points: &[[S::f32s; 3]]) {
        let mut cells = self.cells.iter_mut();
        for &[x, y, z] in points {
            let skew = (x + y + z) * SKEW as f32;
            let (x, y, z) = (x + skew, y + skew, z + skew);
            for (&[frequency, i, j, k], cell) in self.octaves.iter().zip(&mut cells) {
                let point = [
                    x.mul_add_precise(frequency, i),
                    y.mul_add_precise(frequency, j),
                    z.mul_add_precise(frequency, k),
                ];
                // Until the pulls are worked out, the first of them holds the place within the cube.
                (cell.tetrahedra, cell.pulls[0]) = find_tetrahedra(self.simd, point);
            }
        }
        if self.marbles > 1 {
            for cell in &mut self.cells {
                cell.pulls = pulls_at::<S>(cell.pulls[0]);
            }
        }
        let runs = list_runs(self.simd, &mut self.cells, &mut self.runs);
        self.corners.clear();
        for runs in self.runs[..runs.next_multiple_of(S::u32s::LEN)].chunks_exact(S::u32s::LEN) {
            self.corners.push(corners_of(self.simd, S::u32s::from_slice(self.simd, runs)));
        }
    }

    /// Picks a marble's gradient for every corner: `P[i + P[j + P[k]]] mod 12`.
    #[inline(always)]
    pub fn hash(&mut self, tables: &Tables, marble: &mut MarbleState<S>) {
        let (simd, Tables { permutation, gradient }) = (self.simd, tables);
        let gradients = marble.gradients.chunks_exact_mut(S::u32s::LEN).zip(&self.corners);
        if S::u8s::LEN == 64 {
            for (gradients, &[i, j, k]) in gradients {
                let hash = look_up(simd, permutation, j + look_up(simd, permutation, k));
                look_up(simd, gradient, i + hash).bitcast::<S::u32s>().store_slice(gradients);
            }
            return;
        }
        // A narrow look-up needs every register there is, so each gets a loop to itself.
        for (hash, &[_, _, k]) in self.hashes.iter_mut().zip(&self.corners) {
            *hash = look_up(simd, permutation, k);
        }
        for (hash, &[_, j, _]) in self.hashes.iter_mut().zip(&self.corners) {
            *hash = look_up(simd, permutation, j + *hash);
        }
        for ((gradients, &[i, _, _]), &hash) in gradients.zip(&self.hashes) {
            look_up(simd, gradient, i + hash).bitcast::<S::u32s>().store_slice(gradients);
        }
    }

    /// Works out the noise of some hashed marbles, at one vector of points.
    #[inline(always)]
    pub fn noise(&self, vector: usize, marbles: &mut [MarbleState<S>]) {
        let cells = &self.cells[vector * self.octaves.len()..][..self.octaves.len()];
        if self.marbles == 1 {
            // With nobody to share them, the pulls are not worth storing.
            let MarbleState { gradients, noise } = &mut marbles[0];
            for (noise, cell) in noise.iter_mut().zip(cells) {
                *noise = sum_corners(self.simd, cell, pulls_at::<S>(cell.pulls[0]), gradients);
            }
            return;
        }
        // The marbles are the inner loop, so that a cell stays in registers for all of them.
        for (octave, &cell) in cells.iter().enumerate() {
            for marble in &mut *marbles {
                marble.noise[octave] = sum_corners(self.simd, &cell, cell.pulls, &marble.gradients);
            }
        }
    }
}

/// The noise in one cell: each corner's gradient, dotted with its pull.
#[inline(always)]
fn sum_corners<S: Simd>(
    simd: S,
    cell: &Cell<S>,
    pulls: [[S::f32s; 3]; 4],
    gradients: &[u32],
) -> S::f32s {
    let runs = S::u32s::from_slice(simd, &gradients[cell.first_run..][..S::u32s::LEN]);
    let numbers = runs.swizzle_dyn(cell.spread);
    let mut sums = [S::f32s::splat(simd, 0.0); 2];
    for (corner, pull) in pulls.iter().enumerate() {
        // This corner's number goes in the top byte. The others read entry 0, a zero.
        let index = (numbers << (24 - 8 * corner as u32) & 0xFF00_0000).to_bytes();
        for (&pull, table) in pull.iter().zip(const { [top_bytes(0), top_bytes(1), top_bytes(2)] })
        {
            let table = S::u8s::block_splat(u8x16::simd_from(simd, table));
            let gradient: S::f32s = table.swizzle_dyn_within_blocks(index).bitcast();
            sums[corner % 2] = gradient.mul_add(pull, sums[corner % 2]);
        }
    }
    sums[0] + sums[1]
}

/// The tetrahedron around each skewed point, and the point's place within its cube.
#[inline(always)]
fn find_tetrahedra<S: Simd>(simd: S, [x, y, z]: [S::f32s; 3]) -> (S::u32s, [S::f32s; 3]) {
    let (i, j, k) = (x.floor(), y.floor(), z.floor());
    let (x, y, z) = (x - i, y - j, z - k);
    let order = [x.simd_ge(y), y.simd_ge(z), x.simd_ge(z)];

    // The highest bit is always set, so that no tetrahedron is 0.
    let mut tetrahedra = S::u32s::splat(simd, 1 << 31);
    for (axis, cube) in (0..).zip([i, j, k]) {
        tetrahedra |=
            cube.to_int::<S::i32s>().bitcast::<S::u32s>() << (8 * axis) & (255 << (8 * axis));
        tetrahedra = order[axis as usize].select(tetrahedra | 1 << (24 + axis), tetrahedra);
    }
    (tetrahedra, [x, y, z])
}

/// The pulls of the four corners, on a point at this place within its cube.
#[inline(always)]
fn pulls_at<S: Simd>([x, y, z]: [S::f32s; 3]) -> [[S::f32s; 3]; 4] {
    let order = [x.simd_ge(y), y.simd_ge(z), x.simd_ge(z)];
    let unskew = (x + y + z) * (UNSKEW as f32 * ZOOM);
    let mut offsets = [[unskew; 3]; 4];
    for (axis, (inside, [second, third])) in
        [x, y, z].into_iter().zip(steps::<S>(order)).enumerate()
    {
        let (first, slide) = (inside * ZOOM - unskew, UNSKEW as f32 * ZOOM);
        offsets[0][axis] = first;
        offsets[1][axis] = second.select(first + (slide - ZOOM), first + slide);
        offsets[2][axis] = third.select(first + (2.0 * slide - ZOOM), first + 2.0 * slide);
        offsets[3][axis] = first + (3.0 * slide - ZOOM);
    }
    let mut pulls = offsets;
    for (pull, [x, y, z]) in pulls.iter_mut().zip(offsets) {
        let inside = (x * x + y * y + (z * z - REACH as f32 * ZOOM * ZOOM)).min(0.0);
        let falloff = (inside * inside) * (inside * inside);
        *pull = [x * falloff, y * falloff, z * falloff];
    }
    pulls
}

/// For each axis, whether the second and the third corner have stepped along it. The walk across
/// the cube takes the largest axis first and the smallest last.
#[inline(always)]
fn steps<S: Simd>([xy, yz, xz]: [S::mask32s; 3]) -> [[S::mask32s; 2]; 3] {
    [[xy & xz, xy | xz], [!xy & yz, !xy | yz], [!(xz | yz), !(xz & yz)]]
}

/// Lists the tetrahedra that differ from their left neighbour, tells each cell how to spread its
/// part of the list over its lanes again, and returns the length of the list.
#[inline(always)]
fn list_runs<S: Simd>(simd: S, cells: &mut [Cell<S>], list: &mut [u32]) -> usize {
    let up_to_each_lane = S::u32s::from_fn(simd, |lane| (2 << lane) - 1);
    let mut runs = 0;
    for cell in cells {
        let starts = cell.tetrahedra.simd_ne(cell.tetrahedra.shift_elements_right::<1>(0));
        cell.tetrahedra.compress(starts).store_slice(&mut list[runs..][..S::u32s::LEN]);
        cell.first_run = runs;
        let starts = starts.to_bitmask() as u32;
        runs += starts.count_ones() as usize;
        // A lane with n starts up to it wants bytes 4n - 4 to 4n - 1.
        let end = (up_to_each_lane & starts).count_ones() * 0x0404_0404;
        cell.spread = (end - u32::from_le_bytes([4, 3, 2, 1])).to_bytes();
    }
    runs
}

/// The i, j and k of each tetrahedron's corners, with one corner in each byte of a lane.
#[inline(always)]
fn corners_of<S: Simd>(simd: S, tetrahedra: S::u32s) -> [S::u8s; 3] {
    let bits = [tetrahedra & 1 << 24, tetrahedra & 1 << 25, tetrahedra & 1 << 26];
    let order = [bits[0].simd_ne(0), bits[1].simd_ne(0), bits[2].simd_ne(0)];
    let low_bytes = u8x16::simd_from(simd, [0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12]);
    let mut corners = [tetrahedra.to_bytes(); 3];
    for ((axis, corners), [second, third]) in (0..).zip(&mut corners).zip(steps::<S>(order)) {
        let step =
            third.select(S::u32s::splat(simd, 0x0101_0000), S::u32s::splat(simd, 0x0100_0000));
        let step = second.select(S::u32s::splat(simd, 0x0101_0100), step);
        *corners = corners.swizzle_dyn_within_blocks(S::u8s::block_splat(low_bytes + axis))
            + step.to_bytes();
    }
    corners
}

/// One axis of the gradients, doubled. The floats 2, -2 and 0 are all zero below their top byte,
/// so a byte shuffle can build them.
const fn top_bytes(axis: usize) -> [u8; 16] {
    let mut bytes = [0; 16];
    let mut number = 0;
    while number < GRADIENTS.len() {
        bytes[number + 1] = (2.0 * GRADIENTS[number][axis] as f32).to_be_bytes()[0];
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
