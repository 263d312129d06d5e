//! The surface: one draw for each planet, lit or in one of the views for learning.

use crate::gl::{Context, Error, Program, State};
use crate::planet::culling::Visible;
use crate::planet::draw_list::{DrawList, Pass, Stage};
use crate::planet::look::{Look, View};
use crate::planet::variants::Variants;
use crate::shaders::ShaderFiles;

pub struct GroundPass {
    lit: Variants<10>,
    glass: Variants<1>,
    inspect: Variants<5>,
    wire: Variants<0>,
}

impl GroundPass {
    pub fn new(gl: &Context, files: &ShaderFiles) -> Result<Self, Error> {
        let parts = ["TEXTURED", "MARKED", "WEATHER", "RIVERS", "BELTS", "SHINE", "AIR", "CLOUDS", "SHADOWS", "FINE"];
        Ok(Self {
            lit: Variants::new(gl, files, &["marble.vert", "planet.frag"], parts)?,
            glass: Variants::new(gl, files, &["marble.vert", "glass.frag"], ["FINE"])?,
            inspect: Variants::new(
                gl,
                files,
                &["marble.vert", "inspect.frag"],
                ["TEXTURED", "MARKED", "WEATHER", "RIVERS", "CHART"],
            )?,
            wire: Variants::new(gl, files, &["marble.vert", "wire.geom", "wire.frag"], [])?,
        })
    }

    fn program_for(&self, visible: &Visible, look: &Look) -> Result<&Program, Error> {
        let (spec, block) = (&visible.planet.spec, &visible.block);
        let (palette, is_textured, is_marked) =
            (spec.palette(), spec.texture.is_some(), spec.has_own_climate());
        let has_belts =
            !(is_textured || is_marked || palette.belts.is_empty() && palette.caps.is_empty());
        let has_clouds = block.cloud_cover > 0.0;
        let (has_weather, has_rivers) = (spec.has_weather(), visible.planet.finest_heights().has_rivers);
        let inspect = |is_chart| self.inspect.get([is_textured, is_marked, has_weather, has_rivers, is_chart]);
        match look.view {
            _ if look.shows_triangles() => self.wire.get([]),
            _ if spec.chart.is_some() => inspect(true),
            View::Lit if palette.is_clear && !is_textured => self.glass.get([look.fine]),
            View::Lit => self.lit.get([
                is_textured,
                is_marked,
                has_weather,
                has_rivers,
                has_belts,
                has_rivers || !is_textured && palette.shine != [0.0; 2],
                visible.shows_air(),
                has_clouds,
                block.ring.y > 0.0 || block.eclipser.w > 0.0,
                look.fine && (has_clouds || visible.shows_air()),
            ]),
            _ => inspect(false),
        }
    }
}

impl Pass for GroundPass {
    fn stage(&self) -> Stage {
        Stage::Solid
    }

    fn draw(&self, list: &DrawList) -> Result<(), Error> {
        list.gl.set_state(State::SOLID);
        let programs = list.visible.iter().map(|visible| self.program_for(visible, &list.look));
        let mut draws =
            Vec::from_iter(programs.collect::<Result<Vec<_>, _>>()?.into_iter().enumerate());
        // Planets of one program go together, and among those the nearest are still first.
        draws.sort_by_key(|(_, program)| program.id());
        for (index, program) in draws {
            list.apply(program, index)?;
            let Visible { planet, level, .. } = &list.visible[index];
            planet.marble.draw(program, *level)?;
        }
        Ok(())
    }
}
