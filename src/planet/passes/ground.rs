//! The surface: one draw for each planet or patch, lit or in one of the views for learning.

use crate::gl::{Context, Error, Program, State};
use crate::planet::culling::Visible;
use crate::planet::draw_list::{DrawList, Pass, Stage};
use crate::planet::look::View;
use crate::planet::variants::Variants;
use crate::shaders::ShaderFiles;

pub struct GroundPass {
    sphere: Programs,
    patches: Programs,
    glass: Variants<1>,
}

/// Those for one kind of mesh.
struct Programs {
    lit: Variants<11>,
    inspect: Variants<5>,
    wire: Variants<0>,
}

impl Programs {
    fn new(
        gl: &Context,
        files: &ShaderFiles,
        [vertex, lit]: [&'static str; 2],
        always: &[&'static str],
    ) -> Result<Self, Error> {
        #[rustfmt::skip]
        let parts = ["TEXTURED", "MARKED", "WEATHER", "RIVERS", "BELTS", "SHINE", "AIR", "CLOUDS", "SHADOWS", "FINE", "SHADOW_MAP"];
        let views = ["TEXTURED", "MARKED", "WEATHER", "RIVERS", "CHART"];
        Ok(Self {
            lit: Variants::with(gl, files, &[vertex, lit], always, parts)?,
            inspect: Variants::with(gl, files, &[vertex, "inspect.frag"], always, views)?,
            wire: Variants::with(gl, files, &[vertex, "wire.geom", "wire.frag"], always, [])?,
        })
    }
}

impl GroundPass {
    pub fn new(gl: &Context, files: &ShaderFiles) -> Result<Self, Error> {
        Ok(Self {
            sphere: Programs::new(gl, files, ["marble.vert", "planet.frag"], &[])?,
            patches: Programs::new(gl, files, ["patch.vert", "close.frag"], &["CLOSE"])?,
            glass: Variants::new(gl, files, &["marble.vert", "glass.frag"], ["FINE"])?,
        })
    }

    fn program_for(&self, visible: &Visible, list: &DrawList) -> Result<&Program, Error> {
        let (look, programs) =
            (&list.look, if visible.near.is_some() { &self.patches } else { &self.sphere });
        let (spec, block) = (&visible.planet.spec, &visible.block);
        let (palette, is_textured, is_marked) =
            (spec.palette(), spec.texture.is_some(), spec.has_own_climate());
        let has_belts =
            !(is_textured || is_marked || palette.belts.is_empty() && palette.caps.is_empty());
        let has_clouds = block.cloud_cover > 0.0;
        let (has_weather, has_rivers) =
            (spec.has_weather(), visible.planet.finest_heights().has_rivers);
        let inspect = |is_chart| {
            programs.inspect.get([is_textured, is_marked, has_weather, has_rivers, is_chart])
        };
        match look.view {
            _ if look.shows_triangles() => programs.wire.get([]),
            _ if spec.chart.is_some() => inspect(true),
            View::Lit if palette.is_clear && !is_textured => self.glass.get([look.fine]),
            View::Lit => programs.lit.get([
                is_textured,
                is_marked,
                has_weather,
                has_rivers,
                has_belts,
                has_rivers || !is_textured && palette.shine != [0.0; 2],
                visible.shows_air(),
                has_clouds,
                block.has_shadows(),
                look.fine && (has_clouds || visible.shows_air() || visible.near.is_some()),
                visible.near.is_some() && list.shadows.is_some(),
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
        let programs = list.visible.iter().map(|visible| self.program_for(visible, list));
        let mut draws =
            Vec::from_iter(programs.collect::<Result<Vec<_>, _>>()?.into_iter().enumerate());
        // Planets of one program go together, and among those the nearest are still first.
        draws.sort_by_key(|(_, program)| program.id());
        for (index, program) in draws {
            list.apply(program, index)?;
            match &list.visible[index] {
                Visible { near: Some((patches, sight)), .. } => {
                    patches.draw(program, sight, false)?
                }
                Visible { planet, level, .. } => planet.marble.draw(program, *level)?,
            }
        }
        Ok(())
    }
}
