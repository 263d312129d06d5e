//! Lesson 35: a lamp shines every way, so its shadow map is a cube map. Each texel holds the
//! distance to the nearest thing in that direction.

#[path = "../shared/cube_map.rs"]
mod cube_map;

use framework::app::{self, Frame};
use framework::assets::Model;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Depth, Program, Sampling, State, Texture, Wrap};
use framework::glm::{self, Mat4, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;

/// The distance that is stored as 1.
const REACH: f32 = 20.0;

fn main() -> std::process::ExitCode {
    app::run_smooth("A point light's shadows", |gl| {
        let model = Model::decode(include_bytes!("../shared/base.glb"))?;
        let base = SharedMesh::new(gl, &model.merged())?;
        let ball = SharedMesh::new(gl, &MeshData::sphere(16))?;
        let sampling = Sampling::SHADOW.wrapped(Wrap::ClampToEdge);
        let distances = Texture::<Depth>::cube(gl, "distances", 512, sampling)?;
        let faces = cube_map::faces(gl, &distances.attachment())?;
        let from_lamp =
            Program::new(gl, &include_shaders!("../shared/mesh.vert", "distance.frag"))?;
        let shaders =
            include_shaders!("../shared/mesh.vert", "shadowed.frag", "../shared/light.glsl");
        let from_camera = Program::new(gl, &shaders)?;
        let bulb =
            Program::new(gl, &include_shaders!("../shared/mesh.vert", "../shared/glow.frag"))?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit { target: vec3(0.2, 0.5, 0.0), ..Orbit::new(5.0, 24.0, 10.5) };

        Ok(move |frame: &Frame| {
            let height = frame.variable("height", 0.58, 0.15..=3.0);
            let lamp = vec3(0.2 * frame.time.sin(), height, 0.2 * frame.time.cos());
            for program in [&from_lamp, &from_camera] {
                program.set("model", Mat4::identity())?;
                program.set("lamp", lamp)?;
                program.set("reach", REACH)?;
            }
            frame.gl.set_state(State::SOLID);
            let has_shadows = frame.switch("shadows", true);
            cube_map::draw_faces(&faces, lamp, |view_projection| {
                frame.gl.clear_depth(1.0);
                from_lamp.set("view_projection", view_projection)?;
                if has_shadows {
                    base.draw(&from_lamp)?;
                }
                Ok(())
            })?;

            frame.target.bind();
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            from_camera.set("view_projection", camera.view_projection(frame.size))?;
            from_camera.set("distances", distances.bind(0))?;
            from_camera.set("bias", frame.variable("bias", 0.008, 0.0..=0.2))?;
            base.draw(&from_camera)?;

            bulb.set("view_projection", camera.view_projection(frame.size))?;
            bulb.set("model", glm::translation(&lamp) * Mat4::new_scaling(0.1))?;
            bulb.set("glow", [1.0, 0.97, 0.85])?;
            ball.draw(&bulb)?;
            Ok(())
        })
    })
}
