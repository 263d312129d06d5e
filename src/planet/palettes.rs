//! The textures that planets get their colours from. Planets of one palette share its table.

use super::block::upload_palette;
use super::body::{ColourMap, Planet};
use crate::gl::{Context, Error};
use crate::world::{Palette, Spec};
use std::rc::Rc;
use std::sync::Arc;

/// Beyond so many, the tables that the last frame did not use are let go.
const KEPT: usize = 32;

/// A palette, and any ramp of the user's.
type TableKey = (&'static Palette, Option<Arc<[(f32, u32)]>>);

#[derive(Default)]
pub(super) struct PaletteTables(Vec<(TableKey, ColourMap)>);

impl PaletteTables {
    /// The texture of each planet.
    pub fn of<'a>(
        &mut self,
        gl: &Context,
        planets: impl Iterator<Item = &'a Planet>,
    ) -> Result<Vec<ColourMap>, Error> {
        let all = planets.map(|planet| {
            planet.colour_map.clone().map_or_else(|| self.table(gl, &planet.spec), Ok)
        });
        let all = all.collect::<Result<_, _>>()?;
        if self.0.len() > KEPT {
            self.0.retain(|(_, table)| Rc::strong_count(table) > 1);
        }
        Ok(all)
    }

    fn table(&mut self, gl: &Context, spec: &Spec) -> Result<ColourMap, Error> {
        let key = (spec.palette(), spec.colours.clone());
        if let Some((_, table)) = self.0.iter().find(|(known, _)| *known == key) {
            return Ok(table.clone());
        }
        let table = Rc::new(upload_palette(gl, spec)?);
        self.0.push((key, table.clone()));
        Ok(table)
    }
}
