//! `open`: what to do with a file that was dropped on the window, or whose path was pasted.

use super::load::{StoredScene, load_file};
use crate::demo::Call;
use framework::Result;
use framework::console::{Script, expand_home, quote};
use framework::export::{COLOUR_MARK, HEIGHT_MARK, read_png_mark};
use framework::world::{Role, looks_like};
use std::path::Path;

pub fn run(call: &mut Call) -> Result<()> {
    let path = expand_home(&call.arguments[0]);
    let verb = verb_for(call, &path)
        .map_err(|error| format!("cannot open {}: {error}", path.display()))?;
    let Some(verb) = verb else { return load_file(call, path, false) };
    let command = format!("{verb} {}", quote(&path.to_string_lossy()));
    if call.state.machine.headless {
        call.print(format!("that is no scene: type `{command}`"));
        return Ok(());
    }
    call.print(format!("that is no scene: press Enter to run `{command}`"));
    let separator = if call.console.editor().text().is_empty() { "" } else { "; " };
    call.console.offer(&format!("{separator}{command}"))
}

/// The command for a file that is no scene. A script could do anything, so it is never run unasked.
fn verb_for(call: &Call, path: &Path) -> Result<Option<&'static str>> {
    let scene = StoredScene::read(path)?;
    Ok(match read_png_mark(std::fs::File::open(path)?).as_deref() {
        Some(HEIGHT_MARK) => Some(Role::Heightmap.name()),
        Some(COLOUR_MARK) => Some(Role::Texture.name()),
        _ if scene.is_some() => None,
        _ if let Some(role) = looks_like(path)? => Some(role.name()),
        _ if starts_with_a_command(call, path) => Some("exec"),
        _ => return Err(
            "it is no scene, script or map that is known. For bare numbers, see `help heightmap`"
                .into(),
        ),
    })
}

fn starts_with_a_command(call: &Call, path: &Path) -> bool {
    let first =
        Script::open(path).ok().and_then(|script| script.statements().into_iter().next()?.ok());
    first.is_some_and(|first| call.console.entry(&first.words[0]).is_ok())
}
