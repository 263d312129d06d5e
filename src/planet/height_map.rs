//! A planet's heights as a texture.

use crate::Result;
use crate::geometry::Sphere;
use crate::gl::{Context, Sampling, Texture};
use crate::world::{Heights, MarkingMap, level_sizes};

/// The heights that the fragment shader reads, by direction, for every pixel.
pub(super) struct HeightMap {
    pub texture: Texture<u16>,
    /// The sphere whose vertices it samples. That may be finer than the mesh that it is drawn on.
    pub sphere: Sphere,
    pub slope: f32,
    /// Its clouds, climate, warmth and water, if it has any.
    pub markings: Option<Texture<[u8; 4]>>,
    pub has_rivers: bool,
    gl: Context,
}

impl HeightMap {
    pub fn new(gl: &Context, heights: &Heights) -> Result<Self> {
        let texture =
            Texture::with_size(gl, "height", heights.levels()[0].size, Sampling::WORLD_MAP)?;
        let mut map = Self {
            texture,
            sphere: heights.sphere(),
            slope: 0.0,
            markings: None,
            has_rivers: false,
            gl: gl.clone(),
        };
        map.set_heights(heights).map(|()| map)
    }

    pub fn set_heights(&mut self, heights: &Heights) -> Result<()> {
        if heights.sphere() != self.sphere {
            let [own, given] = [self.sphere, heights.sphere()]
                .map(|sphere| format!("{} x {}", sphere.rings(), sphere.segments()));
            return Err(format!(
                "this planet has {own} rings and segments, and the heights are for {given}"
            )
            .into());
        }
        for (index, level) in heights.levels().iter().enumerate() {
            self.texture.write(
                index,
                [0, 0],
                level.size,
                level.row_length as u32,
                &level.samples,
            )?;
        }
        self.slope = heights.slope();
        Ok(())
    }

    /// Takes a map and its mipmaps, or nothing.
    pub fn set_markings(&mut self, levels: &[MarkingMap], has_rivers: bool) -> Result<()> {
        self.has_rivers = has_rivers;
        let older = self.markings.take();
        let Some(full) = levels.first() else { return Ok(()) };
        let new = || Texture::with_size(&self.gl, "markings", full.size, Sampling::WORLD_MAP);
        let texture = older.filter(|texture| texture.size() == full.size).map_or_else(new, Ok)?;
        for (index, level) in levels.iter().enumerate() {
            texture.write(index, [0, 0], level.size, level.size[0], &level.pixels)?;
        }
        self.markings = Some(texture);
        Ok(())
    }

    /// The GPU memory that a map of this sphere takes.
    pub fn bytes(sphere: Sphere) -> usize {
        level_sizes(sphere)
            .map(|[width, height]| width as usize * height as usize * size_of::<u16>())
            .sum()
    }
}
