//! Rust structs whose bytes go to the GPU as they are: vertices, and the contents of uniform blocks.

use super::glsl_type::Scalar;
use super::{Integer, Whole};
use bytemuck::Pod;
use nalgebra_glm::TMat;

/// Declares a struct that a [`crate::gl::Buffer`] or a [`crate::gl::UniformBuffer`] can hold.
///
/// Its fields lie in their order, as in C, and must leave no gap. Fill one with a field of your own.
///
/// ```
/// framework::gpu_struct! {
///     /// In GLSL: `layout(std140) uniform Light { vec3 direction; vec3 colour; };`
///     struct Light {
///         direction: [f32; 3],
///         _padding: f32,
///         colour: [f32; 3],
///     }
/// }
/// ```
#[macro_export]
macro_rules! gpu_struct {
    ($($(#[$attribute:meta])* $visibility:vis struct $name:ident {
        $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $type:ty),* $(,)?
    })*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy)]
        #[repr(C)]
        $visibility struct $name {
            $($(#[$field_attribute])* $field_visibility $field: $type),*
        }

        const _: () = assert!(
            size_of::<$name>() == 0 $(+ size_of::<$type>())*,
            concat!("the fields of `", stringify!($name), "` leave a gap: fill it with one of your own"),
        );
        // SAFETY: every field is `Pod`, as `Member` demands below, and there is no gap between them.
        unsafe impl $crate::bytemuck::Zeroable for $name {}
        // SAFETY: likewise.
        unsafe impl $crate::bytemuck::Pod for $name {}

        impl $crate::gl::Member for $name {
            fn list(path: &str, offset: usize, fields: &mut $crate::gl::Fields) {
                $(<$type as $crate::gl::Member>::list(
                    &format!("{path}.{}", stringify!($field)),
                    offset + ::core::mem::offset_of!($name, $field),
                    fields,
                );)*
            }
        }
    )*};
}

/// What a field of a [`crate::gpu_struct`] can be: numbers, vectors, matrices, such structs, and arrays.
pub trait Member: Pod {
    /// Whether it is only numbers, with no named parts.
    #[doc(hidden)]
    const IS_PLAIN: bool = false;

    /// Notes its parts, given its own name and place.
    #[doc(hidden)]
    fn list(path: &str, offset: usize, fields: &mut Fields);
}

/// The parts of a struct, for comparing with a uniform block.
#[doc(hidden)]
#[derive(Default)]
pub struct Fields(pub(super) Vec<Field>);

pub(super) struct Field {
    /// Such as `.lights[1].colour`.
    pub path: String,
    pub offset: usize,
    pub bytes: usize,
    /// A block has no type for numbers of under 32 bits.
    pub scalar: Option<Scalar>,
}

macro_rules! numbers {
    ($($rust:ty: $scalar:expr,)*) => {$(
        impl Member for $rust {
            const IS_PLAIN: bool = true;

            fn list(path: &str, offset: usize, fields: &mut Fields) {
                fields.0.push(Field { path: path.into(), offset, bytes: size_of::<Self>(), scalar: $scalar });
            }
        }
    )*};
}

numbers! {
    f32: Some(Scalar::Float),
    i32: Some(Scalar::Int),
    u32: Some(Scalar::Uint),
    u8: None,
    i8: None,
    u16: None,
    i16: None,
}

/// Notes so many numbers of one type as one field.
fn list_run<T: Member>(path: &str, offset: usize, count: usize, fields: &mut Fields) {
    T::list(path, offset, fields);
    fields.0.last_mut().into_iter().for_each(|field| field.bytes *= count);
}

impl<T: Member, const N: usize> Member for [T; N] {
    const IS_PLAIN: bool = T::IS_PLAIN;

    fn list(path: &str, offset: usize, fields: &mut Fields) {
        if T::IS_PLAIN {
            return list_run::<T>(path, offset, N, fields);
        }
        (0..N).for_each(|index| {
            T::list(&format!("{path}[{index}]"), offset + index * size_of::<T>(), fields)
        });
    }
}

impl<T: Member + nalgebra_glm::Scalar, const ROWS: usize, const COLUMNS: usize> Member
    for TMat<T, ROWS, COLUMNS>
where
    Self: Pod,
{
    const IS_PLAIN: bool = true;

    fn list(path: &str, offset: usize, fields: &mut Fields) {
        list_run::<T>(path, offset, ROWS * COLUMNS, fields);
    }
}

impl<T: Member + Whole> Member for Integer<T> {
    const IS_PLAIN: bool = true;

    fn list(path: &str, offset: usize, fields: &mut Fields) {
        T::list(path, offset, fields);
    }
}
