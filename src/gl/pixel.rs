//! The formats of pixels. A Rust type says both what our memory holds and how the GPU stores it.
//!
//! | Type | A shader reads |
//! |---|---|
//! | `u8`, arrays of 2 to 4 of those, and `u16` | fractions from 0 to 1 |
//! | `f32`, and arrays; [`Half`] of those | the same numbers |
//! | [`Srgb`] | linear light |
//! | [`Integer`] | whole numbers |
//! | [`Depth`], [`DepthStencil`] | depths from 0 to 1 |

use super::Context;
use super::buffer::BufferObject;
use super::glsl_type::Scalar;
use bytemuck::{Pod, Zeroable};
use glow::*;

/// What a texture may hold for each pixel.
///
/// # Safety
/// The type must be as large as the layout says, or GL reads past the end of a slice.
pub unsafe trait Pixel: Pod {
    /// How the GPU stores it, then which channels our memory has, then the type of each.
    const LAYOUT: (u32, u32, u32);
}

macro_rules! wrappers {
    ($($(#[$doc:meta])* $name:ident$(<$parameter:ident>)?($inner:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[repr(transparent)]
        pub struct $name$(<$parameter>)?(pub $inner);
        // SAFETY: it has the layout of what it wraps.
        unsafe impl$(<$parameter: Pod>)? Zeroable for $name$(<$parameter>)? {}
        // SAFETY: likewise.
        unsafe impl$(<$parameter: Pod>)? Pod for $name$(<$parameter>)? {}
    )*};
}

wrappers! {
    /// A colour as pictures store it, with alpha. GL undoes the sRGB curve before it filters.
    Srgb([u8; 4]);
    /// Floats that the GPU keeps in 16 bits each, which is enough for light.
    Half<T>(T);
    /// Whole numbers that stay whole, for `int` and `uint`. Others become fractions from 0 to 1.
    Integer<T>(T);
    /// A depth from 0, at the near plane, to 1. The GPU keeps it in 32 bits.
    Depth(f32);
    /// A depth in the high 24 bits, and a stencil value in the low 8.
    DepthStencil(u32);
}

macro_rules! pixel_types {
    ($($rust:ty: $stored:ident, $channels:ident, $channel:ident;)*) => {$(
        // SAFETY: the table below pairs each type with its own layout.
        unsafe impl Pixel for $rust {
            const LAYOUT: (u32, u32, u32) = ($stored, $channels, $channel);
        }
    )*};
}

pixel_types! {
    u8: R8, RED, UNSIGNED_BYTE;
    [u8; 2]: RG8, RG, UNSIGNED_BYTE;
    [u8; 3]: RGB8, RGB, UNSIGNED_BYTE;
    [u8; 4]: RGBA8, RGBA, UNSIGNED_BYTE;
    u16: R16, RED, UNSIGNED_SHORT;
    Srgb: SRGB8_ALPHA8, RGBA, UNSIGNED_BYTE;
    f32: R32F, RED, FLOAT;
    [f32; 2]: RG32F, RG, FLOAT;
    [f32; 3]: RGB32F, RGB, FLOAT;
    [f32; 4]: RGBA32F, RGBA, FLOAT;
    Half<f32>: R16F, RED, FLOAT;
    Half<[f32; 2]>: RG16F, RG, FLOAT;
    Half<[f32; 3]>: RGB16F, RGB, FLOAT;
    Half<[f32; 4]>: RGBA16F, RGBA, FLOAT;
    Depth: DEPTH_COMPONENT32F, DEPTH_COMPONENT, FLOAT;
    DepthStencil: DEPTH24_STENCIL8, DEPTH_STENCIL, UNSIGNED_INT_24_8;
}

/// What an [`Integer`] can wrap: a number of 8, 16 or 32 bits, or an array of 2 to 4.
///
/// # Safety
/// The type must be as large as `COUNT` numbers of the GL type `NUMBER`.
pub unsafe trait Whole: Pod {
    /// How many numbers.
    const COUNT: usize;
    /// The GL type of each.
    const NUMBER: u32;
    /// How the GPU stores a pixel of them.
    const STORED: u32;
}

macro_rules! whole_types {
    ($($rust:ty: $number:ident, $one:ident $two:ident $three:ident $four:ident;)*) => {$(
        whole_types!(@ $rust, 1, $number, $one);
        whole_types!(@ [$rust; 2], 2, $number, $two);
        whole_types!(@ [$rust; 3], 3, $number, $three);
        whole_types!(@ [$rust; 4], 4, $number, $four);
    )*};
    (@ $rust:ty, $count:literal, $number:ident, $stored:ident) => {
        // SAFETY: the table below pairs each type with its own layout.
        unsafe impl Whole for $rust {
            const COUNT: usize = $count;
            const NUMBER: u32 = $number;
            const STORED: u32 = $stored;
        }
    };
}

whole_types! {
    u8: UNSIGNED_BYTE, R8UI RG8UI RGB8UI RGBA8UI;
    i8: BYTE, R8I RG8I RGB8I RGBA8I;
    u16: UNSIGNED_SHORT, R16UI RG16UI RGB16UI RGBA16UI;
    i16: SHORT, R16I RG16I RGB16I RGBA16I;
    u32: UNSIGNED_INT, R32UI RG32UI RGB32UI RGBA32UI;
    i32: INT, R32I RG32I RGB32I RGBA32I;
}

const INTEGER_CHANNELS: [u32; 4] = [RED_INTEGER, RG_INTEGER, RGB_INTEGER, RGBA_INTEGER];

// SAFETY: `Whole` vouches for the size.
unsafe impl<T: Whole> Pixel for Integer<T> {
    const LAYOUT: (u32, u32, u32) = (T::STORED, INTEGER_CHANNELS[T::COUNT - 1], T::NUMBER);
}

/// A [`Pixel`] type, as a value.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Format {
    pub stored: u32,
    pub channels: u32,
    pub number: u32,
    /// What a pixel takes on the GPU.
    pub bytes: usize,
}

impl Format {
    pub fn of<P: Pixel>() -> Self {
        let (stored, channels, number) = P::LAYOUT;
        let is_half = matches!(stored, R16F | RG16F | RGB16F | RGBA16F) && number == FLOAT;
        Self { stored, channels, number, bytes: size_of::<P>() >> usize::from(is_half) }
    }

    pub fn is_depth(self) -> bool {
        matches!(self.channels, DEPTH_COMPONENT | DEPTH_STENCIL)
    }

    /// What a shader gets from it.
    pub fn scalar(self) -> Scalar {
        if INTEGER_CHANNELS.contains(&self.channels) {
            integer_scalar(self.number)
        } else {
            Scalar::Float
        }
    }
}

pub(super) fn integer_scalar(number: u32) -> Scalar {
    if matches!(number, BYTE | SHORT | INT) { Scalar::Int } else { Scalar::Uint }
}

impl Context {
    /// Tells GL how our pixels lie in memory: `glPixelStorei`. An upload's rows start `row_length`
    /// pixels apart, or back to back if that is 0. What is read goes to a buffer, if one is given.
    pub(super) fn prepare_transfer(&self, row_length: u32, destination: Option<&BufferObject>) {
        // By default GL expects each row to be padded to four bytes. Ours never are.
        let settings =
            [(UNPACK_ALIGNMENT, 1), (PACK_ALIGNMENT, 1), (UNPACK_ROW_LENGTH, row_length as i32)];
        // Only a raw call can have changed these, but GL would then leave the bounds of a slice.
        let unused = [
            UNPACK_IMAGE_HEIGHT,
            UNPACK_SKIP_PIXELS,
            UNPACK_SKIP_ROWS,
            UNPACK_SKIP_IMAGES,
            PACK_ROW_LENGTH,
            PACK_IMAGE_HEIGHT,
            PACK_SKIP_PIXELS,
            PACK_SKIP_ROWS,
            PACK_SKIP_IMAGES,
        ];
        // SAFETY: a plain call.
        let store = |name, value| unsafe { self.functions().pixel_store_i32(name, value) };
        let mut cache = self.cache();
        for (name, value) in settings {
            if cache.pixel_store.changes_to(name, value) {
                store(name, value);
            }
        }
        if cache.skips_no_pixels.changes_to(true) {
            unused.into_iter().for_each(|name| store(name, 0));
        }
        drop(cache);
        self.bind_buffer(PIXEL_UNPACK_BUFFER, None);
        self.bind_buffer(PIXEL_PACK_BUFFER, destination);
    }
}
