//! The main loop's side of the demo: events in, commands run, a frame out.

use crate::controls::{self, Controls};
use crate::demo::Demo;
use crate::machine::DESKTOP;
use crate::options::Options;
use crate::settings::Settings;
use crate::{commands, guide};
use framework::Result;
use framework::app::headless::FRAME_SECONDS;
use framework::app::{App, Autosave, Flow, Frame, Requests, signals};
use framework::console::{Console, Script, quote};
use framework::gl::Context;
use framework::input::{Event, Key, KeyPress};
use framework::text::Overlay;
use std::cell::Cell;
use std::path::Path;
use std::process::ExitCode;
use std::task::Poll;
use std::time::{Duration, Instant};

const KEYS: [(Key, &str); 3] = [
    (Key::Character('r'), "reseed"),
    (Key::Function(11), "fullscreen"),
    (Key::Function(12), "screenshot"),
];

pub struct MainLoop<'a> {
    demo: Demo,
    console: Console<Demo>,
    controls: Controls,
    /// Only a window has one.
    autosave: Option<Autosave<Settings>>,
    exit_code: &'a Cell<ExitCode>,
    /// Whether something has happened that the picture does not show yet.
    stale: bool,
    last_update: Instant,
    /// Why the scene could not follow the settings, until it next has.
    last_failure: String,
}

impl<'a> MainLoop<'a> {
    pub fn new(
        gl: &Context,
        options: &Options,
        scripts: Vec<Result<Script>>,
        exit_code: &'a Cell<ExitCode>,
    ) -> Result<Self> {
        let mut demo = Demo::new(gl, options.headless, options.shaders.clone())?;
        let mut console = Console::new(commands::table(), &mut demo);
        demo.machine.size = options.size.unwrap_or(demo.machine.size);
        console.wrapper = commands::record;
        (console.controls, console.opener) = (guide::CONTROLS, Some("open"));
        console.quits_on_error = options.headless;
        KEYS.into_iter().for_each(|(key, line)| console.bind(key, line));
        guide::greet(&mut console);
        if !options.headless {
            DESKTOP.connect(&mut console);
            demo.machine.can_resume = !DESKTOP.earlier_scenes().is_empty();
            if demo.machine.can_resume {
                console.print(
                    "To get the scene of your last window back, type `resume` in the console",
                );
            }
        }
        if demo.screen.watcher.have_changed() {
            demo.screen
                .reload_shaders(&demo.settings)
                .unwrap_or_else(|error| console.report(error));
        }
        for script in scripts {
            match script {
                Ok(script) => console.enqueue(script),
                Err(error) => console.report(error),
            }
        }
        Ok(Self {
            demo,
            console,
            controls: Controls::default(),
            autosave: (!options.headless)
                .then(|| Autosave::new(DESKTOP, Settings::differ_from, commands::script_of)),
            exit_code,
            stale: true,
            last_update: Instant::now(),
            last_failure: String::new(),
        })
    }

    /// Time passes only in the frames that a command asks for, so the same commands give the same bytes.
    fn update_headless(&mut self) -> Flow {
        self.console.run(&mut self.demo);
        if self.console.is_idle() {
            if !self.console.has_failed() {
                self.demo
                    .check_budget()
                    .map(drop)
                    .unwrap_or_else(|error| self.console.report(error));
            }
            self.exit_code.set(u8::from(self.console.has_failed()).into());
            return Flow::Exit;
        }
        if !std::mem::take(&mut self.demo.elapsed.wants_frame) {
            return Flow::Rest;
        }
        self.demo.tick(FRAME_SECONDS);
        Flow::Draw
    }

    fn update_window(&mut self, seconds: f64) -> Flow {
        let since = std::mem::replace(&mut self.last_update, Instant::now());
        if self.demo.screen.watcher.is_due() && self.demo.screen.watcher.have_changed() {
            self.console.submit("reload");
        }
        let mut busy = !self.console.is_idle();
        self.demo.tick(seconds);
        self.demo.elapsed.uploading = Duration::ZERO;
        self.console.run(&mut self.demo);
        if self.console.has_quit() {
            // Nobody is left to read an error that came so late.
            self.exit_code.set(u8::from(self.console.has_failed_while_closing()).into());
            return Flow::Exit;
        }
        // Half-way through a script, the settings may be ones that nobody wants.
        if !self.console.is_mid_script() && !self.console.is_reading() {
            busy |= self.demo.screen.planets.progress().is_some();
            let wishes = |demo: &Demo| (demo.settings.clone(), demo.machine.budget);
            let before = wishes(&self.demo);
            match self.demo.follow_settings() {
                Ok(Poll::Ready(())) => self.last_failure.clear(),
                Ok(Poll::Pending) => busy = true,
                // With nothing to go back to, it fails the same way in every frame.
                Err(error)
                    if wishes(&self.demo) == before && self.last_failure == error.to_string() => {}
                Err(error) => {
                    self.last_failure = error.to_string();
                    self.console.report(error);
                }
            }
            if let Some(Err(error)) =
                self.autosave.as_mut().map(|autosave| autosave.update(&self.demo.settings))
            {
                self.console.report(error);
            }
        }
        busy |= self.controls.fly(seconds as f32, &mut self.demo);
        busy |= self.demo.screen.glide.advance(&self.demo.settings, seconds as f32);

        let changed = std::mem::take(&mut self.stale) || Overlay::has_changed(&self.console, since);
        if busy || changed || self.demo.settings.animate { Flow::Draw } else { Flow::Rest }
    }
}

impl App for MainLoop<'_> {
    fn event(&mut self, event: &Event) {
        // The status line tells what is under the pointer.
        self.stale |= !matches!(event, Event::Pointer(_)) || self.demo.settings.focus.is_some();
        match *event {
            Event::Button(true)
                if Overlay::covers(
                    &self.console,
                    self.demo.machine.size,
                    self.controls.pointer.y,
                ) => {}
            Event::KeyDown(KeyPress { key: Key::Escape, .. }) if self.console.is_quitting() => {
                self.console.abandon("cancelled");
            }
            Event::KeyDown(ref press) if let Some(line) = controls::shortcut(press) => {
                self.console.run_now(line, &mut self.demo);
            }
            Event::Resized(size) if !size.contains(&0) => self.demo.machine.size = size,
            _ if self.console.handle(event, &mut self.demo) => {}
            _ => self.stale |= self.controls.handle(event, &mut self.demo, &mut self.console),
        }
        if self.console.is_open() {
            self.controls.release_keys();
        }
    }

    /// After a command's name, a file is its argument. Otherwise `open` decides what to do.
    fn file_dropped(&mut self, path: &Path) {
        let name = quote(&path.to_string_lossy()).into_owned();
        if self.console.is_open() && self.console.editor().text().ends_with(' ') {
            self.console.offer(&name).unwrap_or_else(|error| self.console.report(error));
        } else {
            self.console.run_now(&format!("open {name}"), &mut self.demo);
        }
        self.stale = true;
    }

    /// The window closes once the commands that are under way are done.
    fn may_close(&mut self) -> bool {
        self.console.close();
        false
    }

    fn update(&mut self, seconds: f64, requests: &mut Requests) -> Result<Flow> {
        if signals::was_interrupted() {
            self.console.abandon("interrupted");
            self.exit_code.set(130.into());
            return Ok(Flow::Exit);
        }
        let flow = if self.demo.machine.headless {
            self.update_headless()
        } else {
            self.update_window(seconds)
        };
        *requests =
            Requests { typing: self.console.is_open(), ..std::mem::take(&mut self.demo.requests) };
        Ok(flow)
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        self.demo.machine.scale = frame.scale;
        // A picture that cannot be drawn is no reason to lose the scene, or the way to `save` it.
        let (Demo { screen, settings, machine, .. }, started) = (&mut self.demo, Instant::now());
        let scene = screen.draw_live(settings, machine, frame.target);
        if machine.hud && !machine.headless {
            // GL calls only queue the work. Waiting for it costs a little, so only the status line does.
            frame.gl.finish();
            screen.frame_seconds = started.elapsed().as_secs_f64();
        }
        frame.target.bind();
        let text = guide::overlay(&mut self.demo, &self.console, self.controls.pointed())
            .and_then(|overlay| Ok(overlay.draw(&mut self.console, frame.size, frame.scale)?));
        if let Err(error) = scene.and(text).and(frame.gl.check().map_err(Into::into))
            && self.console.last_output() != error.to_string()
        {
            self.console.report(error);
        }
        Ok(())
    }
}

impl Drop for MainLoop<'_> {
    /// However the window ends, even in a panic, its scene is kept.
    fn drop(&mut self) {
        if let Some(autosave) = &mut self.autosave {
            // A scene that is over the budget could not be resumed, so this goes back to one that fits.
            _ = self.demo.check_budget();
            autosave.finish(&self.demo.settings).unwrap_or_else(|error| self.console.report(error));
        }
    }
}

#[cfg(test)]
mod tests;
