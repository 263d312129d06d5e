//! Lesson 1: two buffers, a vertex array and a program make a triangle.

use framework::app::{self, Frame};
use framework::gl::{Attribute, Buffer, Primitive, Program, Source, VertexArray};

const VERTEX: &str = "#version 330 core
layout(location = 0) in vec2 position;
layout(location = 1) in vec3 colour;
out vec3 blended;
void main() {
    blended = colour;
    gl_Position = vec4(position, 0.0, 1.0);
}";

const FRAGMENT: &str = "#version 330 core
in vec3 blended;
out vec4 pixel;
void main() {
    pixel = vec4(blended, 1.0);
}";

fn main() -> std::process::ExitCode {
    app::run("A triangle", |gl| {
        let positions = Buffer::new(gl, "position", &[[-0.6, -0.7], [0.6, -0.7], [0.0, 0.7]])?;
        let colours = Buffer::new(gl, "colour", &[[1., 0., 0.], [0., 1., 0.], [0., 0., 1.]])?;
        let inputs =
            [Attribute::new(0, "position", &positions), Attribute::new(1, "colour", &colours)];
        let triangle = VertexArray::new(gl, "triangle", &inputs, None)?;

        let stages = [Source::new("lesson.vert", VERTEX), Source::new("lesson.frag", FRAGMENT)];
        let program = Program::new(gl, &stages)?;

        Ok(move |frame: &Frame| {
            frame.gl.clear([0.05, 0.06, 0.09]);
            Ok(triangle.draw(&program, Primitive::Triangles, 0..3)?)
        })
    })
}
