//! The random number generator.

/// David Jones's JLKISS64, from *Good Practice in (Pseudo) Random Number Generation for
/// Bioinformatics Applications*. It adds up three kinds of simple generator, so that each covers
/// the flaws of the others.
#[derive(Clone, Debug)]
pub struct Jlkiss64 {
    congruential: u64,
    xorshift: u64,
    /// Two multiply-with-carry generators: the value in the low half, the carry in the high half.
    with_carry: [u64; 2],
}

impl Default for Jlkiss64 {
    /// The state that the paper starts from.
    fn default() -> Self {
        Self {
            congruential: 123_456_789_123,
            xorshift: 987_654_321_987,
            with_carry: [6_543_217 << 32 | 43_219_876, 1_732_654 << 32 | 21_987_643],
        }
    }
}

impl Jlkiss64 {
    /// Spreads a seed over the whole state, so that seeds 1 and 2 have nothing in common.
    pub fn new(mut seed: u64) -> Self {
        let [a, b, c, d] = std::array::from_fn(|_| split_mix(&mut seed));
        // A carry of zero, like a xorshift state of zero, could stay zero for ever.
        let with_carry = [c, d].map(|bits| ((bits >> 32) % 698_769_068 + 1) << 32 | low_half(bits));
        let xorshift = if b == 0 { Self::default().xorshift } else { b };
        Self { congruential: a, xorshift, with_carry }
    }

    /// The next 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        self.congruential =
            self.congruential.wrapping_mul(1_490_024_343_005_336_237).wrapping_add(123_456_789);
        self.xorshift ^= self.xorshift << 21;
        self.xorshift ^= self.xorshift >> 17;
        self.xorshift ^= self.xorshift << 30;
        for (state, multiplier) in self.with_carry.iter_mut().zip([4_294_584_393, 4_246_477_509]) {
            *state = multiplier * low_half(*state) + (*state >> 32);
        }
        let [first, second] = self.with_carry;
        self.congruential.wrapping_add(self.xorshift).wrapping_add(second << 32 | low_half(first))
    }

    /// A whole number from 0 up to, but not including, `limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.next_u64()) * limit as u128) >> 64) as usize
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        const STEPS: usize = 1 << f32::MANTISSA_DIGITS;
        low + (high - low) * (self.below(STEPS) as f32 / STEPS as f32)
    }
}

fn low_half(bits: u64) -> u64 {
    bits & 0xFFFF_FFFF
}

/// One step of SplitMix64.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}
