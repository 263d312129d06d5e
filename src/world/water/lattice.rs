//! The cells that water flows between: a sphere of triangles, with no pole and no favourite direction.
//!
//! Each face of an icosahedron is cut into small triangles, and their corners are the cells. That
//! lattice is then stirred a little, at many scales, so that none of its lines is straight. Stirring
//! tears nothing, so what runs downhill on the plain lattice still does.

use crate::geometry::map_coordinates;
use crate::noise::{Jlkiss64, SimdLevel};
use crate::world::kinds::{Move, Points, stir, turbulence};
use nalgebra_glm::{Mat3, Vec3};
use rayon::prelude::*;
use std::collections::HashMap;

/// The angle between two corners of an icosahedron.
const EDGE: f32 = 1.107;
const STEPS: [[isize; 2]; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

/// The three cells around a point, each with its weight.
pub type Triangle = [(u32, f32); 3];

/// A sphere of 10 x side² + 2 cells.
pub struct Lattice {
    side: usize,
    /// For each face, what turns a direction into the weights of its three corners.
    faces: Vec<Mat3>,
    /// The cell at each face, and each number of steps towards its first and its second corner.
    cells: Vec<u32>,
    /// Where each cell is before it is stirred.
    pub(super) plain: Vec<Vec3>,
    /// The map coordinates of each cell.
    pub(super) places: Vec<[f32; 2]>,
    /// The twelve cells that have only five are their own sixth.
    pub(super) neighbours: Vec<[u32; 6]>,
    moves: Vec<Move>,
}

impl Lattice {
    /// One with so many triangles along each edge of the icosahedron.
    pub fn new(side: usize) -> Self {
        let (corners, faces) = icosahedron();
        let (mut cells, mut plain) = (vec![0; 20 * (side + 1) * (side + 1)], Vec::new());
        let (mut neighbours, mut on_edges) = (Vec::new(), HashMap::new());
        for (face, cells) in faces.iter().zip(cells.chunks_mut((side + 1) * (side + 1))) {
            let steps = || (0..=side).flat_map(|i| (0..=side - i).map(move |j| (i, j)));
            for (i, j) in steps() {
                let weights = [(face[0], i), (face[1], j), (face[2], side - i - j)];
                let mut add = || {
                    let parts = weights.map(|(corner, weight)| corners[corner] * weight as f32);
                    plain.push((parts[0] + parts[1] + parts[2]).normalize());
                    neighbours.push([neighbours.len() as u32; 6]);
                    plain.len() as u32 - 1
                };
                // Faces share the cells along their edges.
                cells[i * (side + 1) + j] = if i * j * (side - i - j) == 0 {
                    let key = Vec::from_iter(weights.into_iter().filter(|(_, weight)| *weight > 0));
                    *on_edges.entry(key).or_insert_with(add)
                } else {
                    add()
                };
            }
            for (i, j) in steps() {
                let step = |[di, dj]: [isize; 2]| {
                    let (i, j) = (i.checked_add_signed(di)?, j.checked_add_signed(dj)?);
                    (i + j <= side).then(|| cells[i * (side + 1) + j])
                };
                let cell = cells[i * (side + 1) + j];
                let list = &mut neighbours[cell as usize];
                for other in STEPS.into_iter().filter_map(step) {
                    let place = list.iter().position(|&known| known == other || known == cell);
                    list[place.expect("no cell has seven neighbours")] = other;
                }
            }
        }
        let to_weights = |face: &[usize; 3]| {
            let matrix = Mat3::from_columns(&face.map(|corner| corners[corner]));
            matrix.try_inverse().expect("a face does not pass through the centre")
        };
        let (faces, moves) = (faces.iter().map(to_weights).collect(), meanders());
        let mut lattice = Self { side, faces, cells, plain, places: Vec::new(), neighbours, moves };
        let place = |point: Vec3| map_coordinates(point.cast()).map(|part| part as f32);
        let places = |part| Vec::from_iter(lattice.stirred(part).into_iter().map(place));
        lattice.places = lattice.plain.par_chunks(1 << 14).flat_map_iter(places).collect();
        lattice
    }

    /// The `u` and `v` of each cell, as in [`crate::geometry::direction`].
    pub fn places(&self) -> &[[f32; 2]] {
        &self.places
    }

    /// About the angle between neighbours.
    pub fn spacing(&self) -> f32 {
        1.09 * EDGE / self.side as f32
    }

    /// Where points of the plain lattice lie on the planet.
    pub(super) fn stirred(&self, plain: &[Vec3]) -> Vec<Vec3> {
        let mut points = Points::from_iter(plain.iter().copied());
        let backwards = Vec::from_iter(self.moves.iter().rev().map(|one| one.undone()));
        stir(&mut points, &backwards, SimdLevel::best(), |_| 1.0);
        (0..plain.len()).map(|index| points.at(index)).collect()
    }

    /// The triangle around each of some points of the planet.
    pub(super) fn triangles(&self, mut points: Points) -> impl Iterator<Item = Triangle> {
        stir(&mut points, &self.moves, SimdLevel::best(), |_| 1.0);
        let mut face = 0;
        (0..points.x.len()).map(move |index| {
            let point = points.at(index);
            // A point is mostly in the same face as the last.
            let mut weights = self.faces[face] * point;
            if weights.min() < 0.0 {
                let depth = |face: &usize| (self.faces[*face] * point).min();
                face = (0..20).max_by(|a, b| depth(a).total_cmp(&depth(b))).unwrap_or(0);
                weights = self.faces[face] * point;
            }
            self.triangle_in(face, weights)
        })
    }

    #[inline(always)]
    fn triangle_in(&self, face: usize, weights: Vec3) -> Triangle {
        // Shrunk a little, so that rounding never leaves the face.
        let (steps, row) = (weights * ((self.side as f32 - 1e-3) / weights.sum()), self.side + 1);
        let (i, j) = (steps.x as u32, steps.y as u32);
        let (x, y) = (steps.x - i as f32, steps.y - j as f32);
        let cells = &self.cells[(face * row + i as usize) * row + j as usize..];
        if x + y <= 1.0 {
            [(cells[0], 1.0 - x - y), (cells[row], x), (cells[1], y)]
        } else {
            [(cells[row + 1], x + y - 1.0), (cells[row], 1.0 - y), (cells[1], 1.0 - x)]
        }
    }
}

/// The value within a triangle, from those of its cells.
#[inline(always)]
pub fn blend(triangle: Triangle, value: impl Fn(usize) -> f32) -> f32 {
    triangle.iter().map(|&(cell, weight)| weight * value(cell as usize)).sum()
}

/// Waves from about ten cells long to half a cell.
fn meanders() -> Vec<Move> {
    turbulence(&mut Jlkiss64::new(0), [22.0, 400.0], 10, 0.05)
}

/// Its corners are those of three golden rectangles, and its faces join the corners that are near each other.
fn icosahedron() -> (Vec<Vec3>, Vec<[usize; 3]>) {
    let golden = (1.0 + 5f32.sqrt()) / 2.0;
    let rectangle = [[1.0, golden], [-1.0, golden], [1.0, -golden], [-1.0, -golden]];
    let turned = |[a, b]: [f32; 2]| [[0.0, a, b], [a, b, 0.0], [b, 0.0, a]].map(Vec3::from);
    let corners = Vec::from_iter(rectangle.into_iter().flat_map(turned));
    let are_near = |a: usize, b: usize| corners[a].dot(&corners[b]) > 0.0;
    let triples = (0..12).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
    let faces = triples.filter(|&[a, b, c]| are_near(a, b) && are_near(b, c) && are_near(a, c));
    let faces = faces.collect();
    (corners, faces)
}
