//! What Tab does, and the hint beside the prompt.

use super::editor::Motion;
use super::words::{Token, keyword, tokens};
use super::{Call, Console, Tone, expand_home, quote};
use crate::input::Key;
use std::path::is_separator;

/// More candidates than this are counted and not listed.
const MAX_LISTED: usize = 60;

/// The command that the cursor is in.
#[derive(Default)]
struct Typed {
    /// Its finished words.
    words: Vec<String>,
    /// The word at the cursor, and the byte that it starts at.
    partial: String,
    start: usize,
}

impl Typed {
    fn new(text: &str) -> Option<Self> {
        let mut typed = Self { start: text.len(), ..Self::default() };
        for (token, bytes) in tokens(text) {
            match token {
                Token::Word(word) | Token::Unclosed(word) if bytes.end == text.len() => {
                    (typed.partial, typed.start) = (word, bytes.start);
                }
                Token::Word(word) => typed.words.push(word),
                Token::Comment if bytes.end < text.len() => {}
                Token::End => typed.words.clear(),
                _ => return None,
            }
        }
        Some(typed)
    }
}

impl<T: 'static> Console<T> {
    /// Extends the word at the cursor as far as all candidates agree, or else lists them.
    pub(super) fn complete(&mut self) -> crate::Result<()> {
        let Some(typed) = self.typed() else { return Ok(()) };
        let candidates = self.candidates(&typed.words, &typed.partial);
        let Some(common) = candidates.iter().map(String::as_str).reduce(common_start) else {
            return Ok(());
        };

        // The whole word is replaced, also what follows the cursor.
        let rest = tokens(&self.editor.text()[typed.start..]).next();
        let length =
            rest.filter(|_| typed.start < self.editor.cursor()).map_or(0, |(_, bytes)| bytes.end);
        let (word, quoted) = (typed.start..typed.start + length, quote(common));
        if candidates.len() == 1 && !common.ends_with(is_separator) {
            return self.editor.splice(word, &format!("{quoted} "));
        }
        if common.len() > typed.partial.len() {
            self.editor.splice(word, &quoted)?;
            // The word is not finished, so typing goes on inside its quotes.
            if quoted != common {
                self.editor.go(Motion::Left);
            }
            return Ok(());
        }
        let folder = folder_of(common).len();
        let mut names: Vec<_> =
            candidates.iter().take(MAX_LISTED).map(|name| &name[folder..]).collect();
        let more = format!("and {} more", candidates.len() - names.len());
        names.extend((candidates.len() > MAX_LISTED).then_some(more.as_str()));
        self.write(Tone::Output, &names.join("  "));
        Ok(())
    }

    fn typed(&self) -> Option<Typed> {
        Typed::new(&self.editor.text()[..self.editor.cursor()])
    }

    /// The words that could follow `words` and start with `partial`, sorted.
    fn candidates(&self, words: &[String], partial: &str) -> Vec<String> {
        let names = || self.entries.iter().map(|entry| entry.name);
        let (mut keywords, mut found) = (Vec::new(), Vec::new());
        if let Some((name, given)) = words.split_first() {
            let Ok(entry) = self.entry(name) else { return found };
            let slots: Vec<_> = entry.usage.split_whitespace().collect();
            if let Some(inner) = slots.iter().position(|slot| slot.contains("COMMAND"))
                && inner <= given.len()
            {
                return self.candidates(&given[inner..], partial);
            }
            let slot = slots.get(given.len()).copied().unwrap_or_default();
            keywords.extend(entry.keywords.iter().filter(|_| given.is_empty()));
            keywords.extend(names().filter(|_| slot.contains("NAME")));
            keywords
                .extend(Key::NAMES.iter().map(|&(name, _)| name).filter(|_| slot.contains("KEY")));
            if slot.contains("FILE") || slot.contains("FOLDER") {
                found = paths(partial);
            }
        } else {
            keywords.extend(names());
        }
        found.extend(
            keywords
                .into_iter()
                .filter(|word| word.starts_with(&keyword(partial)))
                .map(String::from),
        );
        found.sort();
        found
    }

    pub(super) fn update_hint(&mut self, state: &mut T) {
        self.hint = self.typed().and_then(|typed| self.hint_for(&typed, state)).unwrap_or_default();
    }

    fn hint_for(&mut self, typed: &Typed, state: &mut T) -> Option<String> {
        let name = typed.words.first().unwrap_or(&typed.partial);
        if name.is_empty() {
            return None;
        }
        let Ok(entry) = self.entry(name) else {
            let names = typed.words.is_empty().then(|| self.candidates(&[], name))?;
            return (!names.is_empty()).then(|| format!("Tab: {}", names.join(" ")));
        };
        let value = entry.value(&mut Call::new(state, self)).map(|value| format!("now {value}"));
        let parts = [entry.usage, &entry.accepts, value.as_deref().unwrap_or(entry.summary)];
        Some(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "))
    }
}

/// The files and folders whose path starts like this. Hidden ones need their dot typed.
fn paths(partial: &str) -> Vec<String> {
    let folder = folder_of(partial);
    let start = &partial[folder.len()..];
    let listing = expand_home(if folder.is_empty() { "." } else { folder }).read_dir();
    let path = |item: std::fs::DirEntry| {
        let name = item.file_name().into_string().ok()?;
        let wanted = name.starts_with(start) && (!name.starts_with('.') || !start.is_empty());
        wanted.then(|| format!("{folder}{name}{}", if item.path().is_dir() { "/" } else { "" }))
    };
    listing.into_iter().flatten().flatten().filter_map(path).collect()
}

fn folder_of(path: &str) -> &str {
    path.trim_end_matches(|character| !is_separator(character))
}

fn common_start<'a>(one: &'a str, other: &'a str) -> &'a str {
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b);
    &one[..shared.map(|(character, _)| character.len_utf8()).sum()]
}
