//! Lesson 4: simplex noise as a height map, from black to white. Each second shuffles it anew.

use framework::app::{self, Frame};
use framework::geometry::direction;
use framework::gl::{Primitive, Program, Sampling, Source, Texture, VertexArray};
use framework::noise::{Permutation, Sample, simplex};

const SIZE: [u32; 2] = [320, 160];

const VERTEX: &str = "#version 330 core
out vec2 place;
void main() {
    place = vec2(gl_VertexID / 2, gl_VertexID % 2);  // four corners, with no buffer at all
    gl_Position = vec4(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.0, 1.0);
}";

const FRAGMENT: &str = "#version 330 core
in vec2 place;
uniform sampler2D heights;
out vec4 pixel;
void main() {
    pixel = vec4(texture(heights, place).rrr, 1.0);
}";

/// Reads the noise on the surface of a sphere, so the map has no seam.
fn height_map(seed: u64) -> Vec<u16> {
    let permutation = Permutation::new(seed);
    let centres = |count: u32| (0..count).map(move |n| (f64::from(n) + 0.5) / f64::from(count));
    let mut heights = Vec::new();
    for v in centres(SIZE[1]) {
        for u in centres(SIZE[0]) {
            let height = simplex(&permutation, direction(u, v).map(|axis| 2.0 * axis));
            heights.push(u16::from_height(height as f32));
        }
    }
    heights
}

fn main() -> std::process::ExitCode {
    app::run("A simplex height map", |gl| {
        let mut seed = 0;
        let texture = Texture::new(gl, "heights", SIZE, Sampling::Smooth, &height_map(seed))?;
        let corners = VertexArray::new(gl, "corners", &[], None)?;
        let stages = [Source::new("lesson.vert", VERTEX), Source::new("lesson.frag", FRAGMENT)];
        let program = Program::new(gl, &stages)?;

        Ok(move |frame: &Frame| {
            if seed != frame.time as u64 {
                seed = frame.time as u64;
                texture.write(0, [0, 0], SIZE, SIZE[0], &height_map(seed))?;
            }
            program.set("heights", texture.bind(0))?;
            Ok(corners.draw(&program, Primitive::TriangleStrip, 0..4)?)
        })
    })
}
