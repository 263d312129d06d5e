//! Reads the parts of a lesson's page that can be checked.

use crate::harness::ROOT;

pub struct Page {
    pub name: String,
    pub text: String,
}

/// A `diff` block: a change to the lesson as it is.
pub struct Trial<'a> {
    pub diff: &'a str,
    /// What the changed lesson prints, if the next block is a `text` block with that.
    pub output: Option<&'a str>,
    /// Whether the block is marked `diff unchanged`, for a change that a still picture cannot show.
    pub keeps_picture: bool,
}

impl Page {
    /// One for each numbered example, or for those whose name starts with `LESSON`.
    pub fn all() -> Vec<Self> {
        let wanted = std::env::var("LESSON").unwrap_or_default();
        let examples = std::fs::read_dir(format!("{ROOT}/examples")).unwrap();
        let names = examples.map(|item| item.unwrap().file_name().into_string().unwrap());
        let read = |name| {
            let text = std::fs::read_to_string(format!("{ROOT}/docs/lessons/{name}.md"));
            Self { text: text.unwrap_or_else(|_| panic!("{name} has no page")), name }
        };
        let pages = Vec::from_iter(
            names
                .filter(|name| name.starts_with(char::is_numeric) && name.starts_with(&wanted))
                .map(read),
        );
        assert!(!pages.is_empty());
        pages
    }

    pub fn section(&self, heading: &str) -> &str {
        let rest = self.text.split_once(&format!("\n## {heading}\n")).unwrap_or_default().1;
        rest.split("\n## ").next().unwrap()
    }

    /// The first column of the table under `Try it`.
    pub fn console_lines(&self) -> impl Iterator<Item = &str> {
        self.section("Try it").lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next())
    }

    /// The functions that the table under `The GL calls` names.
    pub fn gl_calls(&self) -> impl Iterator<Item = &str> {
        let rows = self.section("The GL calls").lines().filter(|row| row.starts_with('|'));
        let words = rows.flat_map(|row| row.split(|c: char| !c.is_alphanumeric() && c != '_'));
        words.filter(|word| {
            word.strip_prefix("gl").is_some_and(|rest| rest.starts_with(char::is_uppercase))
        })
    }
}

/// The kind and the contents of each fenced block.
pub fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// A `text` block belongs to a `diff` only within one section, or one answer.
pub fn trials(text: &str) -> Vec<Trial<'_>> {
    let mut trials = Vec::new();
    for part in text.split("\n## ").flat_map(|section| section.split("</details>")) {
        let mut blocks = blocks(part).peekable();
        while let Some((kind, diff)) = blocks.next() {
            if let Some(mark) = kind.strip_prefix("diff") {
                let output = blocks.next_if(|(kind, _)| *kind == "text").map(|(_, text)| text);
                trials.push(Trial { diff, output, keeps_picture: mark.trim() == "unchanged" });
            }
        }
    }
    trials
}

pub fn squeeze(text: &str) -> String {
    text.split_whitespace().collect()
}

/// In a quote, `...` stands for any text.
pub fn is_quoted(quote: &str, output: &str) -> bool {
    let output = squeeze(output);
    quote
        .split("...")
        .try_fold(&*output, |rest, part| Some(rest.split_once(&squeeze(part))?.1))
        .is_some()
}
