//! The lines that were typed before.

use super::{quote, statements};
use crate::files::write_whole;
use std::path::{Path, PathBuf};

const MAX_LINES: usize = 500;
/// Longer lines are not kept, so the file stays small.
const MAX_LENGTH: usize = 4096;

#[derive(Default)]
pub(super) struct History {
    lines: Vec<String>,
    file: Option<PathBuf>,
    /// While stepping through: what had been typed, and the line that is shown.
    search: Option<(String, usize)>,
}

impl History {
    pub fn kept_in(file: PathBuf) -> Self {
        Self { lines: read(&file).unwrap_or_default(), file: Some(file), search: None }
    }

    pub fn add(&mut self, line: &str) {
        self.end_search();
        if line.trim().is_empty() || line.len() > MAX_LENGTH {
            return;
        }
        append(&mut self.lines, line);
        // Reading it again keeps what another window has added. One that cannot be read is left alone.
        if let Some(file) = &self.file
            && let Ok(mut lines) = read(file)
        {
            append(&mut lines, line);
            _ = write(file, &lines);
        }
    }

    /// The line before the one shown that starts with what was typed.
    pub fn older(&mut self, typed: &str) -> Option<&str> {
        let (prefix, shown) = self.search.get_or_insert_with(|| (typed.into(), self.lines.len()));
        *shown = self.lines[..*shown].iter().rposition(|line| line.starts_with(&*prefix))?;
        Some(&self.lines[*shown])
    }

    /// The next such line or, after the last, what was typed.
    pub fn newer(&mut self) -> Option<&str> {
        let (prefix, shown) = self.search.as_mut()?;
        let mut later = *shown + 1..self.lines.len();
        *shown = later
            .find(|&index| self.lines[index].starts_with(&*prefix))
            .unwrap_or(self.lines.len());
        Some(self.lines.get(*shown).unwrap_or(prefix))
    }

    pub fn end_search(&mut self) {
        self.search = None;
    }
}

fn append(lines: &mut Vec<String>, line: &str) {
    lines.retain(|older| older != line);
    lines.push(line.into());
    lines.drain(..lines.len().saturating_sub(MAX_LINES));
}

/// Each line is stored as one quoted word, so a pasted block comes back as one.
/// A damaged line costs only itself.
fn read(file: &Path) -> std::io::Result<Vec<String>> {
    let bytes = match std::fs::read(file) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
        other => other?,
    };
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let (mut rest, mut lines) = (&*text, Vec::new());
    while let Some(row) = rest.split_inclusive('\n').next() {
        let (line, length) = first_line(rest).unzip();
        lines.extend(line);
        rest = &rest[length.unwrap_or(row.len())..];
    }
    Ok(lines)
}

/// The first stored line, and its length in the file. It ends at a line end outside quotes.
fn first_line(text: &str) -> Option<(String, usize)> {
    let (mut length, mut quotes) = (0, 0);
    for row in text.split_inclusive('\n') {
        (length, quotes) = (length + row.len(), quotes + row.matches('"').count());
        if quotes % 2 == 0 || length > 3 * MAX_LENGTH {
            break;
        }
    }
    let [Ok(statement)] = &statements(&text[..length])[..] else { return None };
    Some((statement.words.join(" "), length))
}

fn write(file: &Path, lines: &[String]) -> crate::Result<()> {
    std::fs::create_dir_all(file.parent().unwrap_or(file))?;
    write_whole(file, |output| {
        Ok(lines.iter().try_for_each(|line| writeln!(output, "{}", quote(line)))?)
    })
}
