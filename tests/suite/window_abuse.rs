//! What desktops and people do to a window.

use crate::harness::{SMALL, likeness};
use crate::xvfb::*;
use x11rb::protocol::xproto::{AtomEnum, PropMode};
use x11rb::wrapper::ConnectionExt as _;

#[test]
fn a_storm_of_resizes_and_being_hidden_leave_the_picture_as_it_was() {
    let mut screen = Screen::new(&format!("{SMALL}; antialias on; console; wait 0.3s"));
    let (before, window) = (screen.after("clear"), screen.window.clone());
    let sizes = (0..120).map(|n| [[1, 1], [800, 1], [1, 500], [37 + 7 * n, 600 - 3 * n]][n % 4]);
    let storm: String = sizes
        .map(|[width, height]| format!("windowsize {window} {width} {height} sleep 0.005 "))
        .collect();
    screen.xdotool(&format!("{storm}windowunmap --sync {window} windowmap --sync {window} windowsize --sync {window} 800 500 windowfocus --sync {window}"));
    assert!(likeness(&before, &screen.after("clear")) > 28.0);
    screen.enter("window 300 200; wait 5; window");
    screen.expect("window 300 200");
    eventually("the new size", || {
        screen.xdotool(&format!("getwindowgeometry {window}")).contains("300x200").then_some(())
    });
    screen.close();
    assert_eq!(screen.exit_code(), Some(0));
}

#[test]
fn a_change_of_scale_factor_redraws_the_text_larger() {
    let screen =
        Screen::new(&format!("{SMALL}; camera 0 0 1 0 0 -99; window 400 250; console; wait 0.3s"));
    let ink =
        || screen.grab().pixels().filter(|pixel| pixel.0.iter().all(|&part| part > 180)).count();
    let small = eventually("the text", || Some(ink()).filter(|&ink| ink > 200));

    let (server, _) = x11rb::connect(Some(&screen.display)).unwrap();
    let root = x11rb::connection::Connection::setup(&server).roots[0].root;
    // winit reads the root's setting again when it hears of a change on its own window.
    for window in [root, screen.window.parse().unwrap()] {
        let change = server.change_property8(
            PropMode::REPLACE,
            window,
            AtomEnum::RESOURCE_MANAGER,
            AtomEnum::STRING,
            b"Xft.dpi: 192\n",
        );
        change.unwrap().check().unwrap();
    }
    eventually("larger text", || (ink() > 3 * small).then_some(()));
}

#[test]
fn losing_the_focus_lets_go_of_a_held_key() {
    let screen = Screen::new(&format!("{SMALL}; bind f2 'wait 3; camera; wait 0.2s; camera'"));
    let still = screen.grab();
    screen.xdotool("keydown s");
    eventually("the camera to fly", || (likeness(&still, &screen.grab()) < 25.0).then_some(()));
    screen.xdotool(&format!("windowfocus 0 keyup s windowfocus --sync {} key F2", screen.window));
    let stopped = screen.expect("camera 0 ");
    assert_eq!(screen.expect("camera "), stopped);
}

#[test]
fn closing_during_a_reseed_ends_cleanly_and_during_an_export_finishes_the_file() {
    let mut screen = Screen::new("console");
    screen.at_once(|screen| {
        screen.enter("count 2000; reseed; wait");
        screen.close();
    });
    screen.expect("seed ");
    assert_eq!(screen.exit_code(), Some(0));

    let mut screen = Screen::new("count 1; resolution 16; console");
    screen.at_once(|screen| {
        screen.enter("export mesh a.glb 512");
        screen.close();
    });
    assert_eq!(screen.exit_code(), Some(0));
    assert!(screen.folder.run("load a.glb; count").ends_with("count 1\n"));
}

#[test]
fn an_endless_export_is_ended_by_cancel_or_by_escape_while_closing() {
    let mut screen = Screen::new("count 200; resolution 4; console");
    screen.folder.write("a.png", "older");
    screen.at_once(|screen| {
        screen.enter("focus 1; export colour a.png 16384 replace; save b.txt\rcancel")
    });
    screen.expect("cannot write a.png: cancelled");
    screen.enter("cancel");
    screen.expect("nothing is being exported");
    assert!(screen.folder.read("a.png") == b"older" && !screen.folder.path("b.txt").exists());

    screen.at_once(|screen| screen.enter("focus off; count 10000; export all . 256\rquit"));
    screen.expect("marble 2,");
    screen.keys("Escape");
    assert_eq!(screen.exit_code(), Some(0));
    let names = screen.folder.names();
    assert!(
        names.len() < 10_000 && !names.iter().any(|name| name.starts_with(".draft")),
        "{names:?}"
    );
}

#[test]
fn ctrl_c_during_an_export_leaves_no_file() {
    let mut screen = Screen::new("count 1; resolution 16; console");
    let drafts = |screen: &Screen| {
        screen
            .folder
            .names()
            .iter()
            .filter(|name| name.starts_with(".draft") || name.ends_with(".png"))
            .count()
    };
    screen.enter("export colour a.png 16384");
    eventually("the draft", || (drafts(&screen) == 1).then_some(()));
    screen.signal("-INT");
    assert_eq!((screen.exit_code(), drafts(&screen)), (Some(130), 0));
}
