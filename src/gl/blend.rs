//! Blending: how a fragment is mixed with what is drawn.

use super::Context;
use super::state::constants;
use glow::HasContext;

constants! {
    /// What a colour is multiplied by in blending. The source is the new fragment, and the
    /// destination is what was there.
    Factor {
        Zero = ZERO, One = ONE,
        SourceColour = SRC_COLOR, OneMinusSourceColour = ONE_MINUS_SRC_COLOR,
        SourceAlpha = SRC_ALPHA, OneMinusSourceAlpha = ONE_MINUS_SRC_ALPHA,
        DestinationColour = DST_COLOR, OneMinusDestinationColour = ONE_MINUS_DST_COLOR,
        DestinationAlpha = DST_ALPHA, OneMinusDestinationAlpha = ONE_MINUS_DST_ALPHA,
        ConstantColour = CONSTANT_COLOR, OneMinusConstantColour = ONE_MINUS_CONSTANT_COLOR,
        ConstantAlpha = CONSTANT_ALPHA, OneMinusConstantAlpha = ONE_MINUS_CONSTANT_ALPHA,
        SourceAlphaSaturate = SRC_ALPHA_SATURATE,
    }
    /// How the source and the destination are put together. `Min` and `Max` ignore the factors.
    Equation {
        Add = FUNC_ADD, Subtract = FUNC_SUBTRACT, ReverseSubtract = FUNC_REVERSE_SUBTRACT, Min = MIN, Max = MAX,
    }
}

/// How a fragment is mixed with what is drawn: source x factor, and destination x factor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blend {
    /// The factors of the source and of the destination, for red, green and blue.
    pub colour: [Factor; 2],
    /// The same for alpha.
    pub alpha: [Factor; 2],
    /// What is done with the two products.
    pub equation: Equation,
    /// For the factors that name it.
    pub constant: [f32; 4],
}

impl Blend {
    /// For colours that have been multiplied by their alpha already.
    pub const PREMULTIPLIED: Self = Self::new(Factor::One, Factor::OneMinusSourceAlpha);
    /// For colours that have not.
    pub const ALPHA: Self =
        Self { colour: [Factor::SourceAlpha, Factor::OneMinusSourceAlpha], ..Self::PREMULTIPLIED };
    /// For light, which adds up.
    pub const ADD: Self = Self::new(Factor::One, Factor::One);

    /// The same factors for colour and alpha, as `glBlendFunc` has them.
    pub const fn new(source: Factor, destination: Factor) -> Self {
        Self {
            colour: [source, destination],
            alpha: [source, destination],
            equation: Equation::Add,
            constant: [0.0; 4],
        }
    }
}

impl Context {
    pub(super) fn set_blend(&self, new: Blend) {
        let (gl, old) = (self.functions(), self.cache().blend_func.0.replace(new));
        let ([source, destination], [source_alpha, destination_alpha]) =
            (new.colour.map(|factor| factor as u32), new.alpha.map(|factor| factor as u32));
        // SAFETY: plain calls.
        unsafe {
            if old.is_none_or(|old| (old.colour, old.alpha) != (new.colour, new.alpha)) {
                gl.blend_func_separate(source, destination, source_alpha, destination_alpha);
            }
            if old.is_none_or(|old| old.equation != new.equation) {
                gl.blend_equation(new.equation as u32);
            }
            if old.is_none_or(|old| old.constant != new.constant) {
                gl.blend_color(new.constant[0], new.constant[1], new.constant[2], new.constant[3]);
            }
        }
    }
}
