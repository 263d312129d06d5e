//! Work that is within the limits, on a machine that has too little memory for it.

use crate::harness::*;
use crate::xvfb::Screen;
use std::process::Command;

/// Each thread takes memory, so a test that counts it must not depend on the cores.
pub fn on_two_threads(command: &mut Command) -> &mut Command {
    command.env("RAYON_NUM_THREADS", "2").env("LP_NUM_THREADS", "2")
}

/// Runs with at most so many MiB of data.
pub fn capped(folder: &Folder, mebibytes: u32, line: &str) -> Outcome {
    let script =
        format!("ulimit -d {}; exec \"$0\" --headless --size 64x36 -c \"$1\"", 1024 * mebibytes);
    outcome(on_two_threads(folder.command("sh").args(["-c", &script, MARBLES, line])))
}

pub fn picture(screen: &Screen) -> image::RgbImage {
    screen.enter("screenshot a; echo taken");
    screen.expect("taken");
    screen.folder.open("a.png")
}

#[test]
fn when_there_is_no_memory_for_a_mesh_the_scene_stays() {
    let screen =
        Screen::with("count 2; resolution 64; console; window 200 120", &["us"], |_, demo| {
            _ = on_two_threads(demo)
        });
    let before = picture(&screen);
    let bytes = format!("--data={}", (screen.memory("VmData") + 80) << 20);
    let limit = [&bytes, "--pid", &screen.demo.0.id().to_string()];
    assert_eq!(outcome(screen.tool("prlimit").args(limit)).code, Some(0));
    screen.enter("resolution 2048");
    screen.expect("out of memory for the mesh");
    assert!(picture(&screen) == before);
    screen.enter("resolution 16; reseed 2; window 100 60");
    assert_eq!(picture(&screen).width(), 100);
}
