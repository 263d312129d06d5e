//! One row of the table: a command or a variable. Help, completion and checks derive from it.

use super::{Call, Values, parse};
use crate::Result;
use std::rc::Rc;

type Action<T> = Box<dyn Fn(&mut Call<T>) -> Result<()>>;
type Getter<T> = Box<dyn Fn(&mut Call<T>) -> String>;

/// A command, or a variable, which is a command that prints its value when given none.
pub struct Entry<T> {
    pub(super) name: &'static str,
    pub(super) usage: &'static str,
    pub(super) group: &'static str,
    pub(super) summary: &'static str,
    pub(super) example: &'static str,
    pub(super) accepts: String,
    pub(super) keywords: Vec<&'static str>,
    pub(super) default: Option<String>,
    in_scene: bool,
    action: Action<T>,
    getter: Option<Getter<T>>,
}

impl<T: 'static> Entry<T> {
    /// A command. `usage` is its name and arguments, such as `copy FILE [COUNT]`.
    ///
    /// The number of arguments is checked against it: `[X]` may be left out, and `X...` repeats.
    /// Tab completes paths for `FILE` and `FOLDER`, and the table's names for `NAME` and `COMMAND`.
    pub fn command(
        usage: &'static str,
        action: impl Fn(&mut Call<T>) -> Result<()> + 'static,
    ) -> Self {
        let (name, usage) = usage.split_once(' ').unwrap_or((usage, ""));
        Self {
            name,
            usage,
            group: "program",
            summary: "",
            example: "",
            accepts: String::new(),
            keywords: Vec::new(),
            default: None,
            in_scene: false,
            action: Box::new(action),
            getter: None,
        }
    }

    /// A variable that holds one of `values`, in the field that `field` points to.
    pub fn variable<V: Values>(
        name: &'static str,
        values: V,
        field: for<'a> fn(&'a mut Call<'_, T>) -> &'a mut V::Value,
    ) -> Self {
        let values = Rc::new(values);
        let (for_getter, for_setter) = (values.clone(), values.clone());
        let get = move |call: &mut Call<T>| for_getter.write(field(call));
        let set = move |call: &mut Call<T>| {
            *field(call) = parse(name, &*for_setter, &call.arguments.join(" "))?;
            Ok(())
        };
        Self::custom(name, get, set).choices(&*values)
    }

    /// A variable that does its own printing and parsing. `get` must give what `set` takes.
    pub fn custom(
        usage: &'static str,
        get: impl Fn(&mut Call<T>) -> String + 'static,
        set: impl Fn(&mut Call<T>) -> Result<()> + 'static,
    ) -> Self {
        Self { getter: Some(Box::new(get)), ..Self::command(usage, set) }
    }

    /// Says in a few words what it does.
    pub fn help(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    /// Gives arguments that show how to use it.
    pub fn example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    /// Puts it under a heading of the help.
    pub fn group(self, group: &'static str) -> Self {
        Self { group, ..self }
    }

    /// Describes its arguments, and lists the words to offer for the first.
    pub fn accepts(self, description: impl Into<String>, keywords: &[&'static str]) -> Self {
        Self { accepts: description.into(), keywords: keywords.to_vec(), ..self }
    }

    /// Like [`Entry::accepts`], for a first argument that is one of `values`.
    pub fn choices(self, values: &impl Values) -> Self {
        self.accepts(values.describe(), &values.keywords())
    }

    /// Marks a variable as part of the scene, which a bare `reset` puts back.
    pub fn in_scene(self) -> Self {
        Self { in_scene: true, ..self }
    }

    /// Adds something to do each time the command has run, or the variable has been set.
    pub fn after(self, more: impl Fn(&mut Call<T>) + 'static) -> Self {
        let action = self.action;
        Self { action: Box::new(move |call| action(call).map(|()| more(call))), ..self }
    }

    /// What users type to run it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The heading of the help that it stands under.
    pub fn group_name(&self) -> &'static str {
        self.group
    }

    /// Whether it is a variable that was marked with [`Entry::in_scene`].
    pub fn is_in_scene(&self) -> bool {
        self.in_scene && self.getter.is_some()
    }

    /// A variable's value as it would be typed. A command has none.
    pub fn value(&self, call: &mut Call<T>) -> Option<String> {
        self.getter.as_ref().map(|get| get(call))
    }

    /// Its name and arguments.
    pub(super) fn synopsis(&self) -> String {
        let usage =
            if self.usage.is_empty() && self.getter.is_some() { "VALUE" } else { self.usage };
        format!("{} {usage}", self.name).trim_end().into()
    }

    pub(super) fn run(&self, call: &mut Call<T>) -> Result<()> {
        if call.arguments.is_empty()
            && let Some(value) = self.value(call)
        {
            call.print(format!("{} {value}", self.name));
            return Ok(());
        }
        let slots = || self.usage.split_whitespace();
        let least = slots().take_while(|slot| !slot.starts_with('[')).count();
        // A plain variable says what is wrong with a second word better than a usage line would.
        let open_ended =
            self.usage.contains("...") || (self.usage.is_empty() && self.getter.is_some());
        let given = call.arguments.len();
        if given < least || (given > slots().count() && !open_ended) {
            let spaces = given > least && self.usage.contains("FILE");
            let advice = if spaces { "; put a name with spaces in quotes" } else { "" };
            return Err(format!("usage: {}{advice}", self.synopsis()).into());
        }
        (self.action)(call)
    }
}
