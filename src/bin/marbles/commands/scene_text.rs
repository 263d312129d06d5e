//! The scene as text: in saved scripts, and inside pictures.

use super::row::{FileName, Row, Scope};
use super::{camera, looks, marbles, own, pins, surroundings, terrain, undo};
use crate::machine::TITLE;
use crate::settings::Settings;
use framework::Result;
use framework::console::{SavedScript, full_name, parse};
use std::path::Path;

/// The version of the text. A change in what a line means needs a new one, and a migration.
const FORMAT: u32 = 2;
/// The line by which a saved script is known.
pub const HEADING: &str = "# A Framework scene. Run it with `exec`.";

pub fn parse_format(word: &str) -> Result<u32> {
    match parse("format", &(1..=u32::MAX), word)? {
        known @ ..=FORMAT => Ok(known),
        newer => Err(format!(
            "this scene has format {newer}, and {TITLE} reads up to {FORMAT}: get a newer release"
        )
        .into()),
    }
}

/// Saved scripts set the variables in this order, so `count` comes before `focus`, and that before `camera`.
pub fn rows() -> Vec<Row> {
    let groups = [
        ("marbles", marbles::rows()),
        ("marbles", undo::rows()),
        ("marbles", pins::rows()),
        ("terrain", terrain::rows()),
        ("looks", looks::rows()),
        ("looks", surroundings::rows()),
        ("looks", own::rows()),
        ("camera", camera::rows()),
    ];
    groups
        .into_iter()
        .flat_map(|(group, rows)| {
            rows.into_iter().map(move |row| row.with(|entry| entry.group(group)))
        })
        .collect()
}

/// The commands of a stored scene, in their order, each with its lines. Only `marble` may have none, or many.
pub fn scene_lines(settings: &Settings, file_name: FileName) -> Vec<(&'static str, Vec<String>)> {
    let of_row = |Row { entry, scope }| {
        let value = match scope {
            Scope::Scene(print) => print(settings),
            Scope::SceneFile(print) => print(settings, file_name),
            Scope::Style(print, _) => print(&settings.style, Some(file_name)),
            Scope::Command => {
                return (entry.name() == "marble")
                    .then(|| ("marble", own::stored_lines(settings, file_name)));
            }
        };
        Some((entry.name(), vec![format!("{} {value}", entry.name())]))
    };
    [("format", vec![format!("format {FORMAT}")])]
        .into_iter()
        .chain(rows().into_iter().filter_map(of_row))
        .collect()
}

pub fn scene_names() -> Vec<&'static str> {
    scene_lines(&Settings::default(), &full_name).into_iter().map(|(name, _)| name).collect()
}

/// The script at this path, if `save` wrote it.
pub fn read_saved(path: &Path) -> Result<Option<SavedScript>> {
    let script = SavedScript::read(path, HEADING, &scene_names(), &["marble"])?;
    script.as_ref().map(|script| parse_format(&script.settings[0].words[1])).transpose()?;
    Ok(script)
}

pub fn text_of(settings: &Settings, file_name: FileName) -> String {
    scene_lines(settings, file_name)
        .into_iter()
        .flat_map(|(_, lines)| lines)
        .map(|line| line + "\n")
        .collect()
}

/// The scene for a file that people share. It names no folder.
pub fn shared_text_of(settings: &Settings) -> String {
    text_of(settings, &|path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into())
}

/// The scene as a saved script that may lie in any folder.
pub fn script_of(settings: &Settings) -> String {
    format!("{HEADING}\n{}", text_of(settings, &full_name))
}
