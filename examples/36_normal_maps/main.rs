//! Lesson 36: a texture of normals gives a flat face ridges and bolts that catch the light. Both
//! crates have twelve triangles.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::{Program, Sampling, Srgb, State};
use framework::glm::{self, Vec3, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;

fn main() -> std::process::ExitCode {
    app::run_smooth("Normal maps", |gl| {
        let cube = SharedMesh::new(gl, &MeshData::cube())?;
        let image = Image::decode(include_bytes!("../shared/crate.png"))?;
        let colours = image.texture::<Srgb>(gl, "colours", Sampling::TRILINEAR)?;
        // These are directions, not colours, so they must not be decoded as sRGB.
        let image = Image::decode(include_bytes!("../shared/crate_normals.png"))?;
        let normals = image.texture::<[u8; 4]>(gl, "normals", Sampling::TRILINEAR)?;
        let shaders = include_shaders!(
            "../shared/mesh.vert",
            "bumpy.frag",
            "../shared/tangent_frame.glsl",
            "../shared/light.glsl"
        );
        let program = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 14.0, 7.4);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            program.set("view_projection", camera.view_projection(frame.size))?;
            program.set("eye", camera.eye())?;
            let angle = frame.variable("sun", -35.0_f32, -180.0..=180.0).to_radians()
                + 0.3 * frame.time.sin();
            program.set("sun", vec3(angle.sin(), 0.9, angle.cos()).normalize())?;
            program.set("colour_map", colours.bind(0))?;
            program.set("normal_map", normals.bind(1))?;
            program.set("has_paint", frame.switch("paint", true))?;

            let strength = frame.variable("strength", 1.0, 0.0..=3.0);
            for (x, turn, strength) in [(-1.55, 0.6, 0.0), (1.55, 0.2, strength)] {
                program.set(
                    "model",
                    glm::translation(&vec3(x, 0.0, 0.0)) * glm::rotation(turn, &Vec3::y()),
                )?;
                program.set("strength", strength)?;
                cube.draw(&program)?;
            }
            Ok(())
        })
    })
}
