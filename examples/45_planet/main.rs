//! Lesson 45: the library draws a planet with the demo's looks, and our own moon passes in front of
//! it and behind it.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Program, Sampling, Srgb, State};
use framework::glm::{self, Mat4, Vec3, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::{Body, Planet, Renderer, Scene, Stars};
use framework::world::{Palette, Spec};

const KINDS: [&str; 6] = ["earth", "ocean", "alien", "mars", "ice", "lava"];

fn main() -> std::process::ExitCode {
    app::run_smooth("A planet, with a moon of your own", |gl| {
        let mut planet = Planet::new(gl, Spec::new(5))?;
        let mut renderer = Renderer::new(gl)?;

        let ball = SharedMesh::new(gl, &MeshData::sphere(32))?;
        let image = Image::decode(include_bytes!("../shared/moon.jpg"))?;
        let moon = image.texture::<Srgb>(gl, "moon", Sampling::WORLD_MAP)?;
        let shaders =
            include_shaders!("../shared/mesh.vert", "../shared/globe.frag", "../shared/light.glsl");
        let globe = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 12.0, 4.8);

        Ok(move |frame: &Frame| {
            let spec = Spec {
                palette: Palette::named(frame.choice("palette", &KINDS.map(|name| (name, name)))),
                relief: Some(frame.variable("relief", 0.01, 0.0..=0.2)),
                ..Spec::new(frame.variable("seed", 5, 0..=u64::MAX))
            };
            if spec != *planet.spec() {
                planet = Planet::new(frame.gl, spec)?;
            }
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            let angle = frame.variable("sun", -45.0_f32, -180.0..=180.0).to_radians();
            let scene =
                Scene::new(frame.size, &camera, vec3(angle.sin(), 0.3, angle.cos()).normalize());

            // Our own solid things come first, because the planet's air blends with what is behind it.
            let phase = frame.variable("moon", 25.0_f32, -180.0..=180.0).to_radians();
            let around = glm::rotation(phase + 0.15 * frame.time, &Vec3::y());
            globe.set(
                "model",
                around * glm::translation(&vec3(0.0, 0.0, 1.7)) * Mat4::new_scaling(0.22),
            )?;
            globe.set("view_projection", scene.projection * scene.view)?;
            globe.set("sun", scene.sun)?;
            globe.set("map", moon.bind(0))?;
            ball.draw(&globe)?;

            let rotation = glm::quat_angle_axis(0.05 * frame.time, &Vec3::y());
            let body = Body { rotation, ..planet.at(Vec3::zeros(), 1.0) };
            renderer.draw(&scene, &[body])?;
            Ok(())
        })
    })
}
