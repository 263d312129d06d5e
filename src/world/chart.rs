//! Maps of a planet's weather and rivers, in false colours.

use super::ground::{Ground, WEATHER_WIDTH};
use super::palette::blend;
use crate::geometry::Grid;

/// What a chart shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chart {
    /// The rain of a year.
    Rain,
    /// The mean temperature of a year.
    Temperature,
    /// The five main classes of Köppen.
    Climate,
    /// The land that drains to each river's mouth.
    Basins,
}

/// A label, the value that it stands for, and its colour as `0xRRGGBBAA`.
type Key = (&'static str, f32, u32);

const WHITE: u32 = 0xFFFFFFFF;
#[rustfmt::skip]
const RAIN: &[Key] = &[
    ("0 mm of rain a year", 0.0, 0x8C510AFF), ("250", 250.0, 0xDFC27DFF), ("500", 500.0, 0xF0F0C8FF),
    ("1,000", 1000.0, 0x7FCDBBFF), ("2,000", 2000.0, 0x1D91C0FF), ("4,000", 4000.0, 0x0C2C84FF),
];
#[rustfmt::skip]
const TEMPERATURE: &[Key] = &[
    ("-30 °C over the year", -30.0, 0x40207CFF), ("-15", -15.0, 0x4575B4FF), ("0", 0.0, 0xE0F3F8FF),
    ("10", 10.0, 0xFEE090FF), ("20", 20.0, 0xF46D43FF), ("30", 30.0, 0xA50026FF),
];
#[rustfmt::skip]
const CLASSES: &[Key] = &[
    ("A tropical", 0.0, 0x0000FFFF), ("B dry", 1.0, 0xFF0000FF), ("C temperate", 2.0, 0x00C000FF),
    ("D continental", 3.0, 0xA000C0FF), ("E polar", 4.0, 0xA0A0A0FF), ("sea", 5.0, WHITE),
];
const BASINS: &[Key] = &[
    ("rivers, lakes and sea", -1.0, 0x10284CFF),
    ("small basins, or no focus", 0.0, 0xC8C8C8FF),
    ("each basin has a hue of its own", 1.0, 0xF0A070FF),
];
#[rustfmt::skip]
const HUES: &[(f32, u32)] = &[
    (1.0, 0xF07870FF), (52.0, 0xF0D060FF), (103.0, 0x70C868FF), (154.0, 0x60C8E0FF), (205.0, 0x9880F0FF), (255.0, 0xF080C8FF),
];
/// On a chart of a quantity, the sea is this much darker, so that the coasts show.
const SEA_SHADE: f32 = 0.6;

impl Chart {
    /// Every chart, with the name that users type.
    pub const NAMES: &[(&str, Self)] = &[
        ("rain", Self::Rain),
        ("temperature", Self::Temperature),
        ("climate", Self::Climate),
        ("basins", Self::Basins),
    ];

    /// What its colours mean.
    pub fn legend(self) -> impl Iterator<Item = (&'static str, [u8; 4])> {
        self.keys().iter().map(|&(label, _, colour)| (label, colour.to_be_bytes()))
    }

    fn keys(self) -> &'static [Key] {
        match self {
            Self::Rain => RAIN,
            Self::Temperature => TEMPERATURE,
            Self::Climate => CLASSES,
            Self::Basins => BASINS,
        }
    }

    /// The colour at each point of a grid. Unless it `is_near`, it finds no basins, which take long.
    pub(crate) fn paint(
        self,
        ground: &Ground,
        grid: &Grid,
        seed: u64,
        is_near: bool,
    ) -> Vec<[u8; 4]> {
        let mut altitudes: Vec<f32> = ground.heights(grid, seed);
        altitudes.iter_mut().for_each(|height| *height = ground.altitude(*height));
        let ramp = Vec::from_iter(self.keys().iter().map(|&(_, value, colour)| (value, colour)));
        let drainage = (self == Self::Basins && is_near).then(|| ground.drainage(seed));
        let weather = ground.weather(seed, WEATHER_WIDTH);

        let mut pixels = Vec::from_iter(altitudes.into_iter().map(|altitude| (altitude, [0; 4])));
        grid.in_bands(&mut pixels, |band, pixels| {
            let climates =
                weather.climates(&band, &Vec::from_iter(pixels.iter().map(|pixel| pixel.0)));
            let rivers = drainage.as_ref().map(|all| (all.basins(&band), all.water(&band, true)));
            for (index, ((altitude, pixel), climate)) in pixels.iter_mut().zip(climates).enumerate()
            {
                let (is_sea, shade) =
                    if *altitude <= 0.0 { (true, SEA_SHADE) } else { (false, 1.0) };
                let (basin, water) = rivers
                    .as_ref()
                    .map_or((0, 0.0), |(basins, water)| (basins[index], water[index]));
                let colour = match self {
                    Self::Rain => blend(&ramp, climate.rain()) * shade,
                    Self::Temperature => blend(&ramp, climate.temperature()) * shade,
                    Self::Climate => {
                        blend(&ramp, if is_sea { 5.0 } else { (climate.class() as u8).into() })
                    }
                    Self::Basins if is_sea || basin == 0 => blend(&ramp, -water.max(is_sea.into())),
                    Self::Basins => blend(HUES, basin.into()).lerp(&blend(&ramp, -1.0), water),
                };
                *pixel = colour.map(|part| (255.0 * part + 0.5) as u8).into();
            }
        });
        pixels.into_iter().map(|(_, pixel)| pixel).collect()
    }
}
