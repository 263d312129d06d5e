//! Five buffers that are uploaded once, and a vertex array for each set of heights.
//!
//! ```text
//!             position  normal  colour  uv  index      shared
//!                 \        \      |     /    /
//!   marble 1:  VAO ---------------+---------+---- heights 1
//!   marble 2:  VAO ---------------+---------+---- heights 2
//! ```
//!
//! A vertex shader reads them at these locations:
//!
//! ```glsl
//! layout(location = 0) in vec3 position;
//! layout(location = 1) in vec3 normal;
//! layout(location = 2) in vec4 colour;
//! layout(location = 3) in vec2 uv;
//! layout(location = 4) in float height;  // as stored: 0 means -1, and 1 means +1
//! ```

use crate::geometry::{Level, MeshData, Topology};
use crate::gl::{Attribute, Buffer, Context, Error, IndexBuffer, Primitive, Program, VertexArray};
use std::rc::Rc;

/// The labels of the five shared buffers in the [`crate::gl::Ledger`].
pub const SHARED_BUFFERS: [&str; 5] = ["position", "normal", "colour", "uv", "index"];

/// A mesh on the GPU, for any number of [`Marble`]s to share.
pub struct SharedMesh {
    gl: Context,
    attributes: [Attribute; 4],
    indices: Rc<IndexBuffer>,
    primitive: Primitive,
    levels: Vec<Level>,
    /// Draws the mesh with no heights.
    plain: VertexArray,
}

impl SharedMesh {
    /// Uploads the five buffers.
    pub fn new(gl: &Context, data: &MeshData) -> Result<Rc<Self>, Error> {
        let [position, normal, colour, uv, index] = SHARED_BUFFERS;
        let attributes = [
            Attribute::new(0, position, &Buffer::new(gl, position, &data.positions)?),
            Attribute::new(1, normal, &Buffer::new(gl, normal, &data.normals)?),
            Attribute::new(2, colour, &Buffer::new(gl, colour, &data.colours)?),
            Attribute::new(3, uv, &Buffer::new(gl, uv, &data.uvs)?),
        ];
        Self::of_buffers(gl, data, attributes, IndexBuffer::new(gl, index, &data.indices)?)
    }

    /// From the five buffers, which hold that data.
    pub(crate) fn of_buffers(
        gl: &Context,
        data: &MeshData,
        attributes: [Attribute; 4],
        indices: Rc<IndexBuffer>,
    ) -> Result<Rc<Self>, Error> {
        let primitive = match data.topology {
            Topology::List => Primitive::Triangles,
            Topology::Strip => Primitive::TriangleStrip,
        };
        let whole = Level { indices: 0..data.indices.len(), spacing: 0.0 };
        let levels = if data.levels.is_empty() { vec![whole] } else { data.levels.clone() };
        let plain = VertexArray::new(gl, "mesh", &attributes, Some(&indices))?;
        Ok(Rc::new(Self { gl: gl.clone(), attributes, indices, primitive, levels, plain }))
    }

    /// Draws every triangle, with a program that reads no heights.
    pub fn draw(&self, program: &Program) -> Result<(), Error> {
        self.draw_with(&self.plain, program, 0)
    }

    /// Joins the five to attributes that differ from copy to copy, at locations from 4 on.
    pub fn instanced(self: &Rc<Self>, attributes: &[Attribute]) -> Result<Instanced, Error> {
        let own = attributes.iter().cloned().map(Attribute::per_instance);
        let attributes: Vec<_> = self.attributes.iter().cloned().chain(own).collect();
        let vertex_array =
            VertexArray::new(&self.gl, "instances", &attributes, Some(&self.indices))?;
        Ok(Instanced { mesh: self.clone(), vertex_array })
    }

    /// The coarsest level of detail whose vertices are no farther apart than this.
    /// Level 0 is the full mesh.
    pub fn level_for(&self, spacing: f32) -> usize {
        self.levels.iter().rposition(|level| level.spacing <= spacing).unwrap_or(0)
    }

    /// The longest step between the vertices of a level.
    pub fn spacing(&self, level: usize) -> f32 {
        self.level(level).spacing
    }

    /// A vertex array of the five, and one more.
    pub(crate) fn joined(&self, label: &'static str, own: Attribute) -> Result<VertexArray, Error> {
        let attributes = [&self.attributes[..], &[own]].concat();
        VertexArray::new(&self.gl, label, &attributes, Some(&self.indices))
    }

    fn level(&self, level: usize) -> &Level {
        &self.levels[level.min(self.levels.len() - 1)]
    }

    pub(crate) fn draw_with(
        &self,
        vertex_array: &VertexArray,
        program: &Program,
        level: usize,
    ) -> Result<(), Error> {
        vertex_array.draw(program, self.primitive, self.level(level).indices.clone())
    }
}

/// A mesh that is drawn many times over in one call.
pub struct Instanced {
    mesh: Rc<SharedMesh>,
    vertex_array: VertexArray,
}

impl Instanced {
    /// Draws so many copies, each with the next value of each attribute.
    pub fn draw(&self, program: &Program, copies: usize) -> Result<(), Error> {
        let indices = self.mesh.level(0).indices.clone();
        self.vertex_array.draw_instanced(program, self.mesh.primitive, indices, copies)
    }
}

/// One buffer of heights, and the vertex array that joins it to the shared five.
pub struct Marble {
    mesh: Rc<SharedMesh>,
    heights: Rc<Buffer<u16>>,
    vertex_array: VertexArray,
}

impl Marble {
    /// Uploads one height for each vertex of the mesh, and nothing else.
    pub fn new(mesh: &Rc<SharedMesh>, heights: &[u16]) -> Result<Self, Error> {
        Self::join(mesh, Buffer::new(&mesh.gl, "height", heights)?)
    }

    /// The same height buffer on another mesh with as many vertices.
    pub fn on_mesh(&self, mesh: &Rc<SharedMesh>) -> Result<Self, Error> {
        Self::join(mesh, self.heights.clone())
    }

    fn join(mesh: &Rc<SharedMesh>, heights: Rc<Buffer<u16>>) -> Result<Self, Error> {
        let vertex_array = mesh.joined("marble", Attribute::new(4, "height", &heights))?;
        Ok(Self { mesh: mesh.clone(), heights, vertex_array })
    }

    /// Replaces the heights in place.
    pub fn set_heights(&self, heights: &[u16]) -> Result<(), Error> {
        let (length, expected) = (heights.len(), self.heights.length());
        if length != expected {
            return Err(Error::UnequalLengths {
                name: "height",
                length,
                first: "position",
                expected,
            });
        }
        self.heights.write(0, heights)
    }

    /// Draws a level of detail; see [`SharedMesh::level_for`].
    pub fn draw(&self, program: &Program, level: usize) -> Result<(), Error> {
        self.mesh.draw_with(&self.vertex_array, program, level)
    }

    /// The mesh that it shares.
    pub fn mesh(&self) -> &Rc<SharedMesh> {
        &self.mesh
    }

    /// Its own vertex array.
    pub fn vertex_array(&self) -> &VertexArray {
        &self.vertex_array
    }
}
