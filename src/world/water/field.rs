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

    /// A field of the same size, with a value for each index.
    #[inline(always)]
    pub fn map(&self, value: impl Fn(usize) -> f32) -> Self {
        let mut values = vec![0.0; self.values.len()];
        for (index, place) in values.iter_mut().enumerate() {
            *place = value(index);
        }
        Self { width: self.width, values }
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

    /// The columns on each side of `u`, joined around the back, and how near the second is.
    fn columns_at(&self, u: f32) -> (usize, usize, f32) {
        let x = (u + 1.0) * self.width as f32 - 0.5;
        let west = x as usize;
        (west % self.width, (west + 1) % self.width, x - west as f32)
    }

    fn rows_at(&self, v: f32) -> (&[f32], &[f32], f32) {
        let y = (v * (self.width / 2) as f32 - 0.5).max(0.0);
        let above = y as usize;
        (self.row(above), self.row(above + 1), y - above as f32)
    }
}

impl std::ops::Index<usize> for Field {
    type Output = f32;

    #[inline(always)]
    fn index(&self, index: usize) -> &f32 {
        &self.values[index]
    }
}

/// The sine of a latitude, within 0.02.
#[inline(always)]
pub fn sine(degrees: f32) -> f32 {
    let share = degrees / 90.0;
    share * (3.0 - share * share) / 2.0
}
