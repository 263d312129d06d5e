//! What a program takes from the user's desktop: the clipboard, and a folder for what it keeps.

use crate::Result;
use crate::console::{Clipboard, Console};
use crate::files::write_whole;
use etcetera::BaseStrategy;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

/// Windows that are open together must not share a file.
static OWN_NAME: LazyLock<String> = LazyLock::new(|| {
    let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    format!("{started}-{}.txt", std::process::id())
});

/// The desktop, for the program of this name. It needs the `desktop` feature.
#[derive(Clone, Copy)]
pub struct Desktop(pub &'static str);

impl Desktop {
    /// How many earlier windows are remembered.
    pub const MOST_KEPT: usize = 10;

    /// Gives a console the system's clipboard, and the lines of earlier runs.
    pub fn connect<T: 'static>(self, console: &mut Console<T>) {
        console.clipboard = Box::new(SystemClipboard(None));
        if let Ok(history) = self.place_of("history") {
            console.keep_history(history);
        }
    }

    fn place_of(self, name: &str) -> Result<PathBuf> {
        let folders = etcetera::base_strategy::choose_native_strategy()
            .map_err(|_| "there is no home folder")?;
        Ok(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join(self.0).join(name))
    }

    /// Whether this is a scene that [`super::Autosave`] wrote.
    pub fn has_kept(self, scene: &Path) -> bool {
        self.place_of("scenes").is_ok_and(|folder| scene.starts_with(folder))
    }

    /// Those of the other windows, the last first.
    pub fn earlier_scenes(self) -> Vec<PathBuf> {
        let entries =
            self.place_of("scenes").into_iter().flat_map(std::fs::read_dir).flatten().flatten();
        let is_scene = |name: &str| {
            let stem = name.strip_suffix(".txt").filter(|_| name != *OWN_NAME);
            stem.is_some_and(|stem| stem.split('-').all(|number| number.parse::<u64>().is_ok()))
        };
        let mut scenes: Vec<_> = entries
            .filter(|entry| entry.file_name().to_str().is_some_and(is_scene))
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
            .collect();
        scenes.sort();
        scenes.into_iter().rev().map(|(_, path)| path).collect()
    }

    /// Keeps this window's scene, and forgets the oldest.
    pub(super) fn keep_scene(self, script: &str) -> Result<()> {
        let folder = self.place_of("scenes")?;
        std::fs::create_dir_all(&folder)
            .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
        write_whole(&folder.join(&*OWN_NAME), |file| Ok(file.write_all(script.as_bytes())?))?;
        self.earlier_scenes()
            .iter()
            .skip(Self::MOST_KEPT)
            .for_each(|oldest| _ = std::fs::remove_file(oldest));
        Ok(())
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
