//! The commands that every console has.

use super::{Call, Entry, Script, Switch, expand_home, help, quote, statements};
use crate::Result;
use crate::files::check_is_file;
use crate::input::Key;

pub(super) fn entries<T: 'static>() -> impl Iterator<Item = Entry<T>> {
    let entries = [
        Entry::command("help [NAME]", help::run)
            .accepts("a name, a group, or keys", &["keys"])
            .help("lists everything, or explains one name")
            .example("bind"),
        Entry::command("exec FILE", exec)
            .help("runs a script; Escape stops it")
            .example("tour.txt"),
        Entry::command("bind [KEY] [COMMAND...]", bind)
            .help("makes a key run a command, or shows what keys run")
            .example("f5 \"clear; version\""),
        Entry::command("unbind KEY", unbind).help("makes a key run nothing").example("f5"),
        Entry::command("toggle NAME", toggle)
            .help("flips a switch, or steps to a variable's next keyword")
            .example("wireframe"),
        Entry::command("reset [NAME]", reset)
            .help("puts a variable, or the whole scene, back to its default")
            .example("fontsize"),
        Entry::command("echo [WORD...]", |call| {
            call.print(call.arguments.join(" "));
            Ok(())
        })
        .help("prints its words")
        .example("hello"),
        Entry::command("clear", |call| {
            call.console.scrollback.clear();
            Ok(())
        })
        .help("empties the console"),
        Entry::command("console [SWITCH]", open)
            .choices(&Switch)
            .help("opens or closes the console"),
        Entry::variable("fontsize", 6..=72, |call| &mut call.console.font_size)
            .help("the size of the console's text, in points")
            .example("20"),
        Entry::command("quit", |call| {
            call.is_last = true;
            call.console.close();
            Ok(())
        })
        .help("ends the program, once earlier commands are done"),
    ];
    entries.into_iter().map(|entry| entry.group("console"))
}

fn exec<T: 'static>(call: &mut Call<T>) -> Result<()> {
    let path = expand_home(&call.arguments[0]);
    check_is_file(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    call.include(Script::open(&path)?)
}

fn open<T: 'static>(call: &mut Call<T>) -> Result<()> {
    let open = call.argument(0, "console", Switch)?.unwrap_or(!call.console.open);
    call.console.set_open(open);
    Ok(())
}

fn bind<T: 'static>(call: &mut Call<T>) -> Result<()> {
    let key = call.arguments.first().map(|name| name.parse()).transpose()?;
    let line = match call.arguments.get(1..).unwrap_or_default() {
        [] => None,
        // One word is a whole line, so that a key can run several commands.
        [line] => Some(line.clone()),
        words => Some(words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ")),
    };
    if let (Some(key), Some(line)) = (key, line) {
        for statement in statements(&line) {
            call.console.entry(&statement?.words[0])?;
        }
        check_way_back(call, key, &line)?;
        call.console.bind(key, &line);
        return Ok(());
    }
    let bindings =
        call.console.bindings.iter().filter(|(bound, _)| key.is_none_or(|key| key == **bound));
    let lines: Vec<_> = bindings
        .map(|(key, line)| format!("bind {} {}", quote(&key.to_string()), quote(line)))
        .collect();
    call.print(if lines.is_empty() { "nothing is bound".into() } else { lines.join("\n") });
    Ok(())
}

fn unbind<T: 'static>(call: &mut Call<T>) -> Result<()> {
    let key = call.arguments[0].parse()?;
    check_way_back(call, key, "")?;
    if call.console.bindings.remove(&key).is_none() {
        call.print("nothing was bound to that key");
    }
    Ok(())
}

/// With no key to open the console, nothing could be typed ever again.
fn check_way_back<T>(call: &Call<T>, key: Key, new_line: &str) -> Result<()> {
    let others = call
        .console
        .bindings
        .iter()
        .filter(|(other, _)| **other != key)
        .map(|(_, line)| line.as_str());
    if others.chain([new_line]).any(|line| line.to_lowercase().starts_with("console")) {
        return Ok(());
    }
    Err(format!("{key} is the last key that opens the console: bind another to `console` first")
        .into())
}

fn toggle<T: 'static>(call: &mut Call<T>) -> Result<()> {
    let entry = call.console.entry(&call.arguments[0])?;
    let value = entry.value(call).filter(|_| entry.keywords.len() > 1);
    let value =
        value.ok_or_else(|| format!("{} is not a switch or a choice of keywords", entry.name))?;
    let next = entry.keywords.iter().position(|word| *word == value).map_or(0, |index| index + 1);
    let (name, value) = (entry.name, entry.keywords[next % entry.keywords.len()]);
    call.include(Script::typed(&format!("{name} {value}; {name}")))
}

fn reset<T: 'static>(call: &mut Call<T>) -> Result<()> {
    let entries = match call.arguments.first() {
        Some(name) => vec![call.console.entry(name)?],
        None => call.console.entries().into_iter().filter(|entry| entry.is_in_scene()).collect(),
    };
    let mut script = String::new();
    for entry in entries {
        let default =
            entry.default.as_ref().ok_or_else(|| format!("{} is not a variable", entry.name))?;
        if entry.value(call).as_ref() != Some(default) {
            script += &format!("{} {default}\n", entry.name);
        }
    }
    call.include(Script::typed(&script))
}
