//! Lesson 46: fly through the rings and past the rocks. W, A, S and D or the arrows steer, and
//! Enter starts again. `rules.rs` is the game, and `scene.rs` draws it.

mod rules;
mod scene;

use framework::app::{self, Frame};
use framework::glm::vec2;
use framework::input::Key;
use framework::text::Painter;
use rules::Game;
use scene::Scene;

const BACKING: [u8; 4] = [0, 0, 0, 210];

fn main() -> std::process::ExitCode {
    app::run_smooth("A small game", |gl| {
        let scene = Scene::new(gl)?;
        let mut painter = Painter::new(gl)?;
        let mut game = Game::new(1);

        Ok(move |frame: &Frame| {
            let input = frame.input;
            let steering = vec2(
                input.axis('a', 'd') + input.axis(Key::Left, Key::Right),
                input.axis('s', 'w') + input.axis(Key::Down, Key::Up),
            );
            if game.is_over() && input.was_pressed(Key::Enter) {
                game = Game::new(frame.time.to_bits().into());
            }
            game.advance(input.seconds * frame.variable("speed", 1.0, 0.0..=100.0), steering);
            scene.draw(frame, &game)?;

            let [width, height] = painter.begin(frame.size, 24.0 * frame.scale)?;
            let mut write = |row: i32, text: &str, colour| {
                let length = width * text.len() as i32;
                let left = (frame.size[0] as i32 - length) / 2;
                // A dark backing keeps the text readable, whatever flies behind it.
                painter.rectangle([left - width, row], [length + 2 * width, height], BACKING)?;
                painter.text([left, row], text, colour)
            };
            let status = format!("rings {}   shields {}", game.score, game.shields);
            write(height / 2, &status, [255, 220, 140, 255])?;
            if game.is_over() {
                write(2 * height, "Press Enter to fly again", [255; 4])?;
            }
            painter.draw()?;
            Ok(())
        })
    })
}
