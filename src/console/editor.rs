//! The line that is being typed.

use super::MAX_LINE;
use unicode_segmentation::UnicodeSegmentation;

/// A place to move to, or to delete up to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    Start,
    End,
}

/// Text and a cursor. It works by grapheme, which is what a reader sees as one character.
#[derive(Clone, Debug, Default)]
pub struct Editor {
    text: String,
    cursor: usize,
}

impl Editor {
    /// The text. Pasting can put line ends in it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How many bytes come before the cursor.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Replaces all the text, and returns the old.
    pub(super) fn replace(&mut self, text: &str) -> String {
        self.cursor = text.len();
        std::mem::replace(&mut self.text, text.into())
    }

    /// Replaces some bytes and puts the cursor after the new ones, unless the line would grow too long.
    pub(super) fn splice(
        &mut self,
        bytes: std::ops::Range<usize>,
        text: &str,
    ) -> crate::Result<()> {
        if self.text.len() - bytes.len() + text.len() > MAX_LINE {
            return Err(
                format!("the prompt holds up to {MAX_LINE} bytes: use a script for more").into()
            );
        }
        let end = bytes.start + text.len();
        self.text.replace_range(bytes, text);
        self.settle_cursor(end);
        Ok(())
    }

    pub(super) fn go(&mut self, motion: Motion) {
        self.settle_cursor(self.reach(motion));
    }

    pub(super) fn delete(&mut self, motion: Motion) {
        let other = self.reach(motion);
        let (start, end) = (self.cursor.min(other), self.cursor.max(other));
        self.text.replace_range(start..end, "");
        self.settle_cursor(start);
    }

    /// An edit can join its neighbours into one grapheme, and the cursor must not be inside that.
    fn settle_cursor(&mut self, wanted: usize) {
        let mut starts = self.text.grapheme_indices(true).map(|(start, _)| start);
        self.cursor = starts.find(|&start| start >= wanted).unwrap_or(self.text.len());
    }

    fn reach(&self, motion: Motion) -> usize {
        let (before, after) = self.text.split_at(self.cursor);
        let (backwards, forwards) = (before.graphemes(true).rev(), after.graphemes(true));
        match motion {
            Motion::Left => self.cursor - backwards.take(1).map(str::len).sum::<usize>(),
            Motion::Right => self.cursor + forwards.take(1).map(str::len).sum::<usize>(),
            Motion::WordLeft => self.cursor - word_length(backwards),
            Motion::WordRight => self.cursor + word_length(forwards),
            Motion::Start => 0,
            Motion::End => self.text.len(),
        }
    }
}

/// The bytes of any spaces, and of the word after them.
fn word_length<'a>(graphemes: impl Iterator<Item = &'a str>) -> usize {
    let mut in_word = false;
    let belongs = |grapheme: &&str| {
        let is_space = grapheme.trim().is_empty();
        in_word |= !is_space;
        !(in_word && is_space)
    };
    graphemes.take_while(belongs).map(str::len).sum()
}
