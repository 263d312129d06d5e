//! Copying pixels from one framebuffer to another.

use super::{Error, Filter, Framebuffer, Rect};
use glow::HasContext;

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
    /// Copies the colours to all of another framebuffer, and binds that one.
    pub fn copy_to(&self, target: &Self) {
        // Samples can only be averaged into the very same format, which a window may not have.
        let filter = if self.size() == target.size() { Filter::Nearest } else { Filter::Linear };
        self.resolve().copy(self.area(), target, target.area(), Blit::Colour(0, filter));
    }

    /// Copies a rectangle to one of another framebuffer, and binds that one: `glBlitFramebuffer`.
    /// The samples of a multisampled source are averaged, and then sizes and formats must be equal.
    pub fn blit(&self, from: Rect, target: &Self, to: Rect, what: Blit) -> Result<(), Error> {
        let (label, is_scaled) = (self.record.label, from.size != to.size);
        if self.is_multisampled() && is_scaled {
            return Err(Error::Unsuitable {
                label,
                rule: "a multisampled image cannot be scaled as it is copied",
            });
        }
        if let Blit::Colour(index, _) = what {
            self.colour(index)?;
        } else if self.depth()? != target.depth()? {
            return Err(Error::Unsuitable {
                label,
                rule: "depths can only be copied to the same format",
            });
        }
        self.copy(from, target, to, what);
        self.record.gl.check()
    }

    fn copy(&self, from: Rect, target: &Self, to: Rect, what: Blit) {
        let (index, mask, filter) = match what {
            Blit::Colour(index, filter) => (Some(index), glow::COLOR_BUFFER_BIT, filter),
            Blit::Depth => (None, glow::DEPTH_BUFFER_BIT, Filter::Nearest),
            Blit::Stencil => (None, glow::STENCIL_BUFFER_BIT, Filter::Nearest),
        };
        target.bind();
        self.bind_for_reading(index);
        let (gl, [x0, y0, x1, y1], [u0, v0, u1, v1]) =
            (self.record.gl.functions(), from.edges(), to.edges());
        // SAFETY: a plain call. GL clips the rectangles to both framebuffers.
        unsafe { gl.blit_framebuffer(x0, y0, x1, y1, u0, v0, u1, v1, mask, filter as u32) };
        self.record.gl.note_blit(mask);
    }

    /// The framebuffer that has its colours with one sample to a pixel.
    pub(super) fn resolve(&self) -> &Self {
        let Some(resolved) = &self.resolved else { return self };
        self.copy(self.area(), resolved, self.area(), Blit::Colour(0, Filter::Nearest));
        resolved
    }
}
