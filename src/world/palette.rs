//! The colours of each kind of world. A palette is one row of [`PALETTES`].

use crate::noise::Jlkiss64;
use nalgebra_glm::{self as glm, Mat3, Vec3, Vec4};

/// Colours, as `0xRRGGBBAA` in sRGB, at places along a scale. Between places they blend.
pub type Ramp = &'static [(f32, u32)];

/// The width and height of [`Palette::table`].
pub(crate) const TABLE_SIZE: [u32; 2] = [1024, 128];

/// The look of one kind of world. Its colour is three ramps, painted one over the other. Keep one
/// of your own in a `static`: two are equal only if they are the same one, whatever their names.
#[derive(Debug)]
pub struct Palette {
    /// What users type.
    pub name: &'static str,
    /// The undercoat, by climate: 0 is the equator's and 1 the poles'.
    pub belts: Ramp,
    /// Over that, by elevation: -1 is the deepest sea, 0 the shore and 1 the highest peak.
    pub elevation: Ramp,
    /// Over both, by climate.
    pub caps: Ramp,
    /// Whether the shore moves with the sea level. If not, elevation is plain height.
    pub has_shore: bool,
    /// How much light the sea mirrors, and the land, from 0 to 1.
    pub shine: [f32; 2],
    /// 0 for the broad glint of waves, 1 for the sharp reflections of glass.
    pub polish: f32,
    /// How much the shiny parts glow by themselves.
    pub glow: f32,
    /// The colour of the air, in linear light. Black is none.
    pub air: [f32; 3],
    /// How far a marble's seed may turn all the hues, in degrees.
    pub hue_spread: f32,
}

/// What a palette has unless it says otherwise.
const PLAIN: Palette = Palette {
    name: "",
    belts: &[],
    elevation: &[],
    caps: &[],
    has_shore: true,
    shine: [0.0, 0.0],
    polish: 0.0,
    glow: 0.0,
    air: [0.0; 3],
    hue_spread: 0.0,
};

/// Every palette.
#[rustfmt::skip]
pub static PALETTES: &[Palette] = &[
    Palette { name: "grey", elevation: &[(-1.0, 0x000000FF), (1.0, 0xFFFFFFFF)], has_shore: false, ..PLAIN },
    Palette {
        name: "glass",
        elevation: &[(-0.6, 0x020A2EFF), (-0.25, 0x0A2F8FFF), (-0.06, 0x1E7FD6FF), (0.03, 0x9FE0F2FF), (0.06, 0xFFFFFFFF),
                     (0.09, 0x58B8E8FF), (0.16, 0x0C3C9CFF), (0.27, 0x061A58FF), (0.33, 0xE8A23AFF), (0.38, 0xFFF1CFFF),
                     (0.43, 0xD9772AFF), (0.6, 0x3A1030FF)],
        has_shore: false, shine: [1.0, 1.0], polish: 1.0, hue_spread: 180.0, ..PLAIN
    },
    Palette {
        name: "stone",
        elevation: &[(-0.6, 0xB9B4ACFF), (-0.3, 0xF1EEE8FF), (-0.08, 0xDDD9D3FF), (-0.015, 0x8F8E90FF), (0.0, 0x3C3D45FF),
                     (0.02, 0xB5B1ACFF), (0.1, 0xF4F1EAFF), (0.27, 0xE6DFD2FF), (0.3, 0xB08F58FF), (0.33, 0xEDE7DCFF),
                     (0.6, 0xFFFFFFFF)],
        has_shore: false, shine: [0.8, 0.8], polish: 1.0, hue_spread: 40.0, ..PLAIN
    },
    Palette {
        name: "earth",
        belts: &[(0.04, 0x1D4A1BFF), (0.14, 0x3C6624FF), (0.21, 0x958B49FF), (0.28, 0xD3B27AFF), (0.34, 0xB79A5EFF),
                 (0.42, 0x69803AFF), (0.52, 0x35602AFF), (0.64, 0x254728FF), (0.74, 0x77745AFF)],
        elevation: &[(-0.7, 0x061839FF), (-0.35, 0x0A2A5CFF), (-0.1, 0x114A80FF), (-0.025, 0x18658EFF), (0.0, 0x3596A4FF),
                     (0.0, 0xD9C998FF), (0.003, 0xCDBE8AC0), (0.007, 0x4E702C30), (0.06, 0x5E643400), (0.18, 0x6F624470),
                     (0.33, 0x76665AFF), (0.44, 0x8C837CFF), (0.5, 0xF4F6FAFF)],
        caps: &[(0.77, 0xD5E3EE00), (0.778, 0xDCE8F2FF), (0.9, 0xF7FAFDFF)],
        shine: [1.0, 0.0], air: [0.16, 0.38, 0.95], hue_spread: 5.0, ..PLAIN
    },
    Palette {
        name: "tropic",
        belts: &[(0.1, 0x14582AFF), (0.35, 0x3F8A2EFF), (0.55, 0x1C6432FF), (0.85, 0x7FA04AFF)],
        elevation: &[(-0.7, 0x052A52FF), (-0.35, 0x07507FFF), (-0.1, 0x0C8AA6FF), (-0.02, 0x2FC4C0FF), (0.0, 0x9AE8D4FF),
                     (0.0, 0xF6EBC0FF), (0.008, 0xEADCA4FF), (0.016, 0x4E9A3420), (0.2, 0x1C4A2660), (0.42, 0x4C5238FF),
                     (0.7, 0x9A917EFF)],
        shine: [1.0, 0.0], air: [0.14, 0.55, 0.85], hue_spread: 12.0, ..PLAIN
    },
    Palette {
        name: "alien",
        belts: &[(0.05, 0x6A1E58FF), (0.25, 0xB8485AFF), (0.36, 0xE39A66FF), (0.5, 0x8A3470FF), (0.75, 0x41275EFF)],
        elevation: &[(-0.7, 0x04202CFF), (-0.3, 0x07404CFF), (-0.05, 0x0F7A78FF), (0.0, 0x52C8A8FF), (0.0, 0xF0D8B0FF),
                     (0.008, 0xC0607030), (0.15, 0x40204040), (0.36, 0x4A3858FF), (0.58, 0xF2E0F4FF)],
        caps: &[(0.85, 0xE6D8F200), (0.86, 0xEEE2F8FF)],
        shine: [1.0, 0.0], air: [0.5, 0.24, 0.85], hue_spread: 45.0, ..PLAIN
    },
    Palette {
        name: "desert",
        belts: &[(0.05, 0xD9A05EFF), (0.25, 0xC47A42FF), (0.42, 0xE0B276FF), (0.6, 0xB0643AFF), (0.8, 0x94583EFF)],
        elevation: &[(-0.7, 0x54301FD8), (-0.3, 0x7A4228B0), (-0.05, 0xA8623870), (0.0, 0xEBCB9890), (0.04, 0xD8985A10),
                     (0.2, 0x9A4E2C90), (0.4, 0x6E3A28FF), (0.7, 0xD8B08CFF)],
        caps: &[(0.88, 0xF0E2D400), (0.9, 0xF6EEE4FF)],
        air: [0.62, 0.3, 0.14], hue_spread: 10.0, ..PLAIN
    },
    Palette {
        name: "ice",
        elevation: &[(-0.7, 0x143A62FF), (-0.36, 0x2C6C9CFF), (-0.3, 0x7DB4D4FF), (-0.26, 0x4E92BCFF), (-0.06, 0x93C8E0FF),
                     (0.0, 0xB9E0EEFF), (0.0, 0xF0F6FAFF), (0.12, 0xD4E2EEFF), (0.3, 0x8499B2FF), (0.5, 0xFFFFFFFF)],
        caps: &[(0.55, 0xEEF5FA00), (0.75, 0xF4F9FDF0)],
        shine: [0.6, 0.1], air: [0.3, 0.52, 0.8], hue_spread: 14.0, ..PLAIN
    },
    Palette {
        name: "lava",
        elevation: &[(-0.6, 0x1A0A08FF), (-0.42, 0x3A0C06FF), (-0.39, 0xC4380AFF), (-0.36, 0x4A0E06FF), (-0.2, 0x8A1A06FF),
                     (-0.06, 0xE8500AFF), (-0.012, 0xFF9E22FF), (0.0, 0xFFDC70FF), (0.0, 0x6A2410FF), (0.015, 0x33221EFF),
                     (0.15, 0x403835FF), (0.4, 0x5E544EFF), (0.7, 0x91867EFF)],
        shine: [1.0, 0.0], glow: 1.0, air: [0.55, 0.11, 0.03], hue_spread: 5.0, ..PLAIN
    },
    Palette {
        name: "moon",
        belts: &[(0.1, 0xA6A29AFF), (0.4, 0x8E8C8AFF), (0.8, 0xB4B4B6FF)],
        elevation: &[(-0.7, 0x44464CFF), (-0.2, 0x595A5EFF), (0.0, 0x7A7977C0), (0.04, 0x9A979220), (0.3, 0xB8B5AE90), (0.7, 0xE8E6E0FF)],
        ..PLAIN
    },
    Palette {
        name: "rock",
        elevation: &[(-0.7, 0x48403CFF), (-0.2, 0x7E7062FF), (0.1, 0xA08E7AFF), (0.5, 0xDCD0BCFF)],
        has_shore: false, hue_spread: 9.0, ..PLAIN
    },
];

/// What `palette mixed` picks from. Changing this list would recolour people's planets.
const MIXED: [&str; 10] =
    ["earth", "earth", "earth", "tropic", "alien", "desert", "desert", "ice", "lava", "moon"];

impl PartialEq for Palette {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Palette {
    /// The palette of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        PALETTES.iter().find(|palette| palette.name == name)
    }

    /// The kind of world that a marble's own seed picks.
    pub fn picked_by(own_seed: u64) -> &'static Self {
        Self::named(MIXED[(own_seed % MIXED.len() as u64) as usize])
            .expect("the list names palettes")
    }

    /// Whether it has no climate, shine or air, so that a shorter shader can draw it.
    pub(crate) fn is_bare(&self) -> bool {
        self.belts.is_empty()
            && self.caps.is_empty()
            && self.shine == [0.0; 2]
            && self.air == [0.0; 3]
    }

    /// Turns colours about the grey axis, by an angle that the seed picks.
    pub(crate) fn tint(&self, own_seed: u64) -> Mat3 {
        let angle = Jlkiss64::new(own_seed).between(-self.hue_spread, self.hue_spread);
        glm::mat4_to_mat3(&glm::rotation(angle.to_radians(), &Vec3::repeat(1.0)))
    }

    /// A table for `palette.glsl` to look up: elevation across, climate down, and shine in alpha.
    pub(crate) fn table(&self) -> Vec<[u8; 4]> {
        let centres = |count: u32| (0..count).map(move |index| (index as f32 + 0.5) / count as f32);
        let column =
            |x: f32| (blend(self.elevation, 2.0 * x - 1.0), self.shine[usize::from(x > 0.5)]);
        let columns: Vec<_> = centres(TABLE_SIZE[0]).map(column).collect();
        let mut pixels = Vec::new();
        for climate in centres(TABLE_SIZE[1]) {
            let (belt, cap) = (blend(self.belts, climate), blend(self.caps, climate));
            pixels.extend(columns.iter().map(|(ground, shine)| {
                let colour = belt.lerp(ground, ground.w).lerp(&cap, cap.w);
                [colour.x, colour.y, colour.z, shine * (1.0 - cap.w)]
                    .map(|part| (part * 255.0 + 0.5) as u8)
            }));
        }
        pixels
    }
}

/// A ramp's colour at some place. An empty ramp is clear.
fn blend(ramp: Ramp, place: f32) -> Vec4 {
    let colour = |&(_, hex): &(f32, u32)| Vec4::from(hex.to_be_bytes().map(f32::from)) / 255.0;
    let (below, above) = ramp.split_at(ramp.partition_point(|&(stop, _)| stop <= place));
    match (below.last(), above.first()) {
        (Some(low), Some(high)) => {
            colour(low).lerp(&colour(high), (place - low.0) / (high.0 - low.0))
        }
        (low, high) => low.or(high).map_or(Vec4::zeros(), colour),
    }
}
