//! Filling the bound framebuffer with one value.

use super::glsl_type::{GlslType, Scalar};
use super::{Context, Error, Uniform, UniformValue};
use bytemuck::cast_slice;
use glow::{COLOR_BUFFER_BIT, DEPTH_BUFFER_BIT, HasContext, STENCIL_BUFFER_BIT};

impl Context {
    /// Starts a picture: fills it with a colour, makes every depth the farthest, and every stencil
    /// value 0. `glClearColor`, `glClear`.
    pub fn clear(&self, [red, green, blue]: [f32; 3]) {
        self.clear_some(Some([red, green, blue, 1.0]), Some(1.0), Some(0));
    }

    /// Fills every colour attachment, and leaves depth and stencil.
    pub fn clear_colour(&self, colour: [f32; 4]) {
        self.clear_some(Some(colour), None, None);
    }

    /// Sets every depth, and nothing else: `glClearDepth`. The farthest is 1.
    pub fn clear_depth(&self, depth: f32) {
        self.clear_some(None, Some(depth), None);
    }

    /// Sets every stencil value, and nothing else: `glClearStencil`.
    pub fn clear_stencil(&self, value: u8) {
        self.clear_some(None, None, Some(value));
    }

    /// Fills the colour attachment of this number with four floats or, if it holds whole numbers,
    /// four of its own kind: `glClearBuffer`. The other ways to clear leave those undefined.
    pub fn clear_attachment(&self, index: u32, value: impl Uniform) -> Result<(), Error> {
        let mut given = UniformValue::default();
        value.push_to(&mut given);
        let scalars = [Scalar::Float, Scalar::Int, Scalar::Uint];
        let scalar = scalars
            .into_iter()
            .find(|&scalar| given.count_as(GlslType::vector(scalar, 4)) == Some(1));
        let scalar = scalar.ok_or(Error::Unsuitable {
            label: "clear_attachment",
            rule: "it takes four numbers",
        })?;
        let (gl, words) = (self.functions(), &given.words[..]);
        // SAFETY: there are four numbers.
        self.unmasked(COLOR_BUFFER_BIT, || unsafe {
            match scalar {
                Scalar::Float => gl.clear_buffer_f32_slice(glow::COLOR, index, cast_slice(words)),
                Scalar::Int => gl.clear_buffer_i32_slice(glow::COLOR, index, cast_slice(words)),
                _ => gl.clear_buffer_u32_slice(glow::COLOR, index, words),
            }
        });
        Ok(())
    }

    fn clear_some(&self, colour: Option<[f32; 4]>, depth: Option<f32>, stencil: Option<u8>) {
        let (gl, mut cache) = (self.functions(), self.cache());
        // SAFETY: plain calls.
        unsafe {
            if let Some([red, green, blue, alpha]) =
                colour.filter(|&colour| cache.clear_colour.changes_to(colour))
            {
                gl.clear_color(red, green, blue, alpha);
            }
            if let Some(depth) = depth.filter(|&depth| cache.clear_depth.changes_to(depth)) {
                gl.clear_depth_f64(depth.into());
            }
            if let Some(value) = stencil.filter(|&value| cache.clear_stencil.changes_to(value)) {
                gl.clear_stencil(value.into());
            }
        }
        drop(cache);
        let bits = colour.map_or(0, |_| COLOR_BUFFER_BIT)
            | depth.map_or(0, |_| DEPTH_BUFFER_BIT)
            | stencil.map_or(0, |_| STENCIL_BUFFER_BIT);
        // SAFETY: a plain call.
        self.unmasked(bits, || unsafe { gl.clear(bits) });
    }

    /// Clearing obeys the masks, which the last pass may have left off, so they are lifted meanwhile.
    fn unmasked(&self, bits: u32, clear: impl FnOnce()) {
        let (colour, depth, stencil) = self.masks();
        // Without the test, no depth is written whatever the mask says.
        let is_depth_tested = self.cache().switches.get(glow::DEPTH_TEST) != Some(false);
        let has = |bit: u32| bits & bit != 0;
        self.set_masks(
            has(COLOR_BUFFER_BIT).then_some([true; 4]),
            has(DEPTH_BUFFER_BIT).then_some(true),
            has(STENCIL_BUFFER_BIT).then_some(u8::MAX),
        );
        clear();
        self.set_masks(Some(colour), is_depth_tested.then_some(depth), Some(stencil));
        self.note_clear(bits);
    }
}
