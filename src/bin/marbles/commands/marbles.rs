//! How many marbles, from which seed, on which mesh.

use super::row::Row;
use super::terrain::note_heightmap;
use crate::demo::Call;
use crate::machine::MIB;
use crate::settings::{Aim, MAX_COUNT, Settings};
use framework::Result;
use framework::console::{Choice, parse, split_pair};
use framework::geometry::{Sphere, Topology};
use framework::noise::parse_seed;
use std::hash::{BuildHasher, RandomState};

pub fn rows() -> Vec<Row> {
    let topologies = Choice::new(&[("list", Topology::List), ("strip", Topology::Strip)]);
    vec![
        Row::custom("seed SEED", |settings| settings.seed.to_string(), set_seed)
            .accepts("a whole number up to 2^64 - 1, or a word", &[])
            .after(note_heightmap)
            .help("decides every marble", "snowflake"),
        Row::command("reseed [SEED]", reseed)
            .after(note_heightmap)
            .after(note_pinned)
            .help("sets the seed, at random if none is given, and prints it", "42"),
        Row::scene("count", 1..=MAX_COUNT, |settings| &mut settings.count)
            .after(end_lost_focus)
            .help("how many marbles", "200"),
        Row::custom("resolution RINGS [SEGMENTS]", get_resolution, set_resolution)
            .accepts("2 to 2048 rings, and 3 to 4096 segments", &[])
            .help("the sphere's grid; segments default to twice the rings", "32"),
        Row::scene("topology", topologies, |settings| &mut settings.topology)
            .help("a triangle list with caps, or one triangle strip", "strip"),
    ]
}

fn set_seed(call: &mut Call) -> Result<()> {
    call.state.settings.seed = parse_seed(&call.arguments[0])?;
    Ok(())
}

fn reseed(call: &mut Call) -> Result<()> {
    // The standard library seeds each `RandomState` from the operating system. Nine digits are
    // plenty, and can be read out to a friend.
    let random = || Ok(RandomState::new().hash_one(()) % 1_000_000_000);
    let seed = call.arguments.first().map_or_else(random, |word| parse_seed(word))?;
    call.state.settings.seed = seed;
    call.print(format!("seed {seed}"));
    Ok(())
}

fn note_pinned(call: &mut Call) {
    let settings = &call.state.settings;
    if let Some(number) = settings.chosen().ok().filter(|number| settings.pins.contains_key(number))
    {
        call.remark(&format!("that has no effect on marble {number}, which is pinned"));
    }
}

fn end_lost_focus(call: &mut Call) {
    let settings = &mut call.state.settings;
    if let Some(number) = settings.focus.take_if(|number| *number > settings.count) {
        settings.camera = Aim::Auto;
        call.print(format!("marble {number} is gone, so the focus has ended"));
    }
}

fn get_resolution(settings: &Settings) -> String {
    let sphere = settings.sphere;
    format!("{} {}", sphere.rings(), sphere.segments())
}

fn set_resolution(call: &mut Call) -> Result<()> {
    let text = call.arguments.join(" ");
    let (rings, segments) = match split_pair(&text)[..] {
        [rings] => (rings, None),
        [rings, segments] => (rings, Some(segments)),
        _ => return Err("usage: resolution RINGS [SEGMENTS]".into()),
    };
    // Games call the size of their picture its resolution.
    let advice = match (rings.parse::<u32>(), segments.map(str::parse::<u32>)) {
        (Ok(width @ 640..), Some(Ok(height))) if width > height && width / 4 < height => {
            Some(format!(
                "resolution is the sphere's grid; for the size of the picture, type `window {width} {height}`"
            ))
        }
        _ => None,
    };
    let with_advice = |error: framework::Error| {
        advice.as_ref().map_or(error.to_string(), |advice| format!("{error}: {advice}"))
    };
    let rings = parse("rings", &Sphere::RINGS, rings).map_err(with_advice)?;
    let segments =
        segments.map_or(Ok(2 * rings), |word| parse("segments", &Sphere::SEGMENTS, word))?;
    let limit = call.state.gl.limits().texture_size;
    if rings >= limit || segments > limit {
        return Err(format!(
            "this driver's textures hold up to {} rings and {limit} segments",
            limit - 1
        )
        .into());
    }
    call.state.settings.sphere = Sphere::new(rings, segments)?;

    let Settings { sphere, topology, .. } = call.state.settings;
    let (triangles, size) = (
        topology.triangles(sphere.index_count(topology)),
        call.state.plan().bytes(&call.state.gl) as f64 / MIB,
    );
    call.print(format!(
        "{rings} rings, {segments} segments: {triangles} triangles a marble, {size:.2} MiB in all"
    ));
    if let Some(advice) = advice {
        call.remark(&advice);
    }
    Ok(())
}
