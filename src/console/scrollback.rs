//! What has been printed, wrapped to fit.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Instant;
use unicode_segmentation::UnicodeSegmentation;

/// What kind of line it is, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// What the user typed.
    Input,
    /// What a command printed.
    Output,
    /// What went wrong.
    Error,
}

struct Line {
    tone: Tone,
    text: String,
    printed: Instant,
    /// Its rows when wrapped to `columns`. They are only worked out for lines that are looked at.
    rows: Vec<Range<usize>>,
    columns: usize,
}

/// The last [`Scrollback::MAX_LINES`] lines.
#[derive(Default)]
pub struct Scrollback {
    lines: VecDeque<Line>,
    /// How many rows are hidden below the view.
    scrolled: usize,
    /// The columns and rows that were last shown.
    view: (usize, usize),
}

impl Scrollback {
    /// How many lines are kept.
    pub const MAX_LINES: usize = 2000;

    /// Adds text, which may have several lines. A view that is scrolled back stays where it is.
    pub fn push(&mut self, tone: Tone, text: &str) {
        for text in text.split('\n') {
            let mut line = Line {
                tone,
                text: text.into(),
                printed: Instant::now(),
                rows: Vec::new(),
                columns: 0,
            };
            if self.scrolled > 0 {
                self.scrolled += line.wrapped(self.view.0).count();
            }
            self.lines.push_back(line);
        }
        self.lines.drain(..self.lines.len().saturating_sub(Self::MAX_LINES));
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        (self.lines, self.scrolled) = Default::default();
    }

    /// Moves the view back by so many rows, or forward if that is negative.
    pub fn scroll(&mut self, rows: isize) {
        self.scrolled = self.scrolled.saturating_add_signed(rows);
    }

    /// Like [`Scrollback::scroll`], by whole views.
    pub fn scroll_pages(&mut self, pages: isize) {
        self.scroll(pages * (self.view.1 as isize - 1).max(1));
    }

    /// How many rows are hidden below the view.
    pub fn scrolled(&self) -> usize {
        self.scrolled
    }

    /// The rows to show in a view of this size, bottom row first.
    pub fn view(&mut self, columns: usize, rows: usize) -> Vec<(Tone, &str)> {
        self.view = (columns, rows);
        let all = self.lines.iter_mut().rev().flat_map(|line| line.wrapped(columns).rev());
        let mut shown: Vec<_> = all.take(self.scrolled.saturating_add(rows)).collect();
        self.scrolled = self.scrolled.min(shown.len().saturating_sub(rows));
        shown.split_off(self.scrolled)
    }

    /// The rows of output that were printed after some moment, bottom row first.
    pub fn since(&mut self, moment: Instant, columns: usize) -> impl Iterator<Item = (Tone, &str)> {
        let recent = self.lines.iter_mut().rev().take_while(move |line| line.printed > moment);
        recent
            .filter(|line| line.tone != Tone::Input)
            .flat_map(move |line| line.wrapped(columns).rev())
    }

    /// When the last line was printed.
    pub fn last_printed(&self) -> Option<Instant> {
        self.lines.back().map(|line| line.printed)
    }

    pub(super) fn last_output(&self) -> &str {
        self.lines.iter().rfind(|line| line.tone != Tone::Input).map_or("", |line| &line.text)
    }
}

impl Line {
    fn wrapped(&mut self, columns: usize) -> impl DoubleEndedIterator<Item = (Tone, &str)> {
        if self.columns != columns.max(1) {
            self.columns = columns.max(1);
            self.rows = wrap(&self.text, self.columns);
        }
        self.rows.iter().map(|row| (self.tone, &self.text[row.clone()]))
    }
}

/// Breaks after the last space that fits, or in the middle of a word that is too long for a row.
fn wrap(text: &str, columns: usize) -> Vec<Range<usize>> {
    let (mut rows, mut start) = (Vec::new(), 0);
    while let Some((full, next)) = text[start..].grapheme_indices(true).nth(columns) {
        let after_space = text[start..][..full + next.len()].rfind(' ').map(|space| space + 1);
        let length = after_space.unwrap_or(full);
        rows.push(start..start + length);
        start += length;
    }
    rows.push(start..text.len());
    rows
}
