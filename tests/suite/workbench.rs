//! What `app::run` gives every program: its options, its console and its remarks.

use crate::harness::*;

fn run(folder: &Folder, name: &str, arguments: &[&str]) -> Outcome {
    outcome(
        folder
            .command(example(name))
            .args(["--size", "160x90", "--screenshot", "last.png"])
            .args(arguments),
    )
}

#[test]
fn each_mistake_on_a_cube_is_named_once_without_being_asked() {
    let folder = Folder::new();
    for (mistake, cause) in [
        ("winding", "is inside out"),
        ("inside", "All its triangles were culled"),
        ("away", "all landed behind the camera"),
        ("order", "`projection * view * model`"),
        ("near", "nearer than the near plane"),
        ("far", "beyond the far plane"),
        ("zero", "Uniform `model` is a zero matrix"),
        ("nan", "Uniform `view_projection` holds NaN"),
        ("degrees", "for 60 degrees write `60_f32.to_radians()`"),
        ("depth", "has not cleared the depth buffer"),
        ("stencil", "The stencil test rejected all of it"),
        ("scissor", "The scissor test rejected all of it"),
        ("clear_last", "cleared after it was drawn"),
        ("dropped", "sampler `map`"),
    ] {
        let ran = run(&folder, "08_black_screen", &["-c", &format!("mistake {mistake}")]);
        assert_eq!(ran.err.matches(cause).count(), 1, "{mistake}: {}", ran.err);
        assert_eq!((ran.code, ran.out.as_str()), (Some(i32::from(mistake == "dropped")), ""));
    }
}

#[test]
fn explain_counts_the_pixels_that_the_picture_has() {
    let folder = Folder::new();
    let ran = run(&folder, "01_triangle", &["--explain"]);
    let picture = folder.open("last.png");
    let count = picture.pixels().filter(|pixel| *pixel != picture.get_pixel(0, 0)).count();
    assert_eq!(
        ran.out,
        format!(
            "draw 1: `triangle`, 1 triangle with triangle.vert and triangle.frag, into `picture`: {count} pixels\n"
        )
    );
    let ran = run(&folder, "30_instancing", &["--explain", "-c", "rocks 0"]);
    assert!(
        ran.out.contains("draw 2: ") && ran.out.contains("0 instances") && ran.err.is_empty(),
        "{}",
        ran.out
    );
}

#[test]
fn variables_are_set_checked_and_reset_and_screenshots_show_each_step() {
    let folder = Folder::new();
    let line =
        "screenshot a; mistake; mistake DEGREES; screenshot b.png; reset; screenshot; objects";
    let ran = run(&folder, "08_black_screen", &["-c", line]);
    assert!(
        ran.out.starts_with("wrote a.png\nmistake none\nwrote b.png\nwrote screenshot.png\n"),
        "{}",
        ran.out
    );
    assert!(
        ran.out.lines().any(|line| line.split_whitespace().eq(["Texture", "map", "1", "1398100"])),
        "{}",
        ran.out
    );
    let [a, b, reset, last] =
        ["a.png", "b.png", "screenshot.png", "last.png"].map(|name| folder.open(name));
    assert!(a != b && a == reset && a == last);

    folder.write("mine.png", "mine");
    for (arguments, cause) in [
        (&["-c", "bloom 2"][..], "bloom must be 0 to 1, not `2`"),
        (&["-c", "blom 1"], "bloom"),
        (&["-c", "screenshot mine.png"], "add `replace`"),
        (&["-c"], "-c needs a line"),
        (&["--size", "0x9"], "the width must be"),
        (&["--call"], "--calls"),
    ] {
        let ran = run(&folder, "39_bloom", arguments);
        assert!(ran.code == Some(1) && ran.err.contains(cause), "{arguments:?}: {}", ran.err);
    }
    assert!(folder.open("last.png") == last && folder.text("mine.png") == "mine");
}

#[cfg(target_os = "linux")]
#[test]
fn in_a_window_the_console_takes_the_keys_and_a_change_that_fails_is_taken_back() {
    use crate::xvfb::{Screen, eventually};
    let mut screen = Screen::of_example("08_black_screen", "When");
    let shot = |name: &str| {
        screen.enter(&format!("screenshot {name}"));
        screen.expect("wrote");
        screen.folder.open(name)
    };
    screen.keys("F1");
    let first = shot("a.png");
    screen.keys("Right Left Left");
    screen.enter("mistake dropped");
    screen.expect("went back to the earlier mistake");
    assert!(shot("b.png") == first);

    screen.enter("mistake away");
    screen.expect("Nothing was drawn");
    screen.enter("reset; console off; explain");
    screen.expect("draw 1: ");
    let lower_half = || image::imageops::crop_imm(&screen.grab(), 0, 260, 800, 200).to_image();
    let still = image::imageops::crop_imm(&first, 0, 260, 800, 200).to_image();
    eventually("the cube", || (lower_half() == still).then_some(()));
    screen.xdotool("keydown Left");
    eventually("a turn", || (lower_half() != still).then_some(()));
    screen.xdotool("keyup Left");
    screen.keys("F1");
    screen.enter("quit");
    assert_eq!(screen.exit_code(), Some(0));
}
