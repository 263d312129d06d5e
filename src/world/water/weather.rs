//! Temperature and rain in two seasons, from latitude, altitude, winds and seas.
//!
//! Warm air rises under the sun and rains, sinks in the subtropics, and rises again in the storm
//! belts. Trade winds and westerlies blow between those. The constants were fitted to the Earth's
//! climates, and none knows of a place or a hemisphere.

use super::field::{Field, sine};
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
const FLATNESS: f32 = 0.32;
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
const TO_THE_RAIN_BELT: f32 = 0.11;
const MONSOON: f32 = 0.33;
const MIXING: f32 = 0.013;

// Rates, for each radian that such a wind blows. How fast air takes on the heat of what is below it:
const SEA_WARMING: f32 = 8.07;
const LAND_WARMING: f32 = 37.1;
const LAND_COOLING: f32 = 0.68;
/// The larger this is, the less land makes a continent.
const CONTINENT_RATE: f32 = 0.42;
/// How fast air gains moisture at sea. Over land it loses it as it rises, and for each km of altitude.
const EVAPORATION: f32 = 23.5;
const RAINING_OUT: f32 = 0.29;
const WRINGING: f32 = 0.41;

// How fast air rises, where it is 1 under the rain belt.
const CALM_LIFT: f32 = 0.018;
const STORM_LIFT: f32 = 1.55;
const SEA_BREEZE_LIFT: f32 = 0.33;
const EAST_COAST_LIFT: f32 = 0.35;
const MONSOON_LIFT: f32 = 0.17;
const SLOPE_LIFT: f32 = 0.022;

/// Cool land gives rain back to the air, which stays at least this humid.
const RECYCLED: f32 = 0.22;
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
        simd.run(
            #[inline(always)]
            || {
                let geography = Geography::new(altitudes);
                let (july, january) = (geography.season(1.0, shift), geography.season(-1.0, shift));
                Self { temperatures: [july.0, january.0], rains: [july.1, january.1] }
            },
        )
    }
}

impl Geography {
    #[inline(always)]
    fn new(altitudes: &Field) -> Self {
        let latitude = Field::by_latitude(altitudes.width, |degrees| degrees);
        let (land, altitude) = (
            latitude.map(|i| f32::from(altitudes[i] > 0.0)),
            latitude.map(|i| altitudes[i].max(0.0)),
        );
        let calm = Arrows { east: land.map(|_| 0.0), north: land.map(|_| 0.0) };
        let continent = carry(&calm, MIXING, &land, &land.map(|_| CONTINENT_RATE));
        let (inland, uphill) = (gradient(&continent), gradient(&altitude));
        Self { latitude, altitude, land, continent, inland, uphill }
    }

    /// The temperature and the rain. `sun` is 1 when the north has summer, and -1 when the south has.
    #[inline(always)]
    fn season(&self, sun: f32, shift: Shift) -> (Field, Field) {
        let (Self { latitude, altitude, land, .. }, wind) = (self, self.wind(sun));

        // The sea evens out the seasons, as far inland as the wind carries its air.
        let over_land = |i| if sun * latitude[i] > 0.0 { LAND_WARMING } else { LAND_COOLING };
        let warming = land.map(|i| mix(SEA_WARMING, over_land(i), land[i]));
        let land_upwind = carry(&wind, MIXING, land, &warming);
        let temperature = land.map(|i| {
            let (y, inland) = (sine(latitude[i]), land_upwind[i]);
            let mean = mix(EQUATOR, POLE - LAND_CHILL * inland, y * y * mix(1.0, y * y, FLATNESS));
            mean + sun * y * mix(SEA_SEASONS, LAND_SEASONS, inland)
        });

        // Air fills up at sea, and dries on its way over land.
        let lift = self.lift(sun, &wind);
        let target = land.map(|i| mix(1.0, RECYCLED * storms(latitude[i], 0.0), land[i]));
        let drying = |i| RAINING_OUT * lift[i] + WRINGING * altitude[i];
        let humidity =
            carry(&wind, MIXING, &target, &land.map(|i| mix(EVAPORATION, drying(i), land[i])));
        let most = MOST_RAIN * libm::powf(MOST_WETNESS, shift.wetness);
        let rain = land.map(|i| most * humidity[i] * lift[i] * capacity(temperature[i]));
        (land.map(|i| temperature[i] + MOST_WARMTH * shift.warmth), rain)
    }

    /// Trades, westerlies, and a monsoon that blows inland in summer and out to sea in winter.
    #[inline(always)]
    fn wind(&self, sun: f32) -> Arrows {
        let Self { latitude, inland, .. } = self;
        let place = |i| (latitude[i] - sun * RAIN_BELT_SHIFT) / TRADES_WIDTH;
        let monsoon = |i| MONSOON * sun * sine(latitude[i]);
        let zonal = |i| WESTERLIES * storms(latitude[i], sun) - bell(place(i));
        Arrows {
            east: latitude.map(|i| monsoon(i) * inland.east[i] + zonal(i)),
            north: latitude.map(|i| {
                monsoon(i) * inland.north[i] - TO_THE_RAIN_BELT * bell(place(i)) * place(i)
            }),
        }
    }

    /// Air rises in the belts, over islands, and where it climbs a slope. Behind a range it sinks: a rain shadow.
    /// In the subtropics it rises on eastern coasts, and in summer on those that face the equator.
    #[inline(always)]
    fn lift(&self, sun: f32, wind: &Arrows) -> Field {
        let Self { latitude, land, continent, inland, uphill, .. } = self;
        let of_belts = latitude.map(|i| {
            bell((latitude[i] - sun * RAIN_BELT_SHIFT) / RAIN_BELT_WIDTH)
                + STORM_LIFT * storms(latitude[i], sun)
        });
        let of_coasts = latitude.map(|i| {
            let summer = (sun * latitude[i] / SUBTROPICS).clamp(0.0, 1.0);
            (MONSOON_LIFT * summer * sun * inland.north[i] - EAST_COAST_LIFT * inland.east[i])
                * bell((latitude[i].abs() - SUBTROPICS) / SUBTROPICS_WIDTH)
        });
        latitude.map(|i| {
            let climb = wind.east[i] * uphill.east[i] + wind.north[i] * uphill.north[i];
            let sea_near = land[i] * (1.0 - continent[i]);
            (of_belts[i] + of_coasts[i] + SLOPE_LIFT * climb).max(0.0)
                + CALM_LIFT
                + SEA_BREEZE_LIFT * sea_near * sea_near
        })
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
