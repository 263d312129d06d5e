//! Shaders, linked into something that can draw.

use super::ledger::Record;
use super::shader::Shader;
use super::uniform::type_name;
use super::{Context, Error, Kind, Source, Uniform};
use glow::HasContext;
use std::cell::Cell;
use std::fmt;

/// An `in` of the vertex shader.
pub(super) struct Input {
    pub name: String,
    pub location: u32,
    pub glsl_type: u32,
}

/// A uniform that the shaders really use.
struct Slot {
    name: String,
    location: glow::UniformLocation,
    glsl_type: u32,
    has_value: Cell<bool>,
}

/// A vertex shader and a fragment shader, and perhaps a geometry shader between them.
/// [`super::VertexArray::draw`] runs it.
pub struct Program {
    name: glow::Program,
    files: String,
    inputs: Vec<Input>,
    slots: Vec<Slot>,
    /// The driver drops uniforms that change nothing. Setting one of those is no mistake.
    declared: Vec<String>,
    record: Record,
}

impl Program {
    /// Compiles and links the stages: `glCreateShader`, `glShaderSource` and `glCompileShader` for
    /// each, then `glCreateProgram`, `glAttachShader` and `glLinkProgram`.
    pub fn new(context: &Context, stages: &[Source]) -> Result<Self, Error> {
        let shaders = stages.iter().map(|source| Shader::compile(context, source));
        let shaders = shaders.collect::<Result<Vec<_>, _>>()?;
        let mut declared: Vec<_> =
            stages.iter().flat_map(|stage| stage.declared("uniform")).collect();
        declared.sort();
        declared.dedup();

        let gl = context.raw();
        // SAFETY: plain calls.
        unsafe {
            let mut program = Self {
                name: gl.create_program().map_err(Error::Driver)?,
                files: stages.iter().map(|source| &*source.name).collect::<Vec<_>>().join(" and "),
                inputs: Vec::new(),
                slots: Vec::new(),
                declared,
                record: Record::new(context, Kind::Program, "program", 0),
            };
            shaders.iter().for_each(|shader| gl.attach_shader(program.name, shader.name));
            gl.link_program(program.name);
            if !gl.get_program_link_status(program.name) {
                let log = gl.get_program_info_log(program.name).trim().to_owned();
                return Err(Error::Link { program: program.to_string(), log });
            }
            if let Some(log) = unfed_input(stages) {
                return Err(Error::Link { program: program.to_string(), log });
            }
            program.read_interface(stages);
            Ok(program)
        }
    }

    /// Asks GL which inputs and uniforms survived: `glGetActiveAttrib`, `glGetActiveUniform`.
    fn read_interface(&mut self, stages: &[Source]) {
        let (gl, program) = (self.record.gl.raw(), self.name);
        let code: String = stages.iter().map(Source::text).collect();
        // SAFETY: plain calls, on a linked program.
        unsafe {
            let input = |index| {
                let glow::ActiveAttribute { name, atype, .. } =
                    gl.get_active_attribute(program, index)?;
                // Built-in inputs such as `gl_VertexID` have no location.
                Some(Input {
                    location: gl.get_attrib_location(program, &name)?,
                    name,
                    glsl_type: atype,
                })
            };
            self.inputs = (0..gl.get_active_attributes(program)).filter_map(input).collect();
            let slot = |index| {
                let glow::ActiveUniform { name, utype, .. } =
                    gl.get_active_uniform(program, index)?;
                let location = gl.get_uniform_location(program, &name)?;
                let has_value = Cell::new(code.contains(&format!(" {name} =")));
                Some(Slot { name, location, glsl_type: utype, has_value })
            };
            self.slots = (0..gl.get_active_uniforms(program)).filter_map(slot).collect();
        }
    }

    /// Gives a uniform a value, which it keeps until the next: `glUseProgram`, `glUniform*`.
    /// A name that the shaders do not declare is an error, where GL would say nothing.
    pub fn set(&self, name: &str, value: impl Uniform) -> Result<(), Error> {
        if !self.declared.iter().any(|declared| declared == name) && self.slot(name).is_none() {
            let declared =
                if self.declared.is_empty() { "none".into() } else { self.declared.join(", ") };
            return Err(Error::UnknownUniform {
                program: self.to_string(),
                name: name.into(),
                declared,
            });
        }
        self.offer(name, value)
    }

    /// Like [`Program::set`], for a value that the shaders are free to have no uniform for.
    pub fn offer<T: Uniform>(&self, name: &str, value: T) -> Result<(), Error> {
        let Some(slot) = self.slot(name) else { return Ok(()) };
        if slot.glsl_type != T::GLSL_TYPE {
            let (declared, given) = (type_name(slot.glsl_type), type_name(T::GLSL_TYPE));
            return Err(Error::UniformType {
                program: self.to_string(),
                name: name.into(),
                declared,
                given,
            });
        }
        let gl = self.record.gl.raw();
        // SAFETY: the location is this program's, and it is in use.
        unsafe {
            gl.use_program(Some(self.name));
            value.upload(gl, &slot.location);
        }
        slot.has_value.set(true);
        Ok(())
    }

    fn slot(&self, name: &str) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.name == name)
    }

    pub(super) fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    pub(super) fn use_for_drawing(&self) -> Result<(), Error> {
        if let Some(slot) = self.slots.iter().find(|slot| !slot.has_value.get()) {
            return Err(Error::UnsetUniform { program: self.to_string(), name: slot.name.clone() });
        }
        // SAFETY: a plain call.
        unsafe { self.record.gl.raw().use_program(Some(self.name)) };
        Ok(())
    }
}

/// Some drivers link a stage whose `in` has no `out` before it, and feed it zeros.
fn unfed_input(stages: &[Source]) -> Option<String> {
    // The stages may come in any order. Backwards by the alphabet, their endings are in the right one.
    let mut stages: Vec<_> = stages.iter().collect();
    stages.sort_by_key(|stage| std::cmp::Reverse(stage.name.rsplit('.').next()));
    stages.windows(2).find_map(|pair| {
        let (outputs, code) = (pair[0].declared("out"), pair[1].text());
        let uses = |name: &str| {
            code.split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| *word == name)
                .count()
        };
        let name = pair[1]
            .declared("in")
            .into_iter()
            .find(|name| !outputs.contains(name) && uses(name) > 1)?;
        Some(format!("{} reads `{name}`, which {} does not write", pair[1].name, pair[0].name))
    })
}

impl fmt::Display for Program {
    /// The names of its shader files.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.files)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: a plain call.
        unsafe { self.record.gl.raw().delete_program(self.name) }
    }
}
