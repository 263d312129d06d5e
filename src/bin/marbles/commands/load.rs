//! Brings a stored scene back, whole or not at all: its maps are found and read first, and then
//! all its lines apply at once.

use super::maps::{announce, set_map};
use super::own::is_own_word;
use super::scene_text::{parse_format, read_saved, scene_names};
use super::surroundings::plain_background;
use super::waiting::{read_then, search_from};
use crate::demo::{Call, Entry};
use crate::machine::DESKTOP;
use crate::settings::{Background, MAX_COUNT, Settings};
use framework::Result;
use framework::app::Desktop;
use framework::console::{Console, Statement, SyntaxError, expand_home, quote, statements};
use framework::export::{check_is_file, read_glb_settings, read_png_settings};
use framework::world::{Identity, Map, MapRequest, Role, Search};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

pub struct StoredScene {
    format: u32,
    lines: Vec<Statement>,
    /// People share pictures, so those name no folder.
    is_in_picture: bool,
    has_other_commands: bool,
}

/// A line of a scene, with any map read.
enum Setting {
    /// The line says for which marble, if it is for one.
    Map(Statement, Role, Option<Map>),
    /// Something to tell the user about the map before it.
    Note(String),
    Command(Statement),
}

/// `format`, which takes the commands that follow it in its script, up to the scene's last variable.
pub fn format(call: &mut Call) -> Result<()> {
    let (format, last) = (parse_format(&call.arguments[0])?, scene_names().pop());
    // A mistyped name belongs to the scene too, and makes all of it fail.
    let belongs = |console: &Console<_>, next: &Statement| {
        console.entry(&next.words[0]).map_or(true, |entry| !needs_whole_scene(&entry))
    };
    let mut lines = Vec::new();
    while let Some(line) = call.take_next_if(belongs)? {
        let is_last = last == Some(&line.words[0].to_lowercase());
        lines.push(line);
        if is_last {
            break;
        }
    }
    let scene = StoredScene { format, lines, is_in_picture: false, has_other_commands: false };
    let search = search_from(call, call.script_file());
    if scene.lines.iter().all(|line| matches!(scene.map_in(line), Ok(None | Some((_, None))))) {
        return apply(call, call.state.settings.clone(), scene.read_maps(search, false)?);
    }
    read_then(
        call,
        move || scene.read_maps(search, false),
        |call, settings| apply(call, call.state.settings.clone(), settings),
    )
}

fn needs_whole_scene(entry: &Entry) -> bool {
    ["files", "measure"].contains(&entry.group_name())
        || ["exec", "quit", "undo", "redo"].contains(&entry.name())
}

/// `load`, which sets the scene's variables and does nothing else, whatever the file says.
pub fn load(call: &mut Call) -> Result<()> {
    let anyway = call.take_last_word("anyway", 1);
    let [name] = &call.arguments[..] else {
        return Err("usage: load FILE [anyway]; put a name with spaces in quotes".into());
    };
    load_file(call, expand_home(name), anyway)
}

pub fn resume(call: &mut Call) -> Result<()> {
    let anyway = call.take_last_word("anyway", 0);
    if call.arguments.len() > 1 {
        return Err("usage: resume [N] [anyway]".into());
    }
    let number = call.argument(0, "the window to resume", 1..=Desktop::MOST_KEPT)?.unwrap_or(1);
    let scenes = DESKTOP.earlier_scenes();
    let path = scenes.get(number - 1).ok_or_else(|| match scenes.len() {
        0 => "there is nothing to resume: no earlier window has changed its scene".into(),
        kept => format!("there is no scene {number} to resume: {kept} kept so far"),
    })?;
    load_file(call, path.clone(), anyway)
}

/// With `anyway`, a map that has changed is taken as it is now, and one that is gone is left out.
pub fn load_file(call: &mut Call, path: PathBuf, anyway: bool) -> Result<()> {
    let (name, names) = (path.display().to_string(), scene_names());
    let explain = move |error| format!("cannot load {name}: {error}").into();
    let (explain_too, search) = (explain.clone(), search_from(call, Some(&path)));
    let read = move || {
        let scene = StoredScene::read(&path)?.ok_or(
            "it holds no scene: this program did not write it, or another has saved it since. \
             A script takes `exec`, and a world map `texture` or `heightmap`",
        )?;
        let is_setting = |line: &&Statement| {
            // A map is read only from a line that names its marble, where its path can be checked.
            let names_marble = |word: &str| !is_own_word(word);
            (!line.words[0].eq_ignore_ascii_case("marble")
                || line.words.get(1).is_some_and(|word| names_marble(word)))
                && line.words.len() > 1
                && names[1..].contains(&&*line.words[0].to_lowercase())
        };
        match scene.lines.iter().find(|line| !is_setting(line)) {
            Some(other) => {
                Err(format!("`{}` is not a setting of the scene", other.words[0]).into())
            }
            None => Ok((scene.has_other_commands, scene.read_maps(search, anyway)?)),
        }
    };
    read_then(
        call,
        move || read().map_err(explain),
        move |call, (has_other_commands, settings)| {
            apply(call, Settings::first_defaults(), settings).map_err(&explain_too)?;
            let others = if has_other_commands {
                "; the script has other commands too, which only `exec` runs"
            } else {
                ""
            };
            call.remark(&format!("loaded the scene of seed {}{others}", call.state.settings.seed));
            Ok(())
        },
    )
}

impl StoredScene {
    /// The scene in a picture, a GLB or a saved script, if there is one.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        check_is_file(path)?;
        let mut file = BufReader::new(std::fs::File::open(path)?);
        let text = match file.fill_buf()? {
            [0x89, b'P', b'N', b'G', ..] => read_png_settings(file)?,
            [b'g', b'l', b'T', b'F', ..] => read_glb_settings(file)?,
            _ => {
                let Some(script) = read_saved(path)? else { return Ok(None) };
                let (has_other_commands, scene) =
                    (script.has_other_commands, Self::new(script.settings)?);
                return Ok(Some(Self { is_in_picture: false, has_other_commands, ..scene }));
            }
        };
        let Some(text) = text.filter(|text| !text.is_empty()) else { return Ok(None) };
        Self::new(statements(&text).into_iter().collect::<std::result::Result<_, _>>()?).map(Some)
    }

    fn new(mut lines: Vec<Statement>) -> Result<Self> {
        let format = match lines.first().map(|line| &line.words[..]) {
            Some([name, version]) if name.eq_ignore_ascii_case("format") => parse_format(version)?,
            _ => return Err("its scene does not start with a format".into()),
        };
        lines.remove(0);
        Ok(Self { format, lines, is_in_picture: true, has_other_commands: false })
    }

    fn read_maps(self, mut search: Search, anyway: bool) -> Result<Vec<Setting>> {
        let mut settings = Vec::new();
        for line in &self.lines {
            match self.map_in(line).map_err(|error| at(line, error))? {
                None => settings.push(Setting::Command(line.clone())),
                Some((role, None)) => settings.push(Setting::Map(line.clone(), role, None)),
                Some((role, Some(request))) => {
                    let (map, note) =
                        find(&search, &request, anyway).map_err(|error| at(line, error))?;
                    search.maps_in_use.extend(map.clone());
                    settings.push(Setting::Map(line.clone(), role, map));
                    settings.extend(note.map(Setting::Note));
                }
            }
        }
        Ok(settings)
    }

    /// What a line asks for, if it sets a map.
    fn map_in(&self, line: &Statement) -> Result<Option<(Role, Option<MapRequest>)>> {
        let command = &line.words[if marble_in(line).is_some() { 2 } else { 0 }..];
        let (name, mut words) = (command[0].to_lowercase(), &command[1..]);
        let role = Role::ALL.into_iter().find(|role| role.name() == name && !words.is_empty());
        let is_panorama =
            name == "background" && !words.is_empty() && plain_background(words).is_none();
        let Some(role) = role.or(is_panorama.then_some(Role::Texture)) else { return Ok(None) };
        let mut length = None;
        if let (1, true, [_, last]) = (self.format, self.is_in_picture, words) {
            (words, length) = (&words[..1], last.parse().ok());
        }
        let Some(mut request) = MapRequest::parse(role, words)? else {
            return Ok(Some((role, None)));
        };
        if self.format == 1 {
            request = request.into_format_2(length)?;
        }
        if self.is_in_picture && request.path.file_name() != Some(words[0].as_ref()) {
            return Err(format!("it names a map by more than a file name: {:?}", words[0]).into());
        }
        if self.is_in_picture && request.identity == Identity::Unknown {
            return Err("a map needs a file name, and a fingerprint or a length".into());
        }
        Ok(Some((role, Some(request))))
    }
}

/// A scene's map, and a warning if it may not be the very one.
fn find(
    search: &Search,
    request: &MapRequest,
    anyway: bool,
) -> Result<(Option<Map>, Option<String>)> {
    let name = request.path.display();
    match search.find(request) {
        Ok(map) => {
            let is_guess = request.identity == Identity::Unknown
                && request.path.is_absolute()
                && map.request.path != request.path;
            Ok((Some(map), is_guess.then(|| format!("{name} is gone. That one has its name, which is all that this scene knows of it"))))
        }
        Err(_) if anyway => Ok(match search.find(&request.of_any_contents()) {
            Ok(map) => {
                (Some(map), Some(format!("that is not the {name} that this scene was made with")))
            }
            Err(_) => {
                (None, Some(format!("{name} was not found, so `{}` is off", request.role.name())))
            }
        }),
        Err(error) => {
            let scene = search.scene_file.as_deref().unwrap_or(Path::new("FILE")).to_string_lossy();
            let command = if DESKTOP.has_kept(Path::new(&*scene)) {
                "add `anyway` to `resume`".into()
            } else {
                format!("type `load {} anyway`", quote(&scene))
            };
            Err(format!("{error}. To do without that very map, {command}").into())
        }
    }
}

fn is_background(line: &Statement) -> bool {
    line.words[0].eq_ignore_ascii_case("background")
}

/// The marble of a line such as `marble 3 texture a.png`.
fn marble_in(line: &Statement) -> Option<&str> {
    match &line.words[..] {
        [command, marble, _, _, ..] if command.eq_ignore_ascii_case("marble") => Some(marble),
        _ => None,
    }
}

/// Applies a scene's lines to these settings. It is one step, so if a line fails, all are taken back.
fn apply(call: &mut Call, start: Settings, settings: Vec<Setting>) -> Result<()> {
    call.state.settings = start.without_newer_looks();
    for setting in &settings {
        let (Setting::Map(line, ..) | Setting::Command(line)) = setting else { continue };
        // A marble beyond `count` keeps its settings, for when it comes back.
        let count =
            marble_in(line).map(|_| std::mem::replace(&mut call.state.settings.count, MAX_COUNT));
        let result = match setting {
            Setting::Map(_, _, map) if is_background(line) => {
                call.state.settings.background =
                    map.clone().map_or(Background::Stars, Background::Panorama);
                Ok(())
            }
            Setting::Map(_, role, map) => {
                let marble =
                    marble_in(line).map(|word| call.state.settings.marble("the marble", word));
                marble.transpose().and_then(|marble| set_map(call, marble, *role, map.as_ref()))
            }
            _ => call.run_whole(&line.words),
        };
        call.state.settings.count = count.unwrap_or(call.state.settings.count);
        result.map_err(|error| at(line, error))?;
    }
    for setting in settings {
        match setting {
            Setting::Map(line, _, Some(map)) if !is_background(&line) => announce(call, &map),
            Setting::Note(note) => call.print(note),
            _ => {}
        }
    }
    Ok(())
}

/// An error that names its own line of the script, and not that of `format`.
fn at(line: &Statement, error: framework::Error) -> framework::Error {
    SyntaxError { problem: format!("{error}. The scene stays as it was"), line: line.line }.into()
}
