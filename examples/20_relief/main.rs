//! Lesson 20: heights displace the sphere, and then its normals must change too. Both marbles have
//! the same shape, and the left one is lit with the normals of a plain sphere.

use framework::app::{self, Frame};
use framework::camera::Orbit;
use framework::geometry::{Sphere, Topology};
use framework::gl::{Program, State};
use framework::glm::{self, Vec3, vec3};
use framework::include_shaders;
use framework::mesh::{Marble, SharedMesh};
use framework::noise::{Batch, Fractal, Landscape};
use framework::planet::Stars;

fn main() -> std::process::ExitCode {
    app::run_smooth("Displacement and its normals", |gl| {
        let sphere = Sphere::new(256, 512)?;
        let fractal = Fractal { octaves: 5, frequency: 1.0, ..Fractal::default() };
        let batch = Batch::new(Landscape { fractal, ..Landscape::default() });
        let mesh = SharedMesh::new(gl, &sphere.mesh(Topology::List))?;
        let marble = Marble::new(&mesh, &batch.heights(&sphere.grid(), &[7])[0])?;
        let shaders = include_shaders!("relief.vert", "relief.frag", "../shared/light.glsl");
        let program = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 0.0, 5.6);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            program.set("view_projection", camera.view_projection(frame.size))?;
            program.set("relief", frame.variable("relief", 0.15, 0.0..=0.5))?;
            let level = frame.variable("level", 1, 0..=12);
            let spin = glm::rotation(0.3 * frame.time, &Vec3::y());
            for (x, true_normals) in [(-1.25, false), (1.25, true)] {
                program.set("model", glm::translation(&vec3(x, 0.0, 0.0)) * spin)?;
                program.set("true_normals", true_normals)?;
                marble.draw(&program, level)?;
            }
            Ok(())
        })
    })
}
