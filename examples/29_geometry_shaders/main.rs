//! Lesson 29: a geometry shader gets whole triangles, and gives any that it likes. This one blows a
//! planet apart.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Program, Sampling, Srgb, State};
use framework::glm::Mat4;
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;

fn main() -> std::process::ExitCode {
    app::run_smooth("Geometry shaders", |gl| {
        let crust = SharedMesh::new(gl, &MeshData::sphere(22))?;
        let core = SharedMesh::new(gl, &MeshData::sphere(32))?;
        let image = Image::decode(include_bytes!("../shared/earth_day.jpg"))?;
        let earth = image.texture::<Srgb>(gl, "earth", Sampling::WORLD_MAP)?;
        let shaders =
            include_shaders!("shards.vert", "shards.geom", "shards.frag", "../shared/light.glsl");
        let shards = Program::new(gl, &shaders)?;
        let glowing = Program::new(gl, &include_shaders!("../shared/mesh.vert", "core.frag"))?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(15.0, 12.0, 5.6);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            glowing.set("view_projection", camera.view_projection(frame.size))?;
            glowing.set("model", Mat4::new_scaling(0.9))?;
            glowing.set("eye", camera.eye())?;
            core.draw(&glowing)?;

            frame.gl.set_state(State { cull: false, ..State::SOLID });
            shards.set("view_projection", camera.view_projection(frame.size))?;
            shards.set("map", earth.bind(0))?;
            let pulse = 0.75 + 0.25 * frame.time.sin();
            shards.set("blast", pulse * frame.variable("blast", 1.8, 0.0..=10.0))?;
            shards.set("size", frame.variable("size", 1.0, 0.1..=1.0))?;
            crust.draw(&shards)?;
            Ok(())
        })
    })
}
