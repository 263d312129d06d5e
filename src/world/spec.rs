//! All that makes one planet.

use super::ground::Ground;
use super::kinds::{Surface, USUAL};
use super::maps::{FlatSea, Map, Role};
use super::markings::Markings;
use super::palette::Palette;
use super::palettes::Mix;
use crate::Result;
use crate::console::{Choice, parse};
use crate::geometry::Grid;
use crate::noise::{Jlkiss64, Landscape, Sample, SimdLevel, Terrain};
use std::sync::Arc;

const USUAL_RELIEF: f32 = 0.05;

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

    /// What its heights come from.
    pub fn ground(&self, simd: SimdLevel) -> Ground {
        match (&self.heightmap, self.surface()) {
            (Some(map), _) => Ground::Map(map.clone()),
            (None, Some(surface)) => Ground::Kind(surface, self.landscape, simd),
            (None, None) => Ground::Noise(self.landscape, simd),
        }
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
        let mut heights: Vec<f32> =
            self.heights(&Grid::new((0..1024).map(|column| f64::from(column) / 1024.0), rows));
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
        if self.own_surface().is_some() { self.kind() } else { self.named_palette() }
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
        const OF_EARTH: [f32; 3] = [0.175, 0.41, 1.0];
        let own = if self.texture.is_some() {
            OF_EARTH.map(|part| part / 2.0)
        } else {
            self.palette().air
        };
        let Some(thickness) = self.air else { return own };
        let most = own.into_iter().fold(0.0, f32::max);
        if most > 0.0 {
            own.map(|part| part / most * thickness)
        } else {
            OF_EARTH.map(|part| part * thickness)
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
        self.texture.is_none()
            && self.colours.is_none()
            && self.own_surface().and_then(Surface::climate).is_some()
    }

    pub(crate) fn markings(&self, simd: SimdLevel) -> Option<Markings> {
        let (surface, has_clouds) =
            (self.surface().filter(|_| self.has_own_climate()), self.cloud_cover() > 0.0);
        // On another ground, the landscape is not the clouds' business.
        let landscape = if surface.is_some() { self.landscape } else { Self::new(0).landscape };
        (surface.is_some() || has_clouds).then_some(Markings {
            surface,
            has_clouds,
            landscape,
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

    /// Refuses what could not be drawn or written.
    pub fn check(&self) -> Result<()> {
        self.landscape.check()?;
        let (relief, sea) = (self.relief(), self.sea_level().unwrap_or(0.0));
        let is_wrong = |(map, role): (&Option<Map>, Role)| {
            map.as_ref().is_some_and(|map| map.request.role != role || map.bytes() == 0)
        };
        if !(0.0..=0.5).contains(&relief) {
            Err(format!("relief must be 0 to 0.5, not {relief}").into())
        } else if !(-1.0..=1.0).contains(&sea) {
            Err(format!("the sea must be at -1 to 1, not {sea}").into())
        } else if !(0.0..=1.0).contains(&self.cloud_cover())
            || !(0.0..=4.0).contains(&self.air.unwrap_or(0.0))
        {
            Err("clouds must be 0 to 1, and air 0 to 4".into())
        } else if self
            .ring_radii()
            .is_some_and(|[inner, outer]| !(1.1 <= inner && inner < outer && outer <= 6.0))
        {
            Err("a ring needs an inner radius and a larger outer one, both from 1.1 to 6".into())
        } else if self
            .colours
            .as_ref()
            .is_some_and(|ramp| ramp.is_empty() || !ramp.is_sorted_by_key(|stop| stop.0))
        {
            Err("colours need at least one height, and must go from low to high".into())
        } else if [(&self.heightmap, Role::Heightmap), (&self.texture, Role::Texture)]
            .into_iter()
            .any(is_wrong)
        {
            Err("a map must have its pixels, and have been opened with the role that it is given"
                .into())
        } else {
            Ok(())
        }
    }
}
