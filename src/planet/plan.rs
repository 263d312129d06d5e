//! The planets that are wanted, and what each set of heights depends on.

use super::height_map::HeightMap;
use crate::geometry::{Sphere, Topology};
use crate::gl::Context;
use crate::noise::SimdLevel;
use crate::world::{Ground, Map, Spec};

/// What [`super::Planets`] should hold.
#[derive(Clone, PartialEq)]
pub struct Plan {
    /// The planets.
    pub specs: Vec<Spec>,
    /// The mesh that they share.
    pub sphere: Sphere,
    /// How its indices are read.
    pub topology: Topology,
    /// The index of a planet that also gets the finest height map that there can be.
    pub close_up: Option<usize>,
    /// The instructions that make the heights.
    pub simd: SimdLevel,
}

/// All that one set of heights depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Recipe {
    pub ground: Ground,
    pub sphere: Sphere,
    pub seed: u64,
}

impl Plan {
    /// These planets, on the usual mesh.
    pub fn new(specs: Vec<Spec>) -> Self {
        Self {
            specs,
            sphere: Sphere::USUAL,
            topology: Topology::List,
            close_up: None,
            simd: SimdLevel::best(),
        }
    }

    /// The GPU memory that it needs.
    pub fn bytes(&self, gl: &Context) -> u64 {
        let planet = self.sphere.vertex_count() * size_of::<u16>() + HeightMap::bytes(self.sphere);
        let detail = self.detail(gl).map_or(0, |(_, recipe)| HeightMap::bytes(recipe.sphere));
        // Mipmaps add a third.
        let textures: usize = self.textures().iter().map(|map| map.bytes() / 3 * 4).sum();
        self.specs.len() as u64 * planet as u64
            + (self.sphere.mesh_bytes(self.topology) + detail + textures) as u64
    }

    pub(super) fn recipe(&self, index: usize) -> Recipe {
        let spec = &self.specs[index];
        // Heights from a map are the same for any seed.
        let seed = if spec.heightmap.is_some() { 0 } else { spec.seed };
        Recipe { ground: spec.ground(self.simd), sphere: self.sphere, seed }
    }

    /// Which planet gets a finer height map, and of what.
    pub(super) fn detail(&self, gl: &Context) -> Option<(usize, Recipe)> {
        let segments = gl.limits().texture_size.min(*Sphere::SEGMENTS.end());
        let sphere = Sphere::new(segments / 2, segments)
            .ok()
            .filter(|finest| finest.vertex_count() > self.sphere.vertex_count())?;
        let index = self.close_up.filter(|&index| index < self.specs.len())?;
        Some((index, Recipe { sphere, ..self.recipe(index) }))
    }

    /// Each once.
    pub(super) fn textures(&self) -> Vec<&Map> {
        let mut maps = Vec::new();
        for map in self.specs.iter().filter_map(|spec| spec.texture.as_ref()) {
            if !maps.contains(&map) {
                maps.push(map);
            }
        }
        maps
    }
}
