//! Paints a planet's surface as a flat map, a tile at a time, with the shader that the screen uses.

use super::block::{BINDING_POINT, PlanetBlock, upload_palette};
use super::body::{ColourMap, upload_colours};
use super::look::Uniforms;
use crate::gl::{Context, Error, Framebuffer, Primitive, Program, Sampling, State, Texture};
use crate::gl::{UniformBuffer, VertexArray};
use crate::shaders::ShaderFiles;
use crate::world::Spec;

/// What a flat map shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The unlit colours, in sRGB.
    Colour,
    /// In green: how rough the surface is.
    Roughness,
    /// The light that the surface gives off, in sRGB.
    Glow,
}

/// A rectangle of a map that is twice as wide as it is high.
#[derive(Clone, Debug)]
pub struct Tile {
    /// The pixel at its top left.
    pub corner: [u32; 2],
    /// Every driver can do 1024 pixels a side.
    pub size: [u32; 2],
    /// The height at each of its pixels.
    pub heights: Vec<u16>,
    /// What `marks_at` in `heights.glsl` would read at each.
    pub marks: Vec<[f32; 3]>,
}

/// What paints the maps of one planet.
pub struct FlatMap {
    gl: Context,
    program: Program,
    colours: ColourMap,
    block: UniformBuffer<PlanetBlock>,
    empty: VertexArray,
}

impl FlatMap {
    pub fn new(
        gl: &Context,
        files: &ShaderFiles,
        uniforms: &Uniforms,
        spec: &Spec,
        width: u32,
    ) -> Result<Self, Error> {
        let colours = match &spec.texture {
            Some(map) => upload_colours(gl, map)?,
            None => upload_palette(gl, spec)?.into(),
        };
        let parts = [
            ("TEXTURED", spec.texture.is_some()),
            ("MARKED", spec.has_own_climate()),
            ("WEATHER", spec.has_weather()),
            ("RIVERS", spec.has_rivers()),
        ];
        let defines =
            Vec::from_iter(parts.into_iter().filter_map(|(name, has)| has.then_some(name)));
        let program = files.program(gl, &["screen.vert", "map.frag"], &defines)?;
        uniforms.offer_to(&program)?;
        program.offer("map_size", [width, width / 2].map(|side| side as f32))?;
        let block = UniformBuffer::new(
            gl,
            "flat map",
            &PlanetBlock::new(spec, std::f32::consts::TAU / width as f32),
        )?;
        Ok(Self {
            gl: gl.clone(),
            program,
            colours,
            block,
            empty: VertexArray::new(gl, "flat map", &[], None)?,
        })
    }

    /// The red, green and blue bytes of a tile. This changes which framebuffer is bound.
    pub fn paint(&self, tile: &Tile, layer: Layer) -> Result<Vec<u8>, Error> {
        let Self { gl, program, .. } = self;
        let heights = Texture::new(gl, "tile", tile.size, Sampling::NEAREST, &tile.heights)?;
        let marks = Texture::new(gl, "tile", tile.size, Sampling::NEAREST, &tile.marks)?;
        let target = Framebuffer::new(gl, tile.size, 1)?;
        program.offer("Planet", self.block.bind(BINDING_POINT))?;
        program.offer("colours", self.colours.bind_aside(1))?;
        program.offer("tile_heights", heights.bind_aside(2))?;
        program.offer("tile_marks", marks.bind_aside(3))?;
        program.offer("corner", tile.corner.map(|pixel| pixel as f32))?;
        program.offer("layer", layer as i32)?;
        gl.set_state(State::FLAT);
        self.empty.draw(program, Primitive::Triangles, 0..3)?;
        let pixels = target.read();
        gl.check().map(|()| pixels)
    }
}
