//! Lesson 39: the scene is blurred down a chain of smaller images and back up. A little of the blur
//! is added to it, so that bright things glow.

use framework::app::{self, Frame};
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Attachment, Blend, Context, Depth, Framebuffer, Half, Primitive, Program};
use framework::gl::{Sampling, State, Texture, VertexArray};
use framework::glm::{self, Mat4, vec3};
use framework::mesh::SharedMesh;
use framework::{Result, include_shaders};

type Light = Half<[f32; 4]>;

/// A texture, and a framebuffer that draws into it. Each frame gives them their size.
fn image(gl: &Context) -> Result<(Texture<Light>, Framebuffer)> {
    let texture = Texture::with_size(gl, "blur", [1, 1], Sampling::LINEAR)?;
    let framebuffer = Framebuffer::with_attachments(gl, "blur", &[texture.attachment()])?;
    Ok((texture, framebuffer))
}

fn main() -> std::process::ExitCode {
    app::run("Bloom", |gl| {
        let ring = SharedMesh::new(gl, &MeshData::torus(0.022, 128, 12))?;
        let ball = SharedMesh::new(gl, &MeshData::sphere(32))?;
        let glowing = Program::new(gl, &include_shaders!("../shared/mesh.vert", "glowing.frag"))?;
        let samples = [
            Attachment::renderbuffer::<Light>(gl, [1, 1], 4)?,
            Attachment::renderbuffer::<Depth>(gl, [1, 1], 4)?,
        ];
        let scene = Framebuffer::with_attachments(gl, "scene", &samples)?;
        let chain = (0..7).map(|_| image(gl)).collect::<Result<Vec<_>>>()?;
        let screen = VertexArray::new(gl, "screen", &[], None)?;
        let blur = Program::new(gl, &include_shaders!("../shared/screen.vert", "blur.frag"))?;
        let shaders =
            include_shaders!("../shared/screen.vert", "develop.frag", "../shared/light.glsl");
        let develop = Program::new(gl, &shaders)?;
        let mut orbit = Orbit::new(30.0, 18.0, 6.2);

        Ok(move |frame: &Frame| {
            scene.resize(frame.size)?;
            scene.bind();
            frame.gl.clear([0.0003, 0.0005, 0.0015]);
            frame.gl.set_state(State::SOLID);
            glowing
                .set("view_projection", orbit.follow(frame.input).view_projection(frame.size))?;
            let brightness = frame.variable("brightness", 1.0, 0.0..=20.0);
            for (mesh, size, axis, glow) in [
                (&ball, 0.55, vec3(1.0, 1.0, 0.0), vec3(0.0, 0.0, 0.0)),
                (&ring, 0.9, vec3(1.0, 0.0, 0.2), vec3(9.0, 2.2, 0.3)),
                (&ring, 1.15, vec3(0.5, 0.2, -1.0), vec3(0.3, 3.0, 9.0)),
                (&ring, 1.4, vec3(0.3, 0.8, 1.0), vec3(5.0, 0.3, 3.5)),
            ] {
                let turn = glm::rotation(0.9 + 0.6 * frame.time / size, &axis);
                glowing.set("model", turn * Mat4::new_scaling(size))?;
                glowing.set("glow", glow * brightness)?;
                mesh.draw(&glowing)?;
            }

            for (halvings, (_, framebuffer)) in chain.iter().enumerate() {
                framebuffer.resize(frame.size.map(|side| (side >> halvings).max(1)))?;
            }
            scene.copy_to(&chain[0].1);
            let blur_into = |from: usize, to: usize| {
                chain[to].1.bind();
                blur.set("image", chain[from].0.bind(0))?;
                screen.draw(&blur, Primitive::Triangles, 0..3)
            };
            let levels = frame.variable("levels", 6, 1..=6);
            frame.gl.set_state(State::FLAT);
            (1..=levels).try_for_each(|level| blur_into(level - 1, level))?;
            // On the way back each image is added to the next larger, so narrow and wide glows sum up.
            frame.gl.set_state(State { blend: true, blend_func: Blend::ADD, ..State::FLAT });
            (2..=levels).rev().try_for_each(|level| blur_into(level, level - 1))?;

            frame.target.bind();
            frame.gl.set_state(State::FLAT);
            develop.set("scene", chain[0].0.bind(0))?;
            develop.set("blurred", chain[1].0.bind(1))?;
            develop.set("bloom", frame.variable("bloom", 0.1, 0.0..=1.0))?;
            screen.draw(&develop, Primitive::Triangles, 0..3)?;
            Ok(())
        })
    })
}
