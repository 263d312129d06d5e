//! Work that must not be lost, in a real window.

use crate::harness::*;
use crate::xvfb::*;

const TINY: &str = "count 1; resolution 8; console";

fn kept_scenes(folder: &Folder) -> Vec<String> {
    let files = folder.path("state/marbles/scenes").read_dir().into_iter().flatten().flatten();
    let is_draft = |file: &std::fs::DirEntry| file.file_name().to_string_lossy().starts_with('.');
    files
        .filter(|file| !is_draft(file))
        .flat_map(|file| std::fs::read_to_string(file.path()))
        .collect()
}

#[test]
fn a_closed_interrupted_or_killed_window_can_be_resumed() {
    for signal in [None, Some("-HUP"), Some("-KILL")] {
        let mut screen = Screen::with(TINY, &["us"], |folder, _| folder.write_map("maps/a.png", 1));
        screen.enter("texture maps/a.png; sea 0.25; echo done");
        screen.expect("done");
        if signal == Some("-KILL") {
            let is_kept = || kept_scenes(&screen.folder).concat().contains("sea 0.25");
            eventually("the scene to be kept", || is_kept().then_some(()));
        }
        signal.map_or_else(|| screen.close(), |signal| screen.signal(signal));
        screen.exit_code();
        let out = screen.folder.run("resume; sea; texture; undo; sea");
        assert!(out.ends_with("sea 0.25\ntexture ~/maps/a.png\nsea auto\n"), "{signal:?}: {out}");
    }
}

#[test]
fn ten_earlier_windows_are_kept_and_mentioned_and_one_that_changes_nothing_is_not() {
    let source = Folder::new();
    source.refuse("resume", "nothing to resume");
    source.run("count 1; resolution 8; save a.txt");
    assert_eq!(source.names(), ["a.txt"], "a headless run keeps nothing");

    let mut screen = Screen::with(TINY, &["us"], |folder, _| {
        for number in 1..=12 {
            let name = format!("state/marbles/scenes/{number}-1.txt");
            folder.write(&name, source.text("a.txt").replace("seed 1", &format!("seed {number}")));
            let then = std::time::UNIX_EPOCH + std::time::Duration::from_secs(number);
            std::fs::File::open(folder.path(&name)).unwrap().set_modified(then).unwrap();
        }
    });
    screen.enter("resume; seed; resume 10; seed; resume; seed; quit");
    assert_eq!([(); 3].map(|()| screen.expect("seed ")), ["seed 12", "seed 3", "seed 12"]);
    assert_eq!((screen.exit_code(), kept_scenes(&screen.folder).len()), (Some(0), 11));

    let before = kept_scenes(&screen.folder);
    let mut idle = screen.folder.command(MARBLES);
    let ran =
        outcome(idle.env("DISPLAY", &screen.display).args(["--size", "9x9", "-c", "wait 2; quit"]));
    assert!(
        ran.out.contains("type `resume`") && kept_scenes(&screen.folder) == before,
        "{}",
        ran.out
    );
}

#[test]
fn closing_finishes_what_was_typed_and_names_what_it_cannot() {
    let mut screen = Screen::with(TINY, &["us"], |folder, _| folder.write_map("t.png", 1));
    screen.at_once(|screen| {
        screen.enter("export height big.png 512; texture t.png; screenshot s; save mine.txt");
        screen.enter("wait 3600s; save never.txt");
        screen.close();
    });
    screen.expect("closing; not done: `wait 3600s`, `save never.txt`");
    assert_eq!(screen.exit_code(), Some(0));
    assert!(screen.folder.path("big.png").exists() && screen.folder.path("s.png").exists());
    assert!(screen.folder.text("mine.txt").contains("texture t.png"));

    let mut screen = Screen::new(TINY);
    screen
        .at_once(|screen| screen.enter("export height a 64; save nowhere/a.txt; save b.txt\rquit"));
    assert!(screen.expect("cannot write nowhere").ends_with("(not done: `save b.txt`)"));
    assert_eq!(screen.exit_code(), Some(1));
}

#[test]
fn escape_and_a_destroyed_window_leave_a_line_that_is_writing_to_finish() {
    let mut screen = Screen::new(TINY);
    screen.at_once(|screen| {
        screen.enter("export colour a 512; save a.txt");
        screen.keys("Escape");
    });
    screen.expect("wrote a.txt");
    screen.keys("F1");
    screen.enter("echo go; export colour b 2048; save b.txt");
    screen.expect("go");
    screen.xdotool(&format!("windowclose {}", screen.window));
    screen.exit_code();
    assert!(screen.folder.open("b.png").width() == 2048 && screen.folder.path("b.txt").exists());
}

#[test]
fn a_file_that_comes_during_an_export_stays() {
    let screen = Screen::new(TINY);
    screen.at_once(|screen| screen.enter("export height a 512\rexport colour a 512"));
    screen.expect("cannot write a.png: it is not a colour map");

    // Colours need the window's thread, so they cannot be finished while it is held.
    screen.enter("export colour b 4096");
    let has_draft = || screen.folder.names().iter().any(|name| name.starts_with(".draft"));
    eventually("the draft", || has_draft().then_some(()));
    screen.at_once(|screen| screen.folder.write("b.png", "mine"));
    screen.expect("cannot write b.png: it is not a colour map");
    assert_eq!(screen.folder.text("b.png"), "mine");
}

#[test]
fn a_scene_with_a_fault_changes_nothing() {
    let screen = Screen::with(TINY, &["us"], |folder, _| folder.write_map("t.png", 1));
    screen
        .enter("seed 7; count 3; texture t.png; save good.txt; undo; undo; undo; save before.txt");
    screen.expect("wrote before.txt");
    let good = screen.folder.text("good.txt");
    let faults = [
        (good.replace("lod on", "lod maybe"), "bad.txt:30: lod must be"),
        (good.replace("lod on", "lid on"), "bad.txt:30: `lid` is not"),
        (good.replace("lod on", "lod 'on"), "bad.txt:30: "),
        (good.replace("t.png", "gone.png"), "bad.txt:24: its map \"gone.png\" is missing"),
        (good.replace("count 3", "count 10000").replace("8 16", "999 999"), "count 10000 at"),
    ];
    for (text, message) in faults {
        screen.folder.write("bad.txt", text);
        screen.enter("exec bad.txt");
        screen.expect(message);
        screen.enter("save after.txt; echo saved");
        screen.expect("saved");
        assert_eq!(screen.folder.text("after.txt"), screen.folder.text("before.txt"), "{message}");
    }
    screen.enter("redo; seed");
    screen.expect("seed 7");
}

#[test]
fn ctrl_z_and_ctrl_y_undo_and_redo_and_escape_goes_back_to_the_gallery() {
    let screen = Screen::new(&format!(
        "{SMALL}; bind f2 'seed; focus; camera'; seed 5; focus 2; camera 9 9 9"
    ));
    let after = |keys: &str| {
        screen.keys(&format!("{keys} F2"));
        ["seed ", "focus ", "camera "].map(|name| screen.expect(name)).join("; ")
    };
    assert_eq!(after("F1 Escape"), "seed 5; focus 2; camera 9 9 9 0 0 0");
    assert_eq!(after("Escape"), "seed 5; focus off; camera auto");
    assert_eq!(after("ctrl+z"), "seed 5; focus 2; camera 9 9 9 0 0 0");
    assert_eq!(after("F1 ctrl+z ctrl+z ctrl+z"), "seed 1; focus off; camera auto");
    assert_eq!(after("ctrl+y ctrl+shift+z"), "seed 5; focus 2; camera auto");
}

#[test]
fn a_line_that_is_typed_during_a_read_comes_after_it() {
    let screen = Screen::with(TINY, &["us"], |folder, _| {
        image::GrayImage::new(4096, 2048).save(folder.path("slow.png")).unwrap();
    });
    screen.at_once(|screen| {
        screen.enter("octaves 4\rheightmap slow.png\rsave a.txt");
        screen.keys("ctrl+z");
        screen.enter("heightmap; octaves");
    });
    assert_eq!(
        [screen.expect("heightmap "), screen.expect("octaves ")],
        ["heightmap off", "octaves 4"]
    );
    assert!(screen.folder.text("a.txt").contains("heightmap slow.png"));
}
