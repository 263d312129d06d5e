//! `save`. Saving again changes the scene's own lines, and leaves every other byte as it was.

use super::Call;
use super::files::take_last_word;
use super::scene_text::{HEADING, full_name, parse_format, scene_lines, scene_names, script_of};
use crate::destination::refusal;
use framework::Result;
use framework::console::{Script, Statement, expand_home, statement_spans};
use framework::export::write_whole;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

pub fn run(call: &mut Call) -> Result<()> {
    let is_forced = take_last_word(call, "replace", 1);
    let [name] = &call.arguments[..] else {
        return Err("usage: save FILE [replace]; put a name with spaces in quotes".into());
    };
    let path = expand_home(name);
    call.state.check_budget()?;
    let (lines, names) =
        (scene_lines(call, |map| name_from(&path, map)), scene_names(call.console));

    let mut answer =
        format!("{} {}", if path.exists() { "replaced" } else { "wrote" }, path.display());
    write_whole(&path, |file| {
        if is_forced || !path.exists() {
            return Ok(file.write_all(script_of(&lines).as_bytes())?);
        }
        let older =
            SavedScript::read(&path, &names).map_err(|error| refusal(&error.to_string()))?;
        let older = older.ok_or_else(|| refusal("it was not written by `save`"))?;
        if older.has_other_commands {
            answer += "; the commands that you added stay, and `exec` runs them too";
        }
        Ok(file.write_all(&older.with_lines(&lines))?)
    })?;
    call.print(answer);
    Ok(())
}

/// A map in the script's folder, or below it, is named from there, so that they can move together.
fn name_from(script: &Path, map: &Path) -> String {
    let relative = || {
        let script = script.canonicalize().or_else(|_| std::path::absolute(script)).ok()?;
        let map = map.parent()?.canonicalize().ok()?.join(map.file_name()?);
        let below = map.strip_prefix(script.parent()?.canonicalize().ok()?).ok()?;
        Some(below.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>()?.join("/"))
    };
    relative().unwrap_or_else(|| full_name(map))
}

/// A script that `save` wrote, and that its user may have added to.
pub struct SavedScript {
    bytes: Vec<u8>,
    /// For each name of the scene, where its command stands, unless the user has deleted it.
    places: Vec<Option<Range<usize>>>,
    /// The commands that set the scene, in their order.
    pub scene: Vec<Statement>,
    pub has_other_commands: bool,
}

impl SavedScript {
    /// There is none in a file that lacks the heading.
    pub fn read(path: &Path, names: &[&str]) -> Result<Option<Self>> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(Script::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let is_too_long = bytes.len() > Script::MAX_BYTES;
        if let Some((utf_16, 2)) = encoding_rs::Encoding::for_bom(&bytes) {
            bytes = utf_16.decode(&bytes).0.into_owned().into();
        }
        // A comment may be in any encoding. This text keeps every byte in its place.
        let chunks = bytes
            .utf8_chunks()
            .map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len()));
        let text = chunks.collect::<String>().replace("\r\n", " \n").replace('\r', "\n");
        if is_too_long || !text.contains(HEADING) {
            return Ok(None);
        }

        let is = |name: &str, statement: &Statement| statement.words[0].eq_ignore_ascii_case(name);
        let mut all = statement_spans(&text);
        let (count, mistake) = (all.len(), all.pop_if(|last| last.is_err()));
        let all: Vec<_> =
            all.into_iter().flatten().skip_while(|(first, _)| !is(names[0], first)).collect();
        // What follows the scene's last variable is the user's, even where it sets one again.
        let end = match (all.iter().position(|(last, _)| is(names[names.len() - 1], last)), mistake)
        {
            (Some(last), _) => last + 1,
            (None, Some(Err(mistake))) => {
                return Err(format!("in line {}, {mistake}", mistake.line).into());
            }
            (None, _) => {
                all.iter().take_while(|(one, _)| names.iter().any(|name| is(name, one))).count()
            }
        };
        let is_setting =
            |one: &Statement| one.words.len() > 1 && names.iter().any(|name| is(name, one));
        let settings: Vec<_> =
            all.into_iter().take(end).filter(|(one, _)| is_setting(one)).collect();
        let place = |name: &&str| {
            settings.iter().find(|(one, _)| is(name, one)).map(|(_, place)| place.clone())
        };
        let places: Vec<_> = names.iter().map(place).collect();
        if places[0].is_none() {
            return Ok(None);
        }
        parse_format(&settings[0].0.words[1])?;
        let has_other_commands = count > places.iter().flatten().count();
        let scene = settings.into_iter().map(|(statement, _)| statement).collect();
        Ok(Some(Self { bytes, places, scene, has_other_commands }))
    }

    /// The file with these lines in place of the scene's own. A line that has no place any more goes
    /// after the line before it.
    fn with_lines(&self, lines: &[String]) -> Vec<u8> {
        let line_end =
            if self.bytes.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        for (own, line) in self.places.iter().zip(lines) {
            match (own, edits.last_mut()) {
                (Some(place), _) => edits.push((place.clone(), line.clone())),
                (None, before) => {
                    before.into_iter().for_each(|(_, text)| *text += &format!("{line_end}{line}"))
                }
            }
        }
        // The scene's lines depend on their order, so they fill the places in that order.
        let mut places: Vec<_> = edits.iter().map(|(place, _)| place.clone()).collect();
        places.sort_by_key(|place| place.start);
        let mut bytes = self.bytes.clone();
        for (place, (_, text)) in places.into_iter().zip(edits).rev() {
            bytes.splice(place, text.into_bytes());
        }
        bytes
    }
}
