//! Lesson 26: the scene is drawn into a texture. A second pass shows that, and is free to change
//! it.

use framework::app::{self, Frame};
use framework::assets::Model;
use framework::camera::Orbit;
use framework::gl::{Attachment, Depth, Framebuffer, Primitive, Program, Sampling, State};
use framework::gl::{Texture, VertexArray};
use framework::glm::{Mat4, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;

/// The weights of a pixel, in the middle, and of its eight neighbours.
type Kernel = [f32; 9];

const EDGES: Kernel = [-1.0, -1.0, -1.0, -1.0, 8.0, -1.0, -1.0, -1.0, -1.0];
const SHARPEN: Kernel = [0.0, -1.0, 0.0, -1.0, 5.0, -1.0, 0.0, -1.0, 0.0];
const BLUR: Kernel = [1.0 / 9.0; 9];
/// Each with whether it is shown as white lines on blue.
const EFFECTS: [(&str, (Kernel, bool)); 3] =
    [("edges", (EDGES, true)), ("sharpen", (SHARPEN, false)), ("blur", (BLUR, false))];

fn main() -> std::process::ExitCode {
    app::run("Framebuffers and post-processing", |gl| {
        let model = Model::decode(include_bytes!("../shared/base.glb"))?;
        let base = SharedMesh::new(gl, &model.merged())?;
        let shaders =
            include_shaders!("../shared/mesh.vert", "../shared/solid.frag", "../shared/light.glsl");
        let solid = Program::new(gl, &shaders)?;

        // Each frame gives these their size.
        let picture = Texture::<[u8; 4]>::with_size(gl, "picture", [1, 1], Sampling::LINEAR)?;
        let depths = Attachment::renderbuffer::<Depth>(gl, [1, 1], 1)?;
        let scene = Framebuffer::with_attachments(gl, "scene", &[picture.attachment(), depths])?;

        let screen = VertexArray::new(gl, "screen", &[], None)?;
        let effects = Program::new(gl, &include_shaders!("../shared/screen.vert", "effects.frag"))?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit { target: vec3(0.2, 0.8, 0.0), ..Orbit::new(5.0, 16.0, 10.5) };

        Ok(move |frame: &Frame| {
            let scale = frame.variable("scale", 2.0, 0.05..=2.0);
            scene.resize(frame.size.map(|side| (side as f32 * scale).ceil() as u32))?;
            scene.bind();
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(scene.size(), &camera)?;
            frame.gl.set_state(State::SOLID);
            solid.set("view_projection", camera.view_projection(frame.size))?;
            solid.set("eye", camera.eye())?;
            solid.set("model", Mat4::identity())?;
            base.draw(&solid)?;

            frame.target.bind();
            frame.gl.set_state(State::FLAT);
            let (kernel, blueprint) = frame.choice("effect", &EFFECTS);
            effects.set("kernel", kernel)?;
            effects.set("blueprint", blueprint)?;
            effects.set("picture", picture.bind(0))?;
            effects.set("pixel_size", frame.size.map(|side| 1.0 / side as f32))?;
            effects.set("split", frame.variable("split", 0.5, 0.0..=1.0))?;
            screen.draw(&effects, Primitive::Triangles, 0..3)?;
            Ok(())
        })
    })
}
