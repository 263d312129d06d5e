//! Runs a draw again without each test in turn, to find the one that dropped its pixels.

use super::report::Cause;
use crate::gl::Context;
use crate::gl::draw::Draw;
use crate::gl::log::constant_name;
use glow::*;

/// In the order in which a triangle meets them.
const TESTS: [u32; 4] = [CULL_FACE, SCISSOR_TEST, STENCIL_TEST, DEPTH_TEST];

/// The cause, if it lies in GL's state. That is asked of the driver, since raw calls may have set it.
pub(super) fn blame_state(gl: &Context, draw: &Draw, has_fresh_depths: bool) -> Option<Cause> {
    if is_on(gl, RASTERIZER_DISCARD) {
        return Some(Cause::mistake(
            "`GL_RASTERIZER_DISCARD` is on, which drops everything. Turn it off",
        ));
    }
    let [x, y, width, height] = rectangle(gl, VIEWPORT);
    let size = gl.0.bindings.borrow().target.as_ref().map(|target| target.size);
    let is_outside = |[columns, rows]: [u32; 2]| x >= columns as i32 || y >= rows as i32;
    if width == 0
        || height == 0
        || x + width <= 0
        || y + height <= 0
        || size.is_some_and(is_outside)
    {
        return Some(Cause::mistake(format!(
            "The viewport, {width}x{height} at ({x}, {y}), covers none of the framebuffer. Bind that again, or set another"
        )));
    }

    let tests: Vec<_> = TESTS.into_iter().filter(|&test| is_on(gl, test)).collect();
    let has_pixels_with = |kept: usize| {
        tests[kept..].iter().for_each(|&test| gl.set_switch(test, false));
        let count = gl.count_samples(|| draw.issue()).and_then(|query| query.wait());
        tests.iter().for_each(|&test| gl.set_switch(test, true));
        count != Some(0)
    };
    let culprit = without_writing(gl, || {
        let first_failure = (0..=tests.len()).find(|&kept| !has_pixels_with(kept));
        match first_failure {
            // It fails with no test at all, so the cause lies in its geometry.
            Some(0) => None,
            Some(kept) => Some(tests[kept - 1]),
            // If it passes now, it has changed the stencil values itself as it failed.
            None => Some(STENCIL_TEST),
        }
    })?;
    let named = |question| constant_name(gl.ask(question) as u32);
    Some(match culprit {
        CULL_FACE => Cause::of_view(format!(
            "All its triangles were culled: each shows the side that `cull` drops ({}, where the front is {}). Either their corners are \
             listed the wrong way round, so swap two of each, or the camera is inside the shape or behind it. To see both sides, set `cull: false`",
            named(CULL_FACE_MODE),
            if gl.ask(FRONT_FACE) as u32 == CCW { "counter-clockwise" } else { "clockwise" }
        )),
        SCISSOR_TEST => {
            let [x, y, width, height] = rectangle(gl, SCISSOR_BOX);
            Cause::of_view(format!(
                "The scissor test rejected all of it: it lies outside {width}x{height} at ({x}, {y}), counted from the bottom left. \
                 Move that rectangle, or set `scissor` to `None`"
            ))
        }
        STENCIL_TEST => Cause::of_view(format!(
            "The stencil test rejected all of it: no pixel's value passes {} with the reference {}. Write those values first, \
             and after the clear, or set `stencil` to `None`",
            named(STENCIL_FUNC),
            gl.ask(STENCIL_REF)
        )),
        _ if !has_fresh_depths => Cause::mistake(
            "The depth test rejected all of it, because this frame has not cleared the depth buffer, which still holds old depths. \
             Start with `gl.clear(colour)` or `gl.clear_depth(1.0)`",
        ),
        _ => Cause::of_view(format!(
            "The depth test ({}) rejected all of it: it is hidden by what was drawn before, or by the depth that was cleared to. \
             If it lies at the very same depth, use `Compare::LessOrEqual`",
            named(DEPTH_FUNC)
        )),
    })
}

/// Does some drawing that leaves the framebuffer as it is.
fn without_writing<T>(gl: &Context, work: impl FnOnce() -> T) -> T {
    let (colour, depth, stencil) = gl.masks();
    gl.set_masks(Some([false; 4]), Some(false), Some(0));
    let result = work();
    gl.set_masks(Some(colour), Some(depth), Some(stencil));
    result
}

pub(super) fn is_on(gl: &Context, switch: u32) -> bool {
    // SAFETY: a plain call.
    unsafe { gl.functions().is_enabled(switch) }
}

pub(super) fn rectangle(gl: &Context, question: u32) -> [i32; 4] {
    let mut rectangle = [0; 4];
    // SAFETY: it is asked only for rectangles.
    unsafe { gl.functions().get_parameter_i32_slice(question, &mut rectangle) };
    rectangle
}
