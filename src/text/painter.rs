//! Gathers text and rectangles as quads, and draws them all in one call.

use super::atlas::Atlas;
use crate::gl::{
    Attribute, Buffer, Context, Error, IndexBuffer, Primitive, Program, State, VertexArray,
};
use crate::shaders::ShaderFiles;
use std::rc::Rc;
use unicode_segmentation::UnicodeSegmentation;

/// The quads that one draw call can take: a 4K console full of text.
const MAX_QUADS: usize = 32_768;

/// Red, green, blue and opacity.
pub type Colour = [u8; 4];

/// Paints monospace text and rectangles, at whole pixels counted from the top left.
///
/// Call [`Painter::begin`], paint, and then [`Painter::draw`].
pub struct Painter {
    gl: Context,
    atlas: Atlas,
    program: Program,
    buffers: QuadBuffers,
    /// For each corner of each quad: x and y on screen, then x and y in the atlas.
    corners: Vec<[f32; 4]>,
    colours: Vec<Colour>,
    cell: [i32; 2],
    ascent: i32,
}

/// Room on the GPU for some quads.
struct QuadBuffers {
    corners: Rc<Buffer<[f32; 4]>>,
    colours: Rc<Buffer<Colour>>,
    vertex_array: VertexArray,
}

impl QuadBuffers {
    fn new(gl: &Context, quads: usize) -> Result<Self, Error> {
        let corners = Buffer::with_length(gl, "text", 4 * quads)?;
        let colours = Buffer::with_length(gl, "text", 4 * quads)?;
        let two_triangles = |quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner);
        let indices: Vec<_> = (0..quads as u32).flat_map(two_triangles).collect();
        let indices = IndexBuffer::new(gl, "text", &indices)?;
        let attributes =
            [Attribute::new(0, "corner", &corners), Attribute::new(1, "colour", &colours)];
        let vertex_array = VertexArray::new(gl, "text", &attributes, Some(&indices))?;
        Ok(Self { corners, colours, vertex_array })
    }
}

impl Painter {
    /// Loads the font, and makes the atlas and the buffers.
    pub fn new(gl: &Context) -> Result<Self, Error> {
        Self::with_shaders(gl, &ShaderFiles::default())
    }

    /// Like [`Painter::new`], with other shaders than the built-in ones.
    pub fn with_shaders(gl: &Context, files: &ShaderFiles) -> Result<Self, Error> {
        Ok(Self {
            gl: gl.clone(),
            atlas: Atlas::new(gl)?,
            program: files.program(gl, &["text.vert", "text.frag"], &[])?,
            buffers: QuadBuffers::new(gl, 256)?,
            corners: Vec::new(),
            colours: Vec::new(),
            cell: [1, 1],
            ascent: 0,
        })
    }

    /// Starts on a target of this size, with text of so many pixels to the em.
    /// It returns the width of a character and the height of a line.
    pub fn begin(&mut self, size: [u32; 2], pixels_per_em: f32) -> Result<[i32; 2], Error> {
        self.program.offer("size", size.map(|side| side as f32))?;
        self.atlas.set_size(pixels_per_em);
        let Atlas { font, pixels_per_em, .. } = &self.atlas;
        let line = font.horizontal_line_metrics(*pixels_per_em).expect("the font is horizontal");
        // A glyph that starts on a whole pixel maps one to one onto the atlas, and so stays sharp.
        let cell = [font.metrics('m', *pixels_per_em).advance_width, line.new_line_size];
        self.cell = cell.map(|length| (length.round() as i32).max(1));
        self.ascent = line.ascent.round() as i32;
        Ok(self.cell)
    }

    /// Paints one line of text from its top left, a cell to each grapheme, and returns where it ends.
    pub fn text(&mut self, [mut x, y]: [i32; 2], text: &str, colour: Colour) -> Result<i32, Error> {
        let baseline = y + self.ascent;
        // Finding graphemes takes longer than all the rest, and ASCII has none to find.
        if text.is_ascii() {
            for character in text.chars() {
                self.glyph([x, baseline], character, colour)?;
                x += self.cell[0];
            }
            return Ok(x);
        }
        for grapheme in text.graphemes(true) {
            let mut characters = grapheme.chars();
            self.glyph([x, baseline], characters.next().unwrap_or(' '), colour)?;
            x += self.cell[0];
            // Accents take no room: the font draws them to the left of the pen.
            for accent in characters {
                if self.atlas.font.has_glyph(accent) {
                    self.glyph([x, baseline], accent, colour)?;
                }
            }
        }
        Ok(x)
    }

    /// Paints a rectangle from its top left.
    pub fn rectangle(
        &mut self,
        corner: [i32; 2],
        size: [i32; 2],
        colour: Colour,
    ) -> Result<(), Error> {
        self.quad(corner, size, [0, 0], [0, 0], colour)
    }

    /// Draws what has been painted into the bound framebuffer.
    pub fn draw(&mut self) -> Result<(), Error> {
        let quads = self.corners.len() / 4;
        if quads == 0 {
            return Ok(());
        }
        // Streaming gets fresh memory for a whole buffer, so they are no larger than is needed.
        if self.corners.len() > self.buffers.corners.length() {
            self.buffers = QuadBuffers::new(&self.gl, quads.next_power_of_two())?;
        }
        self.buffers.corners.stream(&self.corners)?;
        self.buffers.colours.stream(&self.colours)?;
        self.corners.clear();
        self.colours.clear();
        self.gl.set_state(State::OVERLAY);
        self.program.offer("atlas", self.atlas.texture.bind_aside(0))?;
        self.buffers.vertex_array.draw(&self.program, Primitive::Triangles, 0..6 * quads)
    }

    fn glyph(&mut self, [x, y]: [i32; 2], character: char, colour: Colour) -> Result<(), Error> {
        if character.is_whitespace() {
            return Ok(());
        }
        let mut glyph = self.atlas.glyph(character)?;
        if glyph.is_none() {
            // The atlas is full. Once the waiting quads are drawn, nothing needs what is in it.
            self.draw()?;
            self.atlas.clear();
            glyph = self.atlas.glyph(character)?;
        }
        let Some(glyph) = glyph else { return Ok(()) };
        let corner = [x + glyph.offset[0], y + glyph.offset[1]];
        self.quad(corner, glyph.size.map(|side| side as i32), glyph.corner, glyph.size, colour)
    }

    fn quad(
        &mut self,
        corner: [i32; 2],
        size: [i32; 2],
        source: [u32; 2],
        source_size: [u32; 2],
        colour: Colour,
    ) -> Result<(), Error> {
        if self.corners.len() == 4 * MAX_QUADS {
            self.draw()?;
        }
        let [x, y, right, bottom] =
            [corner[0], corner[1], corner[0] + size[0], corner[1] + size[1]].map(|n| n as f32);
        let [u, v, u_end, v_end] =
            [source[0], source[1], source[0] + source_size[0], source[1] + source_size[1]]
                .map(|n| n as f32);
        self.corners.extend([
            [x, y, u, v],
            [x, bottom, u, v_end],
            [right, y, u_end, v],
            [right, bottom, u_end, v_end],
        ]);
        self.colours.extend([colour; 4]);
        Ok(())
    }
}
