//! A backdrop that is a picture of all directions.

use super::body::{ColourMap, upload_colours};
use crate::camera::Camera;
use crate::gl::{Context, Error, Primitive, Program, State, VertexArray};
use crate::shaders::ShaderFiles;
use crate::world::Map;
use nalgebra_glm as glm;

/// A map, seen from inside. Like [`super::Stars`], it turns with the camera and does not move with it.
pub struct Panorama {
    gl: Context,
    program: Program,
    texture: ColourMap,
    empty: VertexArray,
}

impl Panorama {
    /// Uploads a map that was opened as a texture.
    pub fn new(gl: &Context, files: &ShaderFiles, map: &Map) -> Result<Self, Error> {
        Ok(Self {
            gl: gl.clone(),
            program: files.program(gl, &["screen.vert", "panorama.frag"], &[])?,
            texture: upload_colours(gl, map)?,
            empty: VertexArray::new(gl, "panorama", &[], None)?,
        })
    }

    /// Fills the bound framebuffer, which has this size.
    pub fn draw(&self, size: [u32; 2], camera: &Camera) -> Result<(), Error> {
        self.gl.set_state(State::FLAT);
        self.program.offer("camera_to_sky", glm::quat_to_mat3(&camera.rotation))?;
        self.program.offer("viewport", size.map(|side| side as f32))?;
        self.program.offer("panorama", self.texture.bind_aside(1))?;
        self.empty.draw(&self.program, Primitive::Triangles, 0..3)
    }
}
