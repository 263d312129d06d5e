//! Which bodies the camera can see, and how finely each must be drawn. This makes no GL calls
//! but for setting uniforms, so a body that is out of sight costs none.

use super::{Body, Look};
use crate::camera::Camera;
use crate::gl::{Error, Program};
use nalgebra_glm::{self as glm, Mat4, Vec3};

/// The way to the sun as the camera sees it. It moves with the camera, so that whichever side of
/// a planet people turn to has daylight.
const SUN: Vec3 = Vec3::new(-0.64, 0.42, 0.64);
/// How many pixels a coarse mesh may stray from the full one.
const TOLERANCE: f32 = 0.7;
const SMOOTH_TOLERANCE: f32 = 0.2;
/// So many of the nearest bodies are checked for hiding others.
const OCCLUDERS: usize = 48;

/// A body as the camera sees it. Shaders work in the body's own axes, where it is a unit sphere.
pub(super) struct Sighting<'a> {
    pub body: &'a Body<'a>,
    /// The angle of its surface that one pixel covers, where it is nearest.
    pub pixel_angle: f32,
    /// Its level of detail.
    pub level: usize,
    model_to_clip: Mat4,
    eye: Vec3,
    sun: Vec3,
}

impl Sighting<'_> {
    pub fn apply(&self, program: &Program) -> Result<(), Error> {
        program.offer("model_to_clip", self.model_to_clip)?;
        program.offer("eye", self.eye)?;
        program.offer("sun", self.sun)
    }
}

/// The projection and the light that the bodies share with whatever else is drawn.
pub(super) struct Scene {
    pub world_to_clip: Mat4,
    pub sun: Vec3,
}

/// The bodies that can be seen, nearest first, so that the depth test spares the shader the
/// pixels that are hidden.
pub(super) fn sight<'a>(
    size: [u32; 2],
    camera: &Camera,
    scene: Option<Scene>,
    look: &Look,
    bodies: &'a [Body<'a>],
) -> Vec<Sighting<'a>> {
    let (view, eye, focal_length) = (camera.view(), camera.eye(), camera.focal_length(size));
    // The sides of the view are planes through the eye, two for each axis of the picture.
    let sides = size.map(|side| glm::vec2(focal_length, side as f32 / 2.0).normalize());
    // Peaks and air stay within this.
    let reach = |body: &Body| body.radius * (1.1 + look.relief);
    let gap_if_in_view = |body: &'a Body<'a>| {
        let seen = view.transform_point(&body.centre.into()).coords;
        let in_view =
            (0..2).all(|axis| sides[axis].dot(&glm::vec2(seen[axis].abs(), seen.z)) < reach(body));
        in_view.then(|| ((seen.norm() - reach(body)).max(body.radius / 100.0), body))
    };
    let mut bodies: Vec<_> = bodies.iter().filter_map(gap_if_in_view).collect();
    bodies.sort_by(|a, b| a.0.total_cmp(&b.0));

    // Depth is most precise when the near plane is as far out as it can be. A body at the edge
    // of a wide picture is nearer in depth than in distance.
    let slant =
        focal_length / glm::vec3(size[0] as f32 / 2.0, size[1] as f32 / 2.0, focal_length).norm();
    let near = bodies.first().map_or(1.0, |(gap, _)| gap * slant * 0.9);
    let Scene { world_to_clip, sun } = scene.unwrap_or(Scene {
        world_to_clip: camera.projection(size, near) * view,
        sun: camera.to_world(SUN.normalize()),
    });

    let (mut sightings, mut occluders) = (Vec::new(), Vec::<Cone>::new());
    for (_, body) in bodies {
        let outline = Cone::around(body.centre - eye, reach(body));
        if outline.is_some_and(|outline| occluders.iter().any(|occluder| occluder.hides(&outline)))
        {
            continue;
        }
        let to_own_axes = |direction| glm::quat_rotate_vec3(&body.rotation.conjugate(), &direction);
        let own_eye = to_own_axes(eye - body.centre) / body.radius;
        let pixel_angle = (own_eye.norm() - 1.0).max(0.01) / focal_length;
        let level = if look.full_detail { 0 } else { level_of_detail(body, look, pixel_angle) };
        if occluders.len() < OCCLUDERS && outline.is_some() {
            // Its deepest valley, and its flat triangles, leave at least this much solid.
            let core = body.radius
                * (1.0 - look.relief)
                * body.marble.mesh().spacing(level).min(1.57).cos();
            occluders.extend(Cone::around(body.centre - eye, core));
        }
        // Flat triangles lie inside the sphere. Growing a coarse mesh a little evens that out.
        let mesh = body.marble.mesh();
        let growth = 1.0 + (mesh.spacing(level).powi(2) - mesh.spacing(0).powi(2)) * 0.11;
        let model = glm::translation(&body.centre)
            * glm::quat_to_mat4(&body.rotation)
            * Mat4::new_scaling(body.radius * growth);
        sightings.push(Sighting {
            body,
            pixel_angle,
            level,
            model_to_clip: world_to_clip * model,
            eye: own_eye,
            sun: to_own_axes(sun),
        });
    }
    sightings
}

/// The coarsest mesh that strays from the true surface by about the tolerance.
fn level_of_detail(body: &Body, look: &Look, pixel_angle: f32) -> usize {
    let tolerance = if look.smooth { SMOOTH_TOLERANCE } else { TOLERANCE };
    // Edges of length s cut s^2 / 8 off the sphere, and miss hills in proportion to s.
    let (allowed, hills) = (tolerance * pixel_angle, 0.14 * look.relief * body.heights.slope);
    body.marble.mesh().level_for(4.0 * ((hills * hills + allowed / 2.0).sqrt() - hills))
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
