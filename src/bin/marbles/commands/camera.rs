//! Where the camera is, and when.

use super::row::Row;
use crate::demo::Call;
use crate::settings::{Aim, MAX_CLOCK, Settings};
use crate::viewpoint::{ALTITUDE, DISTANCE};
use framework::Result;
use framework::camera::Hover;
use framework::console::{OrOff, Switch, parse};
use framework::glm::Vec3;

const POSES: &str = "auto, YAW PITCH DISTANCE [X Y Z], or above LAT LON [DISTANCE [HEADING PITCH]]";

pub fn rows() -> Vec<Row> {
    vec![
        Row::custom("focus MARBLE", get_focus, set_focus)
            .accepts("a marble's number or name, or off", &["off"])
            .help("glides to a marble, and prints its own seed", "7"),
        Row::command("look LAT LON [DISTANCE]", |call| hover(call, 0))
            .accepts("degrees north and east, and up to 100 radii from its centre", &[])
            .help("stays above that point of the focused marble, north up", "-25 134 2"),
        Row::command("stand LAT LON [HEADING [PITCH]]", stand)
            .accepts("degrees north and east; east of north; and above the horizontal", &[])
            .help("stands at that point of the focused marble", "-8 -55 250 -5"),
        Row::custom("camera POSE...", get_camera, set_camera)
            .accepts(POSES, &["auto"])
            .help("auto frames the scene; a pose orbits the point X Y Z", "30 15 20"),
        Row::scene("animate", Switch, |settings| &mut settings.animate)
            .help("whether the clock runs", "off"),
        Row::scene("clock", 0.0..=MAX_CLOCK, |settings| &mut settings.clock)
            .help("seconds; drift and spin depend on this alone", "12.5"),
    ]
}

fn get_focus(settings: &Settings) -> String {
    settings.focus.map_or("off".into(), |number| number.to_string())
}

fn set_focus(call: &mut Call) -> Result<()> {
    let settings = &mut call.state.settings;
    let word = settings
        .named(&call.arguments[0])
        .map_or(call.arguments[0].clone(), |number| number.to_string());
    settings.focus = parse("focus", &OrOff(1..=settings.count), &word)?;
    settings.camera = Aim::Auto;
    if let Some(number) = settings.focus {
        let seed = settings.own_seed(number);
        call.print(format!("marble {number}, own seed {seed}"));
    }
    Ok(())
}

fn stand(call: &mut Call) -> Result<()> {
    let (place, head) = call.arguments.split_at(2);
    let head = (0..2).map(|index| head.get(index).map_or("0".into(), String::clone));
    call.arguments = place.iter().cloned().chain(["0".into()]).chain(head).collect();
    hover(call, 0)
}

/// Reads `LAT LON [DISTANCE [HEADING PITCH]]`, from this argument on.
fn hover(call: &mut Call, first: usize) -> Result<()> {
    let number = |index, name, range| call.argument(first + index, name, range);
    let radii = number(2, "distance", ALTITUDE)?;
    let hover = Hover {
        latitude: number(0, "latitude", -90.0..=90.0)?.unwrap_or_default(),
        longitude: number(1, "longitude", -360.0..=360.0)?.unwrap_or_default(),
        radii: radii.unwrap_or_default(),
        heading: number(3, "heading", -360.0..=360.0)?.unwrap_or(0.0),
        pitch: number(4, "pitch", -90.0..=90.0)?.unwrap_or(-90.0),
    };
    let settings = &mut call.state.settings;
    (settings.focus, settings.camera) =
        (Some(settings.chosen()?), Aim::Above { hover, is_framed: radii.is_none() });
    Ok(())
}

fn get_camera(settings: &Settings) -> String {
    match settings.camera {
        Aim::Auto => "auto".into(),
        Aim::Orbit { yaw, pitch, distance, target } => {
            format!("{yaw} {pitch} {distance} {} {} {}", target.x, target.y, target.z)
        }
        Aim::Above { hover, is_framed } => {
            let Hover { latitude, longitude, radii, heading, pitch } = hover;
            let count = if is_framed {
                2
            } else if (heading, pitch) == (0.0, -90.0) {
                3
            } else {
                5
            };
            let numbers =
                [latitude, longitude, radii, heading, pitch].map(|number| number.to_string());
            format!("above {}", numbers[..count].join(" "))
        }
    }
}

fn set_camera(call: &mut Call) -> Result<()> {
    let words = &call.arguments;
    call.state.settings.camera = match (words[0].to_lowercase().as_str(), words.len()) {
        ("auto", 1) => Aim::Auto,
        ("above", 3 | 4 | 6) => return hover(call, 1),
        (_, 3 | 6) => {
            let mut target = Vec3::zeros();
            for (axis, word) in target.iter_mut().zip(&words[3..]) {
                *axis = parse("a coordinate", &(-DISTANCE.end()..=*DISTANCE.end()), word)?;
            }
            Aim::Orbit {
                yaw: parse("yaw", &(-360.0..=360.0), &words[0])?,
                pitch: parse("pitch", &(-90.0..=90.0), &words[1])?,
                distance: parse("distance", &DISTANCE, &words[2])?,
                target,
            }
        }
        _ => return Err(format!("camera must be {POSES}").into()),
    };
    Ok(())
}
