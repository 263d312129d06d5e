//! Shaders, linked into something that can draw.

use super::glsl_type::GlslType;
use super::ledger::Record;
use super::shader::Shader;
use super::uniform_table::UniformTable;
use super::{Context, Error, Kind, Source, Uniform, UniformValue, check, log};
use glow::HasContext;
use std::cell::{Cell, Ref, RefCell};
use std::fmt;
use std::rc::Rc;

/// A vertex shader and a fragment shader, and perhaps a geometry shader between them.
/// [`super::VertexArray::draw`] runs it.
pub struct Program(Rc<RefCell<Linked>>);

/// One GL program. A [`Program`] gets a new one when its files change.
pub(super) struct Linked {
    pub name: glow::Program,
    pub stages: Vec<Source>,
    /// The outputs that transform feedback writes, and their size for each vertex.
    pub captured: Vec<String>,
    pub captured_bytes: usize,
    pub inputs: Vec<VertexInput>,
    pub uniforms: UniformTable,
    pub geometry: Option<Geometry>,
    pub has_drawn: Cell<bool>,
    pub record: Record,
}

/// An `in` of the vertex shader.
pub(super) struct VertexInput {
    pub name: String,
    pub location: u32,
    pub glsl_type: GlslType,
}

/// What a geometry shader takes and gives.
#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub input: u32,
    pub output_corners: usize,
}

impl Program {
    /// Compiles and links the stages: `glCreateShader`, `glShaderSource` and `glCompileShader` for
    /// each, then `glCreateProgram`, `glAttachShader` and `glLinkProgram`.
    pub fn new(gl: &Context, stages: &[Source]) -> Result<Self, Error> {
        Self::capturing(gl, stages, &[])
    }

    /// Like [`Program::new`], for [`super::VertexArray::capture`]: `glTransformFeedbackVaryings`.
    /// These outputs are written one after the other, for each vertex. It needs no fragment shader.
    pub fn capturing(gl: &Context, stages: &[Source], outputs: &[&str]) -> Result<Self, Error> {
        let outputs: Vec<_> = outputs.iter().map(|&name| name.into()).collect();
        let linked = Rc::new(RefCell::new(Linked::new(gl, stages, &outputs, &[])?));
        gl.0.live_programs.add(&linked);
        Ok(Self(linked))
    }

    /// Gives a uniform a value, which it keeps until the next: `glUseProgram`, `glUniform*`.
    /// A name that the shaders do not declare is an error, where GL would say nothing.
    ///
    /// An array takes a slice, or is set by its elements: `lights[1]`. A struct is set by its
    /// members: `sun.colour`. A sampler takes what [`super::Texture::bind`] gives, and a uniform
    /// block what [`super::UniformBuffer::bind`] gives.
    pub fn set(&self, name: &str, value: impl Uniform) -> Result<(), Error> {
        if self.give(name, value)? { Ok(()) } else { check::is_declared(&self.linked(), name) }
    }

    /// Like [`Program::set`], for a value that the shaders are free to have no uniform for.
    pub fn offer<T: Uniform>(&self, name: &str, value: T) -> Result<(), Error> {
        self.give(name, value).map(drop)
    }

    /// Says if the shaders use a uniform of this name.
    fn give(&self, name: &str, value: impl Uniform) -> Result<bool, Error> {
        let linked = self.linked();
        linked.uniforms.set(&linked, name, |given: &mut UniformValue| value.push_to(given))
    }

    /// The number by which GL knows it.
    pub fn id(&self) -> u32 {
        self.linked().name.0.get()
    }

    pub(super) fn linked(&self) -> Ref<'_, Linked> {
        self.0.borrow()
    }
}

impl Linked {
    /// Inputs that the shader gives no location get those of `like`.
    pub fn new(
        context: &Context,
        stages: &[Source],
        captured: &[String],
        like: &[VertexInput],
    ) -> Result<Self, Error> {
        let shaders = stages.iter().map(|source| Shader::compile(context, source));
        let (gl, shaders) = (context.functions(), shaders.collect::<Result<Vec<_>, _>>()?);
        // SAFETY: plain calls.
        unsafe {
            let name = gl.create_program().map_err(Error::Driver)?;
            let mut program = Self {
                name,
                stages: stages.into(),
                captured: captured.into(),
                captured_bytes: 0,
                inputs: Vec::new(),
                uniforms: UniformTable::default(),
                geometry: None,
                has_drawn: Cell::new(false),
                record: Record::new(context, Kind::Program, "program"),
            };
            shaders.iter().for_each(|shader| gl.attach_shader(name, shader.name));
            like.iter()
                .for_each(|input| gl.bind_attrib_location(name, input.location, &input.name));
            if !captured.is_empty() {
                let names: Vec<_> = captured
                    .iter()
                    .map(|name| name.split('\0').next().unwrap_or_default())
                    .collect();
                gl.transform_feedback_varyings(name, &names, glow::INTERLEAVED_ATTRIBS);
            }
            gl.link_program(name);
            let log = (!gl.get_program_link_status(name))
                .then(|| gl.get_program_info_log(name).trim().to_owned());
            if let Some(log) = log.or_else(|| check::unfed_input(stages)) {
                let rule = if captured.is_empty() {
                    "Each `in` needs an `out` of the same name and type in the stage before"
                } else {
                    "Each captured name must be an `out` of the last stage, and each `in` needs one in the stage before"
                };
                return Err(Error::Link { program: program.to_string(), rule, log });
            }
            program.read_interface();
            Ok(program)
        }
    }

    /// Asks GL what goes in and what comes out: `glGetActiveAttrib`, `glGetActiveUniform` and their like.
    fn read_interface(&mut self) {
        self.uniforms = UniformTable::of(self);
        let (gl, program) = (self.record.gl.functions(), self.name);
        // SAFETY: plain calls, on a linked program.
        unsafe {
            let input = |index| {
                let glow::ActiveAttribute { name, atype, .. } =
                    gl.get_active_attribute(program, index)?;
                // Built-in inputs such as `gl_VertexID` have no location.
                Some(VertexInput {
                    location: gl.get_attrib_location(program, &name)?,
                    name,
                    glsl_type: GlslType::from_gl(atype),
                })
            };
            self.inputs = (0..gl.get_active_attributes(program)).filter_map(input).collect();

            let outputs = (0..self.captured.len() as u32)
                .filter_map(|index| gl.get_transform_feedback_varying(program, index));
            self.captured_bytes = outputs
                .map(|output| 4 * GlslType::from_gl(output.tftype).words() * output.size as usize)
                .sum();

            if self
                .stages
                .iter()
                .any(|stage| stage.stage().is_ok_and(|(_, kind)| kind == glow::GEOMETRY_SHADER))
            {
                let [input, output] = [glow::GEOMETRY_INPUT_TYPE, glow::GEOMETRY_OUTPUT_TYPE]
                    .map(|name| gl.get_program_parameter_i32(program, name) as u32);
                let output_corners = match output {
                    glow::POINTS => 1,
                    glow::LINE_STRIP => 2,
                    _ => 3,
                };
                self.geometry = Some(Geometry { input, output_corners });
            }
        }
    }

    /// `glUseProgram`.
    pub fn bind(&self) {
        if self.record.gl.cache().program.changes_to(self.record.serial) {
            // SAFETY: a plain call.
            unsafe { self.record.gl.functions().use_program(Some(self.name)) };
            log::annotate(self);
        }
    }
}

impl fmt::Display for Linked {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.stages.iter().map(Source::name).collect::<Vec<_>>().join(" and "))
    }
}

impl fmt::Display for Program {
    /// The names of its shader files.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.linked().fmt(formatter)
    }
}

impl Drop for Linked {
    fn drop(&mut self) {
        // SAFETY: a plain call.
        unsafe { self.record.gl.functions().delete_program(self.name) }
    }
}
