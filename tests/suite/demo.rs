//! The `marbles` binary, without a window.

use crate::harness::*;

#[test]
fn forty_eight_marbles_share_five_buffers_and_a_reseed_uploads_heights_alone() {
    let out = Folder::new().run("stats; reseed 2; stats; count 50; stats; relief 0.2; clock 3; stats; topology strip; stats");
    assert_eq!(figures(&out, "shared_buffers"), [5.0; 5]);
    assert_eq!(figures(&out, "height_buffers"), [48.0, 48.0, 50.0, 50.0, 50.0]);
    assert_eq!(figures(&out, "vaos"), figures(&out, "height_buffers"));
    let one_marble = 257.0 * 513.0 * 2.0;
    assert_eq!(
        figures(&out, "height_bytes_uploaded"),
        [48.0, 96.0, 98.0, 98.0, 98.0].map(|n| n * one_marble)
    );
    let shared = figures(&out, "shared_bytes_uploaded");
    assert!(shared[0] == shared[3] && shared[4] > shared[3]);
}

#[test]
fn many_changes_cost_one_piece_of_work() {
    let out = Folder::new()
        .run("count 10000; resolution 2048; reseed; reseed; count 2; resolution 4; stats");
    assert_eq!(figures(&out, "height_bytes_uploaded"), [2.0 * 45.0 * 2.0]);
}

#[test]
fn the_same_commands_give_the_same_bytes_on_any_number_of_threads() {
    let folder = Folder::new();
    for (threads, name) in [("1", "a"), ("5", "b")] {
        let line =
            format!("{SMALL}; hud on; wait 3; console; help; screenshot {name} console; clock");
        let ran = outcome(folder.headless(&line).env("RAYON_NUM_THREADS", threads));
        assert!(ran.out.ends_with("clock 0.05\n"), "{}{}", ran.out, ran.err);
    }
    assert!(folder.read("a.png") == folder.read("b.png"));
    assert_eq!(
        image::open(folder.path("a.png")).unwrap().color(),
        image::ColorType::Rgb8,
        "it must be opaque"
    );
}

#[test]
fn each_variable_changes_the_picture() {
    let changes = [
        SMALL,
        "seed 2",
        "count 5",
        "resolution 6",
        "resolution 200; octaves 2",
        "frequency 3",
        "lacunarity 3",
        "gain 0.9",
        "relief 0.3",
        "clock 4",
        "wait 1s",
        "camera 30 10 12",
        "wireframe on",
    ];
    let pictures = Folder::new().pictures(changes);
    for (pair, change) in pictures.windows(2).zip(&changes[1..]) {
        assert!(likeness(&pair[0], &pair[1]) < 45.0, "{change}");
    }
}

#[test]
fn topology_simd_and_a_stopped_clock_leave_the_picture_alone() {
    let [first, strip, baseline, later] =
        Folder::new().pictures([SMALL, "topology strip", "simd baseline", "animate off; wait 5"]);
    assert!(likeness(&first, &strip) > 50.0 && likeness(&first, &baseline) > 45.0);
    assert_eq!(baseline, later);
}

#[test]
fn bad_input_gets_a_message_that_names_the_cause() {
    let folder = Folder::new();
    let cases = [
        ("count 0", "-c:1: count must be a whole number from 1 to 10000, not `0`"),
        ("count 1,000", "no comma"),
        ("count 1 000", "no comma or space"),
        ("relief 0,1", "a dot for decimals"),
        ("wireframe 0,1", "must be on or off, not `0,1`\n"),
        ("resolution 3840x2160", "`window 3840 2160`"),
        ("screenshot 1920 1080", "such as 1920x1080"),
        ("resolution 1", "rings must be"),
        ("resolution 2 048", "no comma or space"),
        ("seed −5", "a seed is a word"),
        ("seed -1", "a seed is a word"),
        ("seed “abc”", "curly quote"),
        ("resed", "did you mean `reseed`?"),
        ("simd altivec", "simd must be auto"),
        ("count 10000", "lower `count` or `resolution`"),
        ("budget 1; wait", "the budget is 1"),
        ("screenshot nowhere/a.png", "there is no folder nowhere"),
        ("screenshot a.jpg", "must end in .png"),
        ("screenshot my picture.png", "in quotes"),
        ("version now", "usage: version"),
    ];
    cases.into_iter().for_each(|(line, cause)| folder.refuse(line, cause));
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_headless_run_ends_at_the_first_error_or_at_quit_and_wrong_usage_is_2() {
    let folder = Folder::new();
    let ran = outcome(folder.headless("echo one").args(["-c", "oops", "-c", "echo two"]));
    assert_eq!((ran.code, ran.out.as_str(), &ran.err[..6]), (Some(1), "one\n", "-c:2: "));
    assert_eq!(folder.run("echo one; quit; oops"), "one\n");
    for arguments in [["--size", "0x0"], ["--size", "big"], ["--frobnicate", "now"]] {
        assert_eq!(outcome(folder.command(MARBLES).args(arguments)).code, Some(2));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_or_an_old_driver_it_says_what_to_do() {
    let folder = Folder::new();
    let ran = outcome(&mut folder.command(MARBLES));
    assert!(
        ran.code == Some(1)
            && ran.err.contains("no X11 or Wayland display")
            && ran.err.contains("--headless"),
        "{}",
        ran.err
    );
    let mesa = "/usr/share/glvnd/egl_vendor.d/50_mesa.json";
    for vendor in [mesa, "none.json"] {
        let ran = outcome(
            folder
                .headless("wait")
                .env("MESA_GL_VERSION_OVERRIDE", "3.2")
                .env("__EGL_VENDOR_LIBRARY_FILENAMES", vendor),
        );
        assert!(
            ran.code == Some(1) && ran.err.contains("OpenGL 3.3") && ran.err.contains("driver"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_name_that_the_program_picks_never_overwrites() {
    let folder = Folder::new();
    folder.write("marbles-1.png", "mine");
    assert!(folder.run(&format!("{SMALL}; screenshot 64x48")).ends_with("wrote marbles-1-2.png\n"));
    assert_eq!(
        (folder.read("marbles-1.png"), folder.open("marbles-1-2.png").dimensions()),
        (b"mine".into(), (64, 48))
    );
}

#[test]
fn marbles_out_of_view_cost_no_draw_call_and_looks_make_no_noise() {
    let out = Folder::new().run(
        "preset planets; resolution 16; stats; sea 0.1; palette moon; relief 0.2; camera 0 0 1 0 0 -999; stats",
    );
    assert!(figures(&out, "draw_calls")[0] > 48.0);
    assert_eq!(
        (figures(&out, "draw_calls")[1], figures(&out, "triangles")[1]),
        (1.0, 0.0),
        "only the stars"
    );
    assert_eq!(
        figures(&out, "height_bytes_uploaded")[0],
        figures(&out, "height_bytes_uploaded")[1]
    );
}

#[test]
fn timing_commands_print_their_figures() {
    let out = Folder::new().run(&format!("{SMALL}; time reseed 5; timedemo 3"));
    assert!(
        out.contains("seed 5\ntime_ms: ")
            && figures(&out, "frame_ms").len() == 1
            && figures(&out, "frames") == [3.0]
    );
}

#[test]
fn what_is_in_range_is_taken_and_what_is_reported_is_what_holds() {
    let folder = Folder::new();
    for (pair, has_advice) in [("640 639", true), ("2048 3", false), ("1920 1080", true)] {
        let out = folder.run(&format!("count 1; resolution {pair}; resolution"));
        assert!(out.ends_with(&format!("resolution {pair}\n")), "{out}");
        assert_eq!(out.contains(&format!("`window {pair}`")), has_advice, "{out}");
    }
    assert!(folder.run(&format!("{SMALL}; screenshot 001 40x30")).ends_with("wrote 001.png\n"));
    let out =
        folder.run("preset planets; count 1; look 42 -65 1.01; camera; stand 42 -65 90; camera");
    assert!(out.ends_with("camera above 42 -65 1.01\ncamera above 42 -65 0 90 0\n"), "{out}");
}

#[test]
fn a_comment_that_looks_like_a_value_gets_a_hint() {
    let folder = Folder::new();
    for line in ["seed #42", "reseed #42", "pin 3 #42"] {
        assert!(folder.run(line).starts_with("`#` begins a comment. To use #42 as"), "{line}");
    }
    folder.write("a.txt", "#heading\ncount 3 #three\nseed # prints it\nseed '#42'");
    assert_eq!(folder.run("exec a.txt"), "seed 1\n");
}

#[test]
fn help_names_every_key_and_mouse_action_and_follows_the_bindings() {
    let folder = Folder::new();
    assert!(folder.run("help").contains("`help keys`"));
    let keys = folder.run("unbind r; bind n reseed; help keys");
    for name in ["Tab", "Ctrl+Z", "Drag", "Click", "Escape", "W, A, S, D", "F1 ", "F12", "N     "] {
        assert!(keys.contains(&format!("\n  {name}")), "{name}: {keys}");
    }
    assert!(!keys.contains("\n  R "));
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_was_ignored_stays_ignored_and_another_says_what_it_stopped() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;
    let folder = Folder::new();
    for (ignored, sent, code) in [("HUP", "-HUP", 0), ("INT", "-INT", 0), ("HUP", "-TERM", 130)] {
        // It cannot end before its output is read, since that is more than a pipe holds.
        let line = format!("echo go; {}echo end", "help keys; ".repeat(1000));
        let script = format!("trap '' {ignored}; exec \"$0\" --headless -c \"$1\"");
        let mut shell = folder.command("sh");
        shell.args(["-c", &script, MARBLES, &line]).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut demo = shell.spawn().unwrap();
        let mut out = BufReader::new(demo.stdout.take().unwrap()).lines();
        assert_eq!(out.next().unwrap().unwrap(), "go");
        outcome(folder.command("kill").args([sent, &demo.id().to_string()]));
        assert_eq!(out.last().unwrap().unwrap() == "end", code == 0);
        let ended = demo.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(code));
        assert_eq!(ended.stderr.starts_with(b"interrupted; not done: `help keys`"), code == 130);
    }
}
