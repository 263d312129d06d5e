//! Lesson 17: the marbles share five buffers, and differ only in their heights.

use framework::app::{self, Frame};
use framework::camera::Orbit;
use framework::geometry::{Sphere, Topology};
use framework::gl::{Program, State};
use framework::glm::{self, vec3};
use framework::include_shaders;
use framework::mesh::{Marble, SharedMesh};
use framework::noise::{Batch, Landscape};
use framework::planet::Stars;

const COUNT: u64 = 8;

fn main() -> std::process::ExitCode {
    app::run_smooth("Many marbles on five buffers", |gl| {
        let sphere = Sphere::new(80, 160)?;
        // Position, normal, colour, UV and index go to the GPU here, once.
        let mesh = SharedMesh::new(gl, &sphere.mesh(Topology::List))?;
        let heights_from = move |seed: u64| -> Vec<Vec<u16>> {
            let seeds = Vec::from_iter((0..COUNT).map(|number| seed * COUNT + number));
            Batch::new(Landscape::default()).heights(&sphere.grid(), &seeds)
        };

        // Each marble adds one buffer of heights, and one vertex array to join it to the five.
        let (mut marbles, mut made) = (Vec::new(), 0);
        for heights in heights_from(made) {
            marbles.push(Marble::new(&mesh, &heights)?);
        }
        let shaders = include_shaders!("marble.vert", "marble.frag", "../shared/light.glsl");
        let program = Program::new(gl, &shaders)?;
        let stars = Stars::new(gl)?;
        let mut orbit = Orbit::new(0.0, 0.0, 10.2);

        Ok(move |frame: &Frame| {
            let seed = frame.variable("seed", 0, 0..=1_000_000);
            if seed != made {
                for (marble, heights) in marbles.iter().zip(heights_from(seed)) {
                    marble.set_heights(&heights)?;
                }
                made = seed;
            }
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            program.set("view_projection", camera.view_projection(frame.size))?;
            program.set("eye", camera.eye())?;
            let level = frame.variable("level", 0, 0..=9);
            for (number, marble) in marbles.iter().enumerate() {
                let (column, row) = ((number % 4) as f32, (number / 4) as f32);
                let place = glm::translation(&vec3(2.25 * (column - 1.5), 2.3 * (0.5 - row), 0.0));
                let spin =
                    glm::rotation(0.8 * number as f32 + 0.3 * frame.time, &vec3(0.6, 1.0, 0.0));
                program.set("model", place * spin)?;
                marble.draw(&program, level)?;
            }
            Ok(())
        })
    })
}
