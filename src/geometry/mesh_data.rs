//! A mesh in ordinary memory, before it is uploaded.

use nalgebra_glm::{self as glm, Mat4, Vec3};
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

impl MeshData {
    /// Adds a copy of another mesh, moved by `transform`, with its colours multiplied by `tint`.
    /// Things that never move apart then take one draw call.
    ///
    /// # Panics
    /// If either is a strip, or this one has levels of detail.
    pub fn add(&mut self, other: &Self, transform: Mat4, tint: [f32; 3]) {
        assert!(
            [self.topology, other.topology] == [Topology::List; 2] && self.levels.is_empty(),
            "only a list of triangles can be added, and only to one with no levels of detail"
        );
        let first = self.positions.len() as u32;
        let finest =
            other.levels.first().map_or(0..other.indices.len(), |level| level.indices.clone());
        self.indices.extend(other.indices[finest].iter().map(|index| first + index));

        let of_normals = glm::inverse_transpose(glm::mat4_to_mat3(&transform));
        for (&position, &normal) in other.positions.iter().zip(&other.normals) {
            self.positions.push(transform.transform_point(&position.into()).into());
            self.normals.push((of_normals * Vec3::from(normal)).normalize().into());
        }
        let tinted = |&[red, green, blue, alpha]: &[u8; 4]| {
            let scale = |part: u8, by: f32| (f32::from(part) * by).round() as u8;
            [scale(red, tint[0]), scale(green, tint[1]), scale(blue, tint[2]), alpha]
        };
        self.colours.extend(other.colours.iter().map(tinted));
        self.uvs.extend(&other.uvs);
    }
}
