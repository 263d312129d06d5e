//! The variables that describe the machine.

use crate::demo::{Call, Entry};
use crate::machine::{TITLE, parse_size};
use framework::Result;
use framework::console::{Choice, Switch};
use framework::noise::SimdLevel;

pub fn entries() -> Vec<Entry> {
    let levels = SimdLevel::available().into_iter().map(|level| (level.name(), Some(level)));
    let levels: Vec<_> = [("auto", None)].into_iter().chain(levels).collect();
    let names: Vec<_> = levels.iter().map(|(name, _)| *name).collect();
    let smoothing = Choice::new(&[("auto", None), ("on", Some(true)), ("off", Some(false))]);
    let qualities = Choice::new(&[("auto", None), ("low", Some(false)), ("high", Some(true))]);
    vec![
        Entry::custom(
            "window WIDTH [HEIGHT]",
            |call| format!("{} {}", call.state.machine.size[0], call.state.machine.size[1]),
            set_window,
        )
        .accepts("a width and a height, each 1 to 8192", &[])
        .help("the size of the window, or of the headless picture, in pixels")
        .example("1920 1080"),
        Entry::command("fullscreen", toggle_full_screen).help("enters or leaves full screen"),
        Entry::variable("hud", Switch, |call| &mut call.state.machine.hud)
            .help("a status line: frame time, triangles and seed")
            .example("on"),
        Entry::variable("hints", Switch, |call| &mut call.state.machine.hints)
            .help("names the keys at the foot of the window")
            .example("off"),
        Entry::variable("antialias", smoothing, |call| &mut call.state.machine.antialias)
            .help("smooth outlines; auto spares a software driver's live frames")
            .example("off"),
        Entry::variable("quality", qualities, |call| &mut call.state.machine.high_quality)
            .help("bloom, cloud shadows and finer air; auto spares a software driver's live frames")
            .example("high"),
        Entry::variable("simd", Choice::new(&levels), |call| &mut call.state.machine.simd)
            .accepts("auto, or one of avx512, avx2, neon and baseline that this CPU has", &names)
            .help("the instructions that make heights")
            .example("baseline"),
        Entry::variable("budget", 1..=1 << 20, |call| &mut call.state.machine.budget)
            .help("the MiB of GPU memory that a scene may need")
            .example("4096"),
        Entry::command("version", |call| {
            call.print(TITLE);
            Ok(())
        })
        .help("prints the version"),
    ]
}

fn set_window(call: &mut Call) -> Result<()> {
    let size = parse_size(&call.arguments.join(" "))?;
    let limit = call.state.gl.limits().framebuffer_size;
    if size.iter().any(|&side| side > limit) {
        return Err(format!("this driver draws up to {limit} pixels a side").into());
    }
    (call.state.machine.size, call.state.requests.size) = (size, Some(size));
    Ok(())
}

fn toggle_full_screen(call: &mut Call) -> Result<()> {
    call.state.requests.toggle_full_screen ^= true;
    if call.state.machine.headless {
        call.print("fullscreen has no effect without a window");
    }
    Ok(())
}
