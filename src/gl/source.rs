//! GLSL text, and the files that it comes from.

use super::Error;
use std::path::{Path, PathBuf};

/// The text of a shader, with the file and line that each line came from.
///
/// The name's ending gives the stage: `.vert`, `.geom` or `.frag`.
#[derive(Clone, Debug)]
pub struct Source {
    /// The shader itself, and then those that it may include.
    files: Vec<File>,
    defines: Vec<String>,
    /// Where the files can be read again.
    folder: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
struct File {
    name: String,
    text: String,
}

pub(super) struct SourceLine<'a> {
    pub file: &'a str,
    pub number: usize,
    pub text: std::borrow::Cow<'a, str>,
}

/// Embeds a shader file, named relative to the Rust file that uses it, as a [`Source`]. The names
/// of any files that it includes follow.
///
/// While the program runs under [`crate::app::run`], saving one of them changes the picture.
#[macro_export]
macro_rules! include_shader {
    ($($file:literal),+) => {
        $crate::gl::Source::embedded(env!("CARGO_MANIFEST_DIR"), file!(), &[$(($file, include_str!($file))),+])
    };
}

/// Like [`include_shader`], for all the files of a program at once:
/// `Program::new(gl, &include_shaders!("a.vert", "a.frag", "light.glsl"))`.
/// Any stage may include those that end in `.glsl`.
#[macro_export]
macro_rules! include_shaders {
    ($($file:literal),+ $(,)?) => {
        $crate::include_shader!($($file),+).into_stages()
    };
}

impl Source {
    /// A shader with the name that its errors will show.
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            files: vec![File { name: name.into(), text: text.into() }],
            defines: Vec::new(),
            folder: None,
        }
    }

    /// Reads a shader, and the files beside it that it includes. Like those of
    /// [`crate::include_shader`], they are read again when they change.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (path, name) =
            (path.as_ref(), path.as_ref().file_name().unwrap_or_default().to_string_lossy());
        let text =
            read(path).map_err(|error| Error::Read { file: path.display().to_string(), error })?;
        let source = Self { folder: path.parent().map(Into::into), ..Self::new(&name, &text) };
        source.reread().unwrap_or(source).with_includes(|_| None)
    }

    /// What [`crate::include_shader`] calls.
    #[doc(hidden)]
    pub fn embedded(package: &str, rust_file: &str, files: &[(&str, &str)]) -> Self {
        // The compiler names the Rust file from the workspace, which may be above the package.
        let rust_file = Path::new(package)
            .ancestors()
            .map(|root| root.join(rust_file))
            .find(|path| path.is_file());
        let files = files
            .iter()
            .map(|&(name, text)| File { name: name.into(), text: text.into() })
            .collect();
        Self {
            files,
            defines: Vec::new(),
            folder: rust_file.and_then(|path| Some(path.parent()?.into())),
        }
    }

    /// What [`crate::include_shaders`] calls.
    #[doc(hidden)]
    pub fn into_stages(self) -> Vec<Self> {
        let (included, stages): (Vec<_>, Vec<_>) =
            self.files.iter().cloned().partition(|file| file.name.ends_with(".glsl"));
        let stage = |file| Self { files: [vec![file], included.clone()].concat(), ..self.clone() };
        stages.into_iter().map(stage).collect()
    }

    /// GLSL has no `#include "file"`, so each such line is replaced with the text that `find`
    /// gives for the name. An included file cannot include another.
    pub fn with_includes<'a>(
        mut self,
        find: impl Fn(&str) -> Option<&'a str>,
    ) -> Result<Self, Error> {
        for (number, name) in self.missing_includes() {
            let Some(text) = find(&name) else {
                let problem = format!("there is no file `{name}` to include");
                return Err(Error::Include { file: self.name().into(), line: number, problem });
            };
            self.files.push(File { name, text: text.into() });
        }
        Ok(self)
    }

    /// Adds `#define NAME` below the `#version` line, to choose a variant of the shader.
    pub fn with_define(mut self, name: &str) -> Self {
        self.defines.push(name.into());
        self
    }

    /// The text as the driver gets it.
    pub fn text(&self) -> String {
        self.lines().iter().flat_map(|line| [&*line.text, "\n"]).collect()
    }

    pub(super) fn name(&self) -> &str {
        &self.files[0].name
    }

    pub(super) fn lines(&self) -> Vec<SourceLine<'_>> {
        let mut lines = Vec::new();
        for line in self.files[0].lines() {
            match included_name(&line.text).and_then(|name| self.include(name)) {
                Some(file) => lines.extend(file.lines()),
                None => lines.push(line),
            }
        }
        if let Some(at) =
            lines.iter().position(|line| line.text.trim_start().starts_with("#version"))
        {
            let (file, number) = (lines[at].file, lines[at].number);
            let defines = self.defines.iter().map(|name| SourceLine {
                file,
                number,
                text: format!("#define {name}").into(),
            });
            lines.splice(at + 1..at + 1, defines);
        }
        lines
    }

    fn include(&self, name: &str) -> Option<&File> {
        self.files[1..].iter().find(|file| Path::new(&file.name).ends_with(name))
    }

    /// The line and the name of each file that it includes, and does not have.
    pub(super) fn missing_includes(&self) -> Vec<(usize, String)> {
        let includes = self.files[0]
            .lines()
            .filter_map(|line| Some((line.number, included_name(&line.text)?.to_owned())));
        includes.filter(|(_, name)| self.include(name).is_none()).collect()
    }

    /// The shader as its files are now, if that differs. A file that cannot be read keeps its text,
    /// since editors remove one for a moment as they save it.
    pub(super) fn reread(&self) -> Option<Self> {
        let (folder, mut now) = (self.folder.as_ref()?, self.clone());
        for file in &mut now.files {
            file.text = read(&folder.join(&file.name))
                .ok()
                .filter(|text| !text.is_empty())
                .unwrap_or(file.text.clone());
        }
        for (_, name) in now.missing_includes() {
            let name = Path::new(self.name()).with_file_name(name).to_string_lossy().into_owned();
            now.files.extend(read(&folder.join(&name)).ok().map(|text| File { name, text }));
        }
        (now.files != self.files).then_some(now)
    }

    /// Where it comes in the pipeline, and GL's name for that stage.
    pub(super) fn stage(&self) -> Result<(usize, u32), Error> {
        let stages = [
            (".vert", glow::VERTEX_SHADER),
            (".geom", glow::GEOMETRY_SHADER),
            (".frag", glow::FRAGMENT_SHADER),
        ];
        let place = stages.iter().position(|(ending, _)| self.name().ends_with(ending));
        place.map(|place| (place, stages[place].1)).ok_or_else(|| Error::Stage(self.name().into()))
    }
}

impl File {
    fn lines(&self) -> impl Iterator<Item = SourceLine<'_>> {
        let lines = self.text.trim_start_matches('\u{FEFF}').lines();
        (1..).zip(lines).map(|(number, text)| SourceLine {
            file: &self.name,
            number,
            text: text.into(),
        })
    }
}

fn included_name(line: &str) -> Option<&str> {
    let rest = line.trim().strip_prefix("#include")?;
    Some(rest.split('"').nth(1).unwrap_or(rest.trim()))
}

fn read(path: &Path) -> std::io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&std::fs::read(path)?).0.into())
}
