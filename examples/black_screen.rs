//! A textured cube, and the usual ways to lose it. Press F1, type `mistake` and press Tab, or start
//! it with `-c "mistake winding"`. `docs/black-screen.md` lists what each one says.

use framework::app::{self, Frame};
use framework::camera::Orbit;
use framework::console::Choice;
use framework::geometry::MeshData;
use framework::gl::{Compare, Program, Rect, Sampling, State, Stencil, Texture};
use framework::glm::{self, Mat4, Vec3};
use framework::include_shader;
use framework::mesh::SharedMesh;

#[rustfmt::skip]
const MISTAKES: [&str; 15] = [
    "none", "winding", "inside", "away", "order", "near", "far", "zero", "nan", "degrees", "depth",
    "stencil", "scissor", "clear_last", "dropped",
];

fn main() -> std::process::ExitCode {
    app::run("When the screen is black", |gl| {
        let mut data = MeshData::cube();
        let cube = SharedMesh::new(gl, &data)?;
        data.indices.reverse();
        let inside_out = SharedMesh::new(gl, &data)?;
        let squares: Vec<[u8; 3]> =
            (0..25).map(|n| if n % 2 == 0 { [240, 150, 50] } else { [40, 70, 120] }).collect();
        let checks = Texture::new(gl, "checks", [5, 5], Sampling::NEAREST, &squares)?;
        let program = Program::new(
            gl,
            &[include_shader!("black_screen.vert"), include_shader!("black_screen.frag")],
        )?;
        let mut orbit = Orbit::new(30.0, 25.0, 4.2);

        Ok(move |frame: &Frame| {
            let mistake =
                frame.variable("mistake", "none", Choice::new(&MISTAKES.map(|name| (name, name))));
            match mistake {
                "depth" => frame.gl.clear_colour([0.05, 0.06, 0.09, 1.0]),
                _ => frame.gl.clear([0.05, 0.06, 0.09]),
            }
            frame.gl.set_state(match mistake {
                "stencil" => {
                    State { stencil: Some(Stencil::test(Compare::Equal, 1)), ..State::SOLID }
                }
                "scissor" => {
                    State { scissor: Some(Rect { corner: [0, 0], size: [8, 8] }), ..State::SOLID }
                }
                _ => State::SOLID,
            });

            let (eye, centre) = (orbit.follow(frame.input).eye(), Vec3::zeros());
            let view = match mistake {
                "inside" => glm::look_at(&(eye * 0.1), &centre, &Vec3::y()),
                "away" => glm::look_at(&eye, &(eye * 2.0), &Vec3::y()),
                "nan" => glm::look_at(&eye, &eye, &Vec3::y()),
                _ => glm::look_at(&eye, &centre, &Vec3::y()),
            };
            let aspect = frame.size[0] as f32 / frame.size[1] as f32;
            let projection = match mistake {
                "near" => glm::perspective(aspect, 1.0, 10.0, 100.0),
                "far" => glm::perspective(aspect, 1.0, 0.1, 1.0),
                "degrees" => glm::perspective(aspect, 60.0, 0.1, 100.0),
                _ => glm::perspective(aspect, 1.0, 0.1, 100.0),
            };
            program.set(
                "view_projection",
                if mistake == "order" { view * projection } else { projection * view },
            )?;
            program
                .set("model", if mistake == "zero" { Mat4::zeros() } else { Mat4::identity() })?;
            program.set(
                "image",
                match mistake {
                    "dropped" => {
                        Texture::new(frame.gl, "brief", [5, 5], Sampling::NEAREST, &squares)?
                            .bind(0)
                    }
                    _ => checks.bind(0),
                },
            )?;

            if mistake == "winding" { &inside_out } else { &cube }.draw(&program)?;
            if mistake == "clear_last" {
                frame.gl.clear([0.05, 0.06, 0.09]);
            }
            Ok(())
        })
    })
}
