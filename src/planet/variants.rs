//! One set of shader files, compiled with only the parts that a planet needs. A software driver
//! runs both sides of an `if`, so leaving a part out is the only way not to pay for it.

use crate::gl::{Context, Error, Program};
use crate::shaders::ShaderFiles;
use std::cell::OnceCell;

pub(super) struct Variants<const N: usize> {
    gl: Context,
    files: ShaderFiles,
    names: Vec<&'static str>,
    always: Vec<&'static str>,
    defines: [&'static str; N],
    /// Each is compiled when it is first wanted. Its index has a bit for each define.
    programs: Vec<OnceCell<Program>>,
}

impl<const N: usize> Variants<N> {
    pub fn new(
        gl: &Context,
        files: &ShaderFiles,
        names: &'static [&'static str],
        defines: [&'static str; N],
    ) -> Result<Self, Error> {
        Self::with(gl, files, names, &[], defines)
    }

    /// With some more defines, which every program has.
    pub fn with(
        gl: &Context,
        files: &ShaderFiles,
        names: &[&'static str],
        always: &[&'static str],
        defines: [&'static str; N],
    ) -> Result<Self, Error> {
        let (names, always) = (names.to_vec(), always.to_vec());
        let programs = (0..1 << N).map(|_| OnceCell::new()).collect();
        let variants =
            Self { gl: gl.clone(), files: files.clone(), names, always, defines, programs };
        // A mistake in an edited file must show now, whichever side of an `#ifdef` it is on.
        if *files != ShaderFiles::default() {
            for lacking in 0..=N {
                variants.get(std::array::from_fn(|index| index != lacking))?;
            }
        }
        Ok(variants)
    }

    /// The program that has the defines whose places are true.
    pub fn get(&self, wanted: [bool; N]) -> Result<&Program, Error> {
        let place =
            &self.programs[wanted.iter().fold(0, |index, &bit| 2 * index + usize::from(bit))];
        if let Some(program) = place.get() {
            return Ok(program);
        }
        let defines = Vec::from_iter(
            self.defines
                .into_iter()
                .zip(wanted)
                .filter_map(|(name, is_wanted)| is_wanted.then_some(name))
                .chain(self.always.iter().copied()),
        );
        let program = self.files.program(&self.gl, &self.names, &defines)?;
        Ok(place.get_or_init(|| program))
    }
}
