//! From the `camera` and `focus` settings to a camera, and the glide from one to the next.

use crate::placing::Placing;
use crate::settings::{Aim, Settings};
use framework::camera::{Camera, Hover};
use framework::glm::{DVec3, Quat, Vec3};
use framework::planet::{Layout, Patches};

/// While one marble has the focus, the others move this many times as far from it.
const SPREAD: f32 = 9.0;
const GLIDE_SECONDS: f32 = 0.8;
/// The limits of a pose's distance and target.
pub const DISTANCE: std::ops::RangeInclusive<f32> = 0.01..=100_000.0;
/// The limits of the distance above a marble, in radii from its centre. The ground stops it sooner.
pub const ALTITUDE: std::ops::RangeInclusive<f64> = 0.0..=100.0;
/// With no patches, a camera stays this far above the peaks, in radii.
pub const ABOVE_PEAKS: f64 = 0.01;

/// A camera, and how far apart the marbles are.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    /// It looks at its target. The sun and a glide go by this.
    pub orbit: Camera,
    /// How the view is turned from there.
    head: Quat,
    pub spread: f32,
    /// Its exact place, if it is over a point of the focused marble.
    pub hover: Option<Hover>,
}

impl Viewpoint {
    /// Where the settings put the camera, for a picture of this size.
    pub fn new(
        settings: &Settings,
        layout: &mut Layout,
        patches: &Patches,
        size @ [width, height]: [u32; 2],
    ) -> Self {
        let (aspect, focus) = (width as f32 / height as f32, settings.focus);
        let mut placing =
            Placing::new(settings, layout, size, if focus.is_some() { SPREAD } else { 1.0 });
        let mut over = None;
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
            (Aim::Above { hover, is_framed }, Some(number)) => {
                let radii =
                    if is_framed { framing_radii(settings, aspect).into() } else { hover.radii };
                let hover = over.insert(Hover {
                    radii: radii.max(floor(&placing, number, patches, hover.up())),
                    ..hover
                });
                let camera = Camera::orbit(
                    hover.longitude as f32,
                    hover.latitude as f32,
                    hover.radii as f32 * placing.radius(number),
                );
                // However far out the camera goes, the neighbours are farther.
                placing.spread = placing.spread.max(camera.distance);
                let field_of_view = hover.field_of_view(settings.peaks());
                Camera {
                    rotation: placing.rotation(number) * camera.rotation,
                    field_of_view,
                    ..camera
                }
            }
        };
        if focus.is_none() {
            camera.field_of_view = placing.layout.framing.field_of_view;
        }
        camera.target += focus.map(|number| placing.centre(number)).unwrap_or_default();
        let head = over.map_or(Quat::identity(), |hover| hover.head());
        Self { orbit: camera, head, spread: placing.spread, hover: over }
            .above_ground(&placing, patches)
    }

    /// It, or the place straight above if that is within a marble.
    pub fn above_ground(mut self, placing: &Placing, patches: &Patches) -> Self {
        for number in (1..=placing.settings.count).filter(|_| self.hover.is_none()) {
            let (offset, radius) =
                (self.orbit.eye() - placing.centre(number), placing.radius(number));
            if offset.norm() < 2.0 * radius {
                let least =
                    floor(placing, number, patches, placing.in_own_axes(number, self.orbit.eye()))
                        as f32
                        * radius;
                let outwards = offset.try_normalize(0.0).unwrap_or(self.orbit.to_world(Vec3::z()));
                self.orbit.target += outwards * (least - offset.norm()).max(0.0);
            }
        }
        self
    }

    /// The camera that the picture is taken with.
    pub fn camera(&self) -> Camera {
        let rotation = self.orbit.rotation * self.head;
        let turned = Camera { rotation, ..self.orbit };
        Camera { target: turned.target + (self.orbit.eye() - turned.eye()), ..turned }
    }

    /// Where that is, in the axes and radii of the focused marble.
    pub fn own_eye(&self, placing: &Placing) -> Option<DVec3> {
        let rounded = || Some(placing.in_own_axes(placing.settings.focus?, self.orbit.eye()));
        self.hover.map(|hover| hover.up() * hover.radii).or_else(rounded)
    }
}

/// How near a camera may come to a marble's centre from some direction, in radii.
fn floor(placing: &Placing, number: usize, patches: &Patches, direction: DVec3) -> f64 {
    let ground =
        patches.radius_towards(direction).filter(|_| placing.settings.focus == Some(number));
    let peaks = 1.0 + f64::from(placing.specs[number - 1].relief());
    ground.map_or(peaks + ABOVE_PEAKS, |ground| ground + Patches::CLEARANCE)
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
        let under_way = self.under_way.filter(|(_, progress)| *progress < 1.0);
        *self.shown.insert(under_way.map_or(goal, |(from, progress)| {
            let t = progress * progress * (3.0 - 2.0 * progress);
            Viewpoint {
                orbit: from.orbit.mix(&goal.orbit, t),
                head: from
                    .head
                    .lerp(&(goal.head * from.head.dot(&goal.head).signum()), t)
                    .normalize(),
                spread: from.spread + (goal.spread - from.spread) * t,
                hover: None,
            }
        }))
    }

    /// The viewpoint of the last frame.
    pub fn shown(&self) -> Option<Viewpoint> {
        self.shown
    }
}
