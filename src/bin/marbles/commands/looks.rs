//! How the marbles are drawn.

use super::row::{Row, note_whole_scene};
use super::{colours, maps, water};
use crate::demo::Call;
use crate::settings::Style;
use framework::Result;
use framework::console::{Choice, Script, Switch, parse};
use framework::planet::View;
use framework::world::{Chart, Mix, PALETTES, Ring, Spec};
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
        Row::amount("clouds", Spec::CLOUDS, |style| &mut style.spec.clouds)
            .help("how much of the sky they cover", "0.7"),
        Row::amount("air", Spec::AIR, |style| &mut style.spec.air)
            .help("how thick it is, where the Earth's is 1", "2"),
        Row::custom_style(
            "ring RADII...",
            Rc::new(|style, _| print_ring(style)),
            Rc::new(set_ring),
        )
        .accepts(RINGS, &["auto", "off"])
        .help("a ring around the equator", "1.3 2.2"),
        view().after(note_wireframe).help("the lit planet, or one of its ingredients", "normals"),
        Row::style("wireframe", Switch, |style| &mut style.look.wireframe)
            .help("shows the triangles: rings blue, segments orange, caps purple", "on"),
        Row::style("lod", Switch, |style| &mut style.look.lod)
            .help("levels of detail; off draws every triangle", "off"),
        Row::command("reload", reload).help("compiles the shader files again", ""),
    ]
}

/// A chart is a part of the planet, since workers paint it.
fn view() -> Row {
    let views = View::NAMES.iter().map(|&(name, view)| (name, (view, None)));
    let charts = Chart::NAMES.iter().map(|&(name, chart)| (name, (View::Unlit, Some(chart))));
    Row::converted(
        "view",
        Choice::new(&Vec::from_iter(views.chain(charts))),
        |style| (style.look.view, style.spec.chart),
        |style, both| (style.look.view, style.spec.chart) = both,
    )
}

fn print_ring(style: &Style) -> String {
    match style.spec.ring {
        Ring::Auto => "auto".into(),
        Ring::Off => "off".into(),
        Ring::Between([inner, outer]) => format!("{inner} {outer}"),
    }
}

fn set_ring(call: &mut Call, marble: Option<usize>) -> Result<()> {
    let radius = |word: &str| parse("a ring's radius", &Spec::RING, word);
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
    } else if look.wireframe
        || spec.chart.is_some()
        || !matches!(look.view, View::Lit | View::Unlit)
    {
        call.remark("that has no effect in this view: `view lit; wireframe off` shows the colours");
    }
}

fn note_wireframe(call: &mut Call) {
    let look = call.state.settings.style.look;
    if look.wireframe && look.view != View::Lod {
        call.remark("that has no effect while `wireframe` is on");
    } else if call.state.settings.style.spec.chart == Some(Chart::Basins) {
        water::note_gallery(call);
    } else if let Spec { chart: Some(_), weather: Some(false), .. } = call.state.settings.style.spec
    {
        call.remark("this is the weather that `climate weather` would give, and not the belts");
    }
}
