//! Brings a stored scene back, whole or not at all: its maps are found and read first, and then
//! all its lines apply at once.

use super::Call;
use super::maps::{announce, read_then, search_from};
use super::save::SavedScript;
use super::scene_text::{parse_format, scene_names};
use crate::keeper::{MOST_KEPT, earlier_scenes};
use crate::maps::{Identity, Map, MapRequest, Role, Search};
use crate::settings::Settings;
use framework::Result;
use framework::console::{Console, Statement, SyntaxError, expand_home, statements};
use framework::export::{check_is_file, read_glb_settings, read_png_settings};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

/// Commands that may stand among a scene's variables. They neither read it nor change it.
const HARMLESS: [&str; 5] = ["bind", "unbind", "echo", "clear", "console"];

pub struct StoredScene {
    format: u32,
    lines: Vec<Statement>,
    /// People share pictures, so those name no folder.
    is_in_picture: bool,
    has_other_commands: bool,
}

/// A line of a scene, with any map read.
enum Setting {
    Map(Role, Option<Map>),
    Command(Statement),
}

/// `format`, which takes the variables that follow it in its script, up to the scene's last.
pub fn format(call: &mut Call) -> Result<()> {
    let (format, last) = (parse_format(&call.arguments[0])?, scene_names(call.console).pop());
    // A mistyped name belongs to the scene too, and makes all of it fail.
    let belongs = |console: &Console<_>, next: &Statement| {
        let entry = console.entry(&next.words[0]).ok();
        entry.is_none_or(|entry| entry.is_variable() || HARMLESS.contains(&entry.name()))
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
        return apply(call, call.state.settings.clone(), scene.read_maps(&search)?);
    }
    read_then(
        call,
        move || scene.read_maps(&search),
        |call, settings| apply(call, call.state.settings.clone(), settings),
    )
}

/// `load`, which sets the scene's variables and does nothing else, whatever the file says.
pub fn load(call: &mut Call) -> Result<()> {
    load_file(call, expand_home(&call.arguments[0]))
}

pub fn resume(call: &mut Call) -> Result<()> {
    let number = call.argument(0, "the window to resume", 1..=MOST_KEPT)?.unwrap_or(1);
    let scenes = earlier_scenes();
    let path = scenes.get(number - 1).ok_or_else(|| match scenes.len() {
        0 => "there is nothing to resume: no earlier window has changed its scene".into(),
        kept => format!("there is no scene {number} to resume: {kept} kept so far"),
    })?;
    load_file(call, path.clone())
}

pub fn load_file(call: &mut Call, path: PathBuf) -> Result<()> {
    let (name, names) = (path.display().to_string(), scene_names(call.console));
    let explain = move |error| format!("cannot load {name}: {error}").into();
    let (explain_too, search) = (explain.clone(), search_from(call, Some(&path)));
    let read = move || {
        let scene = StoredScene::read(&path, &names)?.ok_or(
            "it holds no scene: this program did not write it, or another has saved it since. \
             A script takes `exec`, and a world map `texture` or `heightmap`",
        )?;
        let is_setting = |line: &&Statement| {
            line.words.len() > 1 && names[1..].contains(&&*line.words[0].to_lowercase())
        };
        match scene.lines.iter().find(|line| !is_setting(line)) {
            Some(other) => {
                Err(format!("`{}` is not a setting of the scene", other.words[0]).into())
            }
            None => Ok((scene.has_other_commands, scene.read_maps(&search)?)),
        }
    };
    read_then(
        call,
        move || read().map_err(explain),
        move |call, (has_other_commands, settings)| {
            apply(call, Settings::default(), settings).map_err(&explain_too)?;
            if has_other_commands {
                call.remark("that script has other commands too, which only `exec` runs");
            }
            Ok(())
        },
    )
}

impl StoredScene {
    /// The scene in a picture, a GLB or a saved script, if there is one.
    pub fn read(path: &Path, names: &[&str]) -> Result<Option<Self>> {
        check_is_file(path)?;
        let mut file = BufReader::new(std::fs::File::open(path)?);
        let in_picture = |text: String| {
            Result::Ok((
                statements(&text).into_iter().collect::<std::result::Result<_, _>>()?,
                true,
                false,
            ))
        };
        let found: Option<(Vec<_>, _, _)> = match file.fill_buf()? {
            [0x89, b'P', b'N', b'G', ..] => read_png_settings(file)?.map(in_picture).transpose(),
            [b'g', b'l', b'T', b'F', ..] => read_glb_settings(file)?.map(in_picture).transpose(),
            _ => SavedScript::read(path, names).map(|script| {
                let script = script?;
                Some((
                    script.own.into_iter().flatten().map(|(line, _)| line).collect(),
                    false,
                    script.has_other_commands,
                ))
            }),
        }?;
        let Some((mut lines, is_in_picture, has_other_commands)) = found else { return Ok(None) };
        let format = match lines.first().map(|line: &Statement| &line.words[..]) {
            Some([name, version]) if name.eq_ignore_ascii_case("format") => parse_format(version)?,
            _ => return Err("its scene does not start with a format".into()),
        };
        lines.remove(0);
        Ok(Some(Self { format, lines, is_in_picture, has_other_commands }))
    }

    fn read_maps(self, search: &Search) -> Result<Vec<Setting>> {
        let setting = |line: &Statement| match self.map_in(line)? {
            Some((role, request)) => {
                Ok(Setting::Map(role, request.map(|request| search.find(&request)).transpose()?))
            }
            None => Ok(Setting::Command(line.clone())),
        };
        self.lines.iter().map(|line| setting(line).map_err(|error| at(line, error))).collect()
    }

    /// What a line asks for, if it sets a map.
    fn map_in(&self, line: &Statement) -> Result<Option<(Role, Option<MapRequest>)>> {
        let (name, mut words) = (line.words[0].to_lowercase(), &line.words[1..]);
        let role = Role::ALL.into_iter().find(|role| role.name() == name && !words.is_empty());
        let Some(role) = role else { return Ok(None) };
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

/// Applies a scene's lines to these settings. If one fails, the present scene stays.
fn apply(call: &mut Call, start: Settings, settings: Vec<Setting>) -> Result<()> {
    let before = std::mem::replace(&mut call.state.settings, start);
    let applied = settings.iter().try_for_each(|setting| match setting {
        Setting::Map(role, map) => {
            call.state.settings.set_map(*role, map.clone());
            Ok(())
        }
        Setting::Command(line) => call.run_quietly(&line.words).map_err(|error| at(line, error)),
    });
    applied.inspect_err(|_| call.state.settings = before)?;
    for setting in settings {
        if let Setting::Map(_, Some(map)) = setting {
            announce(call, &map);
        }
    }
    Ok(())
}

/// An error that names its own line of the script, and not that of `format`.
fn at(line: &Statement, error: framework::Error) -> framework::Error {
    SyntaxError { problem: format!("{error}. The scene stays as it was"), line: line.line }.into()
}
