//! Lesson 34: the scene is drawn twice. Seen from the sun, it leaves only its depths in a texture.
//! Seen from the camera, a point is in shadow if the sun saw something nearer.

use framework::app::{self, Frame};
use framework::assets::Model;
use framework::camera::Orbit;
use framework::gl::{Depth, Framebuffer, Program, Sampling, State, Texture};
use framework::glm::{self, Mat4, Vec3, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;

fn main() -> std::process::ExitCode {
    app::run_smooth("Shadow maps", |gl| {
        let model = Model::decode(include_bytes!("../shared/base.glb"))?;
        let base = SharedMesh::new(gl, &model.merged())?;
        let depths = Texture::<Depth>::with_size(gl, "depths", [1, 1], Sampling::SHADOW)?;
        let shadow_map = Framebuffer::with_attachments(gl, "shadow map", &[depths.attachment()])?;
        // With no fragment shader, a draw still leaves its depths.
        let from_sun = Program::new(gl, &include_shaders!("../shared/mesh.vert"))?;
        let shaders =
            include_shaders!("../shared/mesh.vert", "shadowed.frag", "../shared/light.glsl");
        let from_camera = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit { target: vec3(0.2, 0.6, 0.0), ..Orbit::new(5.0, 19.0, 11.0) };

        Ok(move |frame: &Frame| {
            let height = frame.variable("sun", 27.0_f32, 5.0..=85.0).to_radians();
            let turn = -1.35 + 0.05 * frame.time;
            let sun = vec3(turn.sin() * height.cos(), height.sin(), turn.cos() * height.cos());
            // The sun's rays are parallel, so its view has no perspective.
            let sun_view = glm::look_at(&(sun * 15.0), &Vec3::zeros(), &Vec3::y());
            let world_to_sun = glm::ortho(-8.0, 8.0, -8.0, 8.0, 0.0, 30.0) * sun_view;

            shadow_map.resize([frame.variable("resolution", 2048, 32..=4096); 2])?;
            shadow_map.bind();
            frame.gl.clear_depth(1.0);
            // Depths are pushed back a little, or each surface would shade itself in stripes.
            let bias = frame.variable("bias", 3.0, 0.0..=100.0);
            frame.gl.set_state(State { polygon_offset: Some([bias, bias]), ..State::SOLID });
            from_sun.set("view_projection", world_to_sun)?;
            from_sun.set("model", Mat4::identity())?;
            if frame.switch("shadows", true) {
                base.draw(&from_sun)?;
            }

            frame.target.bind();
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            from_camera.set("view_projection", camera.view_projection(frame.size))?;
            from_camera.set("model", Mat4::identity())?;
            from_camera.set("eye", camera.eye())?;
            from_camera.set("sun", sun)?;
            from_camera.set("world_to_sun", world_to_sun)?;
            from_camera.set("depths", depths.bind(0))?;
            from_camera.set("softness", frame.variable("softness", 1.0, 0.0..=5.0))?;
            base.draw(&from_camera)?;
            Ok(())
        })
    })
}
