//! Lesson 7: a console, with a variable and a command of one's own.

use framework::Result;
use framework::app::{self, App, Flow, Frame, Requests};
use framework::console::{Call, Console, Entry};
use framework::input::Event;
use framework::text::Overlay;

/// What the commands act on.
struct Sky {
    colour: [f32; 3],
    brightness: f32,
}

fn paint(call: &mut Call<Sky>) -> Result<()> {
    // All three are read before any is stored, so a mistake changes nothing.
    let part = |index, name| call.argument(index, name, 0.0..=1.0).map(Option::unwrap_or_default);
    call.state.colour = [part(0, "red")?, part(1, "green")?, part(2, "blue")?];
    call.print("painted");
    Ok(())
}

struct Lesson {
    sky: Sky,
    console: Console<Sky>,
    overlay: Overlay,
}

impl App for Lesson {
    fn event(&mut self, event: &Event) {
        self.console.handle(event, &mut self.sky);
    }

    fn update(&mut self, _seconds: f64, requests: &mut Requests) -> Result<Flow> {
        self.console.run(&mut self.sky);
        requests.typing = self.console.is_open();
        Ok(if self.console.has_quit() { Flow::Exit } else { Flow::Draw })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        frame.gl.clear(self.sky.colour.map(|part| part * self.sky.brightness));
        Ok(self.overlay.draw_still(&mut self.console, frame.size, frame.scale)?)
    }
}

fn main() -> std::process::ExitCode {
    app::run("A console of one's own", |gl| {
        let mut sky = Sky { colour: [0.0; 3], brightness: 1.0 };
        let table = vec![
            Entry::command("paint RED GREEN BLUE", paint)
                .help("colours the sky")
                .example("1 0.5 0"),
            Entry::<Sky>::variable("brightness", 0.0..=1.0, |call| &mut call.state.brightness)
                .help("dims the sky"),
        ];
        let mut console = Console::new(table, &mut sky);
        console.submit("console; paint 0.2 0.45 0.7; help paint");
        Ok(Lesson { sky, console, overlay: Overlay::new(gl)? })
    })
}
