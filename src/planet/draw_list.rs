//! A frame's planets, ready to be drawn, and what a pass over them is.

use super::block::{BINDING_POINT, PlanetBlock};
use super::body::ColourMap;
use super::culling::Visible;
use super::look::Look;
use super::shadow_map::ShadowMap;
use crate::gl::{Context, Error, Program, Texture, UniformBuffer};
use std::cell::Cell;

/// In repeats of the grain a second.
const WAVE_SPEED: f32 = 0.02;

/// When a pass is drawn. Your own things can go before, between and after the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// What hides things, and writes its depths.
    Solid,
    /// What blends with all that is behind it, which must have been drawn.
    Translucent,
}

/// One thing that is drawn of every planet. It sets all the state that it needs.
pub(super) trait Pass {
    fn stage(&self) -> Stage;
    fn draw(&self, list: &DrawList) -> Result<(), Error>;
}

/// The planets that can be seen in one frame. [`super::Renderer::prepare`] makes it.
pub struct DrawList<'a> {
    pub(super) gl: &'a Context,
    pub(super) look: Look,
    /// Nearest first.
    pub(super) visible: Vec<Visible<'a>>,
    /// One for each of those.
    pub(super) blocks: &'a UniformBuffer<PlanetBlock>,
    pub(super) colours: Vec<ColourMap>,
    /// These are there only if some planet is drawn from its patches.
    pub(super) grain: Option<&'a Texture<[u8; 4]>>,
    pub(super) shadows: Option<&'a ShadowMap>,
    pub(super) binds_backwards: Cell<bool>,
    pub(super) passes: &'a [Box<dyn Pass>],
}

impl DrawList<'_> {
    /// Draws the passes of one stage into the bound framebuffer, and leaves their state set.
    pub fn draw(&self, stage: Stage) -> Result<(), Error> {
        self.passes.iter().filter(|pass| pass.stage() == stage).try_for_each(|pass| pass.draw(self))
    }

    /// Gives a program what `planet.glsl` and its like declare, for one of the visible planets.
    /// What the planet before had too takes no GL call.
    pub(super) fn apply(&self, program: &Program, index: usize) -> Result<(), Error> {
        self.look.offer_to(program)?;
        program.offer("Planet", self.blocks.bind_element(BINDING_POINT, index)?)?;
        if let (Some((_, sight)), Some(grain)) = (&self.visible[index].near, self.grain) {
            // `grain.glsl` repeats 64 times to a radius, so only the eye's place within one repeat matters.
            program
                .offer("eye_in_grain", sight.eye.map(|axis| axis.rem_euclid(1.0 / 64.0) as f32))?;
            program.offer("grain", grain.bind_aside(6))?;
            program.offer("closeness", sight.closeness())?;
            program.offer("wave_drift", (WAVE_SPEED * self.look.uniforms.clock).fract())?;
            self.shadows.iter().try_for_each(|shadows| shadows.offer_to(program))?;
        }
        let maps = self.visible[index].planet.finest_heights();
        let mut textures: [&dyn Fn() -> Result<(), Error>; 3] = [
            &|| program.offer("heights", maps.texture.bind_aside(2)),
            &|| program.offer("colours", self.colours[index].bind_aside(1)),
            &|| {
                maps.markings
                    .iter()
                    .try_for_each(|map| program.offer("markings", map.bind_aside(3)))
            },
        ];
        // Starting with the unit that the last planet ended on saves a `glActiveTexture`.
        if self.binds_backwards.replace(!self.binds_backwards.get()) {
            textures.reverse();
        }
        textures.iter().try_for_each(|bind| bind())
    }
}
