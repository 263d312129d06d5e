//! `marbles`: a planet maker under an on-screen console. It uses only the public API of `framework`.
//!
//! Commands change [`settings::Settings`], which is plain data. That gives a list of specs, which
//! the library's `Planets` follow and [`screen::Screen`] draws. `commands/` holds all that can be typed.

#![forbid(unsafe_code)]

mod backdrop;
mod commands;
mod controls;
mod demo;
mod guide;
mod labels;
mod layers;
mod legend;
mod machine;
mod main_loop;
mod options;
mod placing;
mod screen;
mod settings;
mod steering;
mod viewpoint;

use clap::Parser;
use framework::app::{self, headless, window};
use framework::gl::Context;
use machine::{DEFAULT_SIZE, TITLE};
use main_loop::MainLoop;
use options::Options;
use std::cell::Cell;
use std::process::ExitCode;

fn main() -> ExitCode {
    let options = Options::parse();
    let scripts = options.scripts().collect();
    let exit_code = Cell::new(ExitCode::SUCCESS);
    let start = |gl: &Context| {
        app::signals::catch_interrupts()?;
        MainLoop::new(gl, &options, scripts, &exit_code)
    };
    let result = match (options.headless, options.size) {
        (true, size) => headless::run(size.unwrap_or(DEFAULT_SIZE), None, start).map(drop),
        (false, Some(size)) => window::run(TITLE, window::Size::Pixels(size), start),
        (false, None) => window::run(TITLE, window::Size::Points(DEFAULT_SIZE), start),
    };
    if result.is_ok() { exit_code.get() } else { app::report(result) }
}
