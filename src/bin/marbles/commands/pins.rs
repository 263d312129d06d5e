//! Marbles that keep their own seed through a reseed.

use super::row::Row;
use crate::demo::Call;
use crate::settings::{MAX_COUNT, Settings};
use framework::Result;
use framework::console::parse;
use framework::noise::parse_seed;
use std::collections::BTreeMap;

/// So many fit on the one line of `pins`.
const MAX_PINS: usize = 1000;

pub fn rows() -> Vec<Row> {
    vec![
        Row::command("pin [MARBLE] [SEED]", pin).help(
            "keeps a marble, or the focused one, through a reseed; or gives it that own seed",
            "7",
        ),
        Row::command("unpin [MARBLE]", unpin)
            .help("lets a marble follow the scene's seed again", "7"),
        Row::custom("pins LIST...", get_pins, set_pins)
            .accepts("pairs of a marble and its own seed, or off", &["off"])
            .help("all the pins at once", "off"),
    ]
}

fn pin(call: &mut Call) -> Result<()> {
    let settings = &call.state.settings;
    let number = call
        .arguments
        .first()
        .map_or_else(|| settings.chosen(), |word| settings.marble("marble", word))?;
    let seed =
        call.arguments.get(1).map_or(Ok(settings.own_seed(number)), |word| parse_seed(word))?;
    let mut pins = settings.pins.clone();
    pins.insert(number, seed);
    store(call, pins)?;
    call.print(format!("pin {number} {seed}"));
    Ok(())
}

fn unpin(call: &mut Call) -> Result<()> {
    let settings = &call.state.settings;
    let number = call
        .arguments
        .first()
        .map_or_else(|| settings.chosen(), |word| any_marble(settings, word))?;
    if call.state.settings.pins.remove(&number).is_none() {
        call.print(format!("marble {number} was not pinned"));
    }
    Ok(())
}

/// Pins outlast `count`, so it may be beyond that.
fn any_marble(settings: &Settings, word: &str) -> Result<usize> {
    settings.named(word).map_or_else(|| parse("marble", &(1..=MAX_COUNT), word), Ok)
}

fn get_pins(settings: &Settings) -> String {
    let pins: Vec<_> =
        settings.pins.iter().map(|(number, seed)| format!("{number} {seed}")).collect();
    if pins.is_empty() { "off".into() } else { pins.join(" ") }
}

fn set_pins(call: &mut Call) -> Result<()> {
    let read = |[number, seed]: &[String; 2]| {
        Ok((any_marble(&call.state.settings, number)?, parse_seed(seed)?))
    };
    let pins = match call.arguments.as_chunks() {
        ([], [word]) if word.eq_ignore_ascii_case("off") => BTreeMap::new(),
        (pairs, []) => pairs.iter().map(read).collect::<Result<_>>()?,
        _ => return Err("pins must be pairs of a marble and its own seed, or off".into()),
    };
    store(call, pins)
}

fn store(call: &mut Call, pins: BTreeMap<usize, u64>) -> Result<()> {
    if pins.len() > MAX_PINS {
        return Err(format!("up to {MAX_PINS} marbles may be pinned").into());
    }
    call.state.settings.pins = pins;
    Ok(())
}
