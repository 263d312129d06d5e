//! Lesson 9: a surface is as bright as it faces the sun, and its normal says which way it faces.

use framework::app::{self, Frame};
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Program, State};
use framework::glm::{self, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;

fn main() -> std::process::ExitCode {
    app::run_smooth("Normals and diffuse light", |gl| {
        let cube = SharedMesh::new(gl, &MeshData::cube())?;
        let ball = SharedMesh::new(gl, &MeshData::sphere(48))?;
        let ring = SharedMesh::new(gl, &MeshData::torus(0.3, 96, 48))?;
        let program = Program::new(gl, &include_shaders!("diffuse.vert", "diffuse.frag"))?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 10.0, 8.2);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            program.set("view_projection", camera.view_projection(frame.size))?;

            let angle = frame.variable("sun", -50.0_f32, -180.0..=180.0).to_radians();
            program.set("sun", vec3(angle.sin(), 0.6, angle.cos()).normalize())?;
            program.set("ambient", frame.variable("ambient", 0.12, 0.0..=1.0))?;
            program.set("show_normals", frame.switch("normals", false))?;

            let tumble = glm::rotation(0.7 + 0.4 * frame.time, &vec3(1.0, 0.7, 0.0));
            let squash = frame.variable("squash", 1.0, 0.1..=1.0);
            for (mesh, x, size, paint) in [
                (&cube, -2.5, 0.68, [0.95, 0.5, 0.2]),
                (&ball, 0.0, 1.15, [0.9, 0.88, 0.82]),
                (&ring, 2.5, 1.1, [0.25, 0.6, 1.0]),
            ] {
                let shape = glm::scaling(&vec3(size, size * squash, size));
                program.set("model", glm::translation(&vec3(x, 0.0, 0.0)) * tumble * shape)?;
                program.set("paint", paint)?;
                mesh.draw(&program)?;
            }
            Ok(())
        })
    })
}
