//! What a running command can see and do.

use super::queue::{Origin, Step, Work};
use super::{Console, Script, Values, parse};
use crate::Result;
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
        }
    }

    /// Prints to the console.
    pub fn print(&mut self, text: impl AsRef<str>) {
        self.console.print(text);
    }

    /// Prints advice, unless the command is only one line of a script that another command ran.
    pub fn remark(&mut self, text: &str) {
        if !self.origin.is_nested() {
            self.print(text);
        }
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

    /// Runs another command at once.
    pub fn run(&mut self, words: &[String]) -> Result<()> {
        let Some((name, arguments)) = words.split_first() else { return Ok(()) };
        let entry = self.console.entry(name)?;
        let own = std::mem::replace(&mut self.arguments, arguments.to_vec());
        let result = entry.run(self);
        self.arguments = own;
        result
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
        self.add(Work::Wait { poll: Box::new(work), droppable: true });
    }

    /// Like [`Call::wait`], for work that Escape and `quit` must let finish, such as writing a file.
    pub fn finish(&mut self, work: impl FnMut(&mut Call<T>) -> Result<Poll<()>> + 'static) {
        self.add(Work::Wait { poll: Box::new(work), droppable: false });
    }

    fn add(&mut self, work: Work<T>) {
        self.follow_up.push(Step { work, origin: self.origin.clone(), is_follow_up: true });
    }
}
