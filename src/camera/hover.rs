//! A camera that stays over one point of a planet, from orbit down to the ground.

use super::Camera;
use nalgebra_glm::{self as glm, DQuat, DVec3, Quat, Vec3};

/// Below the first of these heights, zooming in lifts the view. At the second it nearly meets the horizon.
const TILTING: [f64; 2] = [0.3, 0.0005];
const MOST_TILT: f64 = 78.0;
/// What one sees near the ground, or looking ahead, in radians.
const WIDE_VIEW: f32 = 0.87;

/// Where it is and where it looks, in the planet's own axes and radii. Angles are in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hover {
    /// North of the equator.
    pub latitude: f64,
    /// East of +Z.
    pub longitude: f64,
    /// Its distance from the centre.
    pub radii: f64,
    /// East of north. Looking down, that is the top of the picture.
    pub heading: f64,
    /// Above the horizontal, so -90 is straight down.
    pub pitch: f64,
}

impl Hover {
    /// It looks straight down, with north up.
    pub fn above(latitude: f64, longitude: f64, radii: f64) -> Self {
        Self { latitude, longitude, radii, heading: 0.0, pitch: -90.0 }
    }

    /// The same, from some point.
    pub fn at(eye: DVec3) -> Self {
        Self::above(
            eye.y.atan2(eye.xz().norm()).to_degrees(),
            eye.x.atan2(eye.z).to_degrees(),
            eye.norm(),
        )
    }

    /// The way straight up.
    pub fn up(&self) -> DVec3 {
        glm::quat_rotate_vec3(&self.frame(), &DVec3::z())
    }

    /// From east, north and up to the planet's axes.
    fn frame(&self) -> DQuat {
        glm::quat_angle_axis(self.longitude.to_radians(), &DVec3::y())
            * glm::quat_angle_axis(-self.latitude.to_radians(), &DVec3::x())
    }

    /// How it is turned from looking straight down with north up.
    pub fn head(&self) -> Quat {
        glm::quat_angle_axis(-self.heading.to_radians() as f32, &Vec3::z())
            * glm::quat_angle_axis((self.pitch + 90.0).to_radians() as f32, &Vec3::x())
    }

    /// The view widens as it looks ahead, and as it comes down among peaks of this radius.
    pub fn field_of_view(&self, peaks: f64) -> f32 {
        let share = glm::smoothstep(-90.0, -30.0, self.pitch).max(glm::smoothstep(
            0.0,
            0.01,
            peaks + 0.01 - self.radii,
        ));
        glm::lerp_scalar(Camera::FIELD_OF_VIEW, WIDE_VIEW, share as f32)
    }

    /// The direction that a pixel shows, in a picture of this size.
    pub fn ray(&self, peaks: f64, size: [u32; 2], pixel: [f32; 2]) -> DVec3 {
        let camera = Camera {
            rotation: self.head(),
            field_of_view: self.field_of_view(peaks),
            ..Camera::orbit(0.0, 0.0, 1.0)
        };
        glm::quat_rotate_vec3(&self.frame(), &camera.ray(size, pixel).cast())
    }

    /// It after turning its head to the right, and up.
    pub fn turned(self, right: f64, up: f64) -> Self {
        Self {
            heading: wrapped(self.heading + right),
            pitch: (self.pitch + up).clamp(-90.0, 90.0),
            ..self
        }
    }

    /// It after going so many radians to its right, and ahead.
    pub fn moved(self, right: f64, ahead: f64) -> Self {
        let (sine, cosine) = self.heading.to_radians().sin_cos();
        let step = DVec3::new(right * cosine + ahead * sine, ahead * cosine - right * sine, 1.0);
        self.carried(self.up(), glm::quat_rotate_vec3(&self.frame(), &step).normalize())
    }

    /// It after the turn about the centre that takes one direction to another. Looking down, it keeps
    /// its heading, as a map does. Looking ahead it goes straight on, over a pole too.
    fn carried(self, from: DVec3, to: DVec3) -> Self {
        let turn =
            DQuat::from_parts(1.0 + from.dot(&to), from.cross(&to)).normalize() * self.frame();
        let there = Self::at(glm::quat_rotate_vec3(&turn, &DVec3::z()));
        let old_north = glm::quat_rotate_vec3(&(there.frame().conjugate() * turn), &DVec3::y());
        let veer = old_north.x.atan2(old_north.y).to_degrees();
        match self.pitch {
            -90.0 if veer.abs() > 90.0 => self,
            -90.0 => Self { latitude: there.latitude, longitude: there.longitude, ..self },
            _ => Self { latitude: there.latitude, longitude: there.longitude, ..self }
                .turned(veer, 0.0),
        }
    }

    /// It at another height over ground of this radius. On the way down its view lifts towards the
    /// horizon, and on the way up it sinks again, and turns to the north.
    pub fn zoomed(self, ground: f64, height: f64) -> Self {
        let tilt = |height: f64| {
            MOST_TILT * (1.0 - glm::smoothstep(TILTING[1].ln(), TILTING[0].ln(), height.ln()))
        };
        let (was, now, lifted) = (tilt(self.radii - ground), tilt(height), self.pitch + 90.0);
        let (lifted, heading) = if height <= self.radii - ground {
            (lifted.max((lifted + now - was).min(MOST_TILT)), self.heading)
        } else if now > 0.0 {
            (lifted * now / was, self.heading)
        } else {
            // Above all tilting, each step takes back some of what the user turned.
            const STEP: f64 = 15.0;
            ((lifted - STEP).max(0.0), self.heading - self.heading.clamp(-STEP, STEP))
        };
        Self { radii: ground + height, pitch: lifted - 90.0, heading, ..self }
    }

    /// It after sliding until `ray`, which gives a direction for each place, meets this point. It goes no farther than `most` radians.
    pub fn aimed_at(mut self, point: DVec3, most: f64, ray: impl Fn(&Self) -> DVec3) -> Self {
        let start = self;
        for _ in 0..4 {
            let (eye, ray) = (self.up() * self.radii, ray(&self));
            let Some(distance) = distance_to_sphere(eye, ray, point.norm()) else { return start };
            self = self.carried((eye + ray * distance).normalize(), point.normalize());
        }
        let gone = (self.up() - start.up()).norm();
        if gone > most {
            start.carried(start.up(), start.up().lerp(&self.up(), most / gone).normalize())
        } else {
            self
        }
    }
}

/// How far a ray from outside goes before it meets a sphere around the origin.
pub fn distance_to_sphere(from: DVec3, ray: DVec3, radius: f64) -> Option<f64> {
    let along = -from.dot(&ray);
    Some(along - (along * along - from.norm_squared() + radius * radius).sqrt())
        .filter(|distance| *distance >= 0.0)
}

fn wrapped(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}
