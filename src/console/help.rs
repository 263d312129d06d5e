//! `help`, and the reference page, both made from the table.

use super::{Call, Console, Entry};
use crate::Result;
use std::rc::Rc;

/// The keys that `keyboard.rs` handles.
const EDITING_KEYS: [(&str, &str); 8] = [
    ("Tab", "completes a name, a keyword or a path"),
    ("Up, Down", "earlier lines that start with what is typed"),
    ("Left, Right", "move; with Ctrl, by a word. Home and End go to the ends"),
    ("Ctrl+W, U, K", "delete a word, to the start, to the end"),
    ("Ctrl+V", "pastes"),
    ("Ctrl+C", "copies the prompt, or else the last answer"),
    ("Wheel", "scrolls, as do Page Up and Page Down. Ctrl+L clears"),
    ("Escape", "stops scripts, or else closes the console"),
];

pub(super) fn run<T: 'static>(call: &mut Call<T>) -> Result<()> {
    let text = match call.arguments.first() {
        Some(name) if name.eq_ignore_ascii_case("keys") && call.console.entry(name).is_err() => {
            call.console.keys()
        }
        Some(name) => match call.console.entry(name) {
            Ok(entry) => details(&entry, call),
            Err(unknown) => call.console.summaries(name).ok_or(unknown)?,
        },
        None => call.console.overview(),
    };
    call.print(text);
    Ok(())
}

fn details<T: 'static>(entry: &Entry<T>, call: &mut Call<T>) -> String {
    let rows = [
        ("usage", entry.synopsis()),
        ("accepts", entry.accepts.clone()),
        ("default", entry.default.clone().unwrap_or_default()),
        ("now", entry.value(call).unwrap_or_default()),
        ("example", Some(example(entry)).filter(|line| line != entry.name).unwrap_or_default()),
    ];
    let rows = rows
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| format!("\n  {label:9}{text}"));
    format!("{}: {}{}", entry.name, entry.summary, rows.collect::<String>())
}

fn example<T>(entry: &Entry<T>) -> String {
    format!("{} {}", entry.name, entry.example).trim_end().into()
}

impl<T: 'static> Console<T> {
    fn groups(&self) -> impl Iterator<Item = &[Rc<Entry<T>>]> {
        self.entries.chunk_by(|one, next| one.group == next.group)
    }

    /// A line for each entry of a group, if there is one of this name.
    fn summaries(&self, name: &str) -> Option<String> {
        let group = self.groups().find(|group| group[0].group.eq_ignore_ascii_case(name))?;
        let lines: Vec<_> =
            group.iter().map(|entry| format!("{:11} {}", entry.name, entry.summary)).collect();
        Some(lines.join("\n"))
    }

    fn overview(&self) -> String {
        let line = |group: &[Rc<Entry<T>>]| {
            let names: Vec<_> = group.iter().map(|entry| entry.name).collect();
            format!("{:8} {}\n", group[0].group, names.join(" "))
        };
        self.groups().map(line).collect::<String>()
            + "`help NAME` explains one, and `help keys` the keys and the mouse. \
               A variable's name alone prints its value."
    }

    /// The keys of the prompt come first, so that those of the program stay in view.
    fn keys(&self) -> String {
        let row = |(keys, action): &(&str, &str)| format!("\n  {keys:16}{action}");
        let bound = self.bindings.iter().map(|(key, line)| row(&(&key.label(), line)));
        format!(
            "With the console open:{}\nWith it closed:{}",
            EDITING_KEYS.iter().map(row).collect::<String>(),
            bound.chain(self.controls.iter().map(row)).collect::<String>()
        )
    }

    /// The whole table as Markdown, with a heading for each group.
    pub fn reference(&self) -> String {
        let code = |text: &str| if text.is_empty() { String::new() } else { format!("`{text}`") };
        let mut page = String::new();
        for group in self.groups() {
            let (initial, rest) = group[0].group.split_at_checked(1).unwrap_or_default();
            page += &format!("\n### {}{rest}\n\n", initial.to_uppercase());
            page += "| Usage | Meaning | Accepts | Default | Example |\n|---|---|---|---|---|\n";
            for entry in group {
                let default = code(entry.default.as_deref().unwrap_or_default());
                let cells = [
                    code(&entry.synopsis()),
                    entry.summary.into(),
                    entry.accepts.clone(),
                    default,
                    code(&example(entry)),
                ];
                page +=
                    &format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
            }
        }
        page
    }
}
