//! The files in `shaders/`: built into the program, or read from a folder to be edited live.

use crate::gl::{Context, Error, Program, Source};
use std::collections::BTreeMap;
use std::path::Path;

macro_rules! embed {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../shaders/", $name)))),*] };
}

/// The text of each file in `shaders/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShaderFiles(BTreeMap<&'static str, String>);

impl Default for ShaderFiles {
    /// The files as they were when the program was built.
    #[rustfmt::skip]
    fn default() -> Self {
        let files = embed![
            "marble.vert", "planet.frag", "inspect.frag", "wire.geom", "wire.frag", "air.vert", "air.frag",
            "stars.vert", "stars.frag", "heights.glsl", "palette.glsl", "light.glsl", "map.vert", "map.frag", "text.vert", "text.frag"
        ];
        Self(files.map(|(name, text)| (name, text.to_owned())).into())
    }
}

impl ShaderFiles {
    /// The files in a folder, with the built-in ones for any that it lacks.
    pub fn read(folder: &Path) -> crate::Result<Self> {
        if !folder.is_dir() {
            return Err(format!("there is no folder {}", folder.display()).into());
        }
        let mut files = Self::default();
        for (name, text) in &mut files.0 {
            let path = folder.join(name);
            match std::fs::read(&path) {
                Ok(bytes) => *text = encoding_rs::UTF_8.decode(&bytes).0.into(),
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
                Err(error) => return Err(format!("cannot read {}: {error}", path.display()).into()),
            }
        }
        Ok(files)
    }

    pub(crate) fn program(
        &self,
        gl: &Context,
        names: &[&str],
        define: Option<&str>,
    ) -> Result<Program, Error> {
        let source = |name: &&str| {
            let source = Source::new(name, &self.0[name])
                .with_includes(|name| self.0.get(name).map(String::as_str))?;
            Ok(define.into_iter().fold(source, Source::with_define))
        };
        Program::new(gl, &names.iter().map(source).collect::<Result<Vec<_>, _>>()?)
    }
}
