//! Exports that take turns, since one file at a time keeps every core busy.

use super::destination::{Destination, FileKind, Older, Stamp, refusal, stamp};
use super::planet::Export;
use super::request::Request;
use crate::Result;
use crate::gl::Context;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::task::Poll;
use std::time::Duration;

/// All the exports of one run. Copies are the same queue.
#[derive(Clone, Default)]
pub struct ExportQueue {
    series: Rc<RefCell<Vec<Weak<SeriesProgress>>>>,
    /// The files that have no room for a mark, as this run left them.
    raw_files: Rc<RefCell<BTreeMap<PathBuf, Stamp>>>,
}

#[derive(Default)]
struct SeriesProgress {
    files: usize,
    files_done: Cell<usize>,
    /// Of the file in hand, while it has the turn.
    percent: Cell<Option<u32>>,
    is_cancelled: Cell<bool>,
}

/// Some files that were asked for together. Dropping it ends them.
pub struct Series {
    queue: ExportQueue,
    progress: Rc<SeriesProgress>,
    export: Option<(Export, Destination)>,
}

impl ExportQueue {
    /// Adds so many files. They are written as the series is polled.
    pub fn add(&self, files: usize) -> Series {
        let (progress, mut all) =
            (Rc::new(SeriesProgress { files, ..Default::default() }), self.series.borrow_mut());
        all.retain(|other| other.strong_count() > 0);
        all.push(Rc::downgrade(&progress));
        Series { queue: self.clone(), progress, export: None }
    }

    fn under_way(&self) -> Vec<Rc<SeriesProgress>> {
        self.series.borrow().iter().filter_map(Weak::upgrade).collect()
    }

    /// Makes every series fail, and says if there was any.
    pub fn cancel(&self) -> bool {
        let all = self.under_way();
        all.iter().for_each(|series| series.is_cancelled.set(true));
        !all.is_empty()
    }

    /// How far the file in hand has come, if there is one.
    pub fn percent(&self) -> Option<u32> {
        self.under_way().iter().find_map(|series| series.percent.get())
    }

    /// What a status line can say of them all together.
    pub fn describe(&self) -> Option<String> {
        let (all, percent) = (self.under_way(), self.percent().unwrap_or(0));
        let done: usize = all.iter().map(|series| series.files_done.get()).sum();
        match all.iter().map(|series| series.files).sum() {
            0 => None,
            1 => Some(format!("exporting {percent}%")),
            files => Some(format!("exporting {} of {files}, {percent}%", done + 1)),
        }
    }

    /// A destination that has been checked. It knows the raw files of this run, and spares those that are `in_use`.
    pub fn destination<'a>(
        &self,
        path: &Path,
        kind: FileKind,
        older: Older,
        mut in_use: impl Iterator<Item = &'a Path>,
    ) -> Result<Destination> {
        let real = path.canonicalize().ok();
        let own_stamp = real.as_ref().and_then(|real| self.raw_files.borrow().get(real).copied());
        let destination = Destination { path: path.into(), kind, older, own_stamp };
        let is_read = real.is_some() && in_use.any(|other| other.canonicalize().ok() == real);
        let checked = match older {
            Older::ReplaceOwn if is_read => Err(refusal("the scene is reading it")),
            _ => destination.check(),
        };
        checked.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        Ok(destination)
    }
}

impl Series {
    /// Like [`Export::poll`], for the next file. `request` is asked for that once its turn has come.
    pub fn poll(
        &mut self,
        gl: &Context,
        patience: Duration,
        request: impl FnOnce() -> Result<Request>,
    ) -> Result<Poll<String>> {
        let is_cancelled = self.progress.is_cancelled.get();
        let Some((export, Destination { path, kind, .. })) = &mut self.export else {
            if is_cancelled {
                return Err(format!(
                    "cannot write {}: cancelled",
                    request()?.destination.path.display()
                )
                .into());
            }
            let is_anyones_turn = self.queue.percent().is_some();
            if !is_anyones_turn {
                let request = request()?;
                let destination = request.destination.clone();
                self.export = Some((Export::start(gl, request)?, destination));
                self.progress.percent.set(Some(0));
            }
            return Ok(Poll::Pending);
        };
        if is_cancelled {
            export.progress().cancel();
        }
        self.progress.percent.set(Some((100.0 * export.progress().fraction()) as u32));
        let answer = export.poll(patience)?;
        if answer.is_ready() {
            if *kind == FileKind::Raw {
                self.queue.raw_files.borrow_mut().extend(path.canonicalize().ok().zip(stamp(path)));
            }
            // Another series may have the next turn.
            self.export = None;
            self.progress.percent.set(None);
            self.progress.files_done.update(|done| done + 1);
        }
        Ok(answer)
    }
}
