//! Points where parallels cross meridians. Their sines come from `libm`, which is the same on every system.

use super::sites::Sites;
use crate::noise::Directions;
use nalgebra_glm::Vec3;
use rayon::prelude::*;
use std::f64::consts::{PI, TAU};
use std::ops::Range;

const BAND_POINTS: usize = 16 << 10;

/// The unit vector at map coordinates: `u` runs east from 180° W, `v` south from the north pole.
pub fn direction(u: f64, v: f64) -> [f64; 3] {
    let ((radius, y), (x, z)) = (parallel(v), meridian(u));
    [radius * x, y, radius * z]
}

/// A parallel's radius and its height along the axis.
fn parallel(v: f64) -> (f64, f64) {
    // sin(PI) is not quite 0, and the south pole must be a single point.
    if v == 1.0 { (0.0, -1.0) } else { libm::sincos(PI * v) }
}

/// A meridian's x and z at the equator.
fn meridian(u: f64) -> (f64, f64) {
    // Taking the fraction makes u = 1 the very same meridian as u = 0.
    libm::sincos(TAU * (u.rem_euclid(1.0) - 0.5))
}

/// A grid of directions, row by row. Only a sine and cosine for each row and each column are
/// kept, so a grid of any size is cheap to make.
#[derive(Clone, Debug)]
pub struct Grid {
    rows: Vec<f64>,
    columns: Vec<f64>,
    parallels: Vec<(f32, f32)>,
    x: Vec<f32>,
    z: Vec<f32>,
}

impl Grid {
    /// The grid with a column at each `u` and a row at each `v`.
    pub fn new(u: impl Iterator<Item = f64>, v: impl Iterator<Item = f64>) -> Self {
        let (columns, rows): (Vec<_>, Vec<_>) = (u.collect(), v.collect());
        let single = |(a, b): (f64, f64)| (a as f32, b as f32);
        let (x, z) = columns.iter().copied().map(meridian).map(single).unzip();
        let parallels = rows.iter().copied().map(parallel).map(single).collect();
        Self { rows, columns, parallels, x, z }
    }

    /// The centres of the pixels in some rows of a map that is twice as wide as it is high.
    /// Rows beyond the map's edge carry on over the pole.
    pub fn map(width: u32, rows: Range<i32>) -> Self {
        let centre = |pixel: f64, pixels: u32| (pixel + 0.5) / f64::from(pixels);
        let u = (0..width).map(|x| centre(x.into(), width));
        Self::new(u, rows.map(|y| centre(y.into(), width / 2)))
    }

    /// The same columns, with only some of the rows.
    pub fn with_rows(&self, rows: Range<usize>) -> Self {
        Self {
            rows: self.rows[rows.clone()].into(),
            parallels: self.parallels[rows].into(),
            columns: self.columns.clone(),
            x: self.x.clone(),
            z: self.z.clone(),
        }
    }

    /// Has all cores work on a value for each point, in bands of rows that are small enough to stay in a cache.
    pub fn in_bands<T: Send>(&self, values: &mut [T], work: impl Fn(Self, &mut [T]) + Sync) {
        let (width, rows) = (self.columns.len(), (BAND_POINTS / self.columns.len()).max(1));
        values.par_chunks_mut(rows * width).enumerate().for_each(|(band, values)| {
            work(self.with_rows(band * rows..band * rows + values.len() / width), values)
        });
    }

    /// The `u` of each column.
    pub fn columns(&self) -> &[f64] {
        &self.columns
    }

    /// The `v` of each row.
    pub fn rows(&self) -> &[f64] {
        &self.rows
    }

    /// The direction at one crossing.
    #[inline]
    pub fn at(&self, row: usize, column: usize) -> [f32; 3] {
        let (radius, y) = self.parallels[row];
        // Adding zero turns -0 into 0, so the copies of a pole are equal to the bit.
        [radius * self.x[column] + 0.0, y, radius * self.z[column] + 0.0]
    }
}

impl Directions for Grid {
    fn count(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    fn write(&self, first: usize, x: &mut [f32], y: &mut [f32], z: &mut [f32]) {
        let width = self.columns.len();
        let mut done = 0;
        while done < x.len() {
            let (row, column) = ((first + done) / width, (first + done) % width);
            let part = done..x.len().min(done + width - column);
            let (radius, height) = self.parallels[row];
            for (output, meridians) in [(&mut *x, &self.x), (&mut *z, &self.z)] {
                let pairs = output[part.clone()].iter_mut().zip(&meridians[column..]);
                pairs.for_each(|(output, meridian)| *output = radius * meridian);
            }
            y[part.clone()].fill(height);
            done = part.end;
        }
    }
}

impl Sites for Grid {
    fn spacing(&self) -> f32 {
        let step = self.columns.get(1).map_or(0.0, |second| second - self.columns[0]);
        // No map is finer than this.
        ((TAU * step.abs()) as f32).max(0.0003)
    }

    fn bounds(&self) -> [[f64; 2]; 2] {
        let rows = self.rows.iter().map(|v| 1.0 - (1.0 - v.abs()).abs());
        [[0.0, 1.0], rows.fold([1.0, 0.0], |[north, south], v| [v.min(north), v.max(south)])]
    }

    /// Its columns must run east.
    fn near(&self, centre: Vec3, reach: f32) -> Vec<Range<usize>> {
        let (width, parallel) = (self.columns.len(), centre.xz().norm());
        let is_near = |row: &usize| {
            (self.parallels[*row].1 - centre.y).abs() < reach * (parallel + reach) + 1e-7
        };
        let (mut rows, mut runs) = ((0..self.rows.len()).filter(is_near).peekable(), Vec::new());
        if rows.peek().is_none() {
            return runs;
        }
        // It may lie across the seam, and one that reaches a pole is in every column.
        let (u, half) = (
            f64::from(centre.x.atan2(centre.z)) / TAU + 0.5,
            f64::from(1.3 * reach / parallel) / TAU,
        );
        let column = |u: f64| self.columns.partition_point(|&column| column < u);
        let parts = [-1.0, 0.0, 1.0].map(|turn| column(u + turn - half)..column(u + turn + half));
        for row in rows {
            if half > 0.2 || !(0.0..=1.0).contains(&self.rows[row]) {
                runs.push(row * width..(row + 1) * width);
            } else {
                let parts = parts.iter().filter(|part| !part.is_empty());
                runs.extend(parts.map(|part| row * width + part.start..row * width + part.end));
            }
        }
        runs
    }
}
