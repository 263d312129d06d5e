//! The little that must be read from GLSL text, because the driver forgets what a shader declares
//! and does not use.

use crate::gl::program::Linked;
use crate::gl::shader::Shader;
use crate::gl::uniform_table::Slot;
use crate::gl::{Context, Error, Source, log};
use std::collections::BTreeSet;

/// With no `#version` a driver takes the text for GLSL 1.10, and complains of all the wrong things.
pub(in crate::gl) fn source(source: &Source) -> Result<(), Error> {
    if let Some((line, name)) = source.missing_includes().pop() {
        let problem = format!(
            "there is no file `{name}` to include: name it after this one in `include_shader!`"
        );
        return Err(Error::Include { file: source.name().into(), line, problem });
    }
    let is_first = without_comments(&source.text())
        .trim_start()
        .strip_prefix('#')
        .is_some_and(|rest| rest.trim_start().starts_with("version"));
    if is_first { Ok(()) } else { Err(Error::NoVersion(source.name().into())) }
}

/// For a name that the program has no uniform for: it is no mistake if the driver has only dropped it.
pub(in crate::gl) fn is_declared(program: &Linked, name: &str) -> Result<(), Error> {
    if program.uniforms.dropped.borrow().iter().any(|dropped| dropped == name) {
        return Ok(());
    }
    let blocks = &program.uniforms.blocks;
    if let Some(block) =
        blocks.iter().find(|block| block.members.iter().any(|member| member.name == name))
    {
        return Err(Error::InBlock {
            program: program.to_string(),
            name: name.into(),
            block: block.name.clone(),
        });
    }
    let mut declaring = program
        .stages
        .iter()
        .filter(|stage| declared(stage, "uniform").iter().any(|(other, _)| other == stem(name)));
    let is_part =
        |slot: &Slot| slot.name.strip_prefix(name).is_some_and(|rest| rest.starts_with(['[', '.']));
    if !program.uniforms.slots.iter().any(is_part)
        && declaring.any(|stage| name == stem(name) || can_use(&program.record.gl, stage, name))
    {
        program.uniforms.dropped.borrow_mut().push(name.into());
        return Ok(());
    }
    Err(Error::UnknownUniform {
        program: program.to_string(),
        name: name.into(),
        declared: names_to_offer(program, name),
    })
}

/// `lights`, of `lights[1].colour`.
fn stem(name: &str) -> &str {
    name.split(['[', '.']).next().unwrap_or(name)
}

/// Whether an element or a member exists is for the driver to say: it is given a line that uses it.
fn can_use(gl: &Context, stage: &Source, name: &str) -> bool {
    let trial =
        Source::new(stage.name(), &format!("{}\nvoid uses_the_name() {{ {name}; }}", stage.text()));
    name.chars().all(|c| c.is_alphanumeric() || "_[].".contains(c))
        && log::unlogged(|| Shader::compile(gl, &trial).is_ok())
}

/// The parts of the same array or struct, or else every uniform.
fn names_to_offer(program: &Linked, name: &str) -> String {
    let spell = |slot: &Slot| {
        if slot.is_array {
            format!("{}[0] to [{}]", slot.name, slot.elements.len() - 1)
        } else {
            slot.name.clone()
        }
    };
    let mut names: BTreeSet<_> = program
        .uniforms
        .slots
        .iter()
        .filter(|slot| stem(&slot.name) == stem(name))
        .map(spell)
        .collect();
    if names.is_empty() {
        names.extend(
            program
                .stages
                .iter()
                .flat_map(|stage| declared(stage, "uniform"))
                .map(|(name, _)| name),
        );
    }
    if names.is_empty() { "none".into() } else { Vec::from_iter(names).join(", ") }
}

/// A uniform that was never set is zero, which is seldom meant.
pub(super) fn all_are_set(program: &Linked) -> Result<(), Error> {
    let uniforms: Vec<_> =
        program.stages.iter().flat_map(|stage| declared(stage, "uniform")).collect();
    for slot in &program.uniforms.slots {
        let (name, stem) = (&slot.name, stem(&slot.name));
        let is_set_by_raw_call = |index| {
            program.record.gl.raw_calls() > 0
                && slot.read(program, index).iter().any(|&word| word != 0)
        };
        let unset = (0..slot.elements.len()).find(|&index| {
            slot.elements[index].given.get().is_none() && !is_set_by_raw_call(index)
        });
        let Some(index) = unset.filter(|_| !uniforms.contains(&(stem.into(), true))) else {
            continue;
        };
        // Drivers keep every member of a struct that has one in use.
        let is_other_uniform =
            |word: &str| word != stem && uniforms.iter().any(|(other, _)| other == word);
        let is_read = |member| {
            let is_use = |three: &[String]| {
                three[1] == "." && three[2] == member && !is_other_uniform(&three[0])
            };
            program.stages.iter().any(|stage| tokens(stage).windows(3).any(is_use))
        };
        if name.rsplit_once('.').is_none_or(|(_, member)| is_read(member)) {
            return Err(Error::UnsetUniform {
                program: program.to_string(),
                name: slot.element_name(index),
            });
        }
    }
    Ok(())
}

/// Some drivers link a stage whose `in` has no `out` before it, and feed it zeros.
pub(in crate::gl) fn unfed_input(stages: &[Source]) -> Option<String> {
    let mut stages: Vec<_> = stages.iter().collect();
    stages.sort_by_key(|source| source.stage().ok());
    // Which lines count after the preprocessor is for the driver to say.
    stages.windows(2).filter(|pair| !pair[1].text().contains("#if")).find_map(|pair| {
        let (outputs, words) = (declared(pair[0], "out"), tokens(pair[1]));
        let is_used = |name: &String| words.iter().filter(|word| *word == name).count() > 1;
        let (name, _) = declared(pair[1], "in")
            .into_iter()
            .find(|input| !outputs.contains(input) && is_used(&input.0))?;
        Some(format!("{} reads `{name}`, which {} does not write", pair[1].name(), pair[0].name()))
    })
}

/// The names that a shader declares as `uniform`, `in` or `out`, and whether each has a starting value.
fn declared(source: &Source, qualifier: &str) -> Vec<(String, bool)> {
    let (mut found, mut depth) = (Vec::new(), 0);
    // Without what stands in brackets, `layout(...) uniform float a = f(1, 2), b[3];` is
    // `layout uniform float a = f , b ;`.
    let outermost = tokens(source).into_iter().filter_map(|token| {
        let was_outside = depth == 0;
        depth += i32::from("([{".contains(&token)) - i32::from(")]}".contains(&token));
        (was_outside && !"([".contains(&token)).then_some(token)
    });
    for statement in outermost.collect::<Vec<_>>().split(|token| token == ";" || token == "{") {
        let after_qualifier = statement
            .iter()
            .position(|token| token == qualifier)
            .map_or(&[][..], |at| &statement[at + 1..]);
        for declarator in after_qualifier.split(|token| token == ",") {
            let name = declarator.iter().take_while(|token| *token != "=").last();
            found.extend(
                name.map(|name| (name.clone(), declarator.iter().any(|token| token == "="))),
            );
        }
    }
    found
}

/// The words, and each other character by itself. Comments and the preprocessor's lines are left out.
fn tokens(source: &Source) -> Vec<String> {
    let is_in_word = |c: &char| c.is_alphanumeric() || *c == '_';
    let code = without_comments(&source.text());
    let lines = code.lines().filter(|line| !line.trim_start().starts_with('#'));
    let characters: Vec<_> = lines.flat_map(|line| line.chars().chain([' '])).collect();
    characters
        .chunk_by(|a, b| is_in_word(a) && is_in_word(b))
        .filter(|token| !token[0].is_whitespace())
        .map(String::from_iter)
        .collect()
}

fn without_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(start) = [text.find("//"), text.find("/*")].into_iter().flatten().min() {
        let (end, gap) = if text[start..].starts_with("//") { ("\n", "\n") } else { ("*/", " ") };
        code.extend([&text[..start], gap]);
        text = text[start + 2..].split_once(end).map_or("", |(_, after)| after);
    }
    code + text
}
