//! The shape of the ground.

use super::Entry;

pub fn entries() -> Vec<Entry> {
    vec![
        Entry::variable("octaves", 1..=16, |call| {
            &mut call.state.settings.landscape.fractal.octaves
        })
        .help("how many layers of noise")
        .example("8"),
        Entry::variable("frequency", 0.01..=64.0, |call| {
            &mut call.state.settings.landscape.fractal.frequency
        })
        .help("how small the largest features are")
        .example("2.5"),
        Entry::variable("lacunarity", 1.0..=4.0, |call| {
            &mut call.state.settings.landscape.fractal.lacunarity
        })
        .help("how much finer each octave is")
        .example("2.3"),
        Entry::variable("gain", 0.0..=1.0, |call| &mut call.state.settings.landscape.fractal.gain)
            .help("how much each octave weighs beside the last")
            .example("0.6"),
        Entry::variable("relief", 0.0..=0.5, |call| &mut call.state.settings.relief)
            .help("radius = 1 + relief x height")
            .example("0.15"),
    ]
}
