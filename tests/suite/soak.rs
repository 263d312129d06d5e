//! Random commands, valid and not, in a real window.

use crate::harness::*;
use crate::memory::on_two_threads;
use crate::xvfb::Screen;
use framework::noise::Jlkiss64;

/// After each round of so many commands, the same small scene is shown and memory is measured.
const ROUND: u64 = 100;
const MEASURE: &str = "save kept.txt; reset; count 1; resolution 4; window 160 90; wait; \
    echo measure; wait 0.1s; exec kept.txt";
/// The allocator keeps what it was given, so the scenes that need the most come first.
const WARM_UP: &str =
    "budget 60; window 160 90; count 9999; resolution 16; wait; reset; focus 1; wait";
/// Patches go by the budget, and those of earlier views are kept until the camera leaves.
const FINISH: &str = "animate off; simd auto; antialias auto; quality auto; budget 2048; reload; \
    save end.txt; screenshot end.png 320x180; camera auto; stats; echo finished";

/// These would end the run or make it slow, so they come only in the forms of `TAMED`. With `lod off`
/// in a large scene, a software driver also keeps hundreds of MiB of queues for good.
const WILD: &[&str] =
    &["quit", "lod", "budget", "wait", "timedemo", "export", "window", "screenshot"];
#[rustfmt::skip]
const TAMED: &[&str] = &[
    "wait", "wait 2", "timedemo 1", "budget 20", "budget 60", "window 1 1", "window 200 120",
    "screenshot a.png 40x30", "screenshot a.png console replace", "export mesh a 16", "export height map.png 32",
    "export colour a.png 32 replace", "count 3; export all all 8", "count 9999", "undo", "undo", "redo",
    "count 2; lod off; wait; lod on",
    // Chance would seldom get these right.
    "focus 2", "load a.png", "load a.glb", "exec mine.txt", "texture a.png", "heightmap map.png",
];
#[rustfmt::skip]
const ODD_WORDS: &[&str] = &[
    "0", "1", "2", "7", "0.3", "-1", "nan", "1e99", "off", "on", "''", "é", "1,5", "'", "a.png",
    "a.glb", "a.txt", "map.png", "9 9", "undo",
];

/// The cells of each row of the reference page, so that a new command is soaked too.
fn reference() -> Vec<Vec<String>> {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/console.md")).unwrap();
    let cells =
        |line: &str| line.split('|').map(|cell| cell.trim_matches([' ', '`']).into()).collect();
    let rows = page.lines().filter(|line| line.starts_with("| `")).map(cells);
    rows.filter(|row: &Vec<String>| !WILD.iter().any(|name| row[1].starts_with(name))).collect()
}

fn command(random: &mut Jlkiss64, reference: &[Vec<String>]) -> String {
    let [_, usage, _, accepts, _, example, _] = &pick(random, reference)[..] else { panic!() };
    let name = usage.split(' ').next().unwrap();
    match random.below(8) {
        0 | 1 => example.clone(),
        2 | 3 => format!("{name} {}", pick(random, &accepts.split([' ', ',']).collect::<Vec<_>>())),
        4 | 5 => format!("{name} {}", pick(random, ODD_WORDS)),
        _ => pick(random, TAMED).to_string(),
    }
}

fn lines() -> Vec<String> {
    let (mut random, reference) = (Jlkiss64::new(setting("SOAK_SEED", 7)), reference());
    let mut lines = Vec::new();
    for number in 1..=setting("SOAK_COMMANDS", 400).next_multiple_of(ROUND) {
        lines.push(command(&mut random, &reference));
        lines.extend((number % 10 == 0).then(|| "lod on; wait".into()));
        lines.extend((number % ROUND == 0).then(|| MEASURE.into()));
    }
    lines.push(FINISH.into());
    lines
}

#[test]
fn soak() {
    let screen = Screen::with(WARM_UP, &["us"], |_, demo| {
        on_two_threads(demo).args(lines().into_iter().flat_map(|line| ["-c".into(), line]));
    });
    let (mut log, mut memory) = (String::new(), Vec::new());
    while !log.ends_with("\nfinished\n") {
        let line = screen.expect("");
        let is_fault =
            ["OpenGL error", "panicked", "which is a bug"].map(|sign| line.contains(sign));
        assert!(!is_fault.contains(&true), "{line}");
        memory.extend((line == "measure").then(|| screen.memory("VmRSS")));
        log += &format!("{line}\n");
    }
    println!("MiB after each round: {memory:?}; at the peak: {}", screen.memory("VmHWM"));
    // Which of the allocator's pools holds a freed map is chance, and moves this by tens of MiB.
    let first_half = memory[..memory.len().div_ceil(2)].iter().max().unwrap();
    assert!(memory.last().unwrap() < &(first_half + 96));

    let fresh = screen.folder.run("exec end.txt; screenshot fresh.png; camera auto; stats");
    assert!(screen.folder.read("end.png") == screen.folder.read("fresh.png"));
    for name in ["shared_buffers", "height_buffers", "vaos", "height_textures", "bytes_held"] {
        assert_eq!(figures(&log, name).last(), figures(&fresh, name).last(), "{name}");
    }
    // The window also has the text's six objects, and what it has shown since `reload`.
    let extra = figures(&log, "gl_objects").last().unwrap() - figures(&fresh, "gl_objects")[0];
    assert!((6.0..=6.0 + framework::world::PALETTES.len() as f64).contains(&extra), "{extra}");
}
