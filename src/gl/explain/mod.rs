//! Finds out why a draw left no pixel.
//!
//! A query counts each draw's pixels. One that has none is run again with its writes masked off:
//! first without each test in turn (`trials.rs`), and then with its positions captured by transform
//! feedback (`positions.rs`). That needs nothing beyond OpenGL 3.3, and no debug output.

mod doubts;
mod positions;
mod report;
mod trials;

pub use report::{DrawReport, Explanation};

use super::cache::Serial;
use super::draw::Draw;
use super::program::Linked;
use super::{Context, Framebuffer, Measure, Query, log};
use glow::{COLOR_BUFFER_BIT, DEPTH_BUFFER_BIT};
use report::Cause;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_void;

/// How many of a frame's draws get how much attention.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// Those whose pixels are counted. That waits for nothing.
    pub counted: usize,
    /// Those of each program and framebuffer that are looked into, which waits for the GPU each time.
    pub examined: usize,
}

type GetQuery = unsafe extern "system" fn(u32, u32, *mut i32);

pub(super) struct Watcher {
    frame: RefCell<Option<Watch>>,
    /// For each program, a copy that captures positions, if there can be one.
    twins: RefCell<BTreeMap<Serial, Option<Linked>>>,
    /// `glGetQueryiv`, which glow lacks.
    get_query: Option<GetQuery>,
}

/// What has happened in a frame.
pub(crate) struct Watch {
    effort: Effort,
    target: Serial,
    draws: Vec<(DrawReport, Option<(Query, u64)>)>,
    unwatched: usize,
    /// By program and framebuffer.
    examined: BTreeMap<(Serial, Option<Serial>), usize>,
    /// The colour textures that have been drawn into, and the framebuffers whose depths were set.
    drawn_textures: Vec<Serial>,
    fresh_depths: Vec<Serial>,
    may_have_other_picture: bool,
    raw_calls: u64,
}

impl Watcher {
    /// # Safety
    /// The address must be null, or that of `glGetQueryiv`.
    pub unsafe fn new(address: *const c_void) -> Self {
        // SAFETY: the caller vouches for it.
        let get_query = unsafe { std::mem::transmute::<*const c_void, Option<GetQuery>>(address) };
        Self { frame: RefCell::new(None), twins: RefCell::default(), get_query }
    }
}

impl Context {
    /// Runs `draw`, and says of each draw call in it how many pixels it made and, if none, why.
    /// `target` is where the picture should end up. The picture is the same as without this.
    pub fn explain<T>(&self, target: &Framebuffer, draw: impl FnOnce() -> T) -> (T, Explanation) {
        let (result, watch) =
            self.observe(target, Effort { counted: usize::MAX, examined: usize::MAX }, draw);
        (result, watch.conclude())
    }

    pub(crate) fn observe<T>(
        &self,
        target: &Framebuffer,
        effort: Effort,
        draw: impl FnOnce() -> T,
    ) -> (T, Watch) {
        let new = || Watch {
            effort,
            target: target.serial(),
            draws: Vec::new(),
            unwatched: 0,
            examined: BTreeMap::new(),
            drawn_textures: Vec::new(),
            fresh_depths: Vec::new(),
            may_have_other_picture: false,
            raw_calls: self.raw_calls(),
        };
        let outer = self.0.watcher.frame.replace(Some(new()));
        let result = draw();
        log::unlogged(|| drop(self.0.watcher.twins.take()));
        // An outer watch has missed these draws, and must not take them for none.
        let outer = outer.map(|outer| Watch { may_have_other_picture: true, ..outer });
        let mut watch = self.0.watcher.frame.replace(outer).unwrap_or_else(new);
        // Raw calls may have drawn or copied anything.
        watch.may_have_other_picture |= watch.raw_calls != self.raw_calls();
        (result, watch)
    }

    /// Makes a draw call, under watch if there is one.
    pub(super) fn watch(&self, draw: &Draw) {
        // Taken out meanwhile, so that the calls that examine a draw are not watched themselves.
        let Some(mut watch) = self.0.watcher.frame.take() else { return draw.issue() };
        if watch.draws.len() < watch.effort.counted {
            watch.add(self, draw);
        } else {
            watch.unwatched += 1;
            draw.issue();
        }
        self.0.watcher.frame.replace(Some(watch));
    }

    /// For a backdrop, whose pixels would pass for a picture when all the rest is missing.
    pub(crate) fn unwatched<T>(&self, draw: impl FnOnce() -> T) -> T {
        let watch = self.0.watcher.frame.take();
        let result = draw();
        self.0.watcher.frame.replace(watch);
        result
    }

    pub(super) fn note_clear(&self, bits: u32) {
        // With a scissor it clears only a part, as for a picture within the picture.
        let is_whole = self.cache().switches.get(glow::SCISSOR_TEST) == Some(false);
        self.note(bits, |watch, bound| {
            let is_target = bound == watch.target;
            watch.may_have_other_picture &= !(is_whole && is_target);
            for (report, _) in watch.draws.iter_mut().filter(|_| is_whole) {
                report.is_wiped |=
                    if report.is_on_target { is_target } else { report.drawn_into == Some(bound) };
            }
        });
    }

    /// What this frame has drawn into the source counts as drawn where it is copied to.
    pub(super) fn note_blit(&self, source: Serial, bits: u32) {
        self.note(bits, |watch, bound| {
            if bound == watch.target {
                let copied =
                    watch.draws.iter_mut().filter(|(report, _)| report.drawn_into == Some(source));
                let count = copied.map(|(report, _)| report.is_on_target = true).count();
                watch.may_have_other_picture |= count == 0;
            }
        });
    }

    /// Notes that some buffers of the bound framebuffer were filled without a draw.
    fn note(&self, bits: u32, on_colours: impl FnOnce(&mut Watch, Serial)) {
        let Some(watch) = &mut *self.0.watcher.frame.borrow_mut() else { return };
        let Some(bound) = self.0.bindings.borrow().target.as_ref().map(|target| target.serial)
        else {
            return;
        };
        if bits & DEPTH_BUFFER_BIT != 0 {
            watch.fresh_depths.push(bound);
        }
        if bits & COLOR_BUFFER_BIT != 0 {
            on_colours(watch, bound);
        }
    }

    /// Whether the program is counting something itself, which more draws or a second query would spoil.
    fn is_counting(&self) -> bool {
        let is_running = |measure: Measure| {
            let (Some(get_query), mut name) = (self.0.watcher.get_query, 0) else { return true };
            // SAFETY: the function writes one number.
            unsafe { get_query(measure as u32, glow::CURRENT_QUERY, &mut name) };
            name != 0
        };
        [
            Measure::SamplesPassed,
            Measure::AnySamplesPassed,
            Measure::PrimitivesGenerated,
            Measure::PrimitivesWritten,
        ]
        .into_iter()
        .any(is_running)
    }

    /// Starts a count of the samples that pass, if the driver will.
    fn count_samples(&self, draw: impl FnOnce()) -> Option<Query> {
        let mut draw = Some(draw);
        let query = Query::new(self, "explanation", Measure::SamplesPassed).ok();
        let query = query.filter(|query| {
            query.measure(|| Ok::<_, super::Error>(draw.take().map(|draw| draw()))).is_ok()
        });
        draw.into_iter().for_each(|draw| draw());
        query
    }
}

impl Watch {
    fn add(&mut self, gl: &Context, draw: &Draw) {
        let target = gl.0.bindings.borrow().target.clone();
        let attachments =
            target.as_ref().and_then(|target| target.attachments.upgrade()).unwrap_or_default();
        let colours = || attachments.iter().filter(|attachment| !attachment.format().is_depth());
        let writes_colour = (attachments.is_empty() || colours().count() > 0)
            && gl.cache().colour_write.0 != Some([false; 4]);
        let is_later_pass = draw
            .program
            .textures()
            .any(|(texture, _)| self.drawn_textures.contains(&texture.record.serial));
        self.drawn_textures
            .extend(colours().filter_map(|attachment| Some(attachment.texture()?.record.serial)));

        let serial = target.as_ref().map(|target| target.serial);
        let mut report =
            DrawReport::new(draw, target.as_ref().map_or("window", |target| target.label));
        (report.is_on_target, report.writes_colour) = (serial == Some(self.target), writes_colour);
        report.drawn_into = serial;
        // A brush that paints into a lasting texture has nothing to draw for much of the time.
        let is_idle = !report.is_on_target && draw.primitives() == 0;
        report.is_scene = writes_colour && !is_later_pass && !is_idle;
        if gl.is_counting() {
            draw.issue();
            return self.draws.push((report, None));
        }
        let is_logging = log::is_logging();
        let count = log::unlogged(|| {
            let query = gl.count_samples(|| log::logged_if(is_logging, || draw.issue()))?;
            let examined = self.examined.entry((draw.program.record.serial, serial)).or_default();
            if *examined < self.effort.examined {
                *examined += 1;
                // A raw call may have cleared the depths.
                let has_raw_calls = self.raw_calls != gl.raw_calls();
                if query.wait() == Some(0) {
                    report.cause = Some(find_cause(
                        gl,
                        draw,
                        has_raw_calls
                            || self.fresh_depths.iter().any(|&fresh| Some(fresh) == serial),
                    ));
                }
                report.doubts = doubts::about(
                    gl,
                    draw,
                    report.cause.is_some(),
                    has_raw_calls || !self.fresh_depths.is_empty(),
                );
            }
            Some((query, gl.ask(glow::SAMPLES).max(1) as u64))
        });
        self.draws.push((report, count));
    }

    /// Collects the counts. A frame later, that waits for nothing.
    pub fn conclude(self) -> Explanation {
        let finish = |(mut report, count): (DrawReport, Option<(Query, u64)>)| {
            report.pixels =
                count.and_then(|(query, samples)| Some(query.wait()?.div_ceil(samples)));
            report
        };
        let draws = log::unlogged(|| self.draws.into_iter().map(finish).collect());
        Explanation {
            draws,
            unwatched: self.unwatched,
            may_have_other_picture: self.may_have_other_picture,
        }
    }
}

fn find_cause(gl: &Context, draw: &Draw, has_fresh_depths: bool) -> Cause {
    if draw.primitives() == 0 {
        let (vertices, instances) = (draw.range.len(), draw.instances.unwrap_or(1));
        return Cause::mistake(format!(
            "{vertices} vertices and {instances} instances make no {:?}. Check the range and the count",
            draw.primitive
        ));
    }
    trials::blame_state(gl, draw, has_fresh_depths)
        .unwrap_or_else(|| positions::blame_geometry(gl, draw))
}
