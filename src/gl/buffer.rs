//! Blocks of GPU memory.

use super::cache::Serial;
use super::ledger::Record;
use super::{Context, Error, Kind, log};
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use glow::{ARRAY_BUFFER, HasContext};
use std::marker::PhantomData;
use std::rc::Rc;

/// An array on the GPU. Its length never changes, so a vertex array that has checked it stays right.
///
/// A buffer comes in an [`Rc`], because sharing it between vertex arrays is the point.
pub struct Buffer<T> {
    pub(super) object: Rc<BufferObject>,
    length: usize,
    element: PhantomData<T>,
}

/// A buffer, whatever it holds. GL knows no more of it than this.
pub(super) struct BufferObject {
    pub name: glow::Buffer,
    pub bytes: i32,
    pub record: Record,
}

impl<T: Pod> Buffer<T> {
    /// Uploads data that will seldom change: `glGenBuffers`, `glBindBuffer`, `glBufferData`.
    /// The label names the buffer in errors and in the [`super::Ledger`].
    pub fn new(gl: &Context, label: &'static str, data: &[T]) -> Result<Rc<Self>, Error> {
        let buffer = Self::generate(gl, label, data.len())?;
        // SAFETY: GL reads exactly the slice.
        unsafe {
            buffer.bind(ARRAY_BUFFER).buffer_data_u8_slice(
                ARRAY_BUFFER,
                cast_slice(data),
                glow::STATIC_DRAW,
            )
        };
        gl.check()?;
        buffer.object.record.upload(size_of_val(data));
        Ok(buffer)
    }

    /// Makes room for data that will come later: `glBufferData` with no pointer.
    pub fn with_length(
        gl: &Context,
        label: &'static str,
        length: usize,
    ) -> Result<Rc<Self>, Error> {
        Self::with_usage(gl, label, length, glow::DYNAMIC_DRAW)
    }

    /// The usage tells the driver how often the data will change, so that it can pick the memory.
    pub(crate) fn with_usage(
        gl: &Context,
        label: &'static str,
        length: usize,
        usage: u32,
    ) -> Result<Rc<Self>, Error> {
        let buffer = Self::generate(gl, label, length)?;
        // SAFETY: a plain call.
        unsafe {
            buffer.bind(ARRAY_BUFFER).buffer_data_size(ARRAY_BUFFER, buffer.object.bytes, usage)
        };
        gl.check().map(|()| buffer)
    }

    /// Makes a buffer with no memory yet.
    fn generate(gl: &Context, label: &'static str, length: usize) -> Result<Rc<Self>, Error> {
        // glow counts bytes in an `i32`.
        let bytes = i32::try_from(length.saturating_mul(size_of::<T>()))
            .map_err(|_| Error::TooLarge { label })?;
        // SAFETY: a plain call.
        let name = unsafe { gl.functions().create_buffer() }.map_err(Error::Driver)?;
        let record = Record::new(gl, Kind::Buffer, label);
        record.hold(bytes as usize);
        Ok(Rc::new(Self {
            object: Rc::new(BufferObject { name, bytes, record }),
            length,
            element: PhantomData,
        }))
    }

    /// Replaces the elements from `start` on, in place: `glBindBuffer`, `glBufferSubData`.
    pub fn write(&self, start: usize, data: &[T]) -> Result<(), Error> {
        let offset = self.offset_of(start, data.len())?;
        // SAFETY: GL reads exactly the slice.
        unsafe {
            self.bind(ARRAY_BUFFER).buffer_sub_data_u8_slice(ARRAY_BUFFER, offset, cast_slice(data))
        };
        self.object.record.upload(size_of_val(data));
        Ok(())
    }

    /// Like [`Buffer::write`] from the start, for data that changes every frame. The elements after
    /// it are left undefined.
    ///
    /// The GPU may still be drawing from the old contents, and a plain write would wait for it.
    /// `glBufferData` with no pointer *orphans* them: the buffer gets fresh memory at once, and the
    /// driver frees the old when it is done.
    pub fn stream(&self, data: &[T]) -> Result<(), Error> {
        self.offset_of(0, data.len())?;
        // SAFETY: the size stays the same.
        unsafe {
            self.bind(ARRAY_BUFFER).buffer_data_size(
                ARRAY_BUFFER,
                self.object.bytes,
                glow::STREAM_DRAW,
            )
        };
        self.write(0, data)
    }

    /// Copies all of it back, once the GPU has finished writing to it: `glGetBufferSubData`.
    pub fn read(&self) -> Vec<T> {
        let mut data = vec![T::zeroed(); self.length];
        // SAFETY: GL writes exactly the slice.
        unsafe {
            self.bind(ARRAY_BUFFER).get_buffer_sub_data(ARRAY_BUFFER, 0, cast_slice_mut(&mut data))
        };
        data
    }

    /// Puts all of another buffer here from `start` on, without leaving the GPU: `glCopyBufferSubData`.
    pub fn copy_from(&self, start: usize, source: &Self) -> Result<(), Error> {
        let (offset, [from, to]) = (
            self.offset_of(start, source.length)?,
            [glow::COPY_READ_BUFFER, glow::COPY_WRITE_BUFFER],
        );
        source.bind(from);
        // SAFETY: the range was checked, and GL refuses one that overlaps its source.
        unsafe { self.bind(to).copy_buffer_sub_data(from, to, 0, offset, source.object.bytes) };
        self.object.record.gl.check()
    }

    /// How many elements it holds.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The number by which GL, and a tool such as apitrace, knows it.
    pub fn id(&self) -> u32 {
        self.object.name.0.get()
    }

    /// The byte at which some elements start, if the buffer has them all.
    pub(super) fn offset_of(&self, start: usize, count: usize) -> Result<i32, Error> {
        let (label, end, length) =
            (self.object.record.label, start.saturating_add(count), self.length);
        if end > length {
            Err(Error::Range { label, start, end, length })
        } else {
            Ok((start * size_of::<T>()) as i32)
        }
    }

    fn bind(&self, target: u32) -> &glow::Context {
        let gl = &self.object.record.gl;
        gl.bind_buffer(target, Some(&self.object));
        gl.functions()
    }
}

impl Context {
    /// GL's calls name no buffer. They act on the one that is bound to a *target*.
    pub(super) fn bind_buffer(&self, target: u32, buffer: Option<&BufferObject>) {
        let serial: Serial = buffer.map_or(0, |buffer| buffer.record.serial);
        if self.cache().buffers.changes_to(target, serial) {
            // SAFETY: a plain call.
            unsafe { self.functions().bind_buffer(target, buffer.map(|buffer| buffer.name)) };
            log::annotate(buffer.map_or("none", |buffer| buffer.record.label));
        }
    }
}

impl Drop for BufferObject {
    fn drop(&mut self) {
        // SAFETY: everything that reads the buffer holds an `Rc` of it, or is checked before a draw.
        unsafe { self.record.gl.functions().delete_buffer(self.name) }
    }
}

/// Vertex numbers, in the order to draw them. They cannot be changed, so the largest stays known.
pub struct IndexBuffer {
    pub(super) object: Rc<BufferObject>,
    pub(super) length: usize,
    /// The GL type of an index, and its size in bytes.
    pub(super) format: (u32, usize),
    pub(super) largest: Option<u32>,
}

impl IndexBuffer {
    /// Uploads the indices like any other buffer. Binding it to `GL_ELEMENT_ARRAY_BUFFER` here
    /// would change whichever vertex array happens to be bound, so that waits for the vertex array.
    pub fn new(gl: &Context, label: &'static str, indices: &[u32]) -> Result<Rc<Self>, Error> {
        Self::upload(gl, label, indices, glow::UNSIGNED_INT)
    }

    /// Like [`IndexBuffer::new`], in half the memory, for up to 65,536 vertices.
    pub fn new_u16(gl: &Context, label: &'static str, indices: &[u16]) -> Result<Rc<Self>, Error> {
        Self::upload(gl, label, indices, glow::UNSIGNED_SHORT)
    }

    /// Makes room for indices that [`IndexBuffer::extend`] will bring.
    pub(crate) fn with_room(gl: &Context, label: &'static str, room: usize) -> Result<Self, Error> {
        let object = Buffer::<u32>::with_usage(gl, label, room, glow::STATIC_DRAW)?.object.clone();
        Ok(Self {
            object,
            length: 0,
            format: (glow::UNSIGNED_INT, size_of::<u32>()),
            largest: None,
        })
    }

    /// Adds some, before any vertex array has it.
    pub(crate) fn extend(&mut self, indices: &[u32]) -> Result<(), Error> {
        let length = self.object.bytes as usize / size_of::<u32>();
        Buffer { object: self.object.clone(), length, element: PhantomData }
            .write(self.length, indices)?;
        (self.length, self.largest) =
            (self.length + indices.len(), self.largest.max(indices.iter().copied().max()));
        Ok(())
    }

    fn upload<T: Pod + Into<u32>>(
        gl: &Context,
        label: &'static str,
        indices: &[T],
        gl_type: u32,
    ) -> Result<Rc<Self>, Error> {
        Ok(Rc::new(Self {
            object: Buffer::new(gl, label, indices)?.object.clone(),
            length: indices.len(),
            format: (gl_type, size_of::<T>()),
            largest: indices.iter().map(|&index| index.into()).max(),
        }))
    }
}
