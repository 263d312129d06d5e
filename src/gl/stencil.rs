//! The stencil test, which lets one draw mark where others may land.

use super::state::constants;
use super::{Compare, Context};
use glow::HasContext;

constants! {
    /// What happens to a pixel's stencil value. `Replace` writes the reference.
    StencilAction {
        Keep = KEEP, Zero = ZERO, Replace = REPLACE, Invert = INVERT,
        Increment = INCR, IncrementAndWrap = INCR_WRAP, Decrement = DECR, DecrementAndWrap = DECR_WRAP,
    }
}

/// What happens to the stencil value in each case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StencilActions {
    /// The fragment fails the stencil test.
    pub fail: StencilAction,
    /// It passes that, and fails the depth test.
    pub depth_fail: StencilAction,
    /// It passes both.
    pub pass: StencilAction,
}

/// The stencil test: each pixel has a byte, which draws can change and be held back by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stencil {
    /// The test of the reference against the pixel's value.
    pub compare: Compare,
    /// The value to test, and to write.
    pub reference: u8,
    /// The bits that are compared.
    pub read_mask: u8,
    /// The bits that may change.
    pub write_mask: u8,
    /// For triangles that face the camera, and for points and lines.
    pub front: StencilActions,
    /// For triangles that face away.
    pub back: StencilActions,
}

impl Stencil {
    /// Draws only where the reference passes this test, and changes no value.
    pub const fn test(compare: Compare, reference: u8) -> Self {
        let keep = StencilActions {
            fail: StencilAction::Keep,
            depth_fail: StencilAction::Keep,
            pass: StencilAction::Keep,
        };
        Self {
            compare,
            reference,
            read_mask: u8::MAX,
            write_mask: u8::MAX,
            front: keep,
            back: keep,
        }
    }

    /// Marks what is drawn with this value.
    pub const fn write(reference: u8) -> Self {
        let test = Self::test(Compare::Always, reference);
        let replace = StencilActions { pass: StencilAction::Replace, ..test.front };
        Self { front: replace, back: replace, ..test }
    }
}

impl Context {
    pub(super) fn set_stencil(&self, new: Stencil) {
        let (gl, old) = (self.functions(), self.cache().stencil.0.replace(new));
        let test = |stencil: Stencil| (stencil.compare, stencil.reference, stencil.read_mask);
        let sides = [
            (glow::FRONT, new.front, old.map(|old| old.front)),
            (glow::BACK, new.back, old.map(|old| old.back)),
        ];
        // SAFETY: plain calls.
        unsafe {
            if old.map(test) != Some(test(new)) {
                gl.stencil_func(new.compare as u32, new.reference.into(), new.read_mask.into());
            }
            for (face, actions, _) in sides.into_iter().filter(|&(_, new, old)| old != Some(new)) {
                gl.stencil_op_separate(
                    face,
                    actions.fail as u32,
                    actions.depth_fail as u32,
                    actions.pass as u32,
                );
            }
        }
    }
}
