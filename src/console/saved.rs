//! A script that a program saves its settings in. Saving again changes those lines, and leaves
//! every other byte as the user has it.

use super::script::Script;
use super::words::{Statement, statement_spans};
use crate::Result;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

/// A script that the program wrote, and that its user may have added to.
pub struct SavedScript {
    bytes: Vec<u8>,
    /// For each name, where its commands stand, unless the user has deleted them.
    places: Vec<Vec<Range<usize>>>,
    /// The program's own commands, in their order. There is at least one.
    pub settings: Vec<Statement>,
    /// Whether the user has added any.
    pub has_other_commands: bool,
}

impl SavedScript {
    /// There is none in a file that lacks the heading, or the first of the names. Those are the
    /// commands that the program writes, in order. Only those in `repeated` may come more than once.
    pub fn read(
        path: &Path,
        heading: &str,
        names: &[&str],
        repeated: &[&str],
    ) -> Result<Option<Self>> {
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
        if is_too_long || !text.contains(heading) {
            return Ok(None);
        }

        let is = |name: &str, statement: &Statement| statement.words[0].eq_ignore_ascii_case(name);
        let mut all = statement_spans(&text);
        let (count, mistake) = (all.len(), all.pop_if(|last| last.is_err()));
        let all: Vec<_> =
            all.into_iter().flatten().skip_while(|(first, _)| !is(names[0], first)).collect();
        // What follows the last name is the user's, even where it sets one again.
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
            let own =
                settings.iter().filter(|(one, _)| is(name, one)).map(|(_, place)| place.clone());
            Vec::from_iter(own.take(if repeated.contains(name) { usize::MAX } else { 1 }))
        };
        let places: Vec<_> = names.iter().map(place).collect();
        if places[0].is_empty() {
            return Ok(None);
        }
        let has_other_commands = count > places.iter().flatten().count();
        let settings = settings.into_iter().map(|(statement, _)| statement).collect();
        Ok(Some(Self { bytes, places, settings, has_other_commands }))
    }

    /// The file with these lines for each name, in place of the older ones. A line that has no place any more goes
    /// after the line before it.
    pub fn with_lines(&self, lines: Vec<(&str, Vec<String>)>) -> Vec<u8> {
        let line_end =
            if self.bytes.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
        let mut texts = Vec::<String>::new();
        for (places, (_, lines)) in self.places.iter().zip(lines) {
            let mut lines = lines.into_iter();
            texts.extend(places.iter().map(|_| lines.next().unwrap_or_default()));
            texts.last_mut().into_iter().for_each(|text| {
                text.extend(lines.by_ref().map(|line| format!("{line_end}{line}")))
            });
        }
        // The lines depend on their order, so they fill the places in that order.
        let (mut places, mut bytes) = (self.places.concat(), self.bytes.clone());
        places.sort_by_key(|place| place.start);
        for (mut place, text) in places.into_iter().zip(texts).rev() {
            let is_whole_line = bytes[..place.start].ends_with(b"\n")
                && bytes[place.end..].starts_with(line_end.as_bytes());
            place.end += if text.is_empty() && is_whole_line { line_end.len() } else { 0 };
            bytes.splice(place, text.into_bytes());
        }
        bytes
    }
}
