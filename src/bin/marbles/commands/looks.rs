//! How the marbles are drawn.

use super::{Call, Entry, maps};
use framework::Result;
use framework::console::{Choice, Script, Switch, parse};
use framework::planet::{PALETTES, View};

const PRESETS: &[(&str, &str)] = &[
    ("classic", include_str!("../../../../presets/classic.txt")),
    ("marbles", include_str!("../../../../presets/marbles.txt")),
    ("planets", include_str!("../../../../presets/planets.txt")),
    ("asteroids", include_str!("../../../../presets/asteroids.txt")),
];

pub fn entries() -> Vec<Entry> {
    let palettes = PALETTES.iter().map(|palette| (palette.name, Some(palette)));
    let palettes: Vec<_> = [("mixed", None)].into_iter().chain(palettes).collect();
    vec![
        Entry::command("preset LOOK", preset)
            .choices(&Choice::new(PRESETS))
            .help("sets every variable of a look")
            .example("marbles"),
        Entry::variable("palette", Choice::new(&palettes), |call| &mut call.state.settings.palette)
            .after(note_hidden_palette)
            .help("the colours; with mixed, each marble's seed picks")
            .example("earth"),
        maps::texture(),
        Entry::variable("view", Choice::new(View::NAMES), |call| &mut call.state.settings.view)
            .after(note_wireframe)
            .help("the lit planet, or one of its ingredients")
            .example("normals"),
        Entry::variable("wireframe", Switch, |call| &mut call.state.settings.wireframe)
            .help("shows the triangles: rings blue, segments orange, caps purple")
            .example("on"),
        Entry::variable("lod", Switch, |call| &mut call.state.settings.lod)
            .help("levels of detail; off draws every triangle")
            .example("off"),
        Entry::command("reload", reload).help("compiles the shader files again"),
    ]
}

fn preset(call: &mut Call) -> Result<()> {
    call.include(Script::typed(parse("preset", &Choice::new(PRESETS), &call.arguments[0])?))
}

fn reload(call: &mut Call) -> Result<()> {
    call.state.reload_shaders()?;
    call.print("shaders reloaded");
    Ok(())
}

fn note_hidden_palette(call: &mut Call) {
    let settings = &call.state.settings;
    if settings.texture.is_some() {
        call.remark("that has no effect while a map gives the colours: `texture off` brings the palette back");
    } else if settings.wireframe || !matches!(settings.view, View::Lit | View::Unlit) {
        call.remark("that has no effect in this view: `view lit; wireframe off` shows the colours");
    }
}

fn note_wireframe(call: &mut Call) {
    if call.state.settings.wireframe && call.state.settings.view != View::Lod {
        call.remark("that has no effect while `wireframe` is on");
    }
}
