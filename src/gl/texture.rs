//! Images that shaders read.

use super::ledger::Record;
use super::{Context, Error, Kind};
use bytemuck::{Pod, cast_slice};
use glow::{HasContext, PixelUnpackData, TEXTURE_2D};
use std::marker::PhantomData;

/// A texture must be bound to be changed. Doing that on a unit of its own, the last that
/// most shaders could use, leaves the textures that are bound for drawing alone.
const EDITING_UNIT: u32 = 15;

/// What a texture may hold for each pixel.
///
/// # Safety
/// The type must be as large as the layout says, or GL reads past the end of a slice.
pub unsafe trait Pixel: Pod {
    /// How the GPU stores it, then which channels our memory has, then the type of each.
    const LAYOUT: (u32, u32, u32);
}

macro_rules! pixel_types {
    ($($rust:ty: $stored:ident, $channels:ident, $channel:ident;)*) => {$(
        // SAFETY: the table below pairs each type with its own layout.
        unsafe impl Pixel for $rust {
            const LAYOUT: (u32, u32, u32) = (glow::$stored, glow::$channels, glow::$channel);
        }
    )*};
}

pixel_types! {
    u8: R8, RED, UNSIGNED_BYTE;
    u16: R16, RED, UNSIGNED_SHORT;
    f32: R32F, RED, FLOAT;
    [u8; 4]: RGBA8, RGBA, UNSIGNED_BYTE;
}

/// How a texture is read between and beyond its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    /// The nearest pixel.
    Sharp,
    /// A blend of the four nearest pixels.
    Smooth,
    /// For a world map: smooth, joined east to west, and read from the nearest mipmap, one of a
    /// chain of copies that each have half the size of the one before.
    Globe,
}

/// Where a texture is bound. It is the value for a `sampler2D` uniform.
#[derive(Clone, Copy, Debug)]
pub struct TextureUnit(pub(super) i32);

/// A two-dimensional image. Its first row is at texture coordinate 0.
pub struct Texture<P> {
    name: glow::Texture,
    /// The size of each mipmap level.
    levels: Vec<[u32; 2]>,
    record: Record,
    pixel: PhantomData<P>,
}

impl Sampling {
    /// The size of each level of a texture that is sampled this way, largest first.
    pub fn levels(self, size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
        let halve = move |size: &[u32; 2]| {
            (self == Self::Globe && size.iter().any(|&side| side > 1))
                .then(|| size.map(|side| (side / 2).max(1)))
        };
        std::iter::successors(Some(size), halve)
    }
}

impl<P: Pixel> Texture<P> {
    /// Uploads an image, row by row, and has GL make any mipmaps: `glGenerateMipmap`.
    pub fn new(
        gl: &Context,
        label: &'static str,
        size: [u32; 2],
        sampling: Sampling,
        pixels: &[P],
    ) -> Result<Self, Error> {
        let texture = Self::with_size(gl, label, size, sampling)?;
        let needed = size[0] as usize * size[1] as usize;
        if pixels.len() != needed {
            return Err(Error::PixelCount { label, needed, given: pixels.len() });
        }
        texture.write(0, [0, 0], size, size[0], pixels)?;
        if sampling == Sampling::Globe {
            // SAFETY: a plain call.
            unsafe { texture.edit().generate_mipmap(TEXTURE_2D) };
        }
        gl.check().map(|()| texture)
    }

    /// Makes room for what [`Texture::write`] will bring: `glGenTextures`, `glTexParameteri`, and
    /// `glTexImage2D` with no pointer for each level.
    pub fn with_size(
        context: &Context,
        label: &'static str,
        size: [u32; 2],
        sampling: Sampling,
    ) -> Result<Self, Error> {
        check_size("texture", size, context.limits().texture_size)?;
        let levels: Vec<_> = sampling.levels(size).collect();
        let pixels: usize =
            levels.iter().map(|&[width, height]| width as usize * height as usize).sum();
        let (shrink, enlarge, east_west) = match sampling {
            Sampling::Sharp => (glow::NEAREST, glow::NEAREST, glow::CLAMP_TO_EDGE),
            Sampling::Smooth => (glow::LINEAR, glow::LINEAR, glow::CLAMP_TO_EDGE),
            Sampling::Globe => (glow::LINEAR_MIPMAP_NEAREST, glow::LINEAR, glow::REPEAT),
        };
        let (stored, channels, channel) = P::LAYOUT;
        // SAFETY: no pixels are passed.
        unsafe {
            let name = context.raw().create_texture().map_err(Error::Driver)?;
            let record = Record::new(context, Kind::Texture, label, pixels * size_of::<P>());
            let texture = Self { name, levels, record, pixel: PhantomData };
            let gl = texture.edit();
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MIN_FILTER, shrink as i32);
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MAG_FILTER, enlarge as i32);
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_WRAP_S, east_west as i32);
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE as i32);
            for (level, size) in (0..).zip(&texture.levels) {
                let ([width, height], none) =
                    (size.map(|side| side as i32), PixelUnpackData::Slice(None));
                gl.tex_image_2d(
                    TEXTURE_2D,
                    level,
                    stored as i32,
                    width,
                    height,
                    0,
                    channels,
                    channel,
                    none,
                );
            }
            context.check().map(|()| texture)
        }
    }

    /// Replaces a rectangle of one level: `glPixelStorei`, `glTexSubImage2D`.
    /// In `pixels`, each row starts `row_length` pixels after the one before.
    pub fn write(
        &self,
        level: usize,
        corner: [u32; 2],
        size: [u32; 2],
        row_length: u32,
        pixels: &[P],
    ) -> Result<(), Error> {
        let label = self.record.label;
        let within = |start: u32, count: u32, length: u32| match start.checked_add(count) {
            Some(end) if end <= length => Ok(()),
            _ => Err(Error::Range {
                label,
                start: start as usize,
                end: start as usize + count as usize,
                length: length as usize,
            }),
        };
        let [room_x, room_y] = self.levels.get(level).copied().unwrap_or_default();
        within(corner[0], size[0], room_x)?;
        within(corner[1], size[1], room_y)?;
        within(0, size[0], row_length.min(i32::MAX as u32))?;
        let needed = (size[1] as usize)
            .checked_sub(1)
            .map_or(0, |rows| rows * row_length as usize + size[0] as usize);
        if pixels.len() < needed {
            return Err(Error::PixelCount { label, needed, given: pixels.len() });
        }
        let (gl, (_, channels, channel)) = (self.edit(), P::LAYOUT);
        let [x, y, width, height] = [corner[0], corner[1], size[0], size[1]].map(|n| n as i32);
        let data = PixelUnpackData::Slice(Some(cast_slice(pixels)));
        // SAFETY: the slice holds every row that GL will read.
        unsafe {
            gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, row_length as i32);
            gl.tex_sub_image_2d(
                TEXTURE_2D,
                level as i32,
                x,
                y,
                width,
                height,
                channels,
                channel,
                data,
            );
            gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 0);
        }
        self.record.upload(size[0] as usize * size[1] as usize * size_of::<P>());
        Ok(())
    }

    /// Binds it to a unit from 0 to 14: `glActiveTexture`, `glBindTexture`.
    ///
    /// # Panics
    /// If the unit is higher.
    pub fn bind(&self, unit: u32) -> TextureUnit {
        assert!(unit < EDITING_UNIT, "a texture unit must be 0 to 14, not {unit}");
        self.bind_to(unit)
    }

    fn bind_to(&self, unit: u32) -> TextureUnit {
        let gl = self.record.gl.raw();
        // SAFETY: plain calls.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(TEXTURE_2D, Some(self.name));
        }
        TextureUnit(unit as i32)
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.levels[0]
    }

    fn edit(&self) -> &glow::Context {
        self.bind_to(EDITING_UNIT);
        self.record.gl.raw()
    }
}

impl<P> Drop for Texture<P> {
    fn drop(&mut self) {
        // SAFETY: a plain call.
        unsafe { self.record.gl.raw().delete_texture(self.name) }
    }
}

pub(super) fn check_size(
    what: &'static str,
    [width, height]: [u32; 2],
    limit: u32,
) -> Result<(), Error> {
    let fits = |side| (1..=limit).contains(&side);
    if fits(width) && fits(height) {
        Ok(())
    } else {
        Err(Error::Size { what, width, height, limit })
    }
}
