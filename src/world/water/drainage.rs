//! A planet's eroded ground, its rivers and its lakes, worked out once on a fixed lattice and then
//! read at any points. So a seed is the same world at every resolution.

use super::erosion::{erode, scatter};
use super::field::Field;
use super::lakes;
use super::lattice::Lattice;
use super::reaches::{Course, Reaches};
use super::rivers::courses;
use super::routing::{Land, SEA};
use crate::world::kinds::mix;
use rayon::prelude::*;
use std::sync::OnceLock;

/// 829,442 cells, about 27 km apart on the Earth.
const SIDE: usize = 288;
/// Where there is no sea, this share of the planet, its lowest, is lake.
const LOWEST_SHARE: f32 = 0.005;
/// Eroded land stays this high, unless it was lower.
pub(super) const LOWEST_LAND: f32 = 0.0002;

/// What falls on a planet.
pub struct Rainfall {
    /// What erodes, where 1 is usual.
    pub rain: Field,
    /// What reaches the rivers, in metres a year.
    pub runoff: Field,
}

/// How a planet's water runs.
pub struct Drainage {
    pub(super) lattice: &'static Lattice,
    /// The height that rivers end at.
    pub(super) base: f32,
    /// The share of the old ground's fine detail that erosion leaves.
    pub(super) kept: f32,
    /// For each cell, its eroded height above the base, minus `kept` times its old height.
    /// [`Drainage::carve`] adds that part back from the old ground, with all its detail.
    pub(super) heights: Vec<f32>,
    pub(super) is_lake: Vec<bool>,
    /// A number that is the same for all cells that drain to one mouth. It is 0 if they are few.
    pub(super) basins: Vec<u8>,
    pub(super) rivers: Reaches,
    /// A dot on each cell of a lake.
    pub(super) lakes: Reaches,
}

/// What is found for the cells of one land mass.
struct Drained {
    heights: Vec<f32>,
    is_lake: Vec<bool>,
    basins: Vec<u8>,
    courses: Vec<Course>,
}

impl Drainage {
    /// `erosion` is 0 to 1.
    pub fn new(ground: &Field, sea: Option<f32>, rainfall: &Rainfall, erosion: f32) -> Self {
        let lattice = lattice();
        let at_cells = |field: &Field| -> Vec<f32> {
            lattice.places.par_iter().map(|&place| field.at(place)).collect()
        };
        let mut first = at_cells(ground);
        let sea = sea.filter(|sea| first.iter().any(|height| height <= sea));
        let base = sea.unwrap_or_else(|| {
            let index = (LOWEST_SHARE * first.len() as f32) as usize;
            *first.clone().select_nth_unstable_by(index, f32::total_cmp).1
        });
        // Of cells that tie for the lowest, only one is an outlet, or a flat world would be all lake.
        let lowest = (0..first.len()).min_by(|&a, &b| first[a].total_cmp(&first[b]));
        for (cell, height) in first.iter_mut().enumerate() {
            let is_tie = sea.is_none() && *height == base && Some(cell) != lowest;
            *height = (*height - base).max(f32::from(is_tie) * LOWEST_LAND);
        }

        let mut heights = first.clone();
        if erosion > 0.0 {
            erode(lattice, &mut heights, &at_cells(&rainfall.rain), erosion);
        }
        let (lands, kept) = (Land::all(lattice, &heights), (1.0 - 2.0 * erosion).max(0.0));
        let drain_land = |land: &Land| {
            let runoff = land.gather(|cell| rainfall.runoff.at(lattice.places[cell]));
            drain(lattice, land, land.gather(|cell| heights[cell]), &runoff, kept)
        };
        let drained: Vec<_> = lands.par_iter().with_max_len(1).map(drain_land).collect();

        let mut is_lake =
            Vec::from_iter(first.iter().map(|&height| sea.is_none() && height == 0.0));
        let (mut basins, mut courses) = (vec![0; first.len()], Vec::new());
        for (land, drained) in lands.iter().zip(drained) {
            for (own, cell) in land.cells.iter().map(|&cell| cell as usize).enumerate().skip(1) {
                let new = drained.heights[own];
                heights[cell] = mix(below(new, 1.0 - base), new, kept) - kept * first[cell];
                (is_lake[cell], basins[cell]) = (drained.is_lake[own], drained.basins[own]);
            }
            courses.extend(drained.courses);
        }
        let dot = |cell: u32| Course {
            cells: [cell; 4],
            main_stream: cell,
            radius: 1.5 * lattice.spacing(),
        };
        let dots =
            Vec::from_iter((0..first.len() as u32).filter(|&cell| is_lake[cell as usize]).map(dot));
        let (rivers, lakes) = (Reaches::new(lattice, &courses), Reaches::new(lattice, &dots));
        Self { lattice, base, kept, heights, is_lake, basins, rivers, lakes }
    }

    /// The heights of its lattice, as bytes to compare.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.heights)
    }
}

/// Presses the highest peaks down, smoothly, so that none reaches `top`.
fn below(height: f32, top: f32) -> f32 {
    let square = height * height / (top * top);
    height / (1.0 + square * square).sqrt().sqrt()
}

/// Threads that come first at once each make one. To wait for another could deadlock rayon.
fn lattice() -> &'static Lattice {
    static LATTICE: OnceLock<Lattice> = OnceLock::new();
    LATTICE.get().unwrap_or_else(|| {
        let lattice = Lattice::new(SIDE);
        LATTICE.get_or_init(|| lattice)
    })
}

/// Finds the lakes, the basins and the rivers of one land mass.
fn drain(
    lattice: &Lattice,
    land: &Land,
    mut heights: Vec<f32>,
    runoff: &[f32],
    kept: f32,
) -> Drained {
    const SMALLEST_BASIN: f32 = 150.0;
    const BUMPS: f32 = 0.0002;
    // On a dead flat, streams would run straight and side by side. Eroded land has no flats.
    let bumps = land.gather(|cell| kept * BUMPS * scatter(cell));
    let whole = land.route(&Vec::from_iter(
        heights.iter().zip(bumps).map(|(height, bump)| height + BUMPS + bump),
    ));
    // Lakes with no outlet cut these, but the silt must slope all the way to the sea.
    let mut routes = whole.clone();
    let is_lake = lakes::find(&mut routes, &heights, runoff);
    lakes::fill(&mut heights, &whole, &is_lake, kept);
    let (flows, areas) = (routes.accumulate(runoff), routes.accumulate(&vec![1.0; heights.len()]));
    let mut basins = vec![0; heights.len()];
    for (cell, receiver) in routes.upstream() {
        let own = || (128.5 + 127.0 * scatter(land.cells[cell] as usize)) as u8;
        basins[cell] =
            if receiver == SEA && areas[cell] > SMALLEST_BASIN { own() } else { basins[receiver] };
    }
    Drained {
        courses: courses(lattice, land, &routes, [&flows, &areas], &is_lake),
        heights,
        is_lake,
        basins,
    }
}
