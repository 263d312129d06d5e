//! The mouse, WASD and Escape.

use crate::demo::Demo;
use crate::steering;
use framework::console::Console;
use framework::glm::{Vec2, Vec3};
use framework::input::{Event, Key, KeyPress};

/// A press that moves fewer points than this is a click, and not a drag.
const CLICK_SLACK: f32 = 4.0;
const FLIGHT: [(char, Vec3); 4] = [
    ('w', Vec3::new(0.0, 0.0, -1.0)),
    ('a', Vec3::new(-0.5, 0.0, 0.0)),
    ('s', Vec3::new(0.0, 0.0, 1.0)),
    ('d', Vec3::new(0.5, 0.0, 0.0)),
];

#[derive(Default)]
pub struct Controls {
    pub pointer: Vec2,
    /// While the button is down, how far the pointer has moved.
    travelled: Option<f32>,
    held: Vec<char>,
}

impl Controls {
    /// Says if the event moved the camera.
    pub fn handle(&mut self, event: &Event, demo: &mut Demo, console: &mut Console<Demo>) -> bool {
        match *event {
            Event::KeyDown(KeyPress { key: Key::Escape, repeat: false, .. })
                if !demo.settings.shows_gallery() =>
            {
                console.run_now("focus off", demo)
            }
            Event::KeyDown(KeyPress { place: Some(letter), repeat: false, .. }) => {
                self.held.push(letter)
            }
            Event::KeyUp(letter) => self.held.retain(|&held| held != letter),
            Event::FocusLost => (self.held, self.travelled) = (Vec::new(), None),
            Event::Wheel(notches) => match self.marble_under(demo) {
                Some((number, true)) if notches > 0.0 && demo.settings.focus.is_none() => {
                    console.run_now(&format!("focus {number}"), demo)
                }
                _ if notches < 0.0 && steering::has_left(demo) => {
                    console.run_now("focus off", demo)
                }
                _ => steering::zoom(demo, self.pointer, notches),
            },
            Event::Button(true) => self.travelled = Some(0.0),
            Event::Button(false) => {
                let travelled = self.travelled.take();
                if travelled.is_some_and(|pixels| pixels < CLICK_SLACK * demo.machine.scale) {
                    self.click(demo, console);
                }
            }
            Event::Pointer(pointer) => {
                let step =
                    Vec2::from(pointer) - std::mem::replace(&mut self.pointer, pointer.into());
                let Some(travelled) = &mut self.travelled else { return false };
                *travelled += step.norm();
                if *travelled >= CLICK_SLACK * demo.machine.scale {
                    steering::drag(demo, step);
                    return true;
                }
            }
            _ => {}
        }
        false
    }

    /// Where the pointer is, once it has been in the window.
    pub fn pointed(&self) -> Option<[f32; 2]> {
        (self.pointer != Vec2::zeros()).then(|| self.pointer.into())
    }

    pub fn release_keys(&mut self) {
        self.held.clear();
    }

    /// Moves the camera by the keys that are held, and says if any is.
    pub fn fly(&self, seconds: f32, demo: &mut Demo) -> bool {
        let held = FLIGHT.iter().filter(|(letter, _)| self.held.contains(letter));
        let Some(way) = held.map(|(_, way)| *way).reduce(|a, b| a + b) else { return false };
        // The first update after a rest spans time in which no key was down.
        steering::fly(demo, way * seconds.min(0.1));
        true
    }

    /// The marble under the pointer, and whether it fills a third of the picture's height.
    fn marble_under(&self, demo: &mut Demo) -> Option<(usize, bool)> {
        let (shown, size) = (demo.screen.glide.shown()?, demo.machine.size);
        let (camera, placing) =
            (shown.camera(), demo.screen.placing(&demo.settings, size, shown.spread));
        let number = placing.hit_by(camera.eye(), camera.ray(size, self.pointer.into()))?;
        let angle = 2.0 * placing.radius(number) / (placing.centre(number) - camera.eye()).norm();
        Some((number, angle > camera.field_of_view / 3.0))
    }

    /// Focuses the nearest marble under the pointer. A click on empty space ends the focus.
    fn click(&self, demo: &mut Demo, console: &mut Console<Demo>) {
        // Close to a marble, a click on its sky is no wish to leave.
        let is_low = demo.screen.patches.counts()[0] > 0;
        let hit = if is_low {
            demo.settings.focus
        } else {
            self.marble_under(demo).map(|(number, _)| number)
        };
        if hit != demo.settings.focus {
            console.submit(&format!(
                "focus {}",
                hit.map_or("off".into(), |number: usize| number.to_string())
            ));
        }
    }
}

/// The command for the keys that undo and redo everywhere. They work with the console open too.
pub fn shortcut(press: &KeyPress) -> Option<&'static str> {
    let held = press.modifiers;
    // Ctrl together with Alt is how Windows reports AltGr, which types.
    if held.alt || !(held.control || (held.command && cfg!(target_os = "macos"))) {
        return None;
    }
    match press.key {
        Key::Character('z') if !held.shift => Some("undo"),
        Key::Character('y' | 'z') => Some("redo"),
        _ => None,
    }
}
