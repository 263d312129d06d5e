//! Lesson 8: a crate, and the usual ways to lose it. Press F1, type `mistake` and a space, and
//! press Tab.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Compare, Program, Rect, Sampling, State, Stencil};
use framework::glm::{self, Mat4, Vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;

#[rustfmt::skip]
const MISTAKES: [&str; 15] = [
    "none", "winding", "inside", "away", "order", "near", "far", "zero", "nan", "degrees", "depth",
    "stencil", "scissor", "clear_last", "dropped",
];

fn main() -> std::process::ExitCode {
    app::run_smooth("When the screen is black", |gl| {
        let mut data = MeshData::cube();
        let cube = SharedMesh::new(gl, &data)?;
        data.indices.reverse();
        let inside_out = SharedMesh::new(gl, &data)?;
        let image = Image::decode(include_bytes!("../shared/crate.png"))?;
        let map = image.texture::<[u8; 4]>(gl, "map", Sampling::TRILINEAR)?;
        let program = Program::new(gl, &include_shaders!("crate.vert", "crate.frag"))?;
        let mut orbit = Orbit::new(30.0, 25.0, 3.9);

        Ok(move |frame: &Frame| {
            let mistake = frame.choice("mistake", &MISTAKES.map(|name| (name, name)));
            match mistake {
                "depth" => frame.gl.clear_colour([0.02, 0.025, 0.04, 1.0]),
                _ => frame.gl.clear([0.02, 0.025, 0.04]),
            }
            let corner = Rect { corner: [0, 0], size: [8, 8] };
            frame.gl.set_state(State {
                stencil: (mistake == "stencil").then_some(Stencil::test(Compare::Equal, 1)),
                scissor: (mistake == "scissor").then_some(corner),
                ..State::SOLID
            });

            let (eye, centre) = (orbit.follow(frame.input).eye(), Vec3::zeros());
            let view = match mistake {
                "inside" => glm::look_at(&(eye * 0.1), &centre, &Vec3::y()),
                "away" => glm::look_at(&eye, &(eye * 2.0), &Vec3::y()),
                "nan" => glm::look_at(&eye, &eye, &Vec3::y()),
                _ => glm::look_at(&eye, &centre, &Vec3::y()),
            };
            let projection = match mistake {
                "near" => glm::perspective(frame.aspect(), 1.0, 10.0, 100.0),
                "far" => glm::perspective(frame.aspect(), 1.0, 0.1, 1.0),
                "degrees" => glm::perspective(frame.aspect(), 60.0, 0.1, 100.0),
                _ => glm::perspective(frame.aspect(), 1.0, 0.1, 100.0),
            };
            let both = if mistake == "order" { view * projection } else { projection * view };
            program.set("view_projection", both)?;
            let model = if mistake == "zero" { Mat4::zeros() } else { Mat4::identity() };
            program.set("model", model)?;

            program.set("map", map.bind(0))?;
            if mistake == "dropped" {
                let brief = image.texture::<[u8; 4]>(frame.gl, "brief", Sampling::LINEAR)?;
                program.set("map", brief.bind(0))?;
            }
            if mistake == "winding" { &inside_out } else { &cube }.draw(&program)?;
            if mistake == "clear_last" {
                frame.gl.clear([0.02, 0.025, 0.04]);
            }
            Ok(())
        })
    })
}
