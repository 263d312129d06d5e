//! `texture` and `heightmap`. The file is read in the background, and the setting changes only
//! once all of it has proved good.

use super::scene_text::full_name;
use super::{Call, Entry};
use crate::maps::{Identity, Map, MapRequest, Role, Search};
use crate::worker::Worker;
use framework::Result;
use std::path::Path;
use std::task::Poll;

pub fn texture() -> Entry {
    entry("texture FILE [LAYOUT...]", Role::Texture)
        .accepts("a world map as PNG, JPEG, TIFF, WebP, BMP or EXR, or off", &["off"])
        .help("wraps a map around the marbles, in place of the palette")
        .example("earth.jpg")
}

pub fn heightmap() -> Entry {
    let accepted = "a grey picture, a TIFF or EXR in metres, bare numbers, or off. LAYOUT is a channel; \
        u8, u16, i16 or f32, with big and WxH; metres or LOW..HIGH; opaque";
    entry("heightmap FILE [LAYOUT...]", Role::Heightmap)
        .accepts(accepted, &["off"])
        .help("takes heights from a map, in place of the noise")
        .example("elevation.tif")
}

fn entry(usage: &'static str, role: Role) -> Entry {
    let show = move |call: &mut Call| {
        let request = call.state.settings.map(role).map(|map| &map.request);
        request.map_or("off".into(), |request| request.arguments(&full_name(&request.path)))
    };
    Entry::custom(usage, show, move |call| set_map(call, role))
}

fn set_map(call: &mut Call, role: Role) -> Result<()> {
    let Some(request) = MapRequest::parse(role, &call.arguments)? else {
        call.state.settings.set_map(role, None);
        return Ok(());
    };
    let search = search_from(call, call.script_file());
    // A line that was copied from a saved scene means that very map.
    let read = move || match request.identity {
        Identity::Unknown => Map::open(&request, search.texture_limit),
        _ => search.find(&request),
    };
    read_then(call, read, move |call, map| {
        announce(call, &map);
        call.state.settings.set_map(role, Some(map));
        note_mismatch(call, role);
        Ok(())
    })
}

/// Says what was read.
pub fn announce(call: &mut Call, map: &Map) {
    let MapRequest { role, path, .. } = &map.request;
    let from_here = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    call.print(format!(
        "read {} as the {}: {}",
        from_here.unwrap_or(path).display(),
        role.name(),
        map.summary
    ));
}

/// A preset, or an older scene, sets the values that would suit the map if they were `auto`.
fn note_mismatch(call: &mut Call, role: Role) {
    let settings = &call.state.settings;
    let has_flat_sea = settings.heightmap.as_ref().is_some_and(|map| map.flat_sea.is_some());
    if settings.has_texture_alone() && settings.relief() > 0.0 {
        call.remark("the mountains are still noise: `relief auto` flattens them");
    } else if role == Role::Heightmap && has_flat_sea && settings.sea.is_some() {
        call.remark("`sea auto` puts the coasts where the map has them");
    }
}

pub fn search_from(call: &Call, scene_file: Option<&Path>) -> Search {
    Search {
        scene_file: scene_file.map(Into::into),
        maps_in_use: call.state.settings.maps().cloned().collect(),
        texture_limit: call.state.gl.limits().texture_size,
    }
}

/// Reads on another thread, and then applies what was read. Until then the scene holds still,
/// since the rest of a script may be needed to bring it within the budget.
pub fn read_then<T: Send + 'static>(
    call: &mut Call,
    read: impl FnOnce() -> Result<T> + Send + 'static,
    apply: impl Fn(&mut Call, T) -> Result<()> + 'static,
) -> Result<()> {
    let (mut read, mut under_way) = (Some(read), None);
    call.prepare(move |call| {
        if let Some(turn) = call.state.reading.take()
            && let Some(read) = read.take()
        {
            // Escape does not wait for the thread, which keeps the turn until it ends.
            let kept = turn.clone();
            let worker = Worker::start(move || {
                let _kept = kept;
                read()
            })?;
            under_way = Some((worker.detached(), turn));
        }
        let Some((worker, _)) = &under_way else { return Ok(Poll::Pending) };
        match worker.poll(call.state.patience())? {
            Poll::Ready(read) => apply(call, read).map(Poll::Ready),
            Poll::Pending => Ok(Poll::Pending),
        }
    });
    Ok(())
}
