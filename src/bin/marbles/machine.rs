//! What describes the machine and not the scene. `save`, `load` and `undo` leave it alone.

use framework::Result;
use framework::app::Desktop;
use framework::console::{parse, split_pair};
use framework::noise::SimdLevel;
use std::rc::Weak;
use std::time::Duration;

pub const TITLE: &str = concat!("Framework ", env!("CARGO_PKG_VERSION"));
pub const DESKTOP: Desktop = Desktop("marbles");
pub const DEFAULT_SIZE: [u32; 2] = [1280, 720];
pub const MIB: f64 = (1 << 20) as f64;
const SIDE: std::ops::RangeInclusive<u32> = 1..=8192;

pub struct Machine {
    pub headless: bool,
    pub simd: Option<SimdLevel>,
    /// In MiB.
    pub budget: u32,
    pub size: [u32; 2],
    /// That of a screenshot for as long as it waits for its planets.
    pub still_size: Weak<[u32; 2]>,
    pub scale: f32,
    /// With none, outlines are smoothed where that is cheap.
    pub antialias: Option<bool>,
    /// Whether live frames get the best light. With none, they do where that is cheap.
    pub high_quality: Option<bool>,
    pub hud: bool,
    pub hints: bool,
    /// Whether an earlier window had left a scene when this one opened.
    pub can_resume: bool,
    /// Whether the user has been told that a variable changes more than the focused marble.
    pub knows_of_marble: bool,
}

impl Machine {
    pub fn new(headless: bool) -> Self {
        Self {
            headless,
            simd: None,
            budget: 2048,
            size: DEFAULT_SIZE,
            still_size: Weak::new(),
            scale: 1.0,
            antialias: None,
            high_quality: None,
            hud: false,
            hints: true,
            can_resume: false,
            knows_of_marble: false,
        }
    }

    /// How long a command may wait for a job before it gives way. A window never waits.
    pub fn patience(&self) -> Duration {
        Duration::from_millis(if self.headless { 50 } else { 0 })
    }

    /// That of the picture that is wanted next.
    pub fn picture_size(&self) -> [u32; 2] {
        self.still_size.upgrade().map_or(self.size, |size| *size)
    }

    pub fn simd_level(&self) -> SimdLevel {
        self.simd.unwrap_or_else(SimdLevel::best)
    }
}

/// Reads `1920x1080` or `1920 1080`.
pub fn parse_size(text: &str) -> Result<[u32; 2]> {
    match split_pair(text)[..] {
        [width, height] => Ok([parse("width", &SIDE, width)?, parse("height", &SIDE, height)?]),
        _ => Err("a size is a width and a height, such as 1920x1080".into()),
    }
}
