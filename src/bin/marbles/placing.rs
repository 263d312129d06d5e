//! Where a marble is at this moment: in its place in the layout, or as `marble N` has put it.

use crate::settings::Settings;
use framework::camera::Camera;
use framework::glm::{self, Quat, Vec3};
use framework::planet::Layout;
use std::f64::consts::TAU;

/// Orbits lean towards the opening view by this angle, so that they show as ellipses.
const LEAN: f32 = 0.35;
/// Radians a second, at one radius.
const ORBIT_SPEED: f64 = 1.5;

pub struct Placing<'a> {
    pub settings: &'a Settings,
    pub layout: &'a Layout,
    /// How many times as far apart as in the layout the marbles are. Moons stay with their planets.
    pub spread: f32,
}

impl Placing<'_> {
    pub fn radius(&self, number: usize) -> f32 {
        let own = self.settings.own.get(&number).and_then(|own| own.radius);
        own.unwrap_or(
            self.layout.places[number - 1].radius(self.settings.style_of(number).spec.relief()),
        )
    }

    pub fn rotation(&self, number: usize) -> Quat {
        let (place, own) = (
            &self.layout.places[number - 1],
            self.settings.own.get(&number).and_then(|own| own.tilt),
        );
        own.map_or(place.tilt, |degrees| glm::quat_angle_axis(-degrees.to_radians(), &Vec3::z()))
            * place.turn(self.settings.clock)
    }

    pub fn centre(&self, number: usize) -> Vec3 {
        let (place, clock) = (&self.layout.places[number - 1], self.settings.clock);
        let Some((parent, radii)) = self.orbit(number) else {
            return place.centre(clock) * self.spread;
        };
        // Kepler's third law: the farther out, the slower.
        let angle = (place.phase + clock * ORBIT_SPEED * f64::from(radii).powf(-1.5)) % TAU;
        self.centre(parent) + on_orbit(angle as f32) * radii * self.radius(parent)
    }

    /// The first marble that a ray meets.
    pub fn hit_by(&self, eye: Vec3, ray: Vec3) -> Option<usize> {
        let hits = (1..=self.settings.count).filter_map(|number| {
            let to_centre = self.centre(number) - eye;
            let along = to_centre.dot(&ray);
            (along > 0.0 && to_centre.cross(&ray).norm() < self.peak(number))
                .then_some((along, number))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, number)| number)
    }

    /// The point to look at along -Z, and from how far, to see every marble wherever its orbit takes it.
    pub fn framing(&self, aspect: f32) -> (Vec3, f32) {
        if self
            .settings
            .own
            .range(..=self.settings.count)
            .all(|(_, own)| own.radius.is_none() && own.orbit.is_none())
        {
            return (Vec3::zeros(), self.layout.framing_distance(aspect));
        }
        let mut balls = Vec::new();
        for number in 1..=self.settings.count {
            // It is farthest out when it and all that it circles stand in one line.
            let (mut root, mut reach) = (number, 0.0);
            while let Some((parent, radii)) = self.orbit(root) {
                (root, reach) = (parent, reach + radii * self.radius(parent));
            }
            let points = (0..if root == number { 1 } else { 24 })
                .map(|step| on_orbit(step as f32 / 24.0 * TAU as f32));
            balls.extend(points.map(|point| {
                (self.layout.places[root - 1].home + point * reach, 1.2 * self.peak(number))
            }));
        }
        let bound = |pick: fn(&Vec3, &Vec3) -> Vec3, side: f32| {
            balls
                .iter()
                .map(|(centre, size)| centre.add_scalar(side * size))
                .reduce(|a, b| pick(&a, &b))
                .unwrap_or_default()
        };
        let target = (bound(glm::min2, -1.0) + bound(glm::max2, 1.0)) / 2.0;
        let needed = |(centre, size): &(Vec3, f32)| {
            (centre - target).z
                + Camera::distance_to_fit((centre - target).xy().abs().add_scalar(*size), aspect)
        };
        (target, balls.iter().map(needed).fold(0.0, f32::max))
    }

    fn peak(&self, number: usize) -> f32 {
        self.radius(number) * (1.0 + self.settings.style_of(number).spec.relief())
    }

    /// It has none while the marble that it circles is beyond `count`.
    fn orbit(&self, number: usize) -> Option<(usize, f32)> {
        self.settings.own.get(&number)?.orbit.filter(|(parent, _)| *parent <= self.settings.count)
    }
}

fn on_orbit(angle: f32) -> Vec3 {
    Vec3::new(angle.sin(), -LEAN.sin() * angle.cos(), LEAN.cos() * angle.cos())
}
