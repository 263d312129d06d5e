//! What the shaders know of one planet: the uniform block of `planet.glsl`.

#![expect(unsafe_code, reason = "`gpu_struct` vouches for the bytes")]

use super::height_map::HeightMap;
use crate::gl::{Context, Error, Sampling, Texture};
use crate::gpu_struct;
use crate::world::water::LAPSE_RATE;
use crate::world::{Spec, Surface, TABLE_SIZE, km_a_height};
use bytemuck::Zeroable;
use nalgebra_glm::{self as glm, Mat4, Vec3, Vec4};
use std::f32::consts::{PI, TAU};

/// The last binding point, which leaves those that users count up from alone.
pub(super) const BINDING_POINT: u32 = 35;
/// On a kind of world that has no sea, the air rests at this height.
const DRY_LOWLAND: f32 = -0.25;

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
        markings_level: f32,
        pub cloud_cover: f32,
        pub air_floor: f32,
        pub air_height: f32,
        limb_darkening: f32,
        pub zenith: Vec3,
        pub steepening: f32,
        water_colour: Vec3,
        chill: f32,
        pub ring: Vec4,
        pub eclipser: Vec4,
    }
}

impl PlanetBlock {
    /// Its colours and its shape, for pixels that each cover this angle of it.
    pub fn new(spec: &Spec, pixel_angle: f32) -> Self {
        let (palette, sea, floor) =
            (spec.palette(), spec.sea_level(), spec.flat_sea().map(|sea| sea.floor));
        let (relief, is_natural) = (spec.relief(), spec.own_surface().is_some());
        let lowland = match (sea, floor) {
            (Some(level), Some(floor)) => level.max(floor),
            (Some(level), None) => level,
            (None, _) if is_natural => DRY_LOWLAND,
            (None, _) => 0.0,
        };
        let shape = Self {
            relief,
            sea: sea.unwrap_or(-1.0),
            air: spec.air_colour().into(),
            air_floor: 1.0 + relief * lowland,
            // The air is as exaggerated as the mountains, and never so thin that it would flicker.
            air_height: (0.003 + 0.12 * relief).max(0.45 * pixel_angle),
            water_colour: palette.water(spec.colours.as_deref()),
            chill: LAPSE_RATE * km_a_height(sea),
            cloud_cover: spec.cloud_cover(),
            steepening: if is_natural { palette.surface.steepening() } else { 1.0 },
            ring: spec.ring_radii().map_or(Vec4::zeros(), |[inner, outer]| {
                Vec4::new(inner, outer, (spec.seed % 977) as f32, 0.0)
            }),
            ..Self::zeroed()
        };
        if let Some(map) = &spec.texture {
            return Self {
                colours_level: mipmap_level(TAU / map.size[0] as f32, pixel_angle),
                ..shape
            };
        }
        let has_shore = palette.has_shore || spec.colours.is_some();
        Self {
            tint: if spec.colours.is_some() {
                Mat4::identity()
            } else {
                glm::mat3_to_mat4(&palette.tint(spec.seed))
            },
            shore: sea.filter(|_| has_shore).unwrap_or(0.0),
            deepest: floor.filter(|_| has_shore).unwrap_or(-1.0),
            // A flat sea on the far side is no noise, and would only shift the belts.
            fraying: if floor.is_some() { 0.0 } else { 0.2 },
            polish: palette.polish,
            glow: spec.glow(),
            limb_darkening: if palette.surface == Surface::Giant { 0.6 } else { 0.0 },
            ..shape
        }
    }

    /// Whether a ring or another body may shade it.
    pub fn has_shadows(&self) -> bool {
        self.ring.y > 0.0 || self.eclipser.w > 0.0
    }

    /// Adds how to read these textures.
    pub fn with_height_map(self, map: &HeightMap, pixel_angle: f32) -> Self {
        let (sphere, markings) = (map.sphere, map.markings.as_ref());
        let (rings, segments) = (sphere.rings() as f32, sphere.segments() as f32);
        let texel_angle = (PI / rings).min(TAU / segments);
        let heights_level = mipmap_level(texel_angle, pixel_angle);
        // The outer rows lie on the poles and the first column on the seam, where GL expects
        // samples half a texel in from the edges.
        let rows = ((rings + 1.0) / heights_level.exp2()).floor().max(1.0);
        Self {
            heights_level,
            markings_level: markings
                .map_or(0.0, |map| mipmap_level(TAU / map.size()[0] as f32, pixel_angle)),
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

pub(super) fn upload_palette(gl: &Context, spec: &Spec) -> Result<Texture<[u8; 4]>, Error> {
    Texture::new(
        gl,
        "palette",
        TABLE_SIZE,
        Sampling::LINEAR,
        &spec.palette().table(spec.colours.as_deref()),
    )
}
