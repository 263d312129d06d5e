//! All that makes one planet.

use super::bedrock::Bedrock;
use super::chart::Chart;
use super::ground::{Ground, WEATHER_WIDTH, km_a_height};
use super::kinds::{Surface, USUAL};
use super::maps::{FlatSea, Map, Role};
use super::markings::Markings;
use super::palette::Palette;
use super::palettes::{EARTHS_AIR, Mix};
use super::water::Shift;
use crate::Result;
use crate::console::{Choice, parse};
use crate::geometry::{Grid, Square};
use crate::noise::{Jlkiss64, Landscape, Sample, SimdLevel, Terrain};
use nalgebra_glm::{DMat3, DVec3};
use std::sync::Arc;

const USUAL_RELIEF: f32 = 0.05;
const USUAL_EROSION: f32 = 0.5;

/// A planet as a value. Start from [`Spec::new`], and change what you like:
/// `Spec { relief: Some(0.1), ..Spec::new(7) }`.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    /// Decides the noise, varies the colours, and picks the palette if none is given.
    pub seed: u64,
    /// Whose ground it has.
    pub landform: Landform,
    /// What the noise looks like. Its terrain counts only with [`Landform::Noise`].
    pub landscape: Landscape,
    /// Heights from a file, in place of the noise.
    pub heightmap: Option<Map>,
    /// A point's distance from the centre is 1 + relief x height. It is 0 to 0.5, or none for [`Spec::relief`] to choose.
    pub relief: Option<f32>,
    /// Where the surface turns flat.
    pub sea: Sea,
    /// Its kind, which gives its colours, and whatever else is left to `None` or `Auto`.
    pub palette: Option<&'static Palette>,
    /// What the seed picks from, if no palette is given.
    pub mix: Mix,
    /// A ramp from -1 to 1, where 0 is the shore, as `0xRRGGBBFF`, in place of the palette's colours.
    pub colours: Option<Arc<[(f32, u32)]>>,
    /// Colours from a file, in place of the palette.
    pub texture: Option<Map>,
    /// How much of it they cover, from 0 to 1.
    pub clouds: Option<f32>,
    /// How thick it is, from 0 to 4, where the Earth's is 1.
    pub air: Option<f32>,
    /// A ring around its equator.
    pub ring: Ring,
    /// How deeply water has cut into it, from 0 to 1.
    pub erosion: Option<f32>,
    /// Whether it shows rivers and lakes.
    pub rivers: Option<bool>,
    /// Whether its climate comes from winds and seas. If not, it lies in belts of latitude.
    pub weather: Option<bool>,
    /// From -1 to 1, which add -20 to 20 °C to its weather.
    pub warmth: f32,
    /// From -1 to 1, which give an eighth of the rain to eight times as much.
    pub wetness: f32,
    /// What is shown in place of its surface. Exports take no notice of it.
    pub chart: Option<Chart>,
}

/// Where a planet's heights come from, unless it has a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landform {
    /// The ground of its kind.
    Auto,
    /// The craters of a moon, whatever its kind.
    Impacts,
    /// The terrain of its landscape.
    Noise,
}

/// Whether a planet has a ring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ring {
    /// As its kind and its seed decide.
    Auto,
    /// It has none.
    Off,
    /// From the first of these radii to the second, within 1.1 to 6.
    Between([f32; 2]),
}

/// The level below which a planet is flat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sea {
    /// That of its kind. On a named terrain it is height 0, and on a map of land alone the coast.
    Auto,
    /// There is none.
    Off,
    /// This height, from -1 to 1.
    Level(f32),
}

impl Spec {
    /// The planet that the demo shows for this own seed.
    pub fn new(seed: u64) -> Self {
        let landscape = Landscape { terrain: Terrain::Continents, fractal: USUAL, warp: 0.0 };
        Self {
            seed,
            landscape,
            heightmap: None,
            relief: None,
            sea: Sea::Auto,
            palette: None,
            texture: None,
            landform: Landform::Auto,
            mix: Mix::Worlds,
            colours: None,
            clouds: None,
            air: None,
            ring: Ring::Auto,
            erosion: None,
            rivers: None,
            weather: None,
            warmth: 0.0,
            wetness: 0.0,
            chart: None,
        }
    }

    /// The same, with the palette of this name.
    pub fn with_palette(self, name: &str) -> Result<Self> {
        let names = Vec::from_iter(super::PALETTES.iter().map(|palette| (palette.name, palette)));
        Ok(Self { palette: Some(parse("palette", &Choice::new(&names), name)?), ..self })
    }

    /// Its height at each point of a grid, from -1 to 1. The sea does not hide the floor.
    pub fn heights<T: Sample>(&self, grid: &Grid) -> Vec<T> {
        self.ground(SimdLevel::best()).heights(grid, self.seed)
    }

    /// Its height in one direction, with all its detail.
    pub fn height_towards(&self, direction: DVec3) -> f32 {
        let out = direction.normalize();
        let side = out.cross(&DVec3::ith(out.iamin(), 1.0)).normalize();
        let axes = DMat3::from_columns(&[side, out.cross(&side), out]);
        self.ground(SimdLevel::best())
            .close_up(&Square::new(axes, [0.0; 2], 1e-6, 1), self.seed, false)
            .heights[0]
    }

    /// What its heights come from.
    pub fn ground(&self, simd: SimdLevel) -> Ground {
        let bedrock = match (&self.heightmap, self.surface()) {
            (Some(map), _) => Bedrock::Map(map.clone()),
            (None, Some(surface)) => Bedrock::of(surface, self.landscape),
            (None, None) => Bedrock::Noise(self.landscape),
        };
        let shift = Shift { warmth: self.warmth, wetness: self.wetness };
        let has_even_rain = !self.weather.unwrap_or_else(|| self.is_wet());
        Ground { bedrock, sea: self.coast(), erosion: self.erosion(), shift, has_even_rain, simd }
    }

    /// The height of its coasts. With `sea off`, a wet kind still has the colours of a sea below 0.
    pub fn coast(&self) -> Option<f32> {
        self.sea_level().or_else(|| self.is_wet().then_some(0.0))
    }

    /// A height in metres above its coasts, or else above height 0.
    pub fn metres(&self, height: f32) -> f32 {
        1000.0 * km_a_height(self.coast()) * (height - self.coast().unwrap_or(0.0))
    }

    /// The erosion that holds. Unless it is given, only a wet kind's own ground has any.
    pub fn erosion(&self) -> f32 {
        self.erosion.unwrap_or_else(|| {
            USUAL_EROSION * f32::from(self.is_wet() && self.own_surface().is_some())
        })
    }

    /// Whether it has rivers. Unless that is given, the wet kinds do, but not under a texture.
    pub fn has_rivers(&self) -> bool {
        self.rivers.unwrap_or_else(|| self.is_wet() && self.texture.is_none())
    }

    /// Whether its weather picks its colours and places its clouds, which only that of a wet kind can.
    pub fn has_weather(&self) -> bool {
        self.weather != Some(false) && self.is_wet() && self.texture.is_none()
    }

    /// Whether it is a kind with seas of water.
    pub fn is_wet(&self) -> bool {
        self.kind().surface.is_wet()
    }

    fn surface(&self) -> Option<Surface> {
        match self.landform {
            _ if self.heightmap.is_some() => None,
            Landform::Auto => Some(self.kind().surface),
            Landform::Impacts => Some(Surface::Moon),
            Landform::Noise => None,
        }
    }

    /// The relief that holds. Unless one is given, it is that of its kind, 0.05 on a named terrain or a
    /// map, and 0 for a texture with no heightmap.
    pub fn relief(&self) -> f32 {
        let usual = || {
            if self.has_texture_alone() {
                0.0
            } else {
                self.surface().map_or(USUAL_RELIEF, Surface::relief)
            }
        };
        self.relief.unwrap_or_else(usual)
    }

    /// The height of the sea, if there is one.
    pub fn sea_level(&self) -> Option<f32> {
        match self.sea {
            Sea::Auto => self
                .surface()
                .map_or(Some(self.flat_sea().map_or(0.0, |sea| sea.level)), Surface::sea),
            Sea::Off => None,
            Sea::Level(level) => Some(level),
        }
    }

    /// The sea level that leaves this share of its area dry, from 0 to 1.
    pub fn sea_for_land(&self, share: f32) -> f32 {
        // Rows that are evenly spaced along the axis have equal areas.
        let rows = (0..256)
            .map(|row| ((f64::from(row) + 0.5) / 128.0 - 1.0).acos() / std::f64::consts::PI);
        let grid = Grid::new((0..1024).map(|column| f64::from(column) / 1024.0), rows);
        let mut heights: Vec<f32> =
            self.ground(SimdLevel::best()).uneroded().heights(&grid, self.seed);
        let index = (((1.0 - share) * heights.len() as f32) as usize).min(heights.len() - 1);
        let level = *heights.select_nth_unstable_by(index, f32::total_cmp).1;
        (level * 1e4).round() / 1e4
    }

    fn named_palette(&self) -> &'static Palette {
        self.palette.unwrap_or_else(|| self.mix.pick(self.seed))
    }

    fn kind(&self) -> &'static Palette {
        let named = self.named_palette();
        named.natural.unwrap_or(named)
    }

    /// The surface of its kind, if that is the one that it has.
    pub(crate) fn own_surface(&self) -> Option<Surface> {
        self.surface().filter(|surface| *surface == self.kind().surface)
    }

    /// The palette that holds.
    pub fn palette(&self) -> &'static Palette {
        if self.own_surface().is_some() || self.has_weather() {
            self.kind()
        } else {
            self.named_palette()
        }
    }

    /// How much its shiny parts glow.
    pub(crate) fn glow(&self) -> f32 {
        if self.colours.is_some() { 0.0 } else { self.palette().glow }
    }

    /// The cover that holds. A texture has none unless it is given.
    pub fn cloud_cover(&self) -> f32 {
        let usual = || {
            self.kind().clouds
                * Jlkiss64::new(!self.seed).between(0.7, 1.25)
                * f32::from(self.texture.is_none())
        };
        self.clouds.unwrap_or_else(usual)
    }

    /// How much of each colour its air scatters; see [`Palette::air`].
    pub fn air_colour(&self) -> [f32; 3] {
        let own = if self.texture.is_some() {
            EARTHS_AIR.map(|part| part / 2.0)
        } else {
            self.palette().air
        };
        let Some(thickness) = self.air else { return own };
        let most = own.into_iter().fold(0.0, f32::max);
        if most > 0.0 {
            own.map(|part| part / most * thickness)
        } else {
            EARTHS_AIR.map(|part| part * thickness)
        }
    }

    /// The inner and outer radius of its ring, if it has one.
    pub fn ring_radii(&self) -> Option<[f32; 2]> {
        match self.ring {
            Ring::Auto if self.texture.is_none() && self.heightmap.is_none() => {
                let mut random = Jlkiss64::new(self.seed.rotate_left(17));
                let is_ringed = random.between(0.0, 1.0) < self.kind().ringed;
                is_ringed.then(|| {
                    [random.between(1.2, 1.45), random.between(1.8, 2.2)]
                        .map(|radius| radius.max(1.1 + self.relief()))
                })
            }
            Ring::Between(radii) => Some(radii),
            _ => None,
        }
    }

    /// Whether its climate comes from its markings, and not from its latitude.
    pub(crate) fn has_own_climate(&self) -> bool {
        let is_own = self.own_surface().and_then(Surface::climate).is_some();
        self.has_weather() || is_own && self.texture.is_none() && self.colours.is_none()
    }

    /// Unless it `is_near`, they leave out the rivers and the erosion, which take long.
    pub(crate) fn markings(&self, simd: SimdLevel, is_near: bool) -> Option<Markings> {
        let (is_marked, has_clouds) = (self.has_own_climate(), self.cloud_cover() > 0.0);
        let surface = self.own_surface().filter(|_| is_marked);
        let ground = || if is_near { self.ground(simd) } else { self.ground(simd).uneroded() };
        let rivers = (is_near && self.has_rivers()).then(ground);
        (is_marked || has_clouds || rivers.is_some() || self.chart.is_some()).then(|| Markings {
            surface,
            has_clouds,
            weather: self.has_weather().then(|| (ground().uneroded(), WEATHER_WIDTH)),
            rivers,
            chart: self.chart.map(|chart| (chart, ground())),
            is_near: is_near && self.chart.is_some(),
            // On another ground, the landscape is not the clouds' business.
            landscape: if surface.is_some() { self.landscape } else { Self::new(0).landscape },
            simd,
        })
    }

    /// Whether the colours come from a map and the heights do not, so that they would not match.
    pub fn has_texture_alone(&self) -> bool {
        self.texture.is_some() && self.heightmap.is_none()
    }

    /// The sea of a map of land alone, unless another has been set.
    pub(crate) fn flat_sea(&self) -> Option<FlatSea> {
        self.heightmap.as_ref()?.flat_sea.filter(|_| self.sea == Sea::Auto)
    }

    /// The field that holds a map of this kind.
    pub fn map_mut(&mut self, role: Role) -> &mut Option<Map> {
        match role {
            Role::Heightmap => &mut self.heightmap,
            Role::Texture => &mut self.texture,
        }
    }

    /// Those that it has.
    pub fn maps(&self) -> impl Iterator<Item = &Map> {
        self.heightmap.iter().chain(&self.texture)
    }
}
