//! The keyboard and the mouse as they are in one frame, for programs that would rather ask than be told.

use super::{Event, Key, Modifiers};
use std::collections::BTreeSet;

/// What is held, and what has happened since the last frame.
///
/// Letters go by their place on a US keyboard, so WASD lies under the same fingers on any layout.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// The seconds since the last frame. Multiply speeds by it.
    pub seconds: f32,
    /// Where the pointer is, in pixels from the top left.
    pub pointer: [f32; 2],
    /// Whether the main button is down.
    pub button: bool,
    /// How far the pointer has moved right and down with that button held, in points.
    pub drag: [f32; 2],
    /// How many notches the wheel has turned away from the user.
    pub wheel: f32,
    /// Shift, Ctrl and their like.
    pub modifiers: Modifiers,
    held: BTreeSet<Key>,
    pressed: BTreeSet<Key>,
}

impl Input {
    /// Whether a key is down: `is_held('w')`, `is_held(Key::Left)`. A tap between two frames counts.
    pub fn is_held(&self, key: impl Into<Key>) -> bool {
        let key = key.into();
        self.held.contains(&key) || self.pressed.contains(&key)
    }

    /// Whether it went down since the last frame. Holding it does not repeat that.
    pub fn was_pressed(&self, key: impl Into<Key>) -> bool {
        self.pressed.contains(&key.into())
    }

    /// -1 while the first key is held, 1 for the second, and 0 for both or neither.
    pub fn axis(&self, less: impl Into<Key>, more: impl Into<Key>) -> f32 {
        f32::from(self.is_held(more)) - f32::from(self.is_held(less))
    }

    /// Notes that a key went down, or came up.
    pub fn set_held(&mut self, key: impl Into<Key>, is_down: bool) {
        let key = key.into();
        if !is_down {
            self.held.remove(&key);
        } else if self.held.insert(key) {
            self.pressed.insert(key);
        }
    }

    /// Notes what an event says of the mouse. `scale` is how many pixels make a point.
    pub(crate) fn follow(&mut self, event: &Event, scale: f32) {
        match *event {
            Event::Pointer(now) => {
                let before = std::mem::replace(&mut self.pointer, now);
                if self.button {
                    self.drag =
                        [0, 1].map(|axis| self.drag[axis] + (now[axis] - before[axis]) / scale);
                }
            }
            Event::Button(is_down) => self.button = is_down,
            Event::Wheel(notches) => self.wheel += notches,
            Event::FocusLost => *self = Self { button: false, ..self.without_keys() },
            _ => {}
        }
    }

    pub(crate) fn end_frame(&mut self) {
        (self.drag, self.wheel) = Default::default();
        self.pressed.clear();
    }

    /// What is left for a program while a console takes the keys and the wheel.
    pub(crate) fn without_keys(&self) -> Self {
        let Self { seconds, pointer, button, drag, .. } = *self;
        Self { seconds, pointer, button, drag, ..Self::default() }
    }
}
