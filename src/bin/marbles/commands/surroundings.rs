//! What all the marbles share: the sun, the background and the layout.

use super::colours::read_colour;
use super::maps::read_map_then;
use super::row::{FileName, Row, Scope};
use crate::demo::Call;
use crate::settings::{Background, Settings, Sun};
use framework::Result;
use framework::console::{Choice, full_name, parse};
use framework::world::{MapRequest, Role};

const SUNS: &str = "auto, LAT LON, or hour H";

pub fn rows() -> Vec<Row> {
    let background = Row::custom(
        "background FILE [LAYOUT...]",
        |settings| print_background(settings, &full_name),
        set_background,
    );
    vec![
        Row::custom("sun PLACE...", print_sun, set_sun).accepts(SUNS, &["auto"]).help(
            "it follows the camera, or stands over that point of the focused marble",
            "20 -60",
        ),
        Row::command("hour H", |call| set_hour(call, 0))
            .accepts("0 to 24", &[])
            .help("moves the sun so that it is this time under the camera", "17.5"),
        Row { scope: Scope::SceneFile(print_background), ..background }
            .accepts("stars, clear, a colour RRGGBB, or a panorama", &["stars", "clear"])
            .help("what is behind the marbles; clear gives screenshots an alpha channel", "203040"),
        Row::scene("layout", Choice::new(&[("fit", true), ("wide", false)]), |settings| {
            &mut settings.fits_picture
        })
        .help("fills a picture of any shape, or always one of 16 by 9", "wide"),
    ]
}

fn print_sun(settings: &Settings) -> String {
    match settings.sun {
        Sun::Auto => "auto".into(),
        Sun::Over([latitude, longitude]) => format!("{latitude} {longitude}"),
        Sun::Hour(hour) => format!("hour {hour}"),
    }
}

fn set_sun(call: &mut Call) -> Result<()> {
    call.state.settings.sun = match &call.arguments[..] {
        [word] if word.eq_ignore_ascii_case("auto") => Sun::Auto,
        [word, _] if word.eq_ignore_ascii_case("hour") => return set_hour(call, 1),
        [latitude, longitude] => Sun::Over([
            parse("latitude", &(-90.0..=90.0), latitude)?,
            parse("longitude", &(-360.0..=360.0), longitude)?,
        ]),
        _ => return Err(format!("sun must be {SUNS}").into()),
    };
    Ok(())
}

fn set_hour(call: &mut Call, argument: usize) -> Result<()> {
    call.state.settings.sun = Sun::Hour(parse("hour", &(0.0..=24.0), &call.arguments[argument])?);
    Ok(())
}

fn print_background(settings: &Settings, file_name: FileName) -> String {
    match &settings.background {
        Background::Stars => "stars".into(),
        Background::Clear => "clear".into(),
        Background::Colour([red, green, blue]) => format!("{red:02X}{green:02X}{blue:02X}"),
        Background::Panorama(map) => map.request.stored_arguments(&file_name(&map.request.path)),
    }
}

/// The background that these words stand for, unless they name a file.
pub fn plain_background(words: &[String]) -> Option<Background> {
    let [word] = words else { return None };
    match &*word.to_lowercase() {
        "stars" | "off" => Some(Background::Stars),
        "clear" => Some(Background::Clear),
        _ => read_colour(word)
            .map(u32::to_be_bytes)
            .map(|[_, red, green, blue]| Background::Colour([red, green, blue])),
    }
}

fn set_background(call: &mut Call) -> Result<()> {
    if let Some(plain) = plain_background(&call.arguments) {
        call.state.settings.background = plain;
        return Ok(());
    }
    let request = MapRequest::parse(Role::Texture, &call.arguments)?;
    let Some(request) =
        request.filter(|request| request.path.extension().is_some() || request.path.exists())
    else {
        return Err(format!(
            "background must be stars, clear, a colour such as 203040, or a picture, not `{}`",
            call.arguments[0]
        )
        .into());
    };
    read_map_then(call, request, |call, map| {
        call.state.settings.background = Background::Panorama(map);
        Ok(())
    })
}
