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
        ("resolution 1920x1080", "`window 1920 1080`"),
        ("resolution 800 600", "`window 800 600`"),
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
        "resolution 16; stats; sea 0.1; palette moon; relief 0.2; camera 0 0 1 0 0 -999; stats",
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
