//! A buffer that feeds a uniform block, so that many programs share the values, sent in one call.

use super::{Buffer, Context, Error, Fields, Member};
use glow::{HasContext, UNIFORM_BUFFER};
use std::any::TypeId;
use std::marker::PhantomData;
use std::rc::Rc;

/// OpenGL 3.3 promises this many binding points.
const BINDING_POINTS: u32 = 36;

/// One `T` on the GPU, or several to choose from. Declare `T` with [`crate::gpu_struct`].
pub struct UniformBuffer<T> {
    bytes: Rc<Buffer<u8>>,
    /// How far each value is from the next. The driver says where one may start.
    stride: usize,
    value: PhantomData<T>,
}

/// Where a uniform buffer is bound. It is the value for a uniform block: [`super::Program::set`]
/// compares the struct with the block's layout, and calls `glUniformBlockBinding`.
#[derive(Clone, Copy)]
pub struct BlockBinding {
    pub(super) point: u32,
    pub(super) contents: Contents,
}

/// The Rust type in a uniform buffer.
#[derive(Clone, Copy)]
pub(super) struct Contents {
    pub id: TypeId,
    pub name: &'static str,
    /// With the padding that a block has at its end.
    pub bytes: usize,
    pub list: fn(&str, usize, &mut Fields),
}

impl<T: Member> UniformBuffer<T> {
    const BYTES: usize = size_of::<T>().next_multiple_of(16);

    /// Makes one that holds a value.
    pub fn new(gl: &Context, label: &'static str, value: &T) -> Result<Self, Error> {
        Self::with_all(gl, label, std::slice::from_ref(value))
    }

    /// Makes one that holds a value for each of many draws; see [`UniformBuffer::bind_element`].
    pub fn with_all(gl: &Context, label: &'static str, values: &[T]) -> Result<Self, Error> {
        if values.is_empty() || Self::BYTES == 0 {
            return Err(Error::Unsuitable { label, rule: "a uniform buffer cannot be empty" });
        }
        let alignment = if values.len() > 1 {
            gl.ask(glow::UNIFORM_BUFFER_OFFSET_ALIGNMENT) as usize
        } else {
            1
        };
        let stride = Self::BYTES.next_multiple_of(alignment);
        let buffer = Self {
            bytes: Buffer::with_length(gl, label, stride.saturating_mul(values.len()))?,
            stride,
            value: PhantomData,
        };
        buffer.bytes.write(0, &buffer.spread(values)).map(|()| buffer)
    }

    /// Replaces the value, without waiting for the draws that use the old one; see [`Buffer::stream`].
    pub fn write(&self, value: &T) -> Result<(), Error> {
        self.write_all(std::slice::from_ref(value))
    }

    /// Replaces the values. Any after these are left undefined.
    pub fn write_all(&self, values: &[T]) -> Result<(), Error> {
        self.check_index(values.len().saturating_sub(1))?;
        self.bytes.stream(&self.spread(values))
    }

    fn spread(&self, values: &[T]) -> Vec<u8> {
        let mut bytes = vec![0; values.len() * self.stride];
        for (room, value) in bytes.chunks_mut(self.stride).zip(values) {
            room[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(value));
        }
        bytes
    }

    /// Binds it to a binding point from 0 to 35: `glBindBufferRange`.
    ///
    /// # Panics
    /// If the point is higher.
    pub fn bind(&self, point: u32) -> BlockBinding {
        self.bind_range(point, 0)
    }

    /// Like [`UniformBuffer::bind`], for one of several values.
    pub fn bind_element(&self, point: u32, index: usize) -> Result<BlockBinding, Error> {
        self.check_index(index).map(|()| self.bind_range(point, index * self.stride))
    }

    fn bind_range(&self, point: u32, start: usize) -> BlockBinding {
        assert!(point < BINDING_POINTS, "a binding point must be 0 to 35, not {point}");
        let (buffer, gl) = (&self.bytes.object, &self.bytes.object.record.gl);
        if gl.cache().uniform_ranges.changes_to(point, (buffer.record.serial, start)) {
            // SAFETY: the range lies inside the buffer.
            unsafe {
                gl.functions().bind_buffer_range(
                    UNIFORM_BUFFER,
                    point,
                    Some(buffer.name),
                    start as i32,
                    Self::BYTES as i32,
                )
            }
        }
        let contents = Contents {
            id: TypeId::of::<T>(),
            name: std::any::type_name::<T>(),
            bytes: Self::BYTES,
            list: T::list,
        };
        gl.0.bindings.borrow_mut().note_uniform_buffer(point, buffer, start, contents);
        BlockBinding { point, contents }
    }

    fn check_index(&self, index: usize) -> Result<(), Error> {
        let (label, length) = (self.bytes.object.record.label, self.bytes.length() / self.stride);
        if index < length {
            Ok(())
        } else {
            Err(Error::NoSuchPart { label, part: "value", index, length })
        }
    }
}
