//! Work that is within the limits, on a machine that has too little memory for it.

use crate::harness::*;
use crate::xvfb::{Screen, eventually};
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

fn window(line: &str) -> Screen {
    Screen::with(line, &["us"], |_, demo| _ = on_two_threads(demo))
}

/// Lets a running demo take only so many MiB more.
fn leave_room(screen: &Screen, mebibytes: u64) {
    let bytes = format!("--data={}", (screen.memory("VmData") + mebibytes) << 20);
    let limit = [&bytes, "--pid", &screen.demo.0.id().to_string()];
    assert_eq!(outcome(screen.tool("prlimit").args(limit)).code, Some(0));
}

pub fn picture(screen: &Screen) -> image::RgbImage {
    screen.enter("screenshot a; echo taken");
    screen.expect("taken");
    screen.folder.open("a.png")
}

#[test]
fn large_work_either_succeeds_or_says_what_to_lower() {
    let folder = Folder::new();
    image::GrayImage::new(8192, 4096).save(folder.path("map.png")).unwrap();
    let cases = [
        ("count 600; terrain fbm; octaves 1; wait", "lower `count`"),
        ("count 1; resolution 1024; wait", "or `resolution`"),
        ("count 1; resolution 1024; export mesh a 8", "lower `resolution`"),
        ("count 1; resolution 4; texture map.png; wait", "scale the map down"),
        ("count 1; resolution 4; screenshot a 3000x2000 console", "smaller size"),
        ("count 1; resolution 4; window 4000 4000; timedemo 1", "smaller size"),
    ];
    for (line, advice) in cases {
        let runs = [300, 450, 600, 1200].map(|mebibytes| capped(&folder, mebibytes, line));
        assert!(runs[0].err.contains(advice) && runs[3].code == Some(0), "{line}: {}", runs[0].err);
        for Outcome { code, err, .. } in runs {
            let is_explained = code == Some(1) && err.contains("out of memory");
            assert!(code == Some(0) || is_explained, "{line}: {code:?} {err}");
        }
    }
    assert!(!folder.names().iter().any(|name| name.starts_with(".draft")));
}

#[test]
fn after_a_refusal_the_scene_stays_and_small_work_goes_on() {
    let screen = window("count 100; resolution 64; console; window 200 120");
    let before = picture(&screen);
    leave_room(&screen, 100);
    for line in ["count 9000", "resolution 512", "window 8000 8000", "screenshot b 8000x8000"] {
        screen.enter(line);
        screen.expect("out of memory");
        assert!(picture(&screen) == before, "{line}");
    }
    screen.enter("resolution 16; reseed 2; window 100 60");
    assert_eq!(picture(&screen).width(), 100);
}

#[test]
fn a_scene_that_fitted_fits_again_and_a_reseed_with_no_room_is_refused() {
    let folder = Folder::new();
    let quick = "terrain fbm; octaves 1; warp 0";
    let again =
        capped(&folder, 1000, &format!("{quick}; count 650; wait; count 9; wait; undo; wait"));
    assert_eq!((again.code, again.err.as_str()), (Some(0), ""));

    // Marbles that come one at a time leave the workers no spare memory.
    let grow: String = (2..=16).map(|count| format!("count {count}; wait 0; ")).collect();
    let screen = window(&format!(
        "window 200 120; console; {quick}; count 1; resolution 1024; wait 0; {grow}"
    ));
    leave_room(&screen, 40);
    screen.enter("reseed 2");
    screen.expect("out of memory");
    screen.enter("seed");
    screen.expect("seed 1");
}

#[test]
fn exports_take_turns_with_room_for_only_one() {
    let screen = window("count 1; resolution 768; bind t 'export all . 8'; window 200 120");
    leave_room(&screen, 500);
    screen.keys("t t t t t t");
    let meshes = || screen.folder.names().iter().filter(|name| name.ends_with(".glb")).count();
    eventually("six meshes", || (meshes() == 6).then_some(()));
}
