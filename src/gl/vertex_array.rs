//! Which buffer feeds which input of a vertex shader, and the draw call.

use super::ledger::Record;
use super::uniform::type_name;
use super::{Buffer, Context, Error, IndexBuffer, Kind, Program};
use bytemuck::Pod;
use glow::HasContext;
use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

/// OpenGL 3.3 promises this many attribute locations.
const LOCATIONS: u32 = 16;

/// What a buffer may hold for each vertex. A shader sees whole numbers as floats from 0 to 1.
///
/// # Safety
/// The type must be as large as `COMPONENTS` values of type `COMPONENT`, or GL reads past the buffer.
pub unsafe trait Vertex: Pod {
    /// How many numbers, from 1 to 4.
    const COMPONENTS: usize;
    /// The GL type of each.
    const COMPONENT: u32;
}

macro_rules! vertex_types {
    ($($rust:ty: $components:literal of $component:ident,)*) => {$(
        // SAFETY: the table below pairs each type with its own layout.
        unsafe impl Vertex for $rust {
            const COMPONENTS: usize = $components;
            const COMPONENT: u32 = glow::$component;
        }
    )*};
}

vertex_types! {
    f32: 1 of FLOAT,
    [f32; 2]: 2 of FLOAT,
    [f32; 3]: 3 of FLOAT,
    [f32; 4]: 4 of FLOAT,
    u16: 1 of UNSIGNED_SHORT,
    [u8; 4]: 4 of UNSIGNED_BYTE,
}

/// A buffer, and the `layout(location = ...) in` of the vertex shader that it feeds.
#[derive(Clone)]
pub struct Attribute {
    location: u32,
    name: &'static str,
    components: usize,
    component: u32,
    length: usize,
    bytes: usize,
    buffer: glow::Buffer,
    _owner: Rc<dyn Any>,
}

impl Attribute {
    /// Feeds the input of this location and name from a buffer.
    pub fn new<T: Vertex>(location: u32, name: &'static str, buffer: &Rc<Buffer<T>>) -> Self {
        Self {
            location,
            name,
            components: T::COMPONENTS,
            component: T::COMPONENT,
            length: buffer.length(),
            bytes: buffer.length() * size_of::<T>(),
            buffer: buffer.name,
            _owner: buffer.clone(),
        }
    }
}

/// What the vertices of a draw call make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Primitive {
    /// A line from each two.
    Lines = glow::LINES,
    /// A triangle from each three.
    Triangles = glow::TRIANGLES,
    /// A triangle from each vertex and the two before it.
    TriangleStrip = glow::TRIANGLE_STRIP,
}

/// A vertex array object, or VAO. It holds no data, only a note of where each attribute comes
/// from, so a thousand of them can share one buffer.
pub struct VertexArray {
    name: glow::VertexArray,
    attributes: Vec<Attribute>,
    indices: Option<Rc<IndexBuffer>>,
    /// How many indices, or else vertices, there are to draw.
    length: usize,
    record: Record,
}

impl VertexArray {
    /// Checks that the buffers belong together, and records them: `glGenVertexArrays`,
    /// `glBindVertexArray`, and for each attribute `glBindBuffer`, `glVertexAttribPointer` and
    /// `glEnableVertexAttribArray`.
    ///
    /// With no attributes it draws any range, for shaders that work from `gl_VertexID` alone.
    pub fn new(
        context: &Context,
        label: &'static str,
        attributes: &[Attribute],
        indices: Option<&Rc<IndexBuffer>>,
    ) -> Result<Self, Error> {
        let vertices = count_vertices(attributes)?;
        let largest = indices.and_then(|indices| indices.largest);
        if let Some(index) = largest.filter(|&index| index as usize >= vertices) {
            return Err(Error::IndexOutOfRange { index, vertices });
        }
        let gl = context.raw();
        // SAFETY: every index names a vertex that every buffer has, and the buffers are kept alive.
        unsafe {
            let name = gl.create_vertex_array().map_err(Error::Driver)?;
            gl.bind_vertex_array(Some(name));
            for &Attribute { location, components, component, buffer, .. } in attributes {
                // The pointer call remembers whichever buffer is bound at this moment.
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                gl.vertex_attrib_pointer_f32(location, components as i32, component, true, 0, 0);
                gl.enable_vertex_attrib_array(location);
            }
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, indices.map(|indices| indices.buffer.name));
            // Left bound, it would take in any index buffer that other GL code binds.
            gl.bind_vertex_array(None);
            Ok(Self {
                name,
                attributes: attributes.to_vec(),
                indices: indices.cloned(),
                length: indices.map_or(vertices, |indices| indices.buffer.length()),
                record: Record::new(context, Kind::VertexArray, label, 0),
            })
        }
    }

    /// Draws a range of the indices or, with no index buffer, of the vertices: `glUseProgram`,
    /// `glBindVertexArray`, then `glDrawElements` or `glDrawArrays`.
    pub fn draw(
        &self,
        program: &Program,
        primitive: Primitive,
        range: Range<usize>,
    ) -> Result<(), Error> {
        let Range { start, end } = range;
        // glow takes the place in the index buffer as an `i32` of bytes.
        let length = self.length.min(i32::MAX as usize / size_of::<u32>());
        if start > end || end > length {
            return Err(Error::Range { label: self.record.label, start, end, length });
        }
        self.check_inputs(program)?;
        program.use_for_drawing()?;

        let (gl, mode, count) = (self.record.gl.raw(), primitive as u32, end - start);
        // SAFETY: the range was checked above, and the indices in `new`.
        unsafe {
            gl.bind_vertex_array(Some(self.name));
            match self.indices {
                Some(_) => {
                    gl.draw_elements(mode, count as i32, glow::UNSIGNED_INT, 4 * start as i32)
                }
                None => gl.draw_arrays(mode, start as i32, count as i32),
            }
            gl.bind_vertex_array(None);
        }
        let mut ledger = self.record.gl.ledger_mut();
        ledger.draw_calls += 1;
        ledger.triangles += match primitive {
            Primitive::Lines => 0,
            Primitive::Triangles => count / 3,
            Primitive::TriangleStrip => count.saturating_sub(2),
        };
        Ok(())
    }

    /// The number by which GL knows it.
    pub fn id(&self) -> u32 {
        self.name.0.get()
    }

    /// The role, GL number and size in bytes of each buffer that it reads.
    pub fn buffers(&self) -> impl Iterator<Item = (&'static str, u32, usize)> {
        let indices = self.indices.iter().map(|i| ("index", i.buffer.id(), 4 * i.buffer.length()));
        self.attributes.iter().map(|a| (a.name, a.buffer.0.get(), a.bytes)).chain(indices)
    }

    /// GL would feed a missing input with zeros, and pad or cut one of another type.
    fn check_inputs(&self, program: &Program) -> Result<(), Error> {
        for input in program.inputs() {
            let names = || (program.to_string(), input.name.clone());
            let found =
                self.attributes.iter().find(|attribute| attribute.location == input.location);
            let Some(attribute) = found.filter(|attribute| attribute.name == input.name) else {
                let found = found.map_or("nothing".into(), |other| format!("`{}`", other.name));
                let (program, name) = names();
                return Err(Error::MissingAttribute {
                    program,
                    name,
                    location: input.location,
                    found,
                });
            };
            let floats = [glow::FLOAT, glow::FLOAT_VEC2, glow::FLOAT_VEC3, glow::FLOAT_VEC4];
            let given = floats[attribute.components - 1];
            if given != input.glsl_type {
                let (program, name) = names();
                let (declared, given) = (type_name(input.glsl_type), type_name(given));
                return Err(Error::AttributeType { program, name, declared, given });
            }
        }
        Ok(())
    }
}

/// The length that all the attributes share.
fn count_vertices(attributes: &[Attribute]) -> Result<usize, Error> {
    let Some(first) = attributes.first() else { return Ok(usize::MAX) };
    for (index, &Attribute { name, location, length, .. }) in attributes.iter().enumerate() {
        if location >= LOCATIONS
            || attributes[..index].iter().any(|other| other.location == location)
        {
            return Err(Error::Location { name, location });
        }
        if length != first.length {
            return Err(Error::UnequalLengths {
                name,
                length,
                first: first.name,
                expected: first.length,
            });
        }
    }
    Ok(first.length)
}

impl Drop for VertexArray {
    fn drop(&mut self) {
        // SAFETY: a plain call.
        unsafe { self.record.gl.raw().delete_vertex_array(self.name) }
    }
}
