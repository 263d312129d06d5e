//! A backdrop of stars.

use super::look::Uniforms;
use crate::camera::Camera;
use crate::gl::{Context, Error, Primitive, Program, State, VertexArray};
use crate::shaders::ShaderFiles;
use nalgebra_glm as glm;

const COUNT: usize = 3000;

/// Stars that turn with the camera, and are too far away to move with it.
pub struct Stars {
    gl: Context,
    program: Program,
    /// They have no buffers, but the core profile draws nothing without a VAO.
    empty: VertexArray,
}

impl Stars {
    /// Compiles the built-in shaders.
    pub fn new(gl: &Context) -> Result<Self, Error> {
        Self::with_shaders(gl, &ShaderFiles::default())
    }

    /// Like [`Stars::new`], with other shaders than the built-in ones.
    pub fn with_shaders(gl: &Context, files: &ShaderFiles) -> Result<Self, Error> {
        Ok(Self {
            gl: gl.clone(),
            program: files.program(gl, &["stars.vert", "stars.frag"], &[])?,
            empty: VertexArray::new(gl, "stars", &[], None)?,
        })
    }

    /// Gives their shaders the uniforms that the planets' have.
    pub fn set_uniforms(&self, uniforms: &Uniforms) -> Result<(), Error> {
        uniforms.offer_to(&self.program)
    }

    /// Adds them to the bound framebuffer, which has this size. Call it after the clear, and set
    /// your own state after it. Like the clear, it is not counted when a frame is explained.
    pub fn draw(&self, size: [u32; 2], camera: &Camera) -> Result<(), Error> {
        self.gl.set_state(State::OVERLAY);
        self.program.offer("sky_to_camera", glm::quat_to_mat3(&camera.rotation.conjugate()))?;
        self.program.offer("viewport", size.map(|side| side as f32))?;
        // The sky has a wide lens of its own, so that a few thousand stars fill it, unless the camera's is wide too.
        let is_wide = (camera.field_of_view / Camera::FIELD_OF_VIEW - 1.0).clamp(0.0, 0.5) * 2.0;
        let focal_length =
            glm::lerp_scalar(0.6 * size[0].max(size[1]) as f32, camera.focal_length(size), is_wide);
        self.program.offer("focal_length", focal_length)?;
        self.gl.unwatched(|| self.empty.draw(&self.program, Primitive::Triangles, 0..3 * COUNT))
    }
}
