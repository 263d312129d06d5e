//! The values that a shader's `uniform` can take, and the `glUniform*` call for each.

use super::cache::Serial;
use super::glsl_type::{GlslType, Scalar};
use super::{BlockBinding, TextureUnit};
use bytemuck::cast_slice;
use glow::{HasContext, UniformLocation};
use nalgebra_glm::TMat;

/// A Rust value with a GLSL counterpart.
///
/// | GLSL | Rust |
/// |---|---|
/// | `float`, `int`, `uint`, `bool` | `f32`, `i32`, `u32`, `bool` |
/// | their vectors, and matrices | those of [`crate::glm`], or arrays |
/// | an array | an array, a slice or a `Vec` |
/// | a sampler | a [`TextureUnit`] |
/// | a uniform block | a [`BlockBinding`] |
///
/// For a type of your own, turn it into one of these, and push that.
pub trait Uniform {
    /// Adds its numbers to what will be sent.
    fn push_to(&self, value: &mut UniformValue);
}

/// Some values of one GLSL type, on their way to a uniform.
#[derive(Default)]
pub struct UniformValue {
    pub(super) glsl_type: Option<GlslType>,
    /// The bits of each number.
    pub(super) words: Vec<u32>,
    /// For samplers, the texture that each was given.
    pub(super) textures: Vec<Serial>,
    pub(super) block: Option<BlockBinding>,
}

macro_rules! scalars {
    ($($rust:ty: $scalar:ident, $bits:expr;)*) => {$(
        impl Uniform for $rust {
            fn push_to(&self, value: &mut UniformValue) {
                value.push(GlslType::vector(Scalar::$scalar, 1), [$bits(*self)]);
            }
        }

        impl<const ROWS: usize, const COLUMNS: usize> Uniform for TMat<$rust, ROWS, COLUMNS> {
            fn push_to(&self, value: &mut UniformValue) {
                let glsl_type = GlslType::Numbers { scalar: Scalar::$scalar, rows: ROWS, columns: COLUMNS };
                value.push(glsl_type, self.iter().copied().map($bits));
            }
        }
    )*};
}

scalars! {
    f32: Float, f32::to_bits;
    i32: Int, i32::cast_unsigned;
    u32: Uint, u32::from;
    bool: Bool, u32::from;
}

impl Uniform for TextureUnit {
    fn push_to(&self, value: &mut UniformValue) {
        value.push(self.sampler_type, [self.unit]);
        value.textures.push(self.texture);
    }
}

impl Uniform for BlockBinding {
    fn push_to(&self, value: &mut UniformValue) {
        value.block = Some(*self);
    }
}

impl<T: Uniform> Uniform for [T] {
    fn push_to(&self, value: &mut UniformValue) {
        self.iter().for_each(|element| element.push_to(value));
    }
}

impl<T: Uniform, const N: usize> Uniform for [T; N] {
    fn push_to(&self, value: &mut UniformValue) {
        self[..].push_to(value);
    }
}

impl<T: Uniform> Uniform for Vec<T> {
    fn push_to(&self, value: &mut UniformValue) {
        self[..].push_to(value);
    }
}

impl<T: Uniform + ?Sized> Uniform for &T {
    fn push_to(&self, value: &mut UniformValue) {
        (*self).push_to(value);
    }
}

impl UniformValue {
    fn push(&mut self, glsl_type: GlslType, words: impl IntoIterator<Item = u32>) {
        let is_alike = self.glsl_type.is_none_or(|earlier| earlier == glsl_type);
        self.glsl_type = Some(if is_alike { glsl_type } else { GlslType::Other });
        self.words.extend(words);
    }

    pub(super) fn clear(&mut self) {
        (self.glsl_type, self.block) = (None, None);
        self.words.clear();
        self.textures.clear();
    }

    /// How many values of this type it has, if that is what it has. Plain numbers make any vector or matrix.
    pub(super) fn count_as(&self, wanted: GlslType) -> Option<usize> {
        let fits = match (self.glsl_type, wanted) {
            (_, GlslType::Other) => false,
            (None, _) => self.block.is_none(),
            (Some(given), GlslType::Numbers { scalar, .. })
                if given == GlslType::vector(scalar, 1) =>
            {
                true
            }
            (Some(given), _) => given == wanted,
        };
        (fits && self.words.len().is_multiple_of(wanted.words()))
            .then(|| self.words.len() / wanted.words())
    }

    /// What it is, as a sentence would say.
    pub(super) fn describe(&self) -> String {
        let Some(given) = self.glsl_type else {
            return if self.block.is_some() { "a uniform buffer" } else { "nothing" }.into();
        };
        match (given, self.words.len() / given.words()) {
            (GlslType::Numbers { scalar, rows: 1, columns: 1 }, rows @ ..=4) => {
                GlslType::vector(scalar, rows).to_string()
            }
            (_, 1) => given.to_string(),
            (_, count) => format!("{count} times {given}"),
        }
    }
}

/// Sends whole values to a uniform of the program in use, and to the elements after it.
pub(super) fn upload(
    gl: &glow::Context,
    location: &UniformLocation,
    glsl_type: GlslType,
    words: &[u32],
) {
    let (at, floats, ints) = (Some(location), cast_slice(words), cast_slice(words));
    let GlslType::Numbers { scalar, rows, columns } = glsl_type else {
        // SAFETY: glow passes the slice's own length.
        return unsafe { gl.uniform_1_i32_slice(at, ints) };
    };
    // SAFETY: likewise.
    unsafe {
        match (scalar, columns, rows) {
            (Scalar::Float, 1, 1) => gl.uniform_1_f32_slice(at, floats),
            (Scalar::Float, 1, 2) => gl.uniform_2_f32_slice(at, floats),
            (Scalar::Float, 1, 3) => gl.uniform_3_f32_slice(at, floats),
            (Scalar::Float, 1, _) => gl.uniform_4_f32_slice(at, floats),
            (Scalar::Float, 2, 2) => gl.uniform_matrix_2_f32_slice(at, false, floats),
            (Scalar::Float, 2, 3) => gl.uniform_matrix_2x3_f32_slice(at, false, floats),
            (Scalar::Float, 2, _) => gl.uniform_matrix_2x4_f32_slice(at, false, floats),
            (Scalar::Float, 3, 2) => gl.uniform_matrix_3x2_f32_slice(at, false, floats),
            (Scalar::Float, 3, 3) => gl.uniform_matrix_3_f32_slice(at, false, floats),
            (Scalar::Float, 3, _) => gl.uniform_matrix_3x4_f32_slice(at, false, floats),
            (Scalar::Float, _, 2) => gl.uniform_matrix_4x2_f32_slice(at, false, floats),
            (Scalar::Float, _, 3) => gl.uniform_matrix_4x3_f32_slice(at, false, floats),
            (Scalar::Float, _, _) => gl.uniform_matrix_4_f32_slice(at, false, floats),
            (Scalar::Uint, _, 1) => gl.uniform_1_u32_slice(at, words),
            (Scalar::Uint, _, 2) => gl.uniform_2_u32_slice(at, words),
            (Scalar::Uint, _, 3) => gl.uniform_3_u32_slice(at, words),
            (Scalar::Uint, _, _) => gl.uniform_4_u32_slice(at, words),
            (_, _, 1) => gl.uniform_1_i32_slice(at, ints),
            (_, _, 2) => gl.uniform_2_i32_slice(at, ints),
            (_, _, 3) => gl.uniform_3_i32_slice(at, ints),
            (_, _, _) => gl.uniform_4_i32_slice(at, ints),
        }
    }
}
