//! From some bodies to a list that the passes can draw.

use super::block::PlanetBlock;
use super::body::Body;
use super::culling::cull;
use super::draw_list::{DrawList, Pass, Stage};
use super::grain::grain;
use super::look::Look;
use super::palettes::PaletteTables;
use super::passes;
use super::scene::Scene;
use super::shadow_map::ShadowMap;
use crate::Result;
use crate::gl::{Context, Texture, UniformBuffer};
use crate::shaders::ShaderFiles;
use bytemuck::Zeroable;

/// How many pixels a coarse mesh may stray from the full one. Once outlines are smooth, corners show sooner.
const TOLERANCE: f32 = 0.7;
const MULTISAMPLED_TOLERANCE: f32 = 0.2;

/// Draws planets into the bound framebuffer. It clears nothing, and writes sRGB colours unless its look is linear. It uses
/// uniform binding point 35, and none of your texture units.
pub struct Renderer {
    /// How they are shown.
    pub look: Look,
    gl: Context,
    passes: Vec<Box<dyn Pass>>,
    /// With how many it has room for.
    blocks: (UniformBuffer<PlanetBlock>, usize),
    palettes: PaletteTables,
    files: ShaderFiles,
    /// These are made when a planet is first drawn from its patches.
    grain: Option<Texture<[u8; 4]>>,
    shadows: Option<ShadowMap>,
    /// Whether the shadows are for the next patches that are drawn.
    has_shadows: bool,
}

impl Renderer {
    /// Compiles the built-in shaders.
    pub fn new(gl: &Context) -> Result<Self> {
        Self::with_shaders(gl, &ShaderFiles::default())
    }

    /// Like [`Renderer::new`], with other shaders than the built-in ones.
    pub fn with_shaders(gl: &Context, files: &ShaderFiles) -> Result<Self> {
        let (passes, blocks) = (passes::all(gl, files)?, room_for(gl, 64)?);
        Ok(Self {
            look: Look::default(),
            gl: gl.clone(),
            passes,
            blocks,
            palettes: PaletteTables::default(),
            files: files.clone(),
            grain: None,
            shadows: None,
            has_shadows: false,
        })
    }

    /// Has the mountains of a body cast shadows when it is next drawn, if that is from its patches. Call it
    /// before you bind your target, since it binds one of its own.
    pub fn cast_shadows(&mut self, scene: &Scene, body: &Body) -> Result<()> {
        check(scene, &[*body])?;
        let Some((patches, sight)) = scene.patches_of(body) else { return Ok(()) };
        let shadows =
            self.shadows.take().map_or_else(|| ShadowMap::new(&self.gl, &self.files), Ok)?;
        let sun =
            nalgebra_glm::quat_rotate_vec3(&body.rotation.conjugate(), &scene.sun.normalize());
        self.shadows.insert(shadows).cast(patches, &sight, body.planet.spec.relief(), sun)?;
        self.has_shadows = true;
        Ok(())
    }

    /// Draws the bodies, and returns how many triangles their ground took. Their air blends with
    /// what is behind it, so draw your own solid things first.
    pub fn draw(&mut self, scene: &Scene, bodies: &[Body]) -> Result<usize> {
        let list = self.prepare(scene, bodies)?;
        let before = list.gl.ledger().triangles;
        list.draw(Stage::Solid)?;
        let triangles = list.gl.ledger().triangles - before;
        list.draw(Stage::Translucent)?;
        Ok(triangles)
    }

    /// Finds the bodies that can be seen and uploads their uniforms, for you to draw a [`Stage`] at a time.
    pub fn prepare<'a>(&'a mut self, scene: &Scene, bodies: &[Body<'a>]) -> Result<DrawList<'a>> {
        check(scene, bodies)?;
        let tolerance = if self.gl.is_multisampling() { MULTISAMPLED_TOLERANCE } else { TOLERANCE };
        let visible = cull(scene, bodies, self.look.lod.then_some(tolerance));
        let colours = self.palettes.of(&self.gl, visible.iter().map(|one| one.planet))?;
        if visible.len() > self.blocks.1 {
            self.blocks = room_for(&self.gl, visible.len().next_power_of_two())?;
        }
        self.blocks.0.write_all(&Vec::from_iter(visible.iter().map(|one| one.block)))?;
        let is_near = visible.iter().any(|one| one.near.is_some());
        if is_near && self.grain.is_none() {
            self.grain = Some(grain(&self.gl)?);
        }
        let has_shadows = is_near && std::mem::take(&mut self.has_shadows);
        let Self { grain, shadows, look, gl, passes, blocks: (blocks, _), .. } = self;
        Ok(DrawList {
            gl,
            look: *look,
            visible,
            blocks,
            colours,
            grain: grain.as_ref(),
            shadows: shadows.as_ref().filter(|_| has_shadows),
            passes,
            binds_backwards: false.into(),
        })
    }
}

fn room_for(gl: &Context, count: usize) -> Result<(UniformBuffer<PlanetBlock>, usize)> {
    Ok((UniformBuffer::with_all(gl, "planets", &vec![PlanetBlock::zeroed(); count])?, count))
}

/// Any of these would leave a planet out, or black, in silence.
fn check(scene: &Scene, bodies: &[Body]) -> Result<()> {
    let is_placed = |body: &Body| {
        let is_rotation = (body.rotation.norm() - 1.0).abs() < 0.01;
        body.radius > 0.0 && (body.radius + body.centre.sum()).is_finite() && is_rotation
    };
    if !scene.sun.norm().is_normal() {
        Err("the sun needs a direction: a vector that is not zero".into())
    } else if scene.projection.m43 == 0.0 || !(scene.projection * scene.view).sum().is_finite() {
        Err("planets need a projection with perspective, and matrices with no NaN".into())
    } else if let Some(index) = bodies.iter().position(|body| !is_placed(body)) {
        Err(format!(
            "body {index} needs a radius above 0, a finite centre, and a rotation of length 1"
        )
        .into())
    } else {
        Ok(())
    }
}
