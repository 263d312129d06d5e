//! A planet's file is written by a job, so a window stays live meanwhile. Only colours need GL:
//! the job sends those tiles back to be painted.

use super::request::Request;
use super::writer::{Message, Writer};
use crate::Result;
use crate::gl::Context;
use crate::job::{Job, Progress};
use crate::planet::FlatMap;
use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};

/// How long one poll may spend on painting tiles.
const PAINTING_TIME: Duration = Duration::from_millis(8);
/// Enough for a whole band of the widest map.
const WAITING_TILES: usize = 16;

/// A file that is under way. Dropped before it is written, it leaves no trace on the disk.
pub struct Export {
    gl: Context,
    request: Arc<Request>,
    job: Job<Message>,
    flat_map: Option<FlatMap>,
}

impl Export {
    /// Starts to write it.
    pub fn start(gl: &Context, request: Request) -> Result<Self> {
        request.spec.check()?;
        if !(4..=16384).contains(&request.width) || request.width % 2 == 1 {
            return Err(format!(
                "the width must be an even number from 4 to 16384, not {}",
                request.width
            )
            .into());
        }
        let path = request.destination.path.display();
        let (endings, ending) = (
            request.product.kind().endings(),
            request.destination.path.extension().unwrap_or_default(),
        );
        if !endings.iter().any(|own| ending.eq_ignore_ascii_case(own)) {
            return Err(
                format!("the name must end in .{}, not `{path}`", endings.join(" or .")).into()
            );
        }
        request.destination.check().map_err(|error| format!("cannot write {path}: {error}"))?;
        let request = Arc::new(request);
        let shared = request.clone();
        let job = Job::streaming(WAITING_TILES, move |progress, outbox| {
            let writer = Writer { request: &shared, progress, outbox };
            outbox.send(Message::Written(shared.destination.write(|file| writer.write(file))?))
        })?;
        Ok(Self { gl: gl.clone(), request, job, flat_map: None })
    }

    /// Paints the tiles that are waiting, which changes the bound framebuffer. Once the file is whole,
    /// it gives what to tell the user. `patience` is how long to wait for the job: in a window, not at all.
    pub fn poll(&mut self, patience: Duration) -> Result<Poll<String>> {
        let started = Instant::now();
        while started.elapsed() < PAINTING_TIME
            && let Poll::Ready(message) = self.job.poll(patience)?
        {
            let (tile, layer, pixels) = match message {
                Message::Paint(tile, layer, pixels) => (tile, layer, pixels),
                Message::Written(answer) => return Ok(Poll::Ready(answer)),
            };
            let Request { shaders, uniforms, spec, width, .. } = &*self.request;
            let flat_map = match &mut self.flat_map {
                Some(flat_map) => flat_map,
                none => none.insert(FlatMap::new(&self.gl, shaders, uniforms, spec, *width)?),
            };
            _ = pixels.send(flat_map.paint(&tile, layer)?);
        }
        Ok(Poll::Pending)
    }

    /// Polls until the file is whole.
    pub fn wait(mut self) -> Result<String> {
        loop {
            if let Poll::Ready(answer) = self.poll(Duration::from_secs(1))? {
                return Ok(answer);
            }
        }
    }

    /// How far it has come, and the way to cancel it.
    pub fn progress(&self) -> &Progress {
        self.job.progress()
    }
}
