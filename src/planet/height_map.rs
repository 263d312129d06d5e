//! A planet's heights as a texture.

use super::Heights;
use super::heights::level_sizes;
use crate::geometry::Sphere;
use crate::gl::{Context, Error, Program, Sampling, Texture};
use std::f32::consts::{PI, TAU};

/// The heights that the fragment shader reads, by direction, for every pixel.
pub struct HeightMap {
    texture: Texture<u16>,
    sphere: Sphere,
    pub(super) slope: f32,
}

impl HeightMap {
    /// Uploads finished heights.
    pub fn new(gl: &Context, heights: &Heights) -> Result<Self, Error> {
        let texture =
            Texture::with_size(gl, "height", heights.levels()[0].size, Sampling::WORLD_MAP)?;
        let mut map = Self { texture, sphere: heights.sphere(), slope: 0.0 };
        map.set_heights(heights).map(|()| map)
    }

    /// Replaces them in place, with others for the same sphere.
    pub fn set_heights(&mut self, heights: &Heights) -> Result<(), Error> {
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

    /// The sphere whose vertices it samples. That may be finer than the mesh that it is drawn on.
    pub fn sphere(&self) -> Sphere {
        self.sphere
    }

    /// The GPU memory that a map of this sphere takes.
    pub fn bytes(sphere: Sphere) -> usize {
        level_sizes(sphere)
            .map(|[width, height]| width as usize * height as usize * size_of::<u16>())
            .sum()
    }

    /// Sets the uniforms of `heights.glsl`, for pixels that each cover this angle of the planet.
    pub(super) fn apply(&self, program: &Program, pixel_angle: f32) -> Result<(), Error> {
        let (rings, segments) = (self.sphere.rings() as f32, self.sphere.segments() as f32);
        let texel_angle = (PI / rings).min(TAU / segments);
        let level = mipmap_level(texel_angle, pixel_angle);
        program.offer("heights", self.texture.bind(0))?;
        program.offer("heights_level", level)?;
        program.offer("heights_step", (texel_angle * level.exp2()).min(0.5))?;
        // The outer rows lie on the poles and the first column on the seam, where GL expects
        // samples half a texel in from the edges.
        let rows = ((rings + 1.0) / level.exp2()).floor().max(1.0);
        program.offer("heights_layout", [(rows - 1.0) / rows, 0.5 / segments, 0.5 / rows])
    }
}

/// The mipmap whose texels are about as large as the pixels. One level serves a whole planet:
/// left to itself, GL would see the meridians crowd at the poles, and blur those into a star.
pub(super) fn mipmap_level(texel_angle: f32, pixel_angle: f32) -> f32 {
    ((pixel_angle / texel_angle).log2() + 0.75).floor().max(0.0)
}
