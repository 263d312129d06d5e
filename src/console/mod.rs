//! A console that any program can add. It needs neither GL nor a window, and knows nothing of
//! the program but the [`Entry`] table that it is given. [`crate::text::Overlay`] draws it.
//!
//! Typing, key bindings and scripts all feed one queue, which [`Console::run`] works through.
//!
//! ```
//! use framework::console::{Console, Entry};
//!
//! let mut speed = 1.0;
//! let entry = Entry::variable("speed", 0.0..=10.0, |call| call.state).help("turns a second");
//! let mut console = Console::new(vec![entry], &mut speed);
//!
//! console.submit("speed 2.5; speed 11");
//! console.run(&mut speed);
//! assert_eq!(speed, 2.5);
//! assert_eq!(console.last_output(), "speed must be 0 to 10, not `11`");
//! ```

mod builtins;
mod call;
mod completion;
mod editor;
mod entry;
mod help;
mod history;
mod keyboard;
mod paths;
mod queue;
mod saved;
mod script;
mod scrollback;
mod sequence;
mod undo;
mod values;
mod words;

pub use call::Call;
pub use editor::Editor;
pub use entry::Entry;
pub use keyboard::Clipboard;
pub use paths::{expand_home, full_name, name_from, output_path};
pub use saved::SavedScript;
pub use script::Script;
pub use scrollback::{Scrollback, Tone};
pub use undo::{Undo, Way};
pub use values::{Choice, OrAuto, OrOff, Switch, Values, parse, split_pair};
pub use words::{MAX_LINE, Statement, SyntaxError, quote, statements};

use crate::Result;
use crate::input::Key;
use history::History;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

thread_local!(static MADE: Cell<usize> = const { Cell::new(0) });

/// How many consoles this thread has made.
pub(crate) fn count() -> usize {
    MADE.get()
}

/// Runs one step of a command, and may act before and after it; see [`Console::wrapper`].
pub type Wrapper<T> = fn(&mut Call<T>, &mut dyn FnMut(&mut Call<T>) -> Result<()>) -> Result<()>;

/// A console for a program whose state is a `T`.
pub struct Console<T> {
    /// The size of its text, in points.
    pub font_size: u32,
    /// Where copy and paste go. At first that is a private `String`.
    pub clipboard: Box<dyn Clipboard>,
    /// Whether the first error acts as `quit`, as it should when nobody is watching.
    pub quits_on_error: bool,
    /// Every step of every command passes through this, which is how a program can offer undo.
    pub wrapper: Wrapper<T>,
    /// The keys and mouse actions that the program handles itself, and what each does, for `help keys`.
    pub controls: &'static [(&'static str, &'static str)],
    /// The command that gets a path when nothing else is typed, as after pasting from a file manager.
    pub opener: Option<&'static str>,
    /// What has been printed.
    pub scrollback: Scrollback,
    entries: Vec<Rc<Entry<T>>>,
    queue: queue::Queue<T>,
    editor: Editor,
    hint: String,
    history: History,
    bindings: BTreeMap<Key, String>,
    open: bool,
    toggled: Option<Instant>,
    has_failed: bool,
    has_failed_while_closing: bool,
    /// What the wheel has turned that is not yet a whole row.
    part_row: f32,
}

impl<T: 'static> Console<T> {
    /// A closed console with these entries and its own. What the variables hold now is their default.
    pub fn new(entries: Vec<Entry<T>>, state: &mut T) -> Self {
        let mut console = Self {
            font_size: 15,
            clipboard: Box::new(String::new()),
            quits_on_error: false,
            wrapper: |call, step| step(call),
            controls: &[],
            opener: None,
            scrollback: Scrollback::default(),
            entries: Vec::new(),
            queue: queue::Queue::default(),
            editor: Editor::default(),
            hint: String::new(),
            history: History::default(),
            bindings: [Key::Console, Key::Function(1)].map(|key| (key, "console".into())).into(),
            open: false,
            toggled: None,
            has_failed: false,
            has_failed_while_closing: false,
            part_row: 0.0,
        };
        entries.into_iter().chain(builtins::entries()).for_each(|entry| console.add(entry, state));
        MADE.set(MADE.get() + 1);
        console
    }

    /// Adds an entry. If its name is taken, the earlier one is found first.
    pub fn add(&mut self, mut entry: Entry<T>, state: &mut T) {
        entry.default = entry.value(&mut Call::new(state, self));
        self.entries.push(Rc::new(entry));
    }

    /// Adds text to the scrollback, and prints it on standard output.
    pub fn print(&mut self, text: impl AsRef<str>) {
        self.write(Tone::Output, text.as_ref());
    }

    /// Adds an error to the scrollback, and prints it on standard error.
    pub fn report(&mut self, error: impl std::fmt::Display) {
        self.write(Tone::Error, &error.to_string());
        (self.has_failed, self.has_failed_while_closing) = (true, self.is_quitting());
        if self.quits_on_error {
            self.quit();
        }
    }

    /// Like [`Console::report`], for what is no failure of a command.
    pub fn warn(&mut self, text: impl std::fmt::Display) {
        self.write(Tone::Error, &text.to_string());
    }

    fn write(&mut self, tone: Tone, text: &str) {
        // A reader that has gone away, as with `| head`, is no reason to abandon the work.
        _ = match tone {
            Tone::Error => writeln!(std::io::stderr(), "{text}"),
            _ => writeln!(std::io::stdout(), "{text}"),
        };
        self.scrollback.push(tone, text);
    }

    /// The last line that a command printed.
    pub fn last_output(&self) -> &str {
        self.scrollback.last_output()
    }

    /// Whether there has been an error.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Whether there has been one since the user asked to quit.
    pub fn has_failed_while_closing(&self) -> bool {
        self.has_failed_while_closing
    }

    /// Makes a key run a line.
    pub fn bind(&mut self, key: Key, line: &str) {
        self.bindings.insert(key, line.into());
    }

    /// A key that runs this line, if any does.
    pub fn key_for(&self, line: &str) -> Option<Key> {
        self.bindings.iter().rfind(|(_, bound)| *bound == line).map(|(key, _)| *key)
    }

    /// Keeps the typed lines in this file from run to run. If it cannot be written, they are
    /// remembered for this run alone.
    pub fn keep_history(&mut self, file: PathBuf) {
        self.history = History::kept_in(file);
    }

    /// Whether it is down, and taking the keys.
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Opens or closes it.
    pub fn set_open(&mut self, open: bool) {
        if open != self.open {
            (self.open, self.toggled) = (open, Some(Instant::now()));
        }
    }

    /// When it last opened or closed.
    pub fn toggled(&self) -> Option<Instant> {
        self.toggled
    }

    /// The line that is being typed.
    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// What to show beside that line: arguments, range and current value.
    pub fn hint(&self) -> &str {
        &self.hint
    }

    /// The entry of this name, in any letter case, or an error that suggests a near one.
    pub fn entry(&self, name: &str) -> Result<Rc<Entry<T>>> {
        let found = self.entries.iter().find(|entry| entry.name == words::keyword(name));
        found.cloned().ok_or_else(|| {
            let names = self.entries.iter().map(|entry| entry.name);
            let advice = words::suggest(if name == "exit" { "quit" } else { name }, names)
                .unwrap_or("`help` lists them".into());
            format!("`{}` is not a command or a variable; {advice}", words::excerpt(name)).into()
        })
    }

    /// The whole table.
    pub fn entries(&self) -> Vec<Rc<Entry<T>>> {
        self.entries.clone()
    }
}
