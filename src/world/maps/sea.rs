//! Finds the sea in a map of land alone, whose oceans all have one value.

use crate::noise::Sample;
use rayon::prelude::*;

/// About how many pixels are looked at. It is prime, so that they do not line up in columns.
const SAMPLES: usize = 65_521;
/// So much may lie below the sea, as the Dead Sea and the Caspian do.
const MOST_BELOW: f32 = 0.02;
const LEAST_SEA: f32 = 0.05;
/// A flat sea covers at least so many times as much as the next height up.
const LEAST_CONTRAST: f32 = 3.0;
/// Land that starts this near to black starts at the sea.
const NEARLY_BLACK: u16 = u16::MAX / 50;
/// Half a step of an 8-bit map.
const MOST_DEPTH: u16 = 128;

/// A sea with no depths. Both are heights.
#[derive(Clone, Copy)]
pub struct FlatSea {
    /// The one height that all of it has.
    pub floor: f32,
    /// Just below the lowest land.
    pub level: f32,
}

/// Where values are signed, zero is the level of the sea, unless a flat one lies there or higher.
pub(super) fn find(heights: &[u16], is_signed: bool) -> Option<FlatSea> {
    let mut all: Vec<_> = heights.iter().copied().step_by((heights.len() / SAMPLES) | 1).collect();
    all.sort_unstable();
    let share = |height: u16| {
        let count = all.partition_point(|&other| other <= height)
            - all.partition_point(|&other| other < height);
        count as f32 / all.len() as f32
    };
    let next_above =
        |floor: u16| heights.par_iter().copied().filter(|&height| height > floor).min();
    // Holes have the lowest height, which is stored as 0. In a picture they can be the flat sea.
    // In a signed map they lie far below its real values, and are judged apart.
    let values = if is_signed { &all[all.partition_point(|&height| height == 0)..] } else { &all };
    let (low, zero) =
        (*values.get((MOST_BELOW * values.len() as f32) as usize)?, u16::from_height(0.0));

    let floor = match low {
        _ if is_signed && low < zero => return None,
        _ if share(low) >= LEAST_SEA && share(low) > LEAST_CONTRAST * share(next_above(low)?) => {
            low
        }
        _ if is_signed => {
            return (share(0) >= LEAST_SEA).then_some(FlatSea { floor: -1.0, level: 0.0 });
        }
        // A picture that runs from black to a dark grey is land too, and would drown.
        _ if all[0] < NEARLY_BLACK && *all.last()? < zero => all[0],
        _ => return None,
    };
    let land = next_above(floor)?;
    let level =
        land.height().midpoint(floor.height()).max(land.saturating_sub(MOST_DEPTH).height());
    Some(FlatSea { floor: floor.height(), level })
}
