//! A shape of one's own: three tori share five buffers, and each has its own heights.
//! `docs/extending.md` walks through it.

use framework::app::{self, Frame};
use framework::camera::Camera;
use framework::geometry::MeshData;
use framework::gl::{Program, State};
use framework::glm::{self, Vec3};
use framework::include_shaders;
use framework::mesh::{Marble, SharedMesh};
use framework::noise::{Batch, Landscape};
use std::f32::consts::TAU;

fn torus(around: u32, across: u32) -> MeshData {
    let mut mesh = MeshData::default();
    for row in 0..=across {
        for column in 0..=around {
            // The last row and column repeat the first, to the bit, with other UVs.
            let (x, z) = (TAU * (column % around) as f32 / around as f32).sin_cos();
            let (down, out) = (TAU * (row % across) as f32 / across as f32).sin_cos();
            let normal = Vec3::new(x * out, -down, z * out);
            mesh.positions.push((Vec3::new(x, 0.0, z) * 0.8 + normal * 0.3).into());
            mesh.normals.push(normal.into());
            mesh.colours.push([255; 4]);
            mesh.uvs.push([column as f32 / around as f32, row as f32 / across as f32]);
            if row < across && column < around {
                let top = row * (around + 1) + column;
                let bottom = top + around + 1;
                mesh.indices.extend([top, bottom, top + 1, top + 1, bottom, bottom + 1]);
            }
        }
    }
    mesh
}

fn main() -> std::process::ExitCode {
    app::run_smooth("Three tori on five buffers", |gl| {
        let data = torus(256, 96);
        let mesh = SharedMesh::new(gl, &data)?;
        let mut tori = Vec::new();
        for heights in Batch::new(Landscape::default()).heights(&data.positions, &[1, 2, 3]) {
            tori.push(Marble::new(&mesh, &heights)?);
        }
        let stages =
            include_shaders!("20_relief/relief.vert", "20_relief/relief.frag", "shared/light.glsl");
        let program = Program::new(gl, &stages)?;
        program.set("relief", 0.1)?;
        program.set("true_normals", true)?;

        Ok(move |frame: &Frame| {
            frame.gl.clear([0.05, 0.06, 0.09]);
            frame.gl.set_state(State::SOLID);
            let camera = Camera::orbit(0.0, 45.0, 8.5);
            program.set("view_projection", camera.view_projection(frame.size))?;
            for (torus, x) in tori.iter().zip([-2.5, 0.0, 2.5]) {
                let turn = glm::rotation(0.4 * frame.time, &Vec3::y());
                program.set("model", glm::translation(&(Vec3::x() * x)) * turn)?;
                torus.draw(&program, 0)?;
            }
            Ok(())
        })
    })
}
