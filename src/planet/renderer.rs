//! From some bodies to a list that the passes can draw.

use super::block::PlanetBlock;
use super::body::Body;
use super::culling::cull;
use super::draw_list::{DrawList, Pass, Stage};
use super::look::Look;
use super::palettes::PaletteTables;
use super::passes;
use super::scene::Scene;
use crate::Result;
use crate::gl::{Context, UniformBuffer};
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
        })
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
        let Self { look, gl, passes, blocks: (blocks, _), .. } = self;
        Ok(DrawList {
            gl,
            look: *look,
            visible,
            blocks,
            colours,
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
