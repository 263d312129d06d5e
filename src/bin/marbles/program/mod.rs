//! The main loop's side of the demo: events in, commands run, a frame out.

use crate::controls::Controls;
use crate::demo::Demo;
use crate::live_shaders::LiveShaders;
use crate::{Options, commands, desktop, undo};
use framework::Result;
use framework::app::headless::FRAME_SECONDS;
use framework::app::{App, Flow, Frame, Requests};
use framework::console::{Console, Script};
use framework::gl::Context;
use framework::input::{Event, Key, KeyPress};
use framework::text::Overlay;
use std::cell::Cell;
use std::process::ExitCode;
use std::task::Poll;
use std::time::Instant;

const KEYS: [(Key, &str); 3] = [
    (Key::Character('r'), "reseed"),
    (Key::Function(11), "fullscreen"),
    (Key::Function(12), "screenshot"),
];

pub struct Program<'a> {
    demo: Demo,
    console: Console<Demo>,
    controls: Controls,
    exit_code: &'a Cell<ExitCode>,
    /// Whether something has happened that the picture does not show yet.
    stale: bool,
    last_update: Instant,
    /// Why the scene could not follow the settings, until it next has.
    last_failure: String,
}

impl<'a> Program<'a> {
    pub fn new(
        gl: &Context,
        options: &Options,
        scripts: Vec<Result<Script>>,
        exit_code: &'a Cell<ExitCode>,
    ) -> Result<Self> {
        let mut demo = Demo::new(gl, options.headless, LiveShaders::new(options.shaders.clone()))?;
        let mut console = Console::new(commands::table(), &mut demo);
        demo.size = options.size.unwrap_or(demo.size);
        console.wrapper = undo::record;
        console.quits_on_error = options.headless;
        KEYS.into_iter().for_each(|(key, line)| console.bind(key, line));
        if !options.headless {
            desktop::connect(&mut console);
        }
        if demo.shaders.have_changed() {
            demo.reload_shaders().unwrap_or_else(|error| console.report(error));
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
            exit_code,
            stale: true,
            last_update: Instant::now(),
            last_failure: String::new(),
        })
    }

    /// Time passes only in the frames that a command asks for, so the same commands give the same bytes.
    fn update_headless(&mut self) -> Flow {
        self.demo.scene.start_frame();
        self.console.run(&mut self.demo);
        if self.console.is_idle() {
            if !self.console.has_failed() {
                self.demo.check_budget().unwrap_or_else(|error| self.console.report(error));
            }
            self.exit_code.set(u8::from(self.console.has_failed()).into());
            return Flow::Exit;
        }
        if !std::mem::take(&mut self.demo.wants_frame) {
            return Flow::Rest;
        }
        self.demo.tick(FRAME_SECONDS);
        Flow::Draw
    }

    fn update_window(&mut self, seconds: f64) -> Flow {
        let since = std::mem::replace(&mut self.last_update, Instant::now());
        if self.demo.shaders.is_due() && self.demo.shaders.have_changed() {
            self.console.submit("reload");
        }
        let mut busy = !self.console.is_idle();
        self.demo.tick(seconds);
        self.demo.scene.start_frame();
        self.console.run(&mut self.demo);
        if self.console.has_quit() {
            return Flow::Exit;
        }
        // Half-way through a script, the settings may be ones that nobody wants.
        if !self.console.is_mid_script() && !self.demo.reading.is_taken() {
            busy |= self.demo.scene.progress().is_some();
            let wishes = |demo: &Demo| (demo.settings.clone(), demo.budget);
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
        }
        busy |= self.controls.fly(seconds as f32, &mut self.demo);
        busy |= self.demo.glide.advance(&self.demo.settings, seconds as f32);

        let changed = std::mem::take(&mut self.stale) || Overlay::has_changed(&self.console, since);
        if busy || changed || self.demo.settings.animate { Flow::Draw } else { Flow::Rest }
    }
}

impl App for Program<'_> {
    fn event(&mut self, event: &Event) {
        self.stale |= !matches!(event, Event::Pointer(_));
        match *event {
            Event::Button(true)
                if Overlay::covers(&self.console, self.demo.size, self.controls.pointer.y) => {}
            // No command runs any more, not even `cancel`.
            Event::KeyDown(KeyPress { key: Key::Escape, .. }) if self.console.is_quitting() => {
                self.demo.cancel_exports();
            }
            Event::Resized(size) if !size.contains(&0) => self.demo.size = size,
            _ if self.console.handle(event, &mut self.demo) => {}
            _ => self.stale |= self.controls.handle(event, &mut self.demo, &mut self.console),
        }
        if self.console.is_open() {
            self.controls.release_keys();
        }
    }

    /// The window closes through `quit`, which lets files finish first.
    fn may_close(&mut self) -> bool {
        self.console.quit();
        false
    }

    fn update(&mut self, seconds: f64, requests: &mut Requests) -> Result<Flow> {
        if framework::app::signals::was_interrupted() {
            self.exit_code.set(130.into());
            return Ok(Flow::Exit);
        }
        let flow =
            if self.demo.headless { self.update_headless() } else { self.update_window(seconds) };
        *requests =
            Requests { typing: self.console.is_open(), ..std::mem::take(&mut self.demo.requests) };
        Ok(flow)
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        self.demo.scale = frame.scale;
        // A picture that cannot be drawn is no reason to lose the scene.
        if let Err(error) = self.demo.draw_live(frame.target)
            && self.console.last_output() != error.to_string()
        {
            self.console.report(error);
        }
        frame.target.bind();
        let overlay = self.demo.overlay(self.console.is_quitting())?;
        Ok(overlay.draw(&mut self.console, frame.size, frame.scale)?)
    }
}

#[cfg(test)]
mod tests;
