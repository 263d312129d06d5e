//! Lesson 18: each letter is drawn once into a texture, the atlas. Text is then a row of quads that
//! show parts of it.

use framework::app::{self, Frame};
use framework::gl::VertexArray;
use framework::gl::{Attribute, Buffer, Primitive, Program, Sampling, State, Texture};
use framework::include_shaders;

/// The size of the font, and of a cell of the atlas, in pixels.
const EM: f32 = 48.0;
const CELL: u32 = 56;
const COLUMNS: u32 = 16;
const MOST_GLYPHS: usize = 200;
/// Two triangles, as steps to the right and down.
const QUAD: [[f32; 2]; 6] = [[0., 0.], [0., 1.], [1., 0.], [1., 0.], [0., 1.], [1., 1.]];

fn main() -> std::process::ExitCode {
    app::run("Text from glyph quads", |gl| {
        let bytes: &[u8] = include_bytes!("../../fonts/JetBrainsMono-Regular.ttf");
        let font = fontdue::Font::from_bytes(bytes, fontdue::FontSettings::default())?;

        // The 95 printable characters of ASCII, each in the top left of a cell.
        let (size, mut glyphs) = ([COLUMNS * CELL, 6 * CELL], Vec::new());
        let empty = vec![0_u8; (size[0] * size[1]) as usize];
        let atlas = Texture::new(gl, "atlas", size, Sampling::LINEAR, &empty)?;
        for (number, character) in (0..).zip(' '..='~') {
            let (metrics, coverage) = font.rasterize(character, EM);
            let corner = [number % COLUMNS * CELL + 2, number / COLUMNS * CELL + 2];
            let ink = [metrics.width as u32, metrics.height as u32];
            atlas.write(0, corner, ink, ink[0], &coverage)?;
            glyphs.push((corner.map(|axis| axis as f32), metrics));
        }

        let vertices = Buffer::<[f32; 4]>::with_length(gl, "corners", 6 * MOST_GLYPHS)?;
        let quads = VertexArray::new(gl, "quads", &[Attribute::new(0, "corner", &vertices)], None)?;
        let program = Program::new(gl, &include_shaders!("text.vert", "text.frag"))?;

        Ok(move |frame: &Frame| {
            let scale = frame.variable("scale", 1.0, 0.1..=10.0) * frame.scale;
            let wave = frame.variable("wave", 5.0, 0.0..=50.0);
            let lines =
                ["A long way from home,".into(), format!("{:.1} light seconds.", frame.time)];
            let mut corners = Vec::new();
            for (line, baseline) in lines.iter().zip([125.0, 55.0]) {
                let mut pen = -14.5 * line.len() as f32;
                for character in line.bytes() {
                    let ([u, v], metrics) = glyphs[usize::from(character - b' ')];
                    let [width, height] = [metrics.width as f32, metrics.height as f32];
                    let bob = wave * (0.015 * pen + 2.0 * frame.time).sin();
                    let (left, top) =
                        (pen + metrics.xmin as f32, baseline + metrics.ymin as f32 + height + bob);
                    for [right, down] in QUAD.map(|[x, y]| [x * width, y * height]) {
                        corners.push([left + right, top - down, u + right, v + down]);
                    }
                    pen += metrics.advance_width;
                }
            }
            if frame.switch("atlas", true) {
                // All of it, at half its size.
                let whole = QUAD.map(|[x, y]| [x * size[0] as f32, y * size[1] as f32]);
                corners.extend(whole.map(|[u, v]| [u / 2.0 - 224.0, -v / 2.0, u, v]));
            }
            vertices.stream(&corners)?;

            frame.gl.clear([0.02, 0.025, 0.04]);
            frame.gl.set_state(State::OVERLAY);
            program.set("pixel_size", frame.size.map(|side| 2.0 * scale / side as f32))?;
            program.set("atlas", atlas.bind(0))?;
            program.set("box_alpha", frame.variable("boxes", 0.16, 0.0..=1.0))?;
            quads.draw(&program, Primitive::Triangles, 0..corners.len())?;
            Ok(())
        })
    })
}
