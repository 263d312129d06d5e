//! World maps from files: colours for `texture`, and elevation for `heightmap`.
//!
//! A decoder for each kind of file gives plain numbers, a [`raster::Raster`], and `elevation.rs`
//! decides what they mean. `search.rs` finds the map of a stored scene again.

mod colours;
mod elevation;
mod exr;
mod geotiff;
mod picture;
mod raster;
mod raw;
mod request;
mod sea;
mod search;
mod tiff;

pub use request::{Identity, MapRequest, Role};
pub use sea::FlatSea;
pub use search::{Search, looks_like};

use crate::memory::check_room;
use framework::Result;
use framework::export::check_is_file;
use framework::geometry::Grid;
use framework::gl::{Context, Sampling, Texture};
use framework::noise::Sample;
use rayon::prelude::*;
use std::io::BufReader;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

/// Enough for NASA's Blue Marble at 21600 x 10800.
const MAX_PIXELS: u64 = 1 << 28;
const ADVICE: &str = "scale the map down";

/// Longitude runs across a map, and latitude down.
enum Pixels {
    Colours(Vec<[u8; 4]>),
    Heights(Vec<u16>),
}

/// What a decoder made of a file.
struct Decoded {
    size: [u32; 2],
    pixels: Pixels,
    summary: String,
    flat_sea: Option<FlatSea>,
}

/// All that is known of a map, but for its pixels.
pub struct About {
    /// What reads this very map again: its path is absolute, and it has the file's fingerprint.
    pub request: MapRequest,
    /// Its size, bits, channel and range, for the user.
    pub summary: String,
    pub flat_sea: Option<FlatSea>,
    size: [u32; 2],
}

/// An image that wraps a sphere. Copies are cheap.
#[derive(Clone)]
pub struct Map {
    about: Arc<About>,
    /// Only the undo history holds maps without them.
    pixels: Option<Arc<Pixels>>,
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.request == other.request
    }
}

impl Deref for Map {
    type Target = About;

    fn deref(&self) -> &About {
        &self.about
    }
}

impl Map {
    /// Reads a file. A side of a texture that is longer than the GPU's limit is scaled down.
    pub fn open(request: &MapRequest, texture_limit: u32) -> Result<Self> {
        let path = &request.path;
        let read = || {
            check_is_file(path)?;
            if path.metadata()?.len() == 0 {
                return Err("it is empty".into());
            }
            let Decoded { size, pixels, summary, flat_sea } = match request.role {
                Role::Texture => colours::read(request, texture_limit)?,
                Role::Heightmap => elevation::read(request)?,
            };
            let identity = Identity::Fingerprint(fingerprint(path)?);
            if matches!(request.identity, Identity::Fingerprint(_)) && request.identity != identity
            {
                return Err("it has changed".into());
            }
            let request =
                MapRequest { path: std::path::absolute(path)?, identity, ..request.clone() };
            let about = Arc::new(About { request, summary, flat_sea, size });
            Result::Ok(Self { about, pixels: Some(Arc::new(pixels)) })
        };
        read().map_err(|error| format!("cannot read {}: {error}", path.display()).into())
    }

    /// The same map, to be read again before it is used.
    pub fn without_pixels(&self) -> Self {
        Self { about: self.about.clone(), pixels: None }
    }

    /// Whether both come from one reading of the file.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.about, &other.about)
    }

    /// The memory that its pixels take.
    pub fn bytes(&self) -> usize {
        size_of_val(self.colours()) + size_of_val(self.heights())
    }

    fn colours(&self) -> &[[u8; 4]] {
        if let Some(Pixels::Colours(colours)) = self.pixels.as_deref() { colours } else { &[] }
    }

    fn heights(&self) -> &[u16] {
        if let Some(Pixels::Heights(heights)) = self.pixels.as_deref() { heights } else { &[] }
    }

    pub fn upload(&self, gl: &Context) -> Result<Texture<[u8; 4]>> {
        check_room(self.texture_bytes(), ADVICE)?;
        Ok(Texture::new(gl, "world map", self.size, Sampling::WORLD_MAP, self.colours())?)
    }

    /// Mipmaps add a third.
    pub fn texture_bytes(&self) -> usize {
        self.bytes() / 3 * 4
    }

    /// Writes the height at each point of a grid, blended from the four nearest pixels.
    pub fn sample<T: Sample>(&self, grid: &Grid, heights: &mut [T]) {
        let ([width, height], pixels) = (self.about.size.map(|side| side as usize), self.heights());
        // The two pixels beside each column, joined around the back, and how near the second is.
        let beside = |&u: &f64| {
            let x = u.rem_euclid(1.0) * width as f64 - 0.5 + width as f64;
            (x as usize % width, (x as usize + 1) % width, x.fract() as f32)
        };
        let columns: Vec<_> = grid.columns().iter().map(beside).collect();
        let row = |y: usize| &pixels[y.min(height - 1) * width..][..width];
        let mix = |a: f32, b: f32, t: f32| a + (b - a) * t;

        heights.par_chunks_mut(columns.len()).zip(grid.rows()).for_each(|(heights, &v)| {
            let y = (v * height as f64 - 0.5).max(0.0);
            let (above, below) = (row(y as usize), row(y as usize + 1));
            if v == 0.0 || v == 1.0 {
                // A pole is one point, in the middle of the outer row.
                let sum: f64 = above.iter().map(|pixel| f64::from(pixel.height())).sum();
                return heights.fill(T::from_height((sum / width as f64) as f32));
            }
            for (height, &(west, east, t)) in heights.iter_mut().zip(&columns) {
                let along = |row: &[u16]| mix(row[west].height(), row[east].height(), t);
                *height = T::from_height(mix(along(above), along(below), y.fract() as f32));
            }
        });
    }
}

/// The XXH3 hash of a file's bytes. Stored scenes know their maps by it.
fn fingerprint(path: &Path) -> Result<u64> {
    let mut hash = xxhash_rust::xxh3::Xxh3Default::new();
    std::io::copy(&mut BufReader::with_capacity(1 << 18, std::fs::File::open(path)?), &mut hash)?;
    Ok(hash.digest())
}

/// `bytes` is what a pixel takes in the decoder. Our own copy of it comes on top.
fn check_size([width, height]: [u64; 2], bytes: usize) -> Result<()> {
    if !(1..=MAX_PIXELS).contains(&width.saturating_mul(height)) {
        return Err(format!(
            "it is {width}x{height}, and a map may have up to {MAX_PIXELS} pixels"
        )
        .into());
    }
    check_room((bytes + size_of::<[u8; 4]>()).saturating_mul((width * height) as usize), ADVICE)
}
