//! `undo` and `redo`, and the wrapper that notes what every command changes.

use super::row::Row;
use super::waiting::{read_then, search_from};
use crate::demo::{Call, Demo};
use crate::settings::Settings;
use framework::Result;
use framework::console::Way;
use framework::world::Map;
use std::rc::Rc;

// Time and the mouse move these too, so they go back only if a command set them.
const SET_CLOCK: u32 = 1;
const SET_CAMERA: u32 = 2;

pub fn rows() -> Vec<Row> {
    vec![
        Row::command("undo", |call| go(call, Way::Back))
            .help("takes back the last change of the scene", ""),
        Row::command("redo", |call| go(call, Way::Forward))
            .help("makes the last undone change again", ""),
    ]
}

/// Wraps every step of every command. What one changes is noted, or taken back if it fails.
pub fn record(call: &mut Call, step: &mut dyn FnMut(&mut Call) -> Result<()>) -> Result<()> {
    let before = call.state.checkpoint();
    let result = step(call);
    let demo = &mut *call.state;
    // A step that has itself gone back, as `undo` does, is known by having another list of changes.
    if Rc::ptr_eq(&before.changes, &demo.changes) && before.settings != demo.settings {
        match result {
            Ok(()) => {
                // While a second owner is left, `make_mut` would copy the whole list.
                drop(before.changes);
                note_change(demo, before.settings, call.cause);
            }
            Err(_) => demo.go_back_to(before),
        }
    }
    result
}

fn note_change(demo: &mut Demo, before: Settings, cause: u64) {
    let after = demo.settings.clone();
    let set_camera = (before.camera, before.focus) != (after.camera, after.focus);
    let flags =
        SET_CLOCK * u32::from(before.clock != after.clock) + SET_CAMERA * u32::from(set_camera);
    let replaced_a_map = before.maps().any(|old| !after.has_map(old));
    Rc::make_mut(&mut demo.changes).record(before, after, cause, flags);
    if replaced_a_map {
        let replaced = demo.changes.states().flat_map(Settings::maps);
        for map in Map::too_old_to_keep(replaced.filter(|map| !demo.settings.has_map(map))) {
            exchange(demo, &map, |_| Some(map.without_pixels()));
        }
    }
}

/// Puts another map, or none, wherever this one is remembered.
fn exchange(demo: &mut Demo, old: &Map, new: impl Fn(Option<usize>) -> Option<Map>) {
    Rc::make_mut(&mut demo.changes)
        .edit(|state| state.has_map(old), |state| state.replace_map(old, &new));
}

fn go(call: &mut Call, way: Way) -> Result<()> {
    let Some(goal) = call.state.changes.next(way, call.cause) else {
        call.print(format!(
            "there is nothing to {}",
            if way == Way::Back { "undo" } else { "redo" }
        ));
        return Ok(());
    };
    let released = goal.maps().find(|map| map.bytes() == 0).cloned();
    match released {
        Some(released) => read_again(call, released, way),
        None => step(call.state, way, call.cause).ok_or("there is no such step".into()),
    }
}

fn step(demo: &mut Demo, way: Way, cause: u64) -> Option<()> {
    let (mut goal, now) = (demo.checkpoint(), &demo.settings);
    let (settings, flags) = Rc::make_mut(&mut goal.changes).go(way, cause)?;
    goal.settings = Settings {
        clock: if flags & SET_CLOCK == 0 { now.clock } else { settings.clock },
        camera: if flags & SET_CAMERA == 0 { now.camera } else { settings.camera },
        ..settings
    };
    demo.go_back_to(goal);
    Some(())
}

/// Reads a map whose pixels were let go, and then tries the step again.
fn read_again(call: &mut Call, released: Map, way: Way) -> Result<()> {
    let (search, request) =
        (search_from(call, Some(&released.request.path)), released.request.clone());
    read_then(
        call,
        move || Ok(search.find(&request).ok()),
        move |call, found| {
            // The steps before a lost map must stay within reach.
            if found.is_none() {
                let path = released.request.path.display();
                call.print(format!("{path} has changed or gone since, so the present map stays"));
            }
            let now = call.state.settings.clone();
            let present = |marble| {
                now.style_of(marble)
                    .spec
                    .maps()
                    .find(|map| map.request.role == released.request.role)
            };
            exchange(call.state, &released, |marble| found.as_ref().or(present(marble)).cloned());
            go(call, way)
        },
    )
}
