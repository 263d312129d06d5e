//! Where the camera is, and when.

use super::row::Row;
use crate::demo::Call;
use crate::settings::{Aim, MAX_CLOCK, Settings};
use crate::viewpoint::{ALTITUDE, DISTANCE};
use framework::Result;
use framework::console::{OrOff, Switch, parse};
use framework::glm::Vec3;

const POSES: &str = "auto, YAW PITCH DISTANCE [X Y Z], or above LAT LON [DISTANCE]";

pub fn rows() -> Vec<Row> {
    vec![
        Row::custom("focus MARBLE", get_focus, set_focus)
            .accepts("a marble's number or name, or off", &["off"])
            .help("glides to a marble, and prints its own seed", "7"),
        Row::command("look LAT LON [DISTANCE]", look)
            .accepts("degrees north and east, and 1.01 to 100 radii", &[])
            .help("stays above that point of the focused marble, north up", "-25 134 2"),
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

fn look(call: &mut Call) -> Result<()> {
    let aim = above(&call.arguments)?;
    let settings = &mut call.state.settings;
    (settings.focus, settings.camera) = (Some(settings.chosen()?), aim);
    let closest = settings.closest_approach();
    if matches!(aim, Aim::Above { radii: Some(radii), .. } if radii < closest) {
        call.remark(&format!(
            "at this `relief` the camera stays {closest} radii out, above the peaks"
        ));
    }
    Ok(())
}

fn above(words: &[String]) -> Result<Aim> {
    Ok(Aim::Above {
        latitude: parse("latitude", &(-90.0..=90.0), &words[0])?,
        longitude: parse("longitude", &(-360.0..=360.0), &words[1])?,
        radii: words.get(2).map(|word| parse("distance", &ALTITUDE, word)).transpose()?,
    })
}

fn get_camera(settings: &Settings) -> String {
    match settings.camera {
        Aim::Auto => "auto".into(),
        Aim::Orbit { yaw, pitch, distance, target } => {
            format!("{yaw} {pitch} {distance} {} {} {}", target.x, target.y, target.z)
        }
        Aim::Above { latitude, longitude, radii: None } => format!("above {latitude} {longitude}"),
        Aim::Above { latitude, longitude, radii: Some(radii) } => {
            let radii = radii.max(settings.closest_approach());
            format!("above {latitude} {longitude} {radii}")
        }
    }
}

fn set_camera(call: &mut Call) -> Result<()> {
    let words = &call.arguments;
    call.state.settings.camera = match (words[0].to_lowercase().as_str(), words.len()) {
        ("auto", 1) => Aim::Auto,
        ("above", 3 | 4) => return call.run(&[&["look".into()], &words[1..]].concat()),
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
