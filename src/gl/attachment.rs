//! What a framebuffer draws into: a level of a texture, or a renderbuffer.

use super::ledger::Record;
use super::pixel::Format;
use super::texture_object::{TextureObject, check_size, pixel_count};
use super::{Context, Error, Kind, Pixel};
use glow::{FRAMEBUFFER, HasContext, RENDERBUFFER};
use std::cell::Cell;
use std::rc::Rc;

/// One image of a [`super::Framebuffer`], which keeps it alive. Get one from
/// [`super::Texture::attachment`] or [`Attachment::renderbuffer`].
#[derive(Clone)]
pub struct Attachment {
    storage: Storage,
    pub(super) level: usize,
    layer: Option<u32>,
}

#[derive(Clone)]
enum Storage {
    Texture(Rc<TextureObject>),
    Renderbuffer(Rc<Renderbuffer>),
}

struct Renderbuffer {
    name: glow::Renderbuffer,
    format: Format,
    size: Cell<[u32; 2]>,
    samples: u32,
    record: Record,
}

impl Attachment {
    pub(super) fn of_texture(texture: Rc<TextureObject>) -> Self {
        Self { storage: Storage::Texture(texture), level: 0, layer: None }
    }

    /// An image that can be drawn into and copied, but that no shader can read, which is all that
    /// most depth buffers need: `glGenRenderbuffers`, `glRenderbufferStorageMultisample`.
    /// It takes as many samples as the driver allows.
    pub fn renderbuffer<P: Pixel>(
        gl: &Context,
        size: [u32; 2],
        samples: u32,
    ) -> Result<Self, Error> {
        let renderbuffer = Renderbuffer {
            // SAFETY: a plain call.
            name: unsafe { gl.functions().create_renderbuffer() }.map_err(Error::Driver)?,
            format: Format::of::<P>(),
            size: Cell::new(size),
            samples: samples.min(gl.limits().samples).max(1),
            record: Record::new(gl, Kind::Framebuffer, "renderbuffer"),
        };
        renderbuffer.allocate(size)?;
        Ok(Self { storage: Storage::Renderbuffer(Rc::new(renderbuffer)), level: 0, layer: None })
    }

    /// A mipmap of the texture, in place of its largest level.
    pub fn level(self, level: usize) -> Self {
        Self { level, ..self }
    }

    /// One layer of an array, face of a cube or slice of a volume. Without this all of them are
    /// attached, and a geometry shader picks with `gl_Layer`.
    pub fn layer(self, layer: u32) -> Self {
        Self { layer: Some(layer), ..self }
    }

    pub(super) fn texture(&self) -> Option<&Rc<TextureObject>> {
        if let Storage::Texture(texture) = &self.storage { Some(texture) } else { None }
    }

    pub(super) fn format(&self) -> Format {
        match &self.storage {
            Storage::Texture(texture) => texture.format,
            Storage::Renderbuffer(renderbuffer) => renderbuffer.format,
        }
    }

    pub(super) fn samples(&self) -> u32 {
        match &self.storage {
            Storage::Texture(texture) => texture.samples,
            Storage::Renderbuffer(renderbuffer) => renderbuffer.samples,
        }
    }

    pub(super) fn size(&self) -> [u32; 2] {
        let [width, height] = match &self.storage {
            Storage::Texture(texture) => [texture.size.get()[0], texture.size.get()[1]],
            Storage::Renderbuffer(renderbuffer) => renderbuffer.size.get(),
        };
        [width, height].map(|side| side.unbounded_shr(self.level as u32).max(1))
    }

    pub(super) fn resize(&self, [width, height]: [u32; 2]) -> Result<(), Error> {
        match &self.storage {
            _ if self.size() == [width, height] => Ok(()),
            Storage::Texture(texture) if self.level > 0 => Err(Error::Unsuitable {
                label: texture.record.label,
                rule: "a mipmap gets its size from the largest level",
            }),
            Storage::Texture(texture) => texture.allocate([width, height, texture.size.get()[2]]),
            Storage::Renderbuffer(renderbuffer) => renderbuffer.allocate([width, height]),
        }
    }

    /// Attaches it to the bound framebuffer: `glFramebufferRenderbuffer`, or `glFramebufferTexture`
    /// and its forms for one layer.
    pub(super) fn attach(&self, gl: &glow::Context, point: u32) -> Result<(), Error> {
        let texture = match &self.storage {
            Storage::Texture(texture) => texture,
            Storage::Renderbuffer(renderbuffer) => {
                // SAFETY: a plain call.
                unsafe {
                    gl.framebuffer_renderbuffer(
                        FRAMEBUFFER,
                        point,
                        RENDERBUFFER,
                        Some(renderbuffer.name),
                    )
                };
                return Ok(());
            }
        };
        let (label, [_, _, layers]) = (texture.record.label, texture.level(self.level)?);
        if let Some(layer) = self.layer.filter(|&layer| layer >= layers) {
            return Err(Error::NoSuchPart {
                label,
                part: "layer",
                index: layer as usize,
                length: layers as usize,
            });
        }
        let (name, level) = (Some(texture.name), self.level as i32);
        // SAFETY: plain calls.
        unsafe {
            match (texture.target, self.layer) {
                (glow::TEXTURE_BUFFER, _) => {
                    return Err(Error::Unsuitable {
                        label,
                        rule: "a buffer texture cannot be drawn into",
                    });
                }
                (glow::TEXTURE_2D | glow::TEXTURE_2D_MULTISAMPLE, _) => {
                    gl.framebuffer_texture_2d(FRAMEBUFFER, point, texture.target, name, level)
                }
                (_, None) => gl.framebuffer_texture(FRAMEBUFFER, point, name, level),
                (glow::TEXTURE_CUBE_MAP, Some(face)) => {
                    gl.framebuffer_texture_2d(FRAMEBUFFER, point, texture.face(face), name, level)
                }
                (_, Some(layer)) => {
                    gl.framebuffer_texture_layer(FRAMEBUFFER, point, name, level, layer as i32)
                }
            }
        }
        texture.has_pixels.set(true);
        texture.has_made_mipmaps.update(|made| made || level > 0);
        Ok(())
    }
}

impl Renderbuffer {
    fn allocate(&self, size: [u32; 2]) -> Result<(), Error> {
        let context = &self.record.gl;
        check_size("picture", size, context.limits().framebuffer_size)?;
        // To GL, one sample is still multisampling, and the plain kind has none.
        let samples = if self.samples > 1 { self.samples as i32 } else { 0 };
        let (gl, [width, height]) = (context.functions(), size.map(|side| side as i32));
        // SAFETY: plain calls.
        unsafe {
            gl.bind_renderbuffer(RENDERBUFFER, Some(self.name));
            gl.renderbuffer_storage_multisample(
                RENDERBUFFER,
                samples,
                self.format.stored,
                width,
                height,
            );
            context.check()?;
            // Mesa sets no error when it lacks the memory.
            if gl.get_renderbuffer_parameter_i32(RENDERBUFFER, glow::RENDERBUFFER_WIDTH) != width {
                return Err(Error::OutOfMemory);
            }
        }
        self.size.set(size);
        self.record.hold(pixel_count([size[0], size[1], self.samples]) * self.format.bytes);
        Ok(())
    }
}

impl Drop for Renderbuffer {
    fn drop(&mut self) {
        // SAFETY: a plain call.
        unsafe { self.record.gl.functions().delete_renderbuffer(self.name) }
    }
}
