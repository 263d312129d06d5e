//! One planet on the GPU, and where it is.

use super::height_map::HeightMap;
use super::patches::Patches;
use crate::Result;
use crate::geometry::{Sphere, Topology};
use crate::gl::{Context, Error, Sampling, Texture};
use crate::mesh::{Marble, SharedMesh};
use crate::noise::SimdLevel;
use crate::world::{Heights, Map, Spec};
use nalgebra_glm::{DVec3, Quat, Vec3};
use std::rc::Rc;

pub(super) type ColourMap = Rc<Texture<[u8; 4]>>;

/// A [`Spec`], and the buffers and textures that draw it.
pub struct Planet {
    pub(super) spec: Spec,
    pub(super) marble: Marble,
    pub(super) height_map: HeightMap,
    /// A finer one, for a close look.
    pub(super) detail: Option<HeightMap>,
    /// The spec's texture.
    pub(super) colour_map: Option<ColourMap>,
}

/// A planet in its place. One planet can make any number of these.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    /// What it looks like.
    pub planet: &'a Planet,
    /// Its middle.
    pub centre: Vec3,
    /// Its radius at height 0.
    pub radius: f32,
    /// How it is turned. Unturned, north is +Y.
    pub rotation: Quat,
    /// The centre and the radius of a ball that casts its shadow on it, such as its moon.
    pub eclipser: Option<(Vec3, f32)>,
    /// Its patches, and the exact place of the camera in its own axes and radii.
    pub patches: Option<(&'a Patches, DVec3)>,
}

impl Planet {
    /// Makes a planet now, on a mesh of its own. [`super::Planets`] makes many on one mesh, in the background.
    pub fn new(gl: &Context, spec: Spec) -> Result<Self> {
        spec.check()?;
        let heights = Heights::of(&spec, Sphere::USUAL)?;
        Self::with_heights(gl, spec, &heights)
    }

    /// Like [`Planet::new`], with these heights in place of the spec's, on a mesh of their resolution.
    pub fn with_heights(gl: &Context, spec: Spec, heights: &Heights) -> Result<Self> {
        spec.check()?;
        let mesh = SharedMesh::new(gl, &heights.sphere().try_mesh(Topology::List)?)?;
        let colour_map = spec.texture.as_ref().map(|map| upload_colours(gl, map)).transpose()?;
        let width = (2 * heights.sphere().segments()).next_multiple_of(4).min(1024);
        let markings =
            spec.markings(SimdLevel::best(), true).map(|markings| markings.maps(width, spec.seed));
        let has_rivers = spec.has_rivers();
        let mut planet = Self { colour_map, ..Self::on_mesh(gl, &mesh, spec, heights)? };
        planet.height_map.set_markings(&markings.unwrap_or_default(), has_rivers).map(|()| planet)
    }

    pub(super) fn on_mesh(
        gl: &Context,
        mesh: &Rc<SharedMesh>,
        spec: Spec,
        heights: &Heights,
    ) -> Result<Self> {
        let (marble, height_map) =
            (Marble::new(mesh, heights.samples())?, HeightMap::new(gl, heights)?);
        Ok(Self { spec, marble, height_map, detail: None, colour_map: None })
    }

    /// Replaces its heights in place, with others for the same sphere.
    pub fn set_heights(&mut self, heights: &Heights) -> Result<()> {
        self.height_map.set_heights(heights)?;
        Ok(self.marble.set_heights(heights.samples())?)
    }

    /// It at this place, unturned.
    pub fn at(&self, centre: Vec3, radius: f32) -> Body<'_> {
        Body {
            planet: self,
            centre,
            radius,
            rotation: Quat::identity(),
            eclipser: None,
            patches: None,
        }
    }

    /// What it is.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// Its triangles, for a shader of your own.
    pub fn marble(&self) -> &Marble {
        &self.marble
    }

    pub(super) fn finest_heights(&self) -> &HeightMap {
        self.detail.as_ref().unwrap_or(&self.height_map)
    }
}

impl Body<'_> {
    /// Its peaks, its air and its ring stay within this distance of its centre.
    pub fn reach(&self) -> f32 {
        let spec = &self.planet.spec;
        self.radius * spec.ring_radii().map_or(0.0, |[_, outer]| outer).max(1.1 + spec.relief())
    }
}

pub(super) fn upload_colours(gl: &Context, map: &Map) -> std::result::Result<ColourMap, Error> {
    Texture::new(gl, "world map", map.size, Sampling::WORLD_MAP, map.colours()).map(Rc::new)
}
