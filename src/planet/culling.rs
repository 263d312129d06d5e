//! Which bodies the camera can see, and how finely each must be drawn: frustum culling, occlusion
//! culling and levels of detail. It makes no GL call, so a body that is out of sight costs none.

use super::block::PlanetBlock;
use super::body::{Body, Planet};
use super::patches::{Patches, Sight};
use super::scene::Scene;
use nalgebra_glm::{self as glm, Mat4, Vec3};

/// So many of the nearest bodies are checked for hiding others.
const OCCLUDERS: usize = 48;

/// A body that can be seen.
pub(super) struct Visible<'a> {
    pub planet: &'a Planet,
    /// The angle of its surface that one pixel covers, where it is nearest.
    pub pixel_angle: f32,
    pub level: usize,
    pub block: PlanetBlock,
    /// What is drawn in place of its sphere.
    pub near: Option<(&'a Patches, Sight)>,
}

impl Visible<'_> {
    /// On a planet of a few pixels, the air is too thin to see.
    pub fn shows_air(&self) -> bool {
        self.block.air != Vec3::zeros() && self.pixel_angle < 0.15
    }
}

/// The bodies that can be seen, nearest first, so that the depth test spares the shader the pixels
/// that are hidden. A coarse mesh may stray from the full one by `tolerance` pixels.
pub(super) fn cull<'a>(
    scene: &Scene,
    bodies: &[Body<'a>],
    tolerance: Option<f32>,
) -> Vec<Visible<'a>> {
    let mut in_view: Vec<_> = scene.gaps_in_view(bodies).collect();
    in_view.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (eye, sun, world_to_clip) =
        (scene.eye(), scene.sun.normalize(), scene.projection * scene.view);

    let (mut visible, mut occluders) = (Vec::new(), Vec::<Cone>::new());
    for (_, body) in in_view {
        let outline = Cone::around(body.centre - eye, body.reach());
        if outline.is_some_and(|outline| occluders.iter().any(|occluder| occluder.hides(&outline)))
        {
            continue;
        }
        // Shaders work in the body's own axes, where it is a unit sphere.
        let to_own_axes = |direction| glm::quat_rotate_vec3(&body.rotation.conjugate(), &direction);
        let (planet, own_eye) = (body.planet, to_own_axes(eye - body.centre) / body.radius);
        let pixel_angle = (own_eye.norm() - 1.0).max(0.01) / scene.focal_length();
        // A bright limb shows corners sooner.
        let strictness = if planet.spec.air_colour() == [0.0; 3] { 1.0 } else { 0.8 };
        let level = tolerance
            .map_or(0, |pixels| level_of_detail(planet, strictness * pixels * pixel_angle));
        let mesh = planet.marble.mesh();
        if occluders.len() < OCCLUDERS && outline.is_some() {
            // Its deepest valley, and its flat triangles, leave at least this much solid.
            let core =
                body.radius * (1.0 - planet.spec.relief()) * mesh.spacing(level).min(1.57).cos();
            occluders.extend(Cone::around(body.centre - eye, core));
        }
        // Flat triangles lie inside the sphere. Growing a coarse mesh a little evens that out.
        let growth = 1.0 + (mesh.spacing(level).powi(2) - mesh.spacing(0).powi(2)) * 0.11;
        let model = glm::translation(&body.centre)
            * glm::quat_to_mat4(&body.rotation)
            * Mat4::new_scaling(body.radius * growth);

        let mut block = PlanetBlock::new(&planet.spec, pixel_angle)
            .with_height_map(planet.finest_heights(), pixel_angle);
        (block.model_to_clip, block.eye, block.sun) =
            (world_to_clip * model, own_eye, to_own_axes(sun));
        (block.detail_level, block.zenith) = (level as i32, to_own_axes(Vec3::y()));
        if let Some((centre, radius)) = body.eclipser {
            block.eclipser = to_own_axes(centre - body.centre).push(radius) / body.radius;
        }
        let near = scene.patches_of(&body);
        if let Some((_, Sight { eye, to_clip, .. })) = near {
            block.eye = eye.cast();
            block.model_to_clip = to_clip * glm::translation(&-block.eye);
        }
        visible.push(Visible { planet, pixel_angle, level, block, near });
    }
    visible
}

/// The coarsest mesh that strays from the true surface by about so many radii.
fn level_of_detail(planet: &Planet, allowed: f32) -> usize {
    // Edges of length s cut s^2 / 8 off the sphere, and miss hills in proportion to s.
    let hills = 0.14 * planet.spec.relief() * planet.finest_heights().slope;
    planet.marble.mesh().level_for(4.0 * ((hills * hills + allowed / 2.0).sqrt() - hills))
}

/// The directions in which the eye sees a sphere.
#[derive(Clone, Copy)]
struct Cone {
    axis: Vec3,
    half_angle: f32,
    /// The distances to the sphere's nearest point, and to its centre.
    depths: [f32; 2],
}

impl Cone {
    /// There is none from inside the sphere.
    fn around(centre: Vec3, radius: f32) -> Option<Self> {
        let distance = centre.norm();
        (distance > radius).then(|| Self {
            axis: centre / distance,
            half_angle: (radius / distance).asin(),
            depths: [distance - radius, distance],
        })
    }

    fn hides(&self, other: &Self) -> bool {
        // The chord between two unit vectors is a little shorter than their angle.
        let apart = 1.12 * glm::distance(&self.axis, &other.axis);
        self.depths[1] < other.depths[0] && apart + other.half_angle < self.half_angle
    }
}
