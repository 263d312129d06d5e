//! How wind carries warmth and moisture over a [`Field`]. Distances are in radians, and only the
//! ratios of speeds and rates matter.

use super::field::{Field, sine};
use std::f32::consts::TAU;

/// Near the poles, cells count as no narrower than this share of their height, or little would cross them.
const NARROWEST: f32 = 0.35;
/// A sweep carries things one cell, so this many for each column carry them about 7,500 km.
const SWEEPS_A_COLUMN: f32 = 0.19;

/// An arrow for each cell.
pub struct Arrows {
    pub east: Field,
    pub north: Field,
}

/// Which way a field rises, and by how much for each radian.
#[inline(always)]
pub fn gradient(field: &Field) -> Arrows {
    let (mut east, mut north) = (field.clone(), field.clone());
    let (across, up) = cells_a_radian(field);
    for_each_row(field, &mut east, |row, [west, east, ..], to| {
        (0..to.len()).for_each(|x| to[x] = (east[x] - west[x]) * across.row(row)[0] / 2.0)
    });
    for_each_row(field, &mut north, |_, [.., north, south], to| {
        (0..to.len()).for_each(|x| to[x] = (north[x] - south[x]) * up / 2.0)
    });
    Arrows { east, north }
}

/// What the air holds in each cell, once it is steady: it tends to `target` at a `rate`, while the
/// wind moves it and eddies mix it.
///
/// This is the equation of advection and diffusion, with upwind differences. It makes each cell a
/// weighted mean of its target and its four neighbours, and Jacobi's method repeats that.
#[inline(always)]
pub fn carry(wind: &Arrows, mixing: f32, target: &Field, rate: &Field) -> Field {
    let (across, up) = cells_a_radian(target);
    let pull = |speed: f32, cells: f32| (speed.max(0.0) + mixing * cells) * cells;
    let west = target.map(|i| pull(wind.east[i], across[i]));
    let east = target.map(|i| pull(-wind.east[i], across[i]));
    let north = target.map(|i| pull(-wind.north[i], up));
    let south = target.map(|i| pull(wind.north[i], up));
    let scale = target.map(|i| 1.0 / ((west[i] + east[i]) + (north[i] + south[i]) + rate[i]));
    let own = target.map(|i| rate[i] * target[i] * scale[i]);
    let (west, east) = (west.map(|i| west[i] * scale[i]), east.map(|i| east[i] * scale[i]));
    let (north, south) = (north.map(|i| north[i] * scale[i]), south.map(|i| south[i] * scale[i]));

    let (mut held, mut next) = (target.clone(), target.clone());
    for _ in 0..(SWEEPS_A_COLUMN * target.width as f32) as usize {
        for_each_row(
            &held,
            &mut next,
            #[inline(always)]
            |row, neighbours, to| {
                // Slices of one known length need no bounds checks, so the loop can use vectors.
                let [a, b, c, d] = neighbours.map(|cells| &cells[..to.len()]);
                let [west, east, north, south, own] =
                    [&west, &east, &north, &south, &own].map(|all| &all.row(row)[..to.len()]);
                for x in 0..to.len() {
                    to[x] = (west[x] * a[x] + east[x] * b[x])
                        + (north[x] * c[x] + south[x] * d[x])
                        + own[x];
                }
            },
        );
        std::mem::swap(&mut held, &mut next);
    }
    held
}

/// Eastwards at each cell, and northwards.
fn cells_a_radian(field: &Field) -> (Field, f32) {
    let up = field.width as f32 / TAU;
    (Field::by_latitude(field.width, |degrees| up / sine(90.0 - degrees.abs()).max(NARROWEST)), up)
}

/// Has `fill` make each row of `to`, from the neighbours of its cells to the west, east, north and south.
#[inline(always)]
fn for_each_row(from: &Field, to: &mut Field, fill: impl Fn(usize, [&[f32]; 4], &mut [f32])) {
    let (width, mut wrapped) = (from.width, vec![0.0; from.width + 2]);
    for (row, to) in to.values.chunks_exact_mut(width).enumerate() {
        let [north, own, south] = [from.row(row.max(1) - 1), from.row(row), from.row(row + 1)];
        wrapped[1..=width].copy_from_slice(own);
        (wrapped[0], wrapped[width + 1]) = (own[width - 1], own[0]);
        fill(row, [&wrapped[..width], &wrapped[2..], north, south], to);
    }
}
