//! What the controls do to the camera. They change the `camera` setting, so that can be saved.

use crate::demo::Demo;
use crate::settings::Aim;
use crate::viewpoint::{ABOVE_PEAKS, ALTITUDE, DISTANCE, Viewpoint};
use framework::camera::Hover;
use framework::glm::{self, Vec2, Vec3};
use framework::planet::Patches;

/// How far a drag over the whole height of the window turns the camera, in degrees.
const TURN: f32 = 150.0;
const ZOOM_PER_NOTCH: f32 = 0.88;
/// Over a marble it is the height that shrinks, and by more, since the ground is 10,000 times as near as orbit.
const DESCENT_PER_NOTCH: f64 = 0.8;
/// Below this height, in radii, a drag turns the head. Above it, a drag moves the ground.
const LOW: f64 = 0.02;

/// Whether the camera has zoomed so far out from the focused marble that the gallery should come back.
pub fn has_left(demo: &mut Demo) -> bool {
    const FAR_OUT: f64 = 20.0;
    let viewpoint = viewpoint(demo);
    let placing = demo.screen.placing(&demo.settings, demo.machine.size, viewpoint.spread);
    // With moons, there is more to see from afar.
    let has_moons = demo.settings.own.values().any(|own| own.orbit.is_some());
    !has_moons && viewpoint.own_eye(&placing).is_some_and(|eye| eye.norm() > FAR_OUT)
}

/// Zooms towards the pointer, or away from it.
pub fn zoom(demo: &mut Demo, pointer: Vec2, notches: f32) {
    let (viewpoint, size) = (viewpoint(demo), demo.machine.size);
    let own_eye = viewpoint.own_eye(&demo.screen.placing(&demo.settings, size, viewpoint.spread));
    let approach = own_eye.filter(|_| notches > 0.0).map(Hover::at);
    let Some(hover) = viewpoint.hover.or(approach) else {
        let (camera, scale) = (viewpoint.orbit, ZOOM_PER_NOTCH.powf(notches));
        let (ray, ahead) = (camera.ray(size, pointer.into()), camera.to_world(-Vec3::z()));
        let aside = (ray / ray.dot(&ahead) - ahead) * f32::from(demo.settings.focus.is_none());
        return change_pose(demo, Vec2::zeros(), scale, aside * camera.distance * (1.0 - scale));
    };
    let (ground, peaks) = (ground_below(demo, &hover), demo.settings.peaks());
    let height = ((hover.radii - ground) * DESCENT_PER_NOTCH.powf(notches.into()))
        .clamp(Patches::CLEARANCE, ALTITUDE.end() - ground);
    let mut new = hover.zoomed(ground, height);
    if let Some(point) =
        demo.screen.ground_at(&demo.settings, size, pointer.into()).filter(|_| notches > 0.0)
    {
        new = new.aimed_at(point, 2.0 * (hover.radii - ground), |hover| {
            hover.ray(peaks, size, pointer.into())
        });
    }
    // A distance of 0 means on the ground, where it follows every rise and fall.
    if height <= Patches::CLEARANCE && demo.screen.patches.radius_towards(new.up()).is_some() {
        new.radii = 0.0;
    }
    demo.settings.camera = Aim::Above { hover: new, is_framed: false };
    if viewpoint.hover.is_some() {
        demo.screen.glide.follow(&demo.settings);
    }
}

/// Follows a drag of so many pixels.
pub fn drag(demo: &mut Demo, pixels: Vec2) {
    let (viewpoint, size) = (viewpoint(demo), demo.machine.size);
    let Some(hover) = viewpoint.hover else {
        return change_pose(demo, pixels * TURN / size[1] as f32, 1.0, Vec3::zeros());
    };
    let (angles, height) = (
        pixels.cast::<f64>() / f64::from(viewpoint.orbit.focal_length(size)),
        hover.radii - ground_below(demo, &hover),
    );
    change_hover(demo, |hover| match height {
        ..LOW => hover.turned(-angles.x.to_degrees(), angles.y.to_degrees()),
        _ => hover.moved(-angles.x * height.min(4.0), angles.y * height.min(4.0)),
    });
}

/// Moves in the camera's own axes. The higher or the farther out it is, the faster.
pub fn fly(demo: &mut Demo, step: Vec3) {
    let Viewpoint { orbit, hover, .. } = viewpoint(demo);
    match hover.map(|hover| hover.radii - ground_below(demo, &hover)) {
        Some(height) => {
            let speed = (3.0 * height).min(0.3 + 0.5 * height).min(1.0);
            change_hover(demo, |hover| {
                hover.moved(speed * f64::from(step.x), -speed * f64::from(step.z))
            });
        }
        None => change_pose(
            demo,
            Vec2::zeros(),
            1.0,
            orbit.to_world(step) * orbit.distance.max(1.0) * 0.6,
        ),
    }
}

fn change_hover(demo: &mut Demo, change: impl Fn(Hover) -> Hover) {
    if let Aim::Above { hover, .. } = &mut demo.settings.camera {
        *hover = change(*hover);
    }
    demo.screen.glide.follow(&demo.settings);
}

/// Turns the camera about its target by so many degrees, scales its distance, and moves its target.
fn change_pose(demo: &mut Demo, turn: Vec2, scale: f32, step: Vec3) {
    let camera = viewpoint(demo).orbit;
    let (yaw, pitch, target) = match demo.settings.camera {
        Aim::Orbit { yaw, pitch, target, .. } => (yaw, pitch, target),
        // With a focus, a pose counts from that marble.
        _ => (0.0, 0.0, camera.target * f32::from(demo.settings.focus.is_none())),
    };
    demo.settings.camera = Aim::Orbit {
        yaw: (yaw - turn.x + 180.0).rem_euclid(360.0) - 180.0,
        pitch: (pitch + turn.y).clamp(-90.0, 90.0),
        distance: (camera.distance * scale).clamp(*DISTANCE.start(), *DISTANCE.end()),
        target: glm::clamp(&(target + step), -DISTANCE.end(), *DISTANCE.end()),
    };
    demo.screen.glide.follow(&demo.settings);
}

fn ground_below(demo: &Demo, hover: &Hover) -> f64 {
    demo.screen
        .patches
        .radius_towards(hover.up())
        .unwrap_or(demo.settings.peaks() + ABOVE_PEAKS - Patches::CLEARANCE)
}

fn viewpoint(demo: &mut Demo) -> Viewpoint {
    demo.screen.viewpoint(&demo.settings, demo.machine.size)
}
