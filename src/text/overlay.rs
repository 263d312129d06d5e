//! Draws a [`Console`] over the picture.

use super::{Colour, Painter};
use crate::console::{Console, Tone};
use crate::gl::{Context, Error};
use std::time::{Duration, Instant};
use unicode_segmentation::UnicodeSegmentation;

const PANEL: Colour = [11, 14, 22, 228];
const PROMPT_PANEL: Colour = [120, 150, 210, 26];
const ACCENT: Colour = [110, 190, 255, 255];
const TEXT: Colour = [222, 227, 235, 255];
const ERROR: Colour = [255, 128, 116, 255];
const DIM: Colour = [134, 144, 163, 255];

/// The share of the window that the open console covers.
const HEIGHT: f32 = 0.5;
const SLIDE: Duration = Duration::from_millis(140);
/// How long output stays on screen when the console is closed, and how many rows of it.
const NOTICE: Duration = Duration::from_secs(4);
const NOTICE_ROWS: usize = 5;
const INVITATION: &str = "Press F1, or the key left of 1, for the console";

/// The console's panel, a status line, and the hint that tells a newcomer how to open it.
pub struct Overlay {
    /// Text for the bottom right corner.
    pub status: String,
    /// The keys to name in the bottom left corner, most important first: those that do not fit are
    /// left out. With none given, it names the console's key until that has been used.
    pub keys: Option<Vec<String>>,
    painter: Painter,
    width: i32,
    cell: [i32; 2],
    /// How many graphemes of a long line have scrolled off the left of the prompt.
    prompt_scroll: usize,
}

impl Overlay {
    /// Loads the font.
    pub fn new(gl: &Context) -> Result<Self, Error> {
        Painter::new(gl).map(Self::with_painter)
    }

    /// Draws with a painter that is made already.
    pub fn with_painter(painter: Painter) -> Self {
        Self {
            status: String::new(),
            keys: None,
            painter,
            width: 1,
            cell: [1, 1],
            prompt_scroll: 0,
        }
    }

    /// Draws into the bound framebuffer, whose size and scale factor these are, in one draw call.
    pub fn draw<T: 'static>(
        &mut self,
        console: &mut Console<T>,
        size: [u32; 2],
        scale: f32,
    ) -> Result<(), Error> {
        let slid =
            console.toggled().map_or(1.0, |then| then.elapsed().div_duration_f32(SLIDE).min(1.0));
        let eased = 1.0 - (1.0 - slid).powi(3);
        let openness = if console.is_open() { eased } else { 1.0 - eased };
        self.begin(console, size, scale)?;
        if openness == 0.0 {
            self.notices(console)?;
        }
        self.finish(console, size, openness)
    }

    /// Like [`Overlay::draw`], as it looks once nothing moves. That does not depend on the time.
    pub fn draw_still<T: 'static>(
        &mut self,
        console: &mut Console<T>,
        size: [u32; 2],
        scale: f32,
    ) -> Result<(), Error> {
        self.begin(console, size, scale)?;
        self.finish(console, size, f32::from(u8::from(console.is_open())))
    }

    /// Whether it would look different from how it did at that moment, with no key pressed since.
    pub fn has_changed<T: 'static>(console: &Console<T>, since: Instant) -> bool {
        let sliding = console.toggled().is_some_and(|then| since < then + SLIDE);
        let just = |moment: Instant| (since..Instant::now()).contains(&moment);
        sliding
            || console
                .scrollback
                .last_printed()
                .is_some_and(|then| just(then) || just(then + NOTICE))
    }

    /// Whether the console lies over this row of a window of this size.
    pub fn covers<T: 'static>(console: &Console<T>, size: [u32; 2], y: f32) -> bool {
        console.is_open() && y < size[1] as f32 * HEIGHT
    }

    fn begin<T: 'static>(
        &mut self,
        console: &Console<T>,
        size: [u32; 2],
        scale: f32,
    ) -> Result<(), Error> {
        self.cell = self.painter.begin(size, console.font_size as f32 * scale)?;
        self.width = size[0] as i32;
        Ok(())
    }

    fn finish<T: 'static>(
        &mut self,
        console: &mut Console<T>,
        size: [u32; 2],
        openness: f32,
    ) -> Result<(), Error> {
        let [column, line] = self.cell;
        let (last_row, status) = (size[1] as i32 - line - line / 4, self.status.clone());
        let mut keys = self.keys.clone().unwrap_or_else(|| {
            console.toggled().is_none().then(|| INVITATION.into()).into_iter().collect()
        });
        let width = |keys: &[String]| keys.join(" · ").chars().count();
        while keys.len() > 1 && width(&keys) > self.columns() {
            keys.pop();
        }
        let crowded =
            !status.is_empty() && width(&keys) + status.chars().count() + 2 > self.columns();
        self.label([column, last_row - if crowded { line } else { 0 }], &keys.join(" · "), DIM)?;
        self.label(
            [self.width - column * (status.chars().count() as i32 + 1), last_row],
            &status,
            TEXT,
        )?;
        if openness > 0.0 {
            let height = ((size[1] as f32 * HEIGHT) as i32).max(3 * line).min(size[1] as i32);
            self.panel(console, height, (height as f32 * openness) as i32)?;
        }
        self.painter.draw()
    }

    /// How many characters fit between the margins.
    fn columns(&self) -> usize {
        (self.width / self.cell[0] - 2).max(1) as usize
    }

    /// Text with a backing, so that it can be read over anything.
    fn label(&mut self, [x, y]: [i32; 2], text: &str, colour: Colour) -> Result<(), Error> {
        let [column, line] = self.cell;
        if !text.is_empty() {
            let width = column * (text.graphemes(true).count() as i32 + 1);
            self.painter.rectangle([x - column / 2, y], [width, line], PANEL)?;
        }
        self.painter.text([x, y], text, colour).map(drop)
    }

    /// Shows what a key has just printed, since the console is not there to be read.
    fn notices<T: 'static>(&mut self, console: &mut Console<T>) -> Result<(), Error> {
        let Some(moment) = Instant::now().checked_sub(NOTICE).max(console.toggled()) else {
            return Ok(());
        };
        let rows: Vec<_> =
            console.scrollback.since(moment, self.columns()).take(NOTICE_ROWS).collect();
        let [column, line] = self.cell;
        for (row, &(tone, text)) in (0..).zip(rows.iter().rev()) {
            self.label([column, line / 4 + row * line], text, colour_of(tone))?;
        }
        Ok(())
    }

    fn panel<T: 'static>(
        &mut self,
        console: &mut Console<T>,
        height: i32,
        bottom: i32,
    ) -> Result<(), Error> {
        let ([column, line], columns) = (self.cell, self.columns());
        let (padding, rule) = (line / 4, (line / 16).max(1));
        let prompt_height = line + 2 * padding;
        let prompt_top = bottom - prompt_height;
        self.painter.rectangle([0, 0], [self.width, bottom], PANEL)?;
        self.painter.rectangle([0, prompt_top], [self.width, prompt_height], PROMPT_PANEL)?;
        self.painter.rectangle([0, bottom], [self.width, rule], ACCENT)?;

        let rows = ((height - prompt_height - padding) / line).max(0) as usize;
        for (row, (tone, text)) in (1..).zip(console.scrollback.view(columns, rows)) {
            self.painter.text(
                [column, prompt_top - padding - row * line],
                text,
                colour_of(tone),
            )?;
        }
        if console.scrollback.scrolled() > 0 {
            let more = format!("↓ {} more", console.scrollback.scrolled());
            let x = self.width - column * (more.chars().count() as i32 + 1);
            self.label([x, prompt_top - padding - line], &more, ACCENT)?;
        }
        self.prompt(console, prompt_top + padding)
    }

    fn prompt<T: 'static>(&mut self, console: &Console<T>, y: i32) -> Result<(), Error> {
        let ([column, line], room) = (self.cell, self.columns().saturating_sub(2).max(1));
        let text = console.editor().text();
        let cursor = text[..console.editor().cursor()].graphemes(true).count();
        let most = (text.graphemes(true).count() + 1).saturating_sub(room);
        self.prompt_scroll =
            self.prompt_scroll.min(most).clamp((cursor + 1).saturating_sub(room), cursor);

        let shown: String = text.graphemes(true).skip(self.prompt_scroll).take(room).collect();
        let start = self.painter.text(
            [column, y],
            if self.prompt_scroll > 0 { "< " } else { "> " },
            ACCENT,
        )?;
        let end = self.painter.text([start, y], &shown.replace('\n', "¶"), TEXT)?;
        self.painter.text([end + 2 * column, y], console.hint(), DIM)?;
        let x = start + (cursor - self.prompt_scroll) as i32 * column;
        self.painter.rectangle([x, y], [(column / 5).max(2), line], ACCENT)
    }
}

fn colour_of(tone: Tone) -> Colour {
    match tone {
        Tone::Input => ACCENT,
        Tone::Output => TEXT,
        Tone::Error => ERROR,
    }
}
