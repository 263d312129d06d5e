//! `marble`: settings that one marble has for itself.

use super::maps::set_map;
use super::row::{FileName, Printer, Row, Scope, Setter};
use super::{looks, terrain};
use crate::demo::Call;
use crate::settings::Settings;
use framework::Result;
use framework::console::{OrAuto, full_name, parse, quote, statements};
use framework::world::Role;

const WORDS: [&str; 7] = ["preset", "land", "name", "radius", "tilt", "orbit", "reset"];
const MAX_NAME: usize = 32;

pub fn rows() -> Vec<Row> {
    let accepted = "a marble, or none for the focused one; then a variable of terrain or looks, preset LOOK, land PERCENT, \
        name WORD or off, radius 0.01 to 100 or auto, tilt -180 to 180 or auto, \
        orbit MARBLE 1.1 to 1000 or off, or reset [VARIABLE]";
    vec![
        Row::command("marble [MARBLE] [COMMAND...]", marble)
            .accepts(
                accepted,
                &[&WORDS[..], &Vec::from_iter(variables().map(|(name, ..)| name))].concat(),
            )
            .help(
                "sets one marble alone; with no command, prints a line that makes it again",
                "5 palette moon",
            ),
        // It is stored as `marble` lines.
        Row { scope: Scope::Command, ..Row::custom("marbles LIST...", list, keep_only) }
            .accepts("marbles, or off", &["off"])
            .help("those with settings of their own; the others follow the scene again", "off"),
    ]
}

/// Those of terrain and looks.
fn variables() -> impl Iterator<Item = (&'static str, Printer, Setter)> {
    terrain::rows().into_iter().chain(looks::rows()).filter_map(|row| match row.scope {
        Scope::Style(print, set) => Some((row.entry.name(), print, set)),
        _ => None,
    })
}

fn marble(call: &mut Call) -> Result<()> {
    let (settings, words) = (&call.state.settings, call.arguments.clone());
    let is_command =
        |word: &&String| WORDS.contains(&&*word.to_lowercase()) || call.console.entry(word).is_ok();
    let (number, words) =
        match words.first().filter(|word| settings.named(word).is_some() || !is_command(word)) {
            Some(word) => (settings.marble("the marble", word)?, &words[1..]),
            None => (settings.chosen()?, &words[..]),
        };
    if words.is_empty() {
        let pin = format!("pin {number} {}", settings.own_seed(number));
        let lines = variables().map(|(name, print, _)| {
            format!("marble {number} {name} {}", print(settings.style_of(number), Some(&full_name)))
        });
        // Its name and its orbit belong to this scene.
        let shape = placing_lines(settings, number)
            .into_iter()
            .filter(|line| line.starts_with("radius") || line.starts_with("tilt"));
        let shape = shape.map(|line| format!("marble {number} {line}"));
        call.print(Vec::from_iter([pin].into_iter().chain(lines).chain(shape)).join("; "));
        return Ok(());
    }
    apply(call, number, words)?;
    call.state.settings.own.retain(|_, own| !own.is_empty());
    Ok(())
}

/// Whether this begins a command for one marble.
pub fn is_own_word(word: &str) -> bool {
    WORDS
        .into_iter()
        .chain(variables().map(|(name, ..)| name))
        .any(|own| own.eq_ignore_ascii_case(word))
}

/// Gives a marble the scene's value of one variable again.
fn release(call: &mut Call, number: usize, variable: &str) -> Result<()> {
    let (name, print, set) = variables()
        .find(|(name, ..)| name.eq_ignore_ascii_case(variable))
        .ok_or_else(|| format!("`{variable}` is no variable of terrain or looks"))?;
    let scene = call.state.settings.style.clone();
    if let Some(role) = Role::ALL.into_iter().find(|role| role.name() == name) {
        set_map(call, Some(number), role, scene.spec.maps().find(|map| map.request.role == role))?;
    } else {
        call.arguments = print(&scene, None).split(' ').map(String::from).collect();
        set(call, Some(number))?;
    }
    call.state.settings.own_mut(number)?.variables.remove(name);
    Ok(())
}

fn apply(call: &mut Call, number: usize, words: &[String]) -> Result<()> {
    let (command, values, settings) =
        (words[0].to_lowercase(), &words[1..], &mut call.state.settings);
    let is_off = matches!(values, [word] if word.eq_ignore_ascii_case("off"));
    match (&*command, values) {
        ("reset", []) => _ = settings.own.remove(&number),
        ("land", [_, ..]) => {
            call.arguments = values.into();
            terrain::land(call, Some(number))?;
        }
        ("reset", [variable]) => release(call, number, variable)?,
        ("preset", [look]) => {
            for statement in statements(looks::preset_text(look)?) {
                // How the scene is shown is no part of one marble's look.
                let words = statement?.words;
                if !["view", "wireframe", "layout"].contains(&&*words[0]) {
                    apply(call, number, &words)?;
                }
            }
        }
        ("name", _) if is_off => settings.own_mut(number)?.name = None,
        ("orbit", _) if is_off => settings.own_mut(number)?.orbit = None,
        ("name", [name]) => set_name(call, number, name)?,
        ("radius", [word]) => {
            settings.own_mut(number)?.radius = parse("radius", &OrAuto(0.01..=100.0), word)?
        }
        ("tilt", [word]) => {
            settings.own_mut(number)?.tilt = parse("tilt", &OrAuto(-180.0..=180.0), word)?
        }
        ("orbit", [parent, distance]) => {
            let parent = settings.marble("the marble to circle", parent)?;
            if std::iter::successors(Some(parent), |one| Some(settings.own.get(one)?.orbit?.0))
                .any(|one| one == number)
            {
                return Err(format!(
                    "marble {number} cannot circle itself, or a marble that circles it"
                )
                .into());
            }
            settings.own_mut(number)?.orbit =
                Some((parent, parse("the distance", &(1.1..=1000.0), distance)?));
        }
        ("name" | "radius" | "tilt" | "orbit", []) => {
            let line =
                placing_lines(settings, number).into_iter().find(|line| line.starts_with(&command));
            let unset = if ["name", "orbit"].contains(&&*command) { "off" } else { "auto" };
            call.print(format!("marble {number} {}", line.unwrap_or(format!("{command} {unset}"))));
        }
        _ if WORDS.contains(&&*command) => {
            return Err("usage: marble [MARBLE] name WORD, radius R, tilt DEGREES, orbit MARBLE DISTANCE, preset LOOK, or reset [VARIABLE]".into());
        }
        _ => match variables().find(|(name, ..)| *name == command) {
            Some((_, print, _)) if values.is_empty() => {
                let value = print(settings.style_of(number), None);
                call.print(format!("marble {number} {command} {value}"));
            }
            Some((_, _, set)) => {
                call.arguments = values.into();
                set(call, Some(number))?;
            }
            None => {
                call.console.entry(&command)?;
                let advice = match &*command {
                    "seed" | "reseed" => format!("; for its seed, type `pin {number} SEED`"),
                    "export" => {
                        return Err(format!(
                            "`export` takes the focused marble: type `focus {number}` first"
                        )
                        .into());
                    }
                    _ => String::new(),
                };
                return Err(format!(
                    "`{command}` is for the whole scene, and not for one marble{advice}"
                )
                .into());
            }
        },
    }
    Ok(())
}

/// A name goes into scripts and the names of files, so it is one plain word that means nothing else.
fn set_name(call: &mut Call, number: usize, name: &str) -> Result<()> {
    let is_plain = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    let settings = &mut call.state.settings;
    if !is_plain || name.chars().count() > MAX_NAME {
        return Err(format!(
            "a name is a letter and then letters, digits, - or _, up to {MAX_NAME} in all"
        )
        .into());
    }
    if is_own_word(name) {
        return Err(
            format!("`{name}` is a word of the `marble` command, and cannot be a name").into()
        );
    }
    if let Some(other) = settings.named(name).filter(|&other| other != number) {
        return Err(format!("marble {other} has the name {name}").into());
    }
    settings.own_mut(number)?.name = Some(name.into());
    Ok(())
}

fn placing_lines(settings: &Settings, number: usize) -> Vec<String> {
    let Some(own) = settings.own.get(&number) else { return Vec::new() };
    let lines = [
        own.name.as_ref().map(|name| format!("name {}", quote(name))),
        own.radius.map(|radius| format!("radius {radius}")),
        own.tilt.map(|tilt| format!("tilt {tilt}")),
        own.orbit.map(|(parent, radii)| format!("orbit {parent} {radii}")),
    ];
    lines.into_iter().flatten().collect()
}

/// The lines that give the scene's marbles their own settings.
pub fn stored_lines(settings: &Settings, file_name: FileName) -> Vec<String> {
    let (variables, mut lines) = (Vec::from_iter(variables()), Vec::new());
    for (&number, own) in &settings.own {
        let changed = variables.iter().filter(|(name, ..)| own.variables.contains(name));
        let styles = changed
            .map(|(name, print, _)| format!("{name} {}", print(&own.style, Some(file_name))));
        lines.extend(
            placing_lines(settings, number)
                .into_iter()
                .chain(styles)
                .map(|line| format!("marble {number} {line}")),
        );
    }
    lines
}

fn list(settings: &Settings) -> String {
    let numbers = Vec::from_iter(settings.own.keys().map(usize::to_string));
    if numbers.is_empty() { "off".into() } else { numbers.join(" ") }
}

fn keep_only(call: &mut Call) -> Result<()> {
    let settings = &mut call.state.settings;
    let words = call.arguments.iter().filter(|word| !word.eq_ignore_ascii_case("off"));
    let kept = words.map(|word| settings.marble("a marble", word)).collect::<Result<Vec<_>>>()?;
    let dropped = Vec::from_iter(
        settings
            .own
            .extract_if(.., |number, _| !kept.contains(number))
            .map(|(number, _)| number.to_string()),
    );
    if !dropped.is_empty() {
        call.remark(&format!(
            "these follow the scene again, until an `undo`: {}",
            dropped.join(" ")
        ));
    }
    Ok(())
}
