//! Lesson 2: two triangles cover the window, and a fragment shader paints a star on them. Uniforms
//! tell it the time, the size and the colour.

use framework::app::{self, Frame};
use framework::gl::{Attribute, Buffer, Primitive, Program, VertexArray};
use framework::include_shaders;

fn main() -> std::process::ExitCode {
    app::run("GLSL and uniforms", |gl| {
        let corners = [[-1., -1.], [1., -1.], [1., 1.], [-1., -1.], [1., 1.], [-1., 1.]];
        let positions = Buffer::new(gl, "position", &corners)?;
        let quad =
            VertexArray::new(gl, "quad", &[Attribute::new(0, "position", &positions)], None)?;
        let program = Program::new(gl, &include_shaders!("star.vert", "star.frag"))?;

        Ok(move |frame: &Frame| {
            let heat = frame.variable("heat", 0.0, 0.0..=1.0);
            program.set("colour", [1.0 - 0.8 * heat, 0.42, 0.16 + 0.84 * heat])?;
            program.set("radius", frame.variable("radius", 0.35, 0.05..=1.0))?;
            program.set("aspect", frame.aspect())?;
            program.set("time", frame.time)?;
            quad.draw(&program, Primitive::Triangles, 0..6)?;
            Ok(())
        })
    })
}
