//! All that decides the picture, as plain data. Setting it does no work.

use crate::generator::Ground;
use crate::viewpoint::Aim;
use framework::Result;
use framework::geometry::{Sphere, Topology};
use framework::noise::{Fractal, Landscape, SimdLevel, Terrain, marble_seeds};
use framework::planet::{Palette, View};
use std::collections::BTreeMap;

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
    pub relief: f32,
    pub sea: Option<f32>,
    /// With none, each marble's seed picks.
    pub palette: Option<&'static Palette>,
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
            landscape: Landscape { terrain: Terrain::Fbm, fractal: Fractal::default(), warp: 0.0 },
            relief: 0.05,
            sea: None,
            palette: Palette::named("grey"),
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
        Ground::Noise(self.landscape, simd)
    }

    pub fn palette_for(&self, own_seed: u64) -> &'static Palette {
        self.palette.unwrap_or_else(|| Palette::picked_by(own_seed))
    }
}
