//! How the marbles are drawn.

use super::row::{Row, note_whole_scene};
use super::{colours, maps};
use crate::demo::Call;
use crate::settings::Style;
use framework::Result;
use framework::console::{Choice, OrAuto, OrOff, Script, Switch, parse};
use framework::planet::View;
use framework::world::{Mix, PALETTES, Ring};
use std::rc::Rc;

const RINGS: &str = "auto, off, or an inner and a larger outer radius, from 1.1 to 6";

const PRESETS: &[(&str, &str)] = &[
    ("classic", include_str!("../../../../presets/classic.txt")),
    ("marbles", include_str!("../../../../presets/marbles.txt")),
    ("worlds", include_str!("../../../../presets/worlds.txt")),
    ("planets", include_str!("../../../../presets/planets.txt")),
    ("asteroids", include_str!("../../../../presets/asteroids.txt")),
];

pub fn rows() -> Vec<Row> {
    let named = PALETTES.iter().map(|palette| (palette.name, (Some(palette), Mix::Worlds)));
    let mixes = [("worlds", (None, Mix::Worlds)), ("mixed", (None, Mix::Planets))];
    let palettes = Choice::new(&Vec::from_iter(mixes.into_iter().chain(named)));
    vec![
        Row::command("preset LOOK", preset)
            .with(|entry| entry.choices(&Choice::new(PRESETS)))
            .after(|call| note_whole_scene(call, "preset"))
            .help("sets every variable of a look", "marbles"),
        Row::converted(
            "palette",
            palettes,
            |style| (style.spec.palette, style.spec.mix),
            |style, both| (style.spec.palette, style.spec.mix) = both,
        )
        .after(note_hidden_palette)
        .help("the kind of world; with worlds or mixed, each marble's seed picks", "earth"),
        colours::row(),
        maps::texture(),
        amount("clouds", 1.0, |style| &mut style.spec.clouds)
            .help("how much of the sky they cover", "0.7"),
        amount("air", 4.0, |style| &mut style.spec.air)
            .help("how thick it is, where the Earth's is 1", "2"),
        Row::custom_style(
            "ring RADII...",
            Rc::new(|style, _| print_ring(style)),
            Rc::new(set_ring),
        )
        .accepts(RINGS, &["auto", "off"])
        .help("a ring around the equator", "1.3 2.2"),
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

/// From 0 up, or `auto`. `off` is 0.
fn amount(name: &'static str, most: f32, field: fn(&mut Style) -> &mut Option<f32>) -> Row {
    let get = move |style: &Style| field(&mut style.clone()).map(Some);
    Row::converted(name, OrAuto(OrOff(0.0..=most)), get, move |style, value| {
        *field(style) = value.map(Option::unwrap_or_default)
    })
}

fn print_ring(style: &Style) -> String {
    match style.spec.ring {
        Ring::Auto => "auto".into(),
        Ring::Off => "off".into(),
        Ring::Between([inner, outer]) => format!("{inner} {outer}"),
    }
}

fn set_ring(call: &mut Call, marble: Option<usize>) -> Result<()> {
    let radius = |word: &str| parse("a ring's radius", &(1.1..=6.0), word);
    let ring = match &call.arguments[..] {
        [word] if word.eq_ignore_ascii_case("auto") => Ring::Auto,
        [word] if word.eq_ignore_ascii_case("off") => Ring::Off,
        [inner, outer] if radius(inner)? < radius(outer)? => {
            Ring::Between([radius(inner)?, radius(outer)?])
        }
        _ => return Err(format!("ring must be {RINGS}").into()),
    };
    call.state.settings.change(marble, "ring", |style| style.spec.ring = ring)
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
    } else if spec.colours.is_some() {
        call.remark(
            "your own ramp still gives the colours: `colours off` brings the palette's back",
        );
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
