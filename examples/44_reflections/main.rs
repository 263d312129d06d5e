//! Lesson 44: a rough surface mirrors a blurred world. Each mipmap of a cube map holds that for one
//! roughness, and a small table says how much of it is mirrored.

#[path = "../shared/cube_map.rs"]
mod cube_map;
mod maps;

use framework::app::{self, Frame};
use framework::camera::{Camera, Orbit};
use framework::geometry::MeshData;
use framework::gl::{Program, State};
use framework::glm::{self, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use maps::Maps;

/// The share of red, green and blue light that each mirrors head-on.
const METALS: [(&str, [f32; 3]); 3] =
    [("gold", [1.0, 0.77, 0.34]), ("copper", [0.95, 0.64, 0.54]), ("silver", [0.97, 0.96, 0.92])];

fn main() -> std::process::ExitCode {
    app::run_smooth("Reflections of an environment", |gl| {
        let mut maps = Maps::new(gl)?;
        let ball = SharedMesh::new(gl, &MeshData::sphere(48))?;
        let shaders = include_shaders!(
            "../shared/mesh.vert",
            "material.frag",
            "../shared/physical.glsl",
            "../shared/light.glsl"
        );
        let program = Program::new(gl, &shaders)?;
        let mut orbit = Orbit::new(0.0, -3.0, 10.8);

        Ok(move |frame: &Frame| {
            maps.update(frame.gl, frame.variable("sun", 20.0_f32, -10.0..=90.0).to_radians())?;

            let camera = Camera { field_of_view: 0.6, ..orbit.follow(frame.input) };
            frame.target.bind();
            frame.gl.clear([0.0; 3]);
            frame.gl.set_state(State::SOLID);
            program.set("view_projection", camera.view_projection(frame.size))?;
            program.set("eye", camera.eye())?;
            program.set("irradiance", maps.irradiance.bind(0))?;
            program.set("reflections", maps.reflections.bind(1))?;
            program.set("roughest_level", maps::ROUGHEST_LEVEL as f32)?;
            program.set("shares", maps.shares.bind(2))?;
            program.set("specular", frame.switch("specular", true))?;

            let metal = frame.choice("metal", &METALS);
            let smoothest = frame.variable("smoothest", 0.0, 0.0..=0.9);
            for (y, colour, metallic) in [(1.08, metal, 1.0), (-1.08, [0.6, 0.03, 0.02], 0.0)] {
                program.set("colour", colour)?;
                program.set("metallic", metallic)?;
                for step in [0.0, 1.0, 2.0, 3.0, 4.0] {
                    program.set("roughness", glm::lerp_scalar(smoothest, 0.9, step / 4.0))?;
                    program.set("model", glm::translation(&vec3(2.15 * (step - 2.0), y, 0.0)))?;
                    ball.draw(&program)?;
                }
            }
            maps.draw_sky(frame.gl, camera.view_projection(frame.size))
        })
    })
}
