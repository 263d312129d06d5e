//! Lesson 25: a gate to another place. Its opening marks pixels in the stencil buffer, and the
//! Earth is drawn only on those.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Compare, Program, Sampling, Srgb, State, Stencil};
use framework::glm::{self, Mat4, Vec3, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;
use std::f32::consts::PI;

const TESTS: [(&str, Compare); 3] =
    [("equal", Compare::Equal), ("unequal", Compare::NotEqual), ("always", Compare::Always)];

fn main() -> std::process::ExitCode {
    app::run_smooth("The stencil", |gl| {
        let ball = SharedMesh::new(gl, &MeshData::sphere(48))?;
        let ring = SharedMesh::new(gl, &MeshData::torus(0.08, 96, 24))?;
        let image = Image::decode(include_bytes!("../shared/moon.jpg"))?;
        let moon = image.texture::<Srgb>(gl, "moon", Sampling::WORLD_MAP)?;
        let image = Image::decode(include_bytes!("../shared/earth_day.jpg"))?;
        let earth = image.texture::<Srgb>(gl, "earth", Sampling::WORLD_MAP)?;
        let shaders =
            include_shaders!("../shared/mesh.vert", "../shared/globe.frag", "../shared/light.glsl");
        let globe = Program::new(gl, &shaders)?;
        let shaders =
            include_shaders!("../shared/mesh.vert", "../shared/solid.frag", "../shared/light.glsl");
        let solid = Program::new(gl, &shaders)?;
        let flat =
            Program::new(gl, &include_shaders!("../shared/mesh.vert", "../shared/glow.frag"))?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit { target: vec3(0.5, 0.0, 0.0), ..Orbit::new(22.0, 8.0, 6.0) };

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            for program in [&globe, &solid, &flat] {
                program.set("view_projection", camera.view_projection(frame.size))?;
            }
            let world = glm::translation(&vec3(-0.2, -0.5, -3.6))
                * glm::rotation(0.1 * frame.time, &Vec3::y())
                * Mat4::new_scaling(2.2);
            let gate = glm::rotation(PI / 2.0, &Vec3::x())
                * Mat4::new_scaling(frame.variable("size", 1.25, 0.2..=2.0));

            // Our side: the moon, and the gate's frame.
            globe.set("model", world)?;
            globe.set("map", moon.bind(0))?;
            ball.draw(&globe)?;
            solid.set("model", gate)?;
            solid.set("eye", camera.eye())?;
            solid.set("paint", [0.85, 0.42, 0.08])?;
            ring.draw(&solid)?;

            // The opening is a flattened ball. Where it can be seen, it leaves a sky and a mark of 1.
            frame.gl.set_state(State { stencil: Some(Stencil::write(1)), ..State::SOLID });
            flat.set("model", gate * glm::scaling(&vec3(0.9, 0.001, 0.9)))?;
            flat.set("glow", [0.1, 0.24, 0.5])?;
            ball.draw(&flat)?;

            // The other side has depths of its own.
            frame.gl.clear_depth(1.0);
            let test = frame.choice("test", &TESTS);
            frame.gl.set_state(State { stencil: Some(Stencil::test(test, 1)), ..State::SOLID });
            globe.set("map", earth.bind(0))?;
            ball.draw(&globe)?;
            Ok(())
        })
    })
}
