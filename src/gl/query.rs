//! Asking the GPU what it has done. It runs behind the CPU, so answers come a frame or two late.

use super::ledger::Record;
use super::{Context, Error, Kind};
use glow::HasContext;
use std::cell::Cell;
use std::time::Duration;

/// What a [`Query`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
pub enum Measure {
    /// The samples that pass the depth and stencil tests. Without multisampling, those are pixels.
    SamplesPassed = glow::SAMPLES_PASSED,
    /// 1 if any does, and otherwise 0.
    AnySamplesPassed = glow::ANY_SAMPLES_PASSED,
    /// The points, lines and triangles that leave the last stage before the rasteriser.
    PrimitivesGenerated = glow::PRIMITIVES_GENERATED,
    /// Those of them that transform feedback writes.
    PrimitivesWritten = glow::TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN,
    /// The GPU's own time, in nanoseconds.
    TimeElapsed = glow::TIME_ELAPSED,
}

/// A query object: it measures some GL calls, and holds the answer.
pub struct Query {
    name: glow::Query,
    measure: Measure,
    /// Whether it has ended, and not begun again.
    has_ended: Cell<bool>,
    record: Record,
}

impl Query {
    /// `glGenQueries`.
    pub fn new(gl: &Context, label: &'static str, measure: Measure) -> Result<Self, Error> {
        // SAFETY: a plain call.
        let name = unsafe { gl.functions().create_query() }.map_err(Error::Driver)?;
        Ok(Self {
            name,
            measure,
            has_ended: Cell::new(false),
            record: Record::new(gl, Kind::Query, label),
        })
    }

    /// Measures what `work` has GL do, in place of the last answer: `glBeginQuery`, `glEndQuery`.
    /// Only one query of a kind can run at a time.
    pub fn measure<T, E: From<Error>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let (gl, target) = (&self.record.gl, self.measure as u32);
        // The two that count samples are of one kind.
        let kind = if self.measure == Measure::AnySamplesPassed {
            Measure::SamplesPassed
        } else {
            self.measure
        };
        if !gl.0.bindings.borrow_mut().queries.insert(kind) {
            return Err(Error::Unsuitable {
                label: self.record.label,
                rule: "a query of its kind is running already",
            }
            .into());
        }
        self.has_ended.set(false);
        // SAFETY: a plain call.
        unsafe { gl.functions().begin_query(target, self.name) };
        let result = work();
        // SAFETY: a plain call.
        unsafe { gl.functions().end_query(target) };
        self.has_ended.set(true);
        gl.0.bindings.borrow_mut().queries.remove(&kind);
        result
    }

    /// The answer, if the GPU has got that far. It never waits: `glGetQueryObject`.
    pub fn result(&self) -> Option<u64> {
        self.ask(glow::QUERY_RESULT_AVAILABLE)
            .filter(|&is_ready| is_ready != 0)
            .and_then(|_| self.wait())
    }

    /// Waits for the answer. There is none if nothing has been measured.
    pub fn wait(&self) -> Option<u64> {
        self.ask(glow::QUERY_RESULT)
    }

    fn ask(&self, question: u32) -> Option<u64> {
        // SAFETY: a plain call.
        self.has_ended.get().then(|| unsafe {
            self.record.gl.functions().get_query_parameter_u64(self.name, question)
        })
    }
}

impl Drop for Query {
    fn drop(&mut self) {
        // SAFETY: a plain call.
        unsafe { self.record.gl.functions().delete_query(self.name) }
    }
}

/// A mark in the stream of commands, which tells when the GPU has finished all before it.
pub struct Fence {
    name: glow::Fence,
    record: Record,
}

impl Fence {
    /// Sets the mark: `glFenceSync`.
    pub fn new(gl: &Context) -> Result<Self, Error> {
        // SAFETY: a plain call.
        let name = unsafe { gl.functions().fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0) }
            .map_err(Error::Driver)?;
        Ok(Self { name, record: Record::new(gl, Kind::Fence, "fence") })
    }

    /// Whether the GPU has reached it. It never waits.
    pub fn is_done(&self) -> bool {
        self.wait(Duration::ZERO)
    }

    /// Waits up to so long for the GPU to reach it, and says if it has: `glClientWaitSync`.
    pub fn wait(&self, mut limit: Duration) -> bool {
        loop {
            // glow takes nanoseconds in an `i32`.
            let step = limit.min(Duration::from_secs(2));
            // SAFETY: a plain call. Without the flush, the commands might never leave the driver.
            let status = unsafe {
                self.record.gl.functions().client_wait_sync(
                    self.name,
                    glow::SYNC_FLUSH_COMMANDS_BIT,
                    step.as_nanos() as i32,
                )
            };
            limit -= step;
            if status != glow::TIMEOUT_EXPIRED || limit.is_zero() {
                return matches!(status, glow::ALREADY_SIGNALED | glow::CONDITION_SATISFIED);
            }
        }
    }
}

impl Drop for Fence {
    fn drop(&mut self) {
        // SAFETY: a plain call.
        unsafe { self.record.gl.functions().delete_sync(self.name) }
    }
}
