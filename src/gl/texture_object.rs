//! A texture as GL knows it, whatever its pixels: its target, its levels and their storage.

use super::buffer::BufferObject;
use super::glsl_type::{GlslType, Scalar};
use super::ledger::Record;
use super::pixel::Format;
use super::{Context, Error, Kind, Sampling, log};
use glow::{HasContext, PixelUnpackData};
use glow::{
    TEXTURE_2D, TEXTURE_2D_ARRAY, TEXTURE_2D_MULTISAMPLE, TEXTURE_3D, TEXTURE_BUFFER,
    TEXTURE_CUBE_MAP,
};
use std::cell::Cell;
use std::rc::Rc;

/// A texture must be bound to be changed. Doing that on a unit of its own, the last of the 48 that
/// OpenGL 3.3 promises, leaves the textures that are bound for drawing alone.
const EDITING_UNIT: u32 = 47;

pub(super) struct TextureObject {
    pub name: glow::Texture,
    /// `GL_TEXTURE_2D`, `GL_TEXTURE_CUBE_MAP` and so on.
    pub target: u32,
    pub format: Format,
    /// The width, the height, and how many layers, faces or slices.
    pub size: Cell<[u32; 3]>,
    pub samples: u32,
    pub sampling: Cell<Sampling>,
    /// Whether it has ever been written to, or attached to a framebuffer.
    pub has_pixels: Cell<bool>,
    /// Whether it has room for mipmaps, and whether anything has been put there.
    pub has_mipmaps: bool,
    pub has_made_mipmaps: Cell<bool>,
    /// The first and the last level that shaders may read.
    pub readable_levels: Cell<[u32; 2]>,
    /// What a buffer texture shows.
    pub buffer: Option<Rc<BufferObject>>,
    pub record: Record,
}

impl TextureObject {
    /// Makes one with no storage yet: `glGenTextures`.
    pub fn new(
        gl: &Context,
        label: &'static str,
        target: u32,
        format: Format,
        sampling: Sampling,
    ) -> Result<Self, Error> {
        Ok(Self {
            // SAFETY: a plain call.
            name: unsafe { gl.functions().create_texture() }.map_err(Error::Driver)?,
            target,
            format,
            size: Cell::new([0; 3]),
            samples: 1,
            sampling: Cell::new(Sampling::GL_DEFAULT),
            has_pixels: Cell::new(false),
            has_mipmaps: sampling.mipmaps.is_some(),
            has_made_mipmaps: Cell::new(false),
            readable_levels: Cell::new([0; 2]),
            buffer: None,
            record: Record::new(gl, Kind::Texture, label),
        })
    }

    /// The size of each level. Only a volume gets fewer layers as it gets smaller.
    pub fn levels(&self) -> impl Iterator<Item = [u32; 3]> {
        std::iter::successors(Some(self.size.get()), |&[width, height, depth]| {
            let depth = if self.target == TEXTURE_3D { (depth / 2).max(1) } else { depth };
            Some([(width / 2).max(1), (height / 2).max(1), depth])
        })
        .take(self.level_count() as usize)
    }

    pub fn level_count(&self) -> u32 {
        let [width, height, depth] = self.size.get();
        let longest = width.max(height).max(if self.target == TEXTURE_3D { depth } else { 1 });
        if self.has_mipmaps { longest.ilog2() + 1 } else { 1 }
    }

    pub fn level(&self, level: usize) -> Result<[u32; 3], Error> {
        let (label, length) = (self.record.label, self.level_count() as usize);
        self.levels().nth(level).ok_or(Error::NoSuchPart {
            label,
            part: "level",
            index: level,
            length,
        })
    }

    /// Makes room for every level, whose pixels are undefined: `glTexImage2D` or `glTexImage3D` with
    /// no pointer, or `glTexImage2DMultisample`.
    pub fn allocate(&self, size: [u32; 3]) -> Result<(), Error> {
        self.check_size(size)?;
        self.size.set(size);
        self.has_made_mipmaps.set(false);
        self.record.gl.prepare_transfer(0, None);
        let (gl, Format { stored, channels, number, bytes }) = (self.edit(), self.format);
        for (level, size) in (0..).zip(self.levels()) {
            let ([width, height, depth], stored, none) =
                (size.map(|side| side as i32), stored as i32, || PixelUnpackData::Slice(None));
            // SAFETY: no pixels are passed.
            unsafe {
                match self.target {
                    TEXTURE_2D_MULTISAMPLE => gl.tex_image_2d_multisample(
                        self.target,
                        self.samples as i32,
                        stored,
                        width,
                        height,
                        true,
                    ),
                    TEXTURE_2D_ARRAY | TEXTURE_3D => gl.tex_image_3d(
                        self.target,
                        level,
                        stored,
                        width,
                        height,
                        depth,
                        0,
                        channels,
                        number,
                        none(),
                    ),
                    _ => (0..size[2]).for_each(|face| {
                        gl.tex_image_2d(
                            self.face(face),
                            level,
                            stored,
                            width,
                            height,
                            0,
                            channels,
                            number,
                            none(),
                        )
                    }),
                }
            }
        }
        if self.target != TEXTURE_2D_MULTISAMPLE {
            // GL reads a texture as black if it lacks a level that it might be asked for.
            self.set_readable_levels([0, self.level_count() - 1]);
        }
        self.record
            .hold(self.levels().map(pixel_count).sum::<usize>() * bytes * self.samples as usize);
        self.record.gl.check()
    }

    fn check_size(&self, [width, height, depth]: [u32; 3]) -> Result<(), Error> {
        let (gl, label) = (&self.record.gl, self.record.label);
        let ask = |name| gl.ask(name) as u32;
        let (side, layers) = match self.target {
            TEXTURE_3D => (ask(glow::MAX_3D_TEXTURE_SIZE), ask(glow::MAX_3D_TEXTURE_SIZE)),
            TEXTURE_2D_ARRAY => (u32::MAX, ask(glow::MAX_ARRAY_TEXTURE_LAYERS)),
            TEXTURE_CUBE_MAP if width != height => {
                return Err(Error::Unsuitable {
                    label,
                    rule: "the faces of a cube map are square",
                });
            }
            TEXTURE_CUBE_MAP => (ask(glow::MAX_CUBE_MAP_TEXTURE_SIZE), 6),
            _ => (u32::MAX, 1),
        };
        if !(1..=layers).contains(&depth) {
            return Err(Error::Limit {
                label,
                what: "layers",
                given: depth as usize,
                limit: layers as usize,
            });
        }
        check_size("texture", [width, height], side.min(gl.limits().texture_size))
    }

    /// The target for one layer of a texture whose layers are two-dimensional images of their own.
    pub fn face(&self, face: u32) -> u32 {
        if self.target == TEXTURE_CUBE_MAP {
            glow::TEXTURE_CUBE_MAP_POSITIVE_X + face
        } else {
            TEXTURE_2D
        }
    }

    /// `glTexParameteri`, for what differs.
    pub fn set_sampling(&self, sampling: Sampling) -> Result<(), Error> {
        if !self.is_filtered() {
            return Err(Error::Unsuitable {
                label: self.record.label,
                rule: "it is read with `texelFetch`, and takes no sampling",
            });
        }
        self.check_sampling(sampling)?;
        let before = Some(self.sampling.replace(sampling))
            .filter(|_| self.record.gl.raw_calls() == 0 || self.size.get() == [0; 3]);
        // SAFETY: plain calls, and the border has four numbers.
        unsafe {
            for (name, value) in sampling.changes_from(before) {
                self.edit().tex_parameter_i32(self.target, name, value);
            }
            if before.is_none_or(|before| before.border != sampling.border) {
                self.edit().tex_parameter_f32_slice(
                    self.target,
                    glow::TEXTURE_BORDER_COLOR,
                    &sampling.border,
                );
            }
        }
        Ok(())
    }

    /// GL would read black, and say nothing.
    pub fn check_sampling(&self, sampling: Sampling) -> Result<(), Error> {
        let rule = match sampling.compare {
            Some(_) if !self.format.is_depth() => "only depths can be compared",
            _ if self.format.scalar() != Scalar::Float && sampling.blends() => {
                "whole numbers cannot be blended: use `Sampling::NEAREST`"
            }
            _ => return Ok(()),
        };
        Err(Error::Unsuitable { label: self.record.label, rule })
    }

    pub fn is_filtered(&self) -> bool {
        !matches!(self.target, TEXTURE_BUFFER | TEXTURE_2D_MULTISAMPLE)
    }

    pub fn set_readable_levels(&self, [first, last]: [u32; 2]) {
        // SAFETY: plain calls.
        unsafe {
            if self.readable_levels.replace([first, last])[0] != first {
                self.edit().tex_parameter_i32(self.target, glow::TEXTURE_BASE_LEVEL, first as i32);
            }
            self.edit().tex_parameter_i32(self.target, glow::TEXTURE_MAX_LEVEL, last as i32);
        }
    }

    /// The type of the sampler that can read it in this way.
    pub fn sampler_type(&self, sampling: Sampling) -> GlslType {
        let is_shadow = sampling.compare.is_some() && self.is_filtered();
        GlslType::Sampler { target: self.target, scalar: self.format.scalar(), is_shadow }
    }

    /// `glActiveTexture`, `glBindTexture`.
    pub fn bind(&self, unit: u32) {
        if self.record.gl.cache().textures.changes_to((unit, self.target), self.record.serial) {
            // SAFETY: a plain call.
            unsafe { self.activate(unit).bind_texture(self.target, Some(self.name)) };
            log::annotate(self.record.label);
        }
    }

    /// Makes it the texture that the calls for its target change.
    pub fn edit(&self) -> &glow::Context {
        self.bind(EDITING_UNIT);
        self.activate(EDITING_UNIT)
    }

    fn activate(&self, unit: u32) -> &glow::Context {
        self.record.gl.activate_unit(unit);
        self.record.gl.functions()
    }
}

impl Context {
    pub(super) fn activate_unit(&self, unit: u32) {
        if self.cache().active_unit.changes_to(unit) {
            // SAFETY: a plain call.
            unsafe { self.functions().active_texture(glow::TEXTURE0 + unit) }
        }
    }
}

impl Drop for TextureObject {
    fn drop(&mut self) {
        // SAFETY: a plain call.
        unsafe { self.record.gl.functions().delete_texture(self.name) }
    }
}

pub(super) fn pixel_count(size: [u32; 3]) -> usize {
    size.into_iter().map(|side| side as usize).product()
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
