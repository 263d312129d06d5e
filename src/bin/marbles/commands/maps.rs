//! `texture` and `heightmap`. The file is read in the background, and the setting changes only
//! once all of it has proved good.

use super::{Call, Entry};
use crate::maps::{ColourMap, ElevationMap, Map};
use crate::settings::Settings;
use crate::worker::Worker;
use framework::Result;
use framework::console::{expand_home, quote};
use std::path::Path;
use std::task::Poll;

pub fn texture() -> Entry {
    let set = |call: &mut Call| {
        let limit = call.state.gl.limits().texture_size;
        set_map(call, move |path| ColourMap::open(path, limit), |settings| &mut settings.texture)
    };
    Entry::custom("texture FILE", |call| show(&call.state.settings.texture), set)
        .accepts("a PNG or JPEG world map, or off", &["off"])
        .help("wraps a map around the marbles, in place of the palette")
        .example("earth.jpg")
}

pub fn heightmap() -> Entry {
    let set =
        |call: &mut Call| set_map(call, ElevationMap::open, |settings| &mut settings.heightmap);
    Entry::custom("heightmap FILE", |call| show(&call.state.settings.heightmap), set)
        .accepts("a grey PNG or JPEG world map, any exported heights, or off", &["off"])
        .help("takes heights from a map, in place of the noise")
        .example("elevation.png")
}

fn show<P>(map: &Option<Map<P>>) -> String {
    let Some(map) = map else { return "off".into() };
    // With `~`, a saved script does not give away the user's name.
    let in_home = std::env::home_dir()
        .and_then(|home| Some(Path::new("~").join(map.path.strip_prefix(home).ok()?)));
    // What was typed is text, so a name that is not lies in the folders above the current one.
    let from_here = std::env::current_dir().ok().and_then(|here| map.path.strip_prefix(here).ok());
    let path = in_home.as_ref().unwrap_or(&map.path).to_str().or(from_here.and_then(Path::to_str));
    quote(path.unwrap_or_default()).into()
}

fn set_map<P: Send + Sync + 'static>(
    call: &mut Call,
    open: impl FnOnce(&Path) -> Result<Map<P>> + Send + 'static,
    field: fn(&mut Settings) -> &mut Option<Map<P>>,
) -> Result<()> {
    if call.arguments[0].eq_ignore_ascii_case("off") {
        *field(&mut call.state.settings) = None;
        return Ok(());
    }
    let path = expand_home(&call.arguments[0]);
    read_then(
        call,
        move || open(&path),
        move |call, map| {
            *field(&mut call.state.settings) = Some(map);
            Ok(())
        },
    )
}

/// Reads on another thread, and then applies what was read. Until then the scene holds still,
/// since the rest of a script may be needed to bring it within the budget.
pub fn read_then<T: Send + 'static>(
    call: &mut Call,
    read: impl FnOnce() -> Result<T> + Send + 'static,
    apply: impl Fn(&mut Call, T) -> Result<()> + 'static,
) -> Result<()> {
    let (mut read, mut under_way) = (Some(read), None);
    call.wait(move |call| {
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
