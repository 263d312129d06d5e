//! Images that shaders read.

use super::cache::Serial;
use super::glsl_type::GlslType;
use super::pixel::Format;
use super::texture_object::{TextureObject, pixel_count};
use super::{Attachment, Buffer, Context, Error, Pixel, Sampler, Sampling};
use bytemuck::{cast_slice, cast_slice_mut};
use glow::{HasContext, PixelPackData, PixelUnpackData};
use glow::{
    TEXTURE_2D, TEXTURE_2D_ARRAY, TEXTURE_2D_MULTISAMPLE, TEXTURE_3D, TEXTURE_BUFFER,
    TEXTURE_CUBE_MAP,
};
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// The units for your textures. The library keeps those above for itself.
const UNITS: u32 = 32;

/// Where a texture is bound. It is the value for a sampler uniform.
#[derive(Clone, Copy, Debug)]
pub struct TextureUnit {
    pub(super) unit: u32,
    pub(super) sampler_type: GlslType,
    pub(super) texture: Serial,
}

/// An image, or a stack of them, whose pixels are `P`s. Its first row is at texture coordinate 0.
///
/// [`Texture::new`] uploads a picture. The other constructors make room for pixels that
/// [`Texture::fill`] or a [`super::Framebuffer`] will bring.
pub struct Texture<P> {
    pub(super) object: Rc<TextureObject>,
    pixel: PhantomData<P>,
}

impl<P: Pixel> Texture<P> {
    /// Uploads an image, row by row, for a `sampler2D`.
    pub fn new(
        gl: &Context,
        label: &'static str,
        size: [u32; 2],
        sampling: Sampling,
        pixels: &[P],
    ) -> Result<Self, Error> {
        let texture = Self::with_size(gl, label, size, sampling)?;
        texture.fill(pixels).map(|()| texture)
    }

    /// Makes room for an image: `glGenTextures`, `glTexParameteri`, and `glTexImage2D` with no
    /// pointer for each level. It has mipmaps if the sampling uses them.
    pub fn with_size(
        gl: &Context,
        label: &'static str,
        [width, height]: [u32; 2],
        sampling: Sampling,
    ) -> Result<Self, Error> {
        Self::filtered(gl, label, TEXTURE_2D, [width, height, 1], sampling)
    }

    /// Six square faces, which a `samplerCube` reads by direction. As layers they come in the order
    /// +X, -X, +Y, -Y, +Z, -Z.
    pub fn cube(
        gl: &Context,
        label: &'static str,
        side: u32,
        sampling: Sampling,
    ) -> Result<Self, Error> {
        Self::filtered(gl, label, TEXTURE_CUBE_MAP, [side, side, 6], sampling)
    }

    /// Layers of one size, from which a `sampler2DArray` picks by number: `glTexImage3D`.
    pub fn array(
        gl: &Context,
        label: &'static str,
        [width, height]: [u32; 2],
        layers: u32,
        sampling: Sampling,
    ) -> Result<Self, Error> {
        Self::filtered(gl, label, TEXTURE_2D_ARRAY, [width, height, layers], sampling)
    }

    /// A block of pixels, which a `sampler3D` filters along all three axes: `glTexImage3D`.
    pub fn volume(
        gl: &Context,
        label: &'static str,
        size: [u32; 3],
        sampling: Sampling,
    ) -> Result<Self, Error> {
        if Format::of::<P>().is_depth() {
            return Err(Error::Unsuitable { label, rule: "a volume cannot hold depths" });
        }
        Self::filtered(gl, label, TEXTURE_3D, size, sampling)
    }

    fn filtered(
        gl: &Context,
        label: &'static str,
        target: u32,
        size: [u32; 3],
        sampling: Sampling,
    ) -> Result<Self, Error> {
        let object = TextureObject::new(gl, label, target, Format::of::<P>(), sampling)?;
        object.set_sampling(sampling)?;
        object.allocate(size)?;
        Ok(Self { object: Rc::new(object), pixel: PhantomData })
    }

    /// An image with several samples to a pixel, to draw into and to read with a `sampler2DMS`:
    /// `glTexImage2DMultisample`. It takes as many as the driver allows.
    pub fn multisample(
        gl: &Context,
        label: &'static str,
        [width, height]: [u32; 2],
        samples: u32,
    ) -> Result<Self, Error> {
        let mut object = TextureObject::new(
            gl,
            label,
            TEXTURE_2D_MULTISAMPLE,
            Format::of::<P>(),
            Sampling::NEAREST,
        )?;
        object.samples = samples.min(gl.limits().samples).max(1);
        object.allocate([width, height, 1])?;
        Ok(Self { object: Rc::new(object), pixel: PhantomData })
    }

    /// Lets a `samplerBuffer` read a buffer's elements by number: `glTexBuffer`.
    pub fn of_buffer(gl: &Context, label: &'static str, buffer: &Buffer<P>) -> Result<Self, Error> {
        let (format, limit) = (Format::of::<P>(), gl.ask(glow::MAX_TEXTURE_BUFFER_SIZE) as usize);
        let has_three = matches!(format.channels, glow::RGB | glow::RGB_INTEGER);
        if has_three
            || format.is_depth()
            || format.bytes != size_of::<P>()
            || format.stored == glow::SRGB8_ALPHA8
        {
            return Err(Error::Unsuitable {
                label,
                rule: "a buffer texture has 1, 2 or 4 channels, and no halves, sRGB or depths",
            });
        }
        if buffer.length() > limit {
            return Err(Error::Limit { label, what: "pixels", given: buffer.length(), limit });
        }
        let mut object = TextureObject::new(gl, label, TEXTURE_BUFFER, format, Sampling::NEAREST)?;
        object.size.set([buffer.length() as u32, 1, 1]);
        object.buffer = Some(buffer.object.clone());
        // SAFETY: the texture keeps the buffer alive.
        unsafe {
            object.edit().tex_buffer(TEXTURE_BUFFER, format.stored, Some(buffer.object.name))
        };
        gl.check().map(|()| Self { object: Rc::new(object), pixel: PhantomData })
    }

    /// Replaces all its pixels, layer after layer, and makes any mipmaps from them.
    pub fn fill(&self, pixels: &[P]) -> Result<(), Error> {
        let [width, height, layers] = self.object.size.get();
        self.check_count(pixel_count([width, height, layers]), pixels)?;
        for (layer, pixels) in (0..).zip(pixels.chunks(pixel_count([width, height, 1]).max(1))) {
            self.write_layer(0, layer, pixels)?;
        }
        self.generate_mipmaps();
        self.object.record.gl.check()
    }

    /// Replaces one layer, face or slice of one level: `glTexSubImage2D` or `glTexSubImage3D`.
    pub fn write_layer(&self, level: usize, layer: u32, pixels: &[P]) -> Result<(), Error> {
        let [width, height, _] = self.object.level(level)?;
        self.check_count(pixel_count([width, height, 1]), pixels)?;
        self.upload(level, [0, 0, layer], [width, height], width, pixels)
    }

    /// Replaces a rectangle of one level: `glPixelStorei`, `glTexSubImage2D`.
    /// In `pixels`, each row starts `row_length` pixels after the one before.
    pub fn write(
        &self,
        level: usize,
        [x, y]: [u32; 2],
        size: [u32; 2],
        row_length: u32,
        pixels: &[P],
    ) -> Result<(), Error> {
        self.upload(level, [x, y, 0], size, row_length, pixels)
    }

    fn upload(
        &self,
        level: usize,
        corner: [u32; 3],
        size: [u32; 2],
        row_length: u32,
        pixels: &[P],
    ) -> Result<(), Error> {
        let (object, label) = (&*self.object, self.object.record.label);
        let within = |start: u32, count: u32, length: u32| {
            let (start, end, length) =
                (start as usize, (start as usize).saturating_add(count as usize), length as usize);
            if end <= length { Ok(()) } else { Err(Error::Range { label, start, end, length }) }
        };
        let room = self.transferable_level(level)?;
        (0..3)
            .try_for_each(|axis| within(corner[axis], [size[0], size[1], 1][axis], room[axis]))?;
        within(0, size[0], row_length.min(i32::MAX as u32))?;
        let rows_before_last = (size[1] as usize).checked_sub(1);
        let needed = rows_before_last.map_or(0, |rows| {
            rows.saturating_mul(row_length as usize).saturating_add(size[0] as usize)
        });
        if pixels.len() < needed {
            return Err(Error::PixelCount { label, needed, given: pixels.len() });
        }

        object.record.gl.prepare_transfer(if row_length == size[0] { 0 } else { row_length }, None);
        let (gl, Format { channels, number, .. }) = (object.edit(), object.format);
        let ([x, y, z], [width, height]) = (corner.map(|n| n as i32), size.map(|n| n as i32));
        let data = PixelUnpackData::Slice(Some(cast_slice(pixels)));
        // SAFETY: the slice holds every row that GL will read.
        unsafe {
            match object.target {
                TEXTURE_2D_ARRAY | TEXTURE_3D => gl.tex_sub_image_3d(
                    object.target,
                    level as i32,
                    x,
                    y,
                    z,
                    width,
                    height,
                    1,
                    channels,
                    number,
                    data,
                ),
                _ => gl.tex_sub_image_2d(
                    object.face(corner[2]),
                    level as i32,
                    x,
                    y,
                    width,
                    height,
                    channels,
                    number,
                    data,
                ),
            }
        }
        // A raw call that follows expects rows back to back.
        object.record.gl.prepare_transfer(0, None);
        object.has_pixels.set(true);
        object.has_made_mipmaps.update(|made| made || level > 0);
        object.record.upload(pixel_count([size[0], size[1], 1]) * size_of::<P>());
        Ok(())
    }

    /// All the pixels of one level, layer after layer: `glGetTexImage`.
    pub fn read(&self, level: usize) -> Result<Vec<P>, Error> {
        let (object, size) = (&*self.object, self.transferable_level(level)?);
        let mut pixels = vec![P::zeroed(); pixel_count(size)];
        object.record.gl.prepare_transfer(0, None);
        let (is_cube, Format { channels, number, .. }) =
            (object.target == TEXTURE_CUBE_MAP, object.format);
        let part = pixels.len() / if is_cube { 6 } else { 1 };
        for (face, pixels) in (0..).zip(pixels.chunks_mut(part)) {
            let (target, data) = (
                if is_cube { object.face(face) } else { object.target },
                PixelPackData::Slice(Some(cast_slice_mut(pixels))),
            );
            // SAFETY: the slice has room for the whole image.
            unsafe { object.edit().get_tex_image(target, level as i32, channels, number, data) }
        }
        object.record.gl.check().map(|()| pixels)
    }

    /// Makes each smaller level from the first, if it has any: `glGenerateMipmap`.
    pub fn generate_mipmaps(&self) {
        if self.object.has_mipmaps {
            // SAFETY: a plain call.
            unsafe { self.object.edit().generate_mipmap(self.object.target) };
            self.object.has_made_mipmaps.set(true);
        }
    }

    /// Changes how it is read: `glTexParameteri`. A texture that was made without mipmaps gets none.
    pub fn set_sampling(&self, sampling: Sampling) -> Result<(), Error> {
        self.object.set_sampling(sampling)
    }

    /// Lets shaders see only some levels, so that another can be drawn into meanwhile:
    /// `GL_TEXTURE_BASE_LEVEL` and `GL_TEXTURE_MAX_LEVEL`.
    pub fn set_readable_levels(&self, levels: RangeInclusive<usize>) -> Result<(), Error> {
        let (first, last) = (*levels.start(), *levels.end().max(levels.start()));
        self.transferable_level(last)
            .map(|_| self.object.set_readable_levels([first as u32, last as u32]))
    }

    /// Binds it to a unit from 0 to 31: `glActiveTexture`, `glBindTexture`.
    ///
    /// # Panics
    /// If the unit is higher.
    pub fn bind(&self, unit: u32) -> TextureUnit {
        assert!(unit < UNITS, "a texture unit must be 0 to 31, not {unit}");
        self.bind_to(unit, None)
    }

    /// Like [`Texture::bind`], to be read as a sampler object says: `glBindSampler`.
    pub fn bind_with(&self, unit: u32, sampler: &Sampler) -> TextureUnit {
        assert!(unit < UNITS, "a texture unit must be 0 to 31, not {unit}");
        self.bind_to(unit, Some(sampler))
    }

    /// Binds it to one of the library's units, where it cannot take the place of a user's texture.
    pub(crate) fn bind_aside(&self, unit: u32) -> TextureUnit {
        self.bind_to(UNITS + unit, None)
    }

    fn bind_to(&self, unit: u32, sampler: Option<&Sampler>) -> TextureUnit {
        let (object, sampler) = (&self.object, sampler.map(|sampler| &sampler.0));
        let gl = &object.record.gl;
        object.bind(unit);
        if gl.cache().samplers.changes_to(unit, sampler.map_or(0, |sampler| sampler.record.serial))
        {
            // SAFETY: a plain call.
            unsafe { gl.functions().bind_sampler(unit, sampler.map(|sampler| sampler.name)) }
        }
        gl.0.bindings.borrow_mut().note_texture(unit, object, sampler);
        let sampling = sampler.map_or(object.sampling.get(), |sampler| sampler.sampling);
        TextureUnit {
            unit,
            sampler_type: object.sampler_type(sampling),
            texture: object.record.serial,
        }
    }

    /// Its largest level, with all its layers, for a [`super::Framebuffer`] to draw into.
    pub fn attachment(&self) -> Attachment {
        Attachment::of_texture(self.object.clone())
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        let [width, height, _] = self.object.size.get();
        [width, height]
    }

    /// How many levels it has: 1, and one more for each mipmap.
    pub fn level_count(&self) -> usize {
        self.object.level_count() as usize
    }

    /// The number by which GL knows it.
    pub fn id(&self) -> u32 {
        self.object.name.0.get()
    }

    fn transferable_level(&self, level: usize) -> Result<[u32; 3], Error> {
        let rule = "its pixels cannot be copied: use its buffer, or blit its framebuffer";
        if self.object.is_filtered() {
            self.object.level(level)
        } else {
            Err(Error::Unsuitable { label: self.object.record.label, rule })
        }
    }

    fn check_count(&self, needed: usize, pixels: &[P]) -> Result<(), Error> {
        let (label, given) = (self.object.record.label, pixels.len());
        if given == needed { Ok(()) } else { Err(Error::PixelCount { label, needed, given }) }
    }
}
