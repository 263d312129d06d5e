//! Steps of a command that wait: for the planets, or for a file to be read.

use crate::demo::{Call, Demo};
use framework::Result;
use framework::job::Job;
use framework::world::Search;
use std::path::Path;
use std::sync::Mutex;
use std::task::Poll;

/// A step that lets the planets catch up with the settings, and then does something once.
pub fn when_settled(
    mut then: impl FnMut(&mut Call) -> Result<()>,
) -> impl FnMut(&mut Call) -> Result<Poll<()>> {
    move |call| match call.state.follow_settings()? {
        Poll::Ready(()) => then(call).map(Poll::Ready),
        Poll::Pending => {
            let Demo { elapsed, screen, machine, .. } = &mut *call.state;
            elapsed.holds_clock = !machine.headless && screen.planets.progress().is_none();
            Ok(Poll::Pending)
        }
    }
}

/// Reads on another thread, and then applies what was read. Until then the scene holds still,
/// since the rest of a script may be needed to bring it within the budget.
pub fn read_then<T: Send + 'static>(
    call: &mut Call,
    read: impl FnOnce() -> Result<T> + Send + 'static,
    apply: impl Fn(&mut Call, T) -> Result<()> + 'static,
) -> Result<()> {
    /// Escape does not wait for a read, and large maps must not pile up behind it.
    static TURN: Mutex<()> = Mutex::new(());
    let job = Job::start(|progress| {
        let _turn = TURN.lock();
        progress.check().and_then(|()| read())
    })?;
    let job = job.detached();
    call.prepare(move |call| match job.poll(call.state.machine.patience())? {
        Poll::Ready(read) => apply(call, read).map(Poll::Ready),
        Poll::Pending => Ok(Poll::Pending),
    });
    Ok(())
}

/// Where to look for the maps of a scene.
pub fn search_from(call: &Call, scene_file: Option<&Path>) -> Search {
    Search {
        scene_file: scene_file.map(Into::into),
        maps_in_use: call.state.settings.maps().cloned().collect(),
        texture_limit: call.state.gl.limits().texture_size,
    }
}
