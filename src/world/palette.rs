//! What a kind of world is like, and the table of colours that its shader reads.

use super::kinds::Surface;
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
    /// The undercoat, by climate. On a named terrain, 0 is the equator's and 1 the poles'.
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
    /// How much of each colour its air scatters, where the Earth's has about 1 in blue. Black is none.
    pub air: [f32; 3],
    /// How far a marble's seed may turn all the hues, in degrees.
    pub hue_spread: f32,
    /// How far its seed may fade the colours towards grey, from 0 to 1.
    pub fading: f32,
    /// Its ground under `terrain auto`.
    pub surface: Surface,
    /// What takes its place on that ground, where another set of colours suits that better.
    pub natural: Option<&'static Palette>,
    /// The cover that `clouds auto` gives it, from 0 to 1. Its seed varies that.
    pub clouds: f32,
    /// The share of its kind that `ring auto` gives a ring.
    pub ringed: f32,
    /// Whether it is glass that can be seen into.
    pub is_clear: bool,
}

impl PartialEq for Palette {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Palette {
    /// Turns colours about the grey axis and draws them towards it, as far as the seed picks.
    pub(crate) fn tint(&self, own_seed: u64) -> Mat3 {
        let mut random = Jlkiss64::new(own_seed);
        let (angle, faded) = (
            random.between(-self.hue_spread, self.hue_spread),
            random.between(-0.3, 1.0) * self.fading,
        );
        let turn = glm::mat4_to_mat3(&glm::rotation(angle.to_radians(), &Vec3::repeat(1.0)));
        turn * (1.0 - faded) + Mat3::repeat(faded / 3.0)
    }

    /// The colour of its rivers and lakes, which is that of its shallow sea if it has one.
    pub(crate) fn water(&self, own: Option<&[(f32, u32)]>) -> Vec3 {
        const SHALLOW: f32 = -0.008;
        let has_sea = self.has_shore && self.shine[0] > 0.0;
        blend(own.unwrap_or(if has_sea { self.elevation } else { &[(0.0, 0x123A52FF)] }), SHALLOW)
            .xyz()
    }

    /// A table for `palette.glsl` to look up: elevation across, climate down, and shine in alpha.
    /// A user's own ramp takes the place of all three.
    pub(crate) fn table(&self, own: Option<&[(f32, u32)]>) -> Vec<[u8; 4]> {
        let elevation = own.unwrap_or(self.elevation);
        let [belts, caps] = if own.is_some() { [&[][..]; 2] } else { [self.belts, self.caps] };
        let centres = |count: u32| (0..count).map(move |index| (index as f32 + 0.5) / count as f32);
        let column = |x: f32| (blend(elevation, 2.0 * x - 1.0), self.shine[usize::from(x > 0.5)]);
        let columns: Vec<_> = centres(TABLE_SIZE[0]).map(column).collect();
        let mut pixels = Vec::new();
        for climate in centres(TABLE_SIZE[1]) {
            let (belt, cap) = (blend(belts, climate), blend(caps, climate));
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
pub(super) fn blend(ramp: &[(f32, u32)], place: f32) -> Vec4 {
    let colour = |&(_, hex): &(f32, u32)| Vec4::from(hex.to_be_bytes().map(f32::from)) / 255.0;
    let (below, above) = ramp.split_at(ramp.partition_point(|&(stop, _)| stop <= place));
    match (below.last(), above.first()) {
        (Some(low), Some(high)) => {
            colour(low).lerp(&colour(high), (place - low.0) / (high.0 - low.0))
        }
        (low, high) => low.or(high).map_or(Vec4::zeros(), colour),
    }
}
