//! What each command did to the settings, so that it can be taken back and made again.

use crate::maps::Map;
use crate::settings::Settings;
use std::collections::VecDeque;
use std::rc::Rc;

const MAX_STEPS: usize = 1000;
/// The newest replaced maps stay in memory: so many, and more while they fit in so many bytes.
/// Older ones are read again when they are wanted.
const LEAST_MAPS: usize = 4;
const MAP_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Back,
    Forward,
}

#[derive(Clone)]
struct Change {
    before: Settings,
    after: Settings,
    /// What one script, preset or key press changes has one cause, and makes one step.
    cause: u64,
    // Time and the mouse move these too, so they go back only if a command set them.
    set_clock: bool,
    set_camera: bool,
}

#[derive(Clone, Default)]
pub struct Changes {
    done: VecDeque<Rc<Change>>,
    undone: Vec<Rc<Change>>,
    /// The parts of the last step. An `undo` inside a script takes back one of those.
    parts: VecDeque<Rc<Change>>,
}

impl Changes {
    pub fn record(&mut self, before: Settings, after: Settings, cause: u64) {
        let replaced_a_map = before.maps().any(|old| !after.maps().any(|new| new.is_copy_of(old)));
        let part = Rc::new(Change {
            set_clock: before.clock != after.clock,
            set_camera: (before.camera, before.focus) != (after.camera, after.focus),
            cause,
            before,
            after,
        });
        self.add(part);
        self.undone.clear();
        if replaced_a_map {
            self.release_old_maps();
        }
    }

    fn add(&mut self, part: Rc<Change>) {
        match self.done.back_mut().filter(|step| step.cause == part.cause).map(Rc::make_mut) {
            Some(step) => {
                step.after = part.after.clone();
                step.set_clock |= part.set_clock;
                step.set_camera |= part.set_camera;
            }
            None => {
                self.done.push_back(part.clone());
                self.parts.clear();
            }
        }
        self.parts.push_back(part);
        for list in [&mut self.done, &mut self.parts] {
            list.drain(..list.len().saturating_sub(MAX_STEPS));
        }
    }

    /// Whether an `undo` of this cause is inside the script that made the last step.
    fn is_inside(&self, cause: u64) -> bool {
        self.parts.len() > 1 && self.parts[0].cause == cause
    }

    /// The settings that the next step this way leads to, if there is one.
    pub fn next(&self, way: Way, cause: u64) -> Option<&Settings> {
        match way {
            Way::Back if self.is_inside(cause) => Some(&self.parts.back()?.before),
            Way::Back => Some(&self.done.back()?.before),
            Way::Forward => Some(&self.undone.last()?.after),
        }
    }

    /// Takes that step.
    pub fn go(&mut self, way: Way, cause: u64, settings: &mut Settings) -> Option<()> {
        let goal = self.next(way, cause)?.clone();
        let change = match way {
            Way::Back if self.is_inside(cause) => {
                Rc::make_mut(self.done.back_mut()?).after = goal.clone();
                self.parts.pop_back()?
            }
            Way::Back => {
                self.parts.clear();
                self.done.pop_back()?
            }
            Way::Forward => self.undone.pop()?,
        };
        let clock = if change.set_clock { goal.clock } else { settings.clock };
        let camera = if change.set_camera { goal.camera } else { settings.camera };
        *settings = Settings { clock, camera, ..goal };
        match way {
            Way::Back => self.undone.push(change),
            Way::Forward => self.add(change),
        }
        Some(())
    }

    /// Puts another map, or none, wherever this one is remembered.
    pub fn exchange(&mut self, old: &Map, new: Option<&Map>) {
        let has_it = |settings: &Settings| settings.maps().any(|map| map.is_copy_of(old));
        let all = self.done.iter_mut().chain(&mut self.undone).chain(&mut self.parts);
        for change in all.filter(|change| has_it(&change.before) || has_it(&change.after)) {
            let Change { before, after, .. } = Rc::make_mut(change);
            for settings in [before, after].into_iter().filter(|settings| has_it(settings)) {
                settings.set_map(old.request.role, new.cloned());
            }
        }
    }

    fn release_old_maps(&mut self) {
        let (mut seen, mut bytes) = (Vec::<Map>::new(), 0);
        let newest_first = self.parts.iter().rev().chain(self.done.iter().rev());
        for map in newest_first.flat_map(|change| change.after.maps().chain(change.before.maps())) {
            if map.bytes() > 0 && !seen.iter().any(|other| other.is_copy_of(map)) {
                seen.push(map.clone());
            }
        }
        let in_use = self.parts.back().map_or(0, |last| last.after.maps().count());
        for (index, map) in seen.iter().skip(in_use).enumerate() {
            bytes += map.bytes();
            if index >= LEAST_MAPS && bytes > MAP_BYTES {
                self.exchange(map, Some(&map.without_pixels()));
            }
        }
    }
}
