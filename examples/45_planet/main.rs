//! Lesson 45: the library draws a planet with the demo's looks, and our own moon passes in
//! front of it and behind it.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::{MeshData, Sphere, Topology};
use framework::gl::{Program, Sampling, Srgb, State};
use framework::glm::{self, Mat4, Vec3, vec3};
use framework::include_shaders;
use framework::mesh::{Marble, SharedMesh};
use framework::noise::{Fractal, Landscape, Terrain};
use framework::planet::{Body, HeightMap, Heights, Look, Palette, Renderer, Stars};
use framework::shaders::ShaderFiles;

const KINDS: [&str; 6] = ["earth", "tropic", "alien", "desert", "ice", "lava"];
const LAND: Landscape = Landscape {
    terrain: Terrain::Continents,
    fractal: Fractal { octaves: 7, frequency: 0.8, lacunarity: 2.0, gain: 0.5 },
    warp: 0.4,
};

fn main() -> std::process::ExitCode {
    app::run_smooth("A planet, with a moon of your own", |gl| {
        let sphere = Sphere::new(256, 512)?;
        let mesh = SharedMesh::new(gl, &sphere.mesh(Topology::List))?;
        let mut made = 5;
        let heights = Heights::of_seed(sphere, LAND, made);
        let (marble, mut height_map) =
            (Marble::new(&mesh, heights.samples())?, HeightMap::new(gl, &heights)?);
        let mut renderer = Renderer::new(gl, &ShaderFiles::default())?;

        let ball = SharedMesh::new(gl, &MeshData::sphere(32))?;
        let image = Image::decode(include_bytes!("../shared/moon.jpg"))?;
        let moon = image.texture::<Srgb>(gl, "moon", Sampling::WORLD_MAP)?;
        let shaders =
            include_shaders!("../shared/mesh.vert", "../shared/globe.frag", "../shared/light.glsl");
        let globe = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 12.0, 4.8);

        Ok(move |frame: &Frame| {
            let seed = frame.variable("seed", 5, 0..=u64::MAX);
            if seed != made {
                let heights = Heights::of_seed(sphere, LAND, seed);
                marble.set_heights(heights.samples())?;
                height_map.set_heights(&heights)?;
                made = seed;
            }
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            let angle = frame.variable("sun", -45.0_f32, -180.0..=180.0).to_radians();
            let sun = vec3(angle.sin(), 0.3, angle.cos()).normalize();

            // Our own solid things come first, because the planet's air blends with what is behind it.
            let phase = frame.variable("moon", 25.0_f32, -180.0..=180.0).to_radians();
            let around = glm::rotation(phase + 0.15 * frame.time, &Vec3::y());
            globe.set(
                "model",
                around * glm::translation(&vec3(0.0, 0.0, 1.7)) * Mat4::new_scaling(0.22),
            )?;
            globe.set("view_projection", camera.view_projection(frame.size))?;
            globe.set("sun", sun)?;
            globe.set("map", moon.bind(0))?;
            ball.draw(&globe)?;

            let palette = frame.choice("palette", &KINDS.map(|name| (name, name)));
            let planet = Body {
                marble: &marble,
                heights: &height_map,
                palette: Palette::named(palette).ok_or("there is no such palette")?,
                seed,
                centre: Vec3::zeros(),
                radius: 1.0,
                rotation: glm::quat_angle_axis(0.05 * frame.time, &Vec3::y()),
            };
            let relief = frame.variable("relief", 0.05, 0.0..=0.2);
            let look = Look { relief, sea: Some(0.0), smooth: true, ..Look::default() };
            renderer.draw_into_scene(frame.size, &camera, sun, &look, &[planet])?;
            Ok(())
        })
    })
}
