//! Lesson 43: the whole sky is a light. What it sheds on a surface depends only on the normal, so
//! that is added up once, into a small cube map.

#[path = "../shared/cube_map.rs"]
mod cube_map;

use framework::app::{self, Frame};
use framework::assets::Model;
use framework::camera::{Camera, Orbit};
use framework::geometry::MeshData;
use framework::gl::{Compare, Half, Program, Sampling, State, Texture, Wrap};
use framework::glm::{self, Mat4, Vec3, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;

type Light = Texture<Half<[f32; 4]>>;

const WITH_MIPMAPS: Sampling = Sampling::TRILINEAR.wrapped(Wrap::ClampToEdge);

fn main() -> std::process::ExitCode {
    app::run_smooth("Diffuse light from an environment", |gl| {
        let cube = SharedMesh::new(gl, &MeshData::cube())?;
        let shaders = include_shaders!(
            "../shared/sky.vert",
            "../shared/environment.frag",
            "../shared/environment.glsl",
            "../shared/light.glsl"
        );
        let sky = Program::new(gl, &shaders)?;
        let shaders = include_shaders!(
            "../shared/sky.vert",
            "../shared/irradiance.frag",
            "../shared/sampling.glsl"
        );
        let gather = Program::new(gl, &shaders)?;
        let surroundings = Light::cube(gl, "surroundings", 256, WITH_MIPMAPS)?;
        let irradiance = Light::cube(gl, "irradiance", 16, Sampling::LINEAR)?;
        let mut painted = None;

        let model = Model::decode(include_bytes!("../shared/probe.glb"))?;
        let probe = SharedMesh::new(gl, &model.merged())?;
        let ball = SharedMesh::new(gl, &MeshData::sphere(48))?;
        let shaders = include_shaders!("../shared/mesh.vert", "matt.frag", "../shared/light.glsl");
        let matt = Program::new(gl, &shaders)?;
        let mut orbit = Orbit::new(-10.0, 2.0, 5.8);

        Ok(move |frame: &Frame| {
            let height = frame.variable("sun", 20.0_f32, -10.0..=90.0).to_radians();
            sky.set(
                "sun",
                vec3(-0.9 * height.cos(), height.sin(), 0.44 * height.cos()).normalize(),
            )?;
            // A program gets a new number when its shaders are reloaded.
            let wanted = Some((height, sky.id(), gather.id()));
            if painted != wanted {
                let paint = |target: &Light, program: &Program| {
                    let faces = cube_map::faces(frame.gl, &target.attachment())?;
                    cube_map::draw_faces(&faces, Vec3::zeros(), |view_projection| {
                        program.set("view_projection", view_projection)?;
                        Ok(cube.draw(program)?)
                    })
                };
                sky.set("for_screen", false)?;
                paint(&surroundings, &sky)?;
                surroundings.generate_mipmaps();
                gather.set("surroundings", surroundings.bind(0))?;
                paint(&irradiance, &gather)?;
                painted = wanted;
            }

            let camera = Camera { field_of_view: 0.8, ..orbit.follow(frame.input) };
            frame.target.bind();
            frame.gl.clear([0.0; 3]);
            frame.gl.set_state(State::SOLID);
            let light =
                frame.choice("light", &[("irradiance", &irradiance), ("sky", &surroundings)]);
            matt.set("irradiance", light.bind(0))?;
            matt.set("view_projection", camera.view_projection(frame.size))?;
            let roll = glm::rotation(0.6 + 0.1 * frame.time, &vec3(0.5, 0.6, 0.5));
            for (mesh, x, turn) in [(&ball, -2.3, Mat4::identity()), (&probe, 1.2, roll)] {
                matt.set("model", glm::translation(&vec3(x, 0.0, 0.0)) * turn)?;
                mesh.draw(&matt)?;
            }

            frame.gl.set_state(State {
                depth_func: Compare::LessOrEqual,
                cull: false,
                ..State::SOLID
            });
            sky.set("view_projection", camera.view_projection(frame.size))?;
            sky.set("for_screen", true)?;
            cube.draw(&sky)?;
            Ok(())
        })
    })
}
