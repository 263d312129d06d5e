//! A row of the table that belongs to the scene. A variable's row is all that `save`, `load`,
//! `undo`, `reset` and `marble` need to know of it.

use crate::demo::{Call, Demo, Entry};
use crate::settings::{Settings, Style};
use framework::Result;
use framework::console::{OrAuto, OrOff, Values, parse};
use std::ops::RangeInclusive;
use std::path::Path;
use std::rc::Rc;

pub struct Row {
    pub entry: Entry,
    pub scope: Scope,
}

pub enum Scope {
    Command,
    /// A variable of the whole scene, with the way to print it.
    Scene(Rc<dyn Fn(&Settings) -> String>),
    /// Likewise, for one that may name a file.
    SceneFile(fn(&Settings, FileName) -> String),
    /// One that a marble may have its own value of.
    Style(Printer, Setter),
}

/// Says how to write the path of a map.
pub type FileName<'a> = &'a dyn Fn(&Path) -> String;
/// With a way to name files, it prints the value for storing.
pub type Printer = Rc<dyn Fn(&Style, Option<FileName>) -> String>;
/// It takes the marble, or none for the whole scene.
pub type Setter = Rc<dyn Fn(&mut Call, Option<usize>) -> Result<()>>;

impl Row {
    pub fn command(usage: &'static str, run: impl Fn(&mut Call) -> Result<()> + 'static) -> Self {
        Self { entry: Entry::command(usage, run), scope: Scope::Command }
    }

    /// A variable of the whole scene, in the field that `field` points to.
    pub fn scene<V: Values>(
        name: &'static str,
        values: V,
        field: fn(&mut Settings) -> &mut V::Value,
    ) -> Self {
        let values = Rc::new(values);
        let (for_printer, for_setter) = (values.clone(), values.clone());
        let set = move |call: &mut Call| {
            parse(name, &*for_setter, &call.arguments.join(" "))
                .map(|value| *field(&mut call.state.settings) = value)
        };
        Self::custom(name, move |settings| for_printer.write(field(&mut settings.clone())), set)
            .with(|entry| entry.choices(&*values))
    }

    /// One that does its own printing and parsing.
    pub fn custom(
        usage: &'static str,
        print: impl Fn(&Settings) -> String + 'static,
        set: impl Fn(&mut Call) -> Result<()> + 'static,
    ) -> Self {
        let print = Rc::new(print);
        Self {
            scope: Scope::Scene(print.clone()),
            entry: Entry::custom(usage, move |call| print(&call.state.settings), set),
        }
    }

    /// A variable of terrain or looks.
    pub fn style<V: Values<Value: Clone>>(
        name: &'static str,
        values: V,
        field: fn(&mut Style) -> &mut V::Value,
    ) -> Self {
        Self::converted(
            name,
            values,
            move |style| field(&mut style.clone()).clone(),
            move |style, value| *field(style) = value,
        )
    }

    /// One that is a number or `auto`. `off` is 0.
    pub fn amount(
        name: &'static str,
        range: RangeInclusive<f32>,
        field: fn(&mut Style) -> &mut Option<f32>,
    ) -> Self {
        let get = move |style: &Style| field(&mut style.clone()).map(Some);
        Self::converted(name, OrAuto(OrOff(range)), get, move |style, value| {
            *field(style) = value.map(Option::unwrap_or_default)
        })
    }

    /// One whose value is not a single field as it stands.
    pub fn converted<V: Values<Value: Clone>>(
        name: &'static str,
        values: V,
        get: impl Fn(&Style) -> V::Value + 'static,
        put: impl Fn(&mut Style, V::Value) + 'static,
    ) -> Self {
        let values = Rc::new(values);
        let (for_printer, for_setter) = (values.clone(), values.clone());
        let set = move |call: &mut Call, marble| {
            let value = parse(name, &*for_setter, &call.arguments.join(" "))?;
            call.state.settings.change(marble, name, |style| put(style, value.clone()))
        };
        let print: Printer = Rc::new(move |style, _| for_printer.write(&get(style)));
        Self::custom_style(name, print, Rc::new(set)).with(|entry| entry.choices(&*values))
    }

    pub fn custom_style(usage: &'static str, print: Printer, set: Setter) -> Self {
        let scope = Scope::Style(print.clone(), set.clone());
        let entry = Entry::custom(
            usage,
            move |call| print(&call.state.settings.style, None),
            move |call| set(call, None),
        );
        let name = entry.name();
        Self { entry: entry.after(move |call| note_whole_scene(call, name)), scope }
    }

    pub fn help(self, summary: &'static str, example: &'static str) -> Self {
        self.with(|entry| entry.help(summary).example(example))
    }

    pub fn accepts(self, description: &str, keywords: &[&'static str]) -> Self {
        self.with(|entry| entry.accepts(description, keywords))
    }

    pub fn after(self, more: fn(&mut Call)) -> Self {
        self.with(|entry| entry.after(more))
    }

    pub fn with(self, change: impl FnOnce(Entry) -> Entry) -> Self {
        Self { entry: change(self.entry), ..self }
    }
}

/// Somebody who has one marble before them may mean that one alone.
pub fn note_whole_scene(call: &mut Call, name: &str) {
    let Demo { settings, machine, .. } = &*call.state;
    let Some(number) = settings.focus.filter(|_| call.may_remark()) else { return };
    if settings.own.get(&number).is_some_and(|own| own.variables.contains(name)) {
        call.print(format!(
            "marble {number} keeps its own {name}. To change that, put `marble` before it"
        ));
    } else if !machine.headless && !machine.knows_of_marble {
        call.state.machine.knows_of_marble = true;
        call.print(
            "that changes every marble. To change the focused one alone, put `marble` before it",
        );
    }
}
