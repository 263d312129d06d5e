//! Which file to read, and how: the words after `heightmap` or `texture`.

use super::raster::Number;
use crate::Result;
use crate::console::{expand_home, quote, split_pair};
use std::path::PathBuf;

/// In a map in metres, height 1 stands for this many.
pub const METRES: f32 = 10_000.0;
/// Format 1 knew nothing of transparency, colour profiles or channels. This word reads as it did.
const FORMAT_1: &str = "format1";

/// What a map is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It gives heights.
    Heightmap,
    /// It gives colours.
    Texture,
}

impl Role {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Heightmap, Self::Texture];

    /// The variable that holds such a map.
    pub fn name(self) -> &'static str {
        match self {
            Self::Heightmap => "heightmap",
            Self::Texture => "texture",
        }
    }
}

/// What tells a stored scene's map from another of the same name.
#[derive(Clone, Copy, PartialEq)]
pub enum Identity {
    /// The XXH3 hash of its file.
    Fingerprint(u64),
    /// Of the file, in the pictures of format 1.
    Length(u64),
    /// Only its path is known.
    Unknown,
}

/// What the user says about a file that does not say it itself.
#[derive(Clone, Default, PartialEq)]
pub(super) struct MapLayout {
    pub channel: Option<String>,
    /// The values that stand for the heights -1 and 1.
    pub range: Option<[f32; 2]>,
    pub is_opaque: bool,
    pub as_format_1: bool,
    // For a file with no header.
    pub number: Option<Number>,
    pub is_big_endian: bool,
    pub size: Option<[u64; 2]>,
}

/// A file, and how to read it.
#[derive(Clone, PartialEq)]
pub struct MapRequest {
    /// What it is for.
    pub role: Role,
    /// Where it is.
    pub path: PathBuf,
    pub(super) layout: MapLayout,
    /// The layout as it was typed.
    pub(super) layout_words: Vec<String>,
    /// Which file it must be.
    pub identity: Identity,
}

impl MapRequest {
    /// For a file that says all about itself.
    pub fn new(role: Role, path: PathBuf) -> Self {
        let (layout, layout_words) = Default::default();
        Self { role, path, layout, layout_words, identity: Identity::Unknown }
    }

    /// The same, for whatever file has its path now.
    pub fn of_any_contents(&self) -> Self {
        Self { identity: Identity::Unknown, ..self.clone() }
    }

    /// Reads `FILE [LAYOUT...]`. There is no request in `off`.
    pub fn parse(role: Role, words: &[String]) -> Result<Option<Self>> {
        let (file, words) = words.split_first().ok_or("a map needs a file")?;
        if words.is_empty() && file.eq_ignore_ascii_case("off") {
            return Ok(None);
        }
        let mut request = Self::new(role, expand_home(file));
        words.iter().try_for_each(|word| request.add(word))?;
        Ok(Some(request))
    }

    /// The same file as format 1 found and read it. Paths counted from the current folder, pictures
    /// gave the file's length, and `.raw` meant 16 bits.
    pub fn into_format_2(mut self, length: Option<u64>) -> Result<Self> {
        match length {
            Some(length) => self.identity = Identity::Length(length),
            None if self.path.is_file() => self.path = std::path::absolute(&self.path)?,
            None => {}
        }
        let is_raw = self.role == Role::Heightmap && ["r16", "raw"].contains(&&*self.ending());
        if self.layout_words.is_empty() {
            self.add(if is_raw { "u16" } else { FORMAT_1 })?;
        }
        Ok(self)
    }

    fn add(&mut self, word: &str) -> Result<()> {
        let (layout, keyword) = (&mut self.layout, word.to_lowercase());
        if let Some(digits) = keyword.strip_prefix("xxh3:") {
            let hash =
                u64::from_str_radix(digits, 16).map_err(|_| format!("`{word}` is damaged"))?;
            self.identity = Identity::Fingerprint(hash);
            return Ok(());
        }
        match keyword.as_str() {
            FORMAT_1 => layout.as_format_1 = true,
            _ if self.role == Role::Texture => {
                return Err("usage: texture FILE; put a name with spaces in quotes".into());
            }
            "big" => layout.is_big_endian = true,
            "little" => layout.is_big_endian = false,
            "opaque" => layout.is_opaque = true,
            "metres" | "meters" => layout.range = Some([-METRES, METRES]),
            _ if let Some(number) = Number::named(&keyword) => layout.number = Some(number),
            _ if let Some(size) = two_numbers(&split_pair(word)) => layout.size = Some(size),
            _ if word.contains("..") => {
                let range = two_numbers(&word.split("..").collect::<Vec<_>>());
                let range = range.filter(|[low, high]: &[f32; 2]| (high - low).is_normal());
                layout.range = Some(range.ok_or("a range is two different numbers, as in 0..1")?);
            }
            _ if layout.channel.is_none()
                && (self.path.exists() || self.path.extension().is_some()) =>
            {
                layout.channel = Some(word.into());
            }
            _ => {
                let usage = "usage: heightmap FILE [LAYOUT...]; put a name with spaces in quotes";
                return Err(format!("`{word}` is no layout; {usage}").into());
            }
        }
        self.layout_words.push(word.into());
        Ok(())
    }

    pub(super) fn ending(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// The arguments that ask for it, with the file under this name.
    pub fn arguments(&self, file: &str) -> String {
        let words = [file].into_iter().chain(self.layout_words.iter().map(String::as_str));
        words.map(quote).collect::<Vec<_>>().join(" ")
    }

    /// Like [`MapRequest::arguments`], with the fingerprint, for a stored scene.
    pub fn stored_arguments(&self, file: &str) -> String {
        match self.identity {
            Identity::Fingerprint(hash) => format!("{} xxh3:{hash:016x}", self.arguments(file)),
            _ => self.arguments(file),
        }
    }

    /// What to type instead, for a message.
    pub(super) fn retyped_with(&self, words: &str) -> String {
        format!("`{} {} {words}`", self.role.name(), self.arguments(&self.path.to_string_lossy()))
    }
}

fn two_numbers<N: std::str::FromStr>(parts: &[&str]) -> Option<[N; 2]> {
    let [first, second] = parts else { return None };
    Some([first.parse().ok()?, second.parse().ok()?])
}
