//! Where the rivers run, and how wide they are.

use super::lattice::Lattice;
use super::reaches::Course;
use super::routing::{Land, Routes, SEA};

/// A river starts with this flow, in metres of runoff from one cell.
const SPRING: f32 = 6.0;
/// However much it rains, it needs so many cells, or every row of them would show as a stream.
const FEWEST_CELLS: f32 = 11.0;
/// Half its width, in radians, grows with the root of its flow. Real ones are too thin to see from orbit.
const WIDTH: f32 = 0.00005;
const WIDEST: f32 = 0.0016;

/// Each cell that carries enough water to be a river.
pub fn courses(
    lattice: &Lattice,
    land: &Land,
    routes: &Routes,
    [flows, areas]: [&[f32]; 2],
    is_lake: &[bool],
) -> Vec<Course> {
    let rivers = || {
        routes.upstream().filter(|&(cell, _)| flows[cell] > SPRING && areas[cell] > FEWEST_CELLS)
    };
    let mut main_streams = Vec::from_iter(0..flows.len());
    for (cell, receiver) in rivers() {
        let best = main_streams[receiver];
        if best == receiver || flows[cell] > flows[best] {
            main_streams[receiver] = cell;
        }
    }
    // The lattice's number for the cell after this one. At the coast, that is a cell of the sea.
    let next = |cell: usize| match routes.receivers[cell] as usize {
        SEA => {
            let (around, own) = (lattice.neighbours[land.cells[cell] as usize], land.cells[cell]);
            land.neighbours[cell]
                .iter()
                .position(|&other| other as usize == SEA)
                .map_or(own, |side| around[side])
        }
        receiver => land.cells[receiver],
    };
    let course = |(cell, receiver): (usize, usize)| {
        let (after, main_stream) = if receiver == SEA {
            (next(cell), cell)
        } else {
            (next(receiver), main_streams[receiver])
        };
        Course {
            cells: [land.cells[main_streams[cell]], land.cells[cell], next(cell), after],
            main_stream: land.cells[main_stream],
            radius: (WIDTH * (flows[cell] - 0.7 * SPRING).sqrt()).min(WIDEST),
        }
    };
    rivers().filter(|&(cell, receiver)| !(is_lake[cell] && is_lake[receiver])).map(course).collect()
}
