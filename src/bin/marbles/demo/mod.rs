//! The state that commands act on, and how the scene is kept in step with it.

mod drawing;

use crate::destination::Stamp;
use crate::export::Progress;
use crate::layout::Layout;
use crate::live_shaders::LiveShaders;
use crate::scene::{Plan, Scene};
use crate::settings::{MAX_CLOCK, Settings};
use crate::undo::Changes;
use crate::viewpoint::{Glide, Viewpoint};
use crate::worker::Turns;
use framework::Result;
use framework::app::Requests;
use framework::gl::{Context, Framebuffer};
use framework::noise::SimdLevel;
use framework::planet::Renderer;
use framework::shaders::ShaderFiles;
use framework::text::Overlay;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Weak};
use std::task::Poll;
use std::time::Duration;

pub const DEFAULT_SIZE: [u32; 2] = [1280, 720];
pub const MIB: f64 = (1 << 20) as f64;

/// A good state to go back to.
#[derive(Clone)]
struct Checkpoint {
    settings: Settings,
    budget: u32,
    changes: Rc<Changes>,
}

pub struct Demo {
    pub gl: Context,
    pub headless: bool,
    pub settings: Settings,
    /// Shared with the checkpoints, and copied when it changes.
    pub changes: Rc<Changes>,
    pub scene: Scene,
    pub glide: Glide,
    pub renderer: Renderer,
    pub exports: Vec<Weak<Progress>>,
    pub raw_exports: BTreeMap<PathBuf, Stamp>,
    pub shaders: LiveShaders,
    /// For the commands that read a map, and for those that export a file.
    pub reading: Turns,
    pub writing: Turns,

    // These describe the machine, and not the scene.
    pub simd: Option<SimdLevel>,
    pub budget: u32,
    pub size: [u32; 2],
    pub scale: f32,
    /// With none, outlines are smoothed where that is cheap.
    pub antialias: Option<bool>,
    pub hud: bool,
    pub hints: bool,
    /// Whether an earlier window had left a scene when this one opened.
    pub can_resume: bool,

    /// The frames and the seconds so far, whether or not the clock ran.
    pub frames: u64,
    pub seconds: f64,
    /// Set by a command that waits for frames. Without a window, there are no others.
    pub wants_frame: bool,
    pub requests: Requests,
    /// The triangles of the marbles in the last frame.
    pub triangles: usize,

    /// The last settings that the scene caught up with, and the last that were within the budget.
    finished: Checkpoint,
    fitted: Checkpoint,
    layout: Layout,
    overlay: Option<Overlay>,
    multisampled: Option<Framebuffer>,
    frame_seconds: f64,
}

impl Demo {
    pub fn new(gl: &Context, headless: bool, shaders: LiveShaders) -> Result<Self> {
        let settings = Settings::default();
        let start = Checkpoint { settings: settings.clone(), budget: 2048, changes: Rc::default() };
        Ok(Self {
            gl: gl.clone(),
            headless,
            changes: Rc::default(),
            scene: Scene::new(gl)?,
            glide: Glide::new(),
            exports: Vec::new(),
            raw_exports: BTreeMap::new(),
            shaders,
            reading: Turns::default(),
            writing: Turns::default(),
            simd: None,
            budget: start.budget,
            size: DEFAULT_SIZE,
            scale: 1.0,
            antialias: None,
            hud: false,
            hints: true,
            can_resume: false,
            frames: 0,
            seconds: 0.0,
            wants_frame: false,
            requests: Requests::default(),
            finished: start.clone(),
            fitted: start,
            layout: Layout::new(settings.count),
            renderer: Renderer::new(gl, &ShaderFiles::default())?,
            overlay: None,
            multisampled: None,
            frame_seconds: 1.0 / 60.0,
            triangles: 0,
            settings,
        })
    }

    /// Lets one frame's time pass.
    pub fn tick(&mut self, seconds: f64) {
        self.frames += 1;
        self.seconds += seconds;
        if self.settings.animate {
            self.settings.clock = (self.settings.clock + seconds).min(MAX_CLOCK);
        }
    }

    /// How long a command may wait for a worker before it gives way. A window never waits.
    pub fn patience(&self) -> Duration {
        Duration::from_millis(if self.headless { 50 } else { 0 })
    }

    fn exports_under_way(&self) -> Vec<Arc<Progress>> {
        self.exports.iter().filter_map(Weak::upgrade).collect()
    }

    /// Cancels every export, and says if there was any.
    pub fn cancel_exports(&self) -> bool {
        let exports = self.exports_under_way();
        exports.iter().for_each(|export| export.cancel());
        !exports.is_empty()
    }

    pub fn simd_level(&self) -> SimdLevel {
        self.simd.unwrap_or_else(SimdLevel::best)
    }

    pub fn plan(&self) -> Plan {
        Plan::new(&self.settings, self.simd_level(), self.gl.limits().texture_size)
    }

    /// Refuses settings that need too much memory, and goes back to the last that fitted.
    pub fn check_budget(&mut self) -> Result<()> {
        self.affordable_plan().map(drop)
    }

    fn affordable_plan(&mut self) -> Result<Plan> {
        let plan = self.plan();
        let (needed, budget) = ((plan.bytes() as f64 / MIB).ceil(), self.budget);
        if needed <= f64::from(budget) {
            self.fitted = self.checkpoint();
            return Ok(plan);
        }
        let Settings { count, sphere, .. } = self.settings;
        self.go_back_to(self.fitted.clone());
        let (rings, segments) = (sphere.rings(), sphere.segments());
        Err(format!(
            "count {count} at resolution {rings} {segments} needs {needed} MiB, and the budget is {budget}: \
             lower `count` or `resolution`, or raise `budget`. Every setting is back as it last fitted"
        )
        .into())
    }

    /// Starts the work that the settings call for, and says if all of it is done.
    pub fn follow_settings(&mut self) -> Result<Poll<()>> {
        let plan = self.affordable_plan()?;
        let progress = self.scene.follow(plan, self.patience());
        match &progress {
            Ok(Poll::Ready(())) => self.finished = self.checkpoint(),
            Ok(Poll::Pending) => {}
            Err(_) => self.go_back_to(self.finished.clone()),
        }
        progress.map_err(|error| format!("{error}. The scene stays as it was").into())
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            settings: self.settings.clone(),
            budget: self.budget,
            changes: self.changes.clone(),
        }
    }

    fn go_back_to(&mut self, checkpoint: Checkpoint) {
        self.changes = checkpoint.changes.clone();
        self.settings = Settings { clock: self.settings.clock, ..checkpoint.settings.clone() };
        self.budget = self.budget.max(checkpoint.budget);
        self.fitted = checkpoint;
    }

    pub fn layout(&mut self) -> &Layout {
        if self.layout.places.len() != self.settings.count {
            self.layout = Layout::new(self.settings.count);
        }
        &self.layout
    }

    /// The viewpoint that the settings ask for, with any glide ended.
    pub fn viewpoint(&mut self, size: [u32; 2]) -> Viewpoint {
        self.layout();
        Viewpoint::new(&self.settings, &self.layout, size)
    }
}
