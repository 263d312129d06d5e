//! Lesson 2: a lit, turning sphere of cuts and slices.

use framework::app::{self, Frame};
use framework::camera::Camera;
use framework::geometry::{Sphere, Topology};
use framework::gl::{Program, Source, State};
use framework::glm::{self, Vec3};
use framework::mesh::SharedMesh;

const VERTEX: &str = "#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
uniform mat4 model, view_projection;
flat out vec3 shade;  // flat: each triangle takes one vertex's shade, so the facets show
void main() {
    float light = max(dot(mat3(model) * normal, normalize(vec3(-1.0, 1.0, 1.5))), 0.0);
    shade = colour.rgb * (0.2 + light);
    gl_Position = view_projection * model * vec4(position, 1.0);
}";

const FRAGMENT: &str = "#version 330 core
flat in vec3 shade;
out vec4 pixel;
void main() {
    pixel = vec4(shade, 1.0);
}";

fn main() -> std::process::ExitCode {
    app::run("A sphere of cuts and slices", |gl| {
        let (cuts, slices) = (11, 20);
        let mesh = SharedMesh::new(gl, &Sphere::from_cuts(cuts, slices)?.mesh(Topology::List))?;
        let stages = [Source::new("lesson.vert", VERTEX), Source::new("lesson.frag", FRAGMENT)];
        let program = Program::new(gl, &stages)?;

        Ok(move |frame: &Frame| {
            frame.gl.clear([0.05, 0.06, 0.09]);
            frame.gl.set_state(State::SOLID);
            let camera = Camera::orbit(0.0, 25.0, 4.5);
            program.set("view_projection", camera.view_projection(frame.size))?;
            program.set("model", glm::rotation(0.5 * frame.time, &Vec3::y()))?;
            Ok(mesh.draw(&program)?)
        })
    })
}
