//! Blocks of GPU memory.

use super::ledger::Record;
use super::{Context, Error, Kind};
use bytemuck::{Pod, cast_slice};
use glow::HasContext;
use std::marker::PhantomData;
use std::rc::Rc;

/// An array on the GPU. Its length never changes, so a vertex array that has checked it stays right.
///
/// A buffer comes in an [`Rc`], because sharing it between vertex arrays is the point.
pub struct Buffer<T> {
    pub(super) name: glow::Buffer,
    length: usize,
    record: Record,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    /// Uploads data that will seldom change: `glGenBuffers`, `glBindBuffer`, `glBufferData`.
    /// The label names the buffer in errors and in the [`super::Ledger`].
    pub fn new(gl: &Context, label: &'static str, data: &[T]) -> Result<Rc<Self>, Error> {
        let buffer = Self::generate(gl, label, data.len())?;
        // SAFETY: GL reads exactly the slice.
        unsafe {
            gl.raw().buffer_data_u8_slice(glow::ARRAY_BUFFER, cast_slice(data), glow::STATIC_DRAW)
        };
        gl.check()?;
        buffer.record.upload(size_of_val(data));
        Ok(buffer)
    }

    /// Makes room for data that [`Buffer::write`] will bring: `glBufferData` with no pointer.
    pub fn with_length(
        gl: &Context,
        label: &'static str,
        length: usize,
    ) -> Result<Rc<Self>, Error> {
        let bytes = length.checked_mul(size_of::<T>()).and_then(|bytes| i32::try_from(bytes).ok());
        let bytes = bytes.ok_or(Error::OutOfMemory)?;
        let buffer = Self::generate(gl, label, length)?;
        // SAFETY: a plain call.
        unsafe { gl.raw().buffer_data_size(glow::ARRAY_BUFFER, bytes, glow::DYNAMIC_DRAW) };
        gl.check().map(|()| buffer)
    }

    /// Makes a buffer with no memory yet, and binds it.
    fn generate(gl: &Context, label: &'static str, length: usize) -> Result<Rc<Self>, Error> {
        // SAFETY: plain calls.
        unsafe {
            let name = gl.raw().create_buffer().map_err(Error::Driver)?;
            gl.raw().bind_buffer(glow::ARRAY_BUFFER, Some(name));
            let record = Record::new(gl, Kind::Buffer, label, length * size_of::<T>());
            Ok(Rc::new(Self { name, length, record, element: PhantomData }))
        }
    }

    /// Replaces the elements from `start` on, in place: `glBindBuffer`, `glBufferSubData`.
    pub fn write(&self, start: usize, data: &[T]) -> Result<(), Error> {
        let end = start.saturating_add(data.len());
        let offset = i32::try_from(start.saturating_mul(size_of::<T>()));
        let (Ok(offset), true) = (offset, end <= self.length) else {
            return Err(Error::Range { label: self.record.label, start, end, length: self.length });
        };
        let gl = self.record.gl.raw();
        // SAFETY: GL reads exactly the slice.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.name));
            gl.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, offset, cast_slice(data));
        }
        self.record.upload(size_of_val(data));
        Ok(())
    }

    /// Like [`Buffer::write`] from the start, for data that changes every frame. The elements after
    /// it are left undefined.
    ///
    /// The GPU may still be drawing from the old contents, and a plain write would wait for it.
    /// `glBufferData` with no pointer *orphans* them: the buffer gets fresh memory at once, and the
    /// driver frees the old when it is done.
    pub fn stream(&self, data: &[T]) -> Result<(), Error> {
        let bytes = i32::try_from(self.length * size_of::<T>());
        if let (Ok(bytes), true) = (bytes, data.len() <= self.length) {
            let gl = self.record.gl.raw();
            // SAFETY: the size stays the same.
            unsafe {
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.name));
                gl.buffer_data_size(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
            }
        }
        self.write(0, data)
    }

    /// How many elements it holds.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The number by which GL, and a tool such as apitrace, knows it.
    pub fn id(&self) -> u32 {
        self.name.0.get()
    }
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        // SAFETY: every vertex array that reads the buffer holds an `Rc` of it, so none is left.
        unsafe { self.record.gl.raw().delete_buffer(self.name) }
    }
}

/// Vertex numbers, in the order to draw them. They cannot be changed, so the largest stays known.
pub struct IndexBuffer {
    pub(super) buffer: Rc<Buffer<u32>>,
    pub(super) largest: Option<u32>,
}

impl IndexBuffer {
    /// Uploads the indices like any other buffer. Binding it to `GL_ELEMENT_ARRAY_BUFFER` here
    /// would change whichever vertex array happens to be bound, so that waits for the vertex array.
    pub fn new(gl: &Context, label: &'static str, indices: &[u32]) -> Result<Rc<Self>, Error> {
        let largest = indices.iter().copied().max();
        Ok(Rc::new(Self { buffer: Buffer::new(gl, label, indices)?, largest }))
    }
}
