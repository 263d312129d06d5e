//! The one definition of a planet's heights: its bedrock, as its weather has eroded it.

use super::bedrock::Bedrock;
use super::water::{Drainage, Field, Rainfall, Shift, Weather};
use crate::geometry::{Grid, Square};
use crate::noise::{Directions, Sample, SimdLevel};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

/// The widths of the maps that the weather and the drainage are worked out from.
pub(crate) const WEATHER_WIDTH: u32 = 128;
const DRAINAGE_WIDTH: u32 = 2048;
/// The drainage of so many planets is remembered.
pub(crate) const REMEMBERED: usize = 4;

/// Where heights come from. Planets with equal grounds share most of the work.
#[derive(Clone, PartialEq)]
pub struct Ground {
    pub(super) bedrock: Bedrock,
    pub(super) sea: Option<f32>,
    pub(super) erosion: f32,
    pub(super) shift: Shift,
    /// Whether its rivers and erosion take no notice of the weather.
    pub(super) has_even_rain: bool,
    pub(super) simd: SimdLevel,
}

/// The ground at the points of a square.
pub struct CloseUp {
    /// From -1 to 1.
    pub heights: Vec<f32>,
    /// How deep in a gully each lies, from 0 to 1.
    pub gullies: Vec<f32>,
    /// How much of the pixel around each is river or lake.
    pub water: Vec<f32>,
}

impl Ground {
    /// The same land as [`Ground::heights`] gives, with as much finer detail as the square can show.
    pub fn close_up(&self, square: &Square, seed: u64, has_rivers: bool) -> CloseUp {
        let (mut heights, none) =
            (self.bedrock.close_up(square, seed, self.simd), || vec![0.0; square.count()]);
        let gullies = if self.erosion > 0.0 {
            self.drainage(seed).carve_finely(square, &mut heights, self.simd)
        } else {
            none()
        };
        let water =
            if has_rivers { self.drainage(seed).water_finely(square, self.simd) } else { none() };
        CloseUp { heights, gullies, water }
    }

    /// Writes each seed's heights into the slice beside it, which has a place for each point of the grid.
    pub fn fill<'a, T: Sample + 'a>(
        &self,
        grid: &Grid,
        planets: impl Iterator<Item = (u64, &'a mut [T])>,
    ) {
        let mut planets = Vec::from_iter(planets);
        let slices = planets.iter_mut().map(|(seed, heights)| (*seed, &mut **heights));
        self.bedrock.fill(grid, self.simd, slices);
        for (seed, heights) in planets.into_iter().filter(|_| self.erosion > 0.0) {
            let drainage = self.drainage(seed);
            grid.in_bands(heights, |band, heights| drainage.carve(&band, heights));
        }
    }

    /// One seed's heights at each point of a grid.
    pub fn heights<T: Sample>(&self, grid: &Grid, seed: u64) -> Vec<T> {
        let mut heights = vec![T::default(); grid.count()];
        self.fill(grid, std::iter::once((seed, &mut heights[..])));
        heights
    }

    /// The same before erosion, which is quick to make, and has the same coasts.
    pub fn uneroded(&self) -> Self {
        Self { erosion: 0.0, ..self.clone() }
    }

    /// The same heights, with nothing that does not bear on them.
    pub(crate) fn for_heights(self) -> Self {
        let dry = Self { sea: None, shift: Shift::default(), has_even_rain: true, ..self.clone() };
        if self.erosion > 0.0 { self } else { dry }
    }

    /// Whether its planets share most of the work, so that each costs little.
    pub(crate) fn is_shared(&self) -> bool {
        !matches!(self.bedrock, Bedrock::Kind(..))
    }

    /// How a seed's water runs. That takes some tenths of a second, so the last few are remembered.
    pub fn drainage(&self, seed: u64) -> Arc<Drainage> {
        type Key = (Ground, u64);
        static RECENT: Mutex<VecDeque<(Key, Arc<Drainage>)>> = Mutex::new(VecDeque::new());
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        let key = match &self.bedrock {
            Bedrock::Map(map) => {
                (Self { bedrock: Bedrock::Map(map.without_pixels()), ..self.clone() }, 0)
            }
            _ => (self.clone(), seed),
        };
        let known =
            recent().iter().find(|(other, _)| *other == key).map(|(_, known)| known.clone());
        let drainage = known.unwrap_or_else(|| Arc::new(self.drain(seed)));
        let mut recent = recent();
        recent.retain(|(other, _)| *other != key);
        recent.truncate(REMEMBERED - 1);
        recent.push_front((key, drainage.clone()));
        drainage
    }

    fn drain(&self, seed: u64) -> Drainage {
        let weather = (!self.has_even_rain).then(|| self.weather(seed, WEATHER_WIDTH));
        let rainfall = weather.as_ref().map_or_else(Rainfall::even, Weather::rainfall);
        Drainage::new(&self.bedrock_map(seed, DRAINAGE_WIDTH), self.sea, &rainfall, self.erosion)
    }

    /// A seed's weather, on a map of this width.
    pub(super) fn weather(&self, seed: u64, width: u32) -> Weather {
        let heights = self.bedrock_map(seed, width);
        Weather::new(&heights.map(|height| self.altitude(height)), self.shift, self.simd)
    }

    /// A height in km above the sea, which is at 0 and below. Where there is none, all is land.
    pub(crate) fn altitude(&self, height: f32) -> f32 {
        self.sea.map_or(height.max(1e-6), |sea| height - sea) * km_a_height(self.sea)
    }

    fn bedrock_map(&self, seed: u64, width: u32) -> Field {
        let values = self.uneroded().heights(&Grid::map(width, 0..width as i32 / 2), seed);
        Field { width: width as usize, values }
    }
}

/// Height 1 stands for 10 km, or less where a low sea would leave the peaks higher than that.
pub(crate) fn km_a_height(sea: Option<f32>) -> f32 {
    10.0 / (1.0 - sea.unwrap_or(0.0)).max(1.0)
}
