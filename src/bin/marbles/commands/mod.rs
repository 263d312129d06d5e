//! The table of all that can be typed. Each file adds a group of rows.

mod camera;
mod export;
mod files;
mod load;
mod looks;
mod machine;
mod maps;
mod marbles;
mod measure;
mod open;
mod pins;
mod save;
mod scene_text;
mod screenshot;
mod terrain;
mod undo;

pub use machine::parse_size;
pub use undo::record;

use crate::demo::Demo;
use framework::Result;
use std::task::Poll;

type Entry = framework::console::Entry<Demo>;
type Call<'a> = framework::console::Call<'a, Demo>;

/// Saved scripts set the scene's variables in this order, so `count` comes before `focus`, and
/// that before `camera`.
pub fn table() -> Vec<Entry> {
    let scene = [
        (
            "marbles",
            [marbles::entries(), undo::entries(), pins::entries()].into_iter().flatten().collect(),
        ),
        ("terrain", terrain::entries()),
        ("looks", looks::entries()),
        ("camera", camera::entries()),
    ];
    let scene = scene.map(|(group, rows)| (group, rows.into_iter().map(Entry::in_scene).collect()));
    let others = [
        ("files", files::entries()),
        ("measure", measure::entries()),
        ("machine", machine::entries()),
    ];
    let groups = scene.into_iter().chain(others);
    groups.flat_map(|(group, rows)| rows.into_iter().map(move |row| row.group(group))).collect()
}

/// The scene as a saved script that may lie in any folder.
pub fn scene_as_script(call: &mut Call) -> String {
    scene_text::script_of(&scene_text::scene_lines(call, scene_text::full_name))
}

/// A step that lets the scene catch up with the settings, and then does something once.
fn when_settled(
    mut then: impl FnMut(&mut Call) -> Result<()>,
) -> impl FnMut(&mut Call) -> Result<Poll<()>> {
    move |call| match call.state.follow_settings()? {
        Poll::Ready(()) => then(call).map(Poll::Ready),
        Poll::Pending => Ok(Poll::Pending),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use framework::console::Console;

    const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/console.md");
    const MARK: &str =
        "<!-- The rest is made from the table: UPDATE_DOCS=1 cargo test reference -->\n";

    #[test]
    fn the_reference_page_is_current() {
        let gl = framework::app::headless::context().unwrap();
        let mut demo = Demo::new(&gl, true, crate::live_shaders::LiveShaders::new(None)).unwrap();
        let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
        let current =
            [page.split(MARK).next().unwrap(), MARK, &Console::new(table(), &mut demo).reference()]
                .concat();
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(PAGE, &current).unwrap();
        } else {
            assert!(page == current, "docs/console.md is out of date: {MARK}");
        }
    }
}
