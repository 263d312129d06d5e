//! What planets must agree on with everything else in a picture.

use super::body::Body;
use super::patches::{Patches, Sight};
use crate::camera::Camera;
use nalgebra_glm::{self as glm, DVec3, Mat4, Quat, Vec3};

/// The camera and the sun. Draw your own things with `projection * view`, and their depths agree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    /// The width and height of the viewport, in pixels.
    pub size: [u32; 2],
    /// From world space to the camera's own. It may turn and move, and not scale.
    pub view: Mat4,
    /// From there to clip space, in perspective.
    pub projection: Mat4,
    /// The direction towards the sun, of any length.
    pub sun: Vec3,
}

impl Scene {
    /// With the matrices of [`Camera::view_projection`].
    pub fn new(size: [u32; 2], camera: &Camera, sun: Vec3) -> Self {
        Self { size, view: camera.view(), projection: camera.projection(size, camera.near()), sun }
    }

    /// The farthest near plane that cuts none of these bodies. Depths are most precise with that.
    pub fn near_plane_for(&self, bodies: &[Body]) -> f32 {
        let nearest = self.gaps_in_view(bodies).map(|(gap, _)| gap).reduce(f32::min);
        // A body at the edge of a wide picture is nearer in depth than in distance.
        let corner = glm::vec3(1.0 / self.projection.m11, 1.0 / self.projection.m22, 1.0);
        nearest.map_or(1.0, |gap| 0.9 * gap / corner.norm())
    }

    /// What the camera sees of a body that is turned so, and has this radius. `eye` is in its own axes and radii.
    pub fn sight(&self, rotation: Quat, radius: f32, eye: DVec3) -> Sight {
        let turn = glm::mat4_to_mat3(&self.view) * glm::quat_to_mat3(&rotation) * radius;
        Sight {
            eye,
            to_clip: self.projection * glm::mat3_to_mat4(&turn),
            focal_length: self.focal_length(),
        }
    }

    /// A body's patches, if they take the place of its sphere.
    pub(super) fn patches_of<'a>(&self, body: &Body<'a>) -> Option<(&'a Patches, Sight)> {
        let near = body
            .patches
            .map(|(patches, eye)| (patches, self.sight(body.rotation, body.radius, eye)));
        near.filter(|(patches, sight)| patches.are_shown(sight))
    }

    /// Frustum culling: the bodies that lie within the four sides of the view, each with its distance.
    pub(super) fn gaps_in_view<'a>(
        &self,
        bodies: &[Body<'a>],
    ) -> impl Iterator<Item = (f32, Body<'a>)> {
        // A point is left of the view if x < -w. So the rows for x and w add up to that side's plane.
        let row = |index: usize| self.projection.row(index).transpose();
        let sides = [row(3) + row(0), row(3) - row(0), row(3) + row(1), row(3) - row(1)];
        let sides = sides.map(|plane| plane / plane.xyz().norm());
        bodies.iter().filter_map(move |body| {
            let (centre, reach) = (self.view * body.centre.push(1.0), body.reach());
            let is_in_view = sides.iter().all(|side| side.dot(&centre) > -reach);
            // Beside a steep slope, the ground is nearer than it is below.
            let below = body
                .patches
                .and_then(|(patches, eye)| Some(eye.norm() - patches.radius_towards(eye)?));
            let least =
                below.map_or(0.01, |radii| (radii.max(Patches::CLEARANCE) as f32 / 5.0).min(0.01));
            is_in_view.then(|| ((centre.xyz().norm() - reach).max(least * body.radius), *body))
        })
    }

    pub(super) fn eye(&self) -> Vec3 {
        -glm::mat4_to_mat3(&self.view).transpose() * self.view.column(3).xyz()
    }

    /// How many pixels a unit covers, one unit in front of the camera.
    pub(super) fn focal_length(&self) -> f32 {
        self.projection.m22.abs() * self.size[1] as f32 / 2.0
    }
}
