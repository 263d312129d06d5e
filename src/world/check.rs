//! What a [`Spec`] may hold.

use super::maps::{Map, Role};
use super::spec::Spec;
use crate::Result;
use std::ops::RangeInclusive;

#[allow(missing_docs)]
impl Spec {
    pub const RELIEF: RangeInclusive<f32> = 0.0..=0.5;
    pub const SEA: RangeInclusive<f32> = -1.0..=1.0;
    pub const CLOUDS: RangeInclusive<f32> = 0.0..=1.0;
    pub const AIR: RangeInclusive<f32> = 0.0..=4.0;
    pub const RING: RangeInclusive<f32> = 1.1..=6.0;
    pub const EROSION: RangeInclusive<f32> = 0.0..=1.0;
    /// That of `warmth` and of `wetness`.
    pub const SHIFT: RangeInclusive<f32> = -1.0..=1.0;

    /// Refuses what could not be drawn or written.
    pub fn check(&self) -> Result<()> {
        self.landscape.check()?;
        let ring = self.ring_radii();
        let values = [
            ("relief", self.relief, Self::RELIEF),
            ("the sea", self.sea_level(), Self::SEA),
            ("clouds", self.clouds, Self::CLOUDS),
            ("air", self.air, Self::AIR),
            ("a ring's radius", ring.map(|[inner, _]| inner), Self::RING),
            ("a ring's radius", ring.map(|[_, outer]| outer), Self::RING),
            ("erosion", self.erosion, Self::EROSION),
            ("warmth", Some(self.warmth), Self::SHIFT),
            ("wetness", Some(self.wetness), Self::SHIFT),
        ];
        for (name, value, range) in values {
            if let Some(value) = value.filter(|value| !range.contains(value)) {
                return Err(format!(
                    "{name} must be {} to {}, not {value}",
                    range.start(),
                    range.end()
                )
                .into());
            }
        }
        let is_wrong = |map: &Option<Map>, role| {
            map.as_ref().is_some_and(|map| map.request.role != role || map.bytes() == 0)
        };
        let is_ramp =
            |ramp: &[(f32, u32)]| !ramp.is_empty() && ramp.is_sorted_by_key(|stop| stop.0);
        if ring.is_some_and(|[inner, outer]| inner >= outer) {
            Err("a ring needs an inner radius and a larger outer one".into())
        } else if !self.colours.as_deref().is_none_or(is_ramp) {
            Err("colours need at least one height, and must go from low to high".into())
        } else if is_wrong(&self.heightmap, Role::Heightmap)
            || is_wrong(&self.texture, Role::Texture)
        {
            Err("a map must have its pixels, and have been opened with the role that it is given"
                .into())
        } else {
            Ok(())
        }
    }
}
