//! Where a marble is at this moment: in its place in the layout, or as `marble N` has put it.

use crate::settings::{Settings, Sun};
use framework::camera::Camera;
use framework::glm::{self, DVec3, Quat, Vec3};
use framework::planet::{Framing, Layout};
use framework::world::Spec;
use std::f64::consts::TAU;

/// Orbits and rings lean towards the opening view by this angle, so that they show as ellipses.
const LEAN: f32 = 0.35;
/// Radians a second, at one radius.
const ORBIT_SPEED: f64 = 1.5;
/// The way to the sun as the camera sees it, so that whichever side people turn to has daylight.
const SUN: Vec3 = Vec3::new(-0.64, 0.42, 0.64);

pub struct Placing<'a> {
    pub settings: &'a Settings,
    pub layout: &'a Layout,
    pub specs: Vec<Spec>,
    /// How many times as far apart as in the layout the marbles are. Moons stay with their planets.
    pub spread: f32,
}

impl<'a> Placing<'a> {
    /// It makes the layout again if that is for another count or shape.
    pub fn new(
        settings: &'a Settings,
        layout: &'a mut Layout,
        size: [u32; 2],
        spread: f32,
    ) -> Self {
        let framing = if settings.fits_picture { Framing::of(size) } else { Framing::WIDE };
        if (layout.places.len(), layout.framing) != (settings.count, framing) {
            *layout = Layout::new(settings.count, framing);
        }
        Self { settings, layout, specs: settings.specs(), spread }
    }

    pub fn radius(&self, number: usize) -> f32 {
        let (own, spec) =
            (self.settings.own.get(&number).and_then(|own| own.radius), &self.specs[number - 1]);
        // A ring may reach a little past its marble's room, since it is flat.
        let beyond = spec
            .ring_radii()
            .map_or(spec.relief(), |[_, outer]| (0.85 * outer - 1.0).max(spec.relief()));
        own.unwrap_or(self.layout.places[number - 1].radius(beyond))
    }

    pub fn rotation(&self, number: usize) -> Quat {
        let (place, own) = (
            &self.layout.places[number - 1],
            self.settings.own.get(&number).and_then(|own| own.tilt),
        );
        let tilt = own
            .map_or(place.tilt, |degrees| glm::quat_angle_axis(-degrees.to_radians(), &Vec3::z()));
        let lean = self.specs[number - 1].ring_radii().map_or(0.0, |_| LEAN);
        glm::quat_angle_axis(lean, &Vec3::x()) * tilt * place.turn(self.settings.clock)
    }

    /// A point of the world, in a marble's own axes and radii.
    pub fn in_own_axes(&self, number: usize, point: Vec3) -> DVec3 {
        let offset = (point - self.centre(number)) / self.radius(number);
        glm::quat_rotate_vec3(&self.rotation(number).conjugate(), &offset).cast()
    }

    /// The way to the sun.
    pub fn sun(&self, camera: &Camera) -> Vec3 {
        let turn = self.settings.focus.map_or(Quat::identity(), |number| self.rotation(number));
        let [latitude, longitude] = match self.settings.sun {
            Sun::Auto => return camera.to_world(SUN),
            Sun::Over(place) => place,
            Sun::Hour(hour) => {
                let under = glm::quat_rotate_vec3(&turn.conjugate(), &camera.to_world(Vec3::z()));
                [0.0, under.x.atan2(under.z).to_degrees() - 15.0 * (hour - 12.0)]
            }
        };
        glm::quat_rotate_vec3(&turn, &Camera::orbit(longitude, latitude, 1.0).eye())
    }

    /// Of what it circles and what circles it, the ball that comes nearest to hiding its sun.
    pub fn eclipser(&self, number: usize, sun: Vec3) -> Option<(Vec3, f32)> {
        let own = self.settings.own.range(..=self.settings.count).map(|(other, _)| *other);
        let moons =
            own.filter(|&other| self.orbit(other).is_some_and(|(parent, _)| parent == number));
        let balls = moons
            .chain(self.orbit(number).map(|(parent, _)| parent))
            .map(|other| (self.centre(other), self.radius(other)));
        let miss = |&(centre, radius): &(Vec3, f32)| {
            (centre - self.centre(number)).cross(&sun).norm() - radius
        };
        let is_sunward = |(centre, _): &(Vec3, f32)| (centre - self.centre(number)).dot(&sun) > 0.0;
        balls
            .filter(is_sunward)
            .filter(|ball| miss(ball) < 1.5 * self.radius(number))
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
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
                (
                    self.layout.places[root - 1].home + point * reach,
                    1.2 * self.radius(number)
                        * self.specs[number - 1].ring_radii().map_or(1.05, |[_, outer]| outer),
                )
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
                + Framing { aspect, ..self.layout.framing }
                    .distance_to_fit((centre - target).xy().abs().add_scalar(*size))
        };
        (target, balls.iter().map(needed).fold(0.0, f32::max))
    }

    fn peak(&self, number: usize) -> f32 {
        self.radius(number) * (1.0 + self.specs[number - 1].relief())
    }

    /// It has none while the marble that it circles is beyond `count`.
    fn orbit(&self, number: usize) -> Option<(usize, f32)> {
        self.settings.own.get(&number)?.orbit.filter(|(parent, _)| *parent <= self.settings.count)
    }
}

fn on_orbit(angle: f32) -> Vec3 {
    Vec3::new(angle.sin(), -LEAN.sin() * angle.cos(), LEAN.cos() * angle.cos())
}
