//! Compiles a program again when one of its files has been saved.

use super::program::Linked;
use super::uniform_table::SavedUniforms;
use super::{Context, Error, Source};
use std::cell::RefCell;
use std::rc::{Rc, Weak};

/// Every program of a context.
#[derive(Default)]
pub(super) struct LivePrograms(RefCell<Vec<Live>>);

struct Live {
    program: Weak<RefCell<Linked>>,
    /// Its stages as they were last read, good or bad, so that each change is reported once.
    seen: Vec<Source>,
    uniforms: SavedUniforms,
}

impl LivePrograms {
    pub fn add(&self, program: &Rc<RefCell<Linked>>) {
        let mut all = self.0.borrow_mut();
        all.retain(|live| live.program.strong_count() > 0);
        let (seen, uniforms) = (program.borrow().stages.clone(), SavedUniforms::default());
        all.push(Live { program: Rc::downgrade(program), seen, uniforms });
    }
}

/// A program that has just been replaced, until the new one has shown that it can draw.
pub struct Reloaded {
    program: Weak<RefCell<Linked>>,
    older: Box<Linked>,
}

impl Reloaded {
    /// The names of its shader files.
    pub fn name(&self) -> String {
        self.older.to_string()
    }

    /// Whether the new one is still to make its first draw.
    pub fn is_untried(&self) -> bool {
        self.program.upgrade().is_some_and(|program| !program.borrow().has_drawn.get())
    }

    /// Puts the older one back.
    pub fn revert(self) {
        if let Some(program) = self.program.upgrade() {
            program.replace(*self.older);
        }
    }
}

impl Context {
    /// Compiles each program whose files have changed, and gives it the uniforms that it had.
    /// One that does not compile stays as it was. [`crate::app::run`] calls this for you.
    pub fn reload_shaders(&self) -> Vec<Result<Reloaded, Error>> {
        let reload = |Live { program, seen, uniforms }: &mut Live| {
            let current = program.upgrade()?;
            let changed =
                seen.iter_mut().filter_map(|stage| stage.reread().map(|now| *stage = now));
            (changed.count() > 0).then(|| {
                let newer =
                    Linked::new(self, seen, &current.borrow().captured, &current.borrow().inputs)?;
                current.borrow().uniforms.save(&current.borrow(), uniforms);
                newer.uniforms.restore(&newer, uniforms);
                Ok(Reloaded { program: program.clone(), older: current.replace(newer).into() })
            })
        };
        self.0.live_programs.0.borrow_mut().iter_mut().filter_map(reload).collect()
    }
}
