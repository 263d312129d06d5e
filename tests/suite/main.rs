//! Every test of the library and the demo. They are one program, because linking many is slow.
//!
//! Those that draw use a real context, and fail if there is none. Those in `window` run the
//! demo under Xvfb.

mod assets;
mod console;
mod controls;
mod demo;
mod descent;
mod elevation;
mod export;
#[cfg(target_os = "linux")]
mod faults;
mod fuzz;
mod gl;
mod harness;
mod imports;
mod jobs;
#[cfg(target_os = "linux")]
mod keeping;
mod lessons;
mod library_planets;
#[cfg(target_os = "linux")]
mod limits;
mod maps;
#[cfg(target_os = "linux")]
mod memory;
mod noise;
mod own;
mod planets;
mod replacing;
mod scripts;
mod shapes;
#[cfg(target_os = "linux")]
mod soak;
mod sphere;
mod stored;
#[cfg(target_os = "linux")]
mod strict;
mod text;
mod undo;
mod water;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod window_abuse;
mod workbench;
mod worlds;
#[cfg(target_os = "linux")]
mod xvfb;
