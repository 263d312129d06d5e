//! Lesson 30: an asteroid belt in one draw call: one rock, and a buffer with an orbit for each
//! copy. Fly with W, A, S and D, and drag to look around.

use framework::app::{self, Frame};
use framework::camera::Fly;
use framework::geometry::{MeshData, Sphere, Topology};
use framework::gl::{Attribute, Buffer, IndexBuffer, Primitive, Program, State, VertexArray};
use framework::glm::{Mat4, vec3};
use framework::mesh::SharedMesh;
use framework::noise::Jlkiss64;
use framework::planet::Stars;
use framework::{gpu_struct, include_shaders};
use std::f32::consts::TAU;

const MOST_ROCKS: usize = 200_000;
const PLANET_RADIUS: f32 = 2.8;
const TINTS: [[u8; 4]; 3] = [[150, 128, 108, 255], [112, 108, 112, 255], [186, 150, 112, 255]];

gpu_struct! {
    struct Rock {
        /// The distance from the planet, the angle at the start, and the height above the belt.
        orbit: [f32; 3],
        size: f32,
        tint: [u8; 4],
    }
}

fn rocks() -> Vec<Rock> {
    let mut random = Jlkiss64::new(1);
    let mut unit = || random.between(0.0, 1.0);
    // The sum of two makes the middle of the belt its densest part. Most rocks are small.
    let rock = |number| Rock {
        orbit: [5.0 + 2.0 * (unit() + unit()), TAU * unit(), 0.22 * (unit() - unit())],
        size: 0.012 + 0.07 * unit().powi(12),
        tint: TINTS[number % 3],
    };
    (0..MOST_ROCKS).map(rock).collect()
}

fn main() -> std::process::ExitCode {
    app::run_smooth("Instancing", |gl| {
        let rocks = Buffer::new(gl, "rocks", &rocks())?;
        let shape = Sphere::new(3, 5)?.mesh(Topology::List);
        let inputs = [
            Attribute::new(0, "position", &Buffer::new(gl, "position", &shape.positions)?),
            Attribute::field(1, "orbit", &rocks, |rock| &rock.orbit).per_instance(),
            Attribute::field(2, "size", &rocks, |rock| &rock.size).per_instance(),
            Attribute::field(3, "tint", &rocks, |rock| &rock.tint).per_instance(),
        ];
        let indices = IndexBuffer::new(gl, "indices", &shape.indices)?;
        let belt = VertexArray::new(gl, "belt", &inputs, Some(&indices))?;
        let shaders = include_shaders!("rock.vert", "rock.frag", "../shared/light.glsl");
        let of_rocks = Program::new(gl, &shaders)?;

        let planet = SharedMesh::new(gl, &MeshData::sphere(64))?;
        let shaders = include_shaders!("../shared/mesh.vert", "giant.frag", "../shared/light.glsl");
        let of_planet = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut fly = Fly::new([-1.0, 1.5, 9.6], [0.8, -0.8, 0.0]);

        Ok(move |frame: &Frame| {
            let camera = fly.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            for program in [&of_planet, &of_rocks] {
                program.set("view_projection", camera.view_projection(frame.size))?;
                program.set("sun", vec3(-1.0, 0.25, 0.45).normalize())?;
            }
            of_planet.set("model", Mat4::new_scaling(PLANET_RADIUS))?;
            planet.draw(&of_planet)?;

            of_rocks.set("time", frame.time * frame.variable("speed", 1.0, 0.0..=50.0))?;
            of_rocks.set("planet_radius", PLANET_RADIUS)?;
            let count = frame.variable("rocks", 10_000, 0..=MOST_ROCKS);
            let finest = shape.levels[0].indices.clone();
            belt.draw_instanced(&of_rocks, Primitive::Triangles, finest, count)?;
            Ok(())
        })
    })
}
