//! What can go wrong, each with the rule that was broken.

/// A mistake that OpenGL would have answered with a black screen, or a limit of the driver.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Error {
    #[error("{0}")]
    Compile(String),
    #[error("{file}:{line}: {problem}")]
    Include { file: String, line: usize, problem: String },
    #[error("cannot tell the stage of `{0}`: its name must end in .vert, .geom or .frag")]
    Stage(String),
    #[error(
        "{program} do not link. Each `in` needs an `out` of the same name and type in the stage before.\n{log}"
    )]
    Link { program: String, log: String },
    #[error(
        "{program} have a uniform block, which these wrappers cannot give a buffer: use plain uniforms"
    )]
    UniformBlock { program: String },
    #[error("{program} declare no uniform `{name}`; they have: {declared}")]
    UnknownUniform { program: String, name: String, declared: String },
    #[error("uniform `{name}` of {program} is {declared}, but was given {given}")]
    UniformType { program: String, name: String, declared: &'static str, given: &'static str },
    #[error(
        "uniform `{name}` of {program} was never set, so it would be zero: set it before drawing"
    )]
    UnsetUniform { program: String, name: String },
    #[error(
        "{program} read attribute `{name}` at location {location}, where the vertex array has {found}"
    )]
    MissingAttribute { program: String, name: String, location: u32, found: String },
    #[error("attribute `{name}` of {program} is {declared}, but its buffer holds {given}")]
    AttributeType { program: String, name: String, declared: &'static str, given: &'static str },
    #[error("attribute `{name}` needs a location of its own from 0 to 15, not {location}")]
    Location { name: &'static str, location: u32 },
    #[error(
        "attribute `{name}` has {length} vertices and `{first}` has {expected}: they must be equal"
    )]
    UnequalLengths { name: &'static str, length: usize, first: &'static str, expected: usize },
    #[error("index {index} is out of range: there are {vertices} vertices, counted from 0")]
    IndexOutOfRange { index: u32, vertices: usize },
    #[error("cannot use {start}..{end} of `{label}`, whose length is {length}")]
    Range { label: &'static str, start: usize, end: usize, length: usize },
    #[error("texture `{label}` needs {needed} pixels, but was given {given}")]
    PixelCount { label: &'static str, needed: usize, given: usize },
    #[error("a {what} must be 1 to {limit} pixels a side on this driver, not {width}x{height}")]
    Size { what: &'static str, width: u32, height: u32, limit: u32 },
    #[error("the graphics driver is out of memory")]
    OutOfMemory,
    #[error("OpenGL 3.3 is needed, and this driver gives {0}")]
    Version(String),
    #[error("OpenGL error: {0}")]
    Driver(String),
}
