//! Lesson 28: three programs read their camera and their lamps from one buffer, which is written
//! once a frame.

use framework::app::{self, Frame};
use framework::bytemuck::Zeroable;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Program, State, UniformBuffer};
use framework::glm::{Mat4, Vec3, vec3};
use framework::mesh::SharedMesh;
use framework::planet::Stars;
use framework::{gpu_struct, include_shaders};

gpu_struct! {
    struct Lamp {
        direction: Vec3,
        /// In a block, a `vec3` starts at a multiple of 16 bytes.
        _padding: f32,
        colour: Vec3,
        strength: f32,
    }

    /// The same bytes as the block in `scene.glsl`.
    struct Scene {
        view_projection: Mat4,
        eye: Vec3,
        time: f32,
        lamps: [Lamp; 2],
    }
}

fn main() -> std::process::ExitCode {
    app::run_smooth("Uniform buffers", |gl| {
        let ball = SharedMesh::new(gl, &MeshData::sphere(48))?;
        let programs = [
            Program::new(
                gl,
                &include_shaders!("ball.vert", "smooth.frag", "scene.glsl", "../shared/light.glsl"),
            )?,
            Program::new(
                gl,
                &include_shaders!("ball.vert", "bands.frag", "scene.glsl", "../shared/light.glsl"),
            )?,
            Program::new(
                gl,
                &include_shaders!(
                    "ball.vert",
                    "cartoon.frag",
                    "scene.glsl",
                    "../shared/light.glsl"
                ),
            )?,
        ];
        let scene = UniformBuffer::new(gl, "scene", &Scene::zeroed())?;
        for (program, x) in programs.iter().zip([-2.3, 0.0, 2.3]) {
            program.set("Scene", scene.bind(0))?;
            program.set("centre", [x, 0.0, 0.0])?;
        }
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 8.0, 7.6);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            let lamp = |direction: Vec3, colour| Lamp {
                direction: direction.normalize(),
                _padding: 0.0,
                colour,
                strength: 1.0,
            };
            let warm = lamp(vec3(-1.0 + 0.3 * frame.time.sin(), 0.6, 0.7), vec3(1.0, 0.7, 0.42));
            let cool = lamp(vec3(1.0, -0.3, -0.15), vec3(0.1, 0.4, 1.0));
            scene.write(&Scene {
                view_projection: camera.view_projection(frame.size),
                eye: camera.eye(),
                time: frame.time,
                lamps: [
                    Lamp { strength: frame.variable("warm", 1.1, 0.0..=5.0), ..warm },
                    Lamp { strength: frame.variable("cool", 0.9, 0.0..=5.0), ..cool },
                ],
            })?;
            for program in &programs {
                ball.draw(program)?;
            }
            Ok(())
        })
    })
}
