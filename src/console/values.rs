//! What a variable or an argument accepts. Parsing, printing, help and completion come from here.

use super::words::{excerpt, keyword, suggest};
use crate::Result;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A set of values that can be typed as one word. A range of numbers is one.
pub trait Values: 'static {
    /// What a word becomes.
    type Value;
    /// The value that a word stands for, if it is in the set.
    fn read(&self, word: &str) -> Option<Self::Value>;
    /// The word that [`Values::read`] turns back into this value.
    fn write(&self, value: &Self::Value) -> String;
    /// The set, as it would end the sentence "It must be ...".
    fn describe(&self) -> String;
    /// The words to offer on Tab.
    fn keywords(&self) -> Vec<&'static str> {
        Vec::new()
    }
    /// Whether there are numbers in the set, so that an error may say how to write one.
    fn has_numbers(&self) -> bool {
        self.keywords().is_empty()
    }
}

/// Reads a word, or says what `name` accepts and what seems to be wrong.
pub fn parse<V: Values>(name: &str, values: &V, word: &str) -> Result<V::Value> {
    values.read(word).ok_or_else(|| {
        let grouped =
            values.has_numbers() && word.contains([',', ' ']) && word.contains(char::is_numeric);
        let advice = match suggest(word, values.keywords()) {
            _ if grouped => {
                "; write one number, with a dot for decimals and no comma or space".into()
            }
            Some(question) => format!("; {question}"),
            None => String::new(),
        };
        format!("{name} must be {}, not `{}`{advice}", values.describe(), excerpt(word)).into()
    })
}

impl<N: FromStr + Display + PartialOrd + 'static> Values for RangeInclusive<N> {
    type Value = N;

    fn read(&self, word: &str) -> Option<N> {
        // NaN is in no range.
        word.parse().ok().filter(|number| self.contains(number))
    }

    fn write(&self, value: &N) -> String {
        value.to_string()
    }

    fn describe(&self) -> String {
        let whole = if "0.5".parse::<N>().is_err() { "a whole number from " } else { "" };
        format!("{whole}{} to {}", self.start(), self.end())
    }
}

/// `on` or `off`. `true`, `false`, `1` and `0` will do too.
pub struct Switch;

impl Values for Switch {
    type Value = bool;

    fn read(&self, word: &str) -> Option<bool> {
        match keyword(word).as_str() {
            "on" | "true" | "1" => Some(true),
            "off" | "false" | "0" => Some(false),
            _ => None,
        }
    }

    fn write(&self, on: &bool) -> String {
        if *on { "on" } else { "off" }.into()
    }

    fn describe(&self) -> String {
        "on or off".into()
    }

    fn keywords(&self) -> Vec<&'static str> {
        vec!["on", "off"]
    }
}

/// One of some keywords, each with the value that it stands for.
pub struct Choice<V>(Vec<(&'static str, V)>);

impl<V: Clone> Choice<V> {
    /// The keywords must be in lower case.
    pub fn new(choices: &[(&'static str, V)]) -> Self {
        Self(choices.to_vec())
    }
}

impl<V: Clone + PartialEq + 'static> Values for Choice<V> {
    type Value = V;

    fn read(&self, word: &str) -> Option<V> {
        self.0.iter().find(|(name, _)| *name == keyword(word)).map(|(_, value)| value.clone())
    }

    fn write(&self, value: &V) -> String {
        self.0.iter().find(|(_, choice)| choice == value).map_or("", |(name, _)| name).into()
    }

    fn describe(&self) -> String {
        match self.keywords().split_last() {
            Some((last, others)) if !others.is_empty() => {
                format!("{} or {last}", others.join(", "))
            }
            _ => self.keywords().concat(),
        }
    }

    fn keywords(&self) -> Vec<&'static str> {
        self.0.iter().map(|(name, _)| *name).collect()
    }
}

/// Makes a set of another set and one more keyword, which is read as `None`.
macro_rules! or_keyword {
    ($(#[$doc:meta])* $name:ident, $keyword:literal) => {
        $(#[$doc])*
        pub struct $name<V>(pub V);

        impl<V: Values> Values for $name<V> {
            type Value = Option<V::Value>;

            fn read(&self, word: &str) -> Option<Self::Value> {
                if keyword(word) == $keyword { Some(None) } else { self.0.read(word).map(Some) }
            }

            fn write(&self, value: &Self::Value) -> String {
                value.as_ref().map_or($keyword.into(), |value| self.0.write(value))
            }

            fn describe(&self) -> String {
                format!("{}, or {}", self.0.describe(), $keyword)
            }

            fn keywords(&self) -> Vec<&'static str> {
                [self.0.keywords(), vec![$keyword]].concat()
            }

            fn has_numbers(&self) -> bool {
                self.0.has_numbers()
            }
        }
    };
}

or_keyword!(
    /// Another set, and `off` for none of it.
    OrOff,
    "off"
);
or_keyword!(
    /// Another set, and `auto` to leave the choice to the program.
    OrAuto,
    "auto"
);

/// The numbers in `64 128` or `64x128`.
pub fn split_pair(text: &str) -> Vec<&str> {
    // `2 048` is one number with its digits grouped, and parsing it whole will say so.
    if text.contains(" 0") && !text.ends_with(" 0") {
        return vec![text];
    }
    text.split([' ', 'x', 'X', '×']).filter(|part| !part.is_empty()).collect()
}
