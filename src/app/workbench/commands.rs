//! The commands that every program gets.

use super::screenshot::{Picture, Screenshot};
use crate::Result;
use crate::console::{Call, Entry, expand_home};
use crate::gl::{Context, Reloaded};
use crate::text::Overlay;
use std::task::Poll;

/// What the commands act on.
pub(in crate::app) struct Tools {
    pub(super) gl: Context,
    /// Made when it first has something to show.
    pub(super) overlay: Option<Overlay>,
    pub(super) wanted: Wanted,
    pub(super) picture: Option<Picture>,
    /// Those since the last frame.
    pub(super) changes: Vec<Change>,
}

/// It stands once the program has drawn a frame with it, and is taken back if that fails.
pub(super) enum Change {
    Shader(Reloaded),
    /// Its name, and how to put its old value back.
    Variable(&'static str, Box<dyn FnOnce()>),
}

/// What the next frame should do besides drawing.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Wanted {
    pub calls: bool,
    pub explanation: bool,
    pub picture: bool,
}

pub(super) fn entries() -> Vec<Entry<Tools>> {
    vec![
        Entry::command("calls", |call| ask_next_frame(call, |wanted| &mut wanted.calls))
            .help("prints the GL calls of the next frame"),
        Entry::command("explain", |call| ask_next_frame(call, |wanted| &mut wanted.explanation))
            .help("says how many pixels each draw makes and, if none, why"),
        Entry::command("objects", objects)
            .help("lists the GL objects, and the memory that they hold"),
        Entry::command("screenshot [FILE] [replace]", screenshot)
            .help("saves the picture as a PNG")
            .example("shadows.png"),
    ]
}

/// Holds back the rest of the line until a frame has done it.
fn ask_next_frame(call: &mut Call<Tools>, task: fn(&mut Wanted) -> &mut bool) -> Result<()> {
    *task(&mut call.state.wanted) = true;
    call.wait(move |call| {
        Ok(if *task(&mut call.state.wanted) { Poll::Pending } else { Poll::Ready(()) })
    });
    Ok(())
}

fn objects(call: &mut Call<Tools>) -> Result<()> {
    // The console's own are not the program's.
    call.state.overlay = None;
    let ledger = call.state.gl.ledger();
    let mut lines = vec![format!("{:<12} {:<20} {:>7} {:>12}", "kind", "label", "count", "bytes")];
    for (kind, label, usage) in ledger.accounts().filter(|(_, _, usage)| usage.live > 0) {
        lines.push(format!(
            "{:<12} {label:<20} {:>7} {:>12}",
            format!("{kind:?}"),
            usage.live,
            usage.held
        ));
    }
    call.print(lines.join("\n"));
    Ok(())
}

fn screenshot(call: &mut Call<Tools>) -> Result<()> {
    let file = match &call.arguments[..] {
        [] => None,
        [_, word] if !word.eq_ignore_ascii_case("replace") => {
            return Err(format!(
                "only `replace` can follow the file, not `{word}`; put a name with spaces in quotes"
            )
            .into());
        }
        [name, rest @ ..] => {
            let path = expand_home(name);
            let path = if path.extension().is_none() { path.with_extension("png") } else { path };
            Some(Screenshot::new(path, !rest.is_empty())?)
        }
    };
    call.state.picture = None;
    call.wait(move |call| {
        let Some(picture) = call.state.picture.take() else {
            call.state.wanted.picture = true;
            return Ok(Poll::Pending);
        };
        let (verb, path) = match &file {
            Some(file) => (
                if file.0.exists() { "replaced" } else { "wrote" },
                file.save(&picture).map(|()| file.0.clone())?,
            ),
            None => ("wrote", picture.save_as_new()?),
        };
        call.print(format!("{verb} {}", path.display()));
        Ok(Poll::Ready(()))
    });
    Ok(())
}
