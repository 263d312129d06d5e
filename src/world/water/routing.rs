//! Which way water runs, by flooding the land from its coasts (Barnes's Priority-Flood).
//!
//! The lowest cell on the edge of the flood is always taken next, and its dry neighbours drain into
//! it. The flood enters a pit by its lowest pass, so water gets out of there by the same way. That
//! one sweep routes all the water, and lists each cell after the one that it drains into.

use super::lattice::Lattice;

/// The number of the sea, among the cells of a [`Land`]. Water that dries up in a lake goes there too.
pub const SEA: usize = 0;
const NONE: u32 = u32::MAX;
/// Islands are put together until they have so many cells, which is worth a thread.
const FEWEST_CELLS: usize = 8192;

/// Some land that shares no river with any other. Its cells have numbers of their own, from 1.
pub struct Land {
    /// The lattice's number for each.
    pub cells: Vec<u32>,
    pub neighbours: Vec<[u32; 6]>,
    coast: Vec<u32>,
}

/// The ways that the water takes. Each list has a place for each cell of a [`Land`].
#[derive(Clone)]
pub struct Routes {
    /// The cell that each drains into.
    pub receivers: Vec<u32>,
    /// The cells but the sea, from the mouths of the rivers to their springs.
    pub order: Vec<u32>,
}

impl Land {
    /// The land masses of a planet, largest first. Its sea is at height 0.
    pub fn all(lattice: &Lattice, heights: &[f32]) -> Vec<Self> {
        let (mut numbers, mut masses) = (vec![SEA as u32; heights.len()], vec![vec![0]]);
        for start in 0..heights.len() as u32 {
            let (cells, mut waiting) = (masses.last_mut().expect("there is one"), Vec::new());
            let mut next = Some(start);
            while let Some(cell) = next {
                if heights[cell as usize] > 0.0 && numbers[cell as usize] == SEA as u32 {
                    numbers[cell as usize] = cells.len() as u32;
                    cells.push(cell);
                    waiting.extend(lattice.neighbours[cell as usize]);
                }
                next = waiting.pop();
            }
            if cells.len() > FEWEST_CELLS {
                masses.push(vec![0]);
            }
        }
        masses.sort_by_key(|cells| std::cmp::Reverse(cells.len()));
        let land = |cells: Vec<u32>| {
            let around = |&cell: &u32| {
                lattice.neighbours[cell as usize].map(|other| numbers[other as usize])
            };
            let neighbours = Vec::from_iter(cells.iter().map(around));
            let is_coast = |&cell: &u32| neighbours[cell as usize].contains(&(SEA as u32));
            Self { coast: (1..cells.len() as u32).filter(is_coast).collect(), cells, neighbours }
        };
        masses.into_iter().map(land).collect()
    }

    /// A value for each of its cells, from the lattice's number for it. The sea gets 0.
    pub fn gather(&self, value: impl Fn(usize) -> f32) -> Vec<f32> {
        [0.0].into_iter().chain(self.cells[1..].iter().map(|&cell| value(cell as usize))).collect()
    }

    /// Floods it.
    pub fn route(&self, heights: &[f32]) -> Routes {
        let (mut receivers, mut order) =
            (vec![NONE; heights.len()], Vec::with_capacity(heights.len()));
        let mut edge = BucketQueue::new(heights.len());
        receivers[SEA] = SEA as u32;
        for &cell in &self.coast {
            receivers[cell as usize] = SEA as u32;
            edge.push(cell, heights[cell as usize]);
        }
        while let Some(cell) = edge.pop() {
            order.push(cell);
            for other in self.neighbours[cell as usize] {
                if receivers[other as usize] == NONE {
                    receivers[other as usize] = cell;
                    edge.push(other, heights[other as usize]);
                }
            }
        }
        Routes { receivers, order }
    }
}

impl Routes {
    /// Each cell with its receiver, which has come before it.
    pub fn upstream(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        self.order.iter().map(|&cell| (cell as usize, self.receivers[cell as usize] as usize))
    }

    /// For each cell, the height to which water would rise before it ran off.
    pub fn brims(&self, heights: &[f32]) -> Vec<f32> {
        let mut brims = heights.to_vec();
        self.upstream()
            .for_each(|(cell, receiver)| brims[cell] = heights[cell].max(brims[receiver]));
        brims
    }

    /// For each cell, the sum of what falls on it and on all that drains through it.
    pub fn accumulate(&self, rain: &[f32]) -> Vec<f32> {
        let mut flows = rain.to_vec();
        self.upstream().rev().for_each(|(cell, receiver)| flows[receiver] += flows[cell]);
        flows
    }
}

/// Gives back the lowest cell. It keeps a list for each narrow range of heights, and so beats a heap.
struct BucketQueue {
    /// The first cell in each bucket, and the one after each cell.
    first: Vec<u32>,
    next: Vec<u32>,
    /// A bit for each bucket that has a cell. No word before `lowest` has any.
    filled: Vec<u64>,
    lowest: usize,
}

impl BucketQueue {
    const BUCKETS: usize = 1 << 16;

    fn new(cells: usize) -> Self {
        let (first, filled) = (vec![NONE; Self::BUCKETS], vec![0; Self::BUCKETS / 64]);
        Self { first, next: vec![NONE; cells], filled, lowest: 0 }
    }

    fn push(&mut self, cell: u32, height: f32) {
        // The bits of floats rise with their values. These give 4096 buckets to each doubling, up to 4.
        const LEAST: f32 = 4.0 / 65536.0;
        let bucket = ((height + LEAST).to_bits().saturating_sub(LEAST.to_bits()) >> 11) as usize;
        let bucket = bucket.min(Self::BUCKETS - 1);
        self.next[cell as usize] = std::mem::replace(&mut self.first[bucket], cell);
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        self.lowest = self.lowest.min(bucket / 64);
    }

    fn pop(&mut self) -> Option<u32> {
        self.lowest += self.filled[self.lowest..].iter().position(|&bits| bits != 0)?;
        let bit = self.filled[self.lowest].trailing_zeros() as usize;
        let first = &mut self.first[self.lowest * 64 + bit];
        let cell = std::mem::replace(first, self.next[*first as usize]);
        self.filled[self.lowest] &= !(u64::from(*first == NONE) << bit);
        Some(cell)
    }
}
