//! Lesson 22: a triangle has a front and a back. Here are three peeled planets: with both sides
//! drawn, with the backs culled, and with the fronts culled.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Face, Program, Sampling, Srgb, State, Winding};
use framework::glm::{self, Vec3, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;

const WINDINGS: [(&str, Winding); 2] =
    [("counter", Winding::CounterClockwise), ("clockwise", Winding::Clockwise)];

fn main() -> std::process::ExitCode {
    app::run_smooth("Culling", |gl| {
        let ball = SharedMesh::new(gl, &MeshData::sphere(48))?;
        let image = Image::decode(include_bytes!("../shared/earth_day.jpg"))?;
        let earth = image.texture::<Srgb>(gl, "earth", Sampling::WORLD_MAP)?;
        let shaders = include_shaders!("../shared/mesh.vert", "peel.frag", "../shared/light.glsl");
        let program = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 18.0, 7.6);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            program.set("view_projection", camera.view_projection(frame.size))?;
            program.set("map", earth.bind(0))?;
            program.set("gap", frame.variable("gap", 0.4, 0.0..=0.9))?;
            let front_face = frame.choice("front", &WINDINGS);
            let mirror = if frame.switch("mirror", false) { -1.0 } else { 1.0 };
            let shape =
                glm::rotation(0.3 * frame.time, &Vec3::y()) * glm::scaling(&vec3(mirror, 1.0, 1.0));

            for (x, cull, cull_face) in
                [(-2.3, false, Face::Back), (0.0, true, Face::Back), (2.3, true, Face::Front)]
            {
                frame.gl.set_state(State { cull, cull_face, front_face, ..State::SOLID });
                program.set("model", glm::translation(&vec3(x, 0.0, 0.0)) * shape)?;
                ball.draw(&program)?;
            }
            Ok(())
        })
    })
}
