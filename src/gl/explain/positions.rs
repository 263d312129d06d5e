//! Captures where a draw's vertices land, and says what is wrong with that.

use super::doubts::float_uniforms;
use super::report::Cause;
use super::trials::rectangle;
use crate::gl::draw::Draw;
use crate::gl::program::Linked;
use crate::gl::uniform_table::SavedUniforms;
use crate::gl::{Buffer, Context, Error, Measure, Query};
use nalgebra_glm::{Vec2, Vec4};

/// Of a larger draw, only the first so many are looked at.
const MOST_VERTICES: usize = 300_000;

/// The values of `gl_Position`, and whether those are all. There are none if it is never written.
pub(super) fn capture(gl: &Context, draw: &Draw) -> Option<(Vec<Vec4>, bool)> {
    // Which outputs are captured is fixed when a program is linked, so this takes a second one.
    let link = || {
        Linked::new(gl, &draw.program.stages, &["gl_Position".into()], &draw.program.inputs).ok()
    };
    let mut twins = gl.0.watcher.twins.borrow_mut();
    let twin = twins.entry(draw.program.record.serial).or_insert_with(link).as_ref()?;
    let mut values = SavedUniforms::default();
    draw.program.uniforms.save(draw.program, &mut values);
    twin.uniforms.restore(twin, &values);
    let corners = draw.output_corners();
    let room = if twin.geometry.is_some() {
        MOST_VERTICES
    } else {
        draw.primitives().saturating_mul(corners).min(MOST_VERTICES)
    };
    let buffer = Buffer::<Vec4>::with_length(gl, "explanation", room).ok()?;
    let query = Query::new(gl, "explanation", Measure::PrimitivesGenerated).ok()?;
    let capture = || {
        Draw { program: twin, ..draw.clone() }.capture(&buffer);
        Ok::<_, Error>(())
    };
    query.measure(capture).ok()?;
    // A raw call that follows expects the program of the last draw.
    draw.program.bind();
    let (mut positions, made) = (buffer.read(), query.wait()? as usize * corners);
    positions.truncate(made);
    Some((positions, made <= room))
}

/// For a draw that has no pixel even without any test.
pub(super) fn blame_geometry(gl: &Context, draw: &Draw) -> Cause {
    const UNWRITTEN: &str = "What it draws has no area, because `gl_Position` is never written. Set it in the vertex shader's `main`";
    let is_written = draw.program.stages.iter().any(|stage| stage.text().contains("gl_Position"));
    let Some((positions, is_whole)) = capture(gl, draw).filter(|_| is_written) else {
        return Cause::mistake(UNWRITTEN);
    };
    let Some(first) = positions.first() else {
        return Cause::mistake(
            "The geometry shader gave nothing. Call `EmitVertex` for each corner, and allow enough `max_vertices`",
        );
    };
    let corners = draw.output_corners();
    let is_number = |position: &Vec4| position.iter().all(|part| part.is_finite());
    let flat_matrix = || {
        float_uniforms(gl, draw.program)
            .into_iter()
            .find(|uniform| uniform.is_zero_matrix())
            .map(|uniform| uniform.name)
    };

    if positions.chunks(corners).all(|shape| !shape.iter().all(is_number)) {
        return Cause::mistake(match float_uniforms(gl, draw.program).iter().find(|uniform| !uniform.is_finite()) {
            Some(uniform) => format!(
                "Uniform `{}` holds NaN or infinity, and so do the positions. That comes of dividing by zero: normalising a zero vector, \
                 a camera that looks at its own place or along its `up`, or a picture of no height",
                uniform.name
            ),
            None => "Its positions are NaN or infinite. Look in the vertex data, and for a division by zero in the vertex shader".into(),
        });
    }
    let is_one_point =
        positions.iter().all(|position| position == first) && (corners > 1 || first.w == 0.0);
    if (is_one_point || positions.iter().all(|position| position.w == 0.0))
        && let Some(name) = flat_matrix()
    {
        return Cause::mistake(format!(
            "Uniform `{name}` is a zero matrix, which puts every vertex in one place. Start from `Mat4::identity()`, and scale by more than 0"
        ));
    }
    if is_one_point {
        return Cause::mistake(format!(
            "What it draws has no area: `gl_Position` is ({}, {}, {}, {}) for every vertex. Work it out from the vertex's position, \
             and check that the buffer holds those",
            first.x, first.y, first.z, first.w
        ));
    }
    if positions.iter().all(|position| position.w == 0.0) {
        return Cause::mistake(
            "Every `gl_Position` has w = 0, which is a direction and no place. Write `vec4(position, 1.0)`",
        );
    }
    let (in_view, some) = (
        positions.chunks(corners).filter(|shape| side_beyond(shape).is_none()),
        if is_whole { "Its" } else { "Its first" },
    );
    let in_view: Vec<_> = in_view.collect();
    if in_view.is_empty() {
        return Cause::of_view(format!(
            "{some} {} vertices {}",
            positions.len(),
            whereabouts(&positions)
        ));
    }
    let [_, _, width, height] = rectangle(gl, glow::VIEWPORT);
    let largest = in_view
        .iter()
        .map(|shape| area(shape).abs() * width as f32 * height as f32 / 4.0)
        .fold(0.0, f32::max);
    match largest {
        _ if in_view.iter().any(|shape| shape.iter().any(|corner| corner.w <= 0.0)) => {
            Cause::of_view(format!(
                "{some} {} vertices lie around the camera, and the triangles between them pass outside the view. {CHECK_CAMERA}",
                positions.len()
            ))
        }
        ..1e-9 if corners == 3 => Cause::of_view(
            "The triangles have no area: the corners of each lie on one line. Check the vertex data and the indices, any scale of 0, \
             and that a flat shape is not seen edge-on",
        ),
        ..1.0 if corners == 3 => Cause::of_view(
            "Each triangle in view is smaller than a pixel. Make it larger, or bring the camera closer",
        ),
        _ => Cause::of_view(
            if draw.program.stages.iter().any(|stage| stage.text().contains("discard")) {
                "It is in view, but the fragment shader's `discard` dropped every fragment. Check its condition"
            } else {
                "It passes beside the view, or between the pixels. Check where the camera looks, and any `alpha_to_coverage`"
            },
        ),
    }
}

const CHECK_CAMERA: &str =
    "Check where the camera is and looks, and that the order is `projection * view * model`";

type IsBeyond = fn(&Vec4) -> bool;

/// The sides of the view, and whether a position is beyond each.
const SIDES: [(&str, IsBeyond); 7] = [
    ("behind the camera", |p| p.w <= 0.0),
    ("left of the view", |p| p.x < -p.w),
    ("right of the view", |p| p.x > p.w),
    ("below the view", |p| p.y < -p.w),
    ("above the view", |p| p.y > p.w),
    ("nearer than the near plane", |p| p.z < -p.w),
    ("beyond the far plane", |p| p.z > p.w),
];

/// The side that all these positions are beyond, if there is one.
fn side_beyond(positions: &[Vec4]) -> Option<&'static str> {
    SIDES.iter().find(|(_, is_beyond)| positions.iter().all(is_beyond)).map(|(side, _)| *side)
}

/// Ends the sentence "Its vertices ...".
fn whereabouts(positions: &[Vec4]) -> String {
    let span = |part: &dyn Fn(&Vec4) -> f32| {
        let (low, high) = positions
            .iter()
            .map(part)
            .fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)));
        format!("{low:.2} to {high:.2}")
    };
    let side = side_beyond(positions);
    let figures = if positions.iter().any(|position| position.w <= 0.0) {
        format!("w is {}, and what is in front has more than 0", span(&|p| p.w))
    } else {
        let [x, y, z] = [0, 1, 2].map(|axis| span(&|p| p[axis] / p.w));
        format!(
            "after dividing by w, x is {x}, y is {y} and z is {z}, and the view is -1 to 1 in each"
        )
    };
    let advice = match side {
        Some(side) if side.contains("near plane") => {
            "Lower `near`, or move the camera back, and check that the order is `projection * view * model`"
        }
        Some(side) if side.contains("far plane") => {
            "Raise `far`, or bring it closer, and check that the order is `projection * view * model`"
        }
        _ => CHECK_CAMERA,
    };
    format!("all landed {}: {figures}. {advice}", side.unwrap_or("outside the view"))
}

/// A triangle's area on a screen that is 2 wide and high. It is negative if the corners go clockwise.
pub(super) fn area(shape: &[Vec4]) -> f32 {
    let [a, b, c] = shape else { return 0.0 };
    let [a, b, c]: [Vec2; 3] = [a, b, c].map(|corner| corner.xy() / corner.w);
    (b - a).perp(&(c - a)) / 2.0
}
