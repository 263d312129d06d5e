//! Lesson 11: three textures give each point of the Earth its own material. The seas shine, the
//! land does not, and the cities glow at night.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Program, Sampling, State, Texture};
use framework::glm::{self, Vec3, vec3};
use framework::mesh::SharedMesh;
use framework::planet::Stars;
use framework::{Result, include_shaders};

fn main() -> std::process::ExitCode {
    app::run_smooth("Material maps", |gl| {
        let globe = SharedMesh::new(gl, &MeshData::sphere(64))?;
        let load = |label, bytes: &[u8]| -> Result<Texture<[u8; 4]>> {
            Ok(Image::decode(bytes)?.texture(gl, label, Sampling::WORLD_MAP)?)
        };
        let day = load("day", include_bytes!("../shared/earth_day.jpg"))?;
        let shine = load("shine", include_bytes!("../shared/earth_shine.png"))?;
        let night = load("night", include_bytes!("../shared/earth_night.jpg"))?;
        let shaders = include_shaders!("../shared/mesh.vert", "earth.frag", "../shared/light.glsl");
        let program = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(8.0, 28.0, 4.1);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            program.set("view_projection", camera.view_projection(frame.size))?;
            program.set("model", glm::rotation(0.05 * frame.time, &Vec3::y()))?;
            program.set("eye", camera.eye())?;
            let angle = frame.variable("sun", -62.0_f32, -180.0..=180.0).to_radians();
            program.set("sun", vec3(angle.sin(), 0.15, angle.cos()).normalize())?;

            // Each texture needs a unit of its own.
            program.set("diffuse_map", day.bind(0))?;
            program.set("specular_map", shine.bind(1))?;
            program.set("emission_map", night.bind(2))?;
            program.set("shine", frame.variable("shine", 0.7, 0.0..=2.0))?;
            program.set("cities", frame.variable("cities", 2.0, 0.0..=5.0))?;
            globe.draw(&program)?;
            Ok(())
        })
    })
}
