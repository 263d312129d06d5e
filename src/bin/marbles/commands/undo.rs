//! `undo` and `redo`, and the wrapper that notes what every command changes.

use super::maps::{read_then, search_from};
use super::{Call, Entry};
use crate::undo::Way;
use framework::Result;
use std::rc::Rc;

pub fn entries() -> Vec<Entry> {
    vec![
        Entry::command("undo", |call| go(call, Way::Back))
            .help("takes back the last change of the scene"),
        Entry::command("redo", |call| go(call, Way::Forward))
            .help("makes the last undone change again"),
    ]
}

/// Wraps every step of every command.
pub fn record(call: &mut Call, step: &mut dyn FnMut(&mut Call) -> Result<()>) -> Result<()> {
    let (before, changes_before) = (call.state.settings.clone(), call.state.changes.clone());
    step(call)?;
    // `undo` and `redo` change the settings too, and must not be recorded. They are known by having
    // touched the list of changes.
    let has_moved = !Rc::ptr_eq(&changes_before, &call.state.changes);
    drop(changes_before);
    if !has_moved && before != call.state.settings {
        Rc::make_mut(&mut call.state.changes).record(
            before,
            call.state.settings.clone(),
            call.cause,
        );
    }
    Ok(())
}

fn go(call: &mut Call, way: Way) -> Result<()> {
    let Some(goal) = call.state.changes.next(way, call.cause) else {
        call.print(format!(
            "there is nothing to {}",
            if way == Way::Back { "undo" } else { "redo" }
        ));
        return Ok(());
    };
    let Some(released) = goal.maps().find(|map| map.bytes() == 0).cloned() else {
        Rc::make_mut(&mut call.state.changes).go(way, call.cause, &mut call.state.settings);
        return Ok(());
    };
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
            let map = found.or(call.state.settings.map(released.request.role).cloned());
            Rc::make_mut(&mut call.state.changes).exchange(&released, map.as_ref());
            go(call, way)
        },
    )
}
