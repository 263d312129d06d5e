//! The mouse, WASD and Escape. They change the `camera` setting, so what they do can be saved.

use crate::demo::Demo;
use crate::settings::Aim;
use crate::viewpoint::{ALTITUDE, DISTANCE};
use framework::camera::Camera;
use framework::console::Console;
use framework::glm::{self, Vec2, Vec3};
use framework::input::{Event, Key, KeyPress};

/// A press that moves fewer points than this is a click, and not a drag.
const CLICK_SLACK: f32 = 4.0;
/// How far a drag over the whole height of the window turns the camera, in degrees.
const TURN: f32 = 150.0;
const ZOOM_PER_NOTCH: f32 = 0.88;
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
            Event::Wheel(notches) => steer(demo, Vec2::zeros(), ZOOM_PER_NOTCH.powf(notches)),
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
                    steer(demo, step * TURN / demo.machine.size[1] as f32, 1.0);
                    return true;
                }
            }
            _ => {}
        }
        false
    }

    pub fn release_keys(&mut self) {
        self.held.clear();
    }

    /// Moves the camera by the keys that are held, and says if any is.
    pub fn fly(&self, seconds: f32, demo: &mut Demo) -> bool {
        let held = FLIGHT.iter().filter(|(letter, _)| self.held.contains(letter));
        let Some(way) = held.map(|(_, way)| *way).reduce(|a, b| a + b) else { return false };
        let camera = camera(demo);
        // The first update after a rest spans time in which no key was down.
        let step = camera.to_world(way) * camera.distance.max(1.0) * 0.6 * seconds.min(0.1);
        let mut aim = as_orbit(demo);
        if let Aim::Orbit { target, .. } = &mut aim {
            *target = glm::clamp(&(*target + step), -DISTANCE.end(), *DISTANCE.end());
        }
        set_aim(demo, aim);
        true
    }

    /// Focuses the nearest marble under the pointer. A click on empty space ends the focus.
    fn click(&self, demo: &mut Demo, console: &mut Console<Demo>) {
        let Some(shown) = demo.screen.glide.shown() else { return };
        let ray = shown.camera.ray(demo.machine.size, self.pointer.into());
        let hit = demo
            .screen
            .placing(&demo.settings, demo.machine.size, shown.spread)
            .hit_by(shown.camera.eye(), ray);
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

/// Turns the camera about its target by so many degrees, and scales its distance.
fn steer(demo: &mut Demo, turn: Vec2, zoom: f32) {
    let around = |angle: f32, by: f32| (angle - by + 180.0).rem_euclid(360.0) - 180.0;
    let over = |angle: f32, by: f32| (angle + by).clamp(-90.0, 90.0);
    let radius = demo
        .settings
        .focus
        .map(|number| demo.screen.placing(&demo.settings, demo.machine.size, 1.0).radius(number));
    // Near a marble, it is the height above the ground that should shrink.
    let ground = radius.unwrap_or(0.0) * demo.settings.closest_approach();
    let distance = ground + (camera(demo).distance - ground).max(0.01) * zoom;
    let turn = turn * (1.3 * (1.0 - ground / distance)).clamp(0.05, 1.0);

    let aim = match (demo.settings.camera, as_orbit(demo), radius) {
        (Aim::Above { latitude, longitude, .. }, _, Some(radius)) => Aim::Above {
            latitude: over(latitude, turn.y),
            longitude: around(longitude, turn.x),
            radii: Some((distance / radius).clamp(*ALTITUDE.start(), *ALTITUDE.end())),
        },
        (_, Aim::Orbit { yaw, pitch, target, .. }, _) => {
            let distance = distance.clamp(*DISTANCE.start(), *DISTANCE.end());
            Aim::Orbit { yaw: around(yaw, turn.x), pitch: over(pitch, turn.y), distance, target }
        }
        (_, other, _) => other,
    };
    set_aim(demo, aim);
}

/// The pose that shows what the camera shows now.
fn as_orbit(demo: &mut Demo) -> Aim {
    if let orbit @ Aim::Orbit { .. } = demo.settings.camera {
        return orbit;
    }
    let camera = camera(demo);
    let back = camera.to_world(Vec3::z());
    let (yaw, pitch) =
        (back.x.atan2(back.z).to_degrees(), back.y.clamp(-1.0, 1.0).asin().to_degrees());
    // With a focus, a pose counts from that marble.
    let target = if demo.settings.focus.is_some() { Vec3::zeros() } else { camera.target };
    Aim::Orbit { yaw, pitch, distance: camera.distance, target }
}

fn camera(demo: &mut Demo) -> Camera {
    demo.screen.viewpoint(&demo.settings, demo.machine.size).camera
}

fn set_aim(demo: &mut Demo, aim: Aim) {
    demo.settings.camera = aim;
    demo.screen.glide.follow(&demo.settings);
}
