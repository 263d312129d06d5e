//! Lesson 12: a far sun, three lamps and a spotlight shine on some cargo. Their light adds up.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Program, Sampling, State};
use framework::glm::{self, Mat4, Vec3, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;
use std::f32::consts::TAU;

const LAMPS: [[f32; 3]; 3] = [[1.0, 0.35, 0.1], [0.2, 1.0, 0.4], [0.15, 0.45, 1.0]];
const CRATES: [([f32; 3], f32); 3] =
    [([-0.6, 0.55, 0.0], 0.5), ([0.7, 0.55, -0.2], -0.2), ([0.1, 1.55, -0.1], 0.9)];

fn main() -> std::process::ExitCode {
    app::run_smooth("Kinds of light, and many of them", |gl| {
        let cube = SharedMesh::new(gl, &MeshData::cube())?;
        let ball = SharedMesh::new(gl, &MeshData::sphere(64))?;
        let image = Image::decode(include_bytes!("../shared/crate.png"))?;
        let cargo = image.texture::<[u8; 4]>(gl, "cargo", Sampling::TRILINEAR)?;
        let image = Image::decode(include_bytes!("../shared/moon.jpg"))?;
        let moon = image.texture::<[u8; 4]>(gl, "moon", Sampling::WORLD_MAP)?;
        let shaders =
            include_shaders!("../shared/mesh.vert", "lights.frag", "../shared/light.glsl");
        let lit = Program::new(gl, &shaders)?;
        let shaders = include_shaders!("../shared/mesh.vert", "../shared/glow.frag");
        let bulb = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit { target: vec3(0.0, 0.55, 0.0), ..Orbit::new(15.0, 24.0, 8.2) };

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            lit.set("view_projection", camera.view_projection(frame.size))?;
            bulb.set("view_projection", camera.view_projection(frame.size))?;
            lit.set("eye", camera.eye())?;

            lit.set("sun.direction", vec3(1.0, 0.5, 0.6).normalize())?;
            lit.set("sun.colour", vec3(0.5, 0.6, 1.0) * frame.variable("sun", 0.45, 0.0..=3.0))?;

            let strength = frame.variable("lamps", 3.5, 0.0..=20.0);
            for (number, colour) in LAMPS.into_iter().map(Vec3::from).enumerate() {
                let angle = 0.9 + TAU * number as f32 / 3.0 + 0.4 * frame.time;
                let position = vec3(2.5 * angle.sin(), 0.8, 2.0 * angle.cos());
                lit.set(&format!("lamps[{number}].position"), position)?;
                lit.set(&format!("lamps[{number}].colour"), colour * strength)?;
                bulb.set("model", glm::translation(&position) * Mat4::new_scaling(0.07))?;
                bulb.set("glow", colour.add_scalar(0.5))?;
                ball.draw(&bulb)?;
            }

            let cone = frame.variable("cone", 17.0_f32, 1.0..=80.0).to_radians();
            lit.set("spot.lamp.position", [-2.0, 4.0, 3.0])?;
            lit.set("spot.lamp.colour", Vec3::repeat(frame.variable("spot", 20.0, 0.0..=200.0)))?;
            lit.set("spot.direction", vec3(1.7, -3.6, -2.5).normalize())?;
            lit.set("spot.edges", [cone.cos(), (0.85 * cone).cos()])?;

            // The ground is the top of a moon that lies on its side.
            let on_side = glm::rotation(-1.5, &Vec3::x()) * Mat4::new_scaling(14.0);
            lit.set("model", glm::translation(&vec3(0.0, -13.9, 0.0)) * on_side)?;
            lit.set("map", moon.bind(0))?;
            ball.draw(&lit)?;
            lit.set("map", cargo.bind(0))?;
            for (centre, angle) in CRATES {
                let place = glm::translation(&centre.into()) * glm::rotation(angle, &Vec3::y());
                lit.set("model", place * Mat4::new_scaling(0.5))?;
                cube.draw(&lit)?;
            }
            Ok(())
        })
    })
}
