//! Lesson 6: three matrices carry a cube from its own space to the screen, and the depth test keeps
//! what is nearest.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::geometry::MeshData;
use framework::gl::{Program, Sampling, State};
use framework::glm::{self, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;

/// The cubes all have one size. Nearest first, which without the depth test is the worst order.
const PLACES: [[f32; 3]; 6] = [
    [-1.2, 0.0, 0.0],
    [2.0, -0.8, -4.0],
    [6.5, 2.0, -9.0],
    [-12.0, 3.5, -16.0],
    [3.5, 7.0, -24.0],
    [22.0, -8.0, -34.0],
];

fn main() -> std::process::ExitCode {
    app::run_smooth("A cube in perspective", |gl| {
        let cube = SharedMesh::new(gl, &MeshData::cube())?;
        let image = Image::decode(include_bytes!("../shared/crate.png"))?;
        let map = image.texture::<[u8; 4]>(gl, "map", Sampling::TRILINEAR)?;
        let program = Program::new(gl, &include_shaders!("crate.vert", "crate.frag"))?;

        Ok(move |frame: &Frame| {
            frame.gl.clear([0.02, 0.025, 0.04]);
            let depth_test = frame.switch("depth_test", true);
            frame.gl.set_state(State { depth_test, depth_write: true, ..State::FLAT });

            // Moving the whole world away is the same as moving the eye back.
            let distance = frame.variable("distance", 5.0_f32, 0.0..=50.0);
            let view = glm::translation(&vec3(0.0, 0.0, -distance));
            let angle = frame.variable("field_of_view", 45.0_f32, 5.0..=150.0).to_radians();
            let projection = if frame.switch("perspective", true) {
                glm::perspective(frame.aspect(), angle, 0.1, 100.0)
            } else {
                glm::ortho(-3.0 * frame.aspect(), 3.0 * frame.aspect(), -3.0, 3.0, 0.1, 100.0)
            };
            program.set("view", view)?;
            program.set("projection", projection)?;
            program.set("map", map.bind(0))?;

            for (number, place) in PLACES.into_iter().enumerate() {
                let angle = 0.55 + 1.3 * number as f32 + 0.3 * frame.time;
                let tumble = glm::rotation(angle, &vec3(0.7, 1.0, 0.1));
                program.set("model", glm::translation(&place.into()) * tumble)?;
                cube.draw(&program)?;
            }
            Ok(())
        })
    })
}
