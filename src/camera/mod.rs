//! Where the scene is seen from, and ways for a user to move that.

mod controls;
mod hover;

pub use controls::{Fly, Orbit};
pub use hover::{Hover, distance_to_sphere};

use nalgebra_glm::{self as glm, Mat4, Quat, Vec3};

/// A camera that looks at a point from a distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// Unrotated, the camera is on the target's +Z side, with +Y up.
    pub rotation: Quat,
    /// How far it is from the target.
    pub distance: f32,
    /// The angle from the bottom of the picture to the top, in radians.
    pub field_of_view: f32,
}

impl Camera {
    /// The field of view that a camera starts with. It is narrow, so spheres stay round near the
    /// edges of the picture.
    pub const FIELD_OF_VIEW: f32 = std::f32::consts::PI / 6.0;

    /// Looks at the origin from above a longitude (`yaw`) and a latitude (`pitch`), in degrees.
    pub fn orbit(yaw: f32, pitch: f32, distance: f32) -> Self {
        let rotation = glm::quat_angle_axis(yaw.to_radians(), &Vec3::y())
            * glm::quat_angle_axis(-pitch.to_radians(), &Vec3::x());
        Self { target: Vec3::zeros(), rotation, distance, field_of_view: Self::FIELD_OF_VIEW }
    }

    /// Turns a direction of the camera's own (+X right, +Y up, +Z backwards) into one of the world.
    pub fn to_world(&self, direction: Vec3) -> Vec3 {
        glm::quat_rotate_vec3(&self.rotation, &direction)
    }

    /// Where the camera is.
    pub fn eye(&self) -> Vec3 {
        self.target + self.to_world(Vec3::z()) * self.distance
    }

    /// From world space to the camera's own.
    pub fn view(&self) -> Mat4 {
        glm::quat_to_mat4(&self.rotation.conjugate()) * glm::translation(&-self.eye())
    }

    /// From the camera's own space to clip space, for a picture of this size. Nothing is too far
    /// to be seen, and nothing nearer than `near` is.
    pub fn projection(&self, [width, height]: [u32; 2], near: f32) -> Mat4 {
        let aspect = width.max(1) as f32 / height.max(1) as f32;
        glm::infinite_perspective_rh_no(aspect, self.field_of_view, near)
    }

    /// From world space to clip space.
    pub fn view_projection(&self, size: [u32; 2]) -> Mat4 {
        self.projection(size, self.near()) * self.view()
    }

    /// The near plane of [`Camera::view_projection`].
    pub fn near(&self) -> f32 {
        self.distance / 100.0
    }

    /// How many pixels a unit covers, one unit in front of the camera.
    pub fn focal_length(&self, [_, height]: [u32; 2]) -> f32 {
        height as f32 / 2.0 / (self.field_of_view / 2.0).tan()
    }

    /// The direction in the world that a pixel shows. Pixels count from the top left.
    pub fn ray(&self, size: [u32; 2], [x, y]: [f32; 2]) -> Vec3 {
        let (right, up) = (x - size[0] as f32 / 2.0, size[1] as f32 / 2.0 - y);
        self.to_world(Vec3::new(right, up, -self.focal_length(size)).normalize())
    }

    /// The camera that is part of the way to another: `t` runs from 0 to 1.
    pub fn mix(&self, other: &Self, t: f32) -> Self {
        // A quaternion and its negative are the same rotation. The nearer is the short way round.
        let sign = self.rotation.dot(&other.rotation).signum();
        let field_of_view = glm::lerp_scalar(self.field_of_view, other.field_of_view, t);
        // Mixing the widths that are seen, and not the distances, keeps a change of lens from zooming.
        let width = glm::lerp_scalar(
            self.distance * self.field_of_view,
            other.distance * other.field_of_view,
            t,
        );
        Self {
            target: self.target.lerp(&other.target, t),
            rotation: self.rotation.lerp(&(other.rotation * sign), t).normalize(),
            distance: width / field_of_view,
            field_of_view,
        }
    }
}
