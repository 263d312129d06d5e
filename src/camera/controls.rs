//! Cameras that follow the mouse and the keys. Angles are in degrees, as for [`Camera::orbit`].

use super::Camera;
use crate::input::{Input, Key};
use nalgebra_glm::Vec3;

const DEGREES_PER_POINT: f32 = 0.3;
/// For the arrow keys.
const DEGREES_PER_SECOND: f32 = 90.0;
/// What a notch of the wheel multiplies a distance or a speed by.
const NOTCH: f32 = 1.12;

/// Circles a point: dragging or the arrow keys turn the view, and the wheel zooms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// The point.
    pub target: Vec3,
    /// The longitude that the camera is above.
    pub yaw: f32,
    /// The latitude.
    pub pitch: f32,
    /// How far it is from the point.
    pub distance: f32,
}

impl Orbit {
    /// Circles the origin, starting here.
    pub fn new(yaw: f32, pitch: f32, distance: f32) -> Self {
        Self { target: Vec3::zeros(), yaw, pitch, distance }
    }

    /// Moves as the user asks, and gives the camera. Call it once a frame.
    pub fn follow(&mut self, input: &Input) -> Camera {
        turn(&mut self.yaw, &mut self.pitch, input, -1.0);
        if input.wheel != 0.0 {
            self.distance = (self.distance / NOTCH.powf(input.wheel)).clamp(1e-3, 1e6);
        }
        Camera { target: self.target, ..Camera::orbit(self.yaw, self.pitch, self.distance) }
    }
}

/// Flies freely: WASD moves, Q and E sink and rise, dragging or the arrow keys look around, Shift
/// hurries, and the wheel sets the speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fly {
    /// Where the camera is.
    pub eye: Vec3,
    /// How far it has turned to the left, from looking along -Z.
    pub yaw: f32,
    /// How far it looks down.
    pub pitch: f32,
    /// Units a second.
    pub speed: f32,
}

impl Fly {
    /// Wider than an orbit's, so that one sees where one is going.
    const FIELD_OF_VIEW: f32 = std::f32::consts::PI / 3.0;
    /// How far ahead the camera's target is. [`Camera::view_projection`] sees from a hundredth of that.
    const AHEAD: f32 = 5.0;

    /// Starts at `eye`, looking at `target`, at a speed that would reach it in four seconds.
    pub fn new(eye: impl Into<Vec3>, target: impl Into<Vec3>) -> Self {
        let eye = eye.into();
        let back = eye - target.into();
        let (yaw, pitch) = (back.x.atan2(back.z), back.y.atan2(back.xz().norm()));
        Self { eye, yaw: yaw.to_degrees(), pitch: pitch.to_degrees(), speed: back.norm() / 4.0 }
    }

    /// Moves as the user asks, and gives the camera. Call it once a frame.
    pub fn follow(&mut self, input: &Input) -> Camera {
        turn(&mut self.yaw, &mut self.pitch, input, 1.0);
        self.speed = (self.speed * NOTCH.powf(input.wheel)).clamp(1e-3, 1e6);
        let turned = Camera::orbit(self.yaw, self.pitch, Self::AHEAD);
        let step = Vec3::new(input.axis('a', 'd'), input.axis('q', 'e'), input.axis('w', 's'));
        let haste = if input.modifiers.shift { 4.0 } else { 1.0 };
        self.eye += turned.to_world(step.cap_magnitude(1.0)) * self.speed * haste * input.seconds;
        Camera { target: self.eye - turned.eye(), field_of_view: Self::FIELD_OF_VIEW, ..turned }
    }
}

/// The right arrow turns a flyer's head to the right, and with `arrows` at -1 carries an orbit there.
fn turn(yaw: &mut f32, pitch: &mut f32, input: &Input, arrows: f32) {
    let keys = [input.axis(Key::Left, Key::Right), input.axis(Key::Up, Key::Down)];
    let [right, down] = [0, 1].map(|axis| {
        input.drag[axis] * DEGREES_PER_POINT
            + arrows * keys[axis] * DEGREES_PER_SECOND * input.seconds
    });
    *yaw -= right;
    // Past a pole the picture would turn upside down.
    *pitch = (*pitch + down).clamp(-90.0, 90.0);
}
