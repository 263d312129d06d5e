//! A square of the quadtree that covers each face of a cube.

use crate::geometry::Square;
use nalgebra_glm::{DMat3, DVec3};
use std::f64::consts::FRAC_PI_2;

/// A face is cut into 2^level by 2^level squares, of equal angles. This one is at `place` among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    face: u8,
    pub level: u8,
    pub place: [u32; 2],
}

impl Node {
    pub fn roots() -> impl Iterator<Item = Self> {
        (0..6).map(|face| Self { face, level: 0, place: [0; 2] })
    }

    /// The face that a direction passes through.
    pub fn root_under(direction: DVec3) -> Self {
        let axis = direction.iamax();
        Self { face: 2 * axis as u8 + u8::from(direction[axis] < 0.0), level: 0, place: [0; 2] }
    }

    pub fn children(self) -> [Self; 4] {
        let ([x, y], level) = (self.place, self.level + 1);
        [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[right, up]| Self {
            level,
            place: [2 * x + right, 2 * y + up],
            ..self
        })
    }

    /// The node that it is a quarter of. For a root, that is the root itself.
    pub fn parent(self) -> Self {
        Self {
            level: self.level.saturating_sub(1),
            place: self.place.map(|steps| steps / 2),
            ..self
        }
    }

    /// The angle of its side.
    pub fn size(self) -> f64 {
        size_at(self.level)
    }

    /// Its face's x and y, and the way out.
    pub fn axes(self) -> DMat3 {
        let (axis, sign) =
            (usize::from(self.face / 2), if self.face.is_multiple_of(2) { 1.0 } else { -1.0 });
        let along = |step: usize| DVec3::ith((axis + step) % 3, 1.0);
        DMat3::from_columns(&[along(1) * sign, along(2), along(0) * sign])
    }

    /// The two angles from the middle of its face, of a point that is so far across it, from 0 to 1.
    pub fn angles(self, across: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            (f64::from(self.place[axis]) + across[axis]) * self.size() - FRAC_PI_2 / 2.0
        })
    }

    pub fn direction(self, across: [f64; 2]) -> DVec3 {
        let [x, y] = self.angles(across).map(f64::tan);
        (self.axes() * DVec3::new(x, y, 1.0)).normalize()
    }

    /// How far across it the point is that lies nearest to a direction.
    pub fn nearest(self, direction: DVec3) -> [f64; 2] {
        let (seen, corner) = (self.axes().tr_mul(&direction), self.angles([0.0; 2]));
        [0, 1].map(|axis| ((seen[axis].atan2(seen.z) - corner[axis]) / self.size()).clamp(0.0, 1.0))
    }

    /// The corners of so many cells a side, and one more row all round.
    pub fn square(self, cells: usize) -> Square {
        let step = 1.0 / cells as f64;
        Square::new(self.axes(), self.angles([-step; 2]), step * self.size(), cells + 3)
    }
}

/// The angle of the side of a node at some level.
pub fn size_at(level: u8) -> f64 {
    FRAC_PI_2 / f64::from(1 << level)
}
