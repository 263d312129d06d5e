//! Where an input of the vertex shader comes from.

use super::buffer::BufferObject;
use super::glsl_type::{GlslType, Scalar};
use super::pixel::integer_scalar;
use super::{Buffer, Integer, Whole};
use bytemuck::Pod;
use glow::HasContext;
use nalgebra_glm::{Mat3, Mat4, Vec2, Vec3, Vec4};
use std::rc::Rc;

/// What a buffer may hold for each vertex. A shader sees whole numbers as floats from 0 to 1,
/// unless they are in an [`Integer`].
///
/// # Safety
/// The type must be as large as `COLUMNS` times `COMPONENTS` values of type `COMPONENT`, or GL
/// reads past the buffer.
pub unsafe trait Vertex: Pod {
    /// How many numbers, from 1 to 4.
    const COMPONENTS: usize;
    /// The GL type of each.
    const COMPONENT: u32;
    /// A matrix has several columns of those, and takes a location for each.
    const COLUMNS: usize = 1;
    /// Whether the numbers reach the shader as `int` or `uint`.
    const IS_INTEGER: bool = false;
}

macro_rules! vertex_types {
    ($($rust:ty: $columns:literal x $components:literal of $component:ident,)*) => {$(
        // SAFETY: the table below pairs each type with its own layout.
        unsafe impl Vertex for $rust {
            const COMPONENTS: usize = $components;
            const COMPONENT: u32 = glow::$component;
            const COLUMNS: usize = $columns;
        }
    )*};
}

vertex_types! {
    f32: 1 x 1 of FLOAT,
    [f32; 2]: 1 x 2 of FLOAT,
    [f32; 3]: 1 x 3 of FLOAT,
    [f32; 4]: 1 x 4 of FLOAT,
    Vec2: 1 x 2 of FLOAT,
    Vec3: 1 x 3 of FLOAT,
    Vec4: 1 x 4 of FLOAT,
    Mat3: 3 x 3 of FLOAT,
    Mat4: 4 x 4 of FLOAT,
    u16: 1 x 1 of UNSIGNED_SHORT,
    [u16; 2]: 1 x 2 of UNSIGNED_SHORT,
    [u8; 4]: 1 x 4 of UNSIGNED_BYTE,
}

// SAFETY: `Whole` vouches for the size.
unsafe impl<T: Whole> Vertex for Integer<T> {
    const COMPONENTS: usize = T::COUNT;
    const COMPONENT: u32 = T::NUMBER;
    const IS_INTEGER: bool = true;
}

/// A buffer, and the `layout(location = ...) in` of the vertex shader that it feeds.
#[derive(Clone)]
pub struct Attribute {
    pub(super) location: u32,
    pub(super) name: &'static str,
    pub(super) buffer: Rc<BufferObject>,
    pub(super) length: usize,
    /// 0 to move on with each vertex, or else after so many instances.
    pub(super) divisor: u32,
    pub(super) columns: usize,
    components: usize,
    component: u32,
    is_integer: bool,
    /// In bytes: where the first value starts, how large one is, and how far it is to the next.
    offset: usize,
    size: usize,
    stride: usize,
}

impl Attribute {
    /// Feeds the input of this location and name from a buffer.
    pub fn new<T: Vertex>(location: u32, name: &'static str, buffer: &Rc<Buffer<T>>) -> Self {
        Self::field(location, name, buffer, |whole| whole)
    }

    /// Feeds it from one field of a buffer of structs, so that a vertex's values lie together:
    /// `Attribute::field(1, "uv", &vertices, |vertex| &vertex.uv)`. [`crate::gpu_struct`] makes those.
    ///
    /// # Panics
    /// If `pick` returns something that is not in the struct.
    pub fn field<T: Pod, F: Vertex>(
        location: u32,
        name: &'static str,
        buffer: &Rc<Buffer<T>>,
        pick: impl Fn(&T) -> &F,
    ) -> Self {
        let element = T::zeroed();
        let offset = std::ptr::from_ref(pick(&element))
            .addr()
            .wrapping_sub(std::ptr::from_ref(&element).addr());
        assert!(
            offset.saturating_add(size_of::<F>()) <= size_of::<T>(),
            "`{name}` must be a field of the buffer's element"
        );
        Self {
            location,
            name,
            buffer: buffer.object.clone(),
            length: buffer.length(),
            divisor: 0,
            columns: F::COLUMNS,
            components: F::COMPONENTS,
            component: F::COMPONENT,
            is_integer: F::IS_INTEGER,
            offset,
            size: size_of::<F>(),
            stride: size_of::<T>(),
        }
    }

    /// Gives each instance one value, the same for all its vertices: `glVertexAttribDivisor`.
    pub fn per_instance(self) -> Self {
        self.with_divisor(1)
    }

    /// Like [`Attribute::per_instance`], with one value for so many instances in a row.
    pub fn with_divisor(self, divisor: u32) -> Self {
        Self { divisor, ..self }
    }

    pub(super) fn glsl_type(&self) -> GlslType {
        let scalar = if self.is_integer { integer_scalar(self.component) } else { Scalar::Float };
        GlslType::Numbers { scalar, rows: self.components, columns: self.columns }
    }

    /// Records it in the bound vertex array: `glBindBuffer`, then for each column
    /// `glVertexAttribPointer` or `glVertexAttribIPointer`, and `glEnableVertexAttribArray`.
    pub(super) fn record(&self) {
        let context = &self.buffer.record.gl;
        // The pointer call remembers whichever buffer is bound at this moment.
        context.bind_buffer(glow::ARRAY_BUFFER, Some(&self.buffer));
        let (gl, count, stride) = (context.functions(), self.components as i32, self.stride as i32);
        for (location, column) in (self.location..).zip(0..self.columns) {
            let offset = (self.offset + column * self.size / self.columns) as i32;
            // SAFETY: the value lies inside an element, and a draw reads no more elements than there are.
            unsafe {
                if self.is_integer {
                    gl.vertex_attrib_pointer_i32(location, count, self.component, stride, offset);
                } else {
                    gl.vertex_attrib_pointer_f32(
                        location,
                        count,
                        self.component,
                        self.component != glow::FLOAT,
                        stride,
                        offset,
                    );
                }
                gl.enable_vertex_attrib_array(location);
                if self.divisor > 0 {
                    gl.vertex_attrib_divisor(location, self.divisor);
                }
            }
        }
    }
}
