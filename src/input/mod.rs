//! What the user does, as plain data that tests can make up too.

mod held;

pub use held::Input;

use std::fmt;
use std::str::FromStr;

/// A key, by what it means in the user's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the keys are named as they are labelled")]
pub enum Key {
    /// The key left of `1`, whatever the layout puts there.
    Console,
    /// A key that types something, in lower case.
    Character(char),
    /// F1 to F12.
    Function(u8),
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Insert,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    /// A dead key, a modifier, or one that has no name here.
    Other,
}

impl Key {
    /// The keys that are named by a word.
    pub const NAMES: &[(&str, Self)] = &[
        ("backquote", Self::Console),
        ("space", Self::Character(' ')),
        ("enter", Self::Enter),
        ("escape", Self::Escape),
        ("tab", Self::Tab),
        ("backspace", Self::Backspace),
        ("delete", Self::Delete),
        ("insert", Self::Insert),
        ("left", Self::Left),
        ("right", Self::Right),
        ("up", Self::Up),
        ("down", Self::Down),
        ("home", Self::Home),
        ("end", Self::End),
        ("pageup", Self::PageUp),
        ("pagedown", Self::PageDown),
    ];

    /// Its name as a person would look for it on a keyboard.
    pub fn label(self) -> String {
        if self == Self::Console {
            return "Key left of 1".into();
        }
        let name = self.to_string();
        name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
    }
}

impl From<char> for Key {
    fn from(character: char) -> Self {
        Self::Character(character.to_ascii_lowercase())
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = name.to_lowercase();
        let named = Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, key)| key);
        let function = name.strip_prefix('f').and_then(|number| number.parse().ok());
        let function = function.filter(|number| (1..=12).contains(number)).map(Self::Function);
        let character =
            name.parse().ok().map(|c| if c == '`' { Self::Console } else { Self::Character(c) });
        named.or(function).or(character).ok_or_else(|| {
            let names: Vec<_> = Self::NAMES.iter().map(|(name, _)| *name).collect();
            format!(
                "a key is one character, f1 to f12, or one of {}; not `{name}`",
                names.join(", ")
            )
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (Self::NAMES.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => formatter.write_str(name),
            (_, Self::Character(character)) => write!(formatter, "{character}"),
            (_, Self::Function(number)) => write!(formatter, "f{number}"),
            _ => formatter.write_str("other"),
        }
    }
}

/// The keys that are held with another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Ctrl.
    pub control: bool,
    /// Alt, or Option on a Mac.
    pub alt: bool,
    /// Shift.
    pub shift: bool,
    /// Cmd on a Mac, and the logo key elsewhere.
    pub command: bool,
}

/// A key that went down, or that repeats because it is held.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyPress {
    /// Which key.
    pub key: Key,
    /// The letter that a US keyboard has in this place, for keys such as WASD that are chosen
    /// for where they are.
    pub place: Option<char>,
    /// What it types, with any dead key before it applied.
    pub text: String,
    /// What was held with it.
    pub modifiers: Modifiers,
    /// Whether it was down already.
    pub repeat: bool,
}

impl From<Key> for KeyPress {
    fn from(key: Key) -> Self {
        let text =
            if let Key::Character(character) = key { character.into() } else { String::new() };
        Self { key, place: None, text, modifiers: Modifiers::default(), repeat: false }
    }
}

/// Something that happened to the window.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A key went down.
    KeyDown(KeyPress),
    /// The key in this [`KeyPress::place`] came up.
    KeyUp(char),
    /// Text from an input method.
    Text(String),
    /// The pointer is at this pixel, counted from the top left.
    Pointer([f32; 2]),
    /// The main button went down (`true`) or came up.
    Button(bool),
    /// The wheel turned away from the user by so many notches.
    Wheel(f32),
    /// The window now has this size in pixels. A side is 0 while it is minimised.
    Resized([u32; 2]),
    /// Keys go elsewhere now, and none counts as held.
    FocusLost,
}
