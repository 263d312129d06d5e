//! Lesson 10: a smooth surface mirrors the sun as a highlight, which moves with the eye. A material
//! says how strong it is, how tight, and of what colour.

use framework::app::{self, Frame};
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Program, State};
use framework::glm::{self, Mat4, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;

struct Material {
    diffuse: [f32; 3],
    specular: [f32; 3],
    shininess: f32,
}

fn main() -> std::process::ExitCode {
    app::run_smooth("Highlights and materials", |gl| {
        let ball = SharedMesh::new(gl, &MeshData::sphere(48))?;
        let ring = SharedMesh::new(gl, &MeshData::torus(0.12, 96, 24))?;
        let shaders = include_shaders!("../shared/mesh.vert", "material.frag");
        let program = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 8.0, 9.5);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            program.set("view_projection", camera.view_projection(frame.size))?;
            program.set("eye", camera.eye())?;
            let angle = frame.variable("sun", -40.0_f32, -180.0..=180.0).to_radians();
            program.set("sun", vec3(angle.sin(), 0.6, angle.cos()).normalize())?;
            program.set(
                "use_halfway",
                frame.choice("highlight", &[("blinn", true), ("phong", false)]),
            )?;

            let shininess = frame.variable("shininess", 40.0, 1.0..=1000.0);
            let chalk = Material { diffuse: [0.85, 0.82, 0.78], specular: [0.0; 3], shininess };
            let plastic = Material { diffuse: [0.8, 0.12, 0.1], specular: [0.6; 3], shininess };
            let gold = Material {
                diffuse: [0.42, 0.27, 0.06],
                specular: [1.0, 0.8, 0.35],
                shininess: 0.3 * shininess,
            };
            let ice = Material {
                diffuse: [0.15, 0.42, 0.75],
                specular: [1.0; 3],
                shininess: 8.0 * shininess,
            };
            for (material, x) in [(chalk, -3.1), (plastic, -1.03), (gold, 1.03), (ice, 3.1)] {
                program.set("material.diffuse", material.diffuse)?;
                program.set("material.specular", material.specular)?;
                program.set("material.shininess", material.shininess)?;
                let place = glm::translation(&vec3(x, 0.0, 0.0));
                program.set("model", place * Mat4::new_scaling(0.68))?;
                ball.draw(&program)?;
                let tilt = glm::rotation(0.9 + 0.3 * frame.time.sin(), &vec3(0.6, 0.0, 1.0));
                program.set("model", place * tilt * Mat4::new_scaling(1.1))?;
                ring.draw(&program)?;
            }
            Ok(())
        })
    })
}
