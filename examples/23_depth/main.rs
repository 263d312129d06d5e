//! Lesson 23: a glowing mantle lies just under the Earth's crust. On the left the near plane is too
//! close, and the depth buffer cannot tell which of the two is in front.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Program, Rect, Sampling, Srgb, State};
use framework::glm::{self, Mat4, Vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;

fn main() -> std::process::ExitCode {
    app::run_smooth("The precision of depth", |gl| {
        let ball = SharedMesh::new(gl, &MeshData::sphere(64))?;
        let image = Image::decode(include_bytes!("../shared/earth_day.jpg"))?;
        let earth = image.texture::<Srgb>(gl, "earth", Sampling::WORLD_MAP)?;
        let shaders = include_shaders!("../shared/mesh.vert", "layer.frag", "../shared/light.glsl");
        let program = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(15.0, 15.0, 5.0);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            program.set("map", earth.bind(0))?;
            program.set(
                "show",
                frame.choice("show", &[("colour", 0), ("depth", 1), ("distance", 2)]),
            )?;
            let far = frame.variable("far", 100.0, 10.0..=1e9);
            let nears = [frame.variable("near", 0.00005, 0.000001..=3.0), 3.0];
            let crust = frame.variable("crust", 0.006, 0.0..=0.1);
            let spin = glm::rotation(0.1 * frame.time, &Vec3::y());

            let size = [frame.size[0].div_ceil(2), frame.size[1]];
            for (left, near) in [0, size[0] as i32].into_iter().zip(nears) {
                frame.gl.set_viewport(Rect { corner: [left, 0], size });
                let projection =
                    glm::perspective(frame.aspect() / 2.0, camera.field_of_view, near, far);
                program.set("view_projection", projection * camera.view())?;
                program.set("planes", [near, far])?;
                for (radius, is_mantle) in [(1.0 - crust, true), (1.0, false)] {
                    program.set("model", spin * Mat4::new_scaling(radius))?;
                    program.set("is_mantle", is_mantle)?;
                    ball.draw(&program)?;
                }
            }
            Ok(())
        })
    })
}
