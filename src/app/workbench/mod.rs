//! What [`super::run`] puts around a program: a console, variables, live shaders, and a lookout for
//! a black screen. It is itself an [`App`], which passes everything on to the program's.

mod commands;
mod lookout;
mod options;
mod screenshot;
#[cfg(test)]
mod tests;
mod variables;

pub(super) use variables::Variables;

use super::window::Size;
use super::{App, Flow, Frame, Requests, headless, window};
use crate::Result;
use crate::console::{self, Call, Console, Script};
use crate::gl::{Context, Framebuffer, Reloaded, State};
use crate::input::Event;
use crate::text::Overlay;
use commands::{Change, Tools, Wanted};
use lookout::Lookout;
use options::Options;
use screenshot::Picture;
use std::collections::VecDeque;
use std::io::Write;
use std::path::Path;
use std::rc::Rc;
use std::time::Instant;

const SIZE: [u32; 2] = [800, 450];
/// Half a second.
const SCREENSHOT_UPDATES: u64 = 30;
const RELOAD_SECONDS: f64 = 0.25;

/// Makes the program. With a generic in place of these boxes, every program would compile the
/// runners again, which takes several times as long as its own code.
type Start<'a> = Box<dyn FnOnce(&Context) -> Result<Box<dyn App + 'a>> + 'a>;

pub(super) fn run(title: &str, samples: u32, start: Start) -> Result<()> {
    let options = Options::read(std::env::args_os().skip(1))?;
    if options.help {
        return Ok(write!(std::io::stdout(), "{title}\n\n{}", options::HELP)?);
    }
    let start = |gl: &Context| Workbench::new(gl, &options, samples, start);
    match &options.screenshot {
        Some(file) => {
            file.save(&Picture::of(&headless::run(options.size.unwrap_or(SIZE), None, start)?))
        }
        None => window::run(title, options.size.map_or(Size::Points(SIZE), Size::Pixels), start),
    }
}

struct Workbench<'a> {
    app: Box<dyn App + 'a>,
    /// What the program draws into, if it wants several samples to a pixel.
    smooth: Option<Rc<Framebuffer>>,
    console: Console<Tools>,
    tools: Tools,
    variables: Variables,
    lookout: Lookout,
    /// The shaders that have been reloaded, and have not been drawn with since.
    untried: Vec<Reloaded>,
    /// Those of `-c`. One runs after each frame, since it is a frame that brings the variables.
    lines: VecDeque<String>,
    seconds_to_reload: f64,
    /// Whether the console has been open since the last frame.
    took_keys: bool,
    last_drawn: Instant,
    is_headless: bool,
    updates: u64,
    /// Whether this is the frame for `--screenshot`.
    is_last: bool,
}

impl<'a> Workbench<'a> {
    fn new(gl: &Context, options: &Options, samples: u32, start: Start<'a>) -> Result<Self> {
        let smooth = (samples > 1)
            .then(|| Framebuffer::new(gl, options.size.unwrap_or(SIZE), samples))
            .transpose()?;
        let wanted = Wanted {
            calls: options.calls,
            explanation: options.explain && options.lines.is_empty(),
            picture: false,
        };
        let mut tools =
            Tools { gl: gl.clone(), overlay: None, wanted, picture: None, changes: Vec::new() };
        let mut console = Console::new(commands::entries(), &mut tools);
        console.quits_on_error = options.screenshot.is_some();

        let consoles = console::count();
        if options.calls {
            gl.start_log();
        }
        let app = start(gl);
        if options.calls {
            print_calls(&mut console, gl, "the start");
        }
        // The key left of 1 stays the program's, and so does F1 if it has a console of its own.
        let keys = if console::count() > consoles { "bind f2 console; unbind f1" } else { "" };
        console.run_now(&format!("unbind backquote; {keys}"), &mut tools);
        let last_line = (options.explain && !wanted.explanation).then(|| "explain".into());
        Ok(Self {
            app: app?,
            smooth: smooth.map(Rc::new),
            console,
            tools,
            variables: Variables::default(),
            lookout: Lookout::default(),
            untried: Vec::new(),
            lines: options.lines.iter().cloned().chain(last_line).collect(),
            seconds_to_reload: 0.0,
            took_keys: false,
            last_drawn: Instant::now(),
            is_headless: options.screenshot.is_some(),
            updates: 0,
            is_last: false,
        })
    }

    fn reload_shaders(&mut self, seconds: f64) {
        self.seconds_to_reload -= seconds;
        if self.seconds_to_reload > 0.0 {
            return;
        }
        self.seconds_to_reload = RELOAD_SECONDS;
        for result in self.tools.gl.reload_shaders() {
            match result {
                Ok(program) => self.tools.changes.push(Change::Shader(program)),
                Err(error) => self.console.warn(error),
            }
        }
    }

    /// Draws the program's frame, and does what was asked of it.
    fn draw_program(&mut self, frame: &Frame) -> Result<()> {
        let (gl, wanted) = (frame.gl, std::mem::take(&mut self.tools.wanted));
        if !self.tools.changes.is_empty() {
            self.lookout.start_again();
        }
        let mut draw = || self.app.draw(frame);
        let (result, remarks, explanation) = if wanted.explanation {
            let (result, explanation) = gl.explain(frame.target, draw);
            (result, Vec::new(), Some(explanation))
        } else {
            let (result, remarks) = self.lookout.watch(frame, self.is_last, &mut draw);
            (result, remarks, None)
        };
        if wanted.calls {
            print_calls(&mut self.console, gl, "a frame");
        }
        result.and_then(|()| Ok(gl.check()?))?;
        explanation.into_iter().for_each(|explanation| self.console.print(explanation.to_string()));
        remarks.into_iter().for_each(|remark| self.console.warn(remark));
        if wanted.picture {
            self.tools.picture = Some(Picture::of(frame.target));
        }
        Ok(())
    }

    /// An edit can compile and still not fit the program, as when it adds a uniform. That should
    /// not close the window.
    fn settle_changes(&mut self, drawn: Result<()>) -> Result<()> {
        let mut changes = std::mem::take(&mut self.tools.changes);
        let Err(error) = drawn else {
            for change in changes {
                if let Change::Shader(program) = change {
                    self.console.print(format!("reloaded {}", program.name()));
                    self.untried.push(program);
                }
            }
            self.untried.retain(Reloaded::is_untried);
            return Ok(());
        };
        changes.splice(..0, self.untried.drain(..).map(Change::Shader));
        if changes.is_empty() || self.is_headless {
            return Err(error);
        }
        self.console.warn(error);
        for change in changes.into_iter().rev() {
            let (name, revert): (_, Box<dyn FnOnce()>) = match change {
                Change::Shader(program) => (program.name(), Box::new(|| program.revert())),
                Change::Variable(name, revert) => (name.into(), revert),
            };
            revert();
            self.console.warn(format!("went back to the earlier {name}"));
        }
        Ok(())
    }

    /// The console if it is open, or else the variables and what was just printed.
    fn draw_overlay(&mut self, frame: &Frame) -> Result<()> {
        let variables = self
            .console
            .entries()
            .into_iter()
            .filter(|entry| entry.group_name() == variables::GROUP);
        let mut call = Call::new(&mut self.tools, &mut self.console);
        let mut keys: Vec<_> = variables
            .filter_map(|entry| Some(format!("{} {}", entry.name(), entry.value(&mut call)?)))
            .collect();
        if keys.is_empty()
            && self.console.toggled().is_none()
            && self.console.scrollback.last_printed().is_none()
        {
            return Ok(());
        }
        keys.splice(
            ..0,
            self.console.key_for("console").map(|key| format!("{} console", key.label())),
        );
        let overlay = match &mut self.tools.overlay {
            Some(overlay) => overlay,
            none => none.insert(Overlay::new(frame.gl)?),
        };
        overlay.keys = Some(keys);
        frame.target.bind();
        Ok(overlay.draw(&mut self.console, frame.size, frame.scale)?)
    }
}

fn print_calls(console: &mut Console<Tools>, gl: &Context, what: &str) {
    let calls = gl.take_log();
    console.print(format!("// {what}: {} calls\n{}", calls.len(), calls.join("\n")).trim_end());
}

impl App for Workbench<'_> {
    fn event(&mut self, event: &Event) {
        let is_used = self.console.handle(event, &mut self.tools);
        self.took_keys |= is_used;
        if !is_used {
            self.app.event(event);
        }
    }

    fn file_dropped(&mut self, path: &Path) {
        self.app.file_dropped(path);
    }

    fn may_close(&mut self) -> bool {
        self.app.may_close()
    }

    fn update(&mut self, seconds: f64, requests: &mut Requests) -> Result<Flow> {
        self.updates += 1;
        if self.updates > 1
            && self.console.is_idle()
            && let Some(line) = self.lines.pop_front()
        {
            self.console.enqueue(Script::typed(&line));
        }
        self.console.run(&mut self.tools);
        if self.is_headless && self.console.has_failed() {
            return Err("a command failed, so no screenshot was taken".into());
        }
        if self.is_last || (self.console.has_quit() && !self.is_headless && self.app.may_close()) {
            return Ok(Flow::Exit);
        }
        let is_idle = self.console.is_idle() && self.lines.is_empty();
        self.is_last = self.is_headless && is_idle && self.updates >= SCREENSHOT_UPDATES;
        self.reload_shaders(seconds);
        if self.tools.wanted.calls {
            self.tools.gl.start_log();
        }
        let flow = self.app.update(seconds, requests)?;
        requests.typing |= self.console.is_open();
        let has_work = self.tools.wanted != Wanted::default()
            || !self.tools.changes.is_empty()
            || !self.lines.is_empty();
        let is_showing = !self.is_headless
            && (self.took_keys || Overlay::has_changed(&self.console, self.last_drawn));
        Ok(if flow == Flow::Rest && (has_work || is_showing) { Flow::Draw } else { flow })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let took_keys = std::mem::take(&mut self.took_keys) || self.console.is_open();
        let (variables, rest) = (std::mem::take(&mut self.variables), frame.input.without_keys());
        let smooth = self.smooth.clone();
        if let Some(smooth) = &smooth {
            smooth.resize(frame.size)?;
            smooth.bind();
        }
        let result = self.draw_program(&Frame {
            target: smooth.as_deref().unwrap_or(frame.target),
            input: if took_keys { &rest } else { frame.input },
            variables: Some(&variables),
            ..*frame
        });
        if let Some(smooth) = &smooth {
            frame.gl.set_state(State::FLAT);
            smooth.copy_to(frame.target);
        }
        variables.add_new_to(&mut self.console, &mut self.tools)?;
        self.variables = variables;
        self.settle_changes(result)?;
        self.last_drawn = Instant::now();
        if self.is_headless { Ok(()) } else { self.draw_overlay(frame) }
    }
}
