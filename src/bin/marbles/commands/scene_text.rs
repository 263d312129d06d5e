//! The scene as text: in saved scripts, and inside pictures.

use super::Call;
use crate::maps::Role;
use framework::Result;
use framework::console::{Console, parse};
use std::path::Path;

/// The version of the text. A change in what a line means needs a new one, and a migration.
const FORMAT: u32 = 2;
/// The line by which a saved script is known.
pub const HEADING: &str = "# A Framework scene. Run it with `exec`.";

pub fn parse_format(word: &str) -> Result<u32> {
    match parse("format", &(1..=u32::MAX), word)? {
        known @ ..=FORMAT => Ok(known),
        newer => {
            let title = crate::TITLE;
            Err(format!("this scene has format {newer}, and {title} reads up to {FORMAT}: get a newer release").into())
        }
    }
}

/// The commands of a stored scene, in their order.
pub fn scene_names<T: 'static>(console: &Console<T>) -> Vec<&'static str> {
    let variables = console.entries().into_iter().filter(|entry| entry.is_in_scene());
    ["format"].into_iter().chain(variables.map(|entry| entry.name())).collect()
}

/// A line for each of those. `file_name` says how to write the path of a map.
pub fn scene_lines(call: &mut Call, file_name: impl Fn(&Path) -> String) -> Vec<String> {
    let mut lines = vec![format!("format {FORMAT}")];
    for entry in call.console.entries().into_iter().filter(|entry| entry.is_in_scene()) {
        let role = Role::ALL.into_iter().find(|role| role.name() == entry.name());
        let value = match role.and_then(|role| call.state.settings.map(role)) {
            Some(map) => Some(map.request.stored_arguments(&file_name(&map.request.path))),
            None => entry.value(call),
        };
        lines.extend(value.map(|value| format!("{} {value}", entry.name())));
    }
    lines
}

/// The scene for a file that people share. It names no folder.
pub fn shared_scene_text(call: &mut Call) -> String {
    let name_alone = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into();
    scene_lines(call, name_alone).join("\n") + "\n"
}

/// A new script with these lines.
pub fn script_of(lines: &[String]) -> String {
    format!("{HEADING}\n{}\n", lines.join("\n"))
}

/// A path that leads to its file from any folder. With `~`, it does not give away the user's name.
pub fn full_name(path: &Path) -> String {
    let in_home = std::env::home_dir()
        .and_then(|home| Some(Path::new("~").join(path.strip_prefix(home).ok()?)));
    // The current folder's name may not be valid text. What was typed, from there on, always is.
    let from_here = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    let text = in_home.as_deref().unwrap_or(path).to_str().or(from_here.and_then(Path::to_str));
    text.unwrap_or_default().into()
}
