//! Points on a flat square that touches the sphere, as seen from the sphere's centre.

use super::sites::{Sites, map_coordinates};
use crate::noise::Directions;
use nalgebra_glm::{DMat3, DVec3, Vec3};
use std::f64::consts::{PI, TAU};
use std::ops::Range;

/// A grid of directions that has no pole, such as a part of a cube's face. It is a gnomonic projection.
#[derive(Clone, Debug)]
pub struct Square {
    /// Its x and y, and the direction in which it touches the sphere.
    axes: DMat3,
    columns: Vec<f64>,
    rows: Vec<f64>,
    spacing: f64,
}

impl Square {
    /// So many points a side, at equal angles from those of its first corner.
    pub fn new(axes: DMat3, first: [f64; 2], spacing: f64, side: usize) -> Self {
        let [columns, rows] = first
            .map(|first| (0..side).map(|step| (first + step as f64 * spacing).tan()).collect());
        Self { axes, columns, rows, spacing }
    }

    /// The direction of one point. They count row by row.
    #[inline]
    pub fn at(&self, index: usize) -> DVec3 {
        let side = self.columns.len() as u32;
        let [x, y] = [
            self.columns[(index as u32 % side) as usize],
            self.rows[(index as u32 / side) as usize],
        ];
        self.axes * DVec3::new(x, y, 1.0) * (x * x + y * y + 1.0).sqrt().recip()
    }
}

impl Directions for Square {
    fn count(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    fn write(&self, first: usize, x: &mut [f32], y: &mut [f32], z: &mut [f32]) {
        for index in 0..x.len() {
            [x[index], y[index], z[index]] = self.at(first + index).cast().into();
        }
    }
}

impl Sites for Square {
    fn spacing(&self) -> f32 {
        self.spacing as f32
    }

    fn bounds(&self) -> [[f64; 2]; 2] {
        let [u, v] = map_coordinates((self.at(0) + self.at(self.count() - 1)).normalize());
        let radius = 0.8 * self.spacing * self.rows.len() as f64;
        let half = (radius / ((PI * v).sin() - radius).max(0.0) / TAU).min(0.5);
        [[u - half, u + half], [v - radius / PI, v + radius / PI]]
    }

    fn near(&self, centre: Vec3, reach: f32) -> Vec<Range<usize>> {
        let (seen, reach) = (self.axes.tr_mul(&centre.cast()), f64::from(reach));
        let within = |lines: &[f64], along: f64| {
            let middle = along / seen.z;
            let half = reach * (1.0 + middle * middle).sqrt() / (seen.z - reach);
            let line = |place: f64| lines.partition_point(|&line| line < place);
            if seen.z > reach { line(middle - half)..line(middle + half) } else { 0..lines.len() }
        };
        let (columns, side) = (within(&self.columns, seen.x), self.columns.len());
        if seen.z < -reach || columns.is_empty() {
            return Vec::new();
        }
        within(&self.rows, seen.y)
            .map(|row| row * side + columns.start..row * side + columns.end)
            .collect()
    }
}
