//! Keeps a window's scene in a file of its own, so that a later run can bring it back.

use super::desktop::Desktop;
use crate::Result;
use crate::job::Job;
use std::task::Poll;
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_secs(2);

/// Writes a scene of type `S` for [`Desktop::earlier_scenes`]. A window that keeps the default writes none.
pub struct Autosave<S> {
    desktop: Desktop,
    differ: fn(&S, &S) -> bool,
    script_of: fn(&S) -> String,
    /// What the file holds, and since when.
    kept: Option<(S, Instant)>,
    writing: Option<Job<()>>,
    has_complained: bool,
}

impl<S: Clone + Default> Autosave<S> {
    /// `differ` says whether a change is worth a file, and `script_of` gives the file's text.
    pub fn new(desktop: Desktop, differ: fn(&S, &S) -> bool, script_of: fn(&S) -> String) -> Self {
        Self { desktop, differ, script_of, kept: None, writing: None, has_complained: false }
    }

    /// Every few seconds, has a job write the scene if it has changed.
    pub fn update(&mut self, settings: &S) -> Result<()> {
        let written =
            self.writing.as_ref().map_or(Ok(Poll::Ready(())), |job| job.poll(Duration::ZERO));
        if matches!(written, Ok(Poll::Pending)) {
            return Ok(());
        }
        self.writing = None;
        self.complain_of(written.map(drop))?;
        let is_due = match &self.kept {
            Some((kept, since)) => since.elapsed() >= INTERVAL && (self.differ)(settings, kept),
            None => (self.differ)(settings, &S::default()),
        };
        if is_due {
            let (desktop, script) = (self.desktop, (self.script_of)(settings));
            self.kept = Some((settings.clone(), Instant::now()));
            self.writing = Some(Job::start(move |_| desktop.keep_scene(&script))?);
        }
        Ok(())
    }

    /// Writes the scene as it is at the end.
    pub fn finish(&mut self, settings: &S) -> Result<()> {
        self.writing = None;
        let is_wanted = self.kept.is_some() || (self.differ)(settings, &S::default());
        self.complain_of(if is_wanted {
            self.desktop.keep_scene(&(self.script_of)(settings))
        } else {
            Ok(())
        })
    }

    /// Only the first failure is an error.
    fn complain_of(&mut self, result: Result<()>) -> Result<()> {
        match result {
            Err(error) if !std::mem::replace(&mut self.has_complained, true) => {
                Err(format!("`resume` will not have this scene, so `save` it: {error}").into())
            }
            _ => Ok(()),
        }
    }
}
