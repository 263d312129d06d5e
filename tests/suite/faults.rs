//! Systems that fail in ways that this one does not: a full driver, and a disk that lacks features.

use crate::harness::*;
use crate::memory::picture;
use crate::xvfb::Screen;
use std::process::Command;

/// Makes some calls of the C library fail in this program, each with an error number.
fn with_faults<'a>(folder: &Folder, command: &'a mut Command, faults: &str) -> &'a mut Command {
    let (source, library) =
        (format!("{ROOT}/tests/fixtures/faulty_system.rs"), folder.path("faults.so"));
    if !library.exists() {
        let options =
            ["--edition", "2024", "--crate-type", "cdylib", "-D", "warnings", &source, "-o"];
        let built = outcome(Command::new("rustc").args(options).arg(&library));
        assert_eq!(built.code, Some(0), "{}", built.err);
    }
    command.env("LD_PRELOAD", library).env("FAULT", faults)
}

#[test]
fn when_the_driver_runs_out_half_way_the_old_scene_comes_back() {
    let screen =
        Screen::with(&format!("{SMALL}; console; window 200 120"), &["us"], |folder, demo| {
            with_faults(folder, demo, "posix_memalign=12");
        });
    let before = picture(&screen);
    screen.at_once(|screen| screen.enter("octaves 2; count 200; resolution 512"));
    screen.expect("the graphics driver is out of memory");
    assert!(picture(&screen) == before);
}
