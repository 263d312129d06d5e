//! Lesson 13: the numbers in a picture are not amounts of light. The left moon is lit as if they
//! were, and the right one properly.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Program, Sampling, Srgb, State};
use framework::glm::{self, Vec3, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;

fn main() -> std::process::ExitCode {
    app::run_smooth("Linear light and sRGB", |gl| {
        let globe = SharedMesh::new(gl, &MeshData::sphere(64))?;
        let image = Image::decode(include_bytes!("../shared/moon.jpg"))?;
        // The same bytes twice. From the second, a shader reads linear light.
        let as_stored = image.texture::<[u8; 4]>(gl, "as stored", Sampling::WORLD_MAP)?;
        let decoded = image.texture::<Srgb>(gl, "decoded", Sampling::WORLD_MAP)?;
        let shaders = include_shaders!("../shared/mesh.vert", "moon.frag");
        let program = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 0.0, 5.4);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            program.set("view_projection", camera.view_projection(frame.size))?;
            let angle = frame.variable("sun", -65.0_f32, -180.0..=180.0).to_radians();
            program.set("sun", vec3(angle.sin(), 0.2, angle.cos()).normalize())?;
            program.set("brightness", frame.variable("brightness", 1.0, 0.0..=4.0))?;

            let gamma = frame.variable("gamma", 2.2, 1.0..=4.0);
            let spin = glm::rotation(0.1 * frame.time, &Vec3::y());
            for (x, map, gamma) in [(-1.2, as_stored.bind(0), 1.0), (1.2, decoded.bind(1), gamma)] {
                program.set("model", glm::translation(&vec3(x, 0.0, 0.0)) * spin)?;
                program.set("map", map)?;
                program.set("gamma", gamma)?;
                globe.draw(&program)?;
            }
            Ok(())
        })
    })
}
