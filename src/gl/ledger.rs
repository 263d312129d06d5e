//! Counts what the wrappers do, so that people and tests can see it.

use super::Context;
use super::cache::Serial;
use std::cell::Cell;
use std::collections::BTreeMap;

/// A kind of GL object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Vertex data or indices.
    Buffer,
    /// A VAO.
    VertexArray,
    /// Linked shaders.
    Program,
    /// An image.
    Texture,
    /// An off-screen target, or a renderbuffer of one.
    Framebuffer,
    /// A way to read textures.
    Sampler,
    /// A count or a timing.
    Query,
    /// A mark in the stream of commands.
    Fence,
}

/// The account of all the objects of one kind and label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// How many exist now.
    pub live: usize,
    /// The bytes that those hold.
    pub held: usize,
    /// The bytes sent to them since the context was made.
    pub uploaded: usize,
}

/// What a context holds and has done.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    accounts: BTreeMap<(Kind, &'static str), Usage>,
    made: Serial,
    /// Calls of `glDrawArrays`, `glDrawElements` and their instanced forms so far.
    pub draw_calls: usize,
    /// The triangles that those drew.
    pub triangles: usize,
}

impl Ledger {
    /// The sum of the accounts whose kind and label pass a test.
    pub fn total(&self, wanted: impl Fn(Kind, &str) -> bool) -> Usage {
        let accounts = self.accounts.iter().filter(|((kind, label), _)| wanted(*kind, label));
        accounts.fold(Usage::default(), |sum, (_, usage)| Usage {
            live: sum.live + usage.live,
            held: sum.held + usage.held,
            uploaded: sum.uploaded + usage.uploaded,
        })
    }

    /// Every account, by kind and label.
    pub fn accounts(&self) -> impl Iterator<Item = (Kind, &'static str, Usage)> {
        self.accounts.iter().map(|(&(kind, label), &usage)| (kind, label, usage))
    }

    /// One account.
    pub fn usage(&self, kind: Kind, label: &str) -> Usage {
        self.total(|of_kind, labelled| (of_kind, labelled) == (kind, label))
    }
}

/// One object's entry in the ledger, and its hold on the context.
pub(super) struct Record {
    pub gl: Context,
    pub label: &'static str,
    pub serial: Serial,
    kind: Kind,
    bytes: Cell<usize>,
}

impl Record {
    pub fn new(gl: &Context, kind: Kind, label: &'static str) -> Self {
        gl.0.ledger.borrow_mut().made += 1;
        let serial = gl.0.ledger.borrow().made;
        let record = Self { gl: gl.clone(), label, serial, kind, bytes: Cell::new(0) };
        record.change(|usage| usage.live += 1);
        record
    }

    /// Notes how many bytes the object holds now.
    pub fn hold(&self, bytes: usize) {
        self.change(|usage| usage.held = usage.held - self.bytes.replace(bytes) + bytes);
    }

    pub fn upload(&self, bytes: usize) {
        self.change(|usage| usage.uploaded += bytes);
    }

    fn change(&self, change: impl FnOnce(&mut Usage)) {
        change(self.gl.0.ledger.borrow_mut().accounts.entry((self.kind, self.label)).or_default());
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        self.hold(0);
        self.change(|usage| usage.live -= 1);
    }
}
