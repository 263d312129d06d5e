//! The texts of the library's shaders, and the programs that are made of them.

use crate::gl::{Context, Error, Program, Source};
use std::collections::BTreeMap;
use std::path::Path;

/// The names and the built-in texts of a program's files: its stages, and what those include.
macro_rules! built_in {
    ($($name:literal),+) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name)))),+]
    };
}
pub(crate) use built_in;

/// Texts that take the place of the built-in files of the same names. By default there are none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShaderFiles(BTreeMap<String, String>);

impl ShaderFiles {
    /// The shaders in a folder.
    pub fn read(folder: &Path) -> crate::Result<Self> {
        let items =
            folder.read_dir().map_err(|_| format!("there is no folder {}", folder.display()))?;
        let mut files = Self::default();
        for item in items.flatten() {
            let (name, path) = (item.file_name().to_string_lossy().into_owned(), item.path());
            // Editors keep hidden files beside the one that is open.
            if !name.starts_with('.')
                && [".vert", ".geom", ".frag", ".glsl"].iter().any(|ending| name.ends_with(ending))
            {
                match std::fs::read(&path) {
                    Ok(bytes) => {
                        _ = files.0.insert(name, encoding_rs::UTF_8.decode(&bytes).0.into())
                    }
                    Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
                    Err(error) => {
                        return Err(format!("cannot read {}: {error}", path.display()).into());
                    }
                }
            }
        }
        Ok(files)
    }

    /// Compiles what [`built_in`] gives, with `#define` lines that choose a variant.
    pub(crate) fn program(
        &self,
        gl: &Context,
        built_in: &[(&str, &str)],
        defines: &[&str],
    ) -> Result<Program, Error> {
        let find = |name: &str| {
            let own = built_in.iter().find(|(other, _)| *other == name).map(|(_, text)| *text);
            self.0.get(name).map(String::as_str).or(own)
        };
        let stage = |&(name, text): &(&str, &str)| {
            let source = Source::new(name, find(name).unwrap_or(text)).with_includes(find)?;
            Ok(defines.iter().copied().fold(source, Source::with_define))
        };
        let stages = built_in.iter().filter(|(name, _)| !name.ends_with(".glsl")).map(stage);
        Program::new(gl, &stages.collect::<Result<Vec<_>, _>>()?)
    }
}
