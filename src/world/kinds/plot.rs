//! A piece of one planet that is small enough to stay in the CPU's cache, and the tools that every kind uses.

use crate::geometry::Sites;
use crate::noise::{Batch, Directions, Fractal, Jlkiss64, Landscape, SimdLevel, Terrain};
use nalgebra_glm::Vec3;
use std::f32::consts::TAU;

/// What a planet has until its user changes it.
pub const USUAL: Fractal = Fractal { octaves: 6, frequency: 0.8, lacunarity: 2.0, gain: 0.5 };
/// The highest frequency at which single precision still places a point well.
pub const FINEST: f32 = 60_000.0;

/// Directions, with a list for each axis, so that the compiler can work on many at once.
#[derive(Clone)]
pub struct Points {
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    pub z: Vec<f32>,
}

impl Points {
    pub fn of(directions: &dyn Directions) -> Self {
        let [mut x, mut y, mut z] = [(); 3].map(|()| vec![0.0; directions.count()]);
        directions.write(0, &mut x, &mut y, &mut z);
        Self { x, y, z }
    }

    pub fn at(&self, index: usize) -> Vec3 {
        Vec3::new(self.x[index], self.y[index], self.z[index])
    }
}

impl FromIterator<Vec3> for Points {
    fn from_iter<I: IntoIterator<Item = Vec3>>(points: I) -> Self {
        let (x, y, z) = points.into_iter().map(|point| (point.x, point.y, point.z)).collect();
        Self { x, y, z }
    }
}

impl Directions for Points {
    fn count(&self) -> usize {
        self.x.len()
    }

    fn write(&self, first: usize, x: &mut [f32], y: &mut [f32], z: &mut [f32]) {
        for (to, from) in [(x, &self.x), (y, &self.y), (z, &self.z)] {
            to.copy_from_slice(&from[first..][..to.len()]);
        }
    }
}

pub struct Plot<'a> {
    pub sites: &'a dyn Sites,
    pub points: Points,
    /// The angle between neighbours. What is smaller is left out, since it could only flicker.
    pub spacing: f32,
    pub simd: SimdLevel,
    seed: u64,
    landscape: Landscape,
}

impl<'a> Plot<'a> {
    /// A plot of these points.
    pub fn new(sites: &'a dyn Sites, seed: u64, landscape: Landscape, simd: SimdLevel) -> Self {
        Self { sites, points: Points::of(sites), spacing: sites.spacing(), simd, seed, landscape }
    }

    /// The same numbers in every plot of this planet, and others for each `purpose`. Each file has its own ten of those.
    pub fn random(&self, purpose: u64) -> Jlkiss64 {
        Jlkiss64::new(self.seed_for(purpose))
    }

    fn seed_for(&self, purpose: u64) -> u64 {
        self.seed ^ purpose.wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    /// Fractal noise from the first frequency up to the second, or as far as this plot can show.
    /// The user's `frequency`, `octaves` and the rest scale it as they differ from their defaults.
    pub fn noise(
        &self,
        points: &Points,
        purpose: u64,
        [lowest, highest]: [f32; 2],
        gain: f64,
    ) -> Vec<f32> {
        let given = self.landscape.fractal;
        let (frequency, gain) = (
            f64::from(lowest) * given.frequency / USUAL.frequency,
            (gain * given.gain / USUAL.gain).min(0.95),
        );
        let wanted =
            (highest / lowest).log2() as i32 + 1 + given.octaves as i32 - USUAL.octaves as i32;
        let shown =
            (0.5 / f64::from(self.spacing) / frequency).log(given.lacunarity.max(1.1)) as i32 + 1;
        // Noise that is only detail can be left out altogether.
        if lowest * self.spacing > 0.5 && lowest > 5.0 {
            return vec![0.0; points.count()];
        }
        let octaves = wanted.min(shown).max(1);
        let fractal = Fractal { octaves: octaves as u32, frequency, gain, ..given };
        let batch = Batch {
            landscape: Landscape { terrain: Terrain::Fbm, fractal, ..self.landscape },
            simd: self.simd,
        };
        let mut noise = batch.heights::<f32>(points, &[self.seed_for(purpose)]).remove(0);
        // The batch makes its weights add up to 1. An octave must weigh the same however many follow it.
        let share = 1.0 - libm::pow(gain, octaves.into()) as f32;
        noise.iter_mut().for_each(|value| *value *= share);
        noise
    }

    /// A value for each point, from its index.
    pub fn map(&self, value: impl FnMut(usize) -> f32) -> Vec<f32> {
        (0..self.points.count()).map(value).collect()
    }
}

/// A point on the sphere, evenly by area, with its y between two limits.
pub fn random_point(random: &mut Jlkiss64, [low, high]: [f32; 2]) -> Vec3 {
    let (y, (x, z)) = (random.between(low, high), libm::sincosf(random.between(0.0, TAU)));
    let radius = (1.0 - y * y).max(0.0).sqrt();
    Vec3::new(radius * x, y, radius * z)
}

/// 0 at `from` and 1 at `to`, easing in and out, like GLSL's function of that name.
#[inline(always)]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) * (to - from).recip()).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[inline(always)]
pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// The sine of so many whole turns, within 0.001. Unlike `sin`, it compiles to vector instructions.
#[inline(always)]
pub fn wave(turns: f32) -> f32 {
    // Floats this large are whole numbers, so adding it rounds.
    const ROUNDER: f32 = 12_582_912.0;
    let part = turns - (turns + ROUNDER - ROUNDER);
    let parabola = 8.0 * part * (1.0 - 2.0 * part.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}
