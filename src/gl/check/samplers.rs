//! Each sampler of a draw must find its own texture, and one that is not being drawn into.

use crate::gl::cache::Serial;
use crate::gl::glsl_type::GlslType;
use crate::gl::program::Linked;
use crate::gl::texture_object::TextureObject;
use crate::gl::uniform_table::Slot;
use crate::gl::{Context, Error, Sampling};
use glow::*;
use std::rc::Rc;

/// One sampler that has been given a unit.
#[derive(Clone, Copy)]
struct Use<'a> {
    slot: &'a Slot,
    index: usize,
    target: u32,
    unit: u32,
    given: Serial,
}

fn uses(program: &Linked) -> impl Iterator<Item = Use<'_>> {
    let samplers = program.uniforms.slots.iter().filter_map(|slot| match slot.glsl_type {
        GlslType::Sampler { target, .. } => Some((slot, target)),
        _ => None,
    });
    samplers.flat_map(|(slot, target)| {
        slot.elements.iter().enumerate().filter_map(move |(index, element)| {
            let given = element.given.get().filter(|given| given.texture != 0)?;
            Some(Use { slot, index, target, unit: given.words[0], given: given.texture })
        })
    })
}

impl Linked {
    /// The textures that its samplers will read, and how.
    pub fn textures(&self) -> impl Iterator<Item = (Rc<TextureObject>, Sampling)> {
        uses(self)
            .filter_map(|one| self.record.gl.0.bindings.borrow().texture(one.unit, one.target))
    }
}

pub(super) fn check(program: &Linked) -> Result<(), Error> {
    let (gl, mut units_seen) = (&program.record.gl, 0u64);
    let name = |one: Use| one.slot.element_name(one.index);
    for one in uses(program) {
        let is_shared = units_seen & 1 << one.unit != 0;
        units_seen |= 1 << one.unit;
        let is_rival = |other: &Use| {
            other.unit == one.unit
                && (other.given, other.slot.glsl_type) != (one.given, one.slot.glsl_type)
        };
        if is_shared && let Some(other) = uses(program).find(is_rival) {
            return Err(Error::SharedUnit {
                program: program.to_string(),
                first: name(other),
                second: name(one),
                unit: one.unit,
            });
        }
        let bound = gl.0.bindings.borrow().texture(one.unit, one.target);
        let problem = match &bound {
            None => Err(Error::DroppedTexture {
                program: program.to_string(),
                name: name(one),
                unit: one.unit,
            }),
            Some((texture, sampling)) => {
                check_texture(program, one, texture, *sampling, || name(one))
            }
        };
        if problem.is_err()
            && !has_been_rebound(gl, one, bound.map_or(0, |(texture, _)| texture.name.0.get()))
        {
            return problem;
        }
    }
    Ok(())
}

fn check_texture(
    program: &Linked,
    one: Use,
    texture: &Rc<TextureObject>,
    sampling: Sampling,
    name: impl Fn() -> String,
) -> Result<(), Error> {
    if texture.sampler_type(sampling) != one.slot.glsl_type {
        let (declared, given) = (
            one.slot.glsl_type.to_string(),
            format!("`{}`, for {}", texture.record.label, texture.sampler_type(sampling)),
        );
        return Err(Error::UniformType {
            program: program.to_string(),
            name: name(),
            declared,
            given,
        });
    }
    if texture.is_filtered() {
        texture.check_sampling(sampling)?;
    }
    let [first, last] = texture.readable_levels.get().map(|level| level as usize);
    let levels = first..=if sampling.mipmaps.is_some() { last } else { first };
    let bindings = program.record.gl.0.bindings.borrow();
    let Some((target, attachments)) =
        bindings.target.as_ref().and_then(|target| Some((target, target.attachments.upgrade()?)))
    else {
        return Ok(());
    };
    let is_drawn_into = attachments.iter().any(|attachment| {
        attachment.texture().is_some_and(|other| Rc::ptr_eq(other, texture))
            && levels.contains(&attachment.level)
    });
    // A raw call may have bound another framebuffer.
    if is_drawn_into && program.record.gl.ask(DRAW_FRAMEBUFFER_BINDING) as u32 == target.id {
        return Err(Error::FeedbackLoop {
            program: program.to_string(),
            name: name(),
            texture: texture.record.label,
            framebuffer: target.label,
        });
    }
    Ok(())
}

/// Whether a raw call has put another texture on the unit than the one that the wrappers know of.
fn has_been_rebound(gl: &Context, one: Use, known: u32) -> bool {
    let question = match one.target {
        TEXTURE_CUBE_MAP => TEXTURE_BINDING_CUBE_MAP,
        TEXTURE_2D_ARRAY => TEXTURE_BINDING_2D_ARRAY,
        TEXTURE_3D => TEXTURE_BINDING_3D,
        TEXTURE_BUFFER => TEXTURE_BINDING_BUFFER,
        TEXTURE_2D_MULTISAMPLE => TEXTURE_BINDING_2D_MULTISAMPLE,
        _ => TEXTURE_BINDING_2D,
    };
    gl.raw_calls() > 0 && {
        gl.activate_unit(one.unit);
        ![0, known].contains(&(gl.ask(question) as u32))
    }
}
