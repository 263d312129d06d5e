//! The three textures that stand for all the light of an environment, and the passes that fill
//! them.

use crate::cube_map;
use framework::geometry::MeshData;
use framework::gl::{Attachment, Compare, Context, Framebuffer, Half, Primitive, Program};
use framework::gl::{Sampling, State, Texture, VertexArray, Wrap};
use framework::glm::{Mat4, Vec3, vec3};
use framework::mesh::SharedMesh;
use framework::{Result, include_shaders};
use std::rc::Rc;

type Light = Texture<Half<[f32; 4]>>;

const WITH_MIPMAPS: Sampling = Sampling::TRILINEAR.wrapped(Wrap::ClampToEdge);
/// The mipmap of `reflections` that is for a roughness of 1.
pub const ROUGHEST_LEVEL: usize = 5;

pub struct Maps {
    pub irradiance: Light,
    pub reflections: Light,
    pub shares: Texture<Half<[f32; 2]>>,
    surroundings: Light,
    cube: Rc<SharedMesh>,
    /// For the sky, and then for each of the three.
    programs: [Program; 4],
    painted: Option<(f32, [u32; 4])>,
}

impl Maps {
    pub fn new(gl: &Context) -> Result<Self> {
        #[rustfmt::skip]
        let stages = [
            include_shaders!("../shared/sky.vert", "../shared/environment.frag",
                "../shared/environment.glsl", "../shared/light.glsl"),
            include_shaders!("../shared/sky.vert", "../shared/irradiance.frag",
                "../shared/sampling.glsl"),
            include_shaders!("../shared/sky.vert", "blur.frag",
                "mirrors.glsl", "../shared/sampling.glsl", "../shared/physical.glsl"),
            include_shaders!("../shared/screen.vert", "shares.frag",
                "mirrors.glsl", "../shared/sampling.glsl", "../shared/physical.glsl"),
        ];
        let [sky, gather, blur, shares] = stages.map(|stages| Program::new(gl, &stages));
        let reflections = Light::cube(gl, "reflections", 256, WITH_MIPMAPS)?;
        // The smaller levels are never painted.
        reflections.set_readable_levels(0..=ROUGHEST_LEVEL)?;
        Ok(Self {
            irradiance: Light::cube(gl, "irradiance", 16, Sampling::LINEAR)?,
            reflections,
            shares: Texture::with_size(gl, "shares", [64, 64], Sampling::LINEAR)?,
            surroundings: Light::cube(gl, "surroundings", 256, WITH_MIPMAPS)?,
            cube: SharedMesh::new(gl, &MeshData::cube())?,
            programs: [sky?, gather?, blur?, shares?],
            painted: None,
        })
    }

    /// Paints them, if the sun's height or a shader has changed.
    pub fn update(&mut self, gl: &Context, height: f32) -> Result<()> {
        let wanted = (height, self.programs.each_ref().map(Program::id));
        if self.painted.replace(wanted) == Some(wanted) {
            return Ok(());
        }
        let [sky, gather, blur, shares] = &self.programs;
        let paint = |target: Attachment, program: &Program| {
            cube_map::draw_faces(&cube_map::faces(gl, &target)?, Vec3::zeros(), |matrix| {
                program.set("view_projection", matrix)?;
                Ok(self.cube.draw(program)?)
            })
        };
        sky.set("sun", vec3(-0.9 * height.cos(), height.sin(), 0.44 * height.cos()).normalize())?;
        sky.set("for_screen", false)?;
        paint(self.surroundings.attachment(), sky)?;
        self.surroundings.generate_mipmaps();
        gather.set("surroundings", self.surroundings.bind(0))?;
        paint(self.irradiance.attachment(), gather)?;

        blur.set("surroundings", self.surroundings.bind(0))?;
        for level in 0..=ROUGHEST_LEVEL {
            blur.set("roughness", level as f32 / ROUGHEST_LEVEL as f32)?;
            paint(self.reflections.attachment().level(level), blur)?;
        }

        let table = Framebuffer::with_attachments(gl, "shares", &[self.shares.attachment()])?;
        table.bind();
        Ok(VertexArray::new(gl, "screen", &[], None)?.draw(shares, Primitive::Triangles, 0..3)?)
    }

    pub fn draw_sky(&self, gl: &Context, view_projection: Mat4) -> Result<()> {
        let sky = &self.programs[0];
        gl.set_state(State { depth_func: Compare::LessOrEqual, cull: false, ..State::SOLID });
        sky.set("view_projection", view_projection)?;
        sky.set("for_screen", true)?;
        Ok(self.cube.draw(sky)?)
    }
}
