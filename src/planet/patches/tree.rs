//! Which patches a camera needs: the nearer, the finer. It makes no GL call.

use super::node::{Node, size_at};
use super::patch::Patch;
use nalgebra_glm::{DVec3, Mat4, Vec3};
use std::collections::{HashMap, VecDeque};

/// At this level a texel is as large as one of the sphere's finest height map.
pub const COARSEST: u8 = 3;
const FINEST: u8 = 13;
/// Out of view, patches are this many times as coarse. They cast shadows, and wait for the camera to turn.
const UNSEEN: f64 = 3.0;

/// A camera, in a planet's own axes and radii.
#[derive(Clone, Copy, PartialEq)]
pub struct Sight {
    /// Single precision would tremble by a pixel on the ground.
    pub eye: DVec3,
    /// From offsets from the eye to clip space.
    pub to_clip: Mat4,
    /// How many pixels a unit covers, one unit away.
    pub focal_length: f32,
}

/// The patches that there are, and what makes their heights into radii.
#[derive(Default)]
pub struct Tree {
    pub patches: HashMap<Node, Patch>,
    pub relief: f64,
}

/// What a camera needs.
#[derive(Default)]
pub struct Choice {
    /// These cover the planet once, nearest first.
    pub leaves: Vec<Node>,
    /// Their ancestors.
    pub split: Vec<Node>,
    /// Those that are lacking, most visible first.
    pub missing: Vec<Node>,
}

impl Sight {
    /// A patch is split once the eye is within so many of its sides, where a texel covers about two pixels.
    /// Below the least of these, a parent would still be changing shape when its children appear.
    pub(super) fn split_distance(&self) -> f64 {
        (f64::from(self.focal_length) / 300.0).clamp(2.6, 6.0)
    }

    /// How far it has come from the height at which patches start, from 0 to 1.
    pub(crate) fn closeness(&self) -> f32 {
        (2.0 - 2.0 * (self.eye.norm() - 1.0) / (self.split_distance() * size_at(COARSEST)))
            .clamp(0.0, 1.0) as f32
    }
}

impl Tree {
    /// Splits nodes, from the roots down, until they are fine enough or there would be more than `most`.
    pub fn choose(&self, sight: &Sight, most: usize) -> Choice {
        let (mut choice, mut waiting) = (Choice::default(), VecDeque::from_iter(Node::roots()));
        choice.missing.extend(Node::roots().filter(|root| !self.patches.contains_key(root)));
        if !choice.missing.is_empty() {
            return choice;
        }
        let (mut leaves, mut missing, mut count) = (Vec::new(), Vec::new(), waiting.len());
        while let Some(node) = waiting.pop_front() {
            let (distance, is_seen) = (self.distance(node, sight.eye), self.is_seen(node, sight));
            let sides = distance / node.size() * if is_seen { 1.0 } else { UNSEEN };
            // A patch takes its parent's shape, so it is made only once the parent is up to date.
            let is_stale = self.patches[&node].is_stale;
            if is_stale && (node.level == 0 || !self.patches[&node.parent()].is_stale) {
                missing.push((sides, node));
            }
            let is_coarse = sides < sight.split_distance() || is_seen && node.level < COARSEST;
            if is_coarse && node.level < FINEST && count + 4 <= most {
                count += 4;
                let lacking =
                    node.children().into_iter().filter(|child| !self.patches.contains_key(child));
                let lacking = Vec::from_iter(lacking.map(|child| (sides, child)));
                if lacking.is_empty() {
                    choice.split.push(node);
                    waiting.extend(node.children());
                    continue;
                }
                missing.extend(lacking.into_iter().filter(|_| !is_stale));
            }
            leaves.push((distance, node));
        }
        [choice.leaves, choice.missing] = [leaves, missing].map(|mut nodes| {
            nodes.sort_by(|a, b| a.0.total_cmp(&b.0));
            nodes.into_iter().map(|(_, node)| node).collect()
        });
        choice
    }

    /// The least and the greatest radius of a patch.
    pub fn radii(&self, node: Node) -> [f64; 2] {
        self.patches[&node].range.map(|height| 1.0 + self.relief * f64::from(height))
    }

    fn distance(&self, node: Node, eye: DVec3) -> f64 {
        let ([low, high], towards) = (self.radii(node), node.direction(node.nearest(eye)));
        (towards * eye.dot(&towards).clamp(low, high) - eye).norm()
    }

    /// Whether it may be above the horizon, and within the four sides of the view.
    pub fn is_seen(&self, node: Node, Sight { eye, to_clip, .. }: &Sight) -> bool {
        let ([low, high], middle) = (self.radii(node), node.direction([0.5; 2]));
        let (half_angle, lowest) =
            (0.8 * node.size(), Node::roots().map(|root| self.radii(root)[0]).fold(low, f64::min));
        let horizon = |radius: f64| (lowest / radius).min(1.0).acos();
        let is_beyond = middle.angle(eye) - half_angle > horizon(eye.norm()) + horizon(high) + 0.01;

        // Finer patches may reach a little higher and lower.
        let centre: Vec3 = (middle * (low + high) / 2.0 - eye).cast();
        let reach = (high * half_angle).hypot(0.7 * (high - low)) as f32;
        let row = |index: usize| to_clip.row(index).transpose().xyz();
        let sides = [row(3) + row(0), row(3) - row(0), row(3) + row(1), row(3) - row(1)];
        !is_beyond && sides.iter().all(|side| side.normalize().dot(&centre) > -reach)
    }
}
