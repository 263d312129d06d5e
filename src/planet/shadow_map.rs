//! The shadows of mountains: the patches' depths as the sun sees them, as in lesson 34.
//!
//! One map serves from the camera's feet to the horizon, because `shadow.glsl` squeezes what is far.

use super::patches::{Patches, Sight};
use crate::gl::{Context, Depth, Error, Framebuffer, Program, Sampling, State, Texture};
use crate::shaders::ShaderFiles;
use nalgebra_glm::{Mat3, Vec3};

const SIDE: u32 = 2048;

pub(super) struct ShadowMap {
    gl: Context,
    depths: Texture<Depth>,
    target: Framebuffer,
    program: Program,
    /// From the planet's axes to the sun's.
    to_sun: Mat3,
    /// The point below the eye, as an offset from it.
    foot: Vec3,
    /// Around that, the distance within which the map is not squeezed, and that at which it ends.
    reach: [f32; 2],
}

impl ShadowMap {
    pub fn new(gl: &Context, files: &ShaderFiles) -> Result<Self, Error> {
        let depths = Texture::with_size(
            gl,
            "shadows",
            [SIDE.min(gl.limits().texture_size); 2],
            Sampling::SHADOW,
        )?;
        Ok(Self {
            gl: gl.clone(),
            target: Framebuffer::with_attachments(gl, "shadows", &[depths.attachment()])?,
            program: files.program(gl, &["patch.vert", "depth.frag"], &["CASTING"])?,
            depths,
            to_sun: Mat3::identity(),
            foot: Vec3::zeros(),
            reach: [1.0; 2],
        })
    }

    /// Draws the depths, and leaves its own framebuffer bound. `sun` is in the planet's axes.
    pub fn cast(
        &mut self,
        patches: &Patches,
        sight: &Sight,
        relief: f32,
        sun: Vec3,
    ) -> Result<(), Error> {
        let altitude =
            (sight.eye.norm() - patches.radius_towards(sight.eye).unwrap_or(1.0)).max(0.0) as f32;
        let side = sun.cross(&Vec3::ith(sun.iamin(), 1.0)).normalize();
        self.to_sun = Mat3::from_columns(&[side, sun.cross(&side), sun]).transpose();
        self.foot = sight.eye.normalize().cast() * -altitude;
        self.reach =
            [0.0006 + altitude, (2.0 * (2.0 * (altitude + relief)).sqrt()).clamp(0.05, 2.0)];

        self.target.bind();
        self.gl.set_state(State { cull: false, ..State::SOLID });
        self.gl.clear_depth(1.0);
        self.offer_shape_to(&self.program)?;
        self.program.offer("relief", relief)?;
        patches.draw(&self.program, sight, true)
    }

    pub fn offer_to(&self, program: &Program) -> Result<(), Error> {
        self.offer_shape_to(program)?;
        program.offer("shadows", self.depths.bind_aside(7))
    }

    fn offer_shape_to(&self, program: &Program) -> Result<(), Error> {
        program.offer("to_sun", self.to_sun)?;
        program.offer("foot", self.foot)?;
        program.offer("shadow_reach", self.reach)
    }
}
