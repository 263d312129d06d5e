//! Turns Ctrl+C, and the system's other requests to end, into something that a program can ask about.

use crate::Result;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

static RECEIVED: OnceLock<Instant> = OnceLock::new();
/// Tools such as `timeout` send their signal twice, and that must not cut the clearing-up short.
const GRACE: Duration = Duration::from_secs(3);

/// From now on, a signal only sets [`was_interrupted`], so that the program can clear up. If that
/// hangs, another ends it at once. A signal that is being ignored, as under `nohup`, stays ignored.
pub fn catch_interrupts() -> Result<()> {
    #[cfg(unix)]
    let ignored =
        [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].map(|signal| (signal, ignore(signal)));
    ctrlc::set_handler(|| {
        if RECEIVED.get_or_init(Instant::now).elapsed() > GRACE {
            std::process::exit(130);
        }
    })?;
    #[cfg(unix)]
    for (signal, _) in ignored.into_iter().filter(|&(_, was_ignored)| was_ignored) {
        ignore(signal);
    }
    Ok(())
}

/// Ignores a signal, and says if it was ignored already.
#[cfg(unix)]
fn ignore(signal: libc::c_int) -> bool {
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(signal, libc::SIG_IGN) == libc::SIG_IGN }
}

/// Whether a signal has asked the program to end.
pub fn was_interrupted() -> bool {
    RECEIVED.get().is_some()
}
