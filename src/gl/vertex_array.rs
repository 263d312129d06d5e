//! Which buffer feeds which input of a vertex shader.

use super::cache::Serial;
use super::ledger::Record;
use super::{Attribute, Context, Error, IndexBuffer, Kind, log};
use glow::HasContext;
use std::cell::Cell;
use std::rc::Rc;

/// OpenGL 3.3 promises this many attribute locations.
const LOCATIONS: usize = 16;

/// A vertex array object, or VAO. It holds no data, only a note of where each attribute comes
/// from, so a thousand of them can share one buffer.
pub struct VertexArray {
    name: glow::VertexArray,
    pub(super) attributes: Vec<Attribute>,
    pub(super) indices: Option<Rc<IndexBuffer>>,
    /// How many indices, or else vertices, there are to draw. With no buffer of either, any number.
    pub(super) length: Option<usize>,
    /// The last program whose inputs were found to fit.
    pub(super) fits: Cell<Serial>,
    /// The count of raw calls when its index buffer was last bound.
    raw_calls: Cell<u64>,
    pub(super) record: Record,
}

impl VertexArray {
    /// Checks that the buffers belong together, and records them: `glGenVertexArrays`,
    /// `glBindVertexArray`, and for each attribute `glBindBuffer`, `glVertexAttribPointer` and
    /// `glEnableVertexAttribArray`.
    ///
    /// With no attributes it draws any range, for shaders that work from `gl_VertexID` alone.
    pub fn new(
        gl: &Context,
        label: &'static str,
        attributes: &[Attribute],
        indices: Option<&Rc<IndexBuffer>>,
    ) -> Result<Self, Error> {
        check_locations(attributes)?;
        let vertices = count_vertices(attributes)?;
        if let Some((index, vertices)) = indices.and_then(|indices| indices.largest).zip(vertices)
            && index as usize >= vertices
        {
            return Err(Error::IndexOutOfRange { index, vertices });
        }
        let vertex_array = Self {
            // SAFETY: a plain call.
            name: unsafe { gl.functions().create_vertex_array() }.map_err(Error::Driver)?,
            attributes: attributes.to_vec(),
            indices: indices.cloned(),
            length: indices.map(|indices| indices.length).or(vertices),
            fits: Cell::new(0),
            raw_calls: Cell::new(u64::MAX),
            record: Record::new(gl, Kind::VertexArray, label),
        };
        vertex_array.bind();
        attributes.iter().for_each(Attribute::record);
        Ok(vertex_array)
    }

    pub(super) fn bind(&self) {
        let gl = &self.record.gl;
        // SAFETY: every index names a vertex that every buffer has, and the buffers are kept alive.
        unsafe {
            if gl.cache().vertex_array.changes_to(self.record.serial) {
                gl.functions().bind_vertex_array(Some(self.name));
                log::annotate(self.record.label);
            }
            // The bound vertex array takes in any index buffer that is bound, by a raw call too.
            if let Some(indices) = &self.indices
                && self.raw_calls.replace(gl.raw_calls()) != gl.raw_calls()
            {
                gl.functions().bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices.object.name));
            }
        }
    }

    /// The number by which GL knows it.
    pub fn id(&self) -> u32 {
        self.name.0.get()
    }

    /// The role, GL number and size in bytes of each buffer that it reads.
    pub fn buffers(&self) -> impl Iterator<Item = (&'static str, u32, usize)> {
        let attributes =
            self.attributes.iter().map(|attribute| (attribute.name, &attribute.buffer));
        let all = attributes.chain(self.indices.iter().map(|indices| ("index", &indices.object)));
        all.map(|(role, buffer)| (role, buffer.name.0.get(), buffer.bytes as usize))
    }
}

fn check_locations(attributes: &[Attribute]) -> Result<(), Error> {
    let mut is_taken = [false; LOCATIONS];
    for &Attribute { name, location, columns, .. } in attributes {
        match is_taken.get_mut(location as usize..).and_then(|rest| rest.get_mut(..columns)) {
            Some(own) if !own.contains(&true) => own.fill(true),
            _ => return Err(Error::Location { name, location }),
        }
    }
    Ok(())
}

/// The length that all the attributes share, but for those of instances.
fn count_vertices(attributes: &[Attribute]) -> Result<Option<usize>, Error> {
    let mut of_vertices = attributes.iter().filter(|attribute| attribute.divisor == 0);
    let Some(&Attribute { name: first, length: expected, .. }) = of_vertices.next() else {
        return Ok(None);
    };
    match of_vertices.find(|attribute| attribute.length != expected) {
        Some(&Attribute { name, length, .. }) => {
            Err(Error::UnequalLengths { name, length, first, expected })
        }
        None => Ok(Some(expected)),
    }
}

impl Drop for VertexArray {
    fn drop(&mut self) {
        // SAFETY: a plain call.
        unsafe { self.record.gl.functions().delete_vertex_array(self.name) }
    }
}
