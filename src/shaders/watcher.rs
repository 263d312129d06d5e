//! Watches a folder of shaders, so that saving one changes the picture.

use super::files::ShaderFiles;
use crate::Result;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(150);

/// Tells when the files in a copy of `shaders/` have changed.
pub struct ShaderWatcher {
    folder: Option<PathBuf>,
    /// What the last look found, good or bad, so that each change is reported once.
    seen: std::result::Result<ShaderFiles, String>,
    looked: Instant,
}

impl ShaderWatcher {
    /// Watches the folder that was asked for, or else that of the checkout that this runs from.
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder: folder.or_else(checkout_folder),
            seen: Ok(ShaderFiles::default()),
            looked: Instant::now(),
        }
    }

    /// The files as they are now.
    pub fn read(&self) -> Result<ShaderFiles> {
        let folder = self
            .folder
            .as_ref()
            .ok_or("the shaders are built in: start with --shaders FOLDER to edit them")?;
        ShaderFiles::read(folder)
    }

    /// Whether it is time for another look.
    pub fn is_due(&self) -> bool {
        self.looked.elapsed() > INTERVAL
    }

    /// Whether the files differ from the last look. They are small, so it compares their text.
    pub fn have_changed(&mut self) -> bool {
        self.looked = Instant::now();
        self.folder.is_some() && {
            let now = self.read().map_err(|error| error.to_string());
            std::mem::replace(&mut self.seen, now) != self.seen
        }
    }
}

fn checkout_folder() -> Option<PathBuf> {
    // `cargo run` says where the checkout is. Run directly, the program lies in its `target/release`.
    let by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let by_place = std::env::current_exe()
        .ok()
        .and_then(|program| Some(program.ancestors().nth(3)?.to_owned()));
    by_cargo
        .into_iter()
        .chain(by_place)
        .map(|root| root.join("shaders"))
        .find(|folder| folder.join("planet.frag").is_file())
}
