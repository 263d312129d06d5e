//! A small OpenGL 3.3 core-profile framework, written to be read.
//!
//! It wraps GL's objects safely without hiding them: you still make buffers, vertex arrays and
//! programs, and each wrapper names the GL calls behind it. The lessons in `examples/` add one
//! idea at a time, and the `marbles` binary uses all of it to make planets.
//!
//! # A tour
//!
//! Each module uses only those above it.
//!
//! | Module | What it does | Needs GL |
//! |---|---|---|
//! | [`gl`] | the objects and the state of OpenGL 3.3 | yes |
//! | [`geometry`] | builds spheres and other shapes as plain data | no |
//! | [`input`], [`camera`] | what the user does, and where we look from | no |
//! | [`console`] | commands, variables, editing and scripts | no |
//! | [`job`] | work on another thread | no |
//! | `assets` | reads pictures and glTF models, with the feature of that name | yes |
//! | [`shaders`] | the library's GLSL files, built in or read from a folder | yes |
//! | [`text`] | draws text, and the console | yes |
//! | [`mesh`] | five shared buffers, and a vertex array for each marble | yes |
//! | [`noise`] | turns a seed into heights | no |
//! | [`world`] | what a planet is: its spec, its heights, its colours | no |
//! | [`planet`] | draws planets into your own frame | yes |
//! | [`export`] | writes pictures, maps and meshes | for colours |
//! | [`app`] | runs a program in a window, or without one | yes |
//!
//! Start with `examples/01_triangle`, then read [`gl`] and [`mesh`].

#![deny(unsafe_code)]
#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

pub mod app;
#[cfg(feature = "assets")]
pub mod assets;
pub mod camera;
pub mod console;
pub mod export;
mod files;
pub mod geometry;
pub mod gl;
pub mod input;
pub mod job;
pub mod mesh;
pub mod noise;
pub mod planet;
pub mod shaders;
pub mod text;
pub mod world;

/// Turns plain values into bytes, and back.
pub use bytemuck;
/// The raw GL bindings, for use with [`gl::Context::raw`].
pub use glow;
/// Vectors and matrices, named as in GLSL.
pub use nalgebra_glm as glm;

/// Any error. Its message says what was wrong, and is meant to be shown as it is.
pub type Error = Box<dyn std::error::Error + Send + Sync>;
/// A result with that [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
