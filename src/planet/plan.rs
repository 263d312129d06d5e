//! The planets that are wanted, and what each set of heights depends on.

use super::height_map::HeightMap;
use crate::geometry::{Sphere, Topology};
use crate::gl::Context;
use crate::noise::SimdLevel;
use crate::world::{Ground, Map, Markings, REMEMBERED, Spec, WEATHER_WIDTH};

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
    /// About how many pixels across the others are seen. Clouds, and the ground of most kinds, are then
    /// worked out only as finely as shows.
    pub diameter: Option<u32>,
    /// The instructions that make the heights.
    pub simd: SimdLevel,
}

/// All that one set of heights depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Recipe {
    pub ground: Ground,
    pub sphere: Sphere,
    pub seed: u64,
    /// The sphere that the ground is worked out on. If that is coarser, the heights between are blended.
    pub sampled: Sphere,
    /// With their seed, and the width of their map.
    pub markings: Option<(Markings, u64, u32)>,
}

impl Plan {
    /// These planets, on the usual mesh.
    pub fn new(specs: Vec<Spec>) -> Self {
        Self {
            specs,
            sphere: Sphere::USUAL,
            topology: Topology::List,
            close_up: None,
            diameter: None,
            simd: SimdLevel::best(),
        }
    }

    /// The GPU memory that it needs.
    pub fn bytes(&self, gl: &Context) -> u64 {
        let planet = self.sphere.vertex_count() * size_of::<u16>() + HeightMap::bytes(self.sphere);
        let markings = |recipe: &Recipe| {
            recipe.markings.as_ref().map_or(0, |(_, _, width)| (*width as usize).pow(2) * 8 / 3)
        };
        let detail = self
            .detail(gl)
            .map_or(0, |(_, recipe)| HeightMap::bytes(recipe.sphere) + markings(&recipe));
        let detail = detail
            + (0..self.specs.len()).map(|index| markings(&self.recipe(index))).sum::<usize>();
        // Mipmaps add a third.
        let textures: usize = self.textures().iter().map(|map| map.bytes() / 3 * 4).sum();
        self.specs.len() as u64 * planet as u64
            + (self.sphere.mesh_bytes(self.topology) + detail + textures) as u64
    }

    /// Whether a planet is eroded and has its rivers: the close-up is. So are all, if there are up to
    /// four, on a mesh that is fine enough to show it.
    pub fn is_near(&self, index: usize) -> bool {
        self.close_up == Some(index)
            || self.specs.len() <= REMEMBERED && self.sphere.segments() >= 256
    }

    pub(super) fn recipe(&self, index: usize) -> Recipe {
        self.recipe_with(index, self.is_near(index))
    }

    /// What to show until the rivers are there.
    pub(super) fn preview(&self, index: usize) -> Recipe {
        self.recipe_with(index, false)
    }

    fn recipe_with(&self, index: usize, is_near: bool) -> Recipe {
        let (rings, segments) = (self.sphere.rings(), self.sphere.segments());
        let diameter = self.diameter.filter(|_| self.close_up != Some(index));
        let halvings = diameter
            .map_or(0, |pixels| (segments / pixels.max(16).saturating_mul(2)).max(1).ilog2());
        self.recipe_on(
            index,
            self.sphere,
            Sphere::new(rings >> halvings, segments >> halvings).unwrap_or(self.sphere),
            is_near,
        )
    }

    fn recipe_on(&self, index: usize, sphere: Sphere, shown: Sphere, is_near: bool) -> Recipe {
        let spec = &self.specs[index];
        // Heights from a map are the same for any seed.
        let seed = if spec.heightmap.is_some() { 0 } else { spec.seed };
        let width = shown.segments().next_multiple_of(4);
        let markings = spec.markings(self.simd, is_near).map(|mut markings| {
            // A speck needs no finer weather than its own map.
            let weather = markings.weather.iter_mut().filter(|_| !is_near);
            weather.for_each(|(_, own)| *own = width.clamp(16, WEATHER_WIDTH));
            (markings, spec.seed, width)
        });
        let ground = spec.ground(self.simd);
        let ground = if is_near { ground } else { ground.uneroded() }.for_heights();
        Recipe {
            sampled: if ground.is_shared() { sphere } else { shown },
            ground,
            sphere,
            seed,
            markings,
        }
    }

    /// Which planet gets a finer height map, and of what.
    pub(super) fn detail(&self, gl: &Context) -> Option<(usize, Recipe)> {
        let segments = gl.limits().texture_size.min(*Sphere::SEGMENTS.end());
        let sphere = Sphere::new(segments / 2, segments)
            .ok()
            .filter(|finest| finest.vertex_count() > self.sphere.vertex_count())?;
        let index = self.close_up.filter(|&index| index < self.specs.len())?;
        Some((index, self.recipe_on(index, sphere, sphere, true)))
    }

    /// The textures of the planets, with none repeated.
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
