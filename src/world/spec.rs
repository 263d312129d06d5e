//! All that makes one planet.

use super::ground::Ground;
use super::maps::{FlatSea, Map, Role};
use super::palette::Palette;
use crate::Result;
use crate::console::{Choice, parse};
use crate::geometry::Grid;
use crate::noise::{Fractal, Landscape, Sample, SimdLevel, Terrain};

const USUAL_RELIEF: f32 = 0.05;

/// A planet as a value. Start from [`Spec::new`], and change what you like:
/// `Spec { relief: Some(0.1), ..Spec::new(7) }`.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    /// Decides the noise, varies the colours, and picks the palette if none is given.
    pub seed: u64,
    /// What the noise looks like.
    pub landscape: Landscape,
    /// Heights from a file, in place of the noise.
    pub heightmap: Option<Map>,
    /// A point's distance from the centre is 1 + relief x height. It is 0 to 0.5, or none for [`Spec::relief`] to choose.
    pub relief: Option<f32>,
    /// Where the surface turns flat.
    pub sea: Sea,
    /// Its kind of colours, and of air.
    pub palette: Option<&'static Palette>,
    /// Colours from a file, in place of the palette.
    pub texture: Option<Map>,
}

/// The level below which a planet is flat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sea {
    /// Height 0, or the coast of a map of land alone.
    Auto,
    /// There is none.
    Off,
    /// This height, from -1 to 1.
    Level(f32),
}

impl Spec {
    /// The planet that the demo shows for this own seed.
    pub fn new(seed: u64) -> Self {
        let fractal = Fractal { frequency: 0.8, ..Fractal::default() };
        let landscape = Landscape { terrain: Terrain::Continents, fractal, warp: 0.4 };
        Self {
            seed,
            landscape,
            heightmap: None,
            relief: None,
            sea: Sea::Auto,
            palette: None,
            texture: None,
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
        self.heightmap.clone().map_or(Ground::Noise(self.landscape, simd), Ground::Map)
    }

    /// The relief that holds: 0.05 unless another is given, or 0 for a texture with no heightmap.
    pub fn relief(&self) -> f32 {
        self.relief.unwrap_or(if self.has_texture_alone() { 0.0 } else { USUAL_RELIEF })
    }

    /// The height of the sea, if there is one.
    pub fn sea_level(&self) -> Option<f32> {
        match self.sea {
            Sea::Auto => Some(self.flat_sea().map_or(0.0, |sea| sea.level)),
            Sea::Off => None,
            Sea::Level(level) => Some(level),
        }
    }

    /// The palette that holds.
    pub fn palette(&self) -> &'static Palette {
        self.palette.unwrap_or_else(|| Palette::picked_by(self.seed))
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
    pub(crate) fn check(&self) -> Result<()> {
        self.landscape.check()?;
        let (relief, sea) = (self.relief(), self.sea_level().unwrap_or(0.0));
        let is_wrong = |(map, role): (&Option<Map>, Role)| {
            map.as_ref().is_some_and(|map| map.request.role != role || map.bytes() == 0)
        };
        if !(0.0..=0.5).contains(&relief) {
            Err(format!("relief must be 0 to 0.5, not {relief}").into())
        } else if !(-1.0..=1.0).contains(&sea) {
            Err(format!("the sea must be at -1 to 1, not {sea}").into())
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
