//! Where the camera is, and when.

use super::{Call, Entry};
use crate::settings::MAX_CLOCK;
use crate::viewpoint::{ALTITUDE, Aim, DISTANCE};
use framework::Result;
use framework::console::{OrOff, Switch, parse};
use framework::glm::Vec3;

const POSES: &str = "auto, YAW PITCH DISTANCE [X Y Z], or above LAT LON [DISTANCE]";

pub fn entries() -> Vec<Entry> {
    vec![
        Entry::custom("focus MARBLE", get_focus, set_focus)
            .accepts("a marble's number, or off", &["off"])
            .help("glides to a marble, and prints its own seed")
            .example("7"),
        Entry::command("look LAT LON [DISTANCE]", look)
            .accepts("degrees north and east, and 1.01 to 100 radii", &[])
            .help("stays above that point of the focused marble, north up")
            .example("-25 134 2"),
        Entry::custom("camera POSE...", get_camera, set_camera)
            .accepts(POSES, &["auto"])
            .help("auto frames the scene; a pose orbits the point X Y Z")
            .example("30 15 20"),
        Entry::variable("animate", Switch, |call| &mut call.state.settings.animate)
            .help("whether the clock runs")
            .example("off"),
        Entry::variable("clock", 0.0..=MAX_CLOCK, |call| &mut call.state.settings.clock)
            .help("seconds; drift and spin depend on this alone")
            .example("12.5"),
    ]
}

fn get_focus(call: &mut Call) -> String {
    call.state.settings.focus.map_or("off".into(), |number| number.to_string())
}

fn set_focus(call: &mut Call) -> Result<()> {
    let settings = &mut call.state.settings;
    settings.focus = parse("focus", &OrOff(1..=settings.count), &call.arguments[0])?;
    settings.camera = Aim::Auto;
    if let Some(number) = settings.focus {
        let seed = settings.own_seeds()[number - 1];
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

fn get_camera(call: &mut Call) -> String {
    match call.state.settings.camera {
        Aim::Auto => "auto".into(),
        Aim::Orbit { yaw, pitch, distance, target } => {
            format!("{yaw} {pitch} {distance} {} {} {}", target.x, target.y, target.z)
        }
        Aim::Above { latitude, longitude, radii: None } => format!("above {latitude} {longitude}"),
        Aim::Above { latitude, longitude, radii: Some(radii) } => {
            let radii = radii.max(call.state.settings.closest_approach());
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
