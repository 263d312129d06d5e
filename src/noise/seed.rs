//! Seeds as people type them, and the seed of each marble.

use super::Jlkiss64;

/// A word that looks like a number and is not one that a seed can be.
#[derive(Debug, thiserror::Error)]
#[error("a seed is a word that starts with a letter, or a whole number from 0 to {max} in digits alone, not `{0}`", max = u64::MAX)]
pub struct SeedError(String);

/// Reads digits as a number, and any other word as its 64-bit FNV-1a hash.
///
/// `-1`, `1.5` and `1,000` are refused: hashing them would give a seed that nobody meant.
pub fn parse_seed(word: &str) -> Result<u64, SeedError> {
    let refused = || SeedError(word.to_owned());
    match word.chars().next() {
        None | Some('+' | '-' | '−' | '.') => Err(refused()),
        Some('0'..='9' | '０'..='９') => word.parse().map_err(|_| refused()),
        Some(_) => Ok(word.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
        })),
    }
}

/// The own seeds of marbles 1, 2, 3 and so on. Each stays the same however many follow it.
pub fn marble_seeds(scene_seed: u64) -> impl Iterator<Item = u64> {
    let mut random = Jlkiss64::new(scene_seed);
    std::iter::repeat_with(move || random.next_u64())
}
