//! The shape of the ground.

use super::maps;
use super::row::{Printer, Row, Setter};
use crate::demo::Call;
use framework::console::{Choice, OrAuto, OrOff, parse};
use framework::noise::Terrain;
use framework::world::Sea;
use std::rc::Rc;

pub fn rows() -> Vec<Row> {
    vec![
        maps::heightmap(),
        Row::style("terrain", Choice::new(Terrain::NAMES), |style| {
            &mut style.spec.landscape.terrain
        })
        .after(note_heightmap)
        .help("how the octaves become land", "ridged"),
        Row::style("octaves", 1..=16, |style| &mut style.spec.landscape.fractal.octaves)
            .after(note_heightmap)
            .help("how many layers of noise", "8"),
        Row::style("frequency", 0.01..=64.0, |style| &mut style.spec.landscape.fractal.frequency)
            .after(note_heightmap)
            .help("how small the largest features are", "2.5"),
        Row::style("lacunarity", 1.0..=4.0, |style| &mut style.spec.landscape.fractal.lacunarity)
            .after(note_one_octave)
            .help("how much finer each octave is", "2.3"),
        Row::style("gain", 0.0..=1.0, |style| &mut style.spec.landscape.fractal.gain)
            .after(note_one_octave)
            .help("how much each octave weighs beside the last", "0.6"),
        Row::style("warp", 0.0..=2.0, |style| &mut style.spec.landscape.warp)
            .after(note_heightmap)
            .help("swirls the pattern", "1"),
        Row::style("relief", OrAuto(0.0..=0.5), |style| &mut style.spec.relief).help(
            "radius = 1 + relief x height; auto is 0.05, or 0 for a texture with no heightmap",
            "0.15",
        ),
        sea().help(
            "the surface is flat below this height; auto is 0, or the coast of a map of land alone",
            "0.05",
        ),
    ]
}

pub fn note_heightmap(call: &mut Call) {
    if call.state.settings.style.spec.heightmap.is_some() {
        call.remark("that has no effect on the heights while a map gives them: `heightmap off` brings the noise back");
    }
}

fn note_one_octave(call: &mut Call) {
    let landscape = call.state.settings.style.spec.landscape;
    if landscape.fractal.octaves == 1 && landscape.terrain != Terrain::Continents {
        call.remark("that has no effect while `octaves` is 1");
    }
    note_heightmap(call);
}

fn sea() -> Row {
    let print: Printer = Rc::new(|style, _| match style.spec.sea {
        Sea::Auto => "auto".into(),
        Sea::Off => "off".into(),
        Sea::Level(level) => level.to_string(),
    });
    let levels = || OrAuto(OrOff(-1.0..=1.0));
    let set: Setter = Rc::new(move |call, marble| {
        let level = parse("sea", &levels(), &call.arguments.join(" "))?;
        let sea = level.map_or(Sea::Auto, |level| level.map_or(Sea::Off, Sea::Level));
        call.state.settings.change(marble, "sea", |style| style.spec.sea = sea)
    });
    Row::custom_style("sea", print, set).with(|entry| entry.choices(&levels()))
}
