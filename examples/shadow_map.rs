//! A shadow map: the scene is drawn twice. Seen from the sun, it leaves only its depths in a
//! texture. Seen from the camera, a point is in shadow if the sun saw something nearer.

use framework::app::{self, Frame};
use framework::camera::Orbit;
use framework::geometry::{MeshData, Sphere, Topology};
use framework::gl::{Depth, Framebuffer, Program, Sampling, State, Texture};
use framework::glm::{self, Vec3, vec3};
use framework::include_shader;
use framework::mesh::SharedMesh;

fn main() -> std::process::ExitCode {
    app::run("A shadow map", |gl| {
        let floor = SharedMesh::new(gl, &MeshData::plane(1))?;
        let cube = SharedMesh::new(gl, &MeshData::cube())?;
        let torus = SharedMesh::new(gl, &MeshData::torus(0.22, 96, 32))?;
        let ball = SharedMesh::new(gl, &Sphere::new(48, 96)?.mesh(Topology::List))?;

        let depths = Texture::<Depth>::with_size(gl, "depths", [2048; 2], Sampling::SHADOW)?;
        let shadow_map = Framebuffer::with_attachments(gl, "shadow map", &[depths.attachment()])?;
        let smooth = Framebuffer::new(gl, [1, 1], 4)?;
        let vertex = include_shader!("shadow_map.vert");
        // With no fragment shader, a draw still leaves its depths.
        let from_sun = Program::new(gl, std::slice::from_ref(&vertex))?;
        let from_camera = Program::new(gl, &[vertex, include_shader!("shadow_map.frag")])?;
        let mut orbit = Orbit { target: vec3(0.0, 0.7, 0.0), ..Orbit::new(25.0, 20.0, 9.5) };

        Ok(move |frame: &Frame| {
            let place = |centre: Vec3, size: Vec3| glm::translation(&centre) * glm::scaling(&size);
            let tumble = glm::rotation(0.6 + 0.5 * frame.time, &vec3(1.0, 0.0, 0.4));
            let scene = [
                (&floor, place(Vec3::zeros(), Vec3::repeat(40.0)), [0.42, 0.38, 0.35]),
                (&cube, place(vec3(-2.2, 1.1, -0.3), vec3(0.5, 1.1, 0.14)), [0.1, 0.12, 0.18]),
                (&torus, place(vec3(0.0, 1.3, 0.0), Vec3::repeat(1.0)) * tumble, [0.9, 0.36, 0.08]),
                (&ball, place(vec3(2.0, 0.55, 0.6), Vec3::repeat(0.55)), [0.12, 0.42, 0.7]),
            ];
            let draw_scene = |program: &Program| {
                scene.iter().try_for_each(|(mesh, model, colour)| {
                    program.set("model", model)?;
                    program.offer("colour", colour)?;
                    mesh.draw(program)
                })
            };

            let height = frame.variable("sun", 32.0_f32, 5.0..=85.0).to_radians();
            let sun = vec3(-0.96 * height.cos(), height.sin(), 0.28 * height.cos());
            // The sun's rays are parallel, so its view has no perspective.
            let sun_view = glm::ortho(-5.0, 5.0, -5.0, 5.0, -6.0, 30.0)
                * glm::look_at(&sun, &Vec3::zeros(), &Vec3::y());

            shadow_map.bind();
            frame.gl.clear_depth(1.0);
            // Depths are pushed back a little, or each surface would shade itself in stripes.
            let bias = frame.variable("bias", 3.0, 0.0..=100.0);
            frame.gl.set_state(State { polygon_offset: Some([bias, bias]), ..State::SOLID });
            from_sun.set("view_projection", sun_view)?;
            draw_scene(&from_sun)?;

            smooth.resize(frame.size)?;
            smooth.bind();
            frame.gl.clear([0.05, 0.06, 0.09]);
            frame.gl.set_state(State::SOLID);
            from_camera
                .set("view_projection", orbit.follow(frame.input).view_projection(frame.size))?;
            from_camera.set("sun", sun)?;
            from_camera.set("sun_view", sun_view)?;
            from_camera.set("depths", depths.bind(0))?;
            draw_scene(&from_camera)?;
            smooth.copy_to(frame.target);
            Ok(())
        })
    })
}
