//! The table of all that can be typed. Most files add a group of rows.

mod camera;
mod colours;
mod export;
mod files;
mod load;
mod looks;
mod machine;
mod maps;
mod marbles;
mod measure;
mod open;
mod own;
mod pins;
mod row;
mod save;
mod scene_text;
mod screenshot;
mod surroundings;
mod terrain;
mod undo;
mod waiting;
mod water;

pub use scene_text::script_of;
pub use undo::record;

use crate::demo::Entry;

pub fn table() -> Vec<Entry> {
    let scene = scene_text::rows().into_iter().map(|row| row.entry.in_scene());
    let others = [
        ("files", files::entries()),
        ("measure", measure::entries()),
        ("machine", machine::entries()),
    ];
    scene
        .chain(
            others
                .into_iter()
                .flat_map(|(group, rows)| rows.into_iter().map(move |row| row.group(group))),
        )
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demo::Demo;
    use framework::console::Console;

    const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/console.md");
    const MARK: &str =
        "<!-- The rest is made from the table: UPDATE_DOCS=1 cargo test reference -->\n";

    #[test]
    fn the_reference_page_is_current() {
        let gl = framework::app::headless::context().unwrap();
        let mut demo = Demo::new(&gl, true, None).unwrap();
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
