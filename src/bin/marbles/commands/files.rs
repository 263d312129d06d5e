//! The rows of the commands that read and write files.

use super::{export, load, open, save, screenshot};
use crate::demo::Entry;
use framework::app::Desktop;

pub fn entries() -> Vec<Entry> {
    let [export, cancel] = export::entries();
    vec![
        Entry::command("screenshot [FILE] [WxH] [console] [replace]", screenshot::run)
            .help("writes a PNG of the finished scene; text is in it only with `console`")
            .example("planets.png 1920x1080"),
        export,
        cancel,
        Entry::command("save FILE [replace]", save::run)
            .help("writes the scene as a script for `exec`, and keeps the lines that you added")
            .example("mine.txt"),
        Entry::command("load FILE [anyway]", load::load)
            .help("takes the scene, and nothing else, from a PNG, GLB or script that this program wrote")
            .example("planets.png"),
        Entry::command("open FILE", open::run)
            .help("loads a scene, or offers the command for a map or a script, as dropping it does")
            .example("earth.jpg"),
        Entry::command("resume [N] [anyway]", load::resume)
            .choices(&(1..=Desktop::MOST_KEPT))
            .help("brings back the scene of the last window, or of the Nth last")
            .example("2"),
        Entry::command("format VERSION", load::format)
            .help("heads a saved scene, whose lines then apply together or not at all")
            .example("2"),
    ]
}
