//! A planet's [`Drainage`], read at any points.

use super::drainage::{Drainage, LOWEST_LAND};
use super::lattice::{Triangle, blend};
use crate::geometry::Sites;
use crate::noise::Sample;
use crate::world::kinds::Points;

/// Eroded land rises from its coast at most this many times as steeply as it did before.
const STEEPEST_COAST: f32 = 4.0;

impl Drainage {
    /// Turns the old heights at some sites into the eroded ones. Every coast stays where it was.
    pub fn carve<T: Sample>(&self, sites: &dyn Sites, heights: &mut [T]) {
        let land =
            Vec::from_iter((0..heights.len()).filter(|&index| heights[index].height() > self.base));
        for (index, triangle) in self.triangles(&Points::of(sites), &land) {
            heights[index] =
                T::from_height(self.base + self.eroded(triangle, heights[index].height()));
        }
    }

    /// The height above the base, of land that had this height.
    #[inline]
    pub(super) fn eroded(&self, triangle: Triangle, old: f32) -> f32 {
        let old = old - self.base;
        let eroded = blend(triangle, |cell| self.heights[cell]) + self.kept * old;
        eroded.min(STEEPEST_COAST * old).max(old.min(LOWEST_LAND)).min(1.0 - self.base)
    }

    /// How much of the pixel around each site is river or lake, from 0 to 1.
    /// If `is_bold`, a thin river is either a whole pixel wide or left out, so that none is dotted.
    pub fn water(&self, sites: &dyn Sites, is_bold: bool) -> Vec<f32> {
        self.water_at(sites, &Points::of(sites), is_bold)
    }

    pub(super) fn water_at(&self, sites: &dyn Sites, points: &Points, is_bold: bool) -> Vec<f32> {
        const THINNEST_BOLD: f32 = 0.06;
        let (mut cover, pixel) = (vec![0.0; sites.count()], sites.spacing());
        self.rivers.near(sites, points, pixel, |reach, index, distance| {
            let (radius, distance) = (reach.radius / pixel, distance / pixel);
            let radius = if is_bold && radius > THINNEST_BOLD { radius.max(0.55) } else { radius };
            // The part of a pixel's width that lies between the two banks.
            let inside = (distance + 0.5).min(radius) - (distance - 0.5).max(-radius);
            cover[index] = inside.max(cover[index]);
        });

        let mut is_near = vec![false; cover.len()];
        self.lakes.around(sites, 0.0).for_each(|(_, run)| is_near[run].fill(true));
        let near = Vec::from_iter((0..cover.len()).filter(|&index| is_near[index]));
        let sharpness = (self.lattice.spacing() / pixel).max(1.0);
        for (index, triangle) in self.triangles(points, &near) {
            let lake = blend(triangle, |cell| self.is_lake[cell].into());
            cover[index] = ((lake - 0.5) * sharpness + 0.5).clamp(cover[index].min(1.0), 1.0);
        }
        cover
    }

    /// The basin at each site. It is 0 at sea, and where streams are too short to make one.
    pub fn basins(&self, sites: &dyn Sites) -> Vec<u8> {
        let nearest = |triangle: Triangle| {
            let (cell, _) =
                triangle.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
            self.basins[cell as usize]
        };
        self.lattice.triangles(Points::of(sites)).map(nearest).collect()
    }

    /// Those around the points that have these indices.
    pub(super) fn triangles(
        &self,
        points: &Points,
        indices: &[usize],
    ) -> impl Iterator<Item = (usize, Triangle)> {
        let chosen = Points::from_iter(indices.iter().map(|&index| points.at(index)));
        indices.iter().copied().zip(self.lattice.triangles(chosen))
    }
}
