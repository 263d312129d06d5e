//! What describes the machine and not the scene. `save` and `load` leave it alone.

use super::{Call, Entry};
use crate::memory::check_room;
use framework::Result;
use framework::console::{Choice, Switch, parse, split_pair};
use framework::noise::SimdLevel;

const SIDE: std::ops::RangeInclusive<u32> = 1..=8192;

pub fn entries() -> Vec<Entry> {
    let levels = SimdLevel::available().into_iter().map(|level| (level.name(), Some(level)));
    let levels: Vec<_> = [("auto", None)].into_iter().chain(levels).collect();
    let names: Vec<_> = levels.iter().map(|(name, _)| *name).collect();
    let smoothing = Choice::new(&[("auto", None), ("on", Some(true)), ("off", Some(false))]);
    vec![
        Entry::custom(
            "window WIDTH [HEIGHT]",
            |call| format!("{} {}", call.state.size[0], call.state.size[1]),
            set_window,
        )
        .accepts("a width and a height, each 1 to 8192", &[])
        .help("the size of the window, or of the headless picture, in pixels")
        .example("1920 1080"),
        Entry::command("fullscreen", toggle_full_screen).help("enters or leaves full screen"),
        Entry::variable("hud", Switch, |call| &mut call.state.hud)
            .help("a status line: frame time, triangles and seed")
            .example("on"),
        Entry::variable("hints", Switch, |call| &mut call.state.hints)
            .help("names the keys at the foot of the window")
            .example("off"),
        Entry::variable("antialias", smoothing, |call| &mut call.state.antialias)
            .help("smooth outlines; auto spares a software driver's live frames")
            .example("off"),
        Entry::variable("simd", Choice::new(&levels), |call| &mut call.state.simd)
            .accepts("auto, or one of avx512, avx2, neon and baseline that this CPU has", &names)
            .help("the instructions that make heights")
            .example("baseline"),
        Entry::variable("budget", 1..=1 << 20, |call| &mut call.state.budget)
            .help("the MiB of GPU memory that a scene may need")
            .example("4096"),
        Entry::command("version", |call| {
            call.print(crate::TITLE);
            Ok(())
        })
        .help("prints the version"),
    ]
}

/// Reads `1920x1080` or `1920 1080`.
pub fn parse_size(text: &str) -> Result<[u32; 2]> {
    match split_pair(text)[..] {
        [width, height] => Ok([parse("width", &SIDE, width)?, parse("height", &SIDE, height)?]),
        _ => Err("a size is a width and a height, such as 1920x1080".into()),
    }
}

fn set_window(call: &mut Call) -> Result<()> {
    let size = parse_size(&call.arguments.join(" "))?;
    let limit = call.state.gl.limits().framebuffer_size;
    if size.iter().any(|&side| side > limit) {
        return Err(format!("this driver draws up to {limit} pixels a side").into());
    }
    // A driver has no way to say that it lacks room for a window: two colours and a depth,
    // of four bytes each.
    let bytes = |[width, height]: [u32; 2]| 12 * width as usize * height as usize;
    check_room(bytes(size).saturating_sub(bytes(call.state.size)), "choose a smaller size")?;
    (call.state.size, call.state.requests.size) = (size, Some(size));
    Ok(())
}

fn toggle_full_screen(call: &mut Call) -> Result<()> {
    call.state.requests.toggle_full_screen ^= true;
    if call.state.headless {
        call.print("fullscreen has no effect without a window");
    }
    Ok(())
}
