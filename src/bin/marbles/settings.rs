//! All that decides the picture, as plain data. Setting it does no work.

use crate::generator::Ground;
use crate::maps::{FlatSea, Map, Role};
use crate::viewpoint::Aim;
use framework::Result;
use framework::geometry::{Sphere, Topology};
use framework::gl::Texture;
use framework::noise::{Fractal, Landscape, SimdLevel, Terrain, marble_seeds};
use framework::planet::{Look, Palette, View};
use std::collections::BTreeMap;

pub const MAX_COUNT: usize = 10_000;
pub const MAX_CLOCK: f64 = 1e9;
const USUAL_RELIEF: f32 = 0.05;

#[derive(Clone, PartialEq)]
pub struct Settings {
    pub seed: u64,
    /// The own seeds of the marbles that a reseed leaves alone, by marble number.
    pub pins: BTreeMap<usize, u64>,
    pub count: usize,
    pub sphere: Sphere,
    pub topology: Topology,
    pub landscape: Landscape,
    pub heightmap: Option<Map>,
    /// `None` is `auto`, and `Some(None)` is `sea off`. The methods of these names give what holds.
    pub relief: Option<f32>,
    pub sea: Option<Option<f32>>,
    /// With none, each marble's seed picks.
    pub palette: Option<&'static Palette>,
    pub texture: Option<Map>,
    pub view: View,
    pub wireframe: bool,
    pub lod: bool,
    /// A marble number, counted from 1.
    pub focus: Option<usize>,
    pub camera: Aim,
    pub animate: bool,
    pub clock: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 1,
            pins: BTreeMap::new(),
            count: 48,
            sphere: Sphere::new(256, 512).expect("within the limits"),
            topology: Topology::List,
            landscape: Landscape {
                terrain: Terrain::Continents,
                fractal: Fractal { frequency: 0.8, ..Fractal::default() },
                warp: 0.4,
            },
            heightmap: None,
            relief: None,
            sea: None,
            palette: None,
            texture: None,
            view: View::Lit,
            wireframe: false,
            lod: true,
            focus: None,
            camera: Aim::Auto,
            animate: true,
            clock: 0.0,
        }
    }
}

impl Settings {
    /// The own seed of each marble.
    pub fn own_seeds(&self) -> Vec<u64> {
        let seeds = (1..=self.count).zip(marble_seeds(self.seed));
        seeds.map(|(number, seed)| self.pins.get(&number).copied().unwrap_or(seed)).collect()
    }

    /// The number of the focused marble, or of the only one.
    pub fn chosen(&self) -> Result<usize> {
        self.focus
            .or((self.count == 1).then_some(1))
            .ok_or_else(|| "which marble? Click one, or type `focus 1` first".into())
    }

    pub fn ground(&self, simd: SimdLevel) -> Ground {
        self.heightmap.clone().map_or(Ground::Noise(self.landscape, simd), Ground::Map)
    }

    pub fn map(&self, role: Role) -> Option<&Map> {
        match role {
            Role::Heightmap => self.heightmap.as_ref(),
            Role::Texture => self.texture.as_ref(),
        }
    }

    pub fn set_map(&mut self, role: Role, map: Option<Map>) {
        match role {
            Role::Heightmap => self.heightmap = map,
            Role::Texture => self.texture = map,
        }
    }

    pub fn maps(&self) -> impl Iterator<Item = &Map> {
        self.heightmap.iter().chain(&self.texture)
    }

    /// Whether the colours come from a map and the heights do not, so that they would not match.
    pub fn has_texture_alone(&self) -> bool {
        self.texture.is_some() && self.heightmap.is_none()
    }

    pub fn relief(&self) -> f32 {
        self.relief.unwrap_or(if self.has_texture_alone() { 0.0 } else { USUAL_RELIEF })
    }

    pub fn sea(&self) -> Option<f32> {
        self.sea.unwrap_or(Some(self.flat_sea().map_or(0.0, |sea| sea.level)))
    }

    /// The sea of a map of land alone, unless the user has set another.
    pub fn flat_sea(&self) -> Option<FlatSea> {
        self.heightmap.as_ref()?.flat_sea.filter(|_| self.sea.is_none())
    }

    pub fn shows_gallery(&self) -> bool {
        self.focus.is_none() && self.camera == Aim::Auto
    }

    /// Whether these differ in more than the clock, which runs by itself.
    pub fn differ_from(&self, other: &Self) -> bool {
        *self != Self { clock: self.clock, ..other.clone() }
    }

    /// What the renderer needs. `texture` is the uploaded copy of this one's.
    pub fn look<'a>(&self, texture: Option<&'a Texture<[u8; 4]>>) -> Look<'a> {
        let Self { view, wireframe, lod, clock, .. } = *self;
        Look {
            relief: self.relief(),
            sea: self.sea(),
            view,
            wireframe,
            full_detail: !lod,
            smooth: false,
            clock: clock as f32,
            texture,
        }
    }

    /// How near the camera may come to a marble's centre, in radii: just above the highest peak.
    pub fn closest_approach(&self) -> f32 {
        (1.01e6 + 1e6 * self.relief()).round() / 1e6
    }

    pub fn palette_for(&self, own_seed: u64) -> &'static Palette {
        self.palette.unwrap_or_else(|| Palette::picked_by(own_seed))
    }
}
