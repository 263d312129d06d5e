//! A buffer of instances that is filled again in every frame, and grows as needed.

use crate::gl::{Attribute, Buffer, Context, Error, Primitive, Program, VertexArray};
use bytemuck::Pod;
use std::cell::RefCell;
use std::rc::Rc;

pub(super) struct Instances<T> {
    label: &'static str,
    inputs: fn(&Rc<Buffer<T>>) -> Vec<Attribute>,
    room: RefCell<Option<(Rc<Buffer<T>>, VertexArray)>>,
}

impl<T: Pod> Instances<T> {
    pub fn new(label: &'static str, inputs: fn(&Rc<Buffer<T>>) -> Vec<Attribute>) -> Self {
        Self { label, inputs, room: None.into() }
    }

    /// Draws a closed strip of so many quads for each instance.
    pub fn draw_strips(
        &self,
        gl: &Context,
        program: &Program,
        quads: usize,
        all: &[T],
    ) -> Result<(), Error> {
        let mut room = self.room.borrow_mut();
        room.take_if(|(buffer, _)| buffer.length() < all.len());
        let (buffer, vertex_array) = match &mut *room {
            Some(room) => room,
            none => {
                let buffer =
                    Buffer::with_length(gl, self.label, all.len().next_power_of_two().max(64))?;
                let inputs =
                    Vec::from_iter((self.inputs)(&buffer).into_iter().map(Attribute::per_instance));
                none.insert((buffer, VertexArray::new(gl, self.label, &inputs, None)?))
            }
        };
        buffer.stream(all)?;
        vertex_array.draw_instanced(
            program,
            Primitive::TriangleStrip,
            0..2 * (quads + 1),
            all.len(),
        )
    }
}
