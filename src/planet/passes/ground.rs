//! The surface: one draw for each planet, lit or in one of the views for learning.

use crate::gl::{Context, Error, Program, State};
use crate::planet::draw_list::{DrawList, Pass, Stage};
use crate::planet::look::View;
use crate::shaders::ShaderFiles;

pub struct GroundPass {
    /// Each with a palette, then with a texture. A software driver runs both sides of an `if`.
    lit: [Program; 2],
    inspect: [Program; 2],
    bare: Program,
    wire: Program,
}

impl GroundPass {
    pub fn new(gl: &Context, files: &ShaderFiles) -> Result<Self, Error> {
        let lit = &["marble.vert", "planet.frag"];
        let inspect = &["marble.vert", "inspect.frag"];
        let wire = &["marble.vert", "wire.geom", "wire.frag"];
        Ok(Self {
            lit: [files.program(gl, lit, &[])?, files.program(gl, lit, &["TEXTURED"])?],
            inspect: [files.program(gl, inspect, &[])?, files.program(gl, inspect, &["TEXTURED"])?],
            bare: files.program(gl, lit, &["BARE"])?,
            wire: files.program(gl, wire, &[])?,
        })
    }
}

impl Pass for GroundPass {
    fn stage(&self) -> Stage {
        Stage::Solid
    }

    fn draw(&self, list: &DrawList) -> Result<(), Error> {
        list.gl.set_state(State::SOLID);
        for (index, visible) in list.visible.iter().enumerate() {
            let (spec, marble) = (&visible.planet.spec, &visible.planet.marble);
            let variant = usize::from(spec.texture.is_some());
            let program = match list.look.view {
                _ if list.look.shows_triangles() => &self.wire,
                View::Lit if spec.palette().is_bare() && spec.texture.is_none() => &self.bare,
                View::Lit => &self.lit[variant],
                _ => &self.inspect[variant],
            };
            list.apply(program, index)?;
            marble.draw(program, visible.level)?;
        }
        Ok(())
    }
}
