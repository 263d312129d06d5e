//! Noise at several scales, added up.

use super::{Permutation, simplex};

/// Finer octaves are left out: single precision cannot place a point within their cells.
const HIGHEST_FREQUENCY: f64 = 65536.0;

/// The settings of a fractal sum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fractal {
    /// How many layers of noise are added.
    pub octaves: u32,
    /// Bumps to a unit of distance in the first octave.
    pub frequency: f64,
    /// How much finer each octave is than the one before.
    pub lacunarity: f64,
    /// How much each octave weighs beside the one before.
    pub gain: f64,
}

impl Default for Fractal {
    fn default() -> Self {
        Self { octaves: 6, frequency: 1.5, lacunarity: 2.0, gain: 0.5 }
    }
}

impl Fractal {
    /// The weighted mean of the octaves at a point: fractional Brownian motion, or fBm.
    pub fn sum(&self, permutation: &Permutation, point: [f64; 3]) -> f64 {
        let weighted = |octave: &Octave| octave.weight * simplex(permutation, octave.place(point));
        self.layers().iter().map(weighted).sum()
    }

    /// The octaves, with weights that add up to 1.
    pub(super) fn layers(&self) -> Vec<Octave> {
        let powers = |base: f64| std::iter::successors(Some(1.0), move |power| Some(power * base));
        let mut octaves: Vec<_> = (0..self.octaves as i32)
            .zip(powers(self.lacunarity).zip(powers(self.gain)))
            .map(|(number, (scale, weight))| Octave::new(number, self.frequency * scale, weight))
            .take_while(|octave| octave.frequency <= HIGHEST_FREQUENCY)
            .collect();
        let total: f64 = octaves.iter().map(|octave| octave.weight).sum();
        octaves.iter_mut().for_each(|octave| octave.weight /= total);
        octaves
    }
}

/// One layer of noise.
#[derive(Clone, Copy, Debug)]
pub(super) struct Octave {
    pub frequency: f64,
    /// Keeps the lattices of the octaves apart. It does not depend on the seed, which is what
    /// lets marbles share most of the work.
    pub offset: [f64; 3],
    pub weight: f64,
}

impl Octave {
    pub fn new(number: i32, frequency: f64, weight: f64) -> Self {
        let offset = [1.37, 2.71, 3.93].map(|step| step * f64::from(number + 1));
        Self { frequency, offset, weight }
    }

    /// Where this octave reads the noise for a point.
    pub fn place(&self, point: [f64; 3]) -> [f64; 3] {
        [0, 1, 2].map(|axis| point[axis] * self.frequency + self.offset[axis])
    }
}
