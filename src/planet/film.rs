//! A float target that light adds up in, as in lessons 38 and 39. Developing it adds a gentle
//! bloom, and tone-maps and encodes each pixel once.

use super::look::Uniforms;
use crate::gl::{Attachment, Blend, Context, DepthStencil, Error, Framebuffer, Half, Primitive};
use crate::gl::{Program, Sampling, State, Texture, VertexArray};
use crate::shaders::ShaderFiles;

type Light = Half<[f32; 4]>;

/// The bloom spreads about as far as a pixel of a picture with this many rows.
const COARSEST_ROWS: u32 = 12;

/// Bind it, draw with [`super::Look::linear`], and then develop it over your backdrop.
pub struct Film {
    gl: Context,
    target: Framebuffer,
    /// The picture with its samples averaged, and then copies of half the size each.
    levels: Vec<(Texture<Light>, Framebuffer)>,
    blur: Program,
    develop: Program,
    empty: VertexArray,
}

impl Film {
    /// One of this size, with so many samples to a pixel.
    pub fn new(
        gl: &Context,
        files: &ShaderFiles,
        size: [u32; 2],
        samples: u32,
    ) -> Result<Self, Error> {
        let halved = |size: &[u32; 2]| Some(size.map(|side| side.div_ceil(2)));
        let count = (size[0].min(size[1]) / COARSEST_ROWS).max(2).ilog2() as usize + 1;
        let level = |size| {
            let texture = Texture::with_size(gl, "film", size, Sampling::LINEAR)?;
            Framebuffer::with_attachments(gl, "film", &[texture.attachment()])
                .map(|framebuffer| (texture, framebuffer))
        };
        let attachments = [
            Attachment::renderbuffer::<Light>(gl, size, samples)?,
            Attachment::renderbuffer::<DepthStencil>(gl, size, samples)?,
        ];
        Ok(Self {
            gl: gl.clone(),
            levels: std::iter::successors(Some(size), halved)
                .take(count)
                .map(level)
                .collect::<Result<_, _>>()?,
            target: Framebuffer::with_attachments(gl, "film", &attachments)?,
            blur: files.program(gl, &["screen.vert", "bloom.frag"], &[])?,
            develop: files.program(gl, &["screen.vert", "develop.frag"], &[])?,
            empty: VertexArray::new(gl, "film", &[], None)?,
        })
    }

    /// Binds it, and clears it to no light and no cover.
    pub fn begin(&self) {
        self.target.bind();
        self.gl.clear_colour([0.0; 4]);
        self.gl.clear_depth(1.0);
    }

    /// Blends the finished picture over what another framebuffer holds, and leaves that bound.
    pub fn develop(&self, onto: &Framebuffer, uniforms: &Uniforms) -> Result<(), Error> {
        self.gl.set_state(State::FLAT);
        self.target.copy_to(&self.levels[0].1);
        // Down the levels, each is a blur of the last. On the way up, the wide blurs are added to the narrow ones.
        for level in 1..self.levels.len() {
            self.blur(level - 1, level)?;
        }
        self.gl.set_state(State { blend_func: Blend::ADD, ..State::OVERLAY });
        for level in (2..self.levels.len()).rev() {
            self.blur(level, level - 1)?;
        }
        onto.bind();
        self.gl.set_state(State::OVERLAY);
        uniforms.offer_to(&self.develop)?;
        self.develop.offer("light", self.levels[0].0.bind_aside(1))?;
        self.develop.offer("bloom", self.levels[1].0.bind_aside(2))?;
        self.develop.offer("bloom_levels", (self.levels.len() - 1) as f32)?;
        self.empty.draw(&self.develop, Primitive::Triangles, 0..3)
    }

    fn blur(&self, from: usize, to: usize) -> Result<(), Error> {
        self.levels[to].1.bind();
        self.blur.offer("source", self.levels[from].0.bind_aside(1))?;
        self.blur.offer("is_first", from == 0)?;
        self.empty.draw(&self.blur, Primitive::Triangles, 0..3)
    }
}
