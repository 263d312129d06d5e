//! Lesson 15: one triangle strip winds from pole to pole, and carries a map of the Earth.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::{Sphere, Topology};
use framework::gl::VertexArray;
use framework::gl::{Attribute, Buffer, IndexBuffer, Primitive, Program, Sampling, State};
use framework::glm::{self, Vec3, vec3};
use framework::include_shaders;
use framework::planet::Stars;

const RINGS: u32 = 16;
const SEGMENTS: u32 = 32;

/// Zigzags along each ring of a grid like that of lesson 14.
fn strip() -> Vec<u32> {
    let mut indices = Vec::new();
    for ring in 0..RINGS {
        for column in 0..=SEGMENTS {
            let top = ring * (SEGMENTS + 1) + column;
            indices.extend([top, top + SEGMENTS + 1]);
        }
    }
    indices
}

fn main() -> std::process::ExitCode {
    app::run_smooth("The Earth on one strip", |gl| {
        let data = Sphere::new(RINGS, SEGMENTS)?.mesh(Topology::Strip);
        let inputs = [
            Attribute::new(0, "position", &Buffer::new(gl, "position", &data.positions)?),
            Attribute::new(1, "uv", &Buffer::new(gl, "uv", &data.uvs)?),
        ];
        let order = strip();
        let indices = IndexBuffer::new(gl, "strip", &order)?;
        let globe = VertexArray::new(gl, "globe", &inputs, Some(&indices))?;

        let image = Image::decode(include_bytes!("../earth.png"))?;
        let earth = image.texture::<[u8; 4]>(gl, "earth", Sampling::WORLD_MAP)?;
        let program = Program::new(gl, &include_shaders!("earth.vert", "earth.frag"))?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 15.0, 5.2);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            program.set("map", earth.bind(0))?;
            program.set("flatness", frame.variable("flatness", 0.0, 0.0..=1.0))?;
            let count = frame.variable("indices", order.len(), 3..=order.len());

            let spin = glm::rotation(
                0.3 * frame.time * frame.variable("spin", 1.0, 0.0..=10.0),
                &Vec3::y(),
            );
            for (x, wireframe) in [(-1.15, false), (1.15, true)] {
                frame.gl.set_state(State { wireframe, ..State::SOLID });
                let model = glm::translation(&vec3(x, 0.0, 0.0)) * spin;
                program.set("model_to_clip", camera.view_projection(frame.size) * model)?;
                globe.draw(&program, Primitive::TriangleStrip, 0..count)?;
            }
            Ok(())
        })
    })
}
