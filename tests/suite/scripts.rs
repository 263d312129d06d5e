//! Scripts, saved scenes, undo and the reference page.

use crate::harness::*;

#[test]
fn scripts_as_people_save_them_run_like_clean_ones() {
    let folder = Folder::new();
    let clean = "count 3\n# a remark\nseed Ökologie\ncount\nseed\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{clean}").replace('\n', "\r\n").encode_utf16().flat_map(order).collect()
    };
    let variants: [Vec<u8>; 8] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{FEFF}{clean}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.replace(' ', "\t").replace('\n', " \n\n").replace("count", "COUNT").trim_end().into(),
        clean.replace(' ', "\u{A0}").into(),
        [b"# caf\xE9\n", clean.as_bytes()].concat(),
    ];
    for variant in variants {
        folder.write("a.txt", variant);
        assert_eq!(folder.run("exec a.txt"), "count 3\nseed 3165683210955063718\n");
    }
    let piped = outcome(
        folder.headless("count").arg("-").stdin(std::fs::File::open(folder.path("a.txt")).unwrap()),
    );
    assert!(piped.out.ends_with("718\ncount 3\n"));
    folder.write("a.txt", b"\nseed \xD6kologie");
    folder.refuse("exec ~/a.txt", "a.txt:2: this is not UTF-8");
}

#[test]
fn an_error_names_its_file_and_line_and_a_script_cannot_run_itself() {
    let folder = Folder::new();
    folder.write("outer.txt", "echo hi\nexec inner.txt");
    folder.write("inner.txt", "\r\n\r\ngain 2");
    folder.refuse("exec outer.txt", "inner.txt:3: gain must be 0 to 1");
    folder.write("inner.txt", "exec ./outer.txt");
    folder.refuse("exec outer.txt", "inner.txt:1: ./outer.txt is running already");
    folder.write("inner.txt", "echo 'tis\ncount 3\n# marbles'");
    folder.refuse("exec inner.txt", "inner.txt:1: a quote is never closed");
    folder.refuse("exec missing.txt", "cannot read missing.txt");
}

#[test]
fn a_saved_scene_gives_the_same_bytes_from_any_other_state() {
    let folder = Folder::new();
    let scene = "seed snow; count 5; resolution 21 50; topology strip; octaves 3; frequency 2.1; gain 0.61; relief 0.123; wait 7";
    for camera in ["camera 10.5 -20 14 0.1 0.2 0.3", "focus 4; look 10 20 3"] {
        folder.run(&format!("{scene}; {camera}; save 'my; \"scene\" #1.txt'; screenshot a"));
        folder.run("count 9; resolution 8; lod off; wireframe on; focus 9; wait 2; exec 'my; \"scene\" #1.txt'; screenshot b");
        assert!(folder.read("a.png") == folder.read("b.png"));
    }
}

#[test]
fn save_leaves_other_files_and_the_machine_alone_and_newer_formats_are_refused() {
    let folder = Folder::new();
    folder.write("notes.txt", "mine");
    folder.refuse("save notes.txt", "was not written by `save`");
    assert_eq!(folder.read("notes.txt"), b"mine");
    folder.run("budget 999; simd baseline; save a.txt");
    assert!(
        folder
            .run("exec a.txt; budget; simd; window")
            .ends_with("budget 2048\nsimd auto\nwindow 320 180\n")
    );
    folder.refuse("format 2", "get a newer release");
}

#[test]
fn undo_takes_back_one_command_or_one_whole_script() {
    let folder = Folder::new();
    folder.write("a.txt", "count 3; seed 9; gain 0.1; undo");
    let out = folder.run("seed 5; exec a.txt; gain; seed; undo; count; seed; undo; seed; undo");
    assert_eq!(out, "gain 0.5\nseed 9\ncount 48\nseed 5\nseed 1\nthere is nothing to undo\n");
    assert!(
        folder
            .run(&format!("{SMALL}; seed 2; wait 3; undo; clock; seed"))
            .ends_with("clock 0.05\nseed 1\n")
    );
    folder.write("long.txt", "seed 7; seed 8\n".repeat(1000));
    assert_eq!(folder.run("seed 5; exec long.txt; undo; seed"), "seed 5\n");
    assert_eq!(folder.run("count 3; gain 1; reset; count; undo; gain"), "count 48\ngain 1\n");
}
