//! Commands from a file, as people really save them.

use super::words::{Statements, Written};
use super::{Statement, SyntaxError};
use crate::Result;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Some commands, and where they came from.
pub struct Script {
    pub(super) name: Option<String>,
    pub(super) file: Option<PathBuf>,
    first_line: usize,
    text: String,
    /// Whether it came as bytes, which may have been in another encoding.
    was_decoded: bool,
}

pub(super) type Command = std::result::Result<Written, SyntaxError>;

impl Script {
    /// The largest script, in bytes.
    pub const MAX_BYTES: usize = 4 << 20;

    /// Text whose errors need no file and line of their own.
    pub fn typed(text: &str) -> Self {
        Self { name: None, file: None, first_line: 1, text: text.into(), was_decoded: false }
    }

    /// Text whose errors give this name, and count lines from `first_line`.
    pub fn named(name: &str, first_line: usize, text: &str) -> Self {
        Self { name: Some(name.into()), first_line, ..Self::typed(text) }
    }

    /// Reads a file; see [`Script::read`].
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let file =
            std::fs::File::open(path).map_err(|error| format!("cannot read {name}: {error}"))?;
        Ok(Self { file: path.canonicalize().ok(), ..Self::read(&name, file)? })
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark, with any kind of line end.
    pub fn read(name: &str, input: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = input.take(Self::MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|error| format!("cannot read {name}: {error}"))? > Self::MAX_BYTES {
            return Err(format!(
                "{name} is too large: a script may be up to {} MiB",
                Self::MAX_BYTES >> 20
            )
            .into());
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { was_decoded: true, ..Self::named(name, 1, &text) })
    }

    /// Its commands and its mistakes.
    pub fn statements(&self) -> Vec<std::result::Result<Statement, SyntaxError>> {
        self.commands().map(|written| Ok(written?.statement)).collect()
    }

    pub(super) fn commands(&self) -> impl Iterator<Item = Command> + use<> {
        let check = if self.was_decoded { check_decoded } else { Ok };
        Statements::new(self.text.clone(), self.first_line)
            .map(move |statement| statement.and_then(check))
    }
}

fn check_decoded(written: Written) -> Command {
    let statement = &written.statement;
    let has = |characters: &[char]| statement.words.iter().any(|word| word.contains(characters));
    // Bytes of another encoding do no harm in a comment. In a word they would change its meaning.
    let problem = if has(&[char::REPLACEMENT_CHARACTER, '\0']) {
        "this is not UTF-8 text: if it is a script, save it as UTF-8"
    } else if has(&['\n']) {
        "a quote is never closed on this line"
    } else {
        return Ok(written);
    };
    Err(SyntaxError { problem: problem.into(), line: statement.line })
}
