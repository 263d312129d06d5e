//! Work on another thread, which the window asks about once a frame.

use framework::Result;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::task::Poll;
use std::thread::JoinHandle;
use std::time::Duration;

/// A thread and the result that it will give. Dropping it waits for the thread, so that a file
/// is never left half-written.
pub struct Worker<T> {
    result: Receiver<Result<T>>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Worker<T> {
    pub fn start(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<Self> {
        let (sender, result) = channel();
        let thread =
            std::thread::Builder::new().spawn(move || _ = sender.send(without_panic(work)))?;
        Ok(Self { result, thread: Some(thread) })
    }

    /// For work that leaves nothing behind, such as reading. Dropping it then does not wait.
    pub fn detached(mut self) -> Self {
        self.thread = None;
        self
    }

    /// The result, if it comes within this time.
    pub fn poll(&self, patience: Duration) -> Result<Poll<T>> {
        match self.result.recv_timeout(patience) {
            Ok(result) => result.map(Poll::Ready),
            Err(RecvTimeoutError::Timeout) => Ok(Poll::Pending),
            Err(error) => Err(error.into()),
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Lets work of one kind run one at a time. Two that each found room could run out of it together.
#[derive(Default)]
pub struct Turns(Turn);

/// A turn lasts until its last clone is dropped.
pub type Turn = Arc<()>;

impl Turns {
    pub fn is_taken(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    pub fn take(&self) -> Option<Turn> {
        (!self.is_taken()).then(|| self.0.clone())
    }
}

/// Turns a panic into an error, which the console can show.
pub fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(format!("a worker failed, which is a bug: {}", message.unwrap_or("no message")).into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_a_detached_worker_does_not_wait_for_it() {
        let (go, told) = channel();
        drop(
            Worker::start(move || Ok(told.recv_timeout(Duration::from_secs(1800))?))
                .unwrap()
                .detached(),
        );
        assert!(go.send(()).is_ok(), "the work was over before the drop was");
    }

    #[test]
    fn a_panic_becomes_an_error_with_its_message() {
        let worker = Worker::<()>::start(|| panic!("lost {}", "marbles")).unwrap();
        let error = worker.poll(Duration::MAX).unwrap_err();
        assert!(error.to_string().contains("lost marbles"), "{error}");
    }
}
