//! Where each marble floats, and how it turns.
//!
//! Marbles start on a honeycomb shaped like the picture. Each is nudged at random, grown until
//! it nearly touches a neighbour, and then slid along the line of sight. So they fill the opening
//! view at different depths, and none hides or touches another.

use crate::camera::Camera;
use crate::noise::Jlkiss64;
use nalgebra_glm::{self as glm, Quat, Vec2, Vec3};
use std::f64::consts::TAU;

const CELL: Vec2 = Vec2::new(2.3, 2.0);
/// The share of its room that a marble fills. The rest is for drifting, and for perspective,
/// which stretches spheres near the edges of the picture.
const FILL: f32 = 0.84;
const DRIFT: f32 = 0.045;

/// One marble's place.
pub struct Place {
    /// The point that it drifts about.
    pub home: Vec3,
    /// How far its highest possible peak may reach.
    pub reach: f32,
    /// How its axis leans.
    pub tilt: Quat,
    /// Radians a second.
    spin: f64,
    /// The angle that it starts at.
    pub phase: f64,
}

impl Place {
    /// Where it is after so many seconds.
    pub fn centre(&self, clock: f64) -> Vec3 {
        let sway = |speed: f64| (clock * speed + self.phase * speed * 20.0).sin() as f32;
        self.home + Vec3::new(sway(0.31), sway(0.43), sway(0.23)) * DRIFT * self.reach
    }

    /// How far it has turned about its own axis.
    pub fn turn(&self, clock: f64) -> Quat {
        glm::quat_angle_axis(((clock * self.spin + self.phase) % TAU) as f32, &Vec3::y())
    }

    /// The radius at height 0, which leaves room for the peaks.
    pub fn radius(&self, relief: f32) -> f32 {
        self.reach / (1.0 + relief)
    }
}

/// The picture that a layout is made to fill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// Its width divided by its height.
    pub aspect: f32,
    /// The angle from its bottom to its top, in radians.
    pub field_of_view: f32,
}

impl Framing {
    /// 16 by 9, through a camera's usual lens.
    pub const WIDE: Self = Self { aspect: 16.0 / 9.0, field_of_view: Camera::FIELD_OF_VIEW };

    /// About the shape of this picture, through a lens so long that marbles in its corners stay round.
    /// The shape moves in steps, so that they do not jump about while a window is resized.
    pub fn of([width, height]: [u32; 2]) -> Self {
        let aspect = (((width as f32 / height as f32 / Self::WIDE.aspect).log2() * 8.0).round()
            / 8.0)
            .exp2()
            * Self::WIDE.aspect;
        Self { aspect, field_of_view: 2.0 * (0.16 / aspect.hypot(1.0)).atan() }
    }

    /// From how far a rectangle of this half width and half height just fits.
    pub fn distance_to_fit(self, half: Vec2) -> f32 {
        half.y.max(half.x / self.aspect) / (self.field_of_view / 2.0).tan()
    }
}

/// The places of so many marbles. They depend on the count and the framing alone.
pub struct Layout {
    /// What it was made for.
    pub framing: Framing,
    /// In reading order, for a camera that looks at the origin along -Z.
    pub places: Vec<Place>,
    /// From here, no marble hides another.
    opening_distance: f32,
}

impl Layout {
    /// Lays them out.
    pub fn new(count: usize, framing: Framing) -> Self {
        let mut random = Jlkiss64::new(count as u64);
        let discs = pack(count, framing, &mut random);
        let bound = |pick: fn(&Vec2, &Vec2) -> Vec2, side: f32| {
            let edges = discs.iter().map(|(centre, radius)| centre.add_scalar(side * radius));
            edges.reduce(|a, b| pick(&a, &b)).unwrap_or_default()
        };
        let (low, high) = (bound(glm::min2, -1.0), bound(glm::max2, 1.0));
        let opening_distance = 1.02 * framing.distance_to_fit((high - low) / 2.0);
        let mut layout = Self { framing, places: Vec::new(), opening_distance };

        let eye = Vec3::z() * opening_distance;
        for (centre, radius) in discs {
            // Scaling a sphere about the eye changes its depth, and not what the eye sees.
            let depth = if count > 1 { random.between(0.85, 1.2) } else { 1.0 };
            let lean = Vec3::new(random.between(-0.5, 0.5), 0.0, random.between(-1.0, 1.0));
            layout.places.push(Place {
                home: eye.lerp(&(centre - (low + high) / 2.0).push(0.0), depth),
                reach: radius * FILL * depth,
                tilt: glm::quat_angle_axis(0.45 * lean.norm(), &lean),
                spin: random.between(0.1, 0.26).into(),
                phase: f64::from(random.between(0.0, 1.0)) * TAU,
            });
        }
        layout
    }

    /// How far back a camera must be to see them all.
    pub fn framing_distance(&self, aspect: f32) -> f32 {
        let needed = |Place { home, reach, .. }: &Place| {
            home.z
                + Framing { aspect, ..self.framing }
                    .distance_to_fit(home.xy().abs().add_scalar(1.12 * reach))
        };
        self.places.iter().map(needed).fold(self.opening_distance, f32::max)
    }
}

/// Discs that do not overlap, as centre and radius, in reading order.
fn pack(count: usize, framing: Framing, random: &mut Jlkiss64) -> Vec<(Vec2, f32)> {
    let aspect = framing.aspect;
    let height_needed = |rows: usize| {
        let width = count.div_ceil(rows) as f32 + if rows > 1 { 0.5 } else { 0.0 };
        (width * CELL.x / aspect).max(rows as f32 * CELL.y)
    };
    let rows =
        (1..=count).min_by(|&a, &b| height_needed(a).total_cmp(&height_needed(b))).unwrap_or(1);
    let columns = count.div_ceil(rows);

    // Widen the cells if the honeycomb would not reach the sides of the window.
    let stretched = rows as f32 * CELL.y * aspect / (columns as f32 + 0.5);
    // Likewise for its top and bottom, but not in the wide layout, whose places stored scenes rely on.
    let heightened = if framing == Framing::WIDE { 0.0 } else { height_needed(rows) / rows as f32 };
    let cell_size =
        Vec2::new(stretched.clamp(CELL.x, 1.25 * CELL.x), heightened.clamp(CELL.y, 1.3 * CELL.y));

    // A centre and an appetite for each marble. Spare cells are left at random among the others.
    let (mut cells, mut left) = (Vec::new(), count);
    for cell in 0..rows * columns {
        let (row, column) = (cell / columns, cell % columns);
        let nudge = Vec2::new(random.between(-0.3, 0.3), random.between(-0.3, 0.3));
        let centre = Vec2::new(column as f32 + 0.5 * (row % 2) as f32, -(row as f32))
            .component_mul(&cell_size);
        let taken = random.below(rows * columns - cell) < left;
        left -= usize::from(taken);
        cells.push(taken.then(|| (centre + nudge, random.between(0.55, 1.25))));
    }

    // Each in turn takes the room that its neighbours leave, up to half as much again as its share.
    let neighbours = |cell: usize| {
        let rows = [cell.wrapping_sub(columns), cell, cell + columns];
        rows.into_iter()
            .flat_map(|middle| [-2, -1, 0, 1, 2].map(|step| middle.wrapping_add_signed(step)))
            .filter(move |&other| other != cell)
    };
    for growing in [false, true] {
        let before = cells.clone();
        for cell in 0..cells.len() {
            let Some((centre, own)) = cells[cell] else { continue };
            let others = neighbours(cell)
                .filter_map(|other| *if growing { &cells } else { &before }.get(other)?);
            let room = |(other, theirs): (Vec2, f32)| {
                let distance = glm::distance(&centre, &other);
                if growing { distance - theirs } else { distance * own / (own + theirs) }
            };
            cells[cell] = Some((centre, others.map(room).fold((own * 1.5).min(1.45), f32::min)));
        }
    }
    cells.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_marbles_touch_and_all_are_in_view_at_any_count() {
        for count in (1..=130).chain([997, 10_000]) {
            let layout = Layout::new(count, Framing::WIDE);
            assert_eq!(layout.places.len(), count);
            for clock in [0.0, 7.0] {
                let spheres: Vec<_> =
                    layout.places.iter().map(|place| (place.centre(clock), place.reach)).collect();
                let eye = Vec3::z() * layout.framing_distance(Framing::WIDE.aspect);
                for (index, (centre, reach)) in spheres.iter().enumerate() {
                    for (other, other_reach) in spheres[index + 1..].iter().take(450) {
                        let (a, b) = (centre - eye, other - eye);
                        let apart = a.normalize().cross(&b.normalize()).norm().asin();
                        assert!(
                            apart > (reach / a.norm()).asin() + (other_reach / b.norm()).asin(),
                            "{count}"
                        );
                    }
                }
                for aspect in [0.5, 1.0, Framing::WIDE.aspect, 3.0] {
                    let distance = layout.framing_distance(aspect);
                    for (centre, reach) in &spheres {
                        let half = (distance - centre.z) * (Camera::FIELD_OF_VIEW / 2.0).tan();
                        assert!(
                            centre.y.abs() + reach < half && centre.x.abs() + reach < half * aspect,
                            "{count} at {aspect}"
                        );
                    }
                }
            }
        }
    }
}
