//! How each kind of argument is written. Each has the layout of the C type that it stands for.

use super::constants::{constant_name, mode_name};
use std::ffi::{CStr, c_char, c_void};
use std::fmt::Display;

/// A longer list is cut short.
const MOST_LISTED: usize = 16;

pub(super) trait Argument: Copy {
    /// # Safety
    /// It must have been passed to GL just now, so that a pointer is good.
    unsafe fn spell(self) -> String;

    /// What GL has written through it.
    ///
    /// # Safety
    /// As for [`Argument::spell`].
    unsafe fn result(self) -> Option<String> {
        None
    }
}

macro_rules! arguments {
    ($($(#[$doc:meta])* $name:ident($value:ident: $type:ty) => $spelling:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub(super) struct $name(pub $type);

        impl Argument for $name {
            unsafe fn spell(self) -> String {
                let $value = self.0;
                $spelling.into()
            }
        }
    )*};
}

arguments! {
    Enum(value: u32) => constant_name(value);
    /// A primitive. Its numbers have other names elsewhere.
    Mode(value: u32) => mode_name(value);
    /// A factor of blending, or a stencil action.
    Factor(value: u32) => ["GL_ZERO", "GL_ONE"].get(value as usize).map_or_else(|| constant_name(value), |&name| name.into());
    Unit(value: u32) => match value.wrapping_sub(glow::TEXTURE0) {
        unit @ ..32 => format!("GL_TEXTURE{unit}"),
        unit => format!("GL_TEXTURE0 + {unit}"),
    };
    Bool(value: u8) => if value == 0 { "GL_FALSE" } else { "GL_TRUE" };
    ErrorCode(value: u32) => if value == glow::NO_ERROR { "GL_NO_ERROR".into() } else { constant_name(value) };
    Hex(value: u32) => format!("{value:#x}");
    /// Which buffers to clear or to copy.
    Buffers(value: u32) => [("GL_COLOR_BUFFER_BIT", glow::COLOR_BUFFER_BIT), ("GL_DEPTH_BUFFER_BIT", glow::DEPTH_BUFFER_BIT), ("GL_STENCIL_BUFFER_BIT", glow::STENCIL_BUFFER_BIT)]
        .iter().filter(|(_, bit)| value & bit != 0).map(|(name, _)| *name).collect::<Vec<_>>().join(" | ");
    /// Bytes of the program's own.
    Data(pointer: *const c_void) => if pointer.is_null() { "NULL" } else { "data" };
    /// A place in the bound buffer, which C passes as a pointer.
    Offset(pointer: *const c_void) => format!("(void*){}", pointer.addr());
    Fence(_pointer: *const c_void) => "fence";
}

/// A name that GL reads.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Text(*const c_char);

impl Argument for Text {
    unsafe fn spell(self) -> String {
        // SAFETY: GL has taken it for a string too.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) });
        text.map_or("NULL".into(), |text| format!("{text:?}"))
    }
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl Argument for $type {
            unsafe fn spell(self) -> String {
                format!("{self:?}")
            }
        }
    )*};
}

numbers!(i32 u32 u64 isize f32 f64);

impl Argument for () {
    unsafe fn spell(self) -> String {
        String::new()
    }
}

/// A pointer to one value that GL fills in.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Out<T>(*const T);

impl<T: Argument> Argument for Out<T> {
    unsafe fn spell(self) -> String {
        if self.0.is_null() { "NULL" } else { "&result" }.into()
    }

    unsafe fn result(self) -> Option<String> {
        // SAFETY: the caller vouches for the pointer.
        unsafe { self.0.as_ref().map(|value| value.spell()) }
    }
}

/// A pointer that is written as a word, since the log cannot know how much lies behind it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Room(*const c_void);

impl Argument for Room {
    unsafe fn spell(self) -> String {
        if self.0.is_null() { "NULL" } else { "results" }.into()
    }
}

/// A pointer to values that GL reads. Its function's row says how many.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct List<T>(*const T);

impl<T: Argument> Argument for List<T> {
    unsafe fn spell(self) -> String {
        // SAFETY: a list has one value, unless its row says otherwise.
        unsafe { self.first(1) }
    }
}

impl<T: Argument> List<T> {
    /// # Safety
    /// It must point to so many values.
    pub unsafe fn first(self, count: i32) -> String {
        let count = if self.0.is_null() { 0 } else { count.max(0) as usize };
        // SAFETY: the caller vouches for the count.
        let values =
            (0..count.min(MOST_LISTED)).map(|index| unsafe { self.0.add(index).read().spell() });
        braces(
            values.chain(
                (count > MOST_LISTED).then(|| format!("/* {} more */", count - MOST_LISTED)),
            ),
        )
    }
}

fn braces(values: impl Iterator<Item = impl Display>) -> String {
    format!("{{{}}}", values.map(|value| value.to_string()).collect::<Vec<_>>().join(", "))
}

/// The value of a texture's parameter, of which only these few are numbers.
pub(super) fn parameter(name: Enum, value: i32) -> String {
    let numbers = [
        glow::TEXTURE_BASE_LEVEL,
        glow::TEXTURE_MAX_LEVEL,
        glow::TEXTURE_MIN_LOD,
        glow::TEXTURE_MAX_LOD,
    ];
    if numbers.contains(&name.0) { value.to_string() } else { constant_name(value as u32) }
}
