//! Bloom: the scene goes into a texture that can hold more than white. That is blurred down a chain
//! of smaller images and back up, and a little of the blur is added, so that bright things glow.

use framework::app::{self, Frame};
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Attachment, Blend, Context, Depth, Framebuffer, Half, Primitive};
use framework::gl::{Program, Sampling, State, Texture, VertexArray};
use framework::glm::{self, vec3};
use framework::mesh::SharedMesh;
use framework::{Result, include_shader};

type Light = Texture<Half<[f32; 4]>>;

/// A texture, and a framebuffer that draws into it. Each frame gives them their size.
fn image(gl: &Context, label: &'static str, more: &[Attachment]) -> Result<(Light, Framebuffer)> {
    let texture = Light::with_size(gl, label, [1, 1], Sampling::LINEAR)?;
    let framebuffer =
        Framebuffer::with_attachments(gl, label, &[&[texture.attachment()], more].concat())?;
    Ok((texture, framebuffer))
}

fn main() -> std::process::ExitCode {
    app::run("Bloom", |gl| {
        let ring = SharedMesh::new(gl, &MeshData::torus(0.03, 128, 16))?;
        let cube = SharedMesh::new(gl, &MeshData::cube())?;
        let glowing = Program::new(
            gl,
            &[include_shader!("shadow_map.vert"), include_shader!("bloom_scene.frag")],
        )?;

        let mut chain =
            vec![image(gl, "scene", &[Attachment::renderbuffer::<Depth>(gl, [1, 1], 1)?])?];
        for _ in 0..6 {
            chain.push(image(gl, "blur", &[])?);
        }
        let screen = VertexArray::new(gl, "screen", &[], None)?;
        let blur = Program::new(
            gl,
            &[include_shader!("screen.vert"), include_shader!("bloom_blur.frag")],
        )?;
        let show = Program::new(
            gl,
            &[include_shader!("screen.vert"), include_shader!("bloom_show.frag")],
        )?;
        let mut orbit = Orbit::new(30.0, 18.0, 6.5);

        Ok(move |frame: &Frame| {
            for (halvings, (_, framebuffer)) in chain.iter().enumerate() {
                framebuffer.resize(frame.size.map(|side| (side >> halvings).max(1)))?;
            }
            chain[0].1.bind();
            frame.gl.clear([0.002, 0.003, 0.006]);
            frame.gl.set_state(State::SOLID);
            glowing
                .set("view_projection", orbit.follow(frame.input).view_projection(frame.size))?;
            let things = [
                (&cube, 0.36, vec3(1.0, 1.0, 0.0), vec3(0.0, 0.0, 0.0)),
                (&ring, 0.9, vec3(1.0, 0.0, 0.2), vec3(9.0, 2.2, 0.3)),
                (&ring, 1.15, vec3(0.5, 0.2, -1.0), vec3(0.3, 3.0, 9.0)),
                (&ring, 1.4, vec3(0.3, 0.8, 1.0), vec3(5.0, 0.3, 3.5)),
            ];
            for (mesh, size, axis, glow) in things {
                let turn = glm::rotation(0.9 + 0.6 * frame.time / size, &axis);
                glowing.set("model", turn * glm::scaling(&vec3(size, size, size)))?;
                glowing.set("glow", glow * frame.variable("brightness", 1.0, 0.0..=20.0))?;
                mesh.draw(&glowing)?;
            }

            let blur_into = |from: usize, to: usize| {
                chain[to].1.bind();
                blur.set("image", chain[from].0.bind(0))?;
                screen.draw(&blur, Primitive::Triangles, 0..3)
            };
            frame.gl.set_state(State::FLAT);
            (1..chain.len()).try_for_each(|level| blur_into(level - 1, level))?;
            // On the way back each image is added to the next larger, so narrow and wide glows sum up.
            frame.gl.set_state(State { blend: true, blend_func: Blend::ADD, ..State::FLAT });
            (2..chain.len()).rev().try_for_each(|level| blur_into(level, level - 1))?;

            frame.target.bind();
            frame.gl.set_state(State::FLAT);
            show.set("scene", chain[0].0.bind(0))?;
            show.set("blurred", chain[1].0.bind(1))?;
            show.set("bloom", frame.variable("bloom", 0.04, 0.0..=1.0))?;
            Ok(screen.draw(&show, Primitive::Triangles, 0..3)?)
        })
    })
}
