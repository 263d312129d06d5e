//! The switches that decide what happens to a triangle, and to each of its fragments.

use super::{Blend, Context, Stencil};
use glow::HasContext;

/// Makes enums whose values are GL's own constants.
macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident = $constant:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u32)]
        pub enum $name {
            $(#[doc = concat!("`GL_", stringify!($constant), "`")] $variant = glow::$constant,)*
        }
    )*};
}
pub(super) use constants;

constants! {
    /// A test of a new value against the stored one. `Less` passes if the new one is less.
    Compare {
        Never = NEVER, Less = LESS, Equal = EQUAL, LessOrEqual = LEQUAL,
        Greater = GREATER, NotEqual = NOTEQUAL, GreaterOrEqual = GEQUAL, Always = ALWAYS,
    }
    /// A side of a triangle.
    Face { Front = FRONT, Back = BACK, }
    /// The order in which a triangle's corners go round on the screen.
    Winding { CounterClockwise = CCW, Clockwise = CW, }
}

/// A rectangle of pixels. GL counts them from the bottom left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// Its own bottom left.
    pub corner: [i32; 2],
    /// Width and height.
    pub size: [u32; 2],
}

impl Rect {
    /// Left, bottom, right and top.
    pub(super) fn edges(self) -> [i32; 4] {
        let ([x, y], [width, height]) = (self.corner, self.size);
        [x, y, x.saturating_add_unsigned(width), y.saturating_add_unsigned(height)]
    }

    fn arguments(self) -> [i32; 4] {
        let [width, height] = self.size.map(|side| side.min(i32::MAX as u32) as i32);
        [self.corner[0], self.corner[1], width, height]
    }
}

/// GL keeps these switches until they are changed, so each pass sets all that it relies on.
/// Start from a constant: `State { wireframe: true, ..State::SOLID }`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    /// Drop fragments that lie behind what is drawn: `GL_DEPTH_TEST`.
    pub depth_test: bool,
    /// What a fragment's depth must be to pass: `glDepthFunc`.
    pub depth_func: Compare,
    /// Note how far each fragment is, if depth is tested: `glDepthMask`.
    pub depth_write: bool,
    /// Keep what is nearer or farther than the planes, at their depth: `GL_DEPTH_CLAMP`.
    pub depth_clamp: bool,
    /// Push triangles back, by their slope times the first number, and by the second in the smallest
    /// steps of depth: `GL_POLYGON_OFFSET_FILL`, `glPolygonOffset`.
    pub polygon_offset: Option<[f32; 2]>,
    /// Drop triangles by the side that they show: `GL_CULL_FACE`.
    pub cull: bool,
    /// Which side that is: `glCullFace`.
    pub cull_face: Face,
    /// How the corners go round on the front: `glFrontFace`.
    pub front_face: Winding,
    /// Mix fragments with what is drawn: `GL_BLEND`.
    pub blend: bool,
    /// How: `glBlendFuncSeparate`, `glBlendEquation`, `glBlendColor`.
    pub blend_func: Blend,
    /// `GL_STENCIL_TEST`, `glStencilFunc`, `glStencilOpSeparate`, `glStencilMask`.
    pub stencil: Option<Stencil>,
    /// Draw, clear and blit only inside this: `GL_SCISSOR_TEST`, `glScissor`.
    pub scissor: Option<Rect>,
    /// Which of red, green, blue and alpha are written: `glColorMask`.
    pub colour_write: [bool; 4],
    /// Put the sRGB curve on what is drawn into an [`super::Srgb`] image: `GL_FRAMEBUFFER_SRGB`.
    pub srgb: bool,
    /// Cover only as many of a pixel's samples as alpha says: `GL_SAMPLE_ALPHA_TO_COVERAGE`.
    pub alpha_to_coverage: bool,
    /// Take the size of points from the shader's `gl_PointSize`: `GL_PROGRAM_POINT_SIZE`.
    pub program_point_size: bool,
    /// Draw only the edges of triangles: `glPolygonMode`.
    pub wireframe: bool,
}

impl State {
    /// Each fragment replaces the pixel. Every frame starts like this.
    pub const FLAT: Self = Self {
        depth_test: false,
        depth_func: Compare::Less,
        depth_write: false,
        depth_clamp: false,
        polygon_offset: None,
        cull: false,
        cull_face: Face::Back,
        front_face: Winding::CounterClockwise,
        blend: false,
        blend_func: Blend::PREMULTIPLIED,
        stencil: None,
        scissor: None,
        colour_write: [true; 4],
        srgb: false,
        alpha_to_coverage: false,
        program_point_size: false,
        wireframe: false,
    };
    /// For closed, opaque shapes.
    pub const SOLID: Self = Self { depth_test: true, depth_write: true, cull: true, ..Self::FLAT };
    /// For text and panels on top of everything, in premultiplied colours.
    pub const OVERLAY: Self = Self { blend: true, ..Self::FLAT };
    /// For haze that solid shapes can hide, and that hides nothing.
    pub const TRANSLUCENT: Self = Self { depth_test: true, ..Self::OVERLAY };
}

impl Context {
    /// Sets every switch, with the calls that [`State`] names. Those that would change nothing are skipped.
    pub fn set_state(&self, state: State) {
        let switches = [
            (glow::DEPTH_TEST, state.depth_test),
            (glow::DEPTH_CLAMP, state.depth_clamp),
            (glow::POLYGON_OFFSET_FILL, state.polygon_offset.is_some() && !state.wireframe),
            (glow::POLYGON_OFFSET_LINE, state.polygon_offset.is_some() && state.wireframe),
            (glow::CULL_FACE, state.cull),
            (glow::BLEND, state.blend),
            (glow::STENCIL_TEST, state.stencil.is_some()),
            (glow::SCISSOR_TEST, state.scissor.is_some()),
            (glow::FRAMEBUFFER_SRGB, state.srgb),
            (glow::SAMPLE_ALPHA_TO_COVERAGE, state.alpha_to_coverage),
            (glow::PROGRAM_POINT_SIZE, state.program_point_size),
        ];
        switches.into_iter().for_each(|(switch, on)| self.set_switch(switch, on));
        if state.blend {
            self.set_blend(state.blend_func);
        }
        state.stencil.into_iter().for_each(|stencil| self.set_stencil(stencil));
        self.set_masks(
            Some(state.colour_write),
            state.depth_test.then_some(state.depth_write),
            state.stencil.map(|stencil| stencil.write_mask),
        );

        let (gl, mut cache) = (self.functions(), self.cache());
        // SAFETY: plain calls.
        unsafe {
            if cache.depth_func.changes_to(state.depth_func) {
                gl.depth_func(state.depth_func as u32);
            }
            if let Some([factor, units]) =
                state.polygon_offset.filter(|&offset| cache.polygon_offset.changes_to(offset))
            {
                gl.polygon_offset(factor, units);
            }
            if cache.cull_face.changes_to(state.cull_face) {
                gl.cull_face(state.cull_face as u32);
            }
            if cache.front_face.changes_to(state.front_face) {
                gl.front_face(state.front_face as u32);
            }
            if let Some(scissor) =
                state.scissor.filter(|&scissor| cache.scissor.changes_to(scissor))
            {
                let [x, y, width, height] = scissor.arguments();
                gl.scissor(x, y, width, height);
            }
            if cache.wireframe.changes_to(state.wireframe) {
                gl.polygon_mode(
                    glow::FRONT_AND_BACK,
                    if state.wireframe { glow::LINE } else { glow::FILL },
                );
            }
        }
    }

    /// Stretches the picture over this part of the framebuffer: `glViewport`. Binding a framebuffer
    /// sets it to the whole.
    pub fn set_viewport(&self, viewport: Rect) {
        if self.cache().viewport.changes_to(viewport) {
            let [x, y, width, height] = viewport.arguments();
            // SAFETY: a plain call.
            unsafe { self.functions().viewport(x, y, width, height) }
        }
    }

    pub(super) fn set_switch(&self, switch: u32, on: bool) {
        if self.cache().switches.changes_to(switch, on) {
            // SAFETY: plain calls.
            unsafe {
                if on { self.functions().enable(switch) } else { self.functions().disable(switch) }
            }
        }
    }

    /// The masks for colour, depth and stencil. After a raw call, only the driver knows them.
    pub(super) fn masks(&self) -> ([bool; 4], bool, u8) {
        let (gl, cache) = (self.functions(), self.cache());
        // SAFETY: these questions have so many answers.
        unsafe {
            (
                cache
                    .colour_write
                    .0
                    .unwrap_or_else(|| gl.get_parameter_bool_array(glow::COLOR_WRITEMASK)),
                cache.depth_write.0.unwrap_or_else(|| gl.get_parameter_bool(glow::DEPTH_WRITEMASK)),
                cache.stencil_write.0.unwrap_or_else(|| self.ask(glow::STENCIL_WRITEMASK) as u8),
            )
        }
    }

    /// Sets those that are given.
    pub(super) fn set_masks(
        &self,
        colour: Option<[bool; 4]>,
        depth: Option<bool>,
        stencil: Option<u8>,
    ) {
        let (gl, mut cache) = (self.functions(), self.cache());
        // SAFETY: plain calls.
        unsafe {
            if let Some([red, green, blue, alpha]) =
                colour.filter(|&mask| cache.colour_write.changes_to(mask))
            {
                gl.color_mask(red, green, blue, alpha);
            }
            if let Some(mask) = depth.filter(|&mask| cache.depth_write.changes_to(mask)) {
                gl.depth_mask(mask);
            }
            if let Some(mask) = stencil.filter(|&mask| cache.stencil_write.changes_to(mask)) {
                gl.stencil_mask(mask.into());
            }
        }
    }
}
