//! Lesson 41: less of the sky reaches a corner. Each pixel looks at its neighbours in the G-buffer
//! to guess how much.

use framework::app::{self, Frame};
use framework::assets::Model;
use framework::camera::Orbit;
use framework::gl::{Attachment, Depth, Framebuffer, Half, Primitive, Program, Sampling, State};
use framework::gl::{Texture, VertexArray};
use framework::glm::{Mat4, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;

fn main() -> std::process::ExitCode {
    app::run("Ambient occlusion", |gl| {
        let model = Model::decode(include_bytes!("../shared/base.glb"))?;
        let base = SharedMesh::new(gl, &model.merged())?;
        let geometry =
            Program::new(gl, &include_shaders!("../shared/mesh.vert", "../shared/g_buffer.frag"))?;
        let positions = Texture::<[f32; 4]>::with_size(gl, "positions", [1, 1], Sampling::NEAREST)?;
        let image =
            |label| Texture::<Half<[f32; 4]>>::with_size(gl, label, [1, 1], Sampling::NEAREST);
        let (normals, colours) = (image("normals")?, image("colours")?);
        let depths = Attachment::renderbuffer::<Depth>(gl, [1, 1], 1)?;
        let parts = [positions.attachment(), normals.attachment(), colours.attachment(), depths];
        let g_buffer = Framebuffer::with_attachments(gl, "G-buffer", &parts)?;

        let openness = Texture::<u8>::with_size(gl, "openness", [1, 1], Sampling::NEAREST)?;
        let guesses = Framebuffer::with_attachments(gl, "openness", &[openness.attachment()])?;
        let screen = VertexArray::new(gl, "screen", &[], None)?;
        let shaders =
            include_shaders!("../shared/screen.vert", "occlusion.frag", "../shared/sampling.glsl");
        let occlusion = Program::new(gl, &shaders)?;
        let shaders =
            include_shaders!("../shared/screen.vert", "lighting.frag", "../shared/light.glsl");
        let lighting = Program::new(gl, &shaders)?;
        let mut orbit = Orbit { target: vec3(0.2, 0.6, 0.0), ..Orbit::new(5.0, 19.0, 10.8) };

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            g_buffer.resize(frame.size)?;
            g_buffer.bind();
            frame.gl.clear_colour([0.0; 4]);
            frame.gl.clear_depth(1.0);
            frame.gl.set_state(State::SOLID);
            geometry.set("view_projection", camera.view_projection(frame.size))?;
            geometry.set("model", Mat4::identity())?;
            base.draw(&geometry)?;

            frame.gl.set_state(State::FLAT);
            for program in [&occlusion, &lighting] {
                program.set("positions", positions.bind(0))?;
                program.set("normals", normals.bind(1))?;
            }
            guesses.resize(frame.size)?;
            guesses.bind();
            occlusion.set("view_projection", camera.view_projection(frame.size))?;
            occlusion.set("eye", camera.eye())?;
            occlusion.set("radius", frame.variable("radius", 0.8, 0.01..=3.0))?;
            occlusion.set("samples", frame.variable("samples", 12, 1..=128))?;
            screen.draw(&occlusion, Primitive::Triangles, 0..3)?;

            frame.target.bind();
            lighting.set("colours", colours.bind(2))?;
            lighting.set("openness", openness.bind(3))?;
            lighting.set("blur", frame.switch("blur", true))?;
            lighting.set("has_paint", frame.switch("paint", true))?;
            lighting.set("strength", frame.variable("strength", 3.0, 0.0..=8.0))?;
            screen.draw(&lighting, Primitive::Triangles, 0..3)?;
            Ok(())
        })
    })
}
