//! The shuffled table that makes one marble differ from the next.

use super::Jlkiss64;

/// The numbers 0 to 255 in an order that a seed decides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Permutation([u8; 256]);

impl Permutation {
    /// Shuffles the table the Fisher-Yates way, which makes every order equally likely.
    pub fn new(seed: u64) -> Self {
        let mut random = Jlkiss64::new(seed);
        let mut table = std::array::from_fn(|index| index as u8);
        for last in (1..256).rev() {
            table.swap(last, random.below(last + 1));
        }
        Self(table)
    }

    /// The shuffled numbers.
    pub fn table(&self) -> &[u8; 256] {
        &self.0
    }

    /// A byte that looks random, and is always the same for one lattice point.
    pub fn hash(&self, [i, j, k]: [i64; 3]) -> u8 {
        let look_up = |index: i64| self.0[(index & 255) as usize];
        look_up(i + i64::from(look_up(j + i64::from(look_up(k)))))
    }
}
