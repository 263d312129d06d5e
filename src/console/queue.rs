//! The one queue that typing, keys and scripts all feed.
//!
//! Each line or script is a job, whose steps run in order. Scripts take turns. A typed line waits
//! for no other job, so the keys still work while a script runs.

use super::script::Command;
use super::{Call, Console, Script, Statement, SyntaxError};
use crate::Result;
use std::collections::VecDeque;
use std::iter::Peekable;
use std::path::PathBuf;
use std::rc::Rc;
use std::task::Poll;
use std::time::{Duration, Instant};

/// How deep scripts may run each other.
pub(super) const MAX_NESTING: usize = 16;
/// A long script gives way after this long, so that the window keeps drawing.
const TIME_SLICE: Duration = Duration::from_millis(8);

/// Where a step was written.
#[derive(Clone, Default)]
pub(super) struct Origin {
    /// The script's name. A typed line has none.
    name: Option<Rc<str>>,
    file: Option<Rc<PathBuf>>,
    line: usize,
    /// The command that ran that script.
    within: Option<Rc<Origin>>,
}

impl Origin {
    fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |origin| origin.within.as_deref())
    }

    pub fn is_nested(&self) -> bool {
        self.within.is_some()
    }

    fn locate(&self, error: crate::Error) -> String {
        match self.chain().find_map(|origin| Some((origin.name.as_ref()?, origin.line))) {
            Some((name, line)) => format!("{name}:{line}: {error}"),
            None => error.to_string(),
        }
    }
}

type Waiting<T> = Box<dyn FnMut(&mut Call<T>) -> Result<Poll<()>>>;

pub(super) enum Work<T> {
    /// What is left of a script. It runs one command at a time.
    Run(Peekable<Box<dyn Iterator<Item = Command>>>),
    Wait {
        poll: Waiting<T>,
        droppable: bool,
    },
}

pub(super) struct Step<T> {
    pub work: Work<T>,
    pub origin: Origin,
    /// Whether another step asked for this one.
    pub is_follow_up: bool,
}

impl<T> Step<T> {
    /// The step that runs a script. An empty one needs none.
    pub fn running(script: Script, within: Option<Rc<Origin>>) -> Result<Option<Self>> {
        let commands: Box<dyn Iterator<Item = Command>> = Box::new(script.commands());
        let (name, file) = (script.name.map(Rc::from), script.file.map(Rc::new));
        let origin = Origin { name, file, line: 0, within };
        let callers = || origin.chain().skip(1);
        if origin.file.is_some() && callers().any(|caller| caller.file == origin.file) {
            let name = origin.name.unwrap_or_default();
            return Err(format!("{name} is running already: a script cannot run itself").into());
        }
        if callers().count() > MAX_NESTING {
            return Err(format!("scripts may run each other up to {MAX_NESTING} deep").into());
        }
        let work = Work::Run(commands.peekable());
        Ok(Self { work, is_follow_up: origin.is_nested(), origin }.if_more())
    }

    /// The step, if it has another command to run.
    fn if_more(mut self) -> Option<Self> {
        let Work::Run(commands) = &mut self.work else { return None };
        let (Ok(Statement { line, .. }) | Err(SyntaxError { line, .. })) = commands.peek()?;
        self.origin.line = *line;
        Some(self)
    }
}

struct Job<T> {
    steps: VecDeque<Step<T>>,
    cause: u64,
}

impl<T> Job<T> {
    /// Drops all but the work under way that must finish, and says if there was anything to drop.
    fn stop(&mut self) -> bool {
        let keep = self
            .steps
            .iter()
            .take_while(|step| matches!(step.work, Work::Wait { droppable: false, .. }));
        let (keep, before) = (keep.count(), self.steps.len());
        self.steps.truncate(keep);
        keep < before
    }
}

pub(super) struct Queue<T> {
    /// Only the first of these is under way.
    scripts: VecDeque<Job<T>>,
    lines: VecDeque<Job<T>>,
    causes: u64,
    quitting: bool,
    gave_way: bool,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        let (scripts, lines) = Default::default();
        Self { scripts, lines, causes: 0, quitting: false, gave_way: false }
    }
}

impl<T: 'static> Console<T> {
    /// Queues a line, as if it had been typed. It does not wait for other lines.
    pub fn submit(&mut self, line: &str) {
        let job = self.job_for(Script::typed(line));
        self.queue.lines.extend(job);
    }

    /// Queues a script, to start when those that were queued before it have ended.
    pub fn enqueue(&mut self, script: Script) {
        let job = self.job_for(script);
        self.queue.scripts.extend(job);
    }

    fn job_for(&mut self, script: Script) -> Option<Job<T>> {
        let step = Step::running(script, None).map_err(|error| self.report(error)).ok()??;
        Some(Job { steps: [step].into(), cause: 0 })
    }

    /// Runs what is queued, as far as it can go for now. Call it once a frame.
    /// An error ends the line or script that it is in.
    pub fn run(&mut self, state: &mut T) {
        self.queue.gave_way = false;
        let started = Instant::now();
        while let Some(mut job) = self.queue.scripts.pop_front() {
            self.advance(&mut job, started, state);
            if !job.steps.is_empty() {
                self.queue.scripts.push_front(job);
                break;
            }
        }
        self.run_lines_from(0, state);
    }

    /// Runs a line at once, so that the very next key finds it done.
    pub(super) fn run_now(&mut self, line: &str, state: &mut T) {
        let first = self.queue.lines.len();
        self.submit(line);
        self.run_lines_from(first, state);
    }

    fn run_lines_from(&mut self, mut index: usize, state: &mut T) {
        while let Some(mut job) = self.queue.lines.remove(index) {
            self.advance(&mut job, Instant::now(), state);
            if !job.steps.is_empty() {
                self.queue.lines.insert(index, job);
                index += 1;
            }
        }
        self.update_hint(state);
    }

    /// Takes steps until the job ends, waits, or has used the time slice that began at `started`.
    fn advance(&mut self, job: &mut Job<T>, started: Instant, state: &mut T) {
        loop {
            if self.queue.quitting {
                job.stop();
            }
            let Some(mut step) = job.steps.pop_front() else { return };
            if started.elapsed() > TIME_SLICE {
                self.queue.gave_way = true;
                return job.steps.push_front(step);
            }
            if !step.is_follow_up {
                self.queue.causes += 1;
                job.cause = self.queue.causes;
            }
            match self.take_step(&mut step, job.cause, state) {
                Ok(Poll::Pending) => return job.steps.push_front(step),
                Ok(Poll::Ready(more)) => {
                    let next = more.into_iter().chain(step.if_more());
                    next.rev().for_each(|step| job.steps.push_front(step))
                }
                Err(error) => {
                    job.steps.clear();
                    self.report(step.origin.locate(error));
                }
            }
        }
    }

    /// Runs one step, and gives the steps that it asks for.
    fn take_step(
        &mut self,
        step: &mut Step<T>,
        cause: u64,
        state: &mut T,
    ) -> Result<Poll<Vec<Step<T>>>> {
        let (wrapper, mut progress) = (self.wrapper, Poll::Ready(()));
        let mut call = Call { origin: step.origin.clone(), cause, ..Call::new(state, self) };
        wrapper(&mut call, &mut |call| match &mut step.work {
            Work::Run(commands) => commands.next().map_or(Ok(()), |next| call.run(&next?.words)),
            Work::Wait { poll, .. } => poll(call).map(|polled| progress = polled),
        })?;
        Ok(progress.map(|()| call.follow_up))
    }

    /// Ends every line and script, but lets files that are being written finish.
    /// It says if there was anything to stop.
    pub fn stop(&mut self) -> bool {
        let jobs = self.queue.scripts.iter_mut().chain(&mut self.queue.lines);
        jobs.map(Job::stop).filter(|&stopped| stopped).count() > 0
    }

    /// Stops, and runs no further command.
    pub fn quit(&mut self) {
        self.queue.quitting = true;
    }

    /// Whether a script has only paused to let a frame be drawn, and has more commands ready.
    pub fn is_mid_script(&self) -> bool {
        self.queue.gave_way
    }

    /// Whether nothing is queued or waiting.
    pub fn is_idle(&self) -> bool {
        self.queue.scripts.is_empty() && self.queue.lines.is_empty()
    }

    /// Whether the user has asked to quit. Files may still be being written.
    pub fn is_quitting(&self) -> bool {
        self.queue.quitting
    }

    /// Whether the user has asked to quit, and all that had to finish has.
    pub fn has_quit(&self) -> bool {
        self.queue.quitting && self.is_idle()
    }
}
