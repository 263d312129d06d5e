//! Copying pixels from one framebuffer to another.

use super::{Error, Filter, Framebuffer, Rect};
use glow::HasContext;

const UNSCALABLE: &str = "a multisampled image cannot be scaled as it is copied";

/// What [`Framebuffer::blit`] copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blit {
    /// The colour attachment of this number, into every one of the target, scaled with this filter.
    Colour(usize, Filter),
    /// The depths.
    Depth,
    /// The stencil values.
    Stencil,
}

impl Framebuffer {
    /// Copies the colours to all of another framebuffer, and binds that one. The multisampled
    /// attachments of [`Framebuffer::with_attachments`] cannot be stretched: [`super::Context::check`] says so.
    pub fn copy_to(&self, target: &Self) {
        // Samples can only be averaged into the very same format, which a window may not have.
        let (source, is_scaled) = (self.resolve(), self.size() != target.size());
        target.bind();
        if source.is_multisampled() && is_scaled {
            return self
                .record
                .gl
                .defer(Error::Unsuitable { label: self.record.label, rule: UNSCALABLE });
        }
        let filter = if is_scaled { Filter::Linear } else { Filter::Nearest };
        source.copy(self.area(), target.area(), Blit::Colour(0, filter));
        self.record.gl.note_blit(self.serial(), glow::COLOR_BUFFER_BIT);
    }

    /// Copies a rectangle to one of another framebuffer, and binds that one: `glBlitFramebuffer`.
    /// The samples of a multisampled source are averaged, and then sizes and formats must be equal.
    pub fn blit(&self, from: Rect, target: &Self, to: Rect, what: Blit) -> Result<(), Error> {
        let (label, is_scaled) = (self.record.label, from.size != to.size);
        if self.is_multisampled() && is_scaled {
            return Err(Error::Unsuitable { label, rule: UNSCALABLE });
        }
        if let Blit::Colour(index, _) = what {
            self.colour(index)?;
        } else if self.depth()? != target.depth()? {
            return Err(Error::Unsuitable {
                label,
                rule: "depths can only be copied to the same format, and a window's is `DepthStencil`",
            });
        }
        target.bind();
        let bits = self.copy(from, to, what);
        self.record.gl.note_blit(self.serial(), bits);
        self.record.gl.check()
    }

    /// Copies into the framebuffer that is bound for drawing, and gives GL's bit for what it copied.
    fn copy(&self, from: Rect, to: Rect, what: Blit) -> u32 {
        let (index, bit, filter) = match what {
            Blit::Colour(index, filter) => (Some(index), glow::COLOR_BUFFER_BIT, filter),
            Blit::Depth => (None, glow::DEPTH_BUFFER_BIT, Filter::Nearest),
            Blit::Stencil => (None, glow::STENCIL_BUFFER_BIT, Filter::Nearest),
        };
        self.bind_for_reading(index);
        let (gl, [x0, y0, x1, y1], [u0, v0, u1, v1]) =
            (self.record.gl.functions(), from.edges(), to.edges());
        // SAFETY: a plain call. GL clips the rectangles to both framebuffers.
        unsafe { gl.blit_framebuffer(x0, y0, x1, y1, u0, v0, u1, v1, bit, filter as u32) };
        bit
    }

    /// The framebuffer that has all its colours with one sample to a pixel. Draws go on as before.
    pub(super) fn resolve(&self) -> &Self {
        let Some(resolved) = &self.resolved else { return self };
        let (context, gl) = (&self.record.gl, self.record.gl.functions());
        // SAFETY: plain calls.
        unsafe {
            let drawn_into = gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING);
            let is_scissored = gl.is_enabled(glow::SCISSOR_TEST);
            context.set_switch(glow::SCISSOR_TEST, false);
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, resolved.name);
            self.copy(self.area(), self.area(), Blit::Colour(0, Filter::Nearest));
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, drawn_into);
            context.set_switch(glow::SCISSOR_TEST, is_scissored);
        }
        resolved
    }
}
