//! Runs a program, in a window or without one.
//!
//! A program is an [`App`]. For a small one, a closure that draws a [`Frame`] is enough, and
//! [`run`] is all the set-up there is.

#![allow(unsafe_code)]

#[cfg(feature = "desktop")]
mod autosave;
#[cfg(feature = "desktop")]
mod desktop;
mod events;
#[cfg(all(windows, target_arch = "x86_64"))]
mod fast_gpu;
pub mod headless;
#[cfg(target_os = "macos")]
mod mac_keys;
mod pace;
mod platform;
pub mod signals;
mod visibility;
pub mod window;
mod workbench;

#[cfg(feature = "desktop")]
pub use {autosave::Autosave, desktop::Desktop};

use crate::Result;
use crate::console::{Choice, Switch, Values};
use crate::gl::{Context, Framebuffer, State};
use crate::input::{Event, Input};
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use workbench::Variables;

/// What a program draws into, and when.
pub struct Frame<'a> {
    /// The context.
    pub gl: &'a Context,
    /// The window, or its stand-in. It is bound when [`App::draw`] starts.
    pub target: &'a Framebuffer,
    /// Its width and height in pixels, each at least 1.
    pub size: [u32; 2],
    /// How many pixels make a point: 2 on many high-resolution screens.
    pub scale: f32,
    /// Seconds since the start.
    pub time: f32,
    /// The keys and the mouse, and the seconds since the last frame.
    pub input: &'a Input,
    variables: Option<&'a Variables>,
}

impl Frame<'_> {
    /// Its width divided by its height.
    pub fn aspect(&self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
    }

    /// A value that the user can change in the console of [`run`], or with `-c`:
    /// `frame.variable("shininess", 32.0, 1.0..=500.0)`. It starts as `default`.
    pub fn variable<V: Values<Value: Clone>>(
        &self,
        name: &'static str,
        default: V::Value,
        values: V,
    ) -> V::Value {
        match self.variables {
            Some(variables) => variables.get(name, default, values),
            None => default,
        }
    }

    /// A [`Frame::variable`] that is `on` or `off`.
    pub fn switch(&self, name: &'static str, default: bool) -> bool {
        self.variable(name, default, Switch)
    }

    /// A [`Frame::variable`] that is one of some words, each with the value that it stands for.
    /// It starts as the first.
    ///
    /// # Panics
    /// If there is none.
    pub fn choice<T: Clone>(&self, name: &'static str, choices: &[(&'static str, T)]) -> T {
        let words: Vec<_> = choices.iter().map(|(word, _)| *word).zip(0..).collect();
        choices[self.variable(name, 0_usize, Choice::new(&words))].1.clone()
    }
}

/// What a program wants next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// A new frame.
    Draw,
    /// Nothing has changed. In a window, the next update comes with an event, or in a moment.
    Rest,
    /// The end.
    Exit,
}

/// What a program may ask of its window during an update.
#[derive(Clone, Copy, Debug, Default)]
pub struct Requests {
    /// A new size in pixels.
    pub size: Option<[u32; 2]>,
    /// Enter full screen, or leave it.
    pub toggle_full_screen: bool,
    /// Text is being typed, so dead keys should combine.
    pub typing: bool,
}

/// A program. The window runner and the headless one differ only in events, clock and target.
pub trait App {
    /// Takes an event.
    fn event(&mut self, _event: &Event) {}

    /// A file was dropped on the window.
    fn file_dropped(&mut self, _path: &Path) {}

    /// The user wants to close the window, or it cannot go on. A program that says no is updated
    /// further, and should exit once it is ready.
    fn may_close(&mut self) -> bool {
        true
    }

    /// Moves on by so many seconds. It runs even while the window is hidden.
    fn update(&mut self, _seconds: f64, _requests: &mut Requests) -> Result<Flow> {
        Ok(Flow::Draw)
    }

    /// Draws the picture.
    fn draw(&mut self, frame: &Frame) -> Result<()>;
}

impl<F: FnMut(&Frame) -> Result<()>> App for F {
    fn draw(&mut self, frame: &Frame) -> Result<()> {
        self(frame)
    }
}

/// Opens a window and runs the program that `start` makes, until the window closes.
///
/// The program gets a console on F1, shader files that reload when they are saved, and a line on
/// standard error if its draws leave no pixel. It takes these options:
///
/// ```text
#[doc = include_str!("workbench/options.txt")]
/// ```
#[must_use = "`main` should return it"]
pub fn run<A: App>(title: &str, start: impl FnOnce(&Context) -> Result<A>) -> ExitCode {
    report(workbench::run(title, 1, Box::new(|gl| Ok(Box::new(start(gl)?)))))
}

/// Like [`run`], with smooth edges: [`Frame::target`] has four samples to a pixel, which are
/// averaged into the window after each frame.
#[must_use = "`main` should return it"]
pub fn run_smooth<A: App>(title: &str, start: impl FnOnce(&Context) -> Result<A>) -> ExitCode {
    report(workbench::run(title, 4, Box::new(|gl| Ok(Box::new(start(gl)?)))))
}

/// Prints the error, if there is one, and gives the exit code to match.
pub fn report(result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    _ = writeln!(std::io::stderr(), "error: {error}");
    ExitCode::FAILURE
}

fn draw_frame(
    app: &mut impl App,
    gl: &Context,
    target: &Framebuffer,
    scale: f32,
    time: f32,
    input: &Input,
) -> Result<()> {
    target.bind();
    gl.set_state(State::FLAT);
    app.draw(&Frame { gl, target, size: target.size(), scale, time, input, variables: None })?;
    Ok(gl.check()?)
}
