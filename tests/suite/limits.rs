//! The limits of docs/limits.md, and files that are not what they should be.

use crate::harness::*;
use crate::memory::capped;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Stdio;

const HUGE: &str = "123456789012345678901234567890";

/// Scripts of 4 MiB that each run the next, until the last one quits.
fn nested_scripts(folder: &Folder, depth: usize) {
    for level in 1..=depth {
        let first = if level < depth { format!("exec {}.txt", level + 1) } else { "quit".into() };
        folder
            .write(&format!("{level}.txt"), format!("{first:15}\n{}", "a\n".repeat((2 << 20) - 8)));
    }
}

#[test]
fn just_inside_each_limit_works() {
    let folder = Folder::new();
    nested_scripts(&folder, 16);
    folder.write("large.txt", "# fifteen bytes\n".repeat(1 << 18));
    let pins: String =
        (1..=1000).map(|number| format!(" {} {}", 9000 + number, u64::MAX)).collect();
    let lines = [
        "count 10000; resolution 2 3; wait",
        "count 1; resolution 639 3; wait; resolution 2 4096; wait",
        "count 1; resolution 4; screenshot a 8192x1; window 1 8192; wait",
        "count 1; terrain fbm; octaves 1; warp 0; export height a.r16 16384",
        "count 1; octaves 16; frequency 64; lacunarity 4; gain 1; warp 2; relief 0.5; sea 1; clock 1e9; look 90 360 1.01; wait",
        "count 1; camera 360 90 0.01; wait; camera 0 0 100000 100000 0 0; wait; fontsize 72; console; wait",
        "exec large.txt; exec 1.txt",
        &format!("pins{pins}; save pins.txt; exec pins.txt"),
        &format!("echo {}", "a".repeat(32_768 - 5)),
    ];
    for line in lines {
        let ran = capped(&folder, 1024, line);
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{line:.80}");
    }
}

#[test]
fn far_outside_each_limit_is_refused_before_anything_is_allocated() {
    let folder = Folder::new();
    nested_scripts(&folder, 17);
    let mut giant = Vec::new();
    let header = png::Encoder::new(&mut giant, 100_000, 100_000).write_header();
    header.unwrap().write_chunk(png::chunk::IDAT, &[0; 64]).unwrap();
    folder.write("giant.png", giant);
    std::fs::File::create(folder.path("giant.r16")).unwrap().set_len(1 << 34).unwrap();
    let cases = [
        ("count 10000; resolution 2048; wait", "needs 374"),
        ("screenshot a 99999x99999", "1 to 8192"),
        ("window 8193 1", "1 to 8192"),
        ("count 1; export mesh a 16386", "4 to 16384"),
        ("texture giant.png", "up to 268435456 pixels"),
        ("heightmap giant.r16", "up to 268435456 pixels"),
        ("exec giant.r16", "up to 4 MiB"),
        ("exec /dev/zero", "not an ordinary file"),
        ("texture /dev/zero", "not an ordinary file"),
        ("screenshot /dev/null/a.png", "there is no folder"),
        ("exec 1.txt", "up to 16 deep"),
        ("wait 100001", "0 to 100000"),
        ("wait 3601s", "0 to 3600"),
        ("timedemo 100001", "1 to 100000"),
        (&format!("echo {}", "a".repeat(32_768)), "up to 32768 bytes"),
    ];
    for (line, cause) in cases {
        let ran = capped(&folder, 400, line);
        assert!(
            ran.code == Some(1) && ran.err.contains(cause),
            "{line:.80}: {:?} {}",
            ran.code,
            ran.err
        );
    }
}

#[test]
fn no_number_may_be_nan_infinite_negative_or_thirty_digits_long() {
    // Each form, and what its error must call the number.
    let forms = [
        ("count #", "count"),
        ("resolution #", "rings"),
        ("resolution 8 #", "segments"),
        ("octaves #", "octaves"),
        ("frequency #", "frequency"),
        ("lacunarity #", "lacunarity"),
        ("gain #", "gain"),
        ("warp #", "warp"),
        ("relief #", "relief"),
        ("sea #", "sea"),
        ("focus #", "focus"),
        ("clock #", "clock"),
        ("look # 0", "latitude"),
        ("look 0 #", "longitude"),
        ("look 0 0 #", "distance"),
        ("stand 0 0 #", "heading"),
        ("stand 0 0 0 #", "pitch"),
        ("erosion #", "erosion"),
        ("wetness #", "wetness"),
        ("camera # 0 9", "yaw"),
        ("camera 0 0 #", "distance"),
        ("camera 0 0 9 0 # 0", "a coordinate"),
        ("pin #", "marble"),
        ("unpin #", "marble"),
        ("pins # 1", "marble"),
        ("window # 9", "width"),
        ("budget #", "budget"),
        ("fontsize #", "fontsize"),
        ("wait #", "frames"),
        ("wait #s", "seconds"),
        ("timedemo #", "frames"),
        ("format #", "format"),
        ("export height a #", "width"),
        ("screenshot a #x9", "width"),
    ];
    let numbers = ["nan", "inf", "-inf", "-999999", HUGE];
    let cases = forms.map(|(form, name)| numbers.map(|n| (form.replace('#', n), name, n)));
    // A window goes on after an error, so one run can try them all.
    let screen = crate::xvfb::Screen::with("count 1; resolution 4", &["us"], |_, demo| {
        for (line, ..) in cases.as_flattened() {
            demo.args(["-c", &format!("{line}; echo accepted")]);
        }
    });
    for (place, (line, name, number)) in (4..).zip(cases.as_flattened()) {
        let answer = screen.expect("");
        let names_the_rule = answer.starts_with(&format!("-c:{place}: {name} must be "));
        assert!(names_the_rule && answer.contains(&format!("not `{number}`")), "{line}: {answer}");
    }
}

#[test]
fn names_that_are_not_utf8_and_unreadable_files_get_by_or_get_a_message() {
    let folder = Folder::new();
    let odd = folder.path("").join(OsStr::from_bytes(b"caf\xE9"));
    std::fs::create_dir(&odd).unwrap();
    std::fs::copy(format!("{ROOT}/examples/earth.png"), odd.join("é.png")).unwrap();
    std::fs::write(
        odd.join(OsStr::from_bytes(b"\xFF.txt")),
        "count 1; texture é.png; save a.txt; screenshot 世界 9x9",
    )
    .unwrap();
    let ran = outcome(
        folder
            .headless("reset; exec a.txt; load 世界.png")
            .arg(OsStr::from_bytes(b"\xFF.txt"))
            .current_dir(&odd),
    );
    assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));

    // A link to itself cannot be read, even by root.
    std::os::unix::fs::symlink("loop.png", folder.path("loop.png")).unwrap();
    folder.write("cut.png", &crate::export::picture_with("format 1")[..40]);
    folder.write("cut.glb", "glTF");
    folder.write("empty.png", "");
    for name in ["loop.png", "cut.png", "cut.glb", "empty.png", "."] {
        folder.refuse(&format!("load {name}"), &format!("cannot load {name}: "));
    }
    ["loop.png", "."]
        .into_iter()
        .for_each(|name| folder.refuse(&format!("exec {name}"), "cannot read"));
    folder.refuse("exec cut.png", "not UTF-8 text");
    for name in ["a.exr", "a.r16"] {
        folder.write(name, "not heights");
        folder.refuse(&format!("heightmap {name}"), "cannot read");
    }
}

#[test]
fn writing_to_a_link_keeps_the_link() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("real.png", folder.path("link.png")).unwrap();
    folder.refuse(&format!("{SMALL}; screenshot link.png"), "a link to a file that is not there");
    folder.write("real.png", "older");
    folder.run(&format!("{SMALL}; screenshot link.png replace"));
    assert!(folder.path("link.png").is_symlink() && folder.open("real.png").width() == 320);
}

#[test]
fn a_closed_standard_output_loses_no_work() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = folder
        .headless(&format!("{SMALL}; help; screenshot a"))
        .stdout(writer)
        .stderr(Stdio::null())
        .status()
        .unwrap();
    assert_eq!((status.code(), folder.names()), (Some(0), vec!["a.png".into()]));
}
