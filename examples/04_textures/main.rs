//! Lesson 4: a map of the Earth on two triangles, under a magnifying glass.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::gl::{Attribute, Buffer, Filter, IndexBuffer, Primitive, Program, Sampling};
use framework::gl::{VertexArray, Wrap};
use framework::include_shaders;

const FILTERS: [(&str, Filter); 2] = [("nearest", Filter::Nearest), ("linear", Filter::Linear)];
const WRAPS: [(&str, Wrap); 4] = [
    ("repeat", Wrap::Repeat),
    ("mirror", Wrap::MirroredRepeat),
    ("edge", Wrap::ClampToEdge),
    ("border", Wrap::ClampToBorder),
];

fn main() -> std::process::ExitCode {
    app::run("Textures", |gl| {
        let positions = Buffer::new(gl, "position", &[[-1., -1.], [1., -1.], [1., 1.], [-1., 1.]])?;
        // A picture's first row is its top, so v = 0 goes with the upper corners.
        let uvs = Buffer::new(gl, "uv", &[[0., 1.], [1., 1.], [1., 0.], [0., 0.]])?;
        let inputs = [Attribute::new(0, "position", &positions), Attribute::new(1, "uv", &uvs)];
        let indices = IndexBuffer::new(gl, "indices", &[0, 1, 2, 0, 2, 3])?;
        let quad = VertexArray::new(gl, "quad", &inputs, Some(&indices))?;

        let image = Image::decode(include_bytes!("../shared/earth_day.jpg"))?;
        let earth = image.texture::<[u8; 4]>(gl, "earth", Sampling::TRILINEAR)?;
        let program = Program::new(gl, &include_shaders!("map.vert", "map.frag"))?;

        Ok(move |frame: &Frame| {
            let filter = frame.choice("filter", &FILTERS);
            earth.set_sampling(Sampling {
                min_filter: filter,
                mag_filter: filter,
                mipmaps: frame.switch("mipmaps", true).then_some(Filter::Linear),
                wrap: [frame.choice("wrap", &WRAPS); 3],
                ..Sampling::TRILINEAR
            })?;
            program.set("map", earth.bind(0))?;
            program.set("copies", frame.variable("copies", 1.0, 0.1..=50.0))?;
            program.set("lens", [0.53 + 0.02 * (0.3 * frame.time).sin(), 0.28])?;
            program.set("zoom", frame.variable("zoom", 10.0, 1.0..=100.0))?;
            program.set("aspect", frame.aspect())?;
            quad.draw(&program, Primitive::Triangles, ..)?;
            Ok(())
        })
    })
}
