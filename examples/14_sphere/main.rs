//! Lesson 14: a sphere is a grid of vertices, wrapped around a ball.

use framework::app::{self, Frame};
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Program, State};
use framework::glm::{self, Vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;
use std::f32::consts::{PI, TAU};

fn sphere([cuts, slices]: [u32; 2]) -> MeshData {
    let (mut mesh, rings) = (MeshData::default(), cuts + 1);
    for row in 0..=rings {
        for column in 0..=slices {
            let (u, v) = (column as f32 / slices as f32, row as f32 / rings as f32);
            let (longitude, from_pole) = (TAU * u, PI * v);
            let (radius, y) = (from_pole.sin(), from_pole.cos());
            let position = [radius * longitude.sin(), y, radius * longitude.cos()];
            mesh.positions.push(position);
            mesh.normals.push(position);
            mesh.uvs.push([u, v]);
            let [red, green, blue] = position.map(|axis| (128.0 + 127.0 * axis) as u8);
            mesh.colours.push([red, green, blue, 255]);
        }
    }
    for row in 0..rings {
        for column in 0..slices {
            let top = row * (slices + 1) + column;
            let bottom = top + slices + 1;
            // At a pole, one of the two would have no area.
            if row > 0 {
                mesh.indices.extend([top, bottom, top + 1]);
            }
            if row < rings - 1 {
                mesh.indices.extend([top + 1, bottom, bottom + 1]);
            }
        }
    }
    mesh
}

fn main() -> std::process::ExitCode {
    app::run_smooth("A sphere of cuts and slices", |gl| {
        let mut made = [11, 20];
        let mut mesh = SharedMesh::new(gl, &sphere(made))?;
        let shaders = include_shaders!("sphere.vert", "sphere.frag", "../shared/light.glsl");
        let program = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 25.0, 4.4);

        Ok(move |frame: &Frame| {
            let wanted =
                [frame.variable("cuts", 11, 1..=500), frame.variable("slices", 20, 3..=1000)];
            if wanted != made {
                (mesh, made) = (SharedMesh::new(frame.gl, &sphere(wanted))?, wanted);
            }
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame
                .gl
                .set_state(State { wireframe: frame.switch("wireframe", false), ..State::SOLID });
            program.set("view_projection", camera.view_projection(frame.size))?;
            program.set("model", glm::rotation(0.3 * frame.time, &Vec3::y()))?;
            program.set("facets", frame.switch("facets", true))?;
            mesh.draw(&program)?;
            Ok(())
        })
    })
}
