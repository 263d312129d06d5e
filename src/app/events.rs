//! Turns winit's events into the few of [`crate::input`].

use crate::input::{Event, Input, Key, KeyPress, Modifiers};
use std::collections::HashMap;
use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{self, KeyCode, NamedKey, PhysicalKey};

/// How far a touchpad scrolls for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 40.0;

/// What is down.
#[derive(Default)]
pub(super) struct Held {
    pub input: Input,
    /// What each key meant as it went down. Shift may change that before it comes up.
    keys: HashMap<PhysicalKey, Key>,
    /// winit does not count AltGr as a modifier.
    alt_graph: bool,
}

/// `scale` is how many pixels make a point.
pub(super) fn translate(event: WindowEvent, held: &mut Held, scale: f32) -> Option<Event> {
    match &event {
        WindowEvent::ModifiersChanged(modifiers) => {
            let state = modifiers.state();
            held.input.modifiers = Modifiers {
                control: state.control_key(),
                alt: state.alt_key(),
                shift: state.shift_key(),
                command: state.super_key(),
            };
        }
        WindowEvent::KeyboardInput { event, .. } if event.logical_key == NamedKey::AltGraph => {
            held.alt_graph = event.state.is_pressed();
        }
        WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
            if !event.state.is_pressed() {
                held.input
                    .set_held(held.keys.remove(&event.physical_key).unwrap_or(Key::Other), false);
            } else if !is_synthetic && !event.repeat {
                let key = place(event).map_or(key_press(event, held).key, Key::Character);
                held.keys.insert(event.physical_key, key);
                held.input.set_held(key, true);
            }
        }
        WindowEvent::Focused(false) => held.alt_graph = false,
        _ => {}
    }
    plain_event(event, held, scale).inspect(|event| held.input.follow(event, scale))
}

fn plain_event(event: WindowEvent, held: &Held, scale: f32) -> Option<Event> {
    Some(match event {
        // On gaining focus, winit makes up presses for keys that are down. Nobody typed those here.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
            if event.state.is_pressed() =>
        {
            Event::KeyDown(key_press(&event, held))
        }
        WindowEvent::KeyboardInput { event, .. } if !event.state.is_pressed() => {
            Event::KeyUp(place(&event)?)
        }
        WindowEvent::Ime(Ime::Commit(text)) => Event::Text(text),
        WindowEvent::CursorMoved { position, .. } => Event::Pointer(position.into()),
        WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
            Event::Button(state.is_pressed())
        }
        WindowEvent::MouseWheel { delta, .. } => Event::Wheel(match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / scale / POINTS_PER_NOTCH,
        }),
        WindowEvent::Resized(size) => Event::Resized(size.into()),
        WindowEvent::Focused(false) => Event::FocusLost,
        _ => return None,
    })
}

fn key_press(event: &KeyEvent, held: &Held) -> KeyPress {
    let modifiers = held.input.modifiers;
    let key = match &event.logical_key {
        // With Shift or AltGr the key types as usual, or nobody could write `~/map.png`.
        _ if is_left_of_1(event) && !modifiers.shift && !held.alt_graph => Key::Console,
        keyboard::Key::Character(text) => match text.chars().next() {
            Some(typed) if typed.is_ascii() => Key::Character(typed.to_ascii_lowercase()),
            // On a Cyrillic or Greek layout, shortcuts go by place.
            typed => place(event).or(typed).map_or(Key::Other, Key::Character),
        },
        keyboard::Key::Named(named) => named_key(*named),
        _ => Key::Other,
    };
    let text = event.text.as_deref().unwrap_or_default().to_owned();
    KeyPress { key, place: place(event), text, modifiers, repeat: event.repeat }
}

fn is_left_of_1(event: &KeyEvent) -> bool {
    #[cfg(target_os = "macos")]
    if super::mac_keys::is_beside_shift() {
        return false;
    }
    event.physical_key == KeyCode::Backquote
}

fn named_key(named: NamedKey) -> Key {
    use NamedKey::*;
    let functions = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];
    match named {
        Space => Key::Character(' '),
        Enter => Key::Enter,
        Escape => Key::Escape,
        Tab => Key::Tab,
        Backspace => Key::Backspace,
        Delete => Key::Delete,
        Insert => Key::Insert,
        ArrowLeft => Key::Left,
        ArrowRight => Key::Right,
        ArrowUp => Key::Up,
        ArrowDown => Key::Down,
        Home => Key::Home,
        End => Key::End,
        PageUp => Key::PageUp,
        PageDown => Key::PageDown,
        _ => (1..)
            .zip(functions)
            .find(|&(_, key)| key == named)
            .map_or(Key::Other, |(n, _)| Key::Function(n)),
    }
}

fn place(event: &KeyEvent) -> Option<char> {
    use KeyCode::*;
    #[rustfmt::skip]
    let letters = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM,
        KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ];
    ('a'..='z')
        .zip(letters)
        .find(|&(_, code)| event.physical_key == PhysicalKey::Code(code))
        .map(|(letter, _)| letter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use winit::event::{DeviceId, TouchPhase};

    #[test]
    fn the_same_swipe_turns_the_wheel_as_far_at_any_scale() {
        for scale in [1.0, 2.0] {
            let delta = MouseScrollDelta::PixelDelta([0.0, 20.0 * scale].into());
            let swipe = WindowEvent::MouseWheel {
                device_id: DeviceId::dummy(),
                delta,
                phase: TouchPhase::Moved,
            };
            assert_eq!(translate(swipe, &mut Held::default(), scale), Some(Event::Wheel(0.5)));
        }
    }
}
