//! The draw calls.

use super::program::Linked;
use super::{Error, Program, VertexArray, check};
use glow::HasContext;
use std::ops::{Bound, Range, RangeBounds};

/// What the vertices of a draw call make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Primitive {
    /// A point from each.
    Points = glow::POINTS,
    /// A line from each two.
    Lines = glow::LINES,
    /// A line from each vertex to the next.
    LineStrip = glow::LINE_STRIP,
    /// The same, and one from the last back to the first.
    LineLoop = glow::LINE_LOOP,
    /// A triangle from each three.
    Triangles = glow::TRIANGLES,
    /// A triangle from each vertex and the two before it.
    TriangleStrip = glow::TRIANGLE_STRIP,
    /// A triangle from each vertex, the one before it, and the first.
    TriangleFan = glow::TRIANGLE_FAN,
    /// A line from each four. A geometry shader also sees the outer two, its neighbours.
    LinesAdjacency = glow::LINES_ADJACENCY,
    /// A strip of lines, with a neighbour at each end.
    LineStripAdjacency = glow::LINE_STRIP_ADJACENCY,
    /// A triangle from each six. Every other one is a corner of a neighbouring triangle.
    TrianglesAdjacency = glow::TRIANGLES_ADJACENCY,
    /// A strip of triangles, with such a corner after each vertex.
    TriangleStripAdjacency = glow::TRIANGLE_STRIP_ADJACENCY,
}

impl Primitive {
    /// How many points, lines or triangles so many vertices make.
    pub fn count(self, vertices: usize) -> usize {
        match self {
            Self::Points => vertices,
            Self::Lines => vertices / 2,
            Self::LineStrip => vertices.saturating_sub(1),
            Self::LineLoop => vertices * usize::from(vertices > 1),
            Self::Triangles => vertices / 3,
            Self::TriangleStrip | Self::TriangleFan => vertices.saturating_sub(2),
            Self::LinesAdjacency => vertices / 4,
            Self::LineStripAdjacency => vertices.saturating_sub(3),
            Self::TrianglesAdjacency => vertices / 6,
            Self::TriangleStripAdjacency => vertices.saturating_sub(4) / 2,
        }
    }

    /// How many corners each has.
    pub(super) fn corners(self) -> usize {
        match self {
            Self::Points => 1,
            Self::Lines
            | Self::LineStrip
            | Self::LineLoop
            | Self::LinesAdjacency
            | Self::LineStripAdjacency => 2,
            _ => 3,
        }
    }
}

impl VertexArray {
    /// Draws a range of the indices or, with no index buffer, of the vertices. `..` is all of them.
    /// `glUseProgram`, `glBindVertexArray`, then `glDrawElements` or `glDrawArrays`.
    pub fn draw(
        &self,
        program: &Program,
        primitive: Primitive,
        range: impl RangeBounds<usize>,
    ) -> Result<(), Error> {
        Draw::new(self, &program.linked(), primitive, range, None).map(Draw::run)
    }

    /// Draws that range so many times over in one call: `glDrawElementsInstanced` or
    /// `glDrawArraysInstanced`. The copies differ in `gl_InstanceID`, and in the attributes that
    /// are [`super::Attribute::per_instance`].
    pub fn draw_instanced(
        &self,
        program: &Program,
        primitive: Primitive,
        range: impl RangeBounds<usize>,
        instances: usize,
    ) -> Result<(), Error> {
        Draw::new(self, &program.linked(), primitive, range, Some(instances)).map(Draw::run)
    }
}

/// A draw call that has been found to read nothing that is not there.
#[derive(Clone)]
pub(super) struct Draw<'a> {
    pub vertex_array: &'a VertexArray,
    pub program: &'a Linked,
    pub primitive: Primitive,
    pub range: Range<usize>,
    pub instances: Option<usize>,
}

impl<'a> Draw<'a> {
    pub fn new(
        vertex_array: &'a VertexArray,
        program: &'a Linked,
        primitive: Primitive,
        range: impl RangeBounds<usize>,
        instances: Option<usize>,
    ) -> Result<Self, Error> {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let (label, rule) = (
            vertex_array.record.label,
            "it has no buffer of vertices, so a draw must say how many, as in `0..3`",
        );
        let end = match range.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => vertex_array.length.ok_or(Error::Unsuitable { label, rule })?,
        };
        let draw = Self { vertex_array, program, primitive, range: start..end, instances };
        check::draw(&draw)?;
        program.has_drawn.set(true);
        Ok(draw)
    }

    fn run(self) {
        let gl = &self.vertex_array.record.gl;
        gl.watch(&self);
        let mut ledger = gl.0.ledger.borrow_mut();
        ledger.draw_calls += 1;
        if self.primitive.corners() == 3 {
            ledger.triangles += self.primitives();
        }
    }

    /// How many points, lines or triangles it makes, before any geometry shader.
    pub fn primitives(&self) -> usize {
        self.primitive.count(self.range.len()).saturating_mul(self.instances.unwrap_or(1))
    }

    /// Makes the GL calls.
    pub fn issue(&self) {
        self.program.bind();
        self.vertex_array.bind();
        let (gl, mode) = (self.vertex_array.record.gl.functions(), self.primitive as u32);
        let (first, count) = (self.range.start as i32, self.range.len() as i32);
        // Indices are found by their place in bytes.
        let indices = self
            .vertex_array
            .indices
            .as_ref()
            .map(|indices| (indices.format.0, first * indices.format.1 as i32));
        // SAFETY: `new` has checked the range and the instances against every buffer.
        unsafe {
            match (indices, self.instances) {
                (None, None) => gl.draw_arrays(mode, first, count),
                (None, Some(copies)) => gl.draw_arrays_instanced(mode, first, count, copies as i32),
                (Some((index, offset)), None) => gl.draw_elements(mode, count, index, offset),
                (Some((index, offset)), Some(copies)) => {
                    gl.draw_elements_instanced(mode, count, index, offset, copies as i32)
                }
            }
        }
    }
}
