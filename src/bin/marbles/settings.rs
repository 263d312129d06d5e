//! All that decides the picture, as plain data. Setting it does no work.

use crate::generator::Ground;
use crate::maps::{ColourMap, ElevationMap};
use crate::viewpoint::Aim;
use framework::Result;
use framework::geometry::{Sphere, Topology};
use framework::gl::Texture;
use framework::noise::{Fractal, Landscape, SimdLevel, Terrain, marble_seeds};
use framework::planet::{Look, Palette, View};
use std::collections::BTreeMap;
use std::path::Path;

pub const MAX_COUNT: usize = 10_000;
pub const MAX_CLOCK: f64 = 1e9;

#[derive(Clone, PartialEq)]
pub struct Settings {
    pub seed: u64,
    /// The own seeds of the marbles that a reseed leaves alone, by marble number.
    pub pins: BTreeMap<usize, u64>,
    pub count: usize,
    pub sphere: Sphere,
    pub topology: Topology,
    pub landscape: Landscape,
    pub heightmap: Option<ElevationMap>,
    pub relief: f32,
    pub sea: Option<f32>,
    /// With none, each marble's seed picks.
    pub palette: Option<&'static Palette>,
    pub texture: Option<ColourMap>,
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
            relief: 0.05,
            sea: Some(0.0),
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

    /// The variable, the path and the length of each map's file.
    pub fn map_files(&self) -> impl Iterator<Item = (&'static str, &Path, u64)> {
        let heightmap = self.heightmap.iter().map(|map| ("heightmap", &*map.path, map.file_length));
        heightmap.chain(self.texture.iter().map(|map| ("texture", &*map.path, map.file_length)))
    }

    /// What the renderer needs. `texture` is the uploaded copy of this one's.
    pub fn look<'a>(&self, texture: Option<&'a Texture<[u8; 4]>>) -> Look<'a> {
        let Self { relief, sea, view, wireframe, lod, clock, .. } = *self;
        Look {
            relief,
            sea,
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
        1.01 + self.relief
    }

    pub fn palette_for(&self, own_seed: u64) -> &'static Palette {
        self.palette.unwrap_or_else(|| Palette::picked_by(own_seed))
    }
}
