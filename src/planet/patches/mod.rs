//! The ground from close by. A quadtree on each face of a cube splits where the camera is near, and
//! each of its leaves is a patch. Like marbles, patches share five buffers and differ in their heights.

mod node;
mod patch;
mod tree;

pub use tree::Sight;

use crate::Result;
use crate::camera::distance_to_sphere;
use crate::gl::{Context, Error, Program, VertexArray};
use crate::job::Job;
use crate::mesh::SharedMesh;
use crate::noise::SimdLevel;
use crate::world::Spec;
use nalgebra_glm::{DVec3, Vec3};
use node::Node;
use patch::{Patch, Samples, Source};
use rayon::prelude::*;
use std::collections::HashMap;
use std::rc::Rc;
use std::task::Poll;
use std::time::{Duration, Instant};
use tree::{COARSEST, Choice, Tree};

/// The most patches that are kept, whatever the room, and the fewest that cover a view.
const MOST: usize = 1500;
const FEWEST: usize = 150;
/// Workers are asked for up to so many at a time. The next order starts from where the camera is by then.
const ORDER: usize = 96;
/// A patch that comes late takes this long to replace its parent.
const FADE: Duration = Duration::from_millis(300);

/// The patches of one planet. Call [`Patches::follow`] in every frame, and put them in its [`super::Body`].
pub struct Patches {
    gl: Context,
    /// There is none of these until a camera comes near.
    made: Option<(Source, Rc<SharedMesh>)>,
    tree: Tree,
    choice: Choice,
    /// The nodes that are split, with when their children came, if those are fading in.
    split: HashMap<Node, Option<Instant>>,
    /// [`Sight::split_distance`], when they were chosen.
    split_distance: f64,
    /// Whether they have become as fine as the sphere that they replace.
    are_shown: bool,
    /// The worker, and how many it still owes.
    order: Option<(Job<Samples>, usize)>,
}

impl Patches {
    /// The least height of a camera above the ground or the sea, in radii.
    pub const CLEARANCE: f64 = 0.0002;

    /// It has no patches until a camera comes near.
    pub fn new(gl: &Context) -> Self {
        let (tree, choice, split) = Default::default();
        Self {
            gl: gl.clone(),
            made: None,
            tree,
            choice,
            split,
            split_distance: 0.0,
            are_shown: false,
            order: None,
        }
    }

    /// Orders the patches that a camera lacks, and uploads those that have come. It is ready when all are there.
    /// They take no more than `room` bytes, and with less than 21 MiB there are none.
    /// `patience` is how long to wait for a worker: in a window, not at all.
    pub fn follow(
        &mut self,
        near: Option<(&Spec, Sight)>,
        room: u64,
        patience: Duration,
    ) -> Result<Poll<()>> {
        let near = near.filter(|(spec, sight)| sight.closeness() > 0.0 && !spec.palette().is_clear);
        let most = (room as usize / patch::BYTES).min(MOST);
        let Some((spec, sight)) = near.filter(|_| most >= FEWEST) else {
            *self = Self::new(&self.gl);
            return Ok(Poll::Ready(()));
        };
        let (ground, sea) = (spec.ground(SimdLevel::best()), spec.sea_level().unwrap_or(-1.0));
        let source = Source { ground, seed: spec.seed, has_rivers: spec.has_rivers(), sea };
        match &mut self.made {
            None => self.made = Some((source, SharedMesh::new(&self.gl, &patch::grid())?)),
            Some((made, _)) if *made != source => {
                (*made, self.order) = (source, None);
                self.tree.patches.values_mut().for_each(|patch| patch.is_stale = true);
            }
            Some(_) => {}
        }
        self.tree.relief = spec.relief().into();
        self.receive(patience).inspect_err(|_| *self = Self::new(&self.gl))?;

        (self.choice, self.split_distance) =
            (self.tree.choose(&sight, most), sight.split_distance());
        let started = (self.are_shown && patience.is_zero()).then(Instant::now);
        let fading = |node: &Node| {
            self.split
                .get(node)
                .map_or(started, |since| since.filter(|since| since.elapsed() < FADE))
        };
        self.split = self.choice.split.iter().map(|node| (*node, fading(node))).collect();
        self.are_shown |= self.choice.missing.iter().all(|node| node.level > COARSEST);
        if self.order.is_none() {
            self.forget_beyond(
                most.saturating_sub(self.choice.missing.len().min(ORDER)),
                sight.eye,
            );
            self.place_order()?;
        }
        let is_ready = self.choice.missing.is_empty() && self.split.values().all(Option::is_none);
        Ok(if is_ready { Poll::Ready(()) } else { Poll::Pending })
    }

    fn place_order(&mut self) -> Result<()> {
        let nodes = Vec::from_iter(self.choice.missing.iter().copied().take(ORDER));
        let (Some((source, _)), count @ 1..) = (self.made.clone(), nodes.len()) else {
            return Ok(());
        };
        let job = Job::streaming(count, move |progress, outbox| {
            // Erosion is remembered once it is done. Without this, every worker might start it at once.
            source.ground.close_up(&nodes[0].square(1), source.seed, source.has_rivers);
            let make =
                |node| progress.check().and_then(|()| outbox.send(Samples::new(node, &source)));
            nodes.into_iter().par_bridge().try_for_each(make)
        })?;
        self.order = Some((job.detached(), count));
        Ok(())
    }

    fn receive(&mut self, patience: Duration) -> Result<()> {
        let (Some((job, owed)), Some((_, grid))) = (&mut self.order, &self.made) else {
            return Ok(());
        };
        while *owed > 0
            && let Poll::Ready(samples) = job.poll(patience)?
        {
            let (node, patches) = (samples.node, &mut self.tree.patches);
            let patch = Patch::new(&self.gl, grid, samples, patches.get(&node.parent()))?;
            patches.insert(node, patch);
            *owed -= 1;
        }
        self.order.take_if(|(_, owed)| *owed == 0);
        Ok(())
    }

    /// Lets go of patches that are not in use, those first that are farthest for their size.
    fn forget_beyond(&mut self, most: usize, eye: DVec3) {
        let excess = self.tree.patches.len().saturating_sub(most);
        if excess > 0 {
            let unused = self
                .tree
                .patches
                .keys()
                .filter(|node| node.level > 0 && !self.split.contains_key(&node.parent()));
            let mut unused = Vec::from_iter(
                unused.map(|&node| ((node.direction([0.5; 2]) - eye).norm() / node.size(), node)),
            );
            unused.sort_by(|a, b| b.0.total_cmp(&a.0));
            unused.iter().take(excess).for_each(|(_, node)| _ = self.tree.patches.remove(node));
        }
    }

    /// The radius of the ground or the sea in some direction, as it is drawn. There is none while the sphere shows.
    pub fn radius_towards(&self, direction: DVec3) -> Option<f64> {
        let mut node = Some(Node::root_under(direction)).filter(|_| self.are_shown)?;
        while self.split.contains_key(&node) {
            let [right, up] = node.nearest(direction).map(|share| usize::from(share > 0.5));
            node = node.children()[2 * up + right];
        }
        let height = self.tree.patches[&node].surface.at(node.nearest(direction));
        Some(1.0 + self.tree.relief * f64::from(height))
    }

    /// Where a ray meets the ground or the sea. While the sphere shows, that is taken to be smooth.
    pub fn hit(&self, from: DVec3, ray: DVec3) -> Option<DVec3> {
        if !self.are_shown {
            return distance_to_sphere(from, ray, 1.0).map(|distance| from + ray * distance);
        }
        let mut point = from;
        // Each step is a part of the height above the ground, so it cannot go far into a slope.
        for _ in 0..1000 {
            let (height, gone) =
                (point.norm() - self.radius_towards(point)?, (point - from).norm());
            if height < 1e-4 * gone || gone > 2.0 * from.norm() {
                return (height < 1e-4 * gone).then_some(point);
            }
            point += ray * (0.5 * height).max(0.002 * gone);
        }
        None
    }

    /// How many patches there are, and how many a camera is still waiting for.
    pub fn counts(&self) -> [usize; 2] {
        [self.tree.patches.len(), self.choice.missing.len()]
    }

    /// The buffers of each that covers the planet, nearest first.
    pub fn leaves(&self) -> impl Iterator<Item = &VertexArray> {
        self.choice.leaves.iter().map(|node| &self.tree.patches[node].vertex_array)
    }

    /// Whether they take the place of the sphere.
    pub(super) fn are_shown(&self, sight: &Sight) -> bool {
        self.are_shown && sight.closeness() > 0.0
    }

    /// Draws those that are in sight, or all. The program's vertex shader is `patch.vert`.
    pub(super) fn draw(
        &self,
        program: &Program,
        sight: &Sight,
        are_all_wanted: bool,
    ) -> std::result::Result<(), Error> {
        let Some((_, grid)) = &self.made else { return Ok(()) };
        program.offer("to_clip", sight.to_clip)?;
        for &node in self
            .choice
            .leaves
            .iter()
            .filter(|&&node| are_all_wanted || self.tree.is_seen(node, sight))
        {
            let (patch, parent) = (&self.tree.patches[&node], &self.tree.patches[&node.parent()]);
            let ([low, high], since) =
                (self.tree.radii(node), self.split.get(&node.parent()).copied().flatten());
            let [x, y] = node.angles([0.5; 2]).map(|angle| angle.tan() as f32);
            let replaces_at =
                if node.level > COARSEST { self.split_distance * 2.0 * node.size() } else { 1e9 };
            let lateness =
                since.map_or(0.0, |since| 1.0 - since.elapsed().div_duration_f32(FADE).min(1.0));
            let middle: Vec3 = (node.direction([0.5; 2]) - sight.eye).cast();
            program.offer("face", node.axes().cast::<f32>())?;
            program.offer("middle_from_eye", middle)?;
            program.offer(
                "square",
                [x, y, node.size() as f32, (high - low + 0.02 * node.size()) as f32],
            )?;
            let [right, up] = node.place.map(|steps| (steps % 2) as f32);
            program.offer("inheritance", [right, up, replaces_at as f32, lateness])?;
            program.offer("patch_level", i32::from(node.level))?;
            program.offer("own_texels", patch.texture.bind_aside(4))?;
            program.offer("parent_texels", parent.texture.bind_aside(5))?;
            grid.draw_with(&patch.vertex_array, program, 0)?;
        }
        Ok(())
    }
}
