//! A world map in memory.

use super::request::MapRequest;
use super::sea::FlatSea;
use crate::geometry::{Grid, Square, map_coordinates};
use crate::noise::{Directions, Sample};
use rayon::prelude::*;
use std::ops::Deref;
use std::sync::Arc;

/// Longitude runs across a map, and latitude down.
pub(super) enum Pixels {
    Colours(Vec<[u8; 4]>),
    Heights(Vec<u16>),
}

/// What a decoder made of a file.
pub(super) struct Decoded {
    pub size: [u32; 2],
    pub pixels: Pixels,
    pub summary: String,
    pub flat_sea: Option<FlatSea>,
}

/// All that is known of a map, but for its pixels.
pub struct About {
    /// What reads this very map again: its path is absolute, and it has the file's fingerprint.
    pub request: MapRequest,
    /// Its size, bits, channel and range, for the user.
    pub summary: String,
    /// Its sea, if it is a map of land alone.
    pub flat_sea: Option<FlatSea>,
    /// Its width and height.
    pub size: [u32; 2],
}

/// An image that wraps a sphere. Copies are cheap.
#[derive(Clone)]
pub struct Map {
    about: Arc<About>,
    /// Only a list of things to undo holds maps without them.
    pixels: Option<Arc<Pixels>>,
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.request == other.request
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("Map").field(&self.request.path).finish()
    }
}

impl Deref for Map {
    type Target = About;

    fn deref(&self) -> &About {
        &self.about
    }
}

impl Map {
    pub(super) fn new(
        request: MapRequest,
        Decoded { size, pixels, summary, flat_sea }: Decoded,
    ) -> Self {
        Self {
            about: Arc::new(About { request, summary, flat_sea, size }),
            pixels: Some(Arc::new(pixels)),
        }
    }

    /// The same map, to be read again before it is used.
    pub fn without_pixels(&self) -> Self {
        Self { about: self.about.clone(), pixels: None }
    }

    /// Of the maps that a list of things to undo holds, newest first, those that should lose their
    /// pixels. Four stay, and more while they fit in 256 MiB.
    pub fn too_old_to_keep<'a>(newest_first: impl Iterator<Item = &'a Self>) -> Vec<Self> {
        let mut maps = Vec::<Self>::new();
        for map in newest_first.filter(|map| map.bytes() > 0) {
            if !maps.iter().any(|other| other.is_copy_of(map)) {
                maps.push(map.clone());
            }
        }
        let mut bytes = 0;
        let fits = |map: &&Self| {
            bytes += map.bytes();
            bytes <= 256 << 20
        };
        let kept = maps.iter().take_while(fits).count().max(4);
        maps.split_off(kept.min(maps.len()))
    }

    /// Whether both come from one reading of the file.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.about, &other.about)
    }

    /// The memory that its pixels take.
    pub fn bytes(&self) -> usize {
        size_of_val(self.colours()) + size_of_val(self.heights())
    }

    /// A strip of colours as a ramp of up to 256, from height -1 at its left or its bottom to 1 at its other end.
    pub fn as_ramp(&self) -> Vec<(f32, u32)> {
        let [width, height] = self.size.map(|side| side as usize);
        let (length, stops) = (width.max(height), width.max(height).min(256));
        let stop = |number: usize| {
            let along = number * (length - 1) / (stops - 1).max(1);
            let index = if width >= height {
                height / 2 * width + along
            } else {
                (height - 1 - along) * width + width / 2
            };
            let place = 2.0 * number as f32 / (stops - 1).max(1) as f32 - 1.0;
            Some((
                (place * 1e3).round() / 1e3,
                u32::from_be_bytes(*self.colours().get(index)?) | 0xFF,
            ))
        };
        (0..stops).filter_map(stop).collect()
    }

    pub(crate) fn colours(&self) -> &[[u8; 4]] {
        if let Some(Pixels::Colours(colours)) = self.pixels.as_deref() { colours } else { &[] }
    }

    fn heights(&self) -> &[u16] {
        if let Some(Pixels::Heights(heights)) = self.pixels.as_deref() { heights } else { &[] }
    }

    /// Writes the height at each point of a grid, blended from the four nearest pixels.
    pub(crate) fn sample<T: Sample>(&self, grid: &Grid, heights: &mut [T]) {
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

    /// The height at each point of a square, on a smooth curve through the sixteen nearest pixels.
    pub(crate) fn sample_smoothly(&self, square: &Square) -> Vec<f32> {
        let ([width, height], pixels) = (self.about.size.map(|side| side as i64), self.heights());
        let mut poles = [0.0; 2];
        self.sample(&Grid::new([0.0].into_iter(), [0.0, 1.0].into_iter()), &mut poles);
        let at = |index: usize| {
            let [u, v] = map_coordinates(square.at(index));
            let (x, y) = (u * width as f64 - 0.5, v * height as f64 - 0.5);
            let columns = [-1, 0, 1, 2].map(|step| (x.floor() as i64 + step).rem_euclid(width));
            let along = |step: i64| {
                let row = (y.floor() as i64 + step).clamp(0, height - 1) * width;
                spline(
                    columns.map(|column| pixels[(row + column) as usize].height()),
                    x - x.floor(),
                )
            };
            let smooth = spline([-1, 0, 1, 2].map(along), y - y.floor());
            // A pole is one point, with one height.
            let from_pole = (v.min(1.0 - v) * height as f64 * 2.0).min(1.0) as f32;
            smooth + (poles[usize::from(v > 0.5)] - smooth) * (1.0 - from_pole)
        };
        (0..square.count()).map(at).collect()
    }
}

/// Hermite's curve from the second value to the third. Its slopes are harmonic means (Fritsch and
/// Butland), so it stays between the two, and a flat sea has no ripples.
fn spline([a, b, c, d]: [f32; 4], share: f64) -> f32 {
    let slope = |before: f32, after: f32| {
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    };
    let (t, leaving, arriving) = (share as f32, slope(b - a, c - b), slope(c - b, d - c));
    b + (c - b) * t * t * (3.0 - 2.0 * t) + t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t)
}
