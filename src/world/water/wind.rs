//! How wind carries warmth and moisture over a [`Field`]. Distances are in radians, and only the
//! ratios of speeds and rates matter.

use super::field::{Field, combine, sine};
use crate::noise::SimdLevel;
use std::f32::consts::TAU;

/// Near the poles, cells count as no narrower than this share of their height, or little would cross them.
const NARROWEST: f32 = 0.35;
/// How much eddies mix the air, where the speed of the trade winds is 1.
const MIXING: f32 = 0.0134;
/// A sweep carries things one cell, so this many for each column carry them about 7,500 km.
const SWEEPS_A_COLUMN: f32 = 0.19;

/// An arrow for each cell.
pub struct Arrows {
    pub east: Field,
    pub north: Field,
}

/// Which way a field rises, and by how much for each radian.
pub fn gradient(field: &Field) -> Arrows {
    let (mut east, mut north) = (field.clone(), field.clone());
    let (across, up) = cells_a_radian(field);
    let slopes = |to: &mut [f32], ahead: &[f32], behind: &[f32], cells: f32| {
        for (to, (ahead, behind)) in to.iter_mut().zip(ahead.iter().zip(behind)) {
            *to = (ahead - behind) * cells / 2.0;
        }
    };
    for_each_row(field, &mut east, |row, [west, east, ..], to| {
        slopes(to, east, west, across.row(row)[0])
    });
    for_each_row(field, &mut north, |_, [.., north, south], to| slopes(to, north, south, up));
    Arrows { east, north }
}

/// What the air holds in each cell, once it is steady: it tends to `target` at a `rate`, while the
/// wind moves it and eddies mix it.
///
/// This is the equation of advection and diffusion, with upwind differences. It makes each cell a
/// weighted mean of its target and its four neighbours, and Jacobi's method repeats that.
pub fn carry(wind: &Arrows, target: &Field, rate: &Field, simd: SimdLevel) -> Field {
    simd.run(
        #[inline(always)]
        || {
            let (across, up) = cells_a_radian(target);
            let pull = |speed: f32, cells: f32| (speed.max(0.0) + MIXING * cells) * cells;
            let west = combine([&wind.east, &across], |[speed, cells]| pull(speed, cells));
            let east = combine([&wind.east, &across], |[speed, cells]| pull(-speed, cells));
            let (north, south) =
                (wind.north.map(|speed| pull(-speed, up)), wind.north.map(|speed| pull(speed, up)));
            let scale = combine([&west, &east, &north, &south, rate], |[a, b, c, d, rate]| {
                1.0 / (a + b + (c + d) + rate)
            });
            let own = combine([rate, target], |[rate, target]| rate * target);
            let mut shares = [west, east, north, south, own];
            for share in &mut shares {
                share
                    .values
                    .iter_mut()
                    .zip(&scale.values)
                    .for_each(|(share, scale)| *share *= scale);
            }
            let (mut held, mut next) = (target.clone(), target.clone());
            for _ in 0..(SWEEPS_A_COLUMN * target.width as f32) as usize {
                sweep(&held, &mut next, &shares);
                std::mem::swap(&mut held, &mut next);
            }
            held
        },
    )
}

#[inline(always)]
fn sweep(held: &Field, next: &mut Field, [west, east, north, south, own]: &[Field; 5]) {
    for_each_row(
        held,
        next,
        #[inline(always)]
        |row, [a, b, c, d], to| {
            let across = a.iter().zip(west.row(row)).zip(b.iter().zip(east.row(row)));
            let along = c.iter().zip(north.row(row)).zip(d.iter().zip(south.row(row)));
            let sum = |((a, b), (c, d)): ((&f32, &f32), (&f32, &f32))| a * b + c * d;
            for ((to, own), (across, along)) in
                to.iter_mut().zip(own.row(row)).zip(across.zip(along))
            {
                *to = sum(across) + sum(along) + own;
            }
        },
    );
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
