//! A frame's planets, ready to be drawn, and what a pass over them is.

use super::block::{BINDING_POINT, PlanetBlock};
use super::culling::Visible;
use super::look::Look;
use crate::gl::{Context, Error, Program, Texture, UniformBuffer};
use crate::world::Palette;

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
    pub(super) palettes: &'a [(&'static Palette, Texture<[u8; 4]>)],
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
        let planet = self.visible[index].planet;
        let palette = || {
            self.palettes
                .iter()
                .find(|(palette, _)| *palette == planet.spec.palette())
                .map(|(_, table)| table)
        };
        self.look.uniforms.offer_to(program)?;
        program.offer("view", self.look.view as i32)?;
        program.offer("Planet", self.blocks.bind_element(BINDING_POINT, index)?)?;
        if let Some(colours) = planet.colour_map.as_deref().or_else(palette) {
            program.offer("colours", colours.bind_aside(1))?;
        }
        program.offer("heights", planet.finest_heights().texture.bind_aside(2))
    }
}
