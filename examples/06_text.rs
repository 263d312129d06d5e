//! Lesson 6: text is a row of quads, each showing one glyph from an atlas texture.

use framework::app::{self, Frame};
use framework::text::Painter;

const WORD: &str = "Glyph quads";

fn main() -> std::process::ExitCode {
    app::run("Text from glyph quads", |gl| {
        let mut painter = Painter::new(gl)?;

        Ok(move |frame: &Frame| {
            frame.gl.clear([0.05, 0.06, 0.09]);
            // Sizes are in pixels, so multiplying by the scale keeps text sharp on any screen.
            let [width, height] = painter.begin(frame.size, 80.0 * frame.scale)?;
            let left = (frame.size[0] as i32 - width * WORD.len() as i32) / 2;
            let top = frame.size[1] as i32 / 2 - height;

            // Each letter has a cell of the same size. Its quad is only as large as its ink.
            for cell in 0..WORD.len() as i32 {
                let corner = [left + cell * width, top];
                painter.rectangle(corner, [width - 2, height], [110, 190, 255, 50])?;
            }
            painter.text([left, top], WORD, [255, 255, 255, 255])?;
            let clock = format!("{:9.1} s", frame.time);
            painter.text([left, top + height], &clock, [255, 190, 90, 255])?;

            // Nothing has been drawn so far. This uploads all the quads, and makes one draw call.
            Ok(painter.draw()?)
        })
    })
}
