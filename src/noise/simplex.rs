//! Simplex noise, written to be read. `kernel.rs` is the same thing written to be fast.

use super::Permutation;

/// Stretches space along its diagonal so that the tetrahedra line up, six to a cube.
pub(super) const SKEW: f64 = 1.0 / 3.0;
/// Undoes [`SKEW`].
pub(super) const UNSKEW: f64 = 1.0 / 6.0;
/// The squared distance at which a corner's pull ends. The popular 0.6 reaches past the
/// tetrahedra that share the corner, and leaves steps in the surface.
pub(super) const REACH: f64 = 0.5;
/// Brings the sum close to -1..1 without leaving it.
const SCALE: f64 = 76.0;

/// The directions from the centre of a cube to the middles of its edges.
#[rustfmt::skip]
pub(super) const GRADIENTS: [[i8; 3]; 12] = [
    [1, 1, 0], [-1, 1, 0], [1, -1, 0], [-1, -1, 0],
    [1, 0, 1], [-1, 0, 1], [1, 0, -1], [-1, 0, -1],
    [0, 1, 1], [0, -1, 1], [0, 1, -1], [0, -1, -1],
];

/// Smooth noise between -1 and 1, with about one bump to each unit of distance.
///
/// Space is cut into tetrahedra. Each corner has a random slope, which fades with distance, and
/// the noise is the sum of the four slopes around the point.
pub fn simplex(permutation: &Permutation, point: [f64; 3]) -> f64 {
    let skew = point.iter().sum::<f64>() * SKEW;
    let mut corner = point.map(|axis| (axis + skew).floor() as i64);

    // The tetrahedron's corners are a walk across the cube, one axis at a time, starting with
    // the axis along which the point is farthest from the first corner.
    let first = offset_from(corner, point);
    let mut axes = [0, 1, 2];
    axes.sort_by(|&a, &b| first[b].total_cmp(&first[a]));

    let mut sum = pull(permutation, corner, point);
    for axis in axes {
        corner[axis] += 1;
        sum += pull(permutation, corner, point);
    }
    SCALE * sum
}

/// What one corner adds at the point.
fn pull(permutation: &Permutation, corner: [i64; 3], point: [f64; 3]) -> f64 {
    let [x, y, z] = offset_from(corner, point);
    let falloff = (REACH - (x * x + y * y + z * z)).max(0.0).powi(4);
    let [east, up, out] = GRADIENTS[usize::from(permutation.hash(corner)) % 12].map(f64::from);
    falloff * (east * x + up * y + out * z)
}

/// The way from a lattice corner to the point, in unskewed space.
fn offset_from(corner: [i64; 3], point: [f64; 3]) -> [f64; 3] {
    let unskew = corner.iter().sum::<i64>() as f64 * UNSKEW;
    [0, 1, 2].map(|axis| point[axis] - (corner[axis] as f64 - unskew))
}
