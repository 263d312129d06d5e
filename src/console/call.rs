//! What a running command can see and do.

use super::sequence::{Awaited, Commands, Origin, Step, Work};
use super::{Console, Script, Statement, Values, parse};
use crate::Result;
use std::path::Path;
use std::rc::Rc;
use std::task::Poll;

/// One run of a command.
pub struct Call<'a, T> {
    /// The program's state.
    pub state: &'a mut T,
    /// The console.
    pub console: &'a mut Console<T>,
    /// The words after the command's name.
    pub arguments: Vec<String>,
    /// A number that is the same for a command and for all that it runs in turn.
    pub cause: u64,
    pub(super) origin: Origin,
    /// What must happen before the command after this one.
    pub(super) follow_up: Vec<Step<T>>,
    /// Set by `quit`, after which nothing of its script runs.
    pub(super) is_last: bool,
    /// The commands after this one.
    pub(super) rest: Option<Commands>,
    pub(super) is_quiet: bool,
}

impl<'a, T: 'static> Call<'a, T> {
    /// A call with no arguments, for reading variables from outside a command.
    pub fn new(state: &'a mut T, console: &'a mut Console<T>) -> Self {
        Self {
            state,
            console,
            arguments: Vec::new(),
            cause: 0,
            origin: Origin::default(),
            follow_up: Vec::new(),
            is_last: false,
            rest: None,
            is_quiet: false,
        }
    }

    /// Prints to the console.
    pub fn print(&mut self, text: impl AsRef<str>) {
        self.console.print(text);
    }

    /// Prints advice, unless the command is only one line of a script that another command ran.
    pub fn remark(&mut self, text: &str) {
        if self.may_remark() {
            self.print(text);
        }
    }

    /// Whether it is inside [`Call::run_whole`], and so should do nothing that takes a further step.
    pub fn is_whole(&self) -> bool {
        self.is_quiet
    }

    /// Whether [`Call::remark`] would print.
    pub fn may_remark(&self) -> bool {
        !self.origin.is_nested() && !self.is_quiet
    }

    /// Reads an argument, if it was given. `name` is what an error calls it.
    pub fn argument<V: Values>(
        &self,
        index: usize,
        name: &str,
        values: V,
    ) -> Result<Option<V::Value>> {
        self.arguments.get(index).map(|word| parse(name, &values, word)).transpose()
    }

    /// Takes a last word such as `replace` off the arguments, unless it is one of the first `needed`.
    pub fn take_last_word(&mut self, keyword: &str, needed: usize) -> bool {
        let is_spare = self.arguments.len() > needed;
        self.arguments.pop_if(|word| is_spare && word.eq_ignore_ascii_case(keyword)).is_some()
    }

    /// Runs another command at once.
    pub fn run(&mut self, words: &[String]) -> Result<()> {
        let Some((name, arguments)) = words.split_first() else { return Ok(()) };
        let entry = self.console.entry(name)?;
        let own = std::mem::replace(&mut self.arguments, arguments.to_vec());
        let result = entry.run(self);
        self.arguments = own;
        result
    }

    /// Like [`Call::run`], with no remarks. The scripts that it includes run at once too.
    pub fn run_whole(&mut self, words: &[String]) -> Result<()> {
        let (was_quiet, earlier) =
            (std::mem::replace(&mut self.is_quiet, true), self.follow_up.len());
        let result = self.run(words).and_then(|()| {
            self.follow_up.split_off(earlier).into_iter().try_for_each(|step| match step.work {
                Work::Run(mut commands) => {
                    commands.try_for_each(|next| self.run_whole(&next?.statement.words))
                }
                Work::Wait(..) => {
                    self.follow_up.push(step);
                    Ok(())
                }
            })
        });
        self.is_quiet = was_quiet;
        result
    }

    pub(super) fn run_next_of(&mut self, commands: &mut Commands) -> Result<()> {
        let Some(written) = commands.next().transpose()? else { return Ok(()) };
        let mut words = written.statement.words;
        let is_path = words[0].starts_with("file://") || Path::new(&words[0]).is_absolute();
        if let Some(opener) = self.console.opener.filter(|_| is_path && self.origin.file.is_none())
        {
            words = vec![opener.into(), words.join(" ")];
        }
        // In a file, a comment after a whole command is just that.
        let may_be_meant = words.len() == 1 || self.origin.file.is_none();
        if let Some(word) = written.doubtful_comment.filter(|_| may_be_meant) {
            self.print(format!("`#` begins a comment. To use {word} as a value, put it in quotes"));
        }
        self.origin.words = words.into();
        let none: Box<dyn Iterator<Item = _>> = Box::new(std::iter::empty());
        self.rest = Some(std::mem::replace(commands, none.peekable()));
        let result = self.run(&self.origin.words.clone());
        *commands = self.rest.take().expect("nothing else takes it");
        result
    }

    /// Takes the next command out of this line or script, if it is wanted. So one command can
    /// stand for several. A mistake in the text is an error.
    pub fn take_next_if(
        &mut self,
        wanted: impl FnOnce(&Console<T>, &Statement) -> bool,
    ) -> Result<Option<Statement>> {
        let next = self.rest.as_mut().and_then(|rest| {
            rest.next_if(|next| {
                next.as_ref().map_or(true, |next| wanted(self.console, &next.statement))
            })
        });
        Ok(next.transpose()?.map(|written| written.statement))
    }

    /// The file that this command is written in.
    pub fn script_file(&self) -> Option<&Path> {
        self.origin.file.as_deref().map(|file| file.as_path())
    }

    /// Runs a script before the command after this one.
    pub fn include(&mut self, script: Script) -> Result<()> {
        let within = Rc::new(self.origin.clone());
        self.follow_up.extend(Step::running(script, Some(within))?);
        Ok(())
    }

    /// Holds back the rest of this line or script until `work` is ready. It is asked again on
    /// every [`Console::run`], so the program goes on meanwhile. Escape and `quit` drop it.
    pub fn wait(&mut self, work: impl FnMut(&mut Call<T>) -> Result<Poll<()>> + 'static) {
        self.add(Work::Wait(Awaited::Time, Box::new(work)));
    }

    /// Like [`Call::wait`], for reading a file. `quit` lets it finish, Escape drops it, and lines
    /// that are typed meanwhile wait for it.
    pub fn prepare(&mut self, work: impl FnMut(&mut Call<T>) -> Result<Poll<()>> + 'static) {
        self.add(Work::Wait(Awaited::Reading, Box::new(work)));
    }

    /// Like [`Call::wait`], for work that Escape and `quit` must let finish, such as writing a file.
    pub fn finish(&mut self, work: impl FnMut(&mut Call<T>) -> Result<Poll<()>> + 'static) {
        self.add(Work::Wait(Awaited::Writing, Box::new(work)));
    }

    fn add(&mut self, work: Work<T>) {
        self.follow_up.push(Step { work, origin: self.origin.clone(), shares_cause: true });
    }
}
