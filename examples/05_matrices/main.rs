//! Lesson 5: one disc, drawn with different matrices, makes a sun, its planets and a moon.

use framework::app::{self, Frame};
use framework::gl::{Attribute, Buffer, Primitive, Program, VertexArray};
use framework::glm::{self, Mat4, vec3};
use framework::include_shaders;
use std::f32::consts::TAU;

fn shift(x: f32) -> Mat4 {
    glm::translation(&vec3(x, 0.0, 0.0))
}

/// Counter-clockwise, in radians.
fn turn(angle: f32) -> Mat4 {
    glm::rotation(angle, &vec3(0.0, 0.0, 1.0))
}

fn scale(factor: f32) -> Mat4 {
    glm::scaling(&vec3(factor, factor, factor))
}

fn main() -> std::process::ExitCode {
    app::run_smooth("Matrices", |gl| {
        let corner = |step: u8| {
            let angle = TAU * f32::from(step) / 96.0;
            [angle.cos(), angle.sin()]
        };
        let positions = Buffer::new(gl, "position", &Vec::from_iter((0..96).map(corner)))?;
        let disc =
            VertexArray::new(gl, "disc", &[Attribute::new(0, "position", &positions)], None)?;
        let program = Program::new(gl, &include_shaders!("disc.vert", "disc.frag"))?;

        Ok(move |frame: &Frame| {
            frame.gl.clear([0.02, 0.025, 0.04]);
            let zoom = frame.variable("zoom", 1.0, 0.1..=5.0);
            let window = glm::scaling(&vec3(zoom / frame.aspect(), zoom, 1.0));
            let draw = |transform: Mat4, colour: [f32; 3], primitive| {
                program.set("transform", window * transform)?;
                program.set("colour", colour)?;
                disc.draw(&program, primitive, ..)
            };

            // Each body's place is that of its parent, and then its own way from there.
            let time = frame.variable("start", 1.0, 0.0..=100.0) + 0.5 * frame.time;
            let distance = frame.variable("distance", 0.72, 0.0..=2.0);
            let sun = Mat4::identity();
            let mercury = sun * turn(2.6 * time) * shift(0.36);
            let earth = sun * turn(0.4 * time) * shift(distance);
            let moon = earth * turn(4.0 * time) * shift(0.2);
            let giant = sun * turn(2.7 + 0.15 * time) * shift(1.3);

            for (parent, radius) in [(sun, 0.36), (sun, distance), (earth, 0.2), (sun, 1.3)] {
                draw(parent * scale(radius), [0.45, 0.55, 0.75], Primitive::LineLoop)?;
            }
            for (place, radius, colour) in [
                (sun, 0.22, [2.0, 1.2, 0.35]),
                (mercury, 0.045, [0.8, 0.55, 0.4]),
                (earth, 0.1, [0.2, 0.55, 1.0]),
                (moon, 0.035, [0.8, 0.8, 0.8]),
                (giant, 0.17, [0.95, 0.7, 0.5]),
            ] {
                draw(place * turn(time) * scale(radius), colour, Primitive::TriangleFan)?;
            }
            Ok(())
        })
    })
}
