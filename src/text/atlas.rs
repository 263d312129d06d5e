//! One texture that holds every glyph in use.

use crate::gl::{Context, Error, Sampling, Texture};
use fontdue::{Font, FontSettings};

const FONT: &[u8] = include_bytes!("../../fonts/JetBrainsMono-Regular.ttf");
/// The largest texture that OpenGL 3.3 promises.
const SIDE: u32 = 1024;
/// At this size the largest glyph still fits.
const MAX_PIXELS: f32 = 400.0;

/// A glyph's place in the atlas, and beside the pen.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    /// From the pen, which is on the baseline, to the glyph's top left.
    pub offset: [i32; 2],
}

/// Glyphs are packed in rows, like books on shelves. The first pixel is solid, for plain rectangles.
pub(super) struct Atlas {
    pub texture: Texture<u8>,
    pub font: Font,
    pub pixels_per_em: f32,
    /// By the font's glyph number, so all the characters that it lacks share one box.
    glyphs: Vec<Option<Glyph>>,
    next: [u32; 2],
    shelf_height: u32,
}

impl Atlas {
    pub fn new(gl: &Context) -> Result<Self, Error> {
        let settings = FontSettings { load_substitutions: false, ..FontSettings::default() };
        let font = Font::from_bytes(FONT, settings).expect("the embedded font is valid");
        let texture = Texture::with_size(gl, "glyphs", [SIDE; 2], Sampling::NEAREST)?;
        texture.write(0, [0, 0], [1, 1], 1, &[255])?;
        let glyphs = vec![None; font.glyph_count().into()];
        Ok(Self { texture, font, pixels_per_em: 16.0, glyphs, next: [1, 0], shelf_height: 1 })
    }

    /// Scaling glyphs would blur them, so a new size starts the atlas afresh.
    pub fn set_size(&mut self, pixels_per_em: f32) {
        let pixels_per_em = pixels_per_em.clamp(1.0, MAX_PIXELS);
        if pixels_per_em != self.pixels_per_em {
            self.pixels_per_em = pixels_per_em;
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        self.glyphs.fill(None);
        (self.next, self.shelf_height) = ([1, 0], 1);
    }

    /// The glyph, rasterised now if it is new. There is none if the atlas is full.
    pub fn glyph(&mut self, character: char) -> Result<Option<Glyph>, Error> {
        let number = self.font.lookup_glyph_index(character);
        if let known @ Some(_) = self.glyphs[usize::from(number)] {
            return Ok(known);
        }
        let (metrics, coverage) = self.font.rasterize_indexed(number, self.pixels_per_em);
        let size = [metrics.width as u32, metrics.height as u32];
        if self.next[0] + size[0] > SIDE {
            (self.next, self.shelf_height) = ([0, self.next[1] + self.shelf_height], 0);
        }
        if self.next[1] + size[1] > SIDE {
            return Ok(None);
        }
        self.texture.write(0, self.next, size, size[0], &coverage)?;
        // fontdue measures up from the baseline to the glyph's bottom. The screen counts down.
        let offset = [metrics.xmin, -metrics.ymin - size[1] as i32];
        self.glyphs[usize::from(number)] = Some(Glyph { corner: self.next, size, offset });
        self.next[0] += size[0];
        self.shelf_height = self.shelf_height.max(size[1]);
        Ok(self.glyphs[usize::from(number)])
    }
}
