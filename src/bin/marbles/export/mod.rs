//! Exports run on a worker, from a copy of the settings, so the window stays live and the scene
//! may change meanwhile. Only colours need GL: the worker sends those tiles back to be painted.

mod writer;

pub use writer::{COLOUR_MARK, HEIGHT_MARK, HeightFormat, Product};

use crate::demo::Demo;
use crate::destination::Destination;
use crate::settings::Settings;
use crate::worker::Worker;
use framework::Result;
use framework::gl::Texture;
use framework::noise::SimdLevel;
use framework::planet::{Layer, Tile};
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::task::Poll;
use std::time::{Duration, Instant};
use writer::Writer;

/// How long a frame may spend on painting tiles.
const PAINTING_TIME: Duration = Duration::from_millis(8);

/// What to export.
pub struct Request {
    pub settings: Settings,
    pub simd: SimdLevel,
    pub own_seed: u64,
    /// The settings as text, to go into the file.
    pub scene_text: String,
    pub product: Product,
    pub width: u32,
    pub destination: Destination,
}

/// How far one `export` command has come. Its workers share this with the window.
#[derive(Default)]
pub struct Progress {
    files: u32,
    files_done: AtomicU32,
    rows_done: AtomicU32,
    rows: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn new(files: usize) -> Arc<Self> {
        Arc::new(Self { files: files as u32, ..Self::default() })
    }

    /// Makes the file in hand, or else the next, fail with no trace on the disk.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// What the status line says of all the exports together. One file is written at a time.
    pub fn describe(exports: &[Arc<Self>]) -> String {
        let sum = |count: fn(&Self) -> u32| exports.iter().map(|export| count(export)).sum::<u32>();
        let (percent, done) = (sum(Self::percent), sum(|export| export.files_done.load(Relaxed)));
        match sum(|export| export.files) {
            1 => format!("exporting {percent}%"),
            files => format!("exporting {} of {files}, {percent}%", done + 1),
        }
    }

    fn percent(&self) -> u32 {
        100 * self.rows_done.load(Relaxed) / self.rows.load(Relaxed).max(1)
    }
}

/// A tile to paint, and where to send its pixels.
type Commission = (Tile, Layer, Sender<Vec<u8>>);

/// A file that is under way. Dropped before it is written, it is cancelled.
pub struct Export {
    request: Arc<Request>,
    progress: Arc<Progress>,
    /// This drops before the worker, which may be waiting for a tile.
    commissions: Receiver<Commission>,
    worker: Worker<String>,
    texture: Option<Texture<[u8; 4]>>,
    bar: ProgressBar,
    is_written: bool,
}

impl Export {
    pub fn start(demo: &Demo, request: Request, progress: Arc<Progress>) -> Result<Self> {
        let (request, (painter, commissions)) = (Arc::new(request), channel());
        let writer = Writer { request: request.clone(), progress: progress.clone(), painter };
        let worker =
            Worker::start(move || writer.request.destination.write(|file| writer.write(file)))?;

        // The bar draws itself only on a terminal. A window has its status line.
        let bar = if demo.headless { ProgressBar::new(100) } else { ProgressBar::hidden() };
        bar.set_style(ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?);
        bar.set_message(request.destination.path.display().to_string());
        Ok(Self { request, progress, commissions, worker, texture: None, bar, is_written: false })
    }

    /// Paints the tiles that are waiting, and gives what to tell the user once the file is written.
    pub fn poll(&mut self, demo: &mut Demo) -> Result<Poll<String>> {
        let (started, patience) = (Instant::now(), demo.patience().min(Duration::from_millis(1)));
        while started.elapsed() < PAINTING_TIME
            && let Ok((tile, layer, pixels)) = self.commissions.recv_timeout(patience)
        {
            let Request { settings, own_seed, .. } = &*self.request;
            if let (Some(map), None) = (&settings.texture, &self.texture) {
                self.texture = Some(map.upload(&demo.gl)?);
            }
            demo.renderer.sea_floor = settings.flat_sea().map(|sea| sea.floor);
            let look = settings.look(self.texture.as_ref());
            _ = pixels.send(demo.renderer.paint(
                &tile,
                layer,
                &look,
                settings.palette_for(*own_seed),
                *own_seed,
            )?);
        }
        self.bar.set_position(self.progress.percent().into());
        let answer = self.worker.poll(Duration::ZERO)?;
        if answer.is_ready() {
            self.is_written = true;
            self.bar.finish_and_clear();
        }
        Ok(answer)
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        if self.is_written {
            self.progress.files_done.fetch_add(1, Relaxed);
            self.progress.rows_done.store(0, Relaxed);
        } else {
            self.progress.cancel();
        }
    }
}
