//! Bringing a framebuffer's pixels back from the GPU.

use super::buffer::BufferObject;
use super::glsl_type::Scalar;
use super::pixel::Format;
use super::{Buffer, Error, Framebuffer, Pixel, Rect};
use glow::{HasContext, PixelPackData};

const UNREADABLE: &str = "samples cannot be read: blit them to a plain framebuffer first";

impl Framebuffer {
    /// The red, green and blue bytes of each pixel, top row first, as an image file has them.
    /// Multisampled attachments of your own cannot be read: [`super::Context::check`] says so.
    pub fn read(&self) -> Vec<u8> {
        let (source, width) = (self.resolve(), self.size()[0] as usize);
        let mut pixels = vec![[0u8; 4]; width * self.size()[1] as usize];
        if source.is_multisampled() {
            self.record.gl.defer(Error::Unsuitable { label: self.record.label, rule: UNREADABLE });
            return vec![0; 3 * pixels.len()];
        }
        source.transfer::<[u8; 4]>(
            0,
            self.area(),
            None,
            PixelPackData::Slice(Some(pixels.as_flattened_mut())),
        );
        let mut picture = vec![[0; 3]; pixels.len()];
        for (row, read) in picture.chunks_mut(width).zip(pixels.chunks(width).rev()) {
            row.iter_mut()
                .zip(read)
                .for_each(|(pixel, &[red, green, blue, _])| *pixel = [red, green, blue]);
        }
        picture.into_flattened()
    }

    /// Like [`Framebuffer::read`], with alpha. Blending leaves colours multiplied by that, and an
    /// image file wants them as they were.
    pub fn read_with_alpha(&self) -> Result<Vec<u8>, Error> {
        let pixels = self.read_pixels::<[u8; 4]>(0, self.area())?;
        let straight = |&[red, green, blue, alpha]: &[u8; 4]| {
            let undo = |part: u8| (255.0 * f32::from(part) / f32::from(alpha.max(1))).round() as u8;
            [undo(red), undo(green), undo(blue), alpha]
        };
        Ok(pixels.chunks(self.size()[0] as usize).rev().flatten().flat_map(straight).collect())
    }

    /// Some pixels of the colour attachment of this number, bottom row first: `glReadBuffer`,
    /// `glReadPixels`. As [`super::Depth`] or [`super::DepthStencil`], they come from the depth attachment.
    pub fn read_pixels<P: Pixel>(&self, index: usize, area: Rect) -> Result<Vec<P>, Error> {
        let (source, count) = self.readable::<P>(index, area)?;
        let mut pixels = vec![P::zeroed(); count];
        source.transfer::<P>(
            index,
            area,
            None,
            PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut pixels))),
        );
        self.record.gl.check().map(|()| pixels)
    }

    /// Like [`Framebuffer::read_pixels`], into a buffer, so that nothing waits for the GPU. Read the
    /// buffer once a [`super::Fence`] is done.
    pub fn read_into<P: Pixel>(
        &self,
        index: usize,
        area: Rect,
        buffer: &Buffer<P>,
    ) -> Result<(), Error> {
        let (source, count) = self.readable::<P>(index, area)?;
        buffer.offset_of(0, count)?;
        source.transfer::<P>(index, area, Some(&buffer.object), PixelPackData::BufferOffset(0));
        self.record.gl.prepare_transfer(0, None);
        self.record.gl.check()
    }

    /// The framebuffer to read these pixels from, and how many they are.
    fn readable<P: Pixel>(&self, index: usize, area: Rect) -> Result<(&Self, usize), Error> {
        let (label, wanted) = (self.record.label, Format::of::<P>());
        let stored = if wanted.is_depth() { self.depth()? } else { self.colour(index)? };
        let ([left, bottom, right, top], [width, height]) =
            (area.edges(), self.size().map(|side| side as i32));
        let rule = if left.min(bottom) < 0 || right > width || top > height {
            "what is read must lie inside it"
        } else if self.is_multisampled() && (wanted.is_depth() || self.resolved.is_none()) {
            UNREADABLE
        } else if (wanted.scalar() == Scalar::Float) != (stored.scalar() == Scalar::Float) {
            "whole numbers are read as `Integer`, and nothing else is"
        } else {
            let source = if wanted.is_depth() { self } else { self.resolve() };
            return Ok((source, area.size[0] as usize * area.size[1] as usize));
        };
        Err(Error::Unsuitable { label, rule })
    }

    /// `data` must have room for the area.
    fn transfer<P: Pixel>(
        &self,
        index: usize,
        area: Rect,
        buffer: Option<&BufferObject>,
        data: PixelPackData,
    ) {
        let (gl, format) = (&self.record.gl, Format::of::<P>());
        self.bind_for_reading(Some(index).filter(|_| !format.is_depth()));
        gl.prepare_transfer(0, buffer);
        let ([x, y], [width, height]) = (area.corner, area.size.map(|side| side as i32));
        // SAFETY: each caller has made room for every pixel.
        unsafe {
            gl.functions().read_pixels(x, y, width, height, format.channels, format.number, data)
        }
    }
}
