//! The sphere of rings and segments, as a list or a strip, with its levels of detail.

use super::{Grid, Level, MeshData, Topology};
use std::collections::TryReserveError;
use std::f32::consts::{PI, TAU};
use std::ops::RangeInclusive;

/// The rings of the coarser levels. Small ones are close together, because most marbles use them.
const LEVEL_RINGS: [u32; 15] = [1024, 512, 256, 128, 96, 64, 48, 40, 32, 24, 20, 16, 12, 8, 4];

/// Too few or too many rings or segments.
#[derive(Debug, thiserror::Error)]
#[error("{name} must be {} to {}, not {value}", range.start(), range.end())]
pub struct ResolutionError {
    name: &'static str,
    range: RangeInclusive<u32>,
    value: u32,
}

/// A unit sphere, cut by parallels into rings and by meridians into segments.
///
/// Its vertices are a grid of (rings + 1) x (segments + 1). The last column repeats the first,
/// because a vertex has only one `u` and the seam needs both 0 and 1. For the same reason a pole
/// is repeated for each segment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sphere {
    rings: u32,
    segments: u32,
}

impl Sphere {
    /// What planets have unless they ask for another.
    pub const USUAL: Self = Self { rings: 256, segments: 512 };
    /// How many rings a sphere may have.
    pub const RINGS: RangeInclusive<u32> = 2..=2048;
    /// How many segments a sphere may have.
    pub const SEGMENTS: RangeInclusive<u32> = 3..=4096;

    /// A sphere of so many rings and segments.
    pub fn new(rings: u32, segments: u32) -> Result<Self, ResolutionError> {
        let limits = [("rings", Self::RINGS, rings), ("segments", Self::SEGMENTS, segments)];
        match limits.into_iter().find(|(_, range, value)| !range.contains(value)) {
            Some((name, range, value)) => Err(ResolutionError { name, range, value }),
            None => Ok(Self { rings, segments }),
        }
    }

    /// The same sphere as a cook would describe it: `cuts` across make one more ring than that.
    pub fn from_cuts(cuts: u32, slices: u32) -> Result<Self, ResolutionError> {
        Self::new(cuts.saturating_add(1), slices)
    }

    /// The bands from pole to pole.
    pub fn rings(self) -> u32 {
        self.rings
    }

    /// The wedges around the axis.
    pub fn segments(self) -> u32 {
        self.segments
    }

    /// How many vertices it has, copies included.
    pub fn vertex_count(self) -> usize {
        (self.rings as usize + 1) * (self.segments as usize + 1)
    }

    /// How many indices draw it in full.
    pub fn index_count(self, topology: Topology) -> usize {
        let (rings, segments) = (self.rings as usize, self.segments as usize);
        match topology {
            Topology::List => 6 * segments * (rings - 1),
            Topology::Strip => 2 * (segments + 1) * rings,
        }
    }

    /// The size of the five buffers of [`Sphere::mesh`].
    pub fn mesh_bytes(self, topology: Topology) -> usize {
        let vertex = 2 * size_of::<[f32; 3]>() + size_of::<[u8; 4]>() + size_of::<[f32; 2]>();
        let indices: usize = self.levels().map(|level| level.index_count(topology)).sum();
        self.vertex_count() * vertex + indices * size_of::<u32>()
    }

    /// The direction of every vertex.
    pub fn grid(self) -> Grid {
        let steps = |count: u32| (0..=count).map(move |step| f64::from(step) / f64::from(count));
        Grid::new(steps(self.segments), steps(self.rings))
    }

    /// The vertices, and the indices of every level of detail.
    pub fn mesh(self, topology: Topology) -> MeshData {
        self.try_mesh(topology).expect("there is memory for the mesh")
    }

    /// Like [`Sphere::mesh`], with an error if there is no memory for it. The finest takes 0.6 GB.
    pub fn try_mesh(self, topology: Topology) -> Result<MeshData, TryReserveError> {
        let (vertices, indices) = rayon::join(|| self.vertices(), || self.indices(topology));
        let (indices, levels) = indices?;
        Ok(MeshData { indices, topology, levels, ..vertices? })
    }

    fn indices(self, topology: Topology) -> Result<(Vec<u32>, Vec<Level>), TryReserveError> {
        let mut indices = Vec::new();
        indices.try_reserve_exact(self.levels().map(|level| level.index_count(topology)).sum())?;
        let add = |level| {
            let start = indices.len();
            self.add_indices(level, topology, &mut indices);
            Level { indices: start..indices.len(), spacing: self.spacing(level) }
        };
        let levels = self.levels().map(add).collect();
        Ok((indices, levels))
    }

    fn vertices(self) -> Result<MeshData, TryReserveError> {
        let grid = self.grid();
        let mut mesh = MeshData::default();
        mesh.positions.try_reserve_exact(self.vertex_count())?;
        mesh.normals.try_reserve_exact(self.vertex_count())?;
        mesh.colours.try_reserve_exact(self.vertex_count())?;
        mesh.uvs.try_reserve_exact(self.vertex_count())?;
        for (row, &v) in grid.rows().iter().enumerate() {
            // A pole's u lies in the middle of its segment, or a map would shear there.
            let nudge =
                if v == 0.0 || v == 1.0 { (v - 0.5) / f64::from(self.segments) } else { 0.0 };
            mesh.positions.extend((0..grid.columns().len()).map(|column| grid.at(row, column)));
            mesh.uvs.extend(grid.columns().iter().map(|u| [(u + nudge) as f32, v as f32]));
        }
        // On a unit sphere, the way out is the position itself.
        mesh.normals.extend(&mesh.positions);
        let tint = |axis: f32| (axis * 127.5 + 128.0) as u8;
        mesh.colours
            .extend(mesh.positions.iter().map(|&[x, y, z]| [tint(x), tint(y), tint(z), 255]));
        Ok(mesh)
    }

    /// This sphere, then ever coarser ones, each with at most about half its triangles.
    fn levels(self) -> impl Iterator<Item = Self> {
        let cells = |sphere: &Self| sphere.rings * sphere.segments;
        let coarser = LEVEL_RINGS
            .map(|rings| Self {
                rings: rings.min(self.rings),
                segments: self.segments.min(2 * rings),
            })
            .into_iter()
            .filter(move |level| 2 * cells(level) <= cells(&self));
        std::iter::once(self).chain(coarser)
    }

    fn spacing(self, level: Self) -> f32 {
        let widest = |fine: u32, coarse: u32| fine.div_ceil(coarse) as f32 / fine as f32;
        (PI * widest(self.rings, level.rings)).max(TAU * widest(self.segments, level.segments))
    }

    /// Adds the indices that draw `level` with this sphere's vertices.
    fn add_indices(self, level: Self, topology: Topology, indices: &mut Vec<u32>) {
        // Rounding to the nearest row and column keeps both poles and the seam at any resolution.
        let nearest =
            |fine: u32, coarse: u32| (0..=coarse).map(move |k| (k * fine + coarse / 2) / coarse);
        let rows: Vec<_> =
            nearest(self.rings, level.rings).map(|row| row * (self.segments + 1)).collect();
        let columns: Vec<_> = nearest(self.segments, level.segments).collect();

        for (ring, pair) in rows.windows(2).enumerate() {
            let (top, bottom) = (pair[0], pair[1]);
            match topology {
                // Zigzag along the ring. The turn into the next ring happens on the seam, where
                // two vertices coincide, so its triangles have no area.
                Topology::Strip => {
                    indices.extend(columns.iter().flat_map(|c| [top + c, bottom + c]))
                }
                // Two triangles for each cell, but one in a cap, where a side has shrunk to a point.
                Topology::List => {
                    for pair in columns.windows(2) {
                        let (west, east) = (pair[0], pair[1]);
                        if ring > 0 {
                            indices.extend([top + west, bottom + west, top + east]);
                        }
                        if ring + 2 < rows.len() {
                            indices.extend([top + east, bottom + west, bottom + east]);
                        }
                    }
                }
            }
        }
    }
}
