//! A number for each cell of a world map, which can be read anywhere between them.

use crate::geometry::Grid;

/// It is twice as wide as it is high. Its cells lie at the points of [`Grid::map`].
#[derive(Clone)]
pub struct Field {
    pub width: usize,
    pub values: Vec<f32>,
}

impl Field {
    /// One that depends only on the degrees north.
    pub fn by_latitude(width: usize, value: impl Fn(f32) -> f32) -> Self {
        let mut values = vec![0.0; width * width / 2];
        for (row, cells) in values.chunks_mut(width).enumerate() {
            cells.fill(value(90.0 - (row as f32 + 0.5) * 360.0 / width as f32));
        }
        Self { width, values }
    }

    /// One of the same size, with a value for each of its own.
    #[inline(always)]
    pub fn map(&self, value: impl Fn(f32) -> f32) -> Self {
        combine([self], |[own]| value(own))
    }

    /// The row of this number, or the nearest that there is.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row.min(self.width / 2 - 1) * self.width..][..self.width]
    }

    /// The value at some map coordinates.
    pub fn at(&self, [u, v]: [f32; 2]) -> f32 {
        let ((west, east, across), (above, below, down)) = (self.columns_at(u), self.rows_at(v));
        let along = |row: &[f32]| row[west] + (row[east] - row[west]) * across;
        along(above) + (along(below) - along(above)) * down
    }

    /// The value at each point of a grid.
    pub fn on(&self, grid: &Grid) -> Vec<f32> {
        let columns = Vec::from_iter(grid.columns().iter().map(|&u| self.columns_at(u as f32)));
        let mut values = Vec::with_capacity(columns.len() * grid.rows().len());
        for &v in grid.rows() {
            let (above, below, down) = self.rows_at(v as f32);
            let row = Vec::from_iter(above.iter().zip(below).map(|(a, b)| a + (b - a) * down));
            let between = |&(west, east, across): &(usize, usize, f32)| {
                row[west] + (row[east] - row[west]) * across
            };
            values.extend(columns.iter().map(between));
        }
        values
    }

    /// The columns on each side of a `u` from 0 to 1, joined around the back, and how near the second is.
    fn columns_at(&self, u: f32) -> (usize, usize, f32) {
        let (x, last) = (u * self.width as f32 + 0.5, self.width as u32 - 1);
        let east = x as u32;
        let [west, wrapped] =
            [east.checked_sub(1).unwrap_or(last), if east > last { 0 } else { east }];
        (west as usize, wrapped as usize, x - east as f32)
    }

    fn rows_at(&self, v: f32) -> (&[f32], &[f32], f32) {
        let y = (v * (self.width / 2) as f32 - 0.5).max(0.0);
        let above = y as usize;
        (self.row(above), self.row(above + 1), y - above as f32)
    }
}

/// A field with a value for each cell, from those that some others have there.
#[inline(always)]
pub fn combine<const N: usize>(fields: [&Field; N], value: impl Fn([f32; N]) -> f32) -> Field {
    let (mut values, mut inputs) = (vec![0.0; fields[0].values.len()], [&[][..]; N]);
    // Slices of one known length need no bounds checks, so the loop can use vectors.
    for (input, field) in inputs.iter_mut().zip(fields) {
        *input = &field.values[..values.len()];
    }
    for index in 0..values.len() {
        let mut cell = [0.0; N];
        (0..N).for_each(|which| cell[which] = inputs[which][index]);
        values[index] = value(cell);
    }
    Field { width: fields[0].width, values }
}

/// The sine of a latitude, within 0.02.
#[inline(always)]
pub fn sine(degrees: f32) -> f32 {
    let share = degrees / 90.0;
    share * (3.0 - share * share) / 2.0
}
