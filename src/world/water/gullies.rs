//! Gullies that are finer than the lattice, with no need for neighbours.
//!
//! Each octave is a pattern of stripes that run down the slope, in the manner of Clay John and Rune
//! Skovbo Johansen. Its sides are new slopes for the next octave to run down, and so they branch.

use crate::noise::SimdLevel;
use crate::world::kinds::{mix, wave};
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

/// Points that go through the octaves together.
const CHUNK: usize = 64;

/// A point, which way the ground rises there, and how rugged it is.
pub type Slope = (Vec3, Vec3, f32);
/// A number, and a vector, for each point of a chunk. Loops over these use the CPU's vectors.
type Lanes = [f32; CHUNK];
type Vectors = [Lanes; 3];

/// What gullies do to a point.
pub struct Gully {
    /// What they add, which is 0 on average, and the most that they could take away.
    pub height: f32,
    pub most: f32,
    /// 1 on the floor of one, and 0 on a ridge.
    pub depth: f32,
}

/// All the octaves that points with this spacing can show.
pub fn cut(slopes: &[Slope], spacing: f32, simd: SimdLevel) -> Vec<Gully> {
    let mut gullies = Vec::with_capacity(slopes.len());
    for chunk in slopes.chunks(CHUNK) {
        let (mut points, mut rises, mut steepness) =
            ([[0.0; CHUNK]; 3], [[0.0; CHUNK]; 3], [1.0; CHUNK]);
        for (i, (point, rise, ruggedness)) in chunk.iter().enumerate() {
            (0..3).for_each(|axis| (points[axis][i], rises[axis][i]) = (point[axis], rise[axis]));
            steepness[i] = (SLOPES[0] + STEEPNESS * ruggedness).min(SLOPES[1]);
        }
        let [heights, depths] = simd.run(
            #[inline(always)]
            || octaves(&points, rises, &steepness, FINEST.min(0.3 / spacing)),
        );
        let gully = |i: usize| Gully {
            height: heights[i],
            most: steepness[i] / (2.0 * WIDEST),
            depth: depths[i],
        };
        gullies.extend((0..chunk.len()).map(gully));
    }
    gullies
}

#[inline(always)]
fn octaves(
    points @ [x, y, z]: &Vectors,
    [mut a, mut b, mut c]: Vectors,
    steepness: &Lanes,
    finest: f32,
) -> [Lanes; 2] {
    let (mut heights, mut depths) = ([0.0; CHUNK], [0.0; CHUNK]);
    let (mut frequency, mut fade) = (WIDEST, 1.0);
    while frequency < finest {
        let (mut across, mut strengths) = ([[0.0; CHUNK]; 3], [0.0; CHUNK]);
        for i in 0..CHUNK {
            // On a ridge or a valley's floor there is no one way down, and the stripes fade out.
            let (square, steep) = (a[i] * a[i] + b[i] * b[i] + c[i] * c[i], fade * steepness[i]);
            let scale = (square + NEARLY_LEVEL * steep * steep).sqrt().recip();
            strengths[i] = mix(ON_THE_LEVEL, 1.0, square * scale * scale);
            across[0][i] = (y[i] * c[i] - z[i] * b[i]) * scale;
            across[1][i] = (z[i] * a[i] - x[i] * c[i]) * scale;
            across[2][i] = (x[i] * b[i] - y[i] * a[i]) * scale;
        }
        let [cosines, sines] = stripes(points, &across, frequency);
        for i in 0..CHUNK {
            // Dividing by this sum makes the wave a zigzag, with straight sides and sharp ridges.
            let scale = strengths[i] / (cosines[i].abs() + sines[i].abs()).max(FAINTEST);
            let (ridge, side, steep) = (cosines[i] * scale, sines[i] * scale, fade * steepness[i]);
            heights[i] += ridge * steep / (4.0 * frequency);
            depths[i] += 0.45 * fade * ridge.min(0.0) * ridge * (1.0 - depths[i]);
            a[i] -= across[0][i] * side * steep;
            b[i] -= across[1][i] * side * steep;
            c[i] -= across[2][i] * side * steep;
        }
        (frequency, fade) = (2.0 * frequency, FADING * fade);
    }
    [heights, depths]
}

/// The cosine and the sine of a wave that runs along `across`.
///
/// Each corner of a cube of space has a wave with a phase of its own. Blending those gives one wave
/// that bends smoothly as the slope turns.
#[inline(always)]
fn stripes([x, y, z]: &Vectors, [a, b, c]: &Vectors, frequency: f32) -> [Lanes; 2] {
    let (mut cosines, mut sines) = ([0.0; CHUNK], [0.0; CHUNK]);
    for corner in 0..8 {
        for n in 0..CHUNK {
            let i = End::of(x[n] * frequency, corner & 1);
            let j = End::of(y[n] * frequency, corner >> 1 & 1);
            let k = End::of(z[n] * frequency, corner >> 2);
            let hash = i.number.wrapping_mul(0x9E37_79B9)
                ^ j.number.wrapping_mul(0x85EB_CA6B)
                ^ k.number.wrapping_mul(0xC2B2_AE35);
            let phase =
                ((hash ^ hash >> 15).wrapping_mul(0x2C1B_3C6D) >> 16) as i32 as f32 / 65536.0;
            let turns =
                phase + STRIPES_A_CUBE * (i.offset * a[n] + j.offset * b[n] + k.offset * c[n]);
            cosines[n] += i.weight * j.weight * k.weight * wave(turns + 0.25);
            sines[n] += i.weight * j.weight * k.weight * wave(turns);
        }
    }
    [cosines, sines]
}

/// The whole number below a coordinate, or the one above.
struct End {
    number: u32,
    /// From there to the coordinate.
    offset: f32,
    weight: f32,
}

impl End {
    #[inline(always)]
    fn of(coordinate: f32, above: u32) -> Self {
        // Floats this large are whole numbers, so adding it rounds.
        const ROUNDER: f32 = 12_582_912.0;
        let rounded = coordinate - 0.5 + ROUNDER + above as f32;
        let offset = coordinate - (rounded - ROUNDER);
        Self {
            number: rounded.to_bits(),
            offset,
            weight: 1.0 - offset * offset * (3.0 - 2.0 * offset.abs()),
        }
    }
}
