//! Remembers what each command did to the settings, so that `undo` can take it back.

use crate::demo::Demo;
use crate::settings::Settings;
use framework::Result;
use framework::console::Call;
use std::collections::VecDeque;

const MAX_CHANGES: usize = 1000;
/// A change that replaced a map keeps that map in memory, so only a few of those are remembered.
const MAX_MAPS: usize = 4;

struct Change {
    before: Settings,
    after: Settings,
    /// The changes that one script or preset makes have the same cause, and are undone together.
    cause: u64,
    number: u64,
}

#[derive(Default)]
pub struct History {
    changes: VecDeque<Change>,
    made: u64,
    /// Set by `undo`, which is not itself a change to be undone.
    undoing: bool,
}

impl History {
    /// Names the present, for [`History::rewind_to`].
    pub fn mark(&self) -> u64 {
        self.made
    }

    /// Forgets the changes since a mark, because the scene has had to go back to it.
    pub fn rewind_to(&mut self, mark: u64) {
        self.changes.retain(|change| change.number <= mark);
    }
}

/// Wraps every step of every command.
pub fn record(
    call: &mut Call<Demo>,
    step: &mut dyn FnMut(&mut Call<Demo>) -> Result<()>,
) -> Result<()> {
    let before = call.state.settings.clone();
    step(call)?;
    let Demo { settings, history, .. } = &mut *call.state;
    if !std::mem::take(&mut history.undoing) && before != *settings {
        history.made += 1;
        history.changes.push_back(Change {
            before,
            after: settings.clone(),
            cause: call.cause,
            number: history.made,
        });
        let replaced_a_map = |(_, Change { before, after, .. }): &(usize, &Change)| {
            before.texture.is_some() && before.texture != after.texture
                || before.heightmap.is_some() && before.heightmap != after.heightmap
        };
        let too_old = history.changes.iter().enumerate().rev().filter(replaced_a_map).nth(MAX_MAPS);
        let excess = too_old
            .map_or(history.changes.len().saturating_sub(MAX_CHANGES), |(index, _)| index + 1);
        let forgotten: Vec<_> = history.changes.drain(..excess).collect();
        // However long a script is, undoing it goes back to before its first line.
        if let Some(oldest) = history.changes.front_mut()
            && let Some(first) = forgotten.into_iter().find(|change| change.cause == oldest.cause)
        {
            oldest.before = first.before;
        }
    }
    Ok(())
}

pub fn undo(call: &mut Call<Demo>) -> Result<()> {
    let Demo { settings, history, .. } = &mut *call.state;
    let Some(last) = history.changes.back().map(|change| change.cause) else {
        call.print("there is nothing to undo");
        return Ok(());
    };
    history.undoing = true;
    // Inside a script, `undo` takes back one of that script's own commands.
    let most = if last == call.cause { 1 } else { MAX_CHANGES };
    let count =
        history.changes.iter().rev().take(most).take_while(|change| change.cause == last).count();
    for Change { before, after, .. } in history.changes.drain(history.changes.len() - count..).rev()
    {
        // Time and the mouse move these too, so they go back only if the command set them.
        let clock = if before.clock == after.clock { settings.clock } else { before.clock };
        let camera = if (before.camera, before.focus) == (after.camera, after.focus) {
            settings.camera
        } else {
            before.camera
        };
        *settings = Settings { clock, camera, ..before };
    }
    Ok(())
}
