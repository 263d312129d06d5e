//! Lesson 42: one model of light serves every material, with a colour and two numbers. Metal is
//! above and plastic below, and both grow rougher to the right.

use framework::app::{self, Frame};
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Program, State};
use framework::glm::{self, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;

/// The share of red, green and blue light that each mirrors head-on.
const METALS: [(&str, [f32; 3]); 3] =
    [("gold", [1.0, 0.77, 0.34]), ("copper", [0.95, 0.64, 0.54]), ("silver", [0.97, 0.96, 0.92])];

fn main() -> std::process::ExitCode {
    app::run_smooth("Physically based materials", |gl| {
        let ball = SharedMesh::new(gl, &MeshData::sphere(48))?;
        let shaders = include_shaders!(
            "../shared/mesh.vert",
            "material.frag",
            "../shared/physical.glsl",
            "../shared/light.glsl"
        );
        let program = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 0.0, 12.2);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            program.set("view_projection", camera.view_projection(frame.size))?;
            program.set("eye", camera.eye())?;

            // A warm sun, a planet's blue light from behind, and an arc of small lamps.
            let sun = frame.variable("sun", 3.5, 0.0..=20.0);
            let mut lights = vec![
                (vec3(-0.7, 0.7, 0.7), vec3(1.0, 0.85, 0.65) * sun),
                (vec3(1.0, 0.3, -0.7), vec3(0.8, 1.6, 3.5)),
            ];
            let lamps = frame.variable("lamps", 0.2, 0.0..=2.0);
            for number in 0..6 {
                let angle = 0.7 * (number as f32 - 2.5) + 0.2 * frame.time.sin();
                lights.push((vec3(angle.sin(), -0.45, angle.cos()), vec3(1.0, 0.6, 0.3) * lamps));
            }
            let (directions, colours): (Vec<_>, Vec<_>) = lights.into_iter().unzip();
            program.set("light_directions", directions)?;
            program.set("light_colours", colours)?;
            program.set("ambient", frame.variable("ambient", 1.0, 0.0..=5.0))?;

            let metal = frame.choice("metal", &METALS);
            let smoothest = frame.variable("smoothest", 0.2, 0.05..=0.9);
            for (y, colour, metallic) in [(1.08, metal, 1.0), (-1.08, [0.6, 0.03, 0.02], 0.0)] {
                program.set("colour", colour)?;
                program.set("metallic", metallic)?;
                for step in [0.0, 1.0, 2.0, 3.0, 4.0] {
                    program.set("roughness", glm::lerp_scalar(smoothest, 0.9, step / 4.0))?;
                    program.set("model", glm::translation(&vec3(2.15 * (step - 2.0), y, 0.0)))?;
                    ball.draw(&program)?;
                }
            }
            Ok(())
        })
    })
}
