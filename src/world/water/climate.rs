//! What temperature and rain mean for a place: its class, its plants, and its rivers.

use super::drainage::Rainfall;
use super::field::{Field, combine};
use super::weather::{LAPSE_RATE, Weather};
use crate::geometry::Grid;

/// The weather of one place, in its summer and its winter.
#[derive(Clone, Copy)]
pub struct Climate {
    /// In °C.
    temperatures: [f32; 2],
    /// In millimetres a year.
    rains: [f32; 2],
}

/// The five main classes of Köppen, A to E.
#[derive(Clone, Copy)]
pub enum Class {
    Tropical,
    Dry,
    Temperate,
    Continental,
    Polar,
}

impl Climate {
    /// From values at sea level in either order of the seasons, and an altitude in km.
    #[inline(always)]
    fn new([a, b]: [f32; 2], [c, d]: [f32; 2], altitude: f32) -> Self {
        let chill = LAPSE_RATE * altitude.max(0.0);
        Self {
            temperatures: [a.max(b) - chill, a.min(b) - chill],
            rains: if a > b { [c, d] } else { [d, c] },
        }
    }

    /// The mean of the year.
    pub fn temperature(self) -> f32 {
        (self.temperatures[0] + self.temperatures[1]) / 2.0
    }

    /// Millimetres in a year.
    pub fn rain(self) -> f32 {
        (self.rains[0] + self.rains[1]) / 2.0
    }

    /// The rain below which Köppen calls it dry. Heat raises that, and so does rain that falls in summer.
    fn need(self) -> f32 {
        20.0 * self.temperature() + 140.0 * self.rains[0] / (self.rain() + 0.001)
    }

    pub fn class(self) -> Class {
        match self.temperatures {
            [summer, _] if summer < 10.0 => Class::Polar,
            _ if self.rain() < self.need() => Class::Dry,
            [_, winter] if winter >= 18.0 => Class::Tropical,
            [_, winter] if winter > -3.0 => Class::Temperate,
            _ => Class::Continental,
        }
    }

    /// From 0, in a desert, through 0.5, where it stops being dry, towards 1.
    pub fn moisture(self) -> f32 {
        const LEAST_NEED: f32 = 150.0;
        self.rain() / (self.rain() + self.need().max(LEAST_NEED))
    }

    /// The °C of the warmer part of the year. Trees need about 5, and below 0 the ice stays.
    pub fn warmth(self) -> f32 {
        0.8 * self.temperatures[0] + 0.2 * self.temperatures[1]
    }
}

impl Weather {
    /// The climate at each point of a grid, given its altitude in km.
    pub fn climates(&self, grid: &Grid, altitudes: &[f32]) -> Vec<Climate> {
        let ([a, b], [c, d]) = (&self.temperatures, &self.rains);
        let [a, b, c, d] = [a, b, c, d].map(|field| field.on(grid));
        (0..a.len()).map(|i| Climate::new([a[i], b[i]], [c[i], d[i]], altitudes[i])).collect()
    }

    /// A field of something that follows from the climate at sea level.
    pub fn field(&self, value: impl Fn(Climate) -> f32) -> Field {
        let ([a, b], [c, d]) = (&self.temperatures, &self.rains);
        combine([a, b, c, d], |[a, b, c, d]| value(Climate::new([a, b], [c, d], 0.0)))
    }

    /// Where it is dry, most rain goes back to the air. Even a desert has its floods, which erode.
    pub fn rainfall(&self) -> Rainfall {
        const FLOODS: f32 = 0.35;
        let runoff = |climate: Climate| {
            let thaw = (climate.warmth() / 5.0).clamp(0.0, 1.0);
            climate.rain() / 1000.0 * climate.moisture() * climate.moisture() * thaw
        };
        let rain = self.field(|climate| FLOODS + climate.moisture());
        Rainfall { rain, runoff: self.field(runoff) }
    }
}

impl Rainfall {
    /// The same everywhere, for a planet that has no weather.
    pub fn even() -> Self {
        Self { rain: Field::by_latitude(2, |_| 1.0), runoff: Field::by_latitude(2, |_| 0.35) }
    }
}
