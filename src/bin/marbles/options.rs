//! The command line.

use crate::machine::parse_size;
use clap::Parser;
use framework::console::{Script, quote};
use framework::world::looks_like;
use std::path::{Path, PathBuf};

/// Fills space with unique planets. Press F1 for the console, and type `help`.
#[derive(Parser)]
#[command(name = "marbles", version)]
pub struct Options {
    /// Run the commands with no window, and exit: 0, or 1 at the first error
    #[arg(long)]
    pub headless: bool,
    /// The size of the window or picture, in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<[u32; 2]>,
    /// Read shaders from this folder, and again whenever one is saved [default: the checkout's]
    #[arg(long, value_name = "FOLDER")]
    pub shaders: Option<PathBuf>,
    /// A script to run first (- is standard input), or a picture or a GLB to open
    script: Option<PathBuf>,
    /// A line of commands to run after the script; may be given many times
    #[arg(short = 'c', value_name = "LINE")]
    lines: Vec<String>,
}

impl Options {
    pub fn scripts(&self) -> impl Iterator<Item = framework::Result<Script>> {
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
    path.is_file() && (is_mesh || looks_like(path).is_ok_and(|role| role.is_some()))
}
