//! Safe wrappers for the objects of OpenGL 3.3 core. Each says which GL calls it makes.
//!
//! To draw, put vertex data in [`Buffer`]s, describe it with a [`VertexArray`], and run a
//! [`Program`] over it. A [`Texture`] is an image that shaders read, and a [`Framebuffer`] is
//! where the pixels land.
//!
//! Every object frees itself when dropped, and keeps its [`Context`] alive until then. A thread
//! has at most one context, it is always current, and no object can leave the thread. Those facts
//! make a plain GL call sound, so the `SAFETY` comments here name only what a call needs beyond them.

#![allow(unsafe_code)]

mod buffer;
mod context;
mod error;
mod framebuffer;
mod ledger;
mod program;
mod shader;
mod state;
mod texture;
mod uniform;
mod vertex_array;

pub use buffer::{Buffer, IndexBuffer};
pub use context::{Context, Limits};
pub use error::Error;
pub use framebuffer::Framebuffer;
pub use ledger::{Kind, Ledger, Usage};
pub use program::Program;
pub use shader::Source;
pub use state::State;
pub use texture::{Pixel, Sampling, Texture, TextureUnit};
pub use uniform::Uniform;
pub use vertex_array::{Attribute, Primitive, Vertex, VertexArray};
