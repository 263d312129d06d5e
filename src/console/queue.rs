//! The one queue that typing, keys and scripts all feed.
//!
//! Each line or script is a sequence, whose steps run in order. Scripts take turns. A typed line waits
//! only for a file that is being read, so the keys still work while a script runs.

use super::sequence::{Awaited, Sequence, Step, Work, not_done};
use super::{Call, Console, Script, Tone};
use std::collections::VecDeque;
use std::task::Poll;
use std::time::{Duration, Instant};

/// A long script gives way after this long, so that the window keeps drawing.
const TIME_SLICE: Duration = Duration::from_millis(8);

/// How near the program is to its end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Running,
    /// What is queued goes on, as far as it can without waiting for time to pass.
    Closing,
    /// Only the files that are being written are finished.
    Quitting,
}

pub(super) struct Queue<T> {
    /// Only the first of these is under way.
    scripts: VecDeque<Sequence<T>>,
    lines: VecDeque<Sequence<T>>,
    causes: u64,
    /// The cause of the last press of a bound key, which its repeats share.
    key_cause: u64,
    phase: Phase,
    gave_way: bool,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        let (scripts, lines) = Default::default();
        Self { scripts, lines, causes: 0, key_cause: 0, phase: Phase::Running, gave_way: false }
    }
}

impl<T: 'static> Console<T> {
    /// Queues a line, as if it had been typed. It waits only for a file that is being read.
    pub fn submit(&mut self, line: &str) {
        let sequence = self.job_for(Script::typed(line));
        self.queue.lines.extend(sequence);
    }

    /// Queues a script, to start when those that were queued before it have ended.
    pub fn enqueue(&mut self, script: Script) {
        let sequence = self.job_for(script);
        self.queue.scripts.extend(sequence);
    }

    fn job_for(&mut self, script: Script) -> Option<Sequence<T>> {
        let step = Step::running(script, None).map_err(|error| self.report(error)).ok()??;
        Some(Sequence { steps: [step].into(), cause: 0 })
    }

    /// Runs what is queued, as far as it can go for now. Call it once a frame.
    /// An error ends the line or script that it is in.
    pub fn run(&mut self, state: &mut T) {
        self.queue.gave_way = false;
        let started = Instant::now();
        // The scripts that come later count as part of this one: what ends it early ends them too.
        let mut scripts = std::mem::take(&mut self.queue.scripts);
        while let Some(mut sequence) = scripts.pop_front() {
            self.advance(&mut sequence, &mut scripts, started, state);
            if !sequence.steps.is_empty() {
                scripts.push_front(sequence);
                break;
            }
        }
        scripts.append(&mut self.queue.scripts);
        self.queue.scripts = scripts;
        self.run_lines_from(0, state);
    }

    /// Runs a line at once, so that the very next key finds it done.
    pub fn run_now(&mut self, line: &str, state: &mut T) {
        let first = self.queue.lines.len();
        self.submit(line);
        self.run_lines_from(first, state);
    }

    /// Runs a key's line at once. All that one press does has one cause, however long it is held.
    pub(super) fn run_key(&mut self, line: &str, is_repeat: bool, state: &mut T) {
        if !is_repeat {
            self.queue.causes += 1;
            self.queue.key_cause = self.queue.causes;
        }
        let Some(mut sequence) = self.job_for(Script::typed(line)) else { return };
        (sequence.cause, sequence.steps[0].shares_cause) = (self.queue.key_cause, true);
        self.queue.lines.push_back(sequence);
        self.run_lines_from(self.queue.lines.len() - 1, state);
    }

    fn run_lines_from(&mut self, mut index: usize, state: &mut T) {
        while let Some(mut sequence) = self.queue.lines.remove(index) {
            if !self.would_overtake_a_read(&mut sequence, index) {
                self.advance(&mut sequence, &mut VecDeque::new(), Instant::now(), state);
            }
            if !sequence.steps.is_empty() {
                self.queue.lines.insert(index.min(self.queue.lines.len()), sequence);
                index += 1;
            }
        }
        self.update_hint(state);
    }

    /// What is read will change the program's state, so a line that was typed later must see that.
    /// The commands that only work the console need not.
    fn would_overtake_a_read(&self, sequence: &mut Sequence<T>, index: usize) -> bool {
        self.is_reading_before(index)
            && sequence
                .next_command()
                .is_some_and(|name| !["console", "help", "clear"].contains(&name))
    }

    fn is_reading_before(&self, index: usize) -> bool {
        let mut earlier =
            self.queue.scripts.front().into_iter().chain(self.queue.lines.range(..index));
        earlier.any(|sequence| {
            sequence.steps.front().is_some_and(|step| step.awaits(Awaited::Reading))
        })
    }

    /// Whether a command is waiting in [`Call::prepare`].
    pub fn is_reading(&self) -> bool {
        self.is_reading_before(self.queue.lines.len())
    }

    /// Takes steps until the sequence ends, waits, or has used the time slice that began at `started`.
    fn advance(
        &mut self,
        sequence: &mut Sequence<T>,
        later: &mut VecDeque<Sequence<T>>,
        started: Instant,
        state: &mut T,
    ) {
        loop {
            if self.queue.phase == Phase::Quitting {
                sequence.stop();
            }
            if sequence.steps.is_empty() {
                return;
            }
            if started.elapsed() > TIME_SLICE {
                self.queue.gave_way = true;
                return;
            }
            if self.take_step(sequence, later, state).is_pending() {
                if self.queue.phase == Phase::Closing && sequence.steps[0].awaits(Awaited::Time) {
                    let dropped = sequence
                        .steps
                        .drain(..)
                        .chain(later.drain(..).flat_map(|sequence| sequence.steps));
                    self.tell_of("closing", not_done(dropped));
                }
                return;
            }
        }
    }

    /// Runs the first step of a sequence, and puts the steps that it asks for in its place.
    fn take_step(
        &mut self,
        sequence: &mut Sequence<T>,
        later: &mut VecDeque<Sequence<T>>,
        state: &mut T,
    ) -> Poll<()> {
        let Some(mut step) = sequence.steps.pop_front() else { return Poll::Ready(()) };
        if !step.shares_cause {
            self.queue.causes += 1;
            sequence.cause = self.queue.causes;
        }
        let (wrapper, mut progress) = (self.wrapper, Poll::Ready(()));
        let mut call =
            Call { origin: step.origin.clone(), cause: sequence.cause, ..Call::new(state, self) };
        let result = wrapper(&mut call, &mut |call| match &mut step.work {
            Work::Run(commands) => call.run_next_of(commands),
            Work::Wait(_, poll) => poll(call).map(|polled| progress = polled),
        });
        let Call { follow_up, is_last, origin, .. } = call;
        if let Err(error) = result {
            let rest = not_done(step.if_more().into_iter().chain(sequence.steps.drain(..)));
            match rest.filter(|_| !self.quits_on_error) {
                Some(rest) => self.report(format!("{} ({rest})", origin.locate(error))),
                None => self.report(origin.locate(error)),
            }
        } else if is_last {
            sequence.steps.clear();
            later.clear();
        } else if progress.is_pending() {
            sequence.steps.push_front(step);
        } else {
            let next = follow_up.into_iter().chain(step.if_more());
            next.rev().for_each(|step| sequence.steps.push_front(step));
        }
        progress
    }

    fn tell_of(&mut self, reason: &str, not_done: Option<String>) {
        if let Some(not_done) = not_done {
            self.write(Tone::Error, &format!("{reason}; {not_done}"));
        }
    }

    /// Ends every line and script, and prints what is left undone. Files that are being written
    /// are finished, and so is the typed line that asked for one. It says if it stopped anything.
    pub fn stop(&mut self) -> bool {
        let lines = self.queue.lines.iter_mut().filter(|line| !line.is_writing_itself());
        let dropped = not_done(self.queue.scripts.iter_mut().chain(lines).flat_map(Sequence::stop));
        dropped.inspect(|dropped| self.print(format!("stopped; {dropped}"))).is_some()
    }

    /// Drops all that is queued, writing too, prints the reason and what is left undone, and quits.
    pub fn abandon(&mut self, reason: &str) {
        let sequences = self.queue.scripts.drain(..).chain(self.queue.lines.drain(..));
        let dropped = not_done(sequences.flat_map(|sequence| sequence.steps));
        self.tell_of(reason, dropped);
        self.quit();
    }

    /// Quits once what is queued is done. A line or script that waits for time to pass ends there,
    /// and what it leaves undone is printed.
    pub fn close(&mut self) {
        self.queue.phase = self.queue.phase.max(Phase::Closing);
    }

    /// Lets the files that are being written finish, and runs no further command.
    pub fn quit(&mut self) {
        self.queue.phase = Phase::Quitting;
    }

    /// Whether a script has only paused to let a frame be drawn, and has more commands ready.
    pub fn is_mid_script(&self) -> bool {
        self.queue.gave_way
    }

    /// Whether nothing is queued or waiting.
    pub fn is_idle(&self) -> bool {
        self.queue.scripts.is_empty() && self.queue.lines.is_empty()
    }

    /// Whether the user has asked to quit. Commands may still be running.
    pub fn is_quitting(&self) -> bool {
        self.queue.phase != Phase::Running
    }

    /// Whether the user has asked to quit, and all that had to finish has.
    pub fn has_quit(&self) -> bool {
        self.is_quitting() && self.is_idle()
    }
}
