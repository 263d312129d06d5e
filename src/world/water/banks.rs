//! Eroded land from close by: level lakes, rivers in their beds, and gullies on the slopes between.

use super::drainage::{Drainage, LOWEST_LAND};
use super::gullies;
use super::lattice::{Triangle, blend};
use super::reaches::STRAY;
use crate::geometry::Sites;
use crate::noise::{Jlkiss64, SimdLevel};
use crate::world::kinds::{Points, mix, smoothstep, stir, turbulence};
use nalgebra_glm::Vec3;

/// The land rises from a river's bed to its full height over this distance.
const BANK: f32 = 0.0011;
/// Lakes and beds are levelled as the spacing of the points falls from the first of these to the second.
const LEVELLING: [f32; 2] = [0.0015, 0.0004];

impl Drainage {
    /// Like [`Drainage::carve`], with all the detail. It gives how deep in a gully each point lies, from 0 to 1.
    pub fn carve_finely(
        &self,
        sites: &dyn Sites,
        heights: &mut [f32],
        simd: SimdLevel,
    ) -> Vec<f32> {
        let (points, mut depths) = (wandering(sites, simd), vec![0.0; heights.len()]);
        let land = Vec::from_iter((0..heights.len()).filter(|&index| heights[index] > self.base));
        let levelling = (1.0 - self.kept) * smoothstep(LEVELLING[0], LEVELLING[1], sites.spacing());
        let beds = if levelling > 0.0 && !land.is_empty() {
            self.beds(sites, &points)
        } else {
            vec![(0.0, 1.0); heights.len()]
        };

        let (mut slopes, mut dryness) = (Vec::new(), Vec::new());
        let mut last = [(u32::MAX, Vec3::zeros(), 0.0); 3];
        for (index, triangle) in self.triangles(&points, &land) {
            let (mut height, mut dry) = (self.eroded(triangle, heights[index]), 1.0);
            for (level, share) in [beds[index], self.lake(triangle)] {
                let level = level.max(height.min(LOWEST_LAND)).min(2.0 * height);
                height = mix(height, level, levelling * (1.0 - share));
                dry *= share;
            }
            // Neighbouring points mostly lie between the same cells.
            for (known, &(cell, _)) in
                last.iter_mut().zip(&triangle).filter(|(known, corner)| known.0 != corner.0)
            {
                *known = self.slope_at(cell);
            }
            let weighted = || {
                last.iter()
                    .zip(triangle)
                    .map(|((_, slope, rugged), (_, weight))| (slope * weight, rugged * weight))
            };
            slopes.push((
                points.at(index),
                weighted().map(|part| part.0).sum(),
                weighted().map(|part| part.1).sum(),
            ));
            heights[index] = height;
            dryness.push(dry * (1.0 - self.kept));
        }
        for ((index, dry), gully) in
            land.into_iter().zip(dryness).zip(gullies::cut(&slopes, sites.spacing(), simd))
        {
            // They fade out towards the coast and the highest height, so that none passes either.
            let space = heights[index].min(1.0 - self.base - heights[index]);
            let room = dry * space / (space * space + gully.most * gully.most).sqrt();
            heights[index] = (self.base + heights[index] + room * gully.height).min(1.0);
            depths[index] = room * gully.depth;
        }
        depths
    }

    /// Like [`Drainage::water`], with the banks that [`Drainage::carve_finely`] gives.
    pub fn water_finely(&self, sites: &dyn Sites, simd: SimdLevel) -> Vec<f32> {
        self.water_at(sites, &wandering(sites, simd), false)
    }

    /// For each point, the level of the rivers nearby, and how far up their banks it is, from 0 to 1.
    fn beds(&self, sites: &dyn Sites, points: &Points) -> Vec<(f32, f32)> {
        let mut sums = vec![(0.0, f32::MIN_POSITIVE, 1.0f32); sites.count()];
        self.rivers.near(sites, points, BANK, |reach, index, distance| {
            let along = reach.along(points.at(index));
            let [from, to] = reach.ends.map(|cell| self.heights[cell as usize]);
            let (up, (levels, weights, least)) =
                (smoothstep(0.0, BANK, distance - reach.radius), &mut sums[index]);
            // The nearest reach counts most, and the others keep a fork smooth.
            let weight = (1.0 - up) / (1.0 + (distance / STRAY * distance / STRAY).powi(2));
            (*levels, *weights, *least) =
                (*levels + weight * mix(from, to, along), *weights + weight, least.min(up));
        });
        sums.into_iter().map(|(levels, weights, up)| (levels / weights, up)).collect()
    }

    /// The same, for a lake.
    fn lake(&self, triangle: Triangle) -> (f32, f32) {
        let share = blend(triangle, |cell| self.is_lake[cell].into());
        let level = blend(triangle, |cell| f32::from(self.is_lake[cell]) * self.heights[cell]);
        (level / share.max(1e-6), smoothstep(0.5, 0.1, share))
    }

    /// A cell, which way its ground rises, and its mean slope in any direction. Both are in height for each radian.
    fn slope_at(&self, cell: u32) -> (u32, Vec3, f32) {
        let (plain, mut slope, mut rugged) = (&self.lattice.plain, Vec3::zeros(), 0.0);
        for other in self.lattice.neighbours[cell as usize].map(|other| other as usize) {
            let rise = (self.heights[other] - self.heights[cell as usize]) / self.lattice.spacing();
            slope += (plain[other] - plain[cell as usize]) * rise / (3.0 * self.lattice.spacing());
            rugged += rise.abs() / 6.0;
        }
        (cell, slope, rugged)
    }
}

/// The sites, stirred by less than [`STRAY`], so that no bank or ridge is straight at any scale.
fn wandering(sites: &dyn Sites, simd: SimdLevel) -> Points {
    let mut points = Points::of(sites);
    stir(&mut points, &turbulence(&mut Jlkiss64::new(1), [500.0, 9000.0], 6, 0.045), simd, |_| 1.0);
    points
}
