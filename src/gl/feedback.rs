//! Transform feedback: the outputs of a shader go into a buffer, and nothing is drawn.

use super::draw::Draw;
use super::{Buffer, Error, Primitive, Program, VertexArray};
use bytemuck::Pod;
use glow::{HasContext, TRANSFORM_FEEDBACK_BUFFER};
use std::ops::RangeBounds;

impl VertexArray {
    /// Runs a program from [`Program::capturing`], and writes one `T` for each vertex that comes out:
    /// `glBindBufferBase`, `glBeginTransformFeedback`, the draw with `GL_RASTERIZER_DISCARD`, and
    /// `glEndTransformFeedback`. Strips come out as separate lines or triangles.
    ///
    /// A geometry shader may give any number. What does not fit is dropped, and a
    /// [`super::Query`] of [`super::Measure::PrimitivesWritten`] says how many were written.
    pub fn capture<T: Pod>(
        &self,
        program: &Program,
        primitive: Primitive,
        range: impl RangeBounds<usize>,
        output: &Buffer<T>,
    ) -> Result<(), Error> {
        let (program, label) = (program.linked(), output.object.record.label);
        let draw = Draw::new(self, &program, primitive, range, None)?;
        if program.captured_bytes != size_of::<T>() {
            let (captured, element) = (program.captured_bytes, size_of::<T>());
            return Err(Error::Capture { program: program.to_string(), captured, label, element });
        }
        if self.buffers().any(|(_, id, _)| id == output.id()) {
            return Err(Error::Unsuitable {
                label,
                rule: "a draw cannot write the buffer that it reads: take turns with two",
            });
        }
        if program.geometry.is_none() {
            output.offset_of(0, draw.primitives() * primitive.corners())?;
        }
        draw.capture(output);
        self.record.gl.0.ledger.borrow_mut().draw_calls += 1;
        Ok(())
    }
}

impl Draw<'_> {
    /// How many corners the primitives have that leave the last stage.
    pub fn output_corners(&self) -> usize {
        self.program.geometry.map_or(self.primitive.corners(), |geometry| geometry.output_corners)
    }

    pub fn capture<T>(&self, output: &Buffer<T>) {
        let context = &self.vertex_array.record.gl;
        let (gl, mode) = (
            context.functions(),
            [glow::POINTS, glow::LINES, glow::TRIANGLES][self.output_corners() - 1],
        );
        // The program cannot be changed once feedback has begun.
        self.program.bind();
        context.set_switch(glow::RASTERIZER_DISCARD, true);
        // SAFETY: GL stops writing where the buffer ends.
        unsafe {
            gl.bind_buffer_base(TRANSFORM_FEEDBACK_BUFFER, 0, Some(output.object.name));
            gl.begin_transform_feedback(mode);
            self.issue();
            gl.end_transform_feedback();
            gl.bind_buffer_base(TRANSFORM_FEEDBACK_BUFFER, 0, None);
        }
        context.set_switch(glow::RASTERIZER_DISCARD, false);
    }
}
