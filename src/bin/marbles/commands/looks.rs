//! How the marbles are drawn.

use super::maps;
use super::row::{Row, note_whole_scene};
use crate::demo::Call;
use crate::settings::Style;
use framework::Result;
use framework::console::{Choice, Script, Switch, parse};
use framework::planet::View;
use framework::world::PALETTES;

const PRESETS: &[(&str, &str)] = &[
    ("classic", include_str!("../../../../presets/classic.txt")),
    ("marbles", include_str!("../../../../presets/marbles.txt")),
    ("planets", include_str!("../../../../presets/planets.txt")),
    ("asteroids", include_str!("../../../../presets/asteroids.txt")),
];

pub fn rows() -> Vec<Row> {
    let palettes = PALETTES.iter().map(|palette| (palette.name, Some(palette)));
    let palettes: Vec<_> = [("mixed", None)].into_iter().chain(palettes).collect();
    vec![
        Row::command("preset LOOK", preset)
            .with(|entry| entry.choices(&Choice::new(PRESETS)))
            .after(|call| note_whole_scene(call, "preset"))
            .help("sets every variable of a look", "marbles"),
        Row::style("palette", Choice::new(&palettes), |style| &mut style.spec.palette)
            .after(note_hidden_palette)
            .help("the colours; with mixed, each marble's seed picks", "earth"),
        maps::texture(),
        Row::style("view", Choice::new(View::NAMES), |style| &mut style.look.view)
            .after(note_wireframe)
            .help("the lit planet, or one of its ingredients", "normals"),
        Row::style("wireframe", Switch, |style| &mut style.look.wireframe)
            .help("shows the triangles: rings blue, segments orange, caps purple", "on"),
        Row::style("lod", Switch, |style| &mut style.look.lod)
            .help("levels of detail; off draws every triangle", "off"),
        Row::command("reload", reload).help("compiles the shader files again", ""),
    ]
}

fn preset(call: &mut Call) -> Result<()> {
    call.include(Script::typed(preset_text(&call.arguments[0])?))
}

pub fn preset_text(name: &str) -> Result<&'static str> {
    parse("preset", &Choice::new(PRESETS), name)
}

fn reload(call: &mut Call) -> Result<()> {
    call.state.screen.reload_shaders(&call.state.settings)?;
    call.print("shaders reloaded");
    Ok(())
}

fn note_hidden_palette(call: &mut Call) {
    let Style { spec, look } = &call.state.settings.style;
    if spec.texture.is_some() {
        call.remark("that has no effect while a map gives the colours: `texture off` brings the palette back");
    } else if look.wireframe || !matches!(look.view, View::Lit | View::Unlit) {
        call.remark("that has no effect in this view: `view lit; wireframe off` shows the colours");
    }
}

fn note_wireframe(call: &mut Call) {
    let look = call.state.settings.style.look;
    if look.wireframe && look.view != View::Lod {
        call.remark("that has no effect while `wireframe` is on");
    }
}
