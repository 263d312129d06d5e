//! What each key does to the console.

use super::editor::Motion;
use super::{Console, Tone};
use crate::Result;
use crate::input::{Event, Key, KeyPress, Modifiers};

const ROWS_PER_NOTCH: f32 = 3.0;

/// Somewhere to copy text to and paste it from.
pub trait Clipboard {
    /// The text that it holds.
    fn paste(&mut self) -> Result<String>;
    /// Replaces that text.
    fn copy(&mut self, text: &str) -> Result<()>;
}

impl Clipboard for String {
    fn paste(&mut self) -> Result<String> {
        Ok(self.clone())
    }

    fn copy(&mut self, text: &str) -> Result<()> {
        *self = text.into();
        Ok(())
    }
}

impl<T: 'static> Console<T> {
    /// Takes an event, and says if it was used. A program should ignore those that were, so that
    /// typing `wasd` does not also fly its camera.
    pub fn handle(&mut self, event: &Event, state: &mut T) -> bool {
        let result = match event {
            Event::KeyDown(press) if self.press_anywhere(press, state) => return true,
            _ if !self.open => return false,
            Event::KeyDown(press) => self.press_at_prompt(press, state),
            Event::Text(text) => self.type_text(text),
            Event::Wheel(notches) => {
                // A touchpad sends many small steps.
                let rows = self.part_row + notches * ROWS_PER_NOTCH;
                self.scrollback.scroll(rows as isize);
                self.part_row = rows.fract();
                Ok(())
            }
            _ => return false,
        };
        result.unwrap_or_else(|error| self.report(error));
        self.update_hint(state);
        true
    }

    /// Opens the console, and types some text at the prompt for the user to finish or run.
    pub fn offer(&mut self, text: &str) -> Result<()> {
        self.set_open(true);
        self.type_text(text)
    }

    /// Escape and the bindings. While the console is open, only keys that do not edit can be bound.
    fn press_anywhere(&mut self, press: &KeyPress, state: &mut T) -> bool {
        if press.key == Key::Escape && self.stop() {
            return true;
        }
        let Modifiers { control, alt, command, .. } = press.modifiers;
        // Hungarian has its 0 on the console key, and Czech its `;`. There, Escape or F1 closes.
        let is_needed = press.text.contains(|c: char| c.is_ascii_digit() || c == ';');
        let applies =
            !self.open || (matches!(press.key, Key::Console | Key::Function(_)) && !is_needed);
        let line =
            self.bindings.get(&press.key).filter(|_| applies && !(control || alt || command));
        let Some(line) = line.cloned() else { return false };
        // Holding R should reseed again and again. Holding F1 should not make the console flicker.
        if !press.repeat || !matches!(press.key, Key::Console | Key::Function(_)) {
            self.run_key(&line, press.repeat, state);
        }
        true
    }

    fn press_at_prompt(&mut self, press: &KeyPress, state: &mut T) -> Result<()> {
        let (held, mac) = (press.modifiers, cfg!(target_os = "macos"));
        let (shift, command) = (held.shift, held.command);
        // Ctrl together with Alt is how Windows reports AltGr, which types.
        let (control, alt) = (held.control && !held.alt, held.alt && !held.control);
        let word = control || alt;
        let clipboard = if mac { command } else { control };

        match press.key {
            Key::Up => self.recall(true),
            Key::Down => self.recall(false),
            Key::PageUp => self.scrollback.scroll_pages(1),
            Key::PageDown => self.scrollback.scroll_pages(-1),
            Key::Escape => self.set_open(false),
            Key::Enter => self.enter(state),
            Key::Tab => {
                self.history.end_search();
                self.complete()?;
            }
            Key::Left if command => self.editor.go(Motion::Start),
            Key::Right if command => self.editor.go(Motion::End),
            Key::Left => self.editor.go(if word { Motion::WordLeft } else { Motion::Left }),
            Key::Right => self.editor.go(if word { Motion::WordRight } else { Motion::Right }),
            Key::Home => self.editor.go(Motion::Start),
            Key::End => self.editor.go(Motion::End),
            Key::Backspace => self.delete(if word { Motion::WordLeft } else { Motion::Left }),
            Key::Delete => self.delete(if word { Motion::WordRight } else { Motion::Right }),
            Key::Insert if shift => self.paste()?,
            Key::Character('v') if clipboard => self.paste()?,
            Key::Character('c') if clipboard => self.copy()?,
            // On a Mac, Option with a letter types too.
            Key::Character(letter) if control || (alt && !mac) => self.shortcut(letter, alt),
            _ if command => {}
            _ => self.type_text(&press.text)?,
        }
        Ok(())
    }

    /// The Ctrl and Alt keys of a shell.
    fn shortcut(&mut self, letter: char, alt: bool) {
        match (letter, alt) {
            ('a', false) => self.editor.go(Motion::Start),
            ('e', false) => self.editor.go(Motion::End),
            ('b', _) => self.editor.go(if alt { Motion::WordLeft } else { Motion::Left }),
            ('f', _) => self.editor.go(if alt { Motion::WordRight } else { Motion::Right }),
            ('d', _) => self.delete(if alt { Motion::WordRight } else { Motion::Right }),
            ('u', false) => self.delete(Motion::Start),
            ('k', false) => self.delete(Motion::End),
            ('w', false) => self.delete(Motion::WordLeft),
            ('l', false) => self.scrollback.clear(),
            _ => {}
        }
    }

    fn enter(&mut self, state: &mut T) {
        let line = self.editor.replace("");
        self.history.add(&line);
        self.scrollback.scroll(isize::MIN);
        self.write(Tone::Input, &format!("> {line}"));
        self.run_now(&line, state);
    }

    fn recall(&mut self, older: bool) {
        let line =
            if older { self.history.older(self.editor.text()) } else { self.history.newer() };
        if let Some(line) = line {
            self.editor.replace(line);
        }
    }

    fn delete(&mut self, motion: Motion) {
        self.history.end_search();
        self.editor.delete(motion);
    }

    /// Line ends go into the prompt like any other character, so a pasted block waits for Enter.
    fn type_text(&mut self, text: &str) -> Result<()> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
        let text: String = text.chars().filter(|&c| c == '\n' || !c.is_control()).collect();
        if !text.is_empty() {
            self.history.end_search();
        }
        self.editor.splice(self.editor.cursor()..self.editor.cursor(), &text)
    }

    fn paste(&mut self) -> Result<()> {
        let text = self.clipboard.paste()?;
        self.type_text(text.trim_end_matches(['\r', '\n']))
    }

    /// Copies the prompt or, when that is empty, the last output: a seed, say.
    fn copy(&mut self) -> Result<()> {
        let typed = self.editor.text();
        self.clipboard.copy(if typed.is_empty() { self.scrollback.last_output() } else { typed })
    }
}
