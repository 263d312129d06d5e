//! The values behind [`crate::app::Frame::variable`]. Each joins the console when it is first asked for.

use super::commands::{Change, Tools};
use crate::Result;
use crate::console::{Call, Console, Entry, Values, parse};
use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Their heading in the console's help.
pub(super) const GROUP: &str = "variables";

#[derive(Default)]
pub(in crate::app) struct Variables {
    /// Each is a `RefCell` of its own type, which its entry shares.
    values: RefCell<BTreeMap<&'static str, Rc<dyn Any>>>,
    /// The entries that the console does not have yet, or what is wrong with each.
    new: RefCell<Vec<Result<Entry<Tools>>>>,
}

impl Variables {
    pub fn get<V: Values<Value: Clone>>(
        &self,
        name: &'static str,
        default: V::Value,
        values: V,
    ) -> V::Value {
        let mut all = self.values.borrow_mut();
        let stored = all.entry(name).or_insert_with(|| {
            let value = Rc::new(RefCell::new(default.clone()));
            self.new.borrow_mut().push(entry(name, values, value.clone()));
            value
        });
        let Some(value) = stored.downcast_ref::<RefCell<V::Value>>() else {
            self.new
                .borrow_mut()
                .push(Err(format!("two variables of different types are named `{name}`").into()));
            return default;
        };
        value.borrow().clone()
    }

    pub(super) fn add_new_to(&self, console: &mut Console<Tools>, tools: &mut Tools) -> Result<()> {
        for entry in self.new.take() {
            let entry = entry?;
            if console.entry(entry.name()).is_ok() {
                return Err(format!(
                    "a variable cannot be named `{}`, which is a command of the console",
                    entry.name()
                )
                .into());
            }
            console.add(entry, tools);
        }
        Ok(())
    }
}

fn entry<V: Values>(
    name: &'static str,
    values: V,
    value: Rc<RefCell<V::Value>>,
) -> Result<Entry<Tools>> {
    if name.is_empty() || !name.chars().all(|c| c.is_lowercase() || c.is_ascii_digit() || c == '_')
    {
        return Err(format!(
            "a variable's name is lower-case letters, digits and `_`, not `{name}`"
        )
        .into());
    }
    parse(&format!("the default of `{name}`"), &values, &values.write(&value.borrow()))?;
    let shared = Rc::new((values, value));
    let (for_getter, for_setter) = (shared.clone(), shared.clone());
    let get = move |_: &mut Call<Tools>| for_getter.0.write(&for_getter.1.borrow());
    let set = move |call: &mut Call<Tools>| {
        let (values, value) = (&for_setter.0, for_setter.1.clone());
        let old = value.replace(parse(name, values, &call.arguments.join(" "))?);
        call.state.changes.push(Change::Variable(name, Box::new(move || _ = value.replace(old))));
        Ok(())
    };
    Ok(Entry::custom(name, get, set)
        .choices(&shared.0)
        .help("a variable of this program")
        .group(GROUP)
        .in_scene())
}
