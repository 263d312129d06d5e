//! Makes meshes and heights off the render thread.

use super::plan::Recipe;
use crate::Result;
use crate::geometry::{MeshData, Sphere, Topology};
use crate::job::{Job, Outbox, Progress};
use crate::world::{Heights, MarkingMap};
use rayon::prelude::*;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The planets of a batch share their lattice work. Beyond this many there is little more to gain.
const BATCH_PLANETS: usize = 64;
/// A batch cannot be cancelled and is in memory at once, so it is kept to this many heights.
const BATCH_HEIGHTS: usize = 36 << 20;
const QUEUED_HEIGHTS: usize = 4 << 20;
/// Memory is kept for the next reseed this long, because fresh pages cost more than the noise.
const KEEP_SPARES: Duration = Duration::from_secs(20);

/// Which planet some heights are for, by its index.
#[derive(Clone, Copy)]
pub(super) enum Recipient {
    Mesh(usize),
    /// Its finer height map.
    Detail(usize),
}

pub(super) enum Delivery {
    Mesh(MeshData),
    Batch(Vec<Parcel>),
}

pub(super) struct Parcel {
    pub recipient: Recipient,
    pub recipe: Recipe,
    pub heights: Heights,
    pub markings: Vec<MarkingMap>,
}

#[derive(Default)]
pub(super) struct Generator {
    /// Heights that have been uploaded, whose memory can be used again.
    spares: Arc<Mutex<Vec<Heights>>>,
    last_returned: Option<Instant>,
    /// A job that was cancelled finishes its batch before the next starts, so that they never pile up.
    turn: Arc<Mutex<()>>,
}

impl Generator {
    /// Starts to make a mesh, then the heights that are quick, and then those that are slow.
    pub fn order(
        &self,
        mesh: Option<(Sphere, Topology)>,
        heights: [Vec<(Recipient, Recipe)>; 2],
    ) -> Result<Job<Delivery>> {
        let (spares, turn) = (self.spares.clone(), self.turn.clone());
        // One large batch is made while the last is uploaded. Small ones may queue, since a frame takes many.
        let vertices =
            heights.iter().flatten().next().map_or(1, |(_, recipe)| recipe.sphere.vertex_count());
        let room = (QUEUED_HEIGHTS / (BATCH_PLANETS * vertices)).min(16);
        let job = Job::streaming(room, move |progress, outbox| {
            let _turn = lock(&turn);
            progress.check()?;
            lock(&spares).retain(|spare| {
                heights.iter().flatten().any(|(_, recipe)| recipe.sphere == spare.sphere())
            });
            if let Some((sphere, topology)) = mesh {
                outbox.send(Delivery::Mesh(
                    sphere.try_mesh(topology).map_err(|_| "out of memory for the mesh")?,
                ))?;
            }
            heights
                .into_iter()
                .flat_map(alike)
                .try_for_each(|group| make(&group, &spares, progress, outbox))
        })?;
        Ok(job.detached())
    }

    pub fn recycle(&mut self, heights: Heights) {
        lock(&self.spares).push(heights);
        self.last_returned = Some(Instant::now());
    }

    pub fn free_old_spares(&mut self) {
        if self.last_returned.take_if(|returned| returned.elapsed() > KEEP_SPARES).is_some() {
            lock(&self.spares).clear();
        }
    }
}

/// Puts together those that differ only in their seeds.
fn alike(heights: Vec<(Recipient, Recipe)>) -> Vec<Vec<(Recipient, Recipe)>> {
    let mut groups = Vec::<Vec<(Recipient, Recipe)>>::new();
    for (recipient, recipe) in heights {
        let is_alike = |other: &Recipe| {
            (other.sphere, other.sampled, &other.ground)
                == (recipe.sphere, recipe.sampled, &recipe.ground)
        };
        match groups.iter_mut().find(|group| is_alike(&group[0].1)) {
            Some(group) => group.push((recipient, recipe)),
            None => groups.push(vec![(recipient, recipe)]),
        }
    }
    groups
}

fn make(
    group: &[(Recipient, Recipe)],
    spares: &Mutex<Vec<Heights>>,
    progress: &Progress,
    outbox: &Outbox<Delivery>,
) -> Result<()> {
    let Recipe { ground, sphere, sampled, .. } = &group[0].1;
    let (grid, batches) = (sampled.grid(), group.len().div_ceil(batch_size(*sphere)));
    for batch in group.chunks(group.len().div_ceil(batches)) {
        progress.check()?;
        let mut made: Vec<_> = lock(spares)
            .extract_if(.., |spare| spare.sphere() == *sphere)
            .take(batch.len())
            .collect();
        while made.len() < batch.len() {
            made.push(Heights::unfilled(*sphere)?);
        }
        let seeds = batch.iter().map(|(_, recipe)| recipe.seed);
        if sampled == sphere {
            ground.fill(&grid, seeds.zip(made.iter_mut().map(Heights::samples_mut)));
        }
        let finish = |((recipient, recipe), mut heights): (&(Recipient, Recipe), Heights)| {
            if sampled != sphere {
                heights.stretch(&ground.heights(&grid, recipe.seed), *sampled);
            }
            heights.finish();
            let markings = recipe
                .markings
                .as_ref()
                .map(|(markings, seed, width)| markings.maps(*width, *seed));
            Parcel {
                recipient: *recipient,
                recipe: recipe.clone(),
                heights,
                markings: markings.unwrap_or_default(),
            }
        };
        outbox.send(Delivery::Batch(batch.par_iter().zip(made).map(finish).collect()))?;
    }
    Ok(())
}

fn batch_size(sphere: Sphere) -> usize {
    (BATCH_HEIGHTS / sphere.vertex_count()).clamp(1, BATCH_PLANETS)
}

/// Nothing behind these locks is left half-changed by a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
