//! Where the pixels land.

use super::ledger::Record;
use super::texture::check_size;
use super::{Context, Error, Kind};
use glow::{FRAMEBUFFER, HasContext, RENDERBUFFER};

/// Colour and depth to draw into: the window's own, or some off screen.
pub struct Framebuffer {
    /// GL knows the window's framebuffer as number 0.
    name: Option<glow::Framebuffer>,
    renderbuffers: Vec<glow::Renderbuffer>,
    size: [u32; 2],
    /// With several samples to a pixel, they are averaged into this before they are read or shown.
    resolved: Option<Box<Framebuffer>>,
    record: Record,
}

impl Framebuffer {
    /// The framebuffer that the window system made.
    pub(crate) fn of_window(gl: &Context, size: [u32; 2]) -> Self {
        let record = Record::new(gl, Kind::Framebuffer, "window", 0);
        Self { name: None, renderbuffers: Vec::new(), size, resolved: None, record }
    }

    /// Whether it can be drawn into: `glCheckFramebufferStatus`. On macOS a window's own is
    /// sometimes undefined for a moment.
    pub(crate) fn is_complete(&self) -> bool {
        self.bind();
        // SAFETY: a plain call.
        unsafe {
            self.record.gl.raw().check_framebuffer_status(FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE
        }
    }

    /// Makes one off screen: `glGenFramebuffers`, and for colour and for depth `glGenRenderbuffers`,
    /// `glRenderbufferStorageMultisample` and `glFramebufferRenderbuffer`.
    ///
    /// More than one sample to a pixel smooths outlines. It takes as many as the driver allows.
    /// The new framebuffer is left bound.
    pub fn new(context: &Context, size: [u32; 2], samples: u32) -> Result<Self, Error> {
        check_size("picture", size, context.limits().framebuffer_size)?;
        let samples = samples.min(context.limits().samples).max(1);
        let resolved =
            if samples > 1 { Some(Box::new(Self::new(context, size, 1)?)) } else { None };
        let bytes = 8 * size[0] as usize * size[1] as usize * samples as usize;
        let record = Record::new(context, Kind::Framebuffer, "picture", bytes);

        // To GL, one sample is still multisampling, and the plain kind has none.
        let samples = if samples > 1 { samples as i32 } else { 0 };
        let (gl, [width, height]) = (context.raw(), size.map(|side| side as i32));
        let parts = [
            (glow::COLOR_ATTACHMENT0, glow::RGBA8),
            (glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24),
        ];
        // SAFETY: plain calls.
        unsafe {
            let name = Some(gl.create_framebuffer().map_err(Error::Driver)?);
            let mut framebuffer = Self { name, renderbuffers: Vec::new(), size, resolved, record };
            gl.bind_framebuffer(FRAMEBUFFER, name);
            for (attachment, format) in parts {
                let renderbuffer = gl.create_renderbuffer().map_err(Error::Driver)?;
                framebuffer.renderbuffers.push(renderbuffer);
                gl.bind_renderbuffer(RENDERBUFFER, Some(renderbuffer));
                gl.renderbuffer_storage_multisample(RENDERBUFFER, samples, format, width, height);
                gl.framebuffer_renderbuffer(
                    FRAMEBUFFER,
                    attachment,
                    RENDERBUFFER,
                    Some(renderbuffer),
                );
            }
            context.check()?;
            match gl.check_framebuffer_status(FRAMEBUFFER) {
                glow::FRAMEBUFFER_COMPLETE => {
                    framebuffer.bind();
                    Ok(framebuffer)
                }
                // Every driver has these formats, so they lack only storage. Mesa sets no error for that.
                glow::FRAMEBUFFER_INCOMPLETE_ATTACHMENT => Err(Error::OutOfMemory),
                status => Err(Error::Driver(format!(
                    "cannot draw at {width}x{height} (status {status:#x})"
                ))),
            }
        }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Whether it has more than one sample to a pixel.
    pub fn is_multisampled(&self) -> bool {
        self.resolved.is_some()
    }

    /// Sends the draw calls that follow here: `glBindFramebuffer`, `glViewport`.
    pub fn bind(&self) {
        let gl = self.record.gl.raw();
        // SAFETY: plain calls.
        unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, self.name);
            gl.viewport(0, 0, self.size[0] as i32, self.size[1] as i32);
        }
    }

    /// Copies the colours to another framebuffer of the same size, and binds that one:
    /// `glBlitFramebuffer`.
    pub fn copy_to(&self, target: &Self) {
        // Samples can only be averaged into the very same format, which a window may not have.
        self.resolve().blit(target);
    }

    /// The red, green and blue bytes of each pixel, top row first: `glReadPixels`.
    /// This changes which framebuffer is bound.
    pub fn read(&self) -> Vec<u8> {
        self.resolve().bind();
        let [width, height] = self.size.map(|side| side as usize);
        let mut pixels = vec![[0; 4]; width * height];
        let data = glow::PixelPackData::Slice(Some(pixels.as_flattened_mut()));
        let gl = self.record.gl.raw();
        // SAFETY: the slice has room for every pixel.
        unsafe {
            gl.read_pixels(0, 0, width as i32, height as i32, glow::RGBA, glow::UNSIGNED_BYTE, data)
        };

        // GL counts rows from the bottom, and image files from the top.
        let mut picture = vec![[0; 3]; width * height];
        for (row, read) in picture.chunks_mut(width).zip(pixels.chunks(width).rev()) {
            row.iter_mut()
                .zip(read)
                .for_each(|(pixel, &[red, green, blue, _])| *pixel = [red, green, blue]);
        }
        picture.into_flattened()
    }

    fn resolve(&self) -> &Self {
        let Some(resolved) = &self.resolved else { return self };
        self.blit(resolved);
        resolved
    }

    fn blit(&self, target: &Self) {
        target.bind();
        let (gl, [x, y]) = (self.record.gl.raw(), self.size.map(|side| side as i32));
        // SAFETY: plain calls. GL clips the rectangle to both framebuffers.
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.name);
            gl.blit_framebuffer(0, 0, x, y, 0, 0, x, y, glow::COLOR_BUFFER_BIT, glow::NEAREST);
        }
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        let gl = self.record.gl.raw();
        // SAFETY: plain calls.
        unsafe {
            self.name.into_iter().for_each(|name| gl.delete_framebuffer(name));
            self.renderbuffers.iter().for_each(|&name| gl.delete_renderbuffer(name));
        }
    }
}
