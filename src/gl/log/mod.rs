//! Shows the GL calls as C would spell them.
//!
//! A driver hands out each of its functions as an address. glow is given the address of a stand-in
//! instead, which calls the real one, and writes the call down if a log is open. So the log has what
//! the driver really got, from the wrappers and from raw calls alike.

mod arguments;
mod constants;
mod functions;

pub(super) use constants::{constant_name, mode_name};
pub(super) use functions::intercept;

use super::Context;
use std::cell::{Cell, RefCell};

// A thread has one context, and the stand-ins are given nothing but GL's own arguments.
thread_local! {
    static RAW_CALLS: Cell<u64> = const { Cell::new(0) };
    static IS_LOGGING: Cell<bool> = const { Cell::new(false) };
    static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

impl Context {
    /// Starts to write down every GL call.
    pub fn start_log(&self) {
        IS_LOGGING.set(true);
    }

    /// Stops that, and gives the calls, one to a line.
    pub fn take_log(&self) -> Vec<String> {
        IS_LOGGING.set(false);
        LINES.take()
    }
}

/// For the calls that only serve a check or an explanation, and that a C program would not make.
pub(super) fn unlogged<T>(work: impl FnOnce() -> T) -> T {
    logged_if(false, work)
}

pub(super) fn is_logging() -> bool {
    IS_LOGGING.get()
}

pub(super) fn logged_if<T>(is_logging: bool, work: impl FnOnce() -> T) -> T {
    let was_logging = IS_LOGGING.replace(is_logging);
    let result = work();
    IS_LOGGING.set(was_logging);
    result
}

/// Adds a comment to the last call, to say what one of its numbers stands for.
pub(super) fn annotate(name: impl std::fmt::Display) {
    if IS_LOGGING.get() {
        LINES
            .with_borrow_mut(|lines| lines.last_mut().map(|line| *line += &format!("  // {name}")));
    }
}

pub(super) fn raw_calls() -> u64 {
    RAW_CALLS.get()
}

pub(super) fn count_raw_call() {
    RAW_CALLS.set(RAW_CALLS.get() + 1);
}

/// For a new context.
pub(super) fn reset() {
    RAW_CALLS.set(0);
    IS_LOGGING.set(false);
    LINES.take();
}

/// What a call gives back follows it as a comment.
fn write(name: &str, arguments: &[String], results: &[Option<String>]) {
    let results: Vec<_> = results.iter().flatten().map(String::as_str).collect();
    let comment =
        if results.is_empty() { String::new() } else { format!("  // {}", results.join(", ")) };
    LINES
        .with_borrow_mut(|lines| lines.push(format!("{name}({});{comment}", arguments.join(", "))));
}
