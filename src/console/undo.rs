//! What each command did to a program's state, so that it can be taken back and made again.

use std::collections::VecDeque;
use std::rc::Rc;

const MAX_STEPS: usize = 1000;

/// Undo or redo.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// Undo.
    Back,
    /// Redo.
    Forward,
}

#[derive(Clone)]
struct UndoStep<S> {
    before: S,
    after: S,
    cause: u64,
    flags: u32,
}

/// The last thousand steps of a state `S`. Copies share their steps.
#[derive(Clone, Default)]
pub struct Undo<S> {
    done: VecDeque<Rc<UndoStep<S>>>,
    undone: Vec<Rc<UndoStep<S>>>,
    /// The parts of the last step. An `undo` inside a script takes back one of those.
    parts: VecDeque<Rc<UndoStep<S>>>,
}

impl<S: Clone> Undo<S> {
    /// Notes a change. Those of one [`super::Call::cause`], such as the lines of a script, make
    /// one step. The flags are the program's own, and a step has those of all its changes.
    pub fn record(&mut self, before: S, after: S, cause: u64, flags: u32) {
        self.add(Rc::new(UndoStep { before, after, cause, flags }));
        self.undone.clear();
    }

    fn add(&mut self, part: Rc<UndoStep<S>>) {
        match self.done.back_mut().filter(|step| step.cause == part.cause).map(Rc::make_mut) {
            Some(step) => (step.after, step.flags) = (part.after.clone(), step.flags | part.flags),
            None => {
                self.done.push_back(part.clone());
                self.parts.clear();
            }
        }
        self.parts.push_back(part);
        for list in [&mut self.done, &mut self.parts] {
            list.drain(..list.len().saturating_sub(MAX_STEPS));
        }
    }

    /// Whether an `undo` of this cause is inside the script that made the last step.
    fn is_inside(&self, cause: u64) -> bool {
        self.parts.len() > 1 && self.parts[0].cause == cause
    }

    /// The state that the next step this way leads to, if there is one.
    pub fn next(&self, way: Way, cause: u64) -> Option<&S> {
        match way {
            Way::Back if self.is_inside(cause) => Some(&self.parts.back()?.before),
            Way::Back => Some(&self.done.back()?.before),
            Way::Forward => Some(&self.undone.last()?.after),
        }
    }

    /// Takes that step, and gives the state and the step's flags.
    pub fn go(&mut self, way: Way, cause: u64) -> Option<(S, u32)> {
        let goal = self.next(way, cause)?.clone();
        let step = match way {
            Way::Back if self.is_inside(cause) => {
                Rc::make_mut(self.done.back_mut()?).after = goal.clone();
                self.parts.pop_back()?
            }
            Way::Back => {
                self.parts.clear();
                self.done.pop_back()?
            }
            Way::Forward => self.undone.pop()?,
        };
        let flags = step.flags;
        match way {
            Way::Back => self.undone.push(step),
            Way::Forward => self.add(step),
        }
        Some((goal, flags))
    }

    /// The states that undo can reach, the newest first. Many come more than once.
    pub fn states(&self) -> impl Iterator<Item = &S> {
        let steps = self.parts.iter().rev().chain(self.done.iter().rev());
        steps.flat_map(|step| [&step.after, &step.before])
    }

    /// Changes the remembered states that `is_concerned` picks, and perhaps others.
    pub fn edit(&mut self, is_concerned: impl Fn(&S) -> bool, change: impl Fn(&mut S)) {
        let steps = self.done.iter_mut().chain(&mut self.undone).chain(&mut self.parts);
        for step in steps.filter(|step| is_concerned(&step.before) || is_concerned(&step.after)) {
            let UndoStep { before, after, .. } = Rc::make_mut(step);
            [before, after].into_iter().for_each(&change);
        }
    }
}
