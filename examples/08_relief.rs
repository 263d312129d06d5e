//! Lesson 8: heights displace the sphere, and then its normals must change too.
//!
//! Both marbles have the same shape. The left one is lit with the normals of a plain sphere.

use framework::app::{self, Frame};
use framework::camera::Camera;
use framework::geometry::{Sphere, Topology};
use framework::gl::{Program, State};
use framework::glm::{self, Vec3};
use framework::include_shader;
use framework::mesh::{Marble, SharedMesh};
use framework::noise::{Batch, Fractal, Landscape};

fn main() -> std::process::ExitCode {
    app::run("Displacement and its normals", |gl| {
        let sphere = Sphere::new(192, 384)?;
        let fractal = Fractal { octaves: 4, frequency: 1.0, ..Fractal::default() };
        let batch = Batch::new(Landscape { fractal, ..Landscape::default() });
        let mesh = SharedMesh::new(gl, &sphere.mesh(Topology::List))?;
        let marble = Marble::new(&mesh, &batch.heights(&sphere.grid(), &[7])[0])?;
        let stages = [include_shader!("08_relief.vert"), include_shader!("08_relief.frag")];
        let program = Program::new(gl, &stages)?;

        Ok(move |frame: &Frame| {
            frame.gl.clear([0.05, 0.06, 0.09]);
            frame.gl.set_state(State::SOLID);
            let camera = Camera::orbit(0.0, 0.0, 5.6);
            program.set("view_projection", camera.view_projection(frame.size))?;
            program.set("relief", 0.15)?;
            for (x, true_normals) in [(-1.25, false), (1.25, true)] {
                let turn = glm::rotation(0.3 * frame.time, &Vec3::y());
                program.set("model", glm::translation(&(Vec3::x() * x)) * turn)?;
                program.set("true_normals", true_normals)?;
                marble.draw(&program, 0)?;
            }
            Ok(())
        })
    })
}
