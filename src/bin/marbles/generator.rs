//! Makes meshes and heights off the render thread. The newest order wins.

use crate::maps::Map;
use crate::memory::check_room;
use crate::worker::without_panic;
use framework::Result;
use framework::geometry::{Grid, MeshData, Sphere, Topology};
use framework::noise::{Batch, Landscape, Sample, SimdLevel};
use framework::planet::{HeightMap, Heights};
use rayon::prelude::*;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::time::Duration;

/// The marbles of a batch share their lattice work. Beyond this many there is little more to gain.
const BATCH_MARBLES: usize = 64;
/// A batch cannot be cancelled and is in memory at once, so it is kept to this many heights.
const BATCH_HEIGHTS: usize = 36 << 20;
/// One batch is made while another is uploaded. With its mipmaps, a height takes under three bytes.
pub const MOST_BYTES_IN_FLIGHT: u64 = 2 * 3 * BATCH_HEIGHTS as u64;
/// Memory is kept for the next reseed this long, because fresh pages cost more than the noise.
const KEEP_SPARES: Duration = Duration::from_secs(20);

/// Where heights come from.
#[derive(Clone, PartialEq)]
pub enum Ground {
    Noise(Landscape, SimdLevel),
    Map(Map),
}

impl Ground {
    /// Writes each seed's heights into the slice beside it.
    pub fn fill<'a, T: Sample + 'a>(
        &self,
        grid: &Grid,
        mut marbles: impl Iterator<Item = (u64, &'a mut [T])>,
    ) {
        match self {
            &Self::Noise(landscape, simd) => Batch { landscape, simd }.fill(grid, marbles),
            Self::Map(map) => {
                let Some((_, first)) = marbles.next() else { return };
                map.sample(grid, first);
                marbles.for_each(|(_, other)| other.copy_from_slice(first));
            }
        }
    }
}

/// All that one set of heights depends on.
#[derive(Clone, PartialEq)]
pub struct Recipe {
    pub ground: Ground,
    pub sphere: Sphere,
    pub seed: u64,
}

/// What heights are for.
#[derive(Clone, Copy)]
pub enum Slot {
    /// The marble at this index.
    Marble(usize),
    /// The finer map of the focused marble.
    Detail,
}

pub struct Order {
    pub mesh: Option<(Sphere, Topology)>,
    pub heights: Vec<(Slot, Recipe)>,
}

pub enum Delivery {
    Mesh(Sphere, MeshData),
    Heights(Slot, Recipe, Heights),
}

type Outbox = SyncSender<Result<Delivery>>;

pub struct Generator {
    orders: Sender<(Order, Outbox)>,
    spares: Sender<Heights>,
}

impl Generator {
    pub fn start() -> Result<Self> {
        let ((orders, inbox), (spares, returned)) = (channel(), channel());
        std::thread::Builder::new().spawn(move || serve(&inbox, &returned))?;
        Ok(Self { orders, spares })
    }

    /// Starts an order. Dropping the receiver cancels it.
    pub fn order(&self, order: Order) -> Receiver<Result<Delivery>> {
        // Room for one batch lets the next be made while this one is uploaded.
        let room = order.heights.first().map_or(1, |(_, recipe)| batch_size(recipe.sphere));
        let (outbox, deliveries) = sync_channel(room);
        _ = self.orders.send((order, outbox));
        deliveries
    }

    /// Takes back heights that have been uploaded, to use their memory again.
    pub fn recycle(&self, heights: Heights) {
        _ = self.spares.send(heights);
    }
}

fn serve(inbox: &Receiver<(Order, Outbox)>, returned: &Receiver<Heights>) {
    let mut spares = Vec::new();
    loop {
        match inbox.recv_timeout(KEEP_SPARES) {
            Ok(first) => {
                let (order, outbox) = inbox.try_iter().last().unwrap_or(first);
                if let Err(error) = without_panic(|| fulfil(order, &outbox, returned, &mut spares))
                {
                    _ = outbox.send(Err(error));
                }
            }
            Err(RecvTimeoutError::Timeout) => {
                spares.drain(..).chain(returned.try_iter()).for_each(drop)
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn fulfil(
    order: Order,
    outbox: &Outbox,
    returned: &Receiver<Heights>,
    spares: &mut Vec<Heights>,
) -> Result<()> {
    let deliver = |delivery| outbox.send(Ok(delivery)).map_err(|_| "cancelled");
    if let Some((sphere, topology)) = order.mesh {
        deliver(Delivery::Mesh(sphere, sphere.mesh(topology)))?;
    }
    for alike in order.heights.chunk_by(|(_, a), (_, b)| a.sphere == b.sphere) {
        let Recipe { ground, sphere, .. } = &alike[0].1;
        let (grid, batches) = (sphere.grid(), alike.len().div_ceil(batch_size(*sphere)));
        for batch in alike.chunks(alike.len().div_ceil(batches)) {
            spares.extend(returned.try_iter());
            spares.retain(|spare| {
                order.heights.iter().any(|(_, recipe)| recipe.sphere == spare.sphere())
            });
            let mut made: Vec<_> = spares
                .extract_if(.., |spare| spare.sphere() == *sphere)
                .take(batch.len())
                .collect();
            let bytes = (batch.len() - made.len()) * HeightMap::bytes(*sphere);
            check_room(bytes, "lower `count` or `resolution`")?;
            made.resize_with(batch.len(), || Heights::new(*sphere));

            let seeds = batch.iter().map(|(_, recipe)| recipe.seed);
            ground.fill(&grid, seeds.zip(made.iter_mut().map(Heights::samples_mut)));
            made.par_iter_mut().for_each(Heights::finish);
            for ((slot, recipe), heights) in batch.iter().zip(made) {
                deliver(Delivery::Heights(*slot, recipe.clone(), heights))?;
            }
        }
    }
    Ok(())
}

fn batch_size(sphere: Sphere) -> usize {
    (BATCH_HEIGHTS / sphere.vertex_count()).clamp(1, BATCH_MARBLES)
}
