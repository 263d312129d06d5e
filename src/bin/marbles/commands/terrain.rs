//! The shape of the ground.

use super::row::Row;
use super::{maps, water};
use crate::demo::Call;
use crate::settings::Style;
use framework::Result;
use framework::console::{Choice, OrAuto, OrOff, parse};
use framework::noise::Terrain;
use framework::world::{Landform, Sea, Spec};

pub fn rows() -> Vec<Row> {
    let mut rows = vec![
        maps::heightmap(),
        terrain()
        .after(note_heightmap)
        .help("how the octaves become land; auto is the ground of the palette's kind", "ridged"),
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
        Row::style("relief", OrAuto(Spec::RELIEF), |style| &mut style.spec.relief).help(
            "radius = 1 + relief x height; auto suits the ground, and is 0.05 on a named terrain or a map",
            "0.15",
        ),
        sea().help(
            "the surface is flat below this height; auto suits the ground, and is 0 on a named terrain",
            "0.05",
        ),
        Row::command("land PERCENT", |call| land(call, None))
            .accepts("0 to 100", &[])
            .help("sets `sea` so that this share of the focused marble is dry", "30"),
    ];
    rows.extend(water::rows());
    rows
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

fn terrain() -> Row {
    let named = Terrain::NAMES.iter().map(|&(name, terrain)| (name, (Landform::Noise, terrain)));
    let others = [("auto", Landform::Auto), ("impacts", Landform::Impacts)];
    let all: Vec<_> = others
        .map(|(name, form)| (name, (form, Terrain::Continents)))
        .into_iter()
        .chain(named)
        .collect();
    Row::converted(
        "terrain",
        Choice::new(&all),
        |style| (style.spec.landform, style.spec.landscape.terrain),
        |style, both| (style.spec.landform, style.spec.landscape.terrain) = both,
    )
}

fn sea() -> Row {
    let get = |style: &Style| match style.spec.sea {
        Sea::Auto => None,
        Sea::Off => Some(None),
        Sea::Level(level) => Some(Some(level)),
    };
    Row::converted("sea", OrAuto(OrOff(Spec::SEA)), get, |style, level| {
        style.spec.sea = level.map_or(Sea::Auto, |level| level.map_or(Sea::Off, Sea::Level));
    })
}

/// It sets the sea of one marble, or else the one that the focused marble has.
pub fn land(call: &mut Call, marble: Option<usize>) -> Result<()> {
    let percent: f32 =
        parse("land", &(0.0..=100.0), call.arguments.join(" ").trim_end_matches('%'))?;
    let settings = &mut call.state.settings;
    let number = marble.map_or_else(|| settings.chosen(), Ok)?;
    let has_own = marble.is_some()
        || settings.own.get(&number).is_some_and(|own| own.variables.contains("sea"));
    let level = settings.spec_of(number).sea_for_land(percent / 100.0);
    settings
        .change(has_own.then_some(number), "sea", |style| style.spec.sea = Sea::Level(level))?;
    call.print(if has_own {
        format!("marble {number} sea {level}")
    } else {
        format!("sea {level}")
    });
    Ok(())
}
