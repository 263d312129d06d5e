//! Lesson 3: a sphere made of one triangle strip, textured with the Earth and in wireframe.
//!
//! The map is from Natural Earth, and is in the public domain.

use framework::app::{self, Frame};
use framework::camera::Camera;
use framework::geometry::{Sphere, Topology};
use framework::gl::{Program, Sampling, Source, State, Texture};
use framework::glm::{self, Vec3};
use framework::mesh::SharedMesh;

const VERTEX: &str = "#version 330 core
layout(location = 0) in vec3 position;
layout(location = 3) in vec2 uv;
uniform mat4 model_to_clip;
out vec2 place;
void main() {
    place = uv;
    gl_Position = model_to_clip * vec4(position, 1.0);
}";

const FRAGMENT: &str = "#version 330 core
in vec2 place;
uniform sampler2D map;
out vec4 pixel;
void main() {
    pixel = vec4(texture(map, place).rgb, 1.0);
}";

fn main() -> std::process::ExitCode {
    app::run("The Earth on one strip", |gl| {
        let mesh = SharedMesh::new(gl, &Sphere::new(16, 32)?.mesh(Topology::Strip))?;
        let image = image::load_from_memory(include_bytes!("earth.png"))?.into_rgba8();
        let (size, pixels) = (image.dimensions().into(), image.as_chunks::<4>().0);
        let earth = Texture::new(gl, "earth", size, Sampling::Globe, pixels)?;
        let stages = [Source::new("lesson.vert", VERTEX), Source::new("lesson.frag", FRAGMENT)];
        let program = Program::new(gl, &stages)?;

        Ok(move |frame: &Frame| {
            frame.gl.clear([0.05, 0.06, 0.09]);
            program.set("map", earth.bind(0))?;
            let camera = Camera::orbit(0.0, 15.0, 5.2).view_projection(frame.size);
            let turn = glm::rotation(0.3 * frame.time, &Vec3::y());
            for (x, wireframe) in [(-1.15, false), (1.15, true)] {
                frame.gl.set_state(State { wireframe, ..State::SOLID });
                program.set("model_to_clip", camera * glm::translation(&(Vec3::x() * x)) * turn)?;
                mesh.draw(&program)?;
            }
            Ok(())
        })
    })
}
