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
    #[error("{program} do not link. {rule}.\n{log}")]
    Link { program: String, rule: &'static str, log: String },
    #[error("cannot read {file}: {error}")]
    Read { file: String, error: std::io::Error },
    #[error(
        "{0} must start with the line `#version 330 core`. Without it, the driver takes it for GLSL 1.10"
    )]
    NoVersion(String),
    #[error("{program} declare no uniform `{name}`; they have: {declared}")]
    UnknownUniform { program: String, name: String, declared: String },
    #[error("uniform `{name}` of {program} is {declared}, but was given {given}")]
    UniformType { program: String, name: String, declared: String, given: String },
    #[error(
        "uniform `{name}` of {program} was never set, so it would be zero: set it before drawing"
    )]
    UnsetUniform { program: String, name: String },
    #[error(
        "{program} read attribute `{name}` at location {location}, where the vertex array has {found}: location and name must both match"
    )]
    MissingAttribute { program: String, name: String, location: u32, found: String },
    #[error("attribute `{name}` of {program} is {declared}, but its buffer holds {given}")]
    AttributeType { program: String, name: String, declared: String, given: String },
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
    #[error(
        "`{name}` of {program} is in the uniform block `{block}`: put it in a `UniformBuffer`, and set `{block}` to that"
    )]
    InBlock { program: String, name: String, block: String },
    #[error(
        "uniform block `{block}` of {program} has no buffer: set it to what `UniformBuffer::bind` gives"
    )]
    UnsetBlock { program: String, block: String },
    #[error("uniform block `{block}` of {program} does not match its buffer: {problem}")]
    BlockLayout { program: String, block: String, problem: String },
    #[error(
        "uniform block `{block}` of {program} reads binding point {point}, whose buffer has been dropped: keep it until the draw"
    )]
    DroppedBuffer { program: String, block: String, point: u32 },
    #[error(
        "sampler `{name}` of {program} reads unit {unit}, whose texture has been dropped: keep it in a variable until the draw"
    )]
    DroppedTexture { program: String, name: String, unit: u32 },
    #[error(
        "samplers `{first}` and `{second}` of {program} both read unit {unit}, which holds one texture: bind each to a unit of its own"
    )]
    SharedUnit { program: String, first: String, second: String, unit: u32 },
    #[error(
        "sampler `{name}` of {program} reads `{texture}` while framebuffer `{framebuffer}` draws into it: bind another framebuffer first, or take turns with two textures"
    )]
    FeedbackLoop { program: String, name: String, texture: &'static str, framebuffer: &'static str },
    #[error("the geometry shader of {program} takes {wanted}, and cannot be given {given:?}")]
    GeometryInput { program: String, wanted: String, given: super::Primitive },
    #[error(
        "the captured outputs of {program} take {captured} bytes for each vertex, and an element of `{label}` has {element}: name its fields' outputs in `Program::capturing`"
    )]
    Capture { program: String, captured: usize, label: &'static str, element: usize },
    #[error("cannot draw {instances} instances: attribute `{name}` has only {length} values")]
    Instances { name: &'static str, length: usize, instances: usize },
    #[error("`{label}` has no {part} {index}: it has {length}, counted from 0")]
    NoSuchPart { label: &'static str, part: &'static str, index: usize, length: usize },
    #[error("`{label}` can have 1 to {limit} {what} on this driver, not {given}")]
    Limit { label: &'static str, what: &'static str, given: usize, limit: usize },
    #[error("`{label}` is too large: a buffer can hold up to 2 GiB")]
    TooLarge { label: &'static str },
    #[error("`{label}`: {rule}")]
    Unsuitable { label: &'static str, rule: &'static str },
    #[error(
        "this driver cannot draw into `{label}` ({status}): three channels are often refused, and layered images do not mix with others"
    )]
    Incomplete { label: &'static str, status: String },
    #[error("the graphics driver is out of memory")]
    OutOfMemory,
    #[error("OpenGL 3.3 is needed, and this driver gives {0}")]
    Version(String),
    #[error("OpenGL error: {0}")]
    Driver(String),
}
