//! Mistakes that leave pixels, and the wrong ones.

use super::positions::{area, capture};
use super::trials::is_on;
use crate::gl::draw::Draw;
use crate::gl::glsl_type::{GlslType, Scalar};
use crate::gl::program::Linked;
use crate::gl::{Attachment, Context};
use glow::HasContext;
use nalgebra_glm::{Mat4, Vec4};

/// A larger mesh is not looked at for being inside out, since capturing it would take too long.
const MOST_TRIANGLES: usize = 20_000;

pub(super) fn about(
    gl: &Context,
    draw: &Draw,
    is_empty: bool,
    has_fresh_depths: bool,
) -> Vec<String> {
    let (label, mut doubts) = (draw.vertex_array.record.label, Vec::new());
    for uniform in float_uniforms(gl, draw.program) {
        if let Some(degrees) = uniform.degrees_taken_for_radians() {
            doubts.push(format!(
                "Uniform `{}` has a field of view of {degrees} radians. Angles are in radians, so for {degrees} degrees write \
                 `{degrees}_f32.to_radians()`",
                uniform.name
            ));
        }
    }
    if is_empty {
        return doubts;
    }
    for (texture, sampling) in draw.program.textures() {
        let name = texture.record.label;
        if !texture.has_pixels.get() && texture.buffer.is_none() && gl.raw_calls() == 0 {
            doubts.push(format!("Texture `{name}` is read, and was never given pixels. Call `fill`, or draw into it first"));
        } else if sampling.mipmaps.is_some()
            && texture.readable_levels.get()[1] > 0
            && !texture.has_made_mipmaps.get()
        {
            doubts.push(format!("Texture `{name}` is read with mipmaps that were never made. Call `generate_mipmaps` once it has its pixels"));
        }
    }
    if let Some(doubt) = missing_attachment(gl, draw) {
        doubts.push(doubt);
    } else if !has_fresh_depths
        && is_on(gl, glow::DEPTH_TEST)
        && gl.cache().depth_write.0 == Some(true)
        && gl.ask(glow::DEPTH_FUNC) as u32 != glow::ALWAYS
    {
        doubts.push("The depth test is on, and this frame has not cleared the depth buffer, so old depths hide things. Start with `gl.clear(colour)`".into());
    }
    if is_inside_out(gl, draw) {
        doubts.push(format!(
            "`{label}` is inside out: all its triangles that face the camera were culled, and its far side shows. Their corners are listed \
             the wrong way round, so swap two of each, or a matrix mirrors it or is transposed"
        ));
    }
    doubts
}

/// GL passes every fragment when a test has no buffer to look in.
fn missing_attachment(gl: &Context, draw: &Draw) -> Option<String> {
    let target = gl.0.bindings.borrow().target.clone()?;
    let attachments = target.attachments.upgrade().filter(|all| !all.is_empty())?;
    let depths = attachments.iter().map(Attachment::format).find(|format| format.is_depth());
    let (test, pixel) = match depths.map(|format| format.channels) {
        Some(glow::DEPTH_STENCIL) => return None,
        _ if is_on(gl, glow::STENCIL_TEST) => ("stencil", "DepthStencil"),
        // A quad that covers the picture cannot hide a part of itself.
        None if is_on(gl, glow::DEPTH_TEST) && draw.primitives() > 2 => ("depth", "Depth"),
        _ => return None,
    };
    (gl.ask(glow::DRAW_FRAMEBUFFER_BINDING) as u32 == target.id).then(|| {
        format!(
            "The {test} test is on, and `{}` has no {test} buffer, so everything passes. Attach an `Attachment::renderbuffer::<{pixel}>`",
            target.label
        )
    })
}

/// A closed shape covers as much of the screen with its front as with its back, and the front is nearer.
fn is_inside_out(gl: &Context, draw: &Draw) -> bool {
    // Whoever changes the culled side or the winding means to, as for an outline.
    let culls_backs = is_on(gl, glow::CULL_FACE)
        && [glow::CULL_FACE_MODE, glow::FRONT_FACE].map(|name| gl.ask(name) as u32)
            == [glow::BACK, glow::CCW];
    let one = Draw { instances: None, ..draw.clone() };
    if !culls_backs
        || draw.output_corners() != 3
        || !(4..=MOST_TRIANGLES).contains(&one.primitives())
    {
        return false;
    }
    let positions = capture(gl, &one).map(|(positions, _)| positions).unwrap_or_default();
    // Only in perspective does w tell near from far, however depths are mapped.
    if positions.iter().any(|position| position.w <= 0.0)
        || positions.iter().all(|position| position.w == 1.0)
    {
        return false;
    }
    let sum = |term: &dyn Fn(&[Vec4]) -> f32| {
        positions.chunks(3).map(|shape| f64::from(term(shape))).sum::<f64>()
    };
    let nearness = |shape: &[Vec4]| shape.iter().map(|corner| corner.w.recip()).sum::<f32>();
    let is_closed = sum(&area).abs() < 1e-4 * sum(&|shape| area(shape).abs());
    let lead_of_front = sum(&|shape| area(shape) * nearness(shape))
        / sum(&|shape| area(shape).abs() * nearness(shape));
    is_closed && lead_of_front < -1e-3
}

/// A uniform of floats, or such a member of a block.
pub(super) struct FloatUniform {
    pub name: String,
    columns: usize,
    values: Vec<f32>,
}

pub(super) fn float_uniforms(gl: &Context, program: &Linked) -> Vec<FloatUniform> {
    let mut all = Vec::new();
    for slot in &program.uniforms.slots {
        let GlslType::Numbers { scalar: Scalar::Float, columns, .. } = slot.glsl_type else {
            continue;
        };
        let values = |index| slot.read(program, index).into_iter().map(f32::from_bits).collect();
        all.extend((0..slot.elements.len()).map(|index| FloatUniform {
            name: slot.element_name(index),
            columns,
            values: values(index),
        }));
    }
    for block in &program.uniforms.blocks {
        let bound = block
            .binding
            .get()
            .and_then(|binding| gl.0.bindings.borrow().uniform_buffer(binding.point));
        let Some((buffer, start, contents)) = bound else { continue };
        let mut floats = vec![0.0; contents.bytes / 4];
        gl.bind_buffer(glow::COPY_READ_BUFFER, Some(&buffer));
        // SAFETY: GL writes exactly the slice.
        unsafe {
            gl.functions().get_buffer_sub_data(
                glow::COPY_READ_BUFFER,
                start as i32,
                bytemuck::cast_slice_mut(&mut floats),
            )
        };
        for member in &block.members {
            let GlslType::Numbers { scalar: Scalar::Float, rows, columns } = member.glsl_type
            else {
                continue;
            };
            let column = |index: usize| {
                floats.iter().skip((member.offset + index * member.matrix_stride) / 4).take(rows)
            };
            all.push(FloatUniform {
                name: format!("{}.{}", block.name, member.name),
                columns,
                values: (0..columns).flat_map(column).copied().collect(),
            });
        }
    }
    all
}

impl FloatUniform {
    pub fn is_finite(&self) -> bool {
        self.values.iter().all(|value| value.is_finite())
    }

    /// A matrix that only moves things to one place counts too.
    pub fn is_zero_matrix(&self) -> bool {
        let turning = if self.columns == 4 { self.values.len() / 4 * 3 } else { self.values.len() };
        self.columns > 1 && self.values[..turning].iter().all(|&value| value == 0.0)
    }

    /// A perspective matrix scales y by 1 / tan(angle / 2), and still does with a view and a model
    /// multiplied in. This looks for the scale that a round number of degrees would give as radians.
    fn degrees_taken_for_radians(&self) -> Option<u32> {
        let matrix = (self.values.len() == 16).then(|| Mat4::from_column_slice(&self.values))?;
        let row = |index: usize| matrix.fixed_view::<1, 3>(index, 0).norm();
        let gives = |angle: f32| (row(1) / row(3) * (angle / 2.0).tan().abs() - 1.0).abs() < 2e-5;
        // A model that is stretched along one axis may give any scale, but seldom keeps these square.
        let along = matrix.fixed_view::<1, 3>(1, 0).dot(&matrix.fixed_view::<1, 3>(3, 0));
        if along.abs() > 1e-4 * row(1) * row(3) {
            return None;
        }
        let is_plausible = (1..180).any(|degrees| gives((degrees as f32).to_radians()));
        (20..=120).step_by(5).find(|&degrees| gives(degrees as f32) && !is_plausible)
    }
}
