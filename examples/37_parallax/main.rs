//! Lesson 37: each pixel follows its ray down into a height map, so that ridges hide what is behind
//! them. The left plate has only a normal map.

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
    app::run_smooth("Parallax maps", |gl| {
        let deck = SharedMesh::new(gl, &MeshData::plane(1))?;
        let image = Image::decode(include_bytes!("../shared/crate.png"))?;
        let colours = image.texture::<Srgb>(gl, "colours", Sampling::TRILINEAR)?;
        let image = Image::decode(include_bytes!("../shared/crate_normals.png"))?;
        let normals = image.texture::<[u8; 4]>(gl, "normals", Sampling::TRILINEAR)?;
        let image = Image::decode(include_bytes!("../shared/crate_heights.png"))?;
        let heights = image.texture::<u8>(gl, "heights", Sampling::LINEAR)?;
        let shaders = include_shaders!(
            "../shared/mesh.vert",
            "parallax.frag",
            "../shared/tangent_frame.glsl",
            "../shared/light.glsl"
        );
        let program = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit { target: vec3(0.0, 0.0, 0.12), ..Orbit::new(0.0, 48.0, 5.1) };

        Ok(move |frame: &Frame| {
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            program.set("view_projection", camera.view_projection(frame.size))?;
            program.set("eye", camera.eye())?;
            program.set("colour_map", colours.bind(0))?;
            program.set("normal_map", normals.bind(1))?;
            program.set("height_map", heights.bind(2))?;
            program.set("steps", frame.variable("steps", 24, 1..=100))?;

            let depth = frame.variable("depth", 0.1, 0.0..=0.3);
            let sway = glm::rotation(0.1 * frame.time.sin(), &Vec3::y());
            for (x, depth) in [(-1.03, 0.0), (1.03, depth)] {
                program.set("model", sway * glm::translation(&vec3(x, 0.0, 0.0)))?;
                program.set("depth", depth)?;
                deck.draw(&program)?;
            }
            Ok(())
        })
    })
}
