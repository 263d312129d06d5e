//! The game as plain data. It knows nothing of OpenGL, or of keys.

use framework::glm::{self, Vec2, Vec3};
use framework::noise::Jlkiss64;

/// Time moves on in steps of this length, so the game is the same at any frame rate.
const STEP: f32 = 1.0 / 120.0;
/// How far ahead things appear. The ship stays at z = 0, and they come towards it.
pub const HORIZON: f32 = 90.0;
/// How far the ship may go to each side, and up or down.
const LANE: Vec2 = Vec2::new(5.0, 3.0);
const SHIP_RADIUS: f32 = 0.35;
const THINGS: usize = 90;

pub struct Thing {
    pub position: Vec3,
    pub radius: f32,
    pub is_ring: bool,
}

pub struct Game {
    pub ship: Vec2,
    pub velocity: Vec2,
    pub things: Vec<Thing>,
    pub score: u32,
    pub shields: u32,
    /// It is 1 at a hit, and fades.
    pub flash: f32,
    pub clock: f32,
    unspent_seconds: f32,
    random: Jlkiss64,
}

impl Thing {
    fn new(random: &mut Jlkiss64, z: f32, is_ring: bool) -> Self {
        // Rings are within reach. Rocks lie all around.
        let (spread, radius) = if is_ring { (0.6, 1.2) } else { (2.6, random.between(0.4, 1.5)) };
        let place = LANE.map(|half| spread * random.between(-half, half));
        Self { position: place.push(z), radius, is_ring }
    }
}

impl Game {
    pub fn new(seed: u64) -> Self {
        let mut random = Jlkiss64::new(seed);
        let thing = |number| {
            Thing::new(
                &mut random,
                -14.0 - HORIZON * number as f32 / THINGS as f32,
                number % 18 == 0,
            )
        };
        let (things, still) = ((0..THINGS).map(thing).collect(), Vec2::zeros());
        let [flash, clock, unspent_seconds] = [0.0; 3];
        Self {
            ship: still,
            velocity: still,
            things,
            score: 0,
            shields: 3,
            flash,
            clock,
            unspent_seconds,
            random,
        }
    }

    pub fn is_over(&self) -> bool {
        self.shields == 0
    }

    pub fn advance(&mut self, seconds: f32, steering: Vec2) {
        // After a long pause, the game does not try to catch up.
        self.unspent_seconds = (self.unspent_seconds + seconds).min(2.0);
        while self.unspent_seconds >= STEP && !self.is_over() {
            self.unspent_seconds -= STEP;
            self.step(steering.cap_magnitude(1.0));
        }
    }

    fn step(&mut self, steering: Vec2) {
        self.clock += STEP;
        self.flash = (self.flash - 2.0 * STEP).max(0.0);
        self.velocity += (40.0 * steering - 5.0 * self.velocity) * STEP;
        self.ship = glm::clamp_vec(&(self.ship + self.velocity * STEP), &-LANE, &LANE);

        let travel = (14.0 + self.score as f32) * STEP;
        for thing in &mut self.things {
            let is_passing = (-travel..0.0).contains(&thing.position.z);
            let is_touching = (thing.position.xy() - self.ship).norm() < thing.radius + SHIP_RADIUS;
            if is_passing && is_touching && thing.is_ring {
                self.score += 1;
            } else if is_passing && is_touching {
                (self.shields, self.flash) = (self.shields.saturating_sub(1), 1.0);
            }
            thing.position.z += travel;
            // What has passed the camera is used again.
            if thing.position.z > 8.0 {
                *thing =
                    Thing::new(&mut self.random, thing.position.z - HORIZON - 8.0, thing.is_ring);
            }
        }
    }
}
