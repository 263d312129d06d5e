//! Lesson 40: the first pass notes what is at each pixel. Each of a hundred lamps then lights only
//! the pixels within its reach.

use framework::app::{self, Frame};
use framework::assets::Model;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Attachment, Blend, Depth, Face, Framebuffer, Half, Primitive, Program};
use framework::gl::{Sampling, State, Texture, VertexArray};
use framework::glm::{Mat4, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;

const VIEWS: [(&str, i32); 4] = [("light", 0), ("positions", 1), ("normals", 2), ("colours", 3)];

fn main() -> std::process::ExitCode {
    app::run("Deferred shading", |gl| {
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

        let light = image("light")?;
        let sum = Framebuffer::with_attachments(gl, "light", &[light.attachment()])?;
        let volume = SharedMesh::new(gl, &MeshData::sphere(6))?.instanced(&[])?;
        let shaders = include_shaders!("lamp.vert", "lamp.frag", "../shared/light.glsl");
        let lamps = Program::new(gl, &shaders)?;
        let screen = VertexArray::new(gl, "screen", &[], None)?;
        let shaders =
            include_shaders!("../shared/screen.vert", "develop.frag", "../shared/light.glsl");
        let develop = Program::new(gl, &shaders)?;
        let mut orbit = Orbit { target: vec3(0.2, 0.4, 0.0), ..Orbit::new(5.0, 24.0, 11.0) };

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

            // The back of a lamp's ball covers its pixels even when the camera is inside.
            sum.resize(frame.size)?;
            sum.bind();
            frame.gl.clear_colour([0.0; 4]);
            let adding = State { blend: true, blend_func: Blend::ADD, ..State::FLAT };
            frame.gl.set_state(State { cull: true, cull_face: Face::Front, ..adding });
            for program in [&lamps, &develop] {
                program.set("positions", positions.bind(0))?;
                program.set("normals", normals.bind(1))?;
                program.set("colours", colours.bind(2))?;
            }
            lamps.set("view_projection", camera.view_projection(frame.size))?;
            lamps.set("eye", camera.eye())?;
            lamps.set("time", frame.time)?;
            lamps.set("reach", frame.variable("reach", 1.0, 0.1..=5.0))?;
            volume.draw(&lamps, frame.variable("lamps", 100, 0..=5000))?;

            frame.target.bind();
            frame.gl.set_state(State::FLAT);
            develop.set("light", light.bind(3))?;
            develop.set("show", frame.choice("show", &VIEWS))?;
            screen.draw(&develop, Primitive::Triangles, 0..3)?;
            Ok(())
        })
    })
}
