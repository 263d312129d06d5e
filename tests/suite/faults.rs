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

#[test]
fn a_disk_that_cannot_sync_link_or_set_permissions_keeps_the_file_and_a_failing_one_does_not() {
    let line = format!("{SMALL}; screenshot; screenshot; save a.txt; save a.txt");
    let (not_supported, invalid, not_permitted, broken) = (95, 22, 1, 5);
    let folder = Folder::new();
    let run = |faults: String| outcome(with_faults(&folder, &mut folder.headless(&line), &faults));

    assert!(run(format!("fdatasync={broken}")).err.contains("Input/output error"));
    assert_eq!(folder.names(), ["faults.so"]);
    for code in [not_supported, invalid] {
        let ran = run(format!("fdatasync={code} linkat={code} fchmod={not_permitted}"));
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
    }
    assert_eq!((folder.names().len(), folder.open("marbles-1-4.png").width()), (6, 320));
}
