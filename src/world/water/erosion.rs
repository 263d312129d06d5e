//! Rivers cut valleys by the law of stream power: the more water and the steeper, the faster.
//!
//! Each round routes the water anew, and then takes one implicit step from the mouths upwards
//! (Braun and Willett, 2013), which is stable however long it is. The land meanwhile rises, or
//! sinks, towards its first shape. So ridges keep their height while the valleys deepen.

use super::lattice::Lattice;
use super::routing::{Land, Routes};
use rayon::prelude::*;

const ROUNDS: usize = 10;
/// In each round, land goes this share of the way to its goal.
const UPLIFT: f32 = 0.15;
/// For the full amount of erosion: how much higher that goal is than the old land,
const GROWTH: f32 = 1.25;
/// how much of a pit is filled in a round,
const SILTING: f32 = 0.3;
/// and how far slopes crumble towards the mean of their neighbours, which widens the valleys.
const CREEP: f32 = 0.33;
/// How much cells differ in height and in hardness. Without that, streams would run side by side.
const ROUGHNESS: f32 = 0.05;
const HARDNESS: f32 = 0.2;
/// The least fall from cell to cell, for the rain of one cell. It is less for more water.
const GRADE: f32 = 0.001;
/// Old basins go on sinking, by up to this much. They will hold the lakes.
const SUBSIDENCE: f32 = 0.016;

/// Erodes a planet whose sea is at height 0, by an `amount` from 0 to 1. It needs some sea.
///
/// There is a height for each cell of the lattice, and a rain above 0, of which 1 is usual. The result has the
/// same bits on every machine.
pub fn erode(lattice: &Lattice, heights: &mut [f32], rain: &[f32], amount: f32) {
    let lands = Land::all(lattice, heights);
    let erode_land = |land: &Land| {
        wear_down(land, &land.gather(|cell| heights[cell]), &land.gather(|cell| rain[cell]), amount)
    };
    let eroded: Vec<_> = lands.par_iter().with_max_len(1).map(erode_land).collect();
    for (land, eroded) in lands.iter().zip(eroded) {
        land.cells
            .iter()
            .zip(eroded)
            .skip(1)
            .for_each(|(&cell, height)| heights[cell as usize] = height);
    }
}

fn wear_down(land: &Land, first: &[f32], rain: &[f32], amount: f32) -> Vec<f32> {
    let softness = land.gather(|cell| amount * (1.0 + HARDNESS * scatter(cell)));
    let mut goals =
        land.gather(|cell| (1.0 + amount * GROWTH) * (1.0 + amount * ROUGHNESS * scatter(!cell)));
    goals.iter_mut().zip(first).for_each(|(goal, first)| *goal *= first);
    let (mut heights, mut brims) = (goals.clone(), None);
    for _ in 0..ROUNDS {
        let lifted = |cell: usize| {
            let around: f32 =
                land.neighbours[cell].iter().map(|&other| heights[other as usize]).sum();
            let (height, creep) = (heights[cell], CREEP * amount.sqrt());
            height + creep * (around / 6.0 - height) + UPLIFT * (goals[cell] - height)
        };
        heights = [0.0].into_iter().chain((1..heights.len()).map(lifted)).collect();
        let routes = land.route(&heights);
        brims.get_or_insert_with(|| routes.brims(first));
        cut(&mut heights, &routes, &routes.accumulate(rain), &softness, amount * SILTING);
    }
    for ((height, brim), first) in heights.iter_mut().zip(brims.unwrap_or_default()).zip(first) {
        *height -= (brim - first).min(SUBSIDENCE).min(0.9 * *height) * (2.0 * amount).min(1.0);
    }
    // The middle of a vast continent is beyond the reach of ten rounds, and must not end up higher.
    let sum = |heights: &[f32]| heights.iter().map(|&height| f64::from(height)).sum::<f64>();
    let scale = ((1.0 - 0.3 * f64::from(amount)) * sum(first) / sum(&heights)).min(1.0) as f32;
    heights.into_iter().map(|height| height * scale).collect()
}

/// One step of stream power. No stream cuts below the slope that it needs to carry its gravel:
/// there it drops that, and lays a plain.
fn cut(heights: &mut [f32], routes: &Routes, flows: &[f32], softness: &[f32], silting: f32) {
    let mut brims = vec![0.0; heights.len()];
    for (cell, receiver) in routes.upstream() {
        let (height, root) = (heights[cell], flows[cell].sqrt());
        let (floor, power) = (brims[receiver] + GRADE / root.sqrt(), softness[cell] * root);
        let share = if height > floor { power / (1.0 + power) } else { silting };
        heights[cell] = height + share * (floor - height);
        brims[cell] = heights[cell].max(brims[receiver]);
    }
}

/// A number from -1 to 1 that looks random.
pub fn scatter(cell: usize) -> f32 {
    let mixed = (cell as u32).wrapping_mul(0x9E37_79B9);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B);
    ((mixed ^ mixed >> 13).wrapping_mul(0xC2B2_AE35) >> 8) as f32 / (1 << 23) as f32 - 1.0
}
