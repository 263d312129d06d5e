//! The switches that decide what happens to a fragment.

use super::Context;
use glow::HasContext;

/// GL keeps these switches until they are changed, so each pass sets all that it relies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// Drop fragments that lie behind what is drawn: `GL_DEPTH_TEST`.
    pub depth_test: bool,
    /// Note how far each fragment is: `glDepthMask`.
    pub depth_write: bool,
    /// Drop triangles that face away: `GL_CULL_FACE`.
    pub cull: bool,
    /// Lay premultiplied colours over what is drawn: `GL_BLEND`.
    pub blend: bool,
    /// Draw only the edges of triangles: `glPolygonMode`.
    pub wireframe: bool,
}

impl State {
    /// Each fragment replaces the pixel. Every frame starts like this.
    pub const FLAT: Self =
        Self { depth_test: false, depth_write: false, cull: false, blend: false, wireframe: false };
    /// For closed, opaque shapes.
    pub const SOLID: Self = Self { depth_test: true, depth_write: true, cull: true, ..Self::FLAT };
    /// For text and panels on top of everything.
    pub const OVERLAY: Self = Self { blend: true, ..Self::FLAT };
    /// For haze that solid shapes can hide, and that hides nothing.
    pub const TRANSLUCENT: Self = Self { depth_test: true, ..Self::OVERLAY };
}

impl Context {
    /// Sets the switches: `glEnable`, `glDisable`, `glDepthMask`, `glBlendFunc`, `glPolygonMode`.
    pub fn set_state(&self, state: State) {
        let gl = self.raw();
        let switches = [
            (glow::DEPTH_TEST, state.depth_test),
            (glow::CULL_FACE, state.cull),
            (glow::BLEND, state.blend),
        ];
        // SAFETY: plain calls.
        unsafe {
            for (switch, on) in switches {
                if on { gl.enable(switch) } else { gl.disable(switch) }
            }
            gl.depth_mask(state.depth_write);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            gl.polygon_mode(
                glow::FRONT_AND_BACK,
                if state.wireframe { glow::LINE } else { glow::FILL },
            );
        }
    }
}
