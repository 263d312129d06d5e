//! `marbles`: a planet maker under an on-screen console. It uses only the public API of `framework`.
//!
//! Commands change [`settings::Settings`], which is plain data, and [`scene::Scene`] follows it.
//! `commands/` holds the table of all that can be typed.

#![forbid(unsafe_code)]

mod commands;
mod controls;
mod demo;
mod desktop;
mod destination;
mod export;
mod generator;
mod guide;
mod keeper;
mod layout;
mod live_shaders;
mod maps;
mod memory;
mod program;
mod scene;
mod settings;
mod undo;
mod viewpoint;
mod worker;

use clap::Parser;
use framework::app::{self, headless, window};
use framework::console::{Script, quote};
use framework::gl::Context;
use program::Program;
use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const TITLE: &str = concat!("Framework ", env!("CARGO_PKG_VERSION"));

/// Fills space with unique planets. Press F1 for the console, and type `help`.
#[derive(Parser)]
#[command(name = "marbles", version)]
struct Options {
    /// Run the commands with no window, and exit: 0, or 1 at the first error
    #[arg(long)]
    headless: bool,
    /// The size of the window or picture, in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = commands::parse_size)]
    size: Option<[u32; 2]>,
    /// Read shaders from this folder, and again whenever one is saved [default: the checkout's]
    #[arg(long, value_name = "FOLDER")]
    shaders: Option<PathBuf>,
    /// A script to run first (- is standard input), or a picture or a GLB to open
    script: Option<PathBuf>,
    /// A line of commands to run after the script; may be given many times
    #[arg(short = 'c', value_name = "LINE")]
    lines: Vec<String>,
}

impl Options {
    fn scripts(&self) -> impl Iterator<Item = framework::Result<Script>> {
        let file = self.script.iter().map(|path| match path.to_str() {
            Some("-") => Script::read("stdin", std::io::stdin()),
            Some(name) if is_picture_or_mesh(path) => {
                Ok(Script::typed(&format!("open {}", quote(name))))
            }
            _ => Script::open(path),
        });
        file.chain(
            (1..).zip(&self.lines).map(|(number, line)| Ok(Script::named("-c", number, line))),
        )
    }
}

/// A file that is dropped on the program's icon comes in place of a script.
fn is_picture_or_mesh(path: &Path) -> bool {
    let is_mesh = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("glb"));
    path.is_file() && (is_mesh || maps::looks_like(path).is_ok_and(|role| role.is_some()))
}

fn main() -> ExitCode {
    let options = Options::parse();
    let scripts = options.scripts().collect();
    let exit_code = Cell::new(ExitCode::SUCCESS);
    let start = |gl: &Context| {
        app::signals::catch_interrupts()?;
        Program::new(gl, &options, scripts, &exit_code)
    };
    let result = match (options.headless, options.size) {
        (true, size) => headless::run(size.unwrap_or(demo::DEFAULT_SIZE), None, start).map(drop),
        (false, Some(size)) => window::run(TITLE, window::Size::Pixels(size), start),
        (false, None) => window::run(TITLE, window::Size::Points(demo::DEFAULT_SIZE), start),
    };
    if result.is_ok() { exit_code.get() } else { app::report(result) }
}
