//! Uploads the five shared buffers a piece at a time, so that no frame waits for all of a large mesh.

use crate::geometry::MeshData;
use crate::gl::{Attribute, Buffer, Context, Error, IndexBuffer};
use crate::mesh::{SHARED_BUFFERS, SharedMesh};
use bytemuck::Pod;
use std::rc::Rc;

/// The vertices or the indices of one step: about a megabyte.
const PIECE: usize = 1 << 16;

/// Each buffer is made when its turn comes, since a driver takes time to find the memory too.
#[derive(Default)]
pub(super) struct MeshUpload {
    pub data: MeshData,
    positions: Option<Rc<Buffer<[f32; 3]>>>,
    normals: Option<Rc<Buffer<[f32; 3]>>>,
    colours: Option<Rc<Buffer<[u8; 4]>>>,
    uvs: Option<Rc<Buffer<[f32; 2]>>>,
    indices: Option<IndexBuffer>,
    /// Which of the five it has come to, and which element of that.
    buffer: usize,
    start: usize,
}

impl MeshUpload {
    pub fn new(data: MeshData) -> Self {
        Self { data, ..Self::default() }
    }

    /// Uploads the next piece, and gives the mesh after the last.
    pub fn step(&mut self, gl: &Context) -> Result<Option<Rc<SharedMesh>>, Error> {
        let (data, label) = (&self.data, SHARED_BUFFERS[self.buffer]);
        let length = if label == "index" { data.indices.len() } else { data.positions.len() };
        let piece = self.start..length.min(self.start + PIECE);
        match self.buffer {
            0 => write(gl, label, &mut self.positions, &data.positions, &piece)?,
            1 => write(gl, label, &mut self.normals, &data.normals, &piece)?,
            2 => write(gl, label, &mut self.colours, &data.colours, &piece)?,
            3 => write(gl, label, &mut self.uvs, &data.uvs, &piece)?,
            _ => match &mut self.indices {
                Some(indices) => indices,
                none => none.insert(IndexBuffer::with_room(gl, label, length)?),
            }
            .extend(&data.indices[piece.clone()])?,
        }
        (self.buffer, self.start) =
            if piece.end < length { (self.buffer, piece.end) } else { (self.buffer + 1, 0) };
        self.finished_buffers()
            .map(|(attributes, indices)| {
                SharedMesh::of_buffers(gl, &self.data, attributes, indices)
            })
            .transpose()
    }

    fn finished_buffers(&mut self) -> Option<([Attribute; 4], Rc<IndexBuffer>)> {
        let indices = self.indices.take_if(|_| self.buffer == SHARED_BUFFERS.len())?;
        let [position, normal, colour, uv, _] = SHARED_BUFFERS;
        let attributes = [
            Attribute::new(0, position, self.positions.as_ref()?),
            Attribute::new(1, normal, self.normals.as_ref()?),
            Attribute::new(2, colour, self.colours.as_ref()?),
            Attribute::new(3, uv, self.uvs.as_ref()?),
        ];
        Some((attributes, Rc::new(indices)))
    }
}

fn write<T: Pod>(
    gl: &Context,
    label: &'static str,
    buffer: &mut Option<Rc<Buffer<T>>>,
    all: &[T],
    piece: &std::ops::Range<usize>,
) -> Result<(), Error> {
    let buffer = match buffer {
        Some(buffer) => buffer,
        none => none.insert(Buffer::with_usage(gl, label, all.len(), glow::STATIC_DRAW)?),
    };
    buffer.write(piece.start, &all[piece.clone()])
}
