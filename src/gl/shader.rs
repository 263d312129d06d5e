//! GLSL text, and compiling one stage of it.

use super::{Context, Error};
use glow::HasContext;

/// The text of a shader, with the file and line that each line came from.
///
/// The name's ending gives the stage: `.vert`, `.geom` or `.frag`.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) name: String,
    lines: Vec<Line>,
}

#[derive(Clone, Debug)]
struct Line {
    file: String,
    number: usize,
    text: String,
}

/// Embeds a shader file, named relative to the Rust file that uses it, as a [`Source`].
#[macro_export]
macro_rules! include_shader {
    ($file:literal) => {
        $crate::gl::Source::new($file, include_str!($file))
    };
}

impl Source {
    /// A shader with the name that its errors will show.
    pub fn new(name: &str, text: &str) -> Self {
        let line = |(index, text): (usize, &str)| Line {
            file: name.into(),
            number: index + 1,
            text: text.into(),
        };
        Self { name: name.into(), lines: text.lines().enumerate().map(line).collect() }
    }

    /// GLSL has no `#include "file"`, so this replaces each such line with the text that `find`
    /// gives for the name. An included file cannot include another.
    pub fn with_includes<'a>(self, find: impl Fn(&str) -> Option<&'a str>) -> Result<Self, Error> {
        let mut lines = Vec::new();
        for line in self.lines {
            let Some(rest) = line.text.trim().strip_prefix("#include") else {
                lines.push(line);
                continue;
            };
            let name = rest.split('"').nth(1).unwrap_or(rest.trim());
            let Some(text) = find(name) else {
                let problem = format!("there is no file `{name}` to include");
                return Err(Error::Include { file: line.file, line: line.number, problem });
            };
            lines.extend(Self::new(name, text).lines);
        }
        Ok(Self { lines, ..self })
    }

    /// Adds `#define NAME` below the `#version` line, to choose a variant of the shader.
    pub fn with_define(mut self, name: &str) -> Self {
        if let Some(at) = self.lines.iter().position(|line| line.text.contains("#version")) {
            let define = Line { text: format!("#define {name}"), ..self.lines[at].clone() };
            self.lines.insert(at + 1, define);
        }
        self
    }

    /// The text as the driver gets it.
    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [&line.text, "\n"]).collect()
    }

    /// The text without its comments.
    pub(super) fn code(&self) -> String {
        let (text, mut code) = (self.text(), String::new());
        let mut rest = text.as_str();
        while let Some(start) = [rest.find("//"), rest.find("/*")].into_iter().flatten().min() {
            let end = if rest[start..].starts_with("//") { "\n" } else { "*/" };
            code += &rest[..start];
            code += " ";
            rest = rest[start + 2..].split_once(end).map_or("", |(_, after)| after);
        }
        code + rest
    }

    /// What it declares as `uniform`, `in` or `out`, whether or not the code uses it: each name,
    /// and whether it is given a starting value.
    pub(super) fn declared(&self, qualifier: &str) -> Vec<(String, bool)> {
        let mut found = Vec::new();
        for statement in self.code().split(';') {
            // An opening brace shows a block of variables, or a function with parameters.
            let statement =
                statement.rsplit('}').next().filter(|part| !part.contains('{')).unwrap_or_default();
            let (names, has_value) = statement
                .split_once('=')
                .filter(|(before, _)| !before.contains('('))
                .map_or((statement, false), |(names, _)| (names, true));
            // `layout(triangles) in;` declares nothing, and `float f(in float x);` no variable.
            if names.trim_end().ends_with(')') {
                continue;
            }
            if !words(names).any(|word| word == qualifier) || words(names).last() == Some(qualifier)
            {
                continue;
            }
            let names = names.split(',').filter_map(|name| words(name.split('[').next()?).last());
            found.extend(names.map(|name| (name.to_owned(), has_value)));
        }
        found
    }

    /// Where it comes in the pipeline, and GL's name for that stage.
    pub(super) fn stage(&self) -> Result<(usize, u32), Error> {
        let stages = [
            (".vert", glow::VERTEX_SHADER),
            (".geom", glow::GEOMETRY_SHADER),
            (".frag", glow::FRAGMENT_SHADER),
        ];
        let place = stages.iter().position(|(ending, _)| self.name.ends_with(ending));
        place.map(|place| (place, stages[place].1)).ok_or_else(|| Error::Stage(self.name.clone()))
    }

    /// Puts the file, the line number and the line's text beside each message of a driver's log.
    fn explain(&self, log: &str) -> String {
        let explain = |message: &str| match locate(message) {
            Some((number, rest)) if !self.lines.is_empty() => {
                let line = &self.lines[number.clamp(1, self.lines.len()) - 1];
                format!("{}:{}: {rest}\n    {}", line.file, line.number, line.text.trim())
            }
            _ => format!("{}: {message}", self.name),
        };
        // Later messages mostly follow from the first.
        let messages = log.lines().filter(|line| !line.trim().is_empty() && !is_warning(line));
        messages.take(4).map(explain).collect::<Vec<_>>().join("\n")
    }
}

/// The names and numbers in some GLSL.
pub(super) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Splits a message into its line number and the rest. Each maker has a format of its own.
fn locate(message: &str) -> Option<(usize, &str)> {
    let place =
        message.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let digits = place.find(|c: char| !c.is_ascii_digit())?;
    Some((place[..digits].parse().ok()?, place.split_once(": ")?.1))
}

fn is_warning(message: &str) -> bool {
    let text = locate(message).map_or(message, |(_, text)| text);
    text.trim_start_matches("preprocessor ").to_lowercase().starts_with("warning")
}

/// One compiled stage. It is only needed until its program is linked.
pub(super) struct Shader<'a> {
    pub name: glow::Shader,
    gl: &'a glow::Context,
}

impl<'a> Shader<'a> {
    /// `glCreateShader`, `glShaderSource`, `glCompileShader`, `glGetShaderInfoLog`.
    pub fn compile(context: &'a Context, source: &Source) -> Result<Self, Error> {
        let (_, stage) = source.stage()?;
        let gl = context.raw();
        // SAFETY: plain calls.
        unsafe {
            let shader = Self { name: gl.create_shader(stage).map_err(Error::Driver)?, gl };
            gl.shader_source(shader.name, &source.text());
            gl.compile_shader(shader.name);
            if !gl.get_shader_compile_status(shader.name) {
                return Err(Error::Compile(source.explain(&gl.get_shader_info_log(shader.name))));
            }
            Ok(shader)
        }
    }
}

impl Drop for Shader<'_> {
    fn drop(&mut self) {
        // SAFETY: a plain call. GL keeps the shader for as long as a program needs it.
        unsafe { self.gl.delete_shader(self.name) }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_line_is_found_in_the_log_formats_of_mesa_nvidia_and_amd() {
        for message in ["0:12(5): error: oops", "0(12) : error: oops", "ERROR: 0:12: error: oops"] {
            assert_eq!(super::locate(message), Some((12, "error: oops")));
        }
    }

    #[test]
    fn no_makers_warnings_hide_the_error() {
        let warnings = [
            "0(1) : warning C7555: 'varying' is deprecated\n",
            "0:1(5): warning: `x' used uninitialized\n",
            "0:1(5): preprocessor warning: redefined\n",
            "WARNING: 0:1: extension not supported\n",
        ];
        for warning in warnings {
            let log = warning.repeat(4) + "0(2) : error C0000: unexpected 'warning:'";
            let shown = super::Source::new("a.frag", "one\ntwo").explain(&log);
            assert_eq!(shown, "a.frag:2: error C0000: unexpected 'warning:'\n    two");
        }
    }
}
