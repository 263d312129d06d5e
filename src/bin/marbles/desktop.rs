//! What the demo takes from the user's desktop: the clipboard, a place for history, and Ctrl+C.

use crate::demo::Demo;
use etcetera::BaseStrategy;
use framework::Result;
use framework::console::{Clipboard, Console};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

static INTERRUPTED: OnceLock<Instant> = OnceLock::new();
/// Tools such as `timeout` send their signal twice, and that must not cut the clearing-up short.
const GRACE: Duration = Duration::from_secs(3);

/// Turns Ctrl+C into an orderly exit, which removes half-written files. If that hangs, another
/// Ctrl+C ends the program at once.
pub fn catch_interrupts() -> Result<()> {
    Ok(ctrlc::set_handler(|| {
        if INTERRUPTED.get_or_init(Instant::now).elapsed() > GRACE {
            std::process::exit(130);
        }
    })?)
}

pub fn was_interrupted() -> bool {
    INTERRUPTED.get().is_some()
}

pub fn connect(console: &mut Console<Demo>) {
    console.clipboard = Box::new(SystemClipboard(None));
    if let Ok(folders) = etcetera::base_strategy::choose_native_strategy() {
        let state = folders.state_dir().unwrap_or_else(|| folders.data_dir());
        console.keep_history(state.join("marbles").join("history"));
    }
}

/// Opened on first use, and then kept: on Linux, copied text lasts only as long as its owner.
struct SystemClipboard(Option<arboard::Clipboard>);

impl SystemClipboard {
    fn with<T>(
        &mut self,
        verb: &str,
        action: impl FnOnce(&mut arboard::Clipboard) -> std::result::Result<T, arboard::Error>,
    ) -> Result<T> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok);
        let result = clipboard.and_then(|clipboard| action(self.0.insert(clipboard)));
        result.map_err(|error| format!("cannot {verb}: {error}").into())
    }
}

impl Clipboard for SystemClipboard {
    fn paste(&mut self) -> Result<String> {
        self.with("paste", |clipboard| clipboard.get_text())
    }

    fn copy(&mut self, text: &str) -> Result<()> {
        self.with("copy", |clipboard| clipboard.set_text(text))
    }
}
