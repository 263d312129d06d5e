//! Programs that no example should be: each runs for some seconds on the headless clock.

use super::*;
use crate::gl::{Primitive, Program, Source, VertexArray};

const VERTEX: &str = "#version 330 core
uniform float x;
void main() { gl_Position = vec4(x + gl_VertexID % 2, gl_VertexID / 2, 0.0, 1.0); }";
const FRAGMENT: &str = "#version 330 core\nout vec4 pixel; void main() { pixel = vec4(1.0); }";

/// Draws a triangle at each of the places that `places` gives, and returns all that was printed.
/// The bench takes itself to be in a window, so no frame is the last.
fn output(
    fragment: Source,
    frames: u32,
    mut places: impl FnMut(&Frame) -> Vec<f32>,
) -> Result<String> {
    struct Recorder<'a>(Workbench<'a>, &'a mut String);
    impl App for Recorder<'_> {
        fn update(&mut self, seconds: f64, requests: &mut Requests) -> Result<Flow> {
            let rows = self.0.console.scrollback.view(1000, 100);
            *self.1 = rows.into_iter().map(|(_, row)| format!("{row}\n")).collect();
            self.0.update(seconds, requests)
        }

        fn draw(&mut self, frame: &Frame) -> Result<()> {
            self.0.draw(frame)
        }
    }
    let start: Start = Box::new(|gl| {
        let program = Program::new(gl, &[Source::new("test.vert", VERTEX), fragment])?;
        let triangle = VertexArray::new(gl, "triangle", &[], None)?;
        Ok(Box::new(move |frame: &Frame| {
            let draw =
                |x| program.set("x", x).and(triangle.draw(&program, Primitive::Triangles, 0..3));
            Ok(places(frame).into_iter().try_for_each(draw)?)
        }))
    });
    let mut printed = String::new();
    headless::run([256, 256], Some(frames), |gl| {
        Ok(Recorder(Workbench::new(gl, &Options::default(), 1, start)?, &mut printed))
    })?;
    Ok(printed)
}

fn remarks(places: impl FnMut(&Frame) -> Vec<f32>) -> usize {
    output(Source::new("test.frag", FRAGMENT), 600, places)
        .unwrap()
        .matches("Nothing was drawn")
        .count()
}

#[test]
fn a_picture_that_stays_empty_gets_one_remark_and_a_right_one_none() {
    assert_eq!(remarks(|_| vec![9.0]), 1);
    assert_eq!(remarks(|frame| vec![if frame.time > 5.0 { f32::NAN } else { 0.0 }]), 1);
    assert_eq!(remarks(|frame| vec![if frame.time > 5.0 { 9.0 } else { 0.0 }]), 0);
    assert_eq!(remarks(|frame| vec![if frame.time < 0.3 { 9.0 } else { 0.0 }]), 0);
    assert_eq!(remarks(|_| [vec![9.0; 50], vec![0.0]].concat()), 0);
    assert_eq!(remarks(|_| Vec::new()), 0);
}

#[test]
fn a_saved_shader_is_used_and_one_that_does_not_fit_is_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("live.frag");
    std::fs::write(&path, FRAGMENT).unwrap();
    let edits = [
        FRAGMENT.replace("1.0", "0.2"),
        FRAGMENT.replace("1.0", "oops"),
        FRAGMENT.replace("1.0); }", "more); }").replace("out", "uniform float more; out"),
    ];
    let mut reds = Vec::new();
    let printed = output(Source::open(&path).unwrap(), 240, |frame| {
        std::fs::write(
            &path,
            (frame.time as usize).checked_sub(1).map_or(FRAGMENT, |edit| &edits[edit]),
        )
        .unwrap();
        // The pixel just above and right of the middle, as the last frame left it.
        reds.push(frame.target.read()[3 * (256 * 127 + 128)]);
        vec![0.0]
    });
    let printed = printed.unwrap();
    for line in
        ["reloaded test.vert and live.frag", "live.frag:2: ", "`more`", "went back to the earlier"]
    {
        assert!(printed.contains(line), "{printed}");
    }
    assert_eq!([reds[50], reds[110]], [255, 51]);
}

#[test]
fn a_shader_that_does_not_fit_is_taken_back_however_late_it_is_first_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("live.frag");
    std::fs::write(&path, FRAGMENT).unwrap();
    let edit = FRAGMENT.replace("1.0); }", "more); }").replace("out", "uniform float more; out");
    let printed = output(Source::open(&path).unwrap(), 120, |frame| {
        std::fs::write(&path, &edit).unwrap();
        if frame.time > 1.0 { vec![0.0] } else { Vec::new() }
    });
    assert!(printed.unwrap().contains("went back to the earlier"));
}

#[test]
fn a_variable_that_could_not_be_typed_is_an_error() {
    let error = |ask: fn(&Frame) -> f32| {
        output(Source::new("test.frag", FRAGMENT), 1, |frame| vec![ask(frame)])
            .unwrap_err()
            .to_string()
    };
    assert!(error(|frame| frame.variable("Sun height", 0.0, 0.0..=1.0)).contains("lower-case"));
    assert!(
        error(|frame| frame.variable("clear", 0.0, 0.0..=1.0)).contains("a command of the console")
    );
    assert!(
        error(|frame| frame.variable("x", 2.0, 0.0..=1.0))
            .contains("the default of `x` must be 0 to 1")
    );
    assert!(
        error(|frame| frame.variable("x", f32::from(frame.switch("x", true)), 0.0..=1.0))
            .contains("different types")
    );
}
