//! The state that commands act on, how the planets are kept in step with it, and the one way back.

use crate::machine::{MIB, Machine};
use crate::screen::Screen;
use crate::settings::{MAX_CLOCK, Settings};
use framework::Result;
use framework::app::Requests;
use framework::console::Undo;
use framework::export::{Destination, ExportQueue, FileKind, Older};
use framework::gl::Context;
use framework::planet::Plan;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::task::Poll;
use std::time::{Duration, Instant};

/// How long a frame may spend on uploads.
const UPLOAD_TIME: Duration = Duration::from_millis(5);
/// What patches need beside themselves, in bytes.
const SHADOWS_AND_GRAIN: u64 = 18 << 20;

pub type Entry = framework::console::Entry<Demo>;
pub type Call<'a> = framework::console::Call<'a, Demo>;

/// A state to go back to: for `undo`, a command that fails, or a scene that cannot be made.
#[derive(Clone)]
pub struct Checkpoint {
    pub settings: Settings,
    pub changes: Rc<Undo<Settings>>,
    budget: u32,
}

/// The frames and the seconds so far, whether or not the clock ran.
#[derive(Default)]
pub struct Elapsed {
    pub frames: u64,
    pub seconds: f64,
    /// Set by a command that waits for frames. Without a window, there are no others.
    pub wants_frame: bool,
    /// Set by a command that waits for patches. Ground that turned under the camera would never be finished.
    pub holds_clock: bool,
    /// What this frame has spent on uploads.
    pub uploading: Duration,
}

pub struct Demo {
    pub gl: Context,
    pub settings: Settings,
    /// Shared with the checkpoints, and copied when it changes.
    pub changes: Rc<Undo<Settings>>,
    pub machine: Machine,
    pub screen: Screen,
    pub exports: ExportQueue,
    pub elapsed: Elapsed,
    pub requests: Requests,
    /// The last settings that the planets caught up with, and the last that were within the budget.
    finished: Checkpoint,
    fitted: Checkpoint,
}

impl Demo {
    pub fn new(gl: &Context, headless: bool, shaders: Option<PathBuf>) -> Result<Self> {
        let (machine, screen) = (Machine::new(headless), Screen::new(gl, shaders)?);
        let fitted = Checkpoint {
            settings: Settings::default(),
            changes: Rc::default(),
            budget: machine.budget,
        };
        Ok(Self {
            gl: gl.clone(),
            settings: Settings::default(),
            changes: Rc::default(),
            machine,
            screen,
            exports: ExportQueue::default(),
            elapsed: Elapsed::default(),
            requests: Requests::default(),
            finished: fitted.clone(),
            fitted,
        })
    }

    /// Lets one frame's time pass.
    pub fn tick(&mut self, seconds: f64) {
        self.elapsed.frames += 1;
        self.elapsed.seconds += seconds;
        if !std::mem::take(&mut self.elapsed.holds_clock) && self.settings.animate {
            self.settings.clock = (self.settings.clock + seconds).min(MAX_CLOCK);
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            settings: self.settings.clone(),
            changes: self.changes.clone(),
            budget: self.machine.budget,
        }
    }

    pub fn go_back_to(&mut self, Checkpoint { settings, changes, budget }: Checkpoint) {
        (self.settings, self.changes) = (settings, changes);
        // If the budget has been lowered since, that scene would no longer fit.
        self.machine.budget = self.machine.budget.max(budget);
    }

    /// Goes back to an older scene, at the present time.
    fn retreat_to(&mut self, mut older: Checkpoint) {
        older.settings.clock = self.settings.clock;
        self.fitted = older.clone();
        self.go_back_to(older);
    }

    pub fn plan(&self) -> Plan {
        let Settings { sphere, topology, focus, .. } = self.settings;
        Plan {
            specs: self.settings.specs(),
            sphere,
            topology,
            close_up: focus.map(|number| number - 1),
            diameter: self.settings.marble_pixels(self.machine.picture_size()),
            simd: self.machine.simd_level(),
        }
    }

    /// Refuses settings that need too much memory, and goes back to the last that fitted.
    pub fn check_budget(&mut self) -> Result<Plan> {
        let (plan, budget) = (self.plan(), self.machine.budget);
        let needed = (plan.bytes(&self.gl) as f64 / MIB).ceil();
        if needed <= f64::from(budget) {
            self.fitted = self.checkpoint();
            return Ok(plan);
        }
        self.retreat_to(self.fitted.clone());
        let (count, rings, segments) =
            (plan.specs.len(), plan.sphere.rings(), plan.sphere.segments());
        Err(format!(
            "count {count} at resolution {rings} {segments} needs {needed} MiB, and the budget is {budget}: \
             lower `count` or `resolution`, or raise `budget`. Every setting is back as it last fitted"
        )
        .into())
    }

    /// Starts the work that the settings call for, and says if all of it is done.
    pub fn follow_settings(&mut self) -> Result<Poll<()>> {
        let (plan, started) = (self.check_budget()?, Instant::now());
        let time = if self.machine.headless {
            Duration::from_millis(50)
        } else {
            UPLOAD_TIME.saturating_sub(self.elapsed.uploading)
        };
        let room = |plan: &Plan| {
            (u64::from(self.machine.budget) << 20)
                .saturating_sub(plan.bytes(&self.gl) + SHADOWS_AND_GRAIN)
        };
        let room = if plan.close_up.is_some() { room(&plan) } else { 0 };
        let progress = match self.screen.planets.follow(plan, time, self.machine.patience()) {
            Ok(Poll::Ready(())) => self.screen.follow_camera(&self.settings, &self.machine, room),
            other => other,
        };
        self.elapsed.uploading += started.elapsed();
        match &progress {
            Ok(Poll::Ready(())) => self.finished = self.checkpoint(),
            Ok(Poll::Pending) => {}
            Err(_) => self.retreat_to(self.finished.clone()),
        }
        progress.map_err(|error| format!("{error}. The scene stays as it was").into())
    }

    /// Whether the planets are those of the present settings.
    pub fn is_finished(&self) -> bool {
        self.screen.planets.holds(&self.plan())
    }

    /// Where a file may go, as things stand now.
    pub fn destination(&self, path: &Path, kind: FileKind, older: Older) -> Result<Destination> {
        let in_use = self.settings.maps().map(|map| &*map.request.path);
        self.exports.destination(path, kind, older, in_use)
    }
}
