//! Lesson 21: a model from a file is a list of parts, each with a mesh, a place and a material.

use framework::app::{self, Frame};
use framework::assets::Model;
use framework::camera::Orbit;
use framework::gl::{Program, Sampling, Srgb, State, Texture};
use framework::glm::{self, Mat4, Vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;

fn main() -> std::process::ExitCode {
    app::run_smooth("A glTF model", |gl| {
        let model = Model::decode(include_bytes!("../shared/probe.glb"))?;
        let mut meshes = Vec::new();
        for part in &model.parts {
            meshes.push(SharedMesh::new(gl, &part.mesh)?);
        }
        let mut maps = Vec::new();
        for image in &model.images {
            maps.push(image.texture::<Srgb>(gl, "colours", Sampling::TRILINEAR)?);
        }
        // Multiplying by white changes nothing, so one shader serves parts with a map and without.
        let white = Texture::new(gl, "white", [1, 1], Sampling::NEAREST, &[Srgb([255; 4])])?;

        // Files come in every size. This brings the model into a ball of radius 1.
        let [low, high] = model.bounds();
        let fit =
            Mat4::new_scaling(2.0 / (high - low).norm()) * glm::translation(&(-(low + high) / 2.0));

        let shaders = include_shaders!("../shared/mesh.vert", "part.frag", "../shared/light.glsl");
        let program = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(32.0, 14.0, 2.2);

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            program.set("view_projection", camera.view_projection(frame.size))?;
            program.set("eye", camera.eye())?;

            let roll = glm::rotation(0.2 + 0.1 * frame.time.sin(), &Vec3::z());
            let count = frame.variable("parts", meshes.len(), 1..=meshes.len());
            let wireframe = frame.switch("wireframe", false);
            for (part, mesh) in model.parts.iter().zip(&meshes).take(count) {
                let material = part.material;
                frame.gl.set_state(State {
                    cull: !material.is_double_sided,
                    wireframe,
                    ..State::SOLID
                });
                program.set("model", roll * fit * part.transform)?;
                program.set("colour", material.colour)?;
                program
                    .set("map", material.colour_map.map_or(&white, |index| &maps[index]).bind(0))?;
                program.set("metallic", material.metallic)?;
                program.set("roughness", material.roughness)?;
                mesh.draw(&program)?;
            }
            Ok(())
        })
    })
}
