//! Lesson 1: two buffers, a vertex array and a program make a triangle.

use framework::app::{self, Frame};
use framework::gl::{Attribute, Buffer, Primitive, Program, VertexArray};
use framework::include_shaders;

fn main() -> std::process::ExitCode {
    app::run("A triangle", |gl| {
        let positions = Buffer::new(gl, "position", &[[-0.6, -0.7], [0.6, -0.7], [0.0, 0.7]])?;
        let colours = Buffer::new(gl, "colour", &[[1., 0., 0.], [0., 1., 0.], [0., 0., 1.]])?;
        let inputs =
            [Attribute::new(0, "position", &positions), Attribute::new(1, "colour", &colours)];
        let triangle = VertexArray::new(gl, "triangle", &inputs, None)?;
        let program = Program::new(gl, &include_shaders!("triangle.vert", "triangle.frag"))?;

        Ok(move |frame: &Frame| {
            let background = frame.variable("background", 0.06, 0.0..=1.0);
            frame.gl.clear([background, background, 1.5 * background]);
            triangle.draw(&program, Primitive::Triangles, 0..3)?;
            Ok(())
        })
    })
}
