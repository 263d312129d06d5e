//! Lesson 38: the scene goes into a texture that can hold more than white. The left half cuts that
//! off at 1, and the right half tone-maps it.

use framework::app::{self, Frame};
use framework::assets::Model;
use framework::camera::Orbit;
use framework::gl::{Attachment, Depth, Framebuffer, Half, Primitive, Program, Sampling, State};
use framework::gl::{Texture, VertexArray};
use framework::glm::{Mat4, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;

/// Four floats of 16 bits each, which reach 65,504.
type Light = Half<[f32; 4]>;

fn main() -> std::process::ExitCode {
    app::run("High dynamic range", |gl| {
        let model = Model::decode(include_bytes!("../shared/base.glb"))?;
        let base = SharedMesh::new(gl, &model.merged())?;
        let shaders =
            include_shaders!("../shared/mesh.vert", "floodlit.frag", "../shared/light.glsl");
        let floodlit = Program::new(gl, &shaders)?;
        let samples = [
            Attachment::renderbuffer::<Light>(gl, [1, 1], 4)?,
            Attachment::renderbuffer::<Depth>(gl, [1, 1], 4)?,
        ];
        let scene = Framebuffer::with_attachments(gl, "scene", &samples)?;
        let light = Texture::<Light>::with_size(gl, "light", [1, 1], Sampling::LINEAR)?;
        let resolved = Framebuffer::with_attachments(gl, "light", &[light.attachment()])?;

        let screen = VertexArray::new(gl, "screen", &[], None)?;
        let shaders =
            include_shaders!("../shared/screen.vert", "develop.frag", "../shared/light.glsl");
        let develop = Program::new(gl, &shaders)?;
        let mut orbit = Orbit { target: vec3(0.2, 0.6, 0.0), ..Orbit::new(5.0, 19.0, 11.0) };

        Ok(move |frame: &Frame| {
            scene.resize(frame.size)?;
            scene.bind();
            frame.gl.clear([0.0003, 0.0005, 0.0015]);
            frame.gl.set_state(State::SOLID);
            floodlit
                .set("view_projection", orbit.follow(frame.input).view_projection(frame.size))?;
            floodlit.set("model", Mat4::identity())?;
            floodlit.set("power", frame.variable("power", 28.0, 0.0..=10_000.0))?;
            base.draw(&floodlit)?;
            resolved.resize(frame.size)?;
            scene.copy_to(&resolved);

            frame.target.bind();
            frame.gl.set_state(State::FLAT);
            develop.set("scene", light.bind(0))?;
            // Photographers count in stops, each of which doubles the light.
            develop.set("exposure", frame.variable("stops", 0.0_f32, -10.0..=10.0).exp2())?;
            develop.set("curve", frame.choice("curve", &[("film", 0), ("reinhard", 1)]))?;
            develop.set("split", frame.variable("split", 0.5, 0.0..=1.0))?;
            screen.draw(&develop, Primitive::Triangles, 0..3)?;
            Ok(())
        })
    })
}
