//! Shaders, linked into something that can draw.

use super::ledger::Record;
use super::shader::{Shader, words};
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
        let gl = context.raw();
        // SAFETY: plain calls.
        unsafe {
            let mut program = Self {
                name: gl.create_program().map_err(Error::Driver)?,
                files: stages.iter().map(|source| &*source.name).collect::<Vec<_>>().join(" and "),
                inputs: Vec::new(),
                slots: Vec::new(),
                declared: Vec::new(),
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
            // Reading a block that has no buffer behind it is undefined.
            if gl.get_program_parameter_i32(program.name, glow::ACTIVE_UNIFORM_BLOCKS) > 0 {
                return Err(Error::UniformBlock { program: program.to_string() });
            }
            program.read_interface(stages);
            Ok(program)
        }
    }

    /// Asks GL which inputs and uniforms survived: `glGetActiveAttrib`, `glGetActiveUniform`.
    fn read_interface(&mut self, stages: &[Source]) {
        let (gl, program) = (self.record.gl.raw(), self.name);
        let declared: Vec<_> = stages.iter().flat_map(|stage| stage.declared("uniform")).collect();
        self.declared = declared.iter().map(|(name, _)| name.clone()).collect();
        self.declared.sort();
        self.declared.dedup();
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
            let uniforms = (0..gl.get_active_uniforms(program))
                .filter_map(|index| gl.get_active_uniform(program, index));
            for glow::ActiveUniform { name, size, utype } in uniforms {
                // GL lists an array once, as `lights[0]`, and each element has a location of its own.
                let array = name.strip_suffix("[0]");
                let has_value = declared.contains(&(array.unwrap_or(&name).into(), true));
                for element in 0..size {
                    let name = array.map_or(name.clone(), |array| format!("{array}[{element}]"));
                    let Some(location) = gl.get_uniform_location(program, &name) else { continue };
                    self.slots.push(Slot {
                        name,
                        location,
                        glsl_type: utype,
                        has_value: has_value.into(),
                    });
                }
            }
        }
    }

    /// Gives a uniform a value, which it keeps until the next: `glUseProgram`, `glUniform*`.
    /// A name that the shaders do not declare is an error, where GL would say nothing.
    /// Set an array by its elements: `lights[0]`, `lights[1]`.
    pub fn set(&self, name: &str, value: impl Uniform) -> Result<(), Error> {
        let stem = name.split(['[', '.']).next().unwrap_or(name);
        let is_dropped = || {
            self.declared.iter().any(|declared| declared == stem)
                && self.slot(&format!("{name}[0]")).is_none()
        };
        if self.slot(name).is_none() && !is_dropped() {
            let declared = if self.declared.is_empty() {
                "none".into()
            } else {
                self.declared
                    .iter()
                    .map(|name| self.slot(&format!("{name}[0]")).map_or(&**name, |slot| &slot.name))
                    .collect::<Vec<_>>()
                    .join(", ")
            };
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
    let mut stages: Vec<_> = stages.iter().collect();
    stages.sort_by_key(|source| source.stage().ok());
    stages.windows(2).find_map(|pair| {
        let (outputs, code) = (pair[0].declared("out"), pair[1].code());
        // Which lines count after the preprocessor is for the driver to say.
        if code.contains("#if") {
            return None;
        }
        let is_used = |name: &str| words(&code).filter(|word| *word == name).count() > 1;
        let is_unfed = |input: &(String, bool)| !outputs.contains(input) && is_used(&input.0);
        let (name, _) = pair[1].declared("in").into_iter().find(is_unfed)?;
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
