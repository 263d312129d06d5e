//! Lesson 24: panes of coloured glass circle a moon. Each is mixed with what is behind it, so the
//! farthest must be drawn first.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Blend, Program, Sampling, Srgb, State};
use framework::glm::{self, Mat4, Vec3, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;
use std::f32::consts::{PI, TAU};

const PANES: u32 = 14;

fn main() -> std::process::ExitCode {
    app::run_smooth("Blending", |gl| {
        let ball = SharedMesh::new(gl, &MeshData::sphere(48))?;
        let pane = SharedMesh::new(gl, &MeshData::plane(1))?;
        let image = Image::decode(include_bytes!("../shared/moon.jpg"))?;
        let moon = image.texture::<Srgb>(gl, "moon", Sampling::WORLD_MAP)?;
        let shaders =
            include_shaders!("../shared/mesh.vert", "../shared/globe.frag", "../shared/light.glsl");
        let globe = Program::new(gl, &shaders)?;
        let glass = Program::new(gl, &include_shaders!("../shared/mesh.vert", "glass.frag"))?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 14.0, 6.2);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            globe.set("view_projection", camera.view_projection(frame.size))?;
            globe.set("model", glm::rotation(0.1 * frame.time, &Vec3::y()))?;
            globe.set("map", moon.bind(0))?;
            ball.draw(&globe)?;

            // Each pane lies flat at first. It is stood up, turned like a vane, and carried round.
            let upright = glm::rotation(0.9, &Vec3::y()) * glm::rotation(PI / 2.0, &Vec3::x());
            let mut panes = Vec::new();
            for number in 0..PANES {
                let angle = TAU * number as f32 / PANES as f32;
                let around = glm::rotation(angle + 0.15 * frame.time, &Vec3::y());
                let place = around * glm::translation(&vec3(0.0, 0.0, 1.8));
                let colour = [0.0, 2.1, 4.2].map(|phase| 0.55 + 0.45 * (2.0 * angle + phase).cos());
                panes.push((place * upright * Mat4::new_scaling(0.5), colour));
            }
            if frame.switch("sort", true) {
                let distance = |model: &Mat4| (model.column(3).xyz() - camera.eye()).norm();
                panes.sort_by(|(one, _), (other, _)| distance(other).total_cmp(&distance(one)));
            }

            frame.gl.set_state(State {
                blend: true,
                blend_func: frame.choice("blend", &[("alpha", Blend::ALPHA), ("add", Blend::ADD)]),
                depth_test: true,
                depth_write: frame.switch("depth_write", false),
                ..State::FLAT
            });
            glass.set("view_projection", camera.view_projection(frame.size))?;
            glass.set("alpha", frame.variable("alpha", 0.45, 0.0..=1.0))?;
            for (model, colour) in panes {
                glass.set("model", model)?;
                glass.set("colour", colour)?;
                pane.draw(&glass)?;
            }
            Ok(())
        })
    })
}
