//! The texts of the library's shaders, and the programs that are made of them.

use crate::gl::{Context, Error, Program, Source};
use std::collections::BTreeMap;
use std::path::Path;

/// The name and the text of each file, as `build.rs` found them.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

/// Texts that take the place of the built-in files of the same names. By default there are none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShaderFiles(BTreeMap<String, String>);

impl ShaderFiles {
    /// The shaders in a folder that differ from the built-in ones.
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
        files.0.retain(|name, text| !BUILT_IN.contains(&(name, text)));
        Ok(files)
    }

    /// Compiles the files of these names, with `#define` lines that choose a variant.
    pub(crate) fn program(
        &self,
        gl: &Context,
        names: &[&str],
        defines: &[&str],
    ) -> Result<Program, Error> {
        let find = |name: &str| {
            let built_in = BUILT_IN.iter().find(|(other, _)| *other == name).map(|(_, text)| *text);
            self.0.get(name).map(String::as_str).or(built_in)
        };
        let stage = |&name: &&str| {
            let text = find(name).unwrap_or_else(|| panic!("there is no file shaders/{name}"));
            let source = Source::new(name, text).with_includes(find)?;
            Ok(defines.iter().copied().fold(source, Source::with_define))
        };
        Program::new(gl, &names.iter().map(stage).collect::<Result<Vec<_>, _>>()?)
    }
}
