//! `colours`: a ramp of the user's own. One from a file is kept as numbers, so the scene needs no file.

use super::row::Row;
use super::waiting::read_then;
use crate::demo::Call;
use crate::settings::Style;
use framework::Result;
use framework::console::{expand_home, parse};
use framework::world::{Map, MapRequest, Role};
use std::rc::Rc;
use std::sync::Arc;

const MAX_STOPS: usize = 256;
const ACCEPTED: &str = "up to 256 pairs of a height and a colour RRGGBB, from -1 up to 1; a picture of a strip; or off";

pub fn row() -> Row {
    Row::custom_style("colours FILE...", Rc::new(|style, _| print(style)), Rc::new(set))
        .accepts(ACCEPTED, &["off"])
        .help(
            "your own ramp, with the shore at 0, in place of the palette's",
            "-1 001040 0 3080C0 0 E0D0A0 0.5 FFFFFF",
        )
}

/// `RRGGBB`, with or without `#`.
pub fn read_colour(word: &str) -> Option<u32> {
    let digits = word.trim_start_matches('#');
    let is_colour = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| is_colour)
}

fn print(style: &Style) -> String {
    let pair = |(height, colour): &(f32, u32)| format!("{height} {:06X}", colour >> 8);
    style
        .spec
        .colours
        .as_ref()
        .map_or("off".into(), |ramp| Vec::from_iter(ramp.iter().map(pair)).join(" "))
}

fn set(call: &mut Call, marble: Option<usize>) -> Result<()> {
    let store = move |call: &mut Call, ramp: Option<Vec<(f32, u32)>>| {
        let ramp = ramp.map(Arc::from);
        call.state.settings.change(marble, "colours", |style| style.spec.colours = ramp.clone())
    };
    let stop = |[height, colour]: &[String; 2]| {
        let rgb = read_colour(colour)
            .ok_or_else(|| format!("a colour is six digits such as 3080C0, not `{colour}`"))?;
        Result::Ok((parse("a height", &(-1.0..=1.0), height)?, rgb << 8 | 0xFF))
    };
    match call.arguments.as_chunks() {
        ([], [word]) if word.eq_ignore_ascii_case("off") => store(call, None),
        ([], [file]) if file.parse::<f32>().is_err() && !call.is_whole() => {
            let request = MapRequest::new(Role::Texture, expand_home(file));
            read_then(
                call,
                move || Ok(Map::open(&request, 4096)?.as_ramp()),
                move |call, ramp| store(call, Some(ramp)),
            )
        }
        (pairs, []) if pairs.len() <= MAX_STOPS => {
            let ramp = pairs.iter().map(stop).collect::<Result<Vec<_>>>()?;
            if !ramp.is_sorted_by_key(|(height, _)| *height) {
                return Err("the heights of `colours` must go from low to high".into());
            }
            store(call, Some(ramp))
        }
        _ => Err(format!("colours must be {ACCEPTED}").into()),
    }
}
