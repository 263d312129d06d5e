//! How the marbles are drawn. None of this makes heights again.

use super::Entry;
use framework::console::Switch;

pub fn entries() -> Vec<Entry> {
    vec![
        Entry::variable("wireframe", Switch, |call| &mut call.state.settings.wireframe)
            .help("shows the triangles: rings blue, segments orange, caps purple")
            .example("on"),
        Entry::variable("lod", Switch, |call| &mut call.state.settings.lod)
            .help("levels of detail; off draws every triangle")
            .example("off"),
    ]
}
