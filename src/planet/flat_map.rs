//! Paints a planet's surface as a flat map, a tile at a time, with the shader that the screen uses.

use super::renderer::apply_look;
use super::{Look, Palette, Renderer};
use crate::gl::{Error, Framebuffer, Primitive, Sampling, State, Texture};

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
    /// The width of the whole map.
    pub map_width: u32,
    /// The pixel at its top left.
    pub corner: [u32; 2],
    /// Every driver can do 1024 pixels a side.
    pub size: [u32; 2],
    /// The height at each of its pixels.
    pub heights: Vec<u16>,
    /// The height on the far side of the planet from each, which palettes use as weather.
    pub far_heights: Vec<u16>,
}

impl Renderer {
    /// The red, green and blue bytes of a tile. This changes which framebuffer is bound.
    pub fn paint(
        &mut self,
        tile: &Tile,
        layer: Layer,
        look: &Look,
        palette: &'static Palette,
        seed: u64,
    ) -> Result<Vec<u8>, Error> {
        self.load(palette)?;
        let heights = Texture::new(&self.gl, "tile", tile.size, Sampling::NEAREST, &tile.heights)?;
        let far_heights =
            Texture::new(&self.gl, "tile", tile.size, Sampling::NEAREST, &tile.far_heights)?;
        let target = Framebuffer::new(&self.gl, tile.size, 1)?;

        let program = &self.flat_map[usize::from(look.texture.is_some())];
        self.apply_colours(
            program,
            look,
            palette,
            seed,
            std::f32::consts::TAU / tile.map_width as f32,
        )?;
        apply_look(program, look)?;
        program.offer("tile_heights", heights.bind(0))?;
        program.offer("far_heights", far_heights.bind(2))?;
        program.offer("corner", tile.corner.map(|pixel| pixel as f32))?;
        program.offer("map_size", [tile.map_width, tile.map_width / 2].map(|side| side as f32))?;
        program.offer("layer", layer as i32)?;
        self.gl.set_state(State::FLAT);
        self.empty.draw(program, Primitive::Triangles, 0..3)?;
        let pixels = target.read();
        self.gl.check().map(|()| pixels)
    }
}
