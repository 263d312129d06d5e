//! What neither an X server nor Mesa can be made to do to the real binary, or to show of it.

use super::*;
use clap::Parser;
use framework::console::quote;
use framework::gl::Limits;
use tempfile::TempDir;

/// The least that OpenGL 3.3 promises, but for the samples, which a driver may lack all the same.
const LEAST: Limits = Limits { texture_size: 1024, framebuffer_size: 1024, samples: 0 };

fn program(exit_code: &Cell<ExitCode>) -> MainLoop<'_> {
    let gl = framework::app::headless::context().unwrap();
    let options = Options::parse_from(["marbles", "--headless"]);
    let mut program = MainLoop::new(&gl, &options, Vec::new(), exit_code).unwrap();
    program.console.quits_on_error = false;
    program
}

fn answer<'a>(program: &'a mut MainLoop, line: &str) -> &'a str {
    program.console.submit(line);
    while program.update_headless() != Flow::Exit {}
    program.console.last_output()
}

fn name_in(folder: &TempDir, name: &str) -> String {
    quote(folder.path().join(name).to_str().unwrap()).into()
}

/// Windows sends these on minimising.
#[test]
fn sizes_of_zero_are_passed_over() {
    let exit_code = Cell::default();
    let mut program = program(&exit_code);
    for (size, kept) in [([0, 0], [1280, 720]), ([800, 0], [1280, 720]), ([800, 600], [800, 600])] {
        program.event(&Event::Resized(size));
        program.event(&Event::Wheel(1.0));
        assert_eq!(program.update_window(0.1), Flow::Draw);
        assert_eq!(program.demo.machine.size, kept);
        assert!(
            program.demo.screen.viewpoint(&program.demo.settings, kept).orbit.distance.is_finite()
        );
    }
}

#[test]
fn the_least_that_opengl_promises_is_enough() {
    let (exit_code, folder) = (Cell::default(), TempDir::new().unwrap());
    let (mut program, file) = (program(&exit_code), name_in(&folder, "a.png"));
    program.demo.gl.lower_limits(LEAST);
    let cases = [
        (format!("count 1; focus 1; export colour {file} 4096"), "wrote"),
        (format!("texture {file}; resolution 512; window 1024 9; stats"), "driver: "),
        (format!("texture off; screenshot {file} 1024x64 console replace"), "replaced"),
        (format!("screenshot {file} 1025x64"), "1 to 1024 pixels a side on this driver"),
        ("window 1025 9".into(), "up to 1024 pixels a side"),
        ("resolution 513".into(), "up to 1023 rings and 1024 segments"),
        ("resolution 1024 1024".into(), "up to 1023 rings and 1024 segments"),
        ("resolution".into(), "resolution 512 1024"),
    ];
    for (line, expected) in cases {
        let said = answer(&mut program, &line);
        assert!(said.contains(expected), "{line}: {said}");
    }
}

#[test]
fn a_first_scene_that_cannot_be_made_is_reported_once_and_a_smaller_one_follows() {
    let exit_code = Cell::default();
    let mut program = program(&exit_code);
    program.demo.gl.lower_limits(Limits { texture_size: 64, ..LEAST });
    while !program.console.has_failed() {
        program.update_window(0.1);
    }
    program.console.print("quiet");
    (0..50).for_each(|_| _ = program.update_window(0.1));
    assert_eq!(program.console.last_output(), "quiet");
    answer(&mut program, "resolution 16; wait 0");
    assert_eq!(program.demo.screen.planets.iter().count(), 48);
}

#[test]
fn the_status_line_counts_files_and_names_the_way_out() {
    let (exit_code, folder) = (Cell::default(), TempDir::new().unwrap());
    let mut program = program(&exit_code);
    program.console.submit(&format!("count 2; export all {} 8", name_in(&folder, "all")));
    while !program.console.last_output().contains("wrote") {
        program.update_headless();
    }
    for advice in ["`cancel` stops it", "then closing; Escape cancels"] {
        let status = &guide::overlay(&mut program.demo, &program.console, None).unwrap().status;
        assert_eq!(*status, format!("exporting 2 of 8, 0% · {advice}"));
        program.may_close();
    }
}

#[test]
fn holding_a_key_is_one_step_to_undo() {
    let exit_code = Cell::default();
    let mut program = program(&exit_code);
    let mut hold = |line: &str| {
        program.console.bind(Key::Character('r'), line);
        for repeat in (0..33).map(|press| press > 0) {
            program.event(&Event::KeyDown(KeyPress { repeat, ..Key::Character('r').into() }));
        }
        answer(&mut program, "seed").to_owned()
    };
    let first = hold("reseed");
    assert_ne!(hold("reseed; toggle lod"), first);
    assert_eq!(answer(&mut program, "undo; seed"), first);
    assert_eq!(answer(&mut program, "undo; seed"), "seed 1");
}

#[test]
fn a_dropped_scene_is_loaded_and_a_map_is_offered() {
    let (exit_code, folder) = (Cell::default(), TempDir::new().unwrap());
    let mut program = program(&exit_code);
    let (scene, map) = (name_in(&folder, "a; b.png"), name_in(&folder, "it's.png"));
    answer(
        &mut program,
        &format!("count 1; seed 8; screenshot {scene} 8x8; export height {map} 8; reset"),
    );
    program.file_dropped(&folder.path().join("a; b.png"));
    answer(&mut program, "");
    assert_eq!(answer(&mut program, "seed"), "seed 8");

    program.demo.machine.headless = false;
    program.file_dropped(&folder.path().join("it's.png"));
    assert_eq!(program.console.editor().text(), format!("heightmap {map}"));
    program.event(&Event::Text("; texture ".into()));
    program.file_dropped(&folder.path().join("it's.png"));
    assert_eq!(program.console.editor().text(), format!("heightmap {map}; texture {map}"));
}

#[test]
fn a_newcomer_is_greeted_with_lines_that_work_and_the_keys_follow_the_scene() {
    let exit_code = Cell::default();
    let mut program = program(&exit_code);
    let rows = program.console.scrollback.view(200, 9).into_iter().rev();
    let tries =
        rows.filter_map(|(_, row)| Some(row.strip_prefix("  ")?.split("  ").next()?.to_owned()));
    let (tries, folder) = (tries.collect::<Vec<_>>(), TempDir::new().unwrap());
    assert_eq!(tries.len(), 3);
    let hints = |program: &MainLoop| guide::hints(&program.console, &program.demo).join(", ");
    assert!(hints(&program).starts_with("F1: console, click: visit, R: new planets"));
    answer(
        &mut program,
        &tries.join("; ").replace("planet.glb", &(name_in(&folder, "a.glb") + " 8")),
    );
    assert!(!program.console.has_failed());
    answer(&mut program, "focus 1; unbind r; bind space reseed");
    assert!(hints(&program).starts_with("F1: console, Esc: back, Space: new planets"));
}
