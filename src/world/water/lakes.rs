//! What becomes of the pits: each holds a lake as large as its rivers can keep filled.

use super::routing::{Routes, SEA};

/// A lake of fewer cells is left out.
const FEWEST_CELLS: usize = 3;
/// The metres of water that a lake loses in a year.
const EVAPORATION: f32 = 2.0;
/// A river will have cut a gorge through a pit's rim, too narrow for the cells to show. Its depth is
/// this times the root of the river's flow, up to a limit.
const GORGE: f32 = 0.0002;
const DEEPEST_GORGE: f32 = 0.02;
/// The fall from cell to cell of a plain of silt.
const FALL: f32 = 0.0003;

/// Which cells lie under lakes. The water of one that does not overflow goes no farther, so its routes are cut.
pub fn find(routes: &mut Routes, heights: &[f32], runoff: &[f32]) -> Vec<bool> {
    let (brims, flows) = (routes.brims(heights), routes.accumulate(runoff));
    // A pit is known by the cell that it spills from.
    let (mut spills, mut sunken) = (vec![SEA; heights.len()], Vec::new());
    for (cell, receiver) in routes.upstream().filter(|&(cell, _)| heights[cell] < brims[cell]) {
        spills[cell] = if spills[receiver] == SEA { cell } else { spills[receiver] };
        sunken.push(cell);
    }
    sunken.sort_unstable_by_key(|&cell| (spills[cell], heights[cell].to_bits(), cell));

    let mut is_lake = vec![false; heights.len()];
    for pit in sunken.chunk_by(|a, b| spills[*a] == spills[*b]) {
        let spill = spills[pit[0]];
        let surface = brims[spill] - (GORGE * flows[spill].sqrt()).min(DEEPEST_GORGE);
        let full = pit.partition_point(|&cell| heights[cell] < surface);
        let fed = (flows[spill] / EVAPORATION) as usize;
        let lake = &pit[..full.min(fed)];
        if lake.len() >= FEWEST_CELLS {
            lake.iter().for_each(|&cell| is_lake[cell] = true);
            if fed < full {
                lake.iter().for_each(|&cell| routes.receivers[cell] = SEA as u32);
            }
        }
    }
    is_lake
}

/// Fills every pit to its brim: a lake with water, and the rest with silt that slopes to the outlet.
/// It leaves the share `kept` of that undone.
pub fn fill(heights: &mut [f32], routes: &Routes, is_lake: &[bool], kept: f32) {
    let mut filled = heights.to_vec();
    for (cell, receiver) in routes.upstream() {
        filled[cell] = heights[cell].max(filled[receiver] + if is_lake[cell] { 0.0 } else { FALL });
        heights[cell] = filled[cell] + kept * (heights[cell] - filled[cell]);
    }
}
