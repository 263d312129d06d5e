//! Draws planets into a frame that you own: relief, colour, light and air.
//!
//! ```no_run
//! # use framework::{app::Frame, camera::Camera, gl::Context, glm::{Vec3, vec3}};
//! # use framework::{planet::{Planet, Renderer, Scene}, world::Spec};
//! # fn example(gl: &Context, frame: &Frame, camera: Camera) -> framework::Result<()> {
//! // Once.
//! let planet = Planet::new(gl, Spec::new(5))?;
//! let mut renderer = Renderer::new(gl)?;
//!
//! // In each frame, after the clear and your own solid things.
//! let scene = Scene::new(frame.size, &camera, vec3(-1.0, 0.5, 1.0));
//! renderer.draw(&scene, &[planet.at(Vec3::zeros(), 1.0)])?;
//! # Ok(()) }
//! ```
//!
//! The triangles give a planet its outline, and may be coarse. Its detail comes from a texture of
//! the same heights, which the fragment shader reads for every pixel. [`Planets`] keeps many up to
//! date without making a frame wait. Each file in `passes/` draws one thing.

mod block;
mod body;
mod culling;
mod draw_list;
mod film;
mod flat_map;
mod generator;
mod grain;
mod height_map;
mod instances;
mod layout;
mod look;
mod mesh_upload;
mod palettes;
mod panorama;
mod passes;
mod patches;
mod plan;
mod planets;
mod renderer;
mod scene;
mod shadow_map;
mod stars;
mod variants;

pub use body::{Body, Planet};
pub use draw_list::{DrawList, Stage};
pub use film::Film;
pub(crate) use flat_map::{FlatMap, Layer, Tile};
pub use layout::{Framing, Layout, Place};
pub use look::{Look, Uniforms, View};
pub use panorama::Panorama;
pub use patches::{Patches, Sight};
pub use plan::Plan;
pub use planets::Planets;
pub use renderer::Renderer;
pub use scene::Scene;
pub use stars::Stars;
