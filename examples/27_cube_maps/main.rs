//! Lesson 27: a cube map holds what lies in every direction. It makes a sky, a mirror and a glass.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::{Camera, Orbit};
use framework::geometry::MeshData;
use framework::gl::{Compare, Program, Sampling, Srgb, State, Texture, Wrap};
use framework::glm::{self, Mat4, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;

fn main() -> std::process::ExitCode {
    app::run_smooth("Cube maps", |gl| {
        // The picture has the six faces one below the other, as `fill` takes them.
        let image = Image::decode(include_bytes!("../shared/sky.jpg"))?;
        let sampling = Sampling::TRILINEAR.wrapped(Wrap::ClampToEdge);
        let nebula = Texture::<Srgb>::cube(gl, "nebula", image.size()[0], sampling)?;
        nebula.fill(&image.pixels())?;

        let cube = SharedMesh::new(gl, &MeshData::cube())?;
        let ball = SharedMesh::new(gl, &MeshData::sphere(48))?;
        let ring = SharedMesh::new(gl, &MeshData::torus(0.34, 96, 48))?;
        let shaders =
            include_shaders!("../shared/sky.vert", "../shared/sky.frag", "../shared/light.glsl");
        let sky = Program::new(gl, &shaders)?;
        let shaders = include_shaders!("../shared/mesh.vert", "shiny.frag", "../shared/light.glsl");
        let shiny = Program::new(gl, &shaders)?;
        let mut orbit = Orbit::new(-12.0, 5.0, 4.2);

        Ok(move |frame: &Frame| {
            let camera = Camera { field_of_view: 0.9, ..orbit.follow(frame.input) };
            frame.gl.clear([0.0; 3]);
            frame.gl.set_state(State::SOLID);
            shiny.set("view_projection", camera.view_projection(frame.size))?;
            shiny.set("eye", camera.eye())?;
            shiny.set("sky", nebula.bind(0))?;
            shiny.set("index", frame.variable("index", 1.5, 1.0..=2.5))?;
            let tilt = glm::rotation(0.9 + 0.3 * frame.time, &vec3(1.0, 0.0, 0.5));
            for (mesh, x, is_glass) in [(&ball, -1.4, false), (&ring, 1.3, true)] {
                shiny.set(
                    "model",
                    glm::translation(&vec3(x, 0.0, 0.0)) * tilt * Mat4::new_scaling(1.15),
                )?;
                shiny.set("is_glass", is_glass)?;
                mesh.draw(&shiny)?;
            }

            // The sky comes last, so its shader runs only where nothing else is. We see it from inside.
            if frame.switch("sky", true) {
                frame.gl.set_state(State {
                    depth_func: Compare::LessOrEqual,
                    cull: false,
                    ..State::SOLID
                });
                sky.set("view_projection", camera.view_projection(frame.size))?;
                sky.set("sky", nebula.bind(0))?;
                cube.draw(&sky)?;
            }
            Ok(())
        })
    })
}
