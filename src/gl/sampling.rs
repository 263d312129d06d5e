//! How a texture is read between its pixels, and beyond its edges.

use super::ledger::Record;
use super::{Compare, Context, Error, Kind};
use glow::HasContext;
use std::rc::Rc;

/// What a point between pixels gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Filter {
    /// The nearest.
    Nearest = glow::NEAREST,
    /// A blend of its neighbours.
    Linear = glow::LINEAR,
}

/// What a coordinate outside 0 to 1 gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Wrap {
    /// The texture again, like tiles.
    Repeat = glow::REPEAT,
    /// The texture again, with every other copy mirrored.
    MirroredRepeat = glow::MIRRORED_REPEAT,
    /// The nearest pixel of the edge.
    ClampToEdge = glow::CLAMP_TO_EDGE,
    /// [`Sampling::border`].
    ClampToBorder = glow::CLAMP_TO_BORDER,
}

/// The parameters of `glTexParameter`. Start from a constant, and change what you need.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    /// Where the texture is drawn smaller than it is.
    pub min_filter: Filter,
    /// Where it is drawn larger.
    pub mag_filter: Filter,
    /// Mipmaps are a chain of copies, each half the size of the one before, from which a small
    /// texture is read without shimmer. This says whether to take the nearest one, or blend two.
    pub mipmaps: Option<Filter>,
    /// For each axis.
    pub wrap: [Wrap; 3],
    /// The colour beyond the edge, with [`Wrap::ClampToBorder`].
    pub border: [f32; 4],
    /// For depths and a shadow sampler: it gives 1 where its own depth passes this test against
    /// the texture's, and otherwise 0.
    pub compare: Option<Compare>,
}

impl Sampling {
    /// Square pixels.
    pub const NEAREST: Self = Self {
        min_filter: Filter::Nearest,
        mag_filter: Filter::Nearest,
        mipmaps: None,
        wrap: [Wrap::ClampToEdge; 3],
        border: [0.0; 4],
        compare: None,
    };
    /// A blend of the four nearest pixels.
    pub const LINEAR: Self =
        Self { min_filter: Filter::Linear, mag_filter: Filter::Linear, ..Self::NEAREST };
    /// For a surface in a scene: linear within and between mipmaps, and repeating.
    pub const TRILINEAR: Self =
        Self { mipmaps: Some(Filter::Linear), wrap: [Wrap::Repeat; 3], ..Self::LINEAR };
    /// For a shadow map: four comparisons are blended, and all that is beyond the edge is lit.
    pub const SHADOW: Self = Self {
        wrap: [Wrap::ClampToBorder; 3],
        border: [1.0; 4],
        compare: Some(Compare::LessOrEqual),
        ..Self::LINEAR
    };
    /// For a world map: joined east to west, clamped at the poles, and read from the nearest mipmap.
    pub const WORLD_MAP: Self = Self {
        mipmaps: Some(Filter::Nearest),
        wrap: [Wrap::Repeat, Wrap::ClampToEdge, Wrap::ClampToEdge],
        ..Self::LINEAR
    };

    /// The same, with this wrap on every axis.
    pub const fn wrapped(self, wrap: Wrap) -> Self {
        Self { wrap: [wrap; 3], ..self }
    }

    /// The size of each level of a texture that is sampled this way, largest first.
    pub fn levels(self, size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
        let halve = move |size: &[u32; 2]| {
            (self.mipmaps.is_some() && size.iter().any(|&side| side > 1))
                .then(|| size.map(|side| (side / 2).max(1)))
        };
        std::iter::successors(Some(size), halve)
    }

    pub(super) fn blends(self) -> bool {
        [Some(self.min_filter), Some(self.mag_filter), self.mipmaps].contains(&Some(Filter::Linear))
    }

    /// Each parameter but the border, with its value.
    pub(super) fn parameters(self) -> [(u32, i32); 7] {
        let min_filter = match (self.min_filter, self.mipmaps) {
            (filter, None) => filter as u32,
            (Filter::Nearest, Some(Filter::Nearest)) => glow::NEAREST_MIPMAP_NEAREST,
            (Filter::Nearest, Some(Filter::Linear)) => glow::NEAREST_MIPMAP_LINEAR,
            (Filter::Linear, Some(Filter::Nearest)) => glow::LINEAR_MIPMAP_NEAREST,
            (Filter::Linear, Some(Filter::Linear)) => glow::LINEAR_MIPMAP_LINEAR,
        };
        [
            (glow::TEXTURE_MIN_FILTER, min_filter),
            (glow::TEXTURE_MAG_FILTER, self.mag_filter as u32),
            (glow::TEXTURE_WRAP_S, self.wrap[0] as u32),
            (glow::TEXTURE_WRAP_T, self.wrap[1] as u32),
            (glow::TEXTURE_WRAP_R, self.wrap[2] as u32),
            (
                glow::TEXTURE_COMPARE_MODE,
                self.compare.map_or(glow::NONE, |_| glow::COMPARE_REF_TO_TEXTURE),
            ),
            (glow::TEXTURE_COMPARE_FUNC, self.compare.unwrap_or(Compare::LessOrEqual) as u32),
        ]
        .map(|(name, value)| (name, value as i32))
    }

    /// What a new texture or sampler has.
    pub(super) const GL_DEFAULT: Self = Self { min_filter: Filter::Nearest, ..Self::TRILINEAR };

    /// The parameters in which it differs from what was set before.
    pub(super) fn changes_from(self, before: Option<Self>) -> impl Iterator<Item = (u32, i32)> {
        self.parameters()
            .into_iter()
            .filter(move |new| before.is_none_or(|old| !old.parameters().contains(new)))
    }
}

#[expect(non_upper_case_globals, reason = "released programs use these names")]
impl Sampling {
    /// [`Sampling::NEAREST`].
    pub const Sharp: Self = Self::NEAREST;
    /// [`Sampling::LINEAR`].
    pub const Smooth: Self = Self::LINEAR;
    /// [`Sampling::WORLD_MAP`].
    pub const Globe: Self = Self::WORLD_MAP;
}

/// A sampler object: a [`Sampling`] that takes the place of a texture's own, so that one texture
/// can be read in two ways. Give it to [`super::Texture::bind_with`].
pub struct Sampler(pub(super) Rc<SamplerObject>);

pub(super) struct SamplerObject {
    pub name: glow::Sampler,
    pub sampling: Sampling,
    pub record: Record,
}

impl Sampler {
    /// `glGenSamplers`, `glSamplerParameteri`.
    pub fn new(context: &Context, label: &'static str, sampling: Sampling) -> Result<Self, Error> {
        let gl = context.functions();
        // SAFETY: plain calls, and the border has four numbers.
        unsafe {
            let name = gl.create_sampler().map_err(Error::Driver)?;
            for (parameter, value) in sampling.changes_from(Some(Sampling::GL_DEFAULT)) {
                gl.sampler_parameter_i32(name, parameter, value);
            }
            if sampling.border != Sampling::GL_DEFAULT.border {
                gl.sampler_parameter_f32_slice(name, glow::TEXTURE_BORDER_COLOR, &sampling.border);
            }
            Ok(Self(Rc::new(SamplerObject {
                name,
                sampling,
                record: Record::new(context, Kind::Sampler, label),
            })))
        }
    }
}

impl Drop for SamplerObject {
    fn drop(&mut self) {
        // SAFETY: a plain call.
        unsafe { self.record.gl.functions().delete_sampler(self.name) }
    }
}
