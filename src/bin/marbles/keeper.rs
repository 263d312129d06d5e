//! Keeps a window's scene in a file of its own, so that `resume` can bring it back.

use crate::commands::scene_as_script;
use crate::demo::Demo;
use crate::desktop::state_folder;
use crate::settings::Settings;
use crate::worker::Worker;
use framework::Result;
use framework::console::{Call, Console};
use framework::export::write_whole;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::task::Poll;
use std::time::{Duration, Instant, SystemTime};

/// How many earlier windows are remembered.
pub const MOST_KEPT: usize = 10;
const INTERVAL: Duration = Duration::from_secs(2);

/// Windows that are open together must not share a file.
static OWN_NAME: LazyLock<String> = LazyLock::new(|| {
    let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    format!("{started}-{}.txt", std::process::id())
});

fn folder() -> Result<PathBuf> {
    Ok(state_folder().ok_or("there is no home folder")?.join("scenes"))
}

pub fn is_kept(scene: &Path) -> bool {
    folder().is_ok_and(|folder| scene.starts_with(folder))
}

/// The files of the other windows, the last first.
pub fn earlier_scenes() -> Vec<PathBuf> {
    let entries = folder().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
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

pub struct Keeper {
    /// What the file holds. A window that changes nothing writes none.
    kept: Option<Settings>,
    next_look: Instant,
    writing: Option<Worker<()>>,
    has_complained: bool,
}

impl Keeper {
    pub fn new() -> Self {
        Self { kept: None, next_look: Instant::now(), writing: None, has_complained: false }
    }

    /// Every few seconds, has a worker write the scene if it has changed.
    pub fn update(&mut self, demo: &mut Demo, console: &mut Console<Demo>) {
        let written =
            self.writing.as_ref().map_or(Ok(Poll::Ready(())), |worker| worker.poll(Duration::ZERO));
        if matches!(written, Ok(Poll::Pending)) {
            return;
        }
        self.writing = None;
        self.complain_of(written.map(drop), console);
        if Instant::now() >= self.next_look
            && demo.settings.differ_from(&self.kept.clone().unwrap_or_default())
        {
            (self.kept, self.next_look) = (Some(demo.settings.clone()), Instant::now() + INTERVAL);
            let script = scene_as_script(&mut Call::new(demo, console));
            let started =
                Worker::start(move || write(&script)).map(|worker| self.writing = Some(worker));
            self.complain_of(started, console);
        }
    }

    /// Writes the scene as it is at the end.
    pub fn finish(&mut self, demo: &mut Demo, console: &mut Console<Demo>) {
        self.writing = None;
        // A scene that is over the budget could not be resumed, so this goes back to one that fits.
        _ = demo.check_budget();
        if self.kept.is_some() || demo.settings.differ_from(&Settings::default()) {
            let script = scene_as_script(&mut Call::new(demo, console));
            self.complain_of(write(&script), console);
        }
    }

    fn complain_of(&mut self, result: Result<()>, console: &mut Console<Demo>) {
        if let Err(error) = result
            && !std::mem::replace(&mut self.has_complained, true)
        {
            console.report(format!("`resume` will not have this scene, so `save` it: {error}"));
        }
    }
}

fn write(script: &str) -> Result<()> {
    let folder = folder()?;
    std::fs::create_dir_all(&folder)
        .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    write_whole(&folder.join(&*OWN_NAME), |file| Ok(file.write_all(script.as_bytes())?))?;
    earlier_scenes().iter().skip(MOST_KEPT).for_each(|oldest| _ = std::fs::remove_file(oldest));
    Ok(())
}
