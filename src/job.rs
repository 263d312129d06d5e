//! Work on another thread, which can be cancelled and says how far it has come. A window asks
//! about it once a frame, and never waits.

use crate::Result;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::task::Poll;
use std::thread::JoinHandle;
use std::time::Duration;

/// A thread, and the results that it gives. Dropping it cancels the work and waits for its end, so
/// that a file is never left half-written.
pub struct Job<T> {
    /// This drops before the thread is waited for, which may be waiting to send.
    results: Receiver<Result<T>>,
    progress: Arc<Progress>,
    thread: JoinOnDrop,
}

/// What the work and its owner share.
#[derive(Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
}

/// Where the work puts its results.
pub struct Outbox<T>(SyncSender<Result<T>>);

impl<T: Send + 'static> Job<T> {
    /// Starts work that gives one result.
    pub fn start(work: impl FnOnce(&Progress) -> Result<T> + Send + 'static) -> Result<Self> {
        Self::streaming(1, |progress, outbox| outbox.send(work(progress)?))
    }

    /// Starts work that gives many. It pauses while `room` of them are waiting. A panic becomes an error.
    pub fn streaming(
        room: usize,
        work: impl FnOnce(&Progress, &Outbox<T>) -> Result<()> + Send + 'static,
    ) -> Result<Self> {
        let ((sender, results), progress) = (sync_channel(room), Arc::<Progress>::default());
        let (outbox, shared) = (Outbox(sender), progress.clone());
        let thread = std::thread::Builder::new().spawn(move || {
            let outcome =
                catch_unwind(AssertUnwindSafe(|| work(&shared, &outbox))).unwrap_or_else(|panic| {
                    let message = panic
                        .downcast_ref::<String>()
                        .map(String::as_str)
                        .or(panic.downcast_ref::<&str>().copied());
                    Err(format!(
                        "a worker failed, which is a bug: {}",
                        message.unwrap_or("no message")
                    )
                    .into())
                });
            _ = outcome.map_err(|error| outbox.0.send(Err(error)));
        })?;
        Ok(Self { results, progress, thread: JoinOnDrop(Some(thread)) })
    }

    /// For work that leaves nothing behind, such as reading. Dropping it then does not wait.
    pub fn detached(mut self) -> Self {
        self.thread.0 = None;
        self
    }

    /// The next result, if it comes within this time.
    pub fn poll(&self, patience: Duration) -> Result<Poll<T>> {
        match self.results.recv_timeout(patience) {
            Ok(result) => result.map(Poll::Ready),
            Err(RecvTimeoutError::Timeout) => Ok(Poll::Pending),
            Err(RecvTimeoutError::Disconnected) => Err("the job has ended".into()),
        }
    }

    /// How far it has come, and the way to cancel it.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

struct JoinOnDrop(Option<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}

impl<T> Outbox<T> {
    /// Hands a result over. It fails once the job has been dropped.
    pub fn send(&self, result: T) -> Result<()> {
        self.0.send(Ok(result)).map_err(|_| "cancelled".into())
    }
}

impl Progress {
    /// Says how many steps the work has in all.
    pub fn set_total(&self, steps: usize) {
        self.total.store(steps, Relaxed);
    }

    /// Notes that so many more are done.
    pub fn advance(&self, steps: usize) {
        self.done.fetch_add(steps, Relaxed);
    }

    /// The share that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32
    }

    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// The work calls this between its steps. It fails once the job has been cancelled.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled.load(Relaxed) { Err("cancelled".into()) } else { Ok(()) }
    }
}
