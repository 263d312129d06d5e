//! Lesson 5: three marbles share five buffers, and differ only in their heights.

use framework::app::{self, Frame};
use framework::camera::Camera;
use framework::geometry::{Sphere, Topology};
use framework::gl::{Program, Source, State};
use framework::glm::{self, Vec3};
use framework::mesh::{Marble, SharedMesh};
use framework::noise::{Batch, Landscape};

const VERTEX: &str = "#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 4) in float height;
uniform mat4 model, view_projection;
out vec3 shade;
void main() {
    float light = max(dot(mat3(model) * normal, normalize(vec3(-1.0, 1.0, 2.0))), 0.0);
    shade = mix(colour.rgb, vec3(1.0), 0.7) * smoothstep(0.2, 0.8, height) * (0.15 + light);
    gl_Position = view_projection * model * vec4(position, 1.0);
}";

const FRAGMENT: &str = "#version 330 core
in vec3 shade;
out vec4 pixel;
void main() {
    pixel = vec4(shade, 1.0);
}";

fn main() -> std::process::ExitCode {
    app::run("Three marbles on five buffers", |gl| {
        let sphere = Sphere::new(128, 256)?;
        // Position, normal, colour, UV and index go to the GPU here, once.
        let mesh = SharedMesh::new(gl, &sphere.mesh(Topology::List))?;

        // Each marble adds one buffer of heights, and one vertex array to join it to the five.
        let mut marbles = Vec::new();
        for heights in Batch::new(Landscape::default()).heights(&sphere.grid(), &[1, 2, 3]) {
            marbles.push(Marble::new(&mesh, &heights)?);
        }
        let stages = [Source::new("lesson.vert", VERTEX), Source::new("lesson.frag", FRAGMENT)];
        let program = Program::new(gl, &stages)?;

        Ok(move |frame: &Frame| {
            frame.gl.clear([0.05, 0.06, 0.09]);
            frame.gl.set_state(State::SOLID);
            let camera = Camera::orbit(0.0, 0.0, 8.0);
            program.set("view_projection", camera.view_projection(frame.size))?;
            for (marble, x) in marbles.iter().zip([-2.3, 0.0, 2.3]) {
                let turn = glm::rotation(0.4 * frame.time, &Vec3::y());
                program.set("model", glm::translation(&Vec3::new(x, 0.0, 0.0)) * turn)?;
                marble.draw(&program, 0)?;
            }
            Ok(())
        })
    })
}
