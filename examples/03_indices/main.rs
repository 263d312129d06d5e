//! Lesson 3: ten triangles share ten vertices, which an index buffer lists by number. Each vertex
//! keeps its position and its colour together, in one buffer.

use framework::app::{self, Frame};
use framework::gl::{Attribute, Buffer, IndexBuffer, Primitive, Program, State, VertexArray};
use framework::{gpu_struct, include_shaders};

gpu_struct! {
    struct Vertex {
        position: [f32; 2],
        colour: [f32; 3],
    }
}

const VERTICES: [Vertex; 10] = [
    Vertex { position: [0.0, 0.9], colour: [0.95, 0.97, 1.0] }, // 0: the nose
    Vertex { position: [-0.17, 0.25], colour: [0.2, 0.28, 0.42] }, // 1, 2: the shoulders
    Vertex { position: [0.17, 0.25], colour: [0.5, 0.6, 0.75] },
    Vertex { position: [0.0, 0.1], colour: [0.1, 0.75, 1.0] }, // 3: the cockpit
    Vertex { position: [-0.95, -0.55], colour: [0.7, 0.08, 0.15] }, // 4, 5: the wing tips
    Vertex { position: [0.95, -0.55], colour: [1.0, 0.2, 0.2] },
    Vertex { position: [-0.22, -0.33], colour: [0.12, 0.15, 0.28] }, // 6, 7: the wing roots
    Vertex { position: [0.22, -0.33], colour: [0.28, 0.32, 0.48] },
    Vertex { position: [0.0, -0.42], colour: [1.0, 0.85, 0.4] }, // 8: the engine
    Vertex { position: [0.0, -0.92], colour: [0.9, 0.25, 0.0] }, // 9: the flame
];

#[rustfmt::skip]
const TRIANGLES: [[u32; 3]; 10] = [
    [0, 1, 3], [0, 3, 2], // the nose
    [1, 6, 3], [3, 7, 2], [3, 6, 8], [3, 8, 7], // the body
    [1, 4, 6], [2, 7, 5], // the wings
    [6, 9, 8], [8, 9, 7], // the flame
];

fn main() -> std::process::ExitCode {
    app::run_smooth("Indices", |gl| {
        let vertices = Buffer::new(gl, "vertices", &VERTICES)?;
        let inputs = [
            Attribute::field(0, "position", &vertices, |vertex| &vertex.position),
            Attribute::field(1, "colour", &vertices, |vertex| &vertex.colour),
        ];
        let indices = IndexBuffer::new(gl, "indices", TRIANGLES.as_flattened())?;
        let ship = VertexArray::new(gl, "ship", &inputs, Some(&indices))?;
        let program = Program::new(gl, &include_shaders!("ship.vert", "ship.frag"))?;

        Ok(move |frame: &Frame| {
            let triangles = frame.variable("triangles", TRIANGLES.len(), 1..=TRIANGLES.len());
            frame.gl.clear([0.02, 0.025, 0.04]);
            program.set("aspect", frame.aspect())?;
            program.set("whiteness", 0.0)?;
            ship.draw(&program, Primitive::Triangles, 0..3 * triangles)?;

            if frame.switch("edges", true) {
                frame.gl.set_state(State { wireframe: true, ..State::FLAT });
                program.set("whiteness", 0.7)?;
                ship.draw(&program, Primitive::Triangles, ..)?;
            }
            Ok(())
        })
    })
}
