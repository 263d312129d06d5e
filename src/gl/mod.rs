//! Safe wrappers for the objects of OpenGL 3.3 core. Each says which GL calls it makes.
//!
//! To draw, put vertex data in [`Buffer`]s, describe it with a [`VertexArray`], and run a
//! [`Program`] over it. A [`Texture`] is an image that shaders read, and a [`Framebuffer`] is
//! where the pixels land. [`State`] decides what happens to them on the way.
//!
//! | To learn about | Read |
//! |---|---|
//! | vertices and draws | `buffer.rs`, `attribute.rs`, `vertex_array.rs`, `draw.rs` |
//! | shaders | `source.rs`, `program.rs`, `uniform.rs`, `uniform_buffer.rs` |
//! | images | `pixel.rs`, `sampling.rs`, `texture.rs` |
//! | drawing off screen | `framebuffer.rs`, `attachment.rs`, `blit.rs`, `read_back.rs` |
//! | tests and blending | `state.rs`, `blend.rs`, `stencil.rs`, `clear.rs` |
//! | asking the GPU | `query.rs`, `feedback.rs` |
//!
//! The folders hold what a C program would not have: `check/` turns silent mistakes into errors,
//! `log/` shows the calls, and `explain/` finds out why a draw left no pixel.
//!
//! Every object frees itself when dropped, and keeps its [`Context`] alive until then. A thread
//! has at most one context, it is always current, and no object can leave the thread. Those facts
//! make a plain GL call sound, so the `SAFETY` comments here name only what a call needs beyond them.

#![allow(unsafe_code)]

mod attachment;
mod attribute;
mod blend;
mod blit;
mod buffer;
mod cache;
mod check;
mod clear;
mod context;
mod draw;
mod error;
mod explain;
mod feedback;
mod framebuffer;
mod glsl_type;
mod gpu_struct;
mod ledger;
mod log;
mod pixel;
mod program;
mod query;
mod read_back;
mod reload;
mod sampling;
mod shader;
mod source;
mod state;
mod stencil;
mod texture;
mod texture_object;
mod uniform;
mod uniform_buffer;
mod uniform_table;
mod vertex_array;

pub use attachment::Attachment;
pub use attribute::{Attribute, Vertex};
pub use blend::{Blend, Equation, Factor};
pub use blit::Blit;
pub use buffer::{Buffer, IndexBuffer};
pub use context::{Context, Limits};
pub use draw::Primitive;
pub use error::Error;
pub use explain::{DrawReport, Explanation};
pub(crate) use explain::{Effort, Watch};
pub use framebuffer::Framebuffer;
pub use gpu_struct::{Fields, Member};
pub use ledger::{Kind, Ledger, Usage};
pub use pixel::{Depth, DepthStencil, Half, Integer, Pixel, Srgb, Whole};
pub use program::Program;
pub use query::{Fence, Measure, Query};
pub use reload::Reloaded;
pub use sampling::{Filter, Sampler, Sampling, Wrap};
pub use source::Source;
pub use state::{Compare, Face, Rect, State, Winding};
pub use stencil::{Stencil, StencilAction, StencilActions};
pub use texture::{Texture, TextureUnit};
pub use uniform::{Uniform, UniformValue};
pub use uniform_buffer::{BlockBinding, UniformBuffer};
pub use vertex_array::VertexArray;
