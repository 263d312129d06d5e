//! What the shaders know of one planet: the uniform block of `planet.glsl`.

#![expect(unsafe_code, reason = "`gpu_struct` vouches for the bytes")]

use crate::geometry::Sphere;
use crate::gl::{Context, Error, Sampling, Texture};
use crate::gpu_struct;
use crate::world::{Palette, Spec, TABLE_SIZE};
use bytemuck::Zeroable;
use nalgebra_glm::{self as glm, Mat4, Vec3};
use std::f32::consts::{PI, TAU};

/// The last binding point, which leaves those that users count up from alone.
pub(super) const BINDING_POINT: u32 = 35;
/// A world map gets the same thin blue air on every planet, whatever palette it hides.
const AIR_OF_A_MAP: [f32; 3] = [0.08, 0.19, 0.48];

gpu_struct! {
    /// `planet.glsl` says what each member means.
    pub(super) struct PlanetBlock {
        pub model_to_clip: Mat4,
        tint: Mat4,
        pub eye: Vec3,
        pub relief: f32,
        pub sun: Vec3,
        pub sea: f32,
        pub air: Vec3,
        shore: f32,
        heights_layout: Vec3,
        heights_level: f32,
        heights_step: f32,
        colours_level: f32,
        deepest: f32,
        fraying: f32,
        polish: f32,
        glow: f32,
        pub detail_level: i32,
    }
}

impl PlanetBlock {
    /// Its colours and its shape, for pixels that each cover this angle of it.
    pub fn new(spec: &Spec, pixel_angle: f32) -> Self {
        let (palette, sea, floor) =
            (spec.palette(), spec.sea_level(), spec.flat_sea().map(|sea| sea.floor));
        let shape = Self { relief: spec.relief(), sea: sea.unwrap_or(-1.0), ..Self::zeroed() };
        if let Some(map) = &spec.texture {
            let colours_level = mipmap_level(TAU / map.size[0] as f32, pixel_angle);
            return Self { air: AIR_OF_A_MAP.into(), colours_level, ..shape };
        }
        Self {
            tint: glm::mat3_to_mat4(&palette.tint(spec.seed)),
            air: palette.air.into(),
            shore: sea.filter(|_| palette.has_shore).unwrap_or(0.0),
            deepest: floor.filter(|_| palette.has_shore).unwrap_or(-1.0),
            // A flat sea on the far side is no noise, and would only shift the belts.
            fraying: if floor.is_some() { 0.0 } else { 0.2 },
            polish: palette.polish,
            glow: palette.glow,
            ..shape
        }
    }

    /// Adds how to read a height map of this sphere.
    pub fn with_height_map(self, sphere: Sphere, pixel_angle: f32) -> Self {
        let (rings, segments) = (sphere.rings() as f32, sphere.segments() as f32);
        let texel_angle = (PI / rings).min(TAU / segments);
        let heights_level = mipmap_level(texel_angle, pixel_angle);
        // The outer rows lie on the poles and the first column on the seam, where GL expects
        // samples half a texel in from the edges.
        let rows = ((rings + 1.0) / heights_level.exp2()).floor().max(1.0);
        Self {
            heights_level,
            heights_step: (texel_angle * heights_level.exp2()).min(0.5),
            heights_layout: Vec3::new((rows - 1.0) / rows, 0.5 / segments, 0.5 / rows),
            ..self
        }
    }
}

/// The mipmap whose texels are about as large as the pixels. One level serves a whole planet:
/// left to itself, GL would see the meridians crowd at the poles, and blur those into a star.
fn mipmap_level(texel_angle: f32, pixel_angle: f32) -> f32 {
    ((pixel_angle / texel_angle).log2() + 0.75).floor().max(0.0)
}

pub(super) fn upload_palette(gl: &Context, palette: &Palette) -> Result<Texture<[u8; 4]>, Error> {
    Texture::new(gl, "palette", TABLE_SIZE, Sampling::LINEAR, &palette.table())
}
