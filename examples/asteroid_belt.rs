//! An asteroid belt in one draw call: one rock, and a buffer with an orbit for each copy. The two
//! programs share their camera through a uniform buffer. Fly with WASD, and drag to look around.

use framework::app::{self, Frame};
use framework::camera::Fly;
use framework::geometry::{Sphere, Topology};
use framework::gl::{Attribute, Buffer, Framebuffer, Program, State, UniformBuffer};
use framework::glm::{Mat4, Vec3, vec3};
use framework::mesh::SharedMesh;
use framework::noise::Jlkiss64;
use framework::{gpu_struct, include_shader};

const MOST_ROCKS: usize = 200_000;

gpu_struct! {
    struct Rock {
        /// The distance from the planet, the angle at the start, and the height above the belt.
        orbit: [f32; 3],
        size: f32,
        tint: [u8; 4],
    }

    /// The uniform block in `asteroid_belt.glsl`.
    struct Scene {
        view_projection: Mat4,
        sun: Vec3,
        time: f32,
    }
}

fn rocks() -> Vec<Rock> {
    let mut random = Jlkiss64::new(1);
    let mut unit = || random.between(0.0, 1.0);
    // The sum of two makes the middle of the belt its densest part. Most rocks are small.
    let rock = |_| Rock {
        orbit: [
            5.0 + 2.0 * (unit() + unit()),
            std::f32::consts::TAU * unit(),
            0.22 * (unit() - unit()),
        ],
        size: 0.012 + 0.07 * unit().powi(12),
        tint: [[150, 128, 108, 255], [112, 108, 112, 255], [186, 150, 112, 255]]
            [(3.0 * unit()) as usize % 3],
    };
    (0..MOST_ROCKS).map(rock).collect()
}

fn main() -> std::process::ExitCode {
    app::run("An asteroid belt", |gl| {
        let rocks = Buffer::new(gl, "rocks", &rocks())?;
        let belt = SharedMesh::new(gl, &Sphere::new(3, 5)?.mesh(Topology::List))?.instanced(&[
            Attribute::field(4, "orbit", &rocks, |rock| &rock.orbit),
            Attribute::field(5, "size", &rocks, |rock| &rock.size),
            Attribute::field(6, "tint", &rocks, |rock| &rock.tint),
        ])?;
        let planet = SharedMesh::new(gl, &Sphere::new(64, 128)?.mesh(Topology::List))?;

        let of_rocks = Program::new(
            gl,
            &[
                include_shader!("asteroid_rock.vert", "asteroid_belt.glsl"),
                include_shader!("asteroid_rock.frag", "asteroid_belt.glsl"),
            ],
        )?;
        let of_planet = Program::new(
            gl,
            &[
                include_shader!("asteroid_planet.vert", "asteroid_belt.glsl"),
                include_shader!("asteroid_planet.frag", "asteroid_belt.glsl"),
            ],
        )?;
        let sun = vec3(-1.0, 0.25, 0.45).normalize();
        let scene = UniformBuffer::new(
            gl,
            "scene",
            &Scene { view_projection: Mat4::identity(), sun, time: 0.0 },
        )?;
        of_rocks.set("Scene", scene.bind(0))?;
        of_planet.set("Scene", scene.bind(0))?;
        let smooth = Framebuffer::new(gl, [1, 1], 4)?;
        let mut fly = Fly::new([-1.0, 1.5, 9.6], [0.8, -0.8, 0.0]);

        Ok(move |frame: &Frame| {
            let view_projection = fly.follow(frame.input).view_projection(frame.size);
            scene.write(&Scene { view_projection, sun, time: frame.time })?;
            smooth.resize(frame.size)?;
            smooth.bind();
            frame.gl.clear([0.02, 0.025, 0.04]);
            frame.gl.set_state(State::SOLID);
            planet.draw(&of_planet)?;
            belt.draw(&of_rocks, frame.variable("rocks", 10_000, 0..=MOST_ROCKS))?;
            smooth.copy_to(frame.target);
            Ok(())
        })
    })
}
