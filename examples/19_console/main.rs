//! Lesson 19: a console, with a command and a variable of one's own.

use framework::app::{self, App, Flow, Frame, Requests};
use framework::camera::Orbit;
use framework::console::{Call, Console, Entry};
use framework::geometry::MeshData;
use framework::gl::{Program, State};
use framework::glm::{Mat4, vec3};
use framework::input::{Event, Input};
use framework::mesh::SharedMesh;
use framework::text::Overlay;
use framework::{Result, include_shaders};
use std::rc::Rc;

/// What the commands act on.
struct Planet {
    colour: [f32; 3],
    radius: f32,
}

fn paint(call: &mut Call<Planet>) -> Result<()> {
    // All three are read before any is stored, so a mistake changes nothing.
    let part = |index, name| call.argument(index, name, 0.0..=1.0).map(Option::unwrap_or_default);
    call.state.colour = [part(0, "red")?, part(1, "green")?, part(2, "blue")?];
    call.print("painted");
    Ok(())
}

struct Lesson {
    planet: Planet,
    console: Console<Planet>,
    overlay: Overlay,
    ball: Rc<SharedMesh>,
    program: Program,
    orbit: Orbit,
}

impl App for Lesson {
    fn event(&mut self, event: &Event) {
        self.console.handle(event, &mut self.planet);
    }

    fn update(&mut self, _seconds: f64, requests: &mut Requests) -> Result<Flow> {
        self.console.run(&mut self.planet);
        requests.typing = self.console.is_open();
        Ok(if self.console.has_quit() { Flow::Exit } else { Flow::Draw })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        // While the console is open, the arrows and the wheel are its own.
        let input = if self.console.is_open() { &Input::default() } else { frame.input };
        let camera = self.orbit.follow(input);
        frame.gl.clear([0.02, 0.025, 0.04]);
        frame.gl.set_state(State::SOLID);
        self.program.set("view_projection", camera.view_projection(frame.size))?;
        self.program.set("eye", camera.eye())?;
        self.program.set("model", Mat4::new_scaling(self.planet.radius))?;
        self.program.set("paint", self.planet.colour)?;
        self.ball.draw(&self.program)?;
        Ok(self.overlay.draw_still(&mut self.console, frame.size, frame.scale)?)
    }
}

fn main() -> std::process::ExitCode {
    app::run_smooth("A console of one's own", |gl| {
        let mut planet = Planet { colour: [1.0; 3], radius: 1.0 };
        let table = vec![
            Entry::command("paint RED GREEN BLUE", paint)
                .help("colours the planet")
                .example("1 0.5 0"),
            Entry::<Planet>::variable("radius", 0.1..=3.0, |call| &mut call.state.radius)
                .help("sets its size"),
        ];
        let mut console = Console::new(table, &mut planet);
        console.submit("console; paint 0.1 0.35 0.9; help paint");

        let shaders =
            include_shaders!("../shared/mesh.vert", "../shared/solid.frag", "../shared/light.glsl");
        Ok(Lesson {
            planet,
            console,
            overlay: Overlay::new(gl)?,
            ball: SharedMesh::new(gl, &MeshData::sphere(48))?,
            program: Program::new(gl, &shaders)?,
            orbit: Orbit { target: vec3(0.0, 1.1, 0.0), ..Orbit::new(0.0, 0.0, 9.0) },
        })
    })
}
