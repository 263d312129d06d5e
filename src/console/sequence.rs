//! A line or a script that is under way, as a list of steps.

use super::script::Command;
use super::words::excerpt;
use super::{Call, Script, SyntaxError, quote};
use crate::Result;
use std::collections::VecDeque;
use std::iter::Peekable;
use std::path::PathBuf;
use std::rc::Rc;
use std::task::Poll;

/// How deep scripts may run each other.
const MAX_NESTING: usize = 16;
/// How many of the commands that were not done are named.
const MAX_NAMED: usize = 5;

/// Where a step was written.
#[derive(Clone, Default)]
pub(super) struct Origin {
    /// The script's name. A typed line has none.
    name: Option<Rc<str>>,
    pub file: Option<Rc<PathBuf>>,
    line: usize,
    /// The words of the command.
    pub words: Rc<[String]>,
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

    /// Puts the script and the line before an error. A [`SyntaxError`] brings its own line.
    pub fn locate(mut self, error: crate::Error) -> String {
        self.line = error.downcast_ref::<SyntaxError>().map_or(self.line, |error| error.line);
        match self.chain().find_map(|origin| Some((origin.name.as_ref()?, origin.line))) {
            Some((name, line)) => format!("{name}:{line}: {error}"),
            None => error.to_string(),
        }
    }
}

pub(super) type Commands = Peekable<Box<dyn Iterator<Item = Command>>>;
type Waiting<T> = Box<dyn FnMut(&mut Call<T>) -> Result<Poll<()>>>;

/// What a step waits for, which decides what may cut it short.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Awaited {
    /// Escape and closing end it.
    Time,
    /// Escape ends it.
    Reading,
    Writing,
}

pub(super) enum Work<T> {
    /// What is left of a script. It runs one command at a time.
    Run(Commands),
    Wait(Awaited, Waiting<T>),
}

pub(super) struct Step<T> {
    pub work: Work<T>,
    pub origin: Origin,
    /// Whether it keeps the cause of the step before, as what another step asked for does.
    pub shares_cause: bool,
}

impl<T> Step<T> {
    /// The step that runs a script. An empty one needs none.
    pub fn running(script: Script, within: Option<Rc<Origin>>) -> Result<Option<Self>> {
        let commands: Box<dyn Iterator<Item = Command>> = Box::new(script.commands());
        let (name, file) = (script.name.map(Rc::from), script.file.map(Rc::new));
        let origin = Origin { name, file, within, ..Origin::default() };
        let callers = || origin.chain().skip(1);
        if origin.file.is_some() && callers().any(|caller| caller.file == origin.file) {
            let name = origin.name.unwrap_or_default();
            return Err(format!("{name} is running already: a script cannot run itself").into());
        }
        if callers().count() > MAX_NESTING {
            return Err(format!("scripts may run each other up to {MAX_NESTING} deep").into());
        }
        let work = Work::Run(commands.peekable());
        Ok(Self { work, shares_cause: origin.is_nested(), origin }.if_more())
    }

    /// The step, if it has another command to run.
    pub fn if_more(mut self) -> Option<Self> {
        let Work::Run(commands) = &mut self.work else { return None };
        self.origin.line = match commands.peek()? {
            Ok(written) => written.statement.line,
            Err(mistake) => mistake.line,
        };
        Some(self)
    }

    pub fn awaits(&self, awaited: Awaited) -> bool {
        matches!(self.work, Work::Wait(what, _) if what == awaited)
    }
}

pub(super) struct Sequence<T> {
    pub steps: VecDeque<Step<T>>,
    pub cause: u64,
}

impl<T> Sequence<T> {
    /// Takes away every step but the writing that is under way.
    pub fn stop(&mut self) -> VecDeque<Step<T>> {
        let writing = self.steps.iter().take_while(|step| step.awaits(Awaited::Writing)).count();
        self.steps.split_off(writing)
    }

    /// The name of the command that it is about to start.
    pub fn next_command(&mut self) -> Option<&str> {
        let Work::Run(commands) = &mut self.steps.front_mut()?.work else { return None };
        Some(&commands.peek()?.as_ref().ok()?.statement.words[0])
    }

    /// Whether it is writing a file for a command of its own, and not for a script that it runs.
    pub fn is_writing_itself(&self) -> bool {
        let first = self.steps.front();
        first.is_some_and(|step| step.awaits(Awaited::Writing) && !step.origin.is_nested())
    }
}

/// Names the commands of steps that have been dropped, if there are any.
pub(super) fn not_done<T>(steps: impl IntoIterator<Item = Step<T>>) -> Option<String> {
    let name = |words: &[String]| {
        let words: Vec<_> = words.iter().map(|word| quote(word)).collect();
        format!("`{}`", excerpt(&words.join(" ")))
    };
    let mut names = Vec::new();
    for step in steps {
        match step.work {
            Work::Wait(..) => names.push(name(&step.origin.words)),
            Work::Run(commands) => {
                let first = commands.flatten().take(MAX_NAMED + 1);
                names.extend(first.map(|written| name(&written.statement.words)));
            }
        }
    }
    let more = if names.len() > MAX_NAMED { " and more" } else { "" };
    names.truncate(MAX_NAMED);
    (!names.is_empty()).then(|| format!("not done: {}{more}", names.join(", ")))
}
