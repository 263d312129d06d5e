//! The mistakes that GL would answer with a wrong picture, or by reading memory that is not there.
//! None of this is needed to understand the GL calls.

mod bindings;
mod block;
mod declarations;
mod samplers;

pub(super) use bindings::{Bindings, Target};
pub(super) use block::Block;
pub(super) use declarations::{is_declared, source, unfed_input};

use super::draw::Draw;
use super::program::Linked;
use super::{Attribute, Error, Primitive, VertexArray, log};

/// Everything that a draw will read must be there, and be what the shaders expect.
pub(super) fn draw(draw: &Draw) -> Result<(), Error> {
    let Draw { vertex_array, program, .. } = *draw;
    bounds(draw)?;
    if vertex_array.fits.get() != program.record.serial {
        inputs(vertex_array, program)?;
        vertex_array.fits.set(program.record.serial);
    }
    if !program.uniforms.is_complete.get() {
        declarations::all_are_set(program)?;
        program.uniforms.is_complete.set(true);
    }
    primitive(draw.primitive, program)?;
    program.uniforms.blocks.iter().try_for_each(|block| block.check_buffer(program))?;
    samplers::check(program)
}

fn bounds(Draw { vertex_array, range, instances, .. }: &Draw) -> Result<(), Error> {
    // glow takes counts, and the place in the index buffer, as an `i32` of bytes.
    const MOST: usize = i32::MAX as usize / size_of::<u32>();
    let (label, length) =
        (vertex_array.record.label, vertex_array.length.unwrap_or(MOST).min(MOST));
    if range.start > range.end || range.end > length {
        return Err(Error::Range { label, start: range.start, end: range.end, length });
    }
    let instances = instances.unwrap_or(1);
    if instances > MOST {
        return Err(Error::Limit { label, what: "instances", given: instances, limit: MOST });
    }
    let is_short = |attribute: &&Attribute| {
        attribute.divisor > 0 && instances.div_ceil(attribute.divisor as usize) > attribute.length
    };
    match vertex_array.attributes.iter().find(is_short) {
        Some(&Attribute { name, length, .. }) => Err(Error::Instances { name, length, instances }),
        None => Ok(()),
    }
}

/// GL would feed a missing input with zeros, and pad, cut or misread one of another type.
fn inputs(vertex_array: &VertexArray, program: &Linked) -> Result<(), Error> {
    for input in &program.inputs {
        let (program, name, location) = (program.to_string(), input.name.clone(), input.location);
        let found = vertex_array.attributes.iter().find(|attribute| attribute.location == location);
        let Some(attribute) = found.filter(|attribute| attribute.name == name) else {
            let found = found.map_or("nothing".into(), |other| format!("`{}`", other.name));
            return Err(Error::MissingAttribute { program, name, location, found });
        };
        if attribute.glsl_type() != input.glsl_type {
            let (declared, given) =
                (input.glsl_type.to_string(), attribute.glsl_type().to_string());
            return Err(Error::AttributeType { program, name, declared, given });
        }
    }
    Ok(())
}

fn primitive(given: Primitive, program: &Linked) -> Result<(), Error> {
    let family = match given {
        Primitive::LinesAdjacency | Primitive::LineStripAdjacency => glow::LINES_ADJACENCY,
        Primitive::TrianglesAdjacency | Primitive::TriangleStripAdjacency => {
            glow::TRIANGLES_ADJACENCY
        }
        _ => [glow::POINTS, glow::LINES, glow::TRIANGLES][given.corners() - 1],
    };
    match program.geometry.filter(|geometry| geometry.input != family) {
        Some(geometry) => Err(Error::GeometryInput {
            program: program.to_string(),
            wanted: log::mode_name(geometry.input),
            given,
        }),
        None => Ok(()),
    }
}
