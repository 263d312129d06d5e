//! The values that a shader's `uniform` can take.

use super::TextureUnit;
use glow::{HasContext, UniformLocation};
use nalgebra_glm::{Mat3, Mat4, Vec2, Vec3, Vec4};

/// A Rust value with a GLSL counterpart.
pub trait Uniform {
    /// The GL constant of the GLSL type.
    const GLSL_TYPE: u32;

    /// Makes the right one of the `glUniform*` calls.
    ///
    /// # Safety
    /// `gl` must be current, and the location must belong to the program in use.
    unsafe fn upload(&self, gl: &glow::Context, location: &UniformLocation);
}

macro_rules! uniform_types {
    ($($rust:ty, $glsl:ident, |$value:ident| $call:ident($($argument:expr),+);)*) => {$(
        impl Uniform for $rust {
            const GLSL_TYPE: u32 = glow::$glsl;

            unsafe fn upload(&self, gl: &glow::Context, location: &UniformLocation) {
                let $value = self;
                // SAFETY: the caller vouches for the location, and each slice is one whole value.
                unsafe { gl.$call(Some(location), $($argument),+) }
            }
        }
    )*};
}

uniform_types! {
    bool, BOOL, |value| uniform_1_i32(i32::from(*value));
    i32, INT, |value| uniform_1_i32(*value);
    f32, FLOAT, |value| uniform_1_f32(*value);
    [f32; 2], FLOAT_VEC2, |value| uniform_2_f32_slice(value);
    [f32; 3], FLOAT_VEC3, |value| uniform_3_f32_slice(value);
    [f32; 4], FLOAT_VEC4, |value| uniform_4_f32_slice(value);
    Vec2, FLOAT_VEC2, |value| uniform_2_f32_slice(value.as_slice());
    Vec3, FLOAT_VEC3, |value| uniform_3_f32_slice(value.as_slice());
    Vec4, FLOAT_VEC4, |value| uniform_4_f32_slice(value.as_slice());
    Mat3, FLOAT_MAT3, |value| uniform_matrix_3_f32_slice(false, value.as_slice());
    Mat4, FLOAT_MAT4, |value| uniform_matrix_4_f32_slice(false, value.as_slice());
    TextureUnit, SAMPLER_2D, |unit| uniform_1_i32(unit.0);
}

/// A type as a sentence would name it.
pub(super) fn type_name(glsl_type: u32) -> &'static str {
    match glsl_type {
        glow::BOOL => "a bool",
        glow::INT => "an int",
        glow::UNSIGNED_INT => "a uint",
        glow::FLOAT => "a float",
        glow::FLOAT_VEC2 => "a vec2",
        glow::FLOAT_VEC3 => "a vec3",
        glow::FLOAT_VEC4 => "a vec4",
        glow::FLOAT_MAT3 => "a mat3",
        glow::FLOAT_MAT4 => "a mat4",
        glow::SAMPLER_2D => "a sampler2D",
        _ => "a type that these wrappers lack",
    }
}
