//! A script that a program saves its settings in. Saving again changes those lines, and leaves
//! every other byte as the user has it.

use super::script::Script;
use super::words::{Statement, statement_spans};
use crate::Result;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

/// A command, and the bytes of the file that it stands in.
type Placed = (Statement, Range<usize>);

/// A script that the program wrote, and that its user may have added to.
pub struct SavedScript {
    bytes: Vec<u8>,
    /// The commands of each name, unless the user has deleted them, and whether it may repeat.
    own: Vec<(Vec<Placed>, bool)>,
    /// The program's own commands, in their order. There is at least one.
    pub settings: Vec<Statement>,
    /// Whether the user has added any.
    pub has_other_commands: bool,
}

impl SavedScript {
    /// There is none in a file that lacks the heading, or the first of the names. Those are the
    /// commands that the program writes, in order. One that is `repeated` may come many times, and
    /// its first two arguments tell those apart.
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

        let (settings, count) = settings_in(&text, names)?;
        let of_name = |name: &&str| {
            let (all, repeats) =
                (settings.iter().filter(|(one, _)| is(name, one)), repeated.contains(name));
            (Vec::from_iter(all.take(if repeats { usize::MAX } else { 1 }).cloned()), repeats)
        };
        let own: Vec<_> = names.iter().map(of_name).collect();
        if own[0].0.is_empty() {
            return Ok(None);
        }
        let has_other_commands = count > own.iter().map(|(placed, _)| placed.len()).sum();
        let settings = settings.into_iter().map(|(statement, _)| statement).collect();
        Ok(Some(Self { bytes, own, settings, has_other_commands }))
    }

    /// The file with these lines for each name, in place of the older ones. A line that has no
    /// place yet goes after the line before it.
    pub fn with_lines(&self, lines: Vec<(&str, Vec<String>)>) -> Vec<u8> {
        let line_end =
            if self.bytes.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
        // The single lines depend on their order, so they fill their places in that order.
        let singles =
            self.own.iter().filter(|(_, repeats)| !repeats).flat_map(|(placed, _)| placed);
        let mut single_places = Vec::from_iter(singles.map(|(_, place)| place.clone()));
        single_places.sort_by_key(|place| std::cmp::Reverse(place.start));

        let (mut edits, mut after) = (Vec::new(), 0);
        for ((placed, repeats), (_, lines)) in self.own.iter().zip(lines) {
            let mut unused = if *repeats { placed.clone() } else { Vec::new() };
            for line in lines {
                let is_it = |(old, _): &Placed| {
                    old.words
                        .iter()
                        .zip(line.split(' '))
                        .take(3)
                        .all(|(a, b)| a.eq_ignore_ascii_case(b))
                };
                let place = match repeats {
                    true => unused.iter().position(is_it).map(|index| unused.remove(index).1),
                    false => placed.first().and_then(|_| single_places.pop()),
                };
                after = place.as_ref().map_or(after, |place| self.end_with_comment(place.end));
                edits
                    .push(place.map_or((after..after, format!("{line_end}{line}")), |place| {
                        (place, line)
                    }));
            }
            for (_, place) in unused {
                let is_whole_line = self.bytes[..place.start].ends_with(b"\n")
                    && self.bytes[place.end..].starts_with(line_end.as_bytes());
                edits.push((
                    place.start..place.end + if is_whole_line { line_end.len() } else { 0 },
                    String::new(),
                ));
            }
        }
        // From the back, so that the places of the others stay right.
        edits.sort_by_key(|(place, _)| place.start);
        let mut bytes = self.bytes.clone();
        for (place, text) in edits.into_iter().rev() {
            bytes.splice(place, text.into_bytes());
        }
        bytes
    }

    /// The end of a command, or of the comment that follows it.
    fn end_with_comment(&self, end: usize) -> usize {
        let rest =
            self.bytes[end..].split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
        if rest.trim_ascii_start().starts_with(b"#") { end + rest.len() } else { end }
    }
}

fn is(name: &str, statement: &Statement) -> bool {
    statement.words[0].eq_ignore_ascii_case(name)
}

/// The commands from the first name to the last that set one of the names, and how many commands there are in all.
fn settings_in(text: &str, names: &[&str]) -> Result<(Vec<Placed>, usize)> {
    let mut all = statement_spans(text);
    let (count, mistake) = (all.len(), all.pop_if(|last| last.is_err()));
    let mut own =
        Vec::from_iter(all.into_iter().flatten().skip_while(|(first, _)| !is(names[0], first)));
    let is_named = |one: &Statement| names.iter().any(|name| is(name, one));
    // What follows the last name is the user's, even where it sets one again.
    let end = match (own.iter().position(|(last, _)| is(names[names.len() - 1], last)), mistake) {
        (Some(last), _) => last + 1,
        (None, Some(Err(mistake))) => {
            return Err(format!("in line {}, {mistake}", mistake.line).into());
        }
        (None, _) => own.iter().take_while(|(one, _)| is_named(one)).count(),
    };
    own.truncate(end);
    own.retain(|(one, _)| one.words.len() > 1 && is_named(one));
    Ok((own, count))
}
