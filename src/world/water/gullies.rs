//! Gullies that are finer than the lattice, with no need for neighbours.
//!
//! Each octave is a pattern of stripes that run down the slope, in the manner of Clay John and Rune
//! Skovbo Johansen. Its sides are new slopes for the next octave to run down, and so they branch.

use crate::noise::SimdLevel;
use crate::world::kinds::{Points, mix, wave};
use nalgebra_glm::Vec3;

/// Stripes to a radian, in the first octave and at most.
const WIDEST: f32 = 200.0;
const FINEST: f32 = 110_000.0;
/// The sides of an octave are this many times as steep as the land around, within limits.
const STEEPNESS: f32 = 7.0;
const SLOPES: [f32; 2] = [7.0, 120.0];
/// Each octave is this much less steep than the last.
const FADING: f32 = 0.83;
/// A slope is nearly level if its square is this share of that of the gullies' sides. There they keep this strength.
const NEARLY_LEVEL: f32 = 0.06;
const ON_THE_LEVEL: f32 = 0.45;
const STRIPES_A_CUBE: f32 = 0.8;
/// Where the waves cancel to less than this, the stripes fade, and do not twist.
const FAINTEST: f32 = 0.5;

/// Points, which way the ground rises at each, and how steep gullies are there.
#[derive(Default)]
pub struct Slopes {
    points: Points,
    rises: Points,
    steepness: Vec<f32>,
}

/// What gullies do to a point.
pub struct Gully {
    /// What they add, which is 0 on average, and the most that they could take away.
    pub height: f32,
    pub most: f32,
    /// 1 on the floor of one, and 0 on a ridge.
    pub depth: f32,
}

impl Slopes {
    pub fn push(&mut self, point: Vec3, rise: Vec3, ruggedness: f32) {
        self.points.push(point);
        self.rises.push(rise);
        self.steepness.push((SLOPES[0] + STEEPNESS * ruggedness).min(SLOPES[1]));
    }
}

/// All the octaves that points with this spacing can show.
pub fn cut(
    Slopes { points, mut rises, steepness }: Slopes,
    spacing: f32,
    simd: SimdLevel,
) -> impl Iterator<Item = Gully> {
    let count = steepness.len();
    let (mut heights, mut depths) = (vec![0.0; count], vec![0.0; count]);
    let (mut frequency, mut strength) = (WIDEST, 1.0);
    while frequency < FINEST.min(0.3 / spacing) {
        simd.run(
            #[inline(always)]
            || {
                let (x, y, z) = (&points.x[..count], &points.y[..count], &points.z[..count]);
                let (east, up, out) =
                    (&mut rises.x[..count], &mut rises.y[..count], &mut rises.z[..count]);
                let (heights, depths, steepness) =
                    (&mut heights[..count], &mut depths[..count], &steepness[..count]);
                for i in 0..count {
                    let (point, rise, steep) =
                        ([x[i], y[i], z[i]], [east[i], up[i], out[i]], strength * steepness[i]);
                    let (ridge, side, across) = stripes(point, rise, steep, frequency);
                    heights[i] += ridge * steep / (4.0 * frequency);
                    depths[i] += (0.45 * strength * (-ridge).max(0.0) * -ridge) * (1.0 - depths[i]);
                    east[i] -= across[0] * side * steep;
                    up[i] -= across[1] * side * steep;
                    out[i] -= across[2] * side * steep;
                }
            },
        );
        (frequency, strength) = (2.0 * frequency, FADING * strength);
    }
    let gully = |((height, depth), steep): ((f32, f32), f32)| Gully {
        height,
        most: steep / (2.0 * WIDEST),
        depth,
    };
    heights.into_iter().zip(depths).zip(steepness).map(gully)
}

/// A zigzag from -1 to 1, which side of it the point is on, and the direction across the stripes.
///
/// Each corner of a cube of space has a wave of its own phase. Blending their sines and cosines
/// gives one wave that bends smoothly as the slope turns.
#[inline(always)]
fn stripes(
    [x, y, z]: [f32; 3],
    [a, b, c]: [f32; 3],
    steep: f32,
    frequency: f32,
) -> (f32, f32, [f32; 3]) {
    // On a ridge or a valley's floor there is no one way down, and the stripes fade out.
    let square = a * a + b * b + c * c;
    let scale = (square + NEARLY_LEVEL * steep * steep).sqrt().recip();
    let strength = mix(ON_THE_LEVEL, 1.0, square * scale * scale);
    let across = [(y * c - z * b) * scale, (z * a - x * c) * scale, (x * b - y * a) * scale];
    let (i, j, k) = (Axis::new(x * frequency), Axis::new(y * frequency), Axis::new(z * frequency));
    let (mut cosine, mut sine) = (0.0, 0.0);
    for corner in 0..8 {
        let (i, j, k) = (i.end(corner & 1), j.end(corner >> 1 & 1), k.end(corner >> 2));
        let hash = i.0.wrapping_mul(0x9E37_79B9)
            ^ j.0.wrapping_mul(0x85EB_CA6B)
            ^ k.0.wrapping_mul(0xC2B2_AE35);
        let phase = ((hash ^ hash >> 15).wrapping_mul(0x2C1B_3C6D) >> 16) as i32 as f32 / 65536.0;
        let (turns, weight) = (
            phase + STRIPES_A_CUBE * (i.1 * across[0] + j.1 * across[1] + k.1 * across[2]),
            i.2 * j.2 * k.2,
        );
        (cosine, sine) = (cosine + weight * wave(turns + 0.25), sine + weight * wave(turns));
    }
    let size = (cosine.abs() + sine.abs()).max(FAINTEST);
    (strength * cosine / size, strength * sine / size, across)
}

/// A coordinate, as a whole number and the rest.
#[derive(Clone, Copy)]
struct Axis(u32, f32);

impl Axis {
    #[inline(always)]
    fn new(coordinate: f32) -> Self {
        // Floats this large are whole numbers, so adding it rounds.
        const ROUNDER: f32 = 12_582_912.0;
        let rounded = coordinate - 0.5 + ROUNDER;
        Self(rounded.to_bits(), coordinate - (rounded - ROUNDER))
    }

    /// The number of the end below or above, the offset from it, and its weight.
    #[inline(always)]
    fn end(self, above: u32) -> (u32, f32, f32) {
        let (offset, eased) = (self.1 - above as f32, self.1 * self.1 * (3.0 - 2.0 * self.1));
        (self.0.wrapping_add(above), offset, if above == 1 { eased } else { 1.0 - eased })
    }
}
