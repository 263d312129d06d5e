//! Temperature and rain in two seasons, from latitude, altitude, winds and seas.
//!
//! Warm air rises under the sun and rains, sinks in the subtropics, and rises again in the storm
//! belts. Trade winds and westerlies blow between those. The constants were fitted to the Earth's
//! climates, and none knows of a place or a hemisphere.

use super::field::{Field, combine, sine};
use super::wind::{Arrows, carry, gradient};
use crate::noise::SimdLevel;
use crate::world::kinds::mix;

/// Degrees of cooling for each km of altitude.
pub const LAPSE_RATE: f32 = 6.33;

// Temperatures at sea level, in °C. The mean of the year:
const EQUATOR: f32 = 30.3;
const POLE: f32 = -6.11;
/// How much lower that is at a pole that lies far inland.
const LAND_CHILL: f32 = 13.6;
/// The larger this is, the farther the warmth of the tropics reaches.
const FLATNESS: f32 = 0.323;
/// How far the seasons differ from the mean at a pole: at sea, and far inland.
const SEA_SEASONS: f32 = 4.21;
const LAND_SEASONS: f32 = 28.8;

// The belts, in degrees of latitude. They follow the sun by their shifts.
const RAIN_BELT_SHIFT: f32 = 5.68;
const RAIN_BELT_WIDTH: f32 = 13.5;
const TRADES_WIDTH: f32 = 29.8;
const SUBTROPICS: f32 = 37.9;
const SUBTROPICS_WIDTH: f32 = 18.1;
const STORM_BELT: f32 = 48.7;
const STORM_BELT_SHIFT: f32 = 7.29;
const STORM_BELT_WIDTH: f32 = 11.7;

// Winds, where the speed of the trades is 1.
const WESTERLIES: f32 = 1.15;
const TO_THE_RAIN_BELT: f32 = 0.114;
const MONSOON: f32 = 0.334;

// Rates, for each radian that such a wind blows. How fast air takes on the heat of what is below it:
const SEA_WARMING: f32 = 8.07;
const LAND_WARMING: f32 = 37.1;
const LAND_COOLING: f32 = 0.677;
/// The larger this is, the less land makes a continent.
const CONTINENT_RATE: f32 = 0.417;
/// How fast air gains moisture at sea. Over land it loses it as it rises, and for each km of altitude.
const EVAPORATION: f32 = 23.5;
const RAINING_OUT: f32 = 0.288;
const WRINGING: f32 = 0.41;

// How fast air rises, where it is 1 under the rain belt.
const CALM_LIFT: f32 = 0.018;
const STORM_LIFT: f32 = 1.55;
const SEA_BREEZE_LIFT: f32 = 0.329;
const EAST_COAST_LIFT: f32 = 0.353;
const MONSOON_LIFT: f32 = 0.173;
const SLOPE_LIFT: f32 = 0.022;

/// Cool land gives rain back to the air, which stays at least this humid.
const RECYCLED: f32 = 0.217;
/// Millimetres a year, from saturated air under the rain belt.
const MOST_RAIN: f32 = 4120.0;
/// Air holds about e times as much water for each so many degrees.
const MOISTURE_SCALE: f32 = 14.4;
/// The degrees that `warmth 1` adds, and how many times as much rain `wetness 1` gives.
const MOST_WARMTH: f32 = 20.0;
const MOST_WETNESS: f32 = 8.0;

/// A user's changes to the weather, each from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shift {
    pub warmth: f32,
    pub wetness: f32,
}

/// A planet's weather, with a field for the summer of the north and one for that of the south.
pub struct Weather {
    /// In °C, at sea level.
    pub temperatures: [Field; 2],
    /// In millimetres a year.
    pub rains: [Field; 2],
}

/// What the seasons have in common.
struct Geography {
    latitude: Field,
    altitude: Field,
    /// 1 on land, and 0 at sea.
    land: Field,
    /// That, blurred.
    continent: Field,
    inland: Arrows,
    uphill: Arrows,
}

impl Weather {
    /// `altitudes` are in km, and the sea is below 0.
    pub fn new(altitudes: &Field, shift: Shift, simd: SimdLevel) -> Self {
        let geography = Geography::new(altitudes, simd);
        let [july, january] = [1.0, -1.0].map(|sun| {
            simd.run(
                #[inline(always)]
                || geography.season(sun, shift, simd),
            )
        });
        Self { temperatures: [july.0, january.0], rains: [july.1, january.1] }
    }
}

impl Geography {
    fn new(altitudes: &Field, simd: SimdLevel) -> Self {
        let latitude = Field::by_latitude(altitudes.width, |degrees| degrees);
        let (land, altitude) =
            (altitudes.map(|km| f32::from(km > 0.0)), altitudes.map(|km| km.max(0.0)));
        let calm = Arrows { east: land.map(|_| 0.0), north: land.map(|_| 0.0) };
        let continent = carry(&calm, &land, &land.map(|_| CONTINENT_RATE), simd);
        let (inland, uphill) = (gradient(&continent), gradient(&altitude));
        Self { latitude, altitude, land, continent, inland, uphill }
    }

    /// The temperature and the rain. `sun` is 1 when the north has summer, and -1 when the south has.
    #[inline(always)]
    fn season(&self, sun: f32, shift: Shift, simd: SimdLevel) -> (Field, Field) {
        let (Self { latitude, altitude, land, .. }, wind) = (self, self.wind(sun));

        // The sea evens out the seasons, as far inland as the wind carries its air.
        let warming = combine([latitude, land], |[latitude, land]| {
            mix(SEA_WARMING, if sun * latitude > 0.0 { LAND_WARMING } else { LAND_COOLING }, land)
        });
        let temperature =
            combine([latitude, &carry(&wind, land, &warming, simd)], |[latitude, inland]| {
                let y = sine(latitude);
                let mean =
                    mix(EQUATOR, POLE - LAND_CHILL * inland, y * y * mix(1.0, y * y, FLATNESS));
                mean + sun * y * mix(SEA_SEASONS, LAND_SEASONS, inland)
            });

        // Air fills up at sea, and dries on its way over land.
        let lift = self.lift(sun, &wind);
        let target = combine([latitude, land], |[latitude, land]| {
            mix(1.0, RECYCLED * storms(latitude, 0.0), land)
        });
        let rate = combine([&lift, altitude, land], |[lift, altitude, land]| {
            mix(EVAPORATION, RAINING_OUT * lift + WRINGING * altitude, land)
        });
        let (humidity, most) = (
            carry(&wind, &target, &rate, simd),
            MOST_RAIN * libm::powf(MOST_WETNESS, shift.wetness),
        );
        let rain = combine([&humidity, &lift, &temperature], |[humidity, lift, temperature]| {
            most * humidity * lift * capacity(temperature)
        });
        (temperature.map(|degrees| degrees + MOST_WARMTH * shift.warmth), rain)
    }

    /// Trades, westerlies, and a monsoon that blows inland in summer and out to sea in winter.
    #[inline(always)]
    fn wind(&self, sun: f32) -> Arrows {
        let east = combine([&self.latitude, &self.inland.east], |[latitude, inland]| {
            let trades = bell((latitude - sun * RAIN_BELT_SHIFT) / TRADES_WIDTH);
            MONSOON * sun * sine(latitude) * inland + WESTERLIES * storms(latitude, sun) - trades
        });
        let north = combine([&self.latitude, &self.inland.north], |[latitude, inland]| {
            let away = (latitude - sun * RAIN_BELT_SHIFT) / TRADES_WIDTH;
            MONSOON * sun * sine(latitude) * inland - TO_THE_RAIN_BELT * bell(away) * away
        });
        Arrows { east, north }
    }

    /// Air rises in the belts, over islands, and where it climbs a slope. Behind a range it sinks: a rain shadow.
    /// In the subtropics it rises on eastern coasts, and in summer on those that face the equator.
    #[inline(always)]
    fn lift(&self, sun: f32, wind: &Arrows) -> Field {
        let Self { latitude, land, continent, inland, uphill, .. } = self;
        let of_belts = latitude.map(|latitude| {
            bell((latitude - sun * RAIN_BELT_SHIFT) / RAIN_BELT_WIDTH)
                + STORM_LIFT * storms(latitude, sun)
        });
        let of_coasts =
            combine([latitude, &inland.east, &inland.north], |[latitude, east, north]| {
                let summer = (sun * latitude / SUBTROPICS).clamp(0.0, 1.0);
                (MONSOON_LIFT * summer * sun * north - EAST_COAST_LIFT * east)
                    * bell((latitude.abs() - SUBTROPICS) / SUBTROPICS_WIDTH)
            });
        let climb =
            combine([&wind.east, &uphill.east, &wind.north, &uphill.north], |[a, b, c, d]| {
                a * b + c * d
            });
        combine(
            [&of_belts, &of_coasts, &climb, land, continent],
            |[belts, coasts, climb, land, continent]| {
                let sea_near = land * (1.0 - continent);
                (belts + coasts + SLOPE_LIFT * climb).max(0.0)
                    + CALM_LIFT
                    + SEA_BREEZE_LIFT * sea_near * sea_near
            },
        )
    }
}

/// 1 from the storm belts to the poles.
#[inline(always)]
fn storms(latitude: f32, sun: f32) -> f32 {
    bell(((latitude - sun * STORM_BELT_SHIFT).abs() - STORM_BELT).min(0.0) / STORM_BELT_WIDTH)
}

/// How much water air can hold, beside air at the equator (Clausius and Clapeyron).
/// (1 + x / 4)⁴ stands in for eˣ, which systems round differently.
#[inline(always)]
fn capacity(temperature: f32) -> f32 {
    let root = (1.0 + (temperature - EQUATOR) / (4.0 * MOISTURE_SCALE)).max(0.0);
    (root * root) * (root * root)
}

/// 1 at 0, and nearly 0 beyond ±1.
#[inline(always)]
fn bell(x: f32) -> f32 {
    let inside = (1.0 - x * x / 2.0).max(0.0);
    (inside * inside) * (inside * inside)
}
