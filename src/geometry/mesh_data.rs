//! A mesh in ordinary memory, before it is uploaded.

use std::ops::Range;

/// How a run of indices is read as triangles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topology {
    /// Three indices for each triangle: `GL_TRIANGLES`.
    #[default]
    List,
    /// Each index makes a triangle with the two before it: `GL_TRIANGLE_STRIP`.
    Strip,
}

impl Topology {
    /// How many triangles so many indices make.
    pub fn triangles(self, indices: usize) -> usize {
        match self {
            Self::List => indices / 3,
            Self::Strip => indices.saturating_sub(2),
        }
    }
}

/// A level of detail: a range of the index buffer that draws the whole shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// The indices to draw.
    pub indices: Range<usize>,
    /// The longest step between neighbouring vertices. On a unit sphere that is an angle.
    pub spacing: f32,
}

/// The contents of the five buffers. The first four have one entry for each vertex.
#[derive(Clone, Debug, Default)]
pub struct MeshData {
    /// Where each vertex is.
    pub positions: Vec<[f32; 3]>,
    /// Which way the surface faces there.
    pub normals: Vec<[f32; 3]>,
    /// Red, green, blue and alpha.
    pub colours: Vec<[u8; 4]>,
    /// Map coordinates, with (0, 0) at the top left.
    pub uvs: Vec<[f32; 2]>,
    /// Vertex numbers, counter-clockwise as seen from outside.
    pub indices: Vec<u32>,
    /// How the indices are read.
    pub topology: Topology,
    /// The levels of detail, finest first. With none, all the indices are one level.
    pub levels: Vec<Level>,
}
