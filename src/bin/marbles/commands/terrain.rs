//! The shape of the ground.

use super::{Call, Entry, maps};
use framework::console::{Choice, OrAuto, OrOff};
use framework::noise::Terrain;

pub fn entries() -> Vec<Entry> {
    vec![
        maps::heightmap(),
        Entry::variable("terrain", Choice::new(Terrain::NAMES), |call| {
            &mut call.state.settings.landscape.terrain
        })
        .after(note_heightmap)
        .help("how the octaves become land")
        .example("ridged"),
        Entry::variable("octaves", 1..=16, |call| {
            &mut call.state.settings.landscape.fractal.octaves
        })
        .after(note_heightmap)
        .help("how many layers of noise")
        .example("8"),
        Entry::variable("frequency", 0.01..=64.0, |call| {
            &mut call.state.settings.landscape.fractal.frequency
        })
        .after(note_heightmap)
        .help("how small the largest features are")
        .example("2.5"),
        Entry::variable("lacunarity", 1.0..=4.0, |call| {
            &mut call.state.settings.landscape.fractal.lacunarity
        })
        .after(note_one_octave)
        .help("how much finer each octave is")
        .example("2.3"),
        Entry::variable("gain", 0.0..=1.0, |call| &mut call.state.settings.landscape.fractal.gain)
            .after(note_one_octave)
            .help("how much each octave weighs beside the last")
            .example("0.6"),
        Entry::variable("warp", 0.0..=2.0, |call| &mut call.state.settings.landscape.warp)
            .after(note_heightmap)
            .help("swirls the pattern")
            .example("1"),
        Entry::variable("relief", OrAuto(0.0..=0.5), |call| &mut call.state.settings.relief)
            .help("radius = 1 + relief x height; auto is 0.05, or 0 for a texture with no heightmap")
            .example("0.15"),
        Entry::variable("sea", OrAuto(OrOff(-1.0..=1.0)), |call| &mut call.state.settings.sea)
            .help("the surface is flat below this height; auto is 0, or the coast of a map of land alone")
            .example("0.05"),
    ]
}

pub fn note_heightmap(call: &mut Call) {
    if call.state.settings.heightmap.is_some() {
        call.remark("that has no effect on the heights while a map gives them: `heightmap off` brings the noise back");
    }
}

fn note_one_octave(call: &mut Call) {
    let landscape = call.state.settings.landscape;
    if landscape.fractal.octaves == 1 && landscape.terrain != Terrain::Continents {
        call.remark("that has no effect while `octaves` is 1");
    }
    note_heightmap(call);
}
