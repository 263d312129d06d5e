//! What all the planets of a frame have in common.

use crate::gl::{Error, Program};

const CLOUD_TURNS_A_SECOND: f32 = 0.00005;

/// Declares [`Uniforms`], so that one line adds one.
macro_rules! uniforms {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr,)*) => {
        /// Values that any planet shader can read, by declaring a uniform of the same name.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub struct Uniforms {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Default for Uniforms {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Uniforms {
            pub(super) fn offer_to(&self, program: &Program) -> Result<(), Error> {
                $(program.offer(stringify!($name), self.$name)?;)*
                Ok(())
            }
        }
    };
}

uniforms! {
    /// Seconds, for shaders that move.
    clock: f32 = 0.0,
    /// The colour behind the planets, in sRGB, which shows in glass.
    backdrop: [f32; 3] = [0.0; 3],
}

/// How planets are shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// What to show.
    pub view: View,
    /// Show the triangles.
    pub wireframe: bool,
    /// Use levels of detail. Without, every triangle is drawn, however small.
    pub lod: bool,
    /// Take more steps through the air, and give clouds their shadows and glass its depth.
    pub fine: bool,
    /// Write linear light, for a [`super::Film`] or another float target, and not sRGB colours.
    pub linear: bool,
    /// For the shaders.
    pub uniforms: Uniforms,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            view: View::Lit,
            wireframe: false,
            lod: true,
            fine: true,
            linear: false,
            uniforms: Uniforms::default(),
        }
    }
}

impl Look {
    pub(super) fn offer_to(&self, program: &Program) -> Result<(), Error> {
        program.offer("view", self.view as i32)?;
        program.offer("is_linear", self.linear)?;
        program.offer("cloud_drift", (CLOUD_TURNS_A_SECOND * self.uniforms.clock).fract())?;
        self.uniforms.offer_to(program)
    }

    pub(super) fn shows_triangles(&self) -> bool {
        self.wireframe || self.view == View::Lod
    }

    /// Whether it is the real thing, and no view for learning.
    pub fn is_lit(&self) -> bool {
        self.view == View::Lit && !self.wireframe
    }
}

/// What to show of the surface. All but the first are for learning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// The planet, with light and air.
    #[default]
    Lit,
    /// Its colours alone.
    Unlit,
    /// The heights as stored: black is -1 and white is 1.
    Height,
    /// The normals, in the marble's own axes.
    Normals,
    /// The colour buffer.
    Colour,
    /// The UV buffer: red is u and green is v.
    Uv,
    /// The level of detail, with the triangles that it has.
    Lod,
}

impl View {
    /// Every view, with the name that users type.
    pub const NAMES: &[(&str, Self)] = &[
        ("lit", Self::Lit),
        ("unlit", Self::Unlit),
        ("height", Self::Height),
        ("normals", Self::Normals),
        ("colour", Self::Colour),
        ("uv", Self::Uv),
        ("lod", Self::Lod),
    ];
}
