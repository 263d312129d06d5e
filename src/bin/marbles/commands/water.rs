//! Erosion, rivers and weather.

use super::row::Row;
use crate::demo::Call;
use framework::console::{Choice, OrAuto, Switch};
use framework::world::Spec;

pub fn rows() -> Vec<Row> {
    let climates = Choice::new(&[("auto", None), ("belts", Some(false)), ("weather", Some(true))]);
    vec![
        Row::amount("erosion", Spec::EROSION, |style| &mut style.spec.erosion)
            .after(note_gallery)
            .help("how deeply water has cut; auto erodes a wet kind under `terrain auto`", "0.9"),
        Row::style("rivers", OrAuto(Switch), |style| &mut style.spec.rivers)
            .after(note_gallery)
            .help("rivers and lakes, on any heights; auto gives them to the wet kinds", "on"),
        Row::style("climate", climates, |style| &mut style.spec.weather)
            .after(note_dry_kind)
            .help("from winds and seas, or in belts of latitude", "belts"),
        Row::style("warmth", Spec::SHIFT, |style| &mut style.spec.warmth)
            .after(note_no_weather)
            .help("shifts the weather by up to 20 °C", "-0.4"),
        Row::style("wetness", Spec::SHIFT, |style| &mut style.spec.wetness)
            .after(note_no_weather)
            .help("from an eighth of the rain to eight times as much", "0.3"),
    ]
}

pub fn note_gallery(call: &mut Call) {
    if call.state.settings.focus.is_none() && !call.state.plan().is_near(0) {
        call.remark(
            "valleys and rivers show on a marble that you visit: click one, or type `focus 1`",
        );
    }
}

fn note_dry_kind(call: &mut Call) {
    let settings = &call.state.settings;
    let spec = settings.chosen().map(|number| settings.spec_of(number));
    if spec.is_ok_and(|spec| !spec.is_wet() || spec.texture.is_some() || spec.colours.is_some()) {
        call.remark("weather colours only `palette earth`, `ocean` and `alien`, with no `texture` or `colours`");
    }
}

fn note_no_weather(call: &mut Call) {
    if call.state.settings.style.spec.weather == Some(false) {
        call.remark("that has no effect on belts: `climate auto` brings the weather back");
    } else {
        note_dry_kind(call);
    }
}
