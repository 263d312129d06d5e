//! Runs a program with no display: no events, a steady clock, and a target off screen.

use super::{App, Flow, Requests, draw_frame, platform};
use crate::Result;
use crate::gl::{Context, Framebuffer};
use crate::input::Input;

/// The seconds that pass with each frame, so that every run gives the same pictures.
pub const FRAME_SECONDS: f64 = 1.0 / 60.0;

/// A context with nothing to draw into yet; make a [`Framebuffer`] for that.
/// A thread can have one context at a time. On Windows and macOS it comes from a hidden window, so a
/// process gets only one, and on macOS only its main thread may ask.
pub fn context() -> Result<Context> {
    platform::open_without_window()
}

/// Runs the program until it exits, or for so many updates, and returns the last frame.
pub fn run<A: App>(
    size: [u32; 2],
    updates: Option<u32>,
    start: impl FnOnce(&Context) -> Result<A>,
) -> Result<Framebuffer> {
    let gl = context()?;
    let mut target = Framebuffer::new(&gl, size, 1)?;
    let mut app = start(&gl)?;
    let mut input = Input::default();
    input.seconds = FRAME_SECONDS as f32;
    for update in 0..updates.unwrap_or(u32::MAX) {
        let mut requests = Requests::default();
        let flow = app.update(if update == 0 { 0.0 } else { FRAME_SECONDS }, &mut requests)?;
        if flow == Flow::Exit {
            break;
        }
        if let Some(size) = requests.size {
            target = Framebuffer::new(&gl, size, 1)?;
        }
        if flow == Flow::Draw {
            draw_frame(
                &mut app,
                &gl,
                &target,
                1.0,
                (f64::from(update) * FRAME_SECONDS) as f32,
                &input,
            )?;
        }
    }
    gl.check()?;
    Ok(target)
}
