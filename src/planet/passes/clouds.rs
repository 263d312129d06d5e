//! From close by, clouds are a shell above the ground, and not painted on it.

use crate::gl::{Context, Error, Primitive, State, VertexArray};
use crate::planet::culling::Visible;
use crate::planet::draw_list::{DrawList, Pass, Stage};
use crate::planet::variants::Variants;
use crate::shaders::ShaderFiles;

pub struct CloudPass(Variants<4>, VertexArray);

impl CloudPass {
    pub fn new(gl: &Context, files: &ShaderFiles) -> Result<Self, Error> {
        let parts = ["WEATHER", "AIR", "SHADOWS", "FINE"];
        let programs = Variants::with(
            gl,
            files,
            &["screen.vert", "clouds.frag"],
            &["CLOSE", "MARKED"],
            parts,
        )?;
        Ok(Self(programs, VertexArray::new(gl, "clouds", &[], None)?))
    }
}

impl Pass for CloudPass {
    fn stage(&self) -> Stage {
        Stage::Translucent
    }

    fn draw(&self, list: &DrawList) -> Result<(), Error> {
        for (index, visible @ Visible { planet, block, near, .. }) in
            list.visible.iter().enumerate()
        {
            let has_clouds =
                block.cloud_cover > 0.0 && list.look.is_lit() && planet.spec.chart.is_none();
            let Some((_, sight)) = near.filter(|_| has_clouds) else { continue };
            let parts = [
                planet.spec.has_weather(),
                visible.shows_air(),
                block.has_shadows(),
                list.look.fine,
            ];
            let program = self.0.get(parts)?;
            list.gl.set_state(State::TRANSLUCENT);
            list.apply(program, index)?;
            program.offer("to_clip", sight.to_clip)?;
            self.1.draw(program, Primitive::Triangles, 0..3)?;
        }
        Ok(())
    }
}
