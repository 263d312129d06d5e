//! What the demo takes from the user's desktop: the clipboard, and a folder for what it keeps.

use crate::demo::Demo;
use etcetera::BaseStrategy;
use framework::Result;
use framework::console::{Clipboard, Console};
use std::path::PathBuf;

/// Where what is kept from run to run goes.
pub fn state_folder() -> Option<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("marbles"))
}

pub fn connect(console: &mut Console<Demo>) {
    console.clipboard = Box::new(SystemClipboard(None));
    if let Some(folder) = state_folder() {
        console.keep_history(folder.join("history"));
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
