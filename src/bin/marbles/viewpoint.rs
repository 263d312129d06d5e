//! From the `camera` and `focus` settings to a camera, and the glide from one to the next.

use crate::placing::Placing;
use crate::settings::{Aim, Settings};
use framework::camera::Camera;
use framework::planet::Layout;

/// While one marble has the focus, the others move this many times as far from it.
const SPREAD: f32 = 9.0;
const GLIDE_SECONDS: f32 = 0.8;
/// The limits of a pose's distance and target.
pub const DISTANCE: std::ops::RangeInclusive<f32> = 0.01..=100_000.0;
/// The limits of the distance above a marble, in radii from its centre.
pub const ALTITUDE: std::ops::RangeInclusive<f32> = 1.01..=100.0;

/// A camera, and how far apart the marbles are.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub camera: Camera,
    pub spread: f32,
}

impl Viewpoint {
    /// Where the settings put the camera, for a picture of this size.
    pub fn new(settings: &Settings, layout: &mut Layout, size @ [width, height]: [u32; 2]) -> Self {
        let (aspect, focus) = (width as f32 / height as f32, settings.focus);
        let mut placing =
            Placing::new(settings, layout, size, if focus.is_some() { SPREAD } else { 1.0 });
        let mut camera = match (settings.camera, focus) {
            (Aim::Orbit { yaw, pitch, distance, target }, _) => {
                Camera { target, ..Camera::orbit(yaw, pitch, distance) }
            }
            (_, None) => {
                let (target, distance) = placing.framing(aspect);
                Camera { target, ..Camera::orbit(0.0, 0.0, distance) }
            }
            (Aim::Auto, Some(number)) => {
                Camera::orbit(0.0, 0.0, framing_radii(settings, aspect) * placing.radius(number))
            }
            (Aim::Above { latitude, longitude, radii }, Some(number)) => {
                let radii = radii
                    .unwrap_or(framing_radii(settings, aspect))
                    .max(settings.closest_approach());
                let camera = Camera::orbit(longitude, latitude, radii * placing.radius(number));
                // However far out the camera goes, the neighbours are farther.
                placing.spread = placing.spread.max(camera.distance);
                Camera { rotation: placing.rotation(number) * camera.rotation, ..camera }
            }
        };
        if focus.is_none() {
            camera.field_of_view = placing.layout.framing.field_of_view;
        }
        camera.target += focus.map(|number| placing.centre(number)).unwrap_or_default();
        Self { camera, spread: placing.spread }
    }
}

/// The distance, in radii, from which a marble, its air and its ring fill most of the picture.
fn framing_radii(settings: &Settings, aspect: f32) -> f32 {
    let half_angle = (0.95 * aspect.min(1.0) * (Camera::FIELD_OF_VIEW / 2.0).tan()).atan();
    let ring = settings.focus.and_then(|number| settings.spec_of(number).ring_radii());
    let across = ring.map_or(0.0, |[_, outer]| outer * (1.05 / aspect.max(1.0)).max(0.68));
    (1.0 + settings.relief()).max(1.06).max(across) / half_angle.sin()
}

/// Eases the camera to wherever a command sends it.
pub struct Glide {
    goal: (Option<usize>, Aim),
    shown: Option<Viewpoint>,
    /// Where it set out from, and how far along it is, from 0 to 1.
    under_way: Option<(Viewpoint, f32)>,
}

impl Glide {
    pub fn new() -> Self {
        Self { goal: (None, Aim::Auto), shown: None, under_way: None }
    }

    /// Moves on, and says if the camera moved.
    pub fn advance(&mut self, settings: &Settings, seconds: f32) -> bool {
        if self.goal != (settings.focus, settings.camera) {
            self.follow(settings);
            self.under_way = self.shown.map(|shown| (shown, 0.0));
            return true;
        }
        let Some((from, progress)) = self.under_way else { return false };
        self.under_way =
            (progress < 1.0).then_some((from, (progress + seconds / GLIDE_SECONDS).min(1.0)));
        true
    }

    /// Takes a change without a glide, as the mouse needs.
    pub fn follow(&mut self, settings: &Settings) {
        self.goal = (settings.focus, settings.camera);
    }

    /// The viewpoint to show now, on the way to this one.
    pub fn towards(&mut self, goal: Viewpoint) -> Viewpoint {
        *self.shown.insert(self.under_way.map_or(goal, |(from, progress)| {
            let t = progress * progress * (3.0 - 2.0 * progress);
            Viewpoint {
                camera: from.camera.mix(&goal.camera, t),
                spread: from.spread + (goal.spread - from.spread) * t,
            }
        }))
    }

    /// The viewpoint of the last frame.
    pub fn shown(&self) -> Option<Viewpoint> {
        self.shown
    }
}
