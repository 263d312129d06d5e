//! Where the pixels land.

use super::cache::Serial;
use super::check::Target;
use super::ledger::Record;
use super::pixel::Format;
use super::{Attachment, Context, DepthStencil, Error, Kind, Rect, log};
use glow::{COLOR_ATTACHMENT0, FRAMEBUFFER, HasContext, READ_FRAMEBUFFER};
use std::cell::Cell;
use std::rc::Rc;

/// The window's framebuffer is no object of ours, and is always the same one.
const WINDOW: Serial = 0;

/// Colour and depth to draw into: the window's own, or some off screen.
pub struct Framebuffer {
    /// GL knows the window's framebuffer as number 0.
    pub(super) name: Option<glow::Framebuffer>,
    attachments: Rc<[Attachment]>,
    window_size: [u32; 2],
    /// The colour attachment that is read from.
    read_buffer: Cell<usize>,
    /// With several samples to a pixel, they are averaged into this before they are read or shown.
    pub(super) resolved: Option<Box<Framebuffer>>,
    pub(super) record: Record,
}

impl Framebuffer {
    /// The framebuffer that the window system made.
    pub(crate) fn of_window(gl: &Context, window_size: [u32; 2]) -> Self {
        let (attachments, read_buffer, resolved) = Default::default();
        Self {
            name: None,
            attachments,
            window_size,
            read_buffer,
            resolved,
            record: Record::new(gl, Kind::Framebuffer, "window"),
        }
    }

    /// Makes one off screen that is like a window's: 8-bit colours, depth and stencil.
    ///
    /// More than one sample to a pixel smooths outlines. It takes as many as the driver allows.
    /// The new framebuffer is left bound.
    pub fn new(gl: &Context, size: [u32; 2], samples: u32) -> Result<Self, Error> {
        let colour = Attachment::renderbuffer::<[u8; 4]>(gl, size, samples)?;
        let plain = || {
            Self::with_attachments(
                gl,
                "picture",
                &[Attachment::renderbuffer::<[u8; 4]>(gl, size, 1)?],
            )
        };
        let resolved = (colour.samples() > 1).then(plain).transpose()?.map(Box::new);
        let depth = Attachment::renderbuffer::<DepthStencil>(gl, size, samples)?;
        let mut framebuffer = Self::with_attachments(gl, "picture", &[colour, depth])?;
        framebuffer.resolved = resolved;
        Ok(framebuffer)
    }

    /// Makes one that draws into these images, which must have one size: `glGenFramebuffers`, a call
    /// to attach each, `glDrawBuffers` and `glCheckFramebufferStatus`. It is left bound.
    ///
    /// One may hold depths. The others take the fragment shader's outputs, from
    /// `layout(location = 0) out` on, in their order here.
    pub fn with_attachments(
        context: &Context,
        label: &'static str,
        attachments: &[Attachment],
    ) -> Result<Self, Error> {
        check_match(label, attachments)?;
        let gl = context.functions();
        let framebuffer = Self {
            // SAFETY: a plain call.
            name: Some(unsafe { gl.create_framebuffer() }.map_err(Error::Driver)?),
            attachments: attachments.into(),
            window_size: [0; 2],
            read_buffer: Cell::new(0),
            resolved: None,
            record: Record::new(context, Kind::Framebuffer, label),
        };
        framebuffer.bind();
        let mut colours = Vec::new();
        for attachment in attachments {
            let point = match attachment.format().channels {
                glow::DEPTH_COMPONENT => glow::DEPTH_ATTACHMENT,
                glow::DEPTH_STENCIL => glow::DEPTH_STENCIL_ATTACHMENT,
                _ => *colours.push_mut(COLOR_ATTACHMENT0 + colours.len() as u32),
            };
            attachment.attach(gl, point)?;
        }
        // SAFETY: plain calls.
        unsafe {
            match colours.len() {
                0 => {
                    gl.draw_buffer(glow::NONE);
                    gl.read_buffer(glow::NONE);
                }
                1 => {}
                _ => gl.draw_buffers(&colours),
            }
        }
        context.check()?;
        match framebuffer.status() {
            glow::FRAMEBUFFER_COMPLETE => Ok(framebuffer),
            status => Err(Error::Incomplete { label, status: log::constant_name(status) }),
        }
    }

    fn status(&self) -> u32 {
        self.bind();
        // SAFETY: a plain call.
        unsafe { self.record.gl.functions().check_framebuffer_status(FRAMEBUFFER) }
    }

    /// Whether it can be drawn into. On macOS a window's own is sometimes undefined for a moment.
    pub(crate) fn is_complete(&self) -> bool {
        !cfg!(target_os = "macos") || self.status() == glow::FRAMEBUFFER_COMPLETE
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.attachments.first().map_or(self.window_size, Attachment::size)
    }

    /// All of it.
    pub fn area(&self) -> Rect {
        Rect { corner: [0; 2], size: self.size() }
    }

    /// Gives its images a new size, unless they have it. That loses their pixels.
    /// Call it before [`Framebuffer::bind`] in every frame, to follow the window.
    pub fn resize(&self, size: [u32; 2]) -> Result<(), Error> {
        self.attachments.iter().try_for_each(|attachment| attachment.resize(size))?;
        self.resolved.as_ref().map_or(Ok(()), |resolved| resolved.resize(size))
    }

    /// Whether it has more than one sample to a pixel.
    pub fn is_multisampled(&self) -> bool {
        self.attachments.first().is_some_and(|attachment| attachment.samples() > 1)
    }

    /// The number by which GL knows it.
    pub fn id(&self) -> u32 {
        self.name.map_or(0, |name| name.0.get())
    }

    pub(super) fn serial(&self) -> Serial {
        if self.name.is_some() { self.record.serial } else { WINDOW }
    }

    /// Sends the draw calls that follow here, to all of it: `glBindFramebuffer`, `glViewport`.
    pub fn bind(&self) {
        let gl = &self.record.gl;
        let mut cache = gl.cache();
        if cache.draw_framebuffer.changes_to(self.serial())
            | cache.read_framebuffer.changes_to(self.serial())
        {
            // SAFETY: a plain call.
            unsafe { gl.functions().bind_framebuffer(FRAMEBUFFER, self.name) };
            log::annotate(self.record.label);
        }
        drop(cache);
        let (label, attachments) = (self.record.label, Rc::downgrade(&self.attachments));
        gl.0.bindings.borrow_mut().target = Some(Target {
            serial: self.serial(),
            id: self.id(),
            label,
            size: self.size(),
            attachments,
        });
        gl.set_viewport(self.area());
    }

    /// The format of the colour attachment of this number.
    pub(super) fn colour(&self, index: usize) -> Result<Format, Error> {
        let colours: Vec<_> =
            self.formats().into_iter().filter(|format| !format.is_depth()).collect();
        let (label, length) = (self.record.label, colours.len());
        colours.get(index).copied().ok_or(Error::NoSuchPart {
            label,
            part: "colour attachment",
            index,
            length,
        })
    }

    pub(super) fn depth(&self) -> Result<Format, Error> {
        let (label, rule) = (self.record.label, "it has no depth attachment");
        self.formats()
            .into_iter()
            .find(|format| format.is_depth())
            .ok_or(Error::Unsuitable { label, rule })
    }

    fn formats(&self) -> Vec<Format> {
        match self.name {
            Some(_) => self.attachments.iter().map(Attachment::format).collect(),
            None => vec![Format::of::<[u8; 4]>(), Format::of::<DepthStencil>()],
        }
    }

    pub(super) fn bind_for_reading(&self, colour: Option<usize>) {
        let gl = &self.record.gl;
        // SAFETY: plain calls.
        unsafe {
            if gl.cache().read_framebuffer.changes_to(self.serial()) {
                gl.functions().bind_framebuffer(READ_FRAMEBUFFER, self.name);
            }
            if let Some(index) = colour.filter(|_| self.name.is_some())
                && (self.read_buffer.replace(index) != index || gl.raw_calls() > 0)
            {
                gl.functions().read_buffer(COLOR_ATTACHMENT0 + index as u32);
            }
        }
    }
}

fn check_match(label: &'static str, attachments: &[Attachment]) -> Result<(), Error> {
    let differ = |property: fn(&Attachment) -> [u32; 2]| {
        attachments.windows(2).any(|pair| property(&pair[0]) != property(&pair[1]))
    };
    let depths = attachments.iter().filter(|attachment| attachment.format().is_depth()).count();
    let rule = match attachments.len() {
        0 => "a framebuffer needs an attachment",
        _ if depths > 1 => "only one attachment can hold depths",
        count if count - depths > 8 => "OpenGL 3.3 promises only 8 colour attachments",
        _ if differ(Attachment::size) => "its attachments must have one size",
        _ if differ(|attachment| [attachment.samples(); 2]) => {
            "its attachments must have equally many samples"
        }
        _ => return Ok(()),
    };
    Err(Error::Unsuitable { label, rule })
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        if let Some(name) = self.name {
            // SAFETY: a plain call.
            unsafe { self.record.gl.functions().delete_framebuffer(name) }
        }
    }
}
