//! One frame: the stars, then each planet in view, then their air.

use super::height_map::mipmap_level;
use super::sighting::{Scene, Sighting, sight};
use super::{HeightMap, Palette, Stars};
use crate::camera::Camera;
use crate::gl::{Context, Error, Primitive, Program, State, Texture, VertexArray};
use crate::mesh::Marble;
use crate::shaders::ShaderFiles;
use nalgebra_glm::{Quat, Vec3};
use std::collections::btree_map::{BTreeMap, Entry};

const SPACE: [f32; 3] = [0.008, 0.01, 0.02];
/// The quads in the ring that the air is drawn on. `air.vert` has the same number.
const AIR_SEGMENTS: usize = 24;

/// What to show of the surface. All but the first are for learning, and draw on plain black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// The planet, with light, air and stars.
    #[default]
    Lit,
    /// Its colours alone.
    Unlit,
    /// The heights as stored: black is -1 and white is 1.
    Height,
    /// The normals, in the marble's own axes.
    Normals,
    /// The colour buffer.
    Colour,
    /// The UV buffer: red is u and green is v.
    Uv,
    /// The level of detail, with the triangles that it has.
    Lod,
}

impl View {
    /// Every view, with the name that users type.
    pub const NAMES: &[(&str, Self)] = &[
        ("lit", Self::Lit),
        ("unlit", Self::Unlit),
        ("height", Self::Height),
        ("normals", Self::Normals),
        ("colour", Self::Colour),
        ("uv", Self::Uv),
        ("lod", Self::Lod),
    ];
}

/// What all the planets of a frame have in common.
#[derive(Clone, Copy, Default)]
pub struct Look<'a> {
    /// A point's distance from the centre is 1 + relief x height.
    pub relief: f32,
    /// The surface is flat below this height.
    pub sea: Option<f32>,
    /// What to show.
    pub view: View,
    /// Show the triangles.
    pub wireframe: bool,
    /// Draw every triangle, however small.
    pub full_detail: bool,
    /// Choose finer levels of detail. Once outlines are smooth, their corners show sooner.
    pub smooth: bool,
    /// Seconds, for shaders that move.
    pub clock: f32,
    /// A world map to wear in place of the palette.
    pub texture: Option<&'a Texture<[u8; 4]>>,
}

impl Look<'_> {
    fn is_wired(&self) -> bool {
        self.wireframe || self.view == View::Lod
    }

    fn is_lit(&self) -> bool {
        self.view == View::Lit && !self.is_wired()
    }
}

/// One planet, and where it is.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    /// Its triangles.
    pub marble: &'a Marble,
    /// Its detail.
    pub heights: &'a HeightMap,
    /// Its colours.
    pub palette: &'static Palette,
    /// Its own seed, which varies those.
    pub seed: u64,
    /// Its middle.
    pub centre: Vec3,
    /// Its radius at height 0.
    pub radius: f32,
    /// How it is turned.
    pub rotation: Quat,
}

/// Draws planets.
pub struct Renderer {
    /// For heights whose sea has no depths: the one height that it has. It is coloured as deep water.
    pub sea_floor: Option<f32>,
    pub(super) gl: Context,
    /// Each without a texture, then with one. A software driver runs both sides of an `if`.
    planet: [Program; 2],
    bare_planet: Program,
    inspect: [Program; 2],
    pub(super) flat_map: [Program; 2],
    wire: Program,
    air: Program,
    stars: Stars,
    /// For the air and the flat maps, which have no buffers.
    pub(super) empty: VertexArray,
    palettes: BTreeMap<&'static str, Texture<[u8; 4]>>,
}

impl Renderer {
    /// Compiles the shaders.
    pub fn new(gl: &Context, files: &ShaderFiles) -> Result<Self, Error> {
        let variants = |stages: [&str; 2]| {
            let variant = |define| files.program(gl, &stages, define);
            Ok::<_, Error>([variant(None)?, variant(Some("TEXTURED"))?])
        };
        Ok(Self {
            sea_floor: None,
            gl: gl.clone(),
            planet: variants(["marble.vert", "planet.frag"])?,
            bare_planet: files.program(gl, &["marble.vert", "planet.frag"], Some("BARE"))?,
            inspect: variants(["marble.vert", "inspect.frag"])?,
            flat_map: variants(["map.vert", "map.frag"])?,
            wire: files.program(gl, &["marble.vert", "wire.geom", "wire.frag"], None)?,
            air: files.program(gl, &["air.vert", "air.frag"], None)?,
            stars: Stars::with_shaders(gl, files)?,
            empty: VertexArray::new(gl, "empty", &[], None)?,
            palettes: BTreeMap::new(),
        })
    }

    /// Clears the bound framebuffer, which has this size, and draws the bodies that are in view.
    /// It returns how many triangles those took.
    pub fn draw(
        &mut self,
        size: [u32; 2],
        camera: &Camera,
        look: &Look,
        bodies: &[Body],
    ) -> Result<usize, Error> {
        self.gl.clear(if look.is_lit() { SPACE } else { [0.0; 3] });
        if look.is_lit() {
            apply_look(&self.stars.program, look)?;
            self.stars.draw(size, camera)?;
        }
        self.draw_sightings(look, &sight(size, camera, None, look, bodies))
    }

    /// Draws the bodies into a scene of your own, lit by a sun in this direction. It clears nothing,
    /// and its depths are those of [`Camera::view_projection`]. The air blends with what is behind
    /// it, so draw your solid things first.
    pub fn draw_into_scene(
        &mut self,
        size: [u32; 2],
        camera: &Camera,
        sun: Vec3,
        look: &Look,
        bodies: &[Body],
    ) -> Result<usize, Error> {
        let scene = Scene { world_to_clip: camera.view_projection(size), sun: sun.normalize() };
        self.draw_sightings(look, &sight(size, camera, Some(scene), look, bodies))
    }

    fn draw_sightings(&mut self, look: &Look, sightings: &[Sighting]) -> Result<usize, Error> {
        for sighting in sightings {
            self.load(sighting.body.palette)?;
        }
        let textured = usize::from(look.texture.is_some());
        self.gl.set_state(State::SOLID);
        let before = self.gl.ledger().triangles;
        for sighting in sightings {
            let Body { marble, heights, palette, seed, .. } = *sighting.body;
            let program = match look.view {
                _ if look.is_wired() => &self.wire,
                View::Lit if palette.is_bare() && look.texture.is_none() => &self.bare_planet,
                View::Lit => &self.planet[textured],
                _ => &self.inspect[textured],
            };
            apply_look(program, look)?;
            sighting.apply(program)?;
            heights.apply(program, sighting.pixel_angle)?;
            self.apply_colours(program, look, palette, seed, sighting.pixel_angle)?;
            program.offer("detail_level", sighting.level as i32)?;
            marble.draw(program, sighting.level)?;
        }
        let triangles = self.gl.ledger().triangles - before;
        if look.is_lit() {
            self.draw_air(look, sightings)?;
        }
        Ok(triangles)
    }

    fn draw_air(&self, look: &Look, sightings: &[Sighting]) -> Result<(), Error> {
        self.gl.set_state(State::TRANSLUCENT);
        apply_look(&self.air, look)?;
        // Most land lies near height 0, unless all of it rises from a flat sea.
        self.air.offer("lowland", look.sea.unwrap_or(0.0).max(self.sea_floor.unwrap_or(0.0)))?;
        for sighting in sightings {
            let air = air_of(sighting.body.palette, look);
            // Around a planet of a few pixels, the air is too thin to see.
            if air != [0.0; 3] && sighting.pixel_angle < 0.15 {
                sighting.apply(&self.air)?;
                self.air.offer("air", air)?;
                self.empty.draw(&self.air, Primitive::TriangleStrip, 0..2 * (AIR_SEGMENTS + 1))?;
            }
        }
        Ok(())
    }

    pub(super) fn load(&mut self, palette: &'static Palette) -> Result<(), Error> {
        if let Entry::Vacant(entry) = self.palettes.entry(palette.name) {
            entry.insert(palette.texture(&self.gl)?);
        }
        Ok(())
    }

    /// Sets the uniforms of `palette.glsl`, and those of the light that depend on the palette.
    pub(super) fn apply_colours(
        &self,
        program: &Program,
        look: &Look,
        palette: &Palette,
        seed: u64,
        pixel_angle: f32,
    ) -> Result<(), Error> {
        program.offer("air", air_of(palette, look))?;
        if let Some(texture) = look.texture {
            let texel_angle = std::f32::consts::TAU / texture.size()[0] as f32;
            program.offer("finish", [0.0; 2])?;
            program.offer("colours_level", mipmap_level(texel_angle, pixel_angle))?;
            return program.offer("colours", texture.bind(1));
        }
        program.offer("finish", [palette.polish, palette.glow])?;
        program.offer("shore", look.sea.filter(|_| palette.has_shore).unwrap_or(0.0))?;
        program.offer("deepest", self.sea_floor.filter(|_| palette.has_shore).unwrap_or(-1.0))?;
        // A flat sea on the far side is no noise, and would only shift the belts.
        program.offer("fraying", if self.sea_floor.is_some() { 0.0 } else { 0.2 })?;
        program.offer("tint", palette.tint(seed))?;
        program.offer("colours", self.palettes[palette.name].bind(1))
    }
}

/// A world map gets the same thin blue air on every marble, whatever palette it hides.
fn air_of(palette: &Palette, look: &Look) -> [f32; 3] {
    if look.texture.is_some() { [0.08, 0.19, 0.48] } else { palette.air }
}

pub(super) fn apply_look(program: &Program, look: &Look) -> Result<(), Error> {
    program.offer("relief", look.relief)?;
    program.offer("sea", look.sea.unwrap_or(-1.0))?;
    program.offer("view", look.view as i32)?;
    program.offer("clock", look.clock)
}
