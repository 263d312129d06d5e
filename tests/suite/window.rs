//! The `marbles` binary in a real window.

use crate::harness::{SMALL, likeness};
use crate::xvfb::*;
use image::{RgbImage, imageops};
use std::io::Write;
use std::process::Stdio;

/// The part that the console does not cover.
fn scene(picture: &RgbImage) -> RgbImage {
    imageops::crop_imm(picture, 0, SIZE[1] / 2 + 5, SIZE[0], SIZE[1] / 2 - 5).to_image()
}

#[test]
fn typed_commands_change_the_picture_and_quit_exits_0() {
    let mut screen = Screen::new("");
    assert_eq!(
        screen.xdotool(&format!("getwindowname {}", screen.window)).trim(),
        concat!("Framework ", env!("CARGO_PKG_VERSION"))
    );
    screen.keys(CONSOLE_KEY);
    let [first, reseeded, coarse] =
        ["echo", "reseed 42", "resolution 32"].map(|line| scene(&screen.after(line)));
    assert!(likeness(&first, &reseeded) < 30.0 && likeness(&reseeded, &coarse) < 45.0);

    screen.enter("count 10000; resolution 512");
    screen.expect("count 10000 at resolution 512 1024 needs");
    assert_eq!(scene(&screen.after("gain 7\rgain")), coarse, "refused commands change nothing");
    screen.enter("count 200; wait; budget 1");
    screen.expect("count 200 at");
    screen.enter("budget; undo; count");
    assert_eq!([screen.expect("budget "), screen.expect("count ")], ["budget 2048", "count 48"]);
    assert!(likeness(&scene(&screen.after("antialias on")), &coarse) > 28.0);
    screen.enter("quit");
    assert_eq!(screen.exit_code(), Some(0));
}

#[test]
fn the_console_key_types_nothing_on_any_layout() {
    // With each layout come the key codes of a letter that is not in ASCII, where it has one.
    let layouts: [(&[&str], _, _); 5] = [
        (&["us"], "shift+49", "~"),
        (&["de"], "21 26", "é"),
        (&["es"], "108+49", "\\"),
        (&["fr"], "34 26", "ê"),
        (&["us", "-variant", "intl"], "48 26", "é"),
    ];
    for (layout, keys, typed) in layouts {
        let screen = Screen::with(SMALL, layout, |_, _| {});
        screen.keys(&[CONSOLE_KEY; 21].join(" "));
        screen.keys(&format!("26 54 43 32 65 {keys} {keys} BackSpace Return"));
        assert_eq!(screen.expect("> "), format!("> echo {typed}"), "{layout:?}");
        assert_eq!(screen.expect(""), typed);
    }
}

#[test]
fn keys_and_mouse_steer_the_camera_but_typing_does_not() {
    let screen = Screen::new(SMALL);
    let camera_after = |actions: &str| {
        screen.xdotool(&format!("key F1 {actions} key F1"));
        screen.enter("wait 2; camera; camera auto");
        screen.expect("camera ")
    };
    screen.keys("F1");
    screen.xdotool("keydown w sleep 0.3 keyup w key a s d ctrl+u");
    assert_eq!(camera_after("mousemove 400 400"), "camera auto");
    assert!(camera_after("mousedown 1 mousemove 300 400 mouseup 1").starts_with("camera 30 0 "));
    assert!(camera_after("click 4").starts_with("camera 0 0 "));

    screen.xdotool("key Escape keydown w");
    let still = screen.grab();
    eventually("the camera to fly", || {
        (likeness(&scene(&still), &scene(&screen.grab())) < 25.0).then_some(())
    });
    screen.xdotool("keyup w key r");
    screen.expect("seed ");
    screen.keys("F12");
    screen.expect("wrote marbles-");
}

#[test]
fn history_paste_and_copy_reach_the_desktop() {
    let screen = Screen::with(SMALL, &["us"], |folder, _| {
        folder.write("state/marbles/history", "'echo from before'\n")
    });
    screen.keys("F1 Up Return");
    screen.expect("from before");

    let mut owner = screen.tool("xclip");
    let mut owner = Process(
        owner
            .args(["-quiet", "-selection", "clipboard"])
            .stdin(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    owner.0.stdin.take().unwrap().write_all("echo één\necho two\n".as_bytes()).unwrap();
    let clipboard =
        || screen.tool("xclip").args(["-o", "-selection", "clipboard"]).output().unwrap().stdout;
    eventually("the clipboard", || (!clipboard().is_empty()).then_some(()));
    screen.keys("ctrl+v s Return");
    assert_eq!([(); 4].map(|()| screen.expect("")), ["> echo één", "echo twos", "één", "twos"]);
    screen.keys("ctrl+c");
    eventually("the copy", || (clipboard() == b"twos").then_some(()));
    assert!(
        String::from_utf8(screen.folder.read("state/marbles/history"))
            .unwrap()
            .contains("echo twos")
    );
}

#[test]
fn text_at_scale_2_is_the_text_of_twice_the_font_size() {
    let open = |scale: &str, size: u32| {
        let line = format!(
            "{SMALL}; camera 0 0 1 0 0 -99; fontsize {size}; console; wait 0.2s; clear; echo Hxgy_"
        );
        Screen::with(&line, &["us"], |_, demo| _ = demo.env("WINIT_X11_SCALE_FACTOR", scale))
    };
    let (doubled, plain) = (open("2", 15), open("1", 30));
    // Once `ready` has been drawn below it, the sample is on the row from y = 100 to 140.
    let bottom_rows = |picture: &RgbImage| {
        let inked =
            |cell: u32, y| (0..18).any(|x| picture.get_pixel(18 * (cell + 1) + x, y)[0] > 150);
        let [h, x, g] = [0, 1, 2].map(|cell| (100..140).rfind(|&y| inked(cell, y)));
        Some([h?, x?, g?])
    };
    let [h, x, g] = eventually("the text", || bottom_rows(&doubled.grab()));
    assert!(h == x && g > h);
    eventually("equal pictures", || (doubled.grab() == plain.grab()).then_some(()));
}

#[test]
fn a_click_glides_to_a_marble_and_a_click_on_space_ends_the_focus() {
    let screen = Screen::new("count 1; resolution 32; camera 0 0 20");
    let is_on_marble =
        || screen.grab().get_pixel(SIZE[0] / 2 - 170, SIZE[1] / 2).0.iter().any(|&part| part > 60);
    assert!(!is_on_marble());
    screen.xdotool("mousemove 400 250 click 1");
    screen.expect("marble 1, own seed");
    eventually("the marble to fill the view", || is_on_marble().then_some(()));
    screen.xdotool("mousemove 10 300 click 1 key F1");
    screen.enter("wait; focus");
    screen.expect("focus off");
}

#[test]
fn saving_a_shader_changes_the_picture_and_a_broken_one_leaves_the_last_good() {
    let screen = Screen::with("count 1; resolution 32", &["us"], |folder, demo| {
        folder.write("mine/readme", "");
        demo.args(["--shaders", "mine"]);
    });
    let is_red = || screen.grab().get_pixel(400, 350).0 == [255, 0, 0];
    let shader = |colour: &str| {
        format!(
            "#version 330 core\nuniform vec4 unset; out vec4 pixel;\nvoid main() {{ pixel = {colour}; }}"
        )
    };
    screen.folder.write("mine/planet.frag", shader("vec4(1, 0, 0, 1)"));
    eventually("a red marble", || is_red().then_some(()));
    screen.keys("F1");
    for (colour, message) in [("oops", "planet.frag:3: "), ("unset", "uniform `unset`")] {
        screen.folder.write("mine/planet.frag", shader(colour));
        screen.expect(message);
        screen.after("clock 1");
        assert!(is_red());
    }
}

#[test]
fn the_window_stays_live_during_an_export_and_quit_lets_it_finish() {
    let mut screen = Screen::new("count 1; resolution 32; console");
    screen.at_once(|screen| screen.enter("export colour c.png 1200\recho live; seed 2; quit"));
    screen.expect("live");
    screen.expect("marble 1, own seed 9798183195290630067: wrote c.png");
    assert_eq!(screen.exit_code(), Some(0));
    screen.folder.run("count 1; resolution 32; export colour headless.png 1200");
    assert!(screen.folder.open("c.png") == screen.folder.open("headless.png"));
}

#[test]
fn the_wheel_leads_from_the_gallery_to_the_ground_where_a_drag_looks_around() {
    let screen = Screen::new("count 1; resolution 32; palette ice; animate off; window 320 200");
    let camera_after = |actions: &str| {
        screen.xdotool(&format!("{actions} key F1"));
        screen.enter("wait 2; camera; console");
        let line = screen.expect("camera ");
        Vec::from_iter(line.split(' ').skip(2).filter_map(|word| word.parse::<f64>().ok()))
    };
    camera_after("mousemove 170 110 click 4");
    let mut pose = camera_after("click --repeat 30 --delay 1 4");
    while pose[2] > 0.0 {
        pose = camera_after("click --repeat 10 --delay 1 4");
    }
    assert!(pose[4] > -30.0, "{pose:?}");
    let turned = camera_after("mousedown 1 mousemove 100 110 mouseup 1");
    assert!(
        turned[..3] == pose[..3] && (turned[3] - pose[3]).rem_euclid(360.0) > 10.0,
        "{turned:?}"
    );
}
