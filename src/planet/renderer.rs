//! One frame: the stars, then each planet in view, then their air.

use super::height_map::mipmap_level;
use super::{HeightMap, Palette};
use crate::camera::Camera;
use crate::gl::{Context, Error, Primitive, Program, State, Texture, VertexArray};
use crate::mesh::Marble;
use crate::shaders::ShaderFiles;
use nalgebra_glm::{self as glm, Mat4, Quat, Vec3};
use std::collections::btree_map::{BTreeMap, Entry};

const SPACE: [f32; 3] = [0.008, 0.01, 0.02];
/// The way to the sun as the camera sees it. It moves with the camera, so that whichever side of
/// a planet people turn to has daylight.
const SUN: Vec3 = Vec3::new(-0.64, 0.42, 0.64);
/// How many pixels a coarse mesh may stray from the full one.
const TOLERANCE: f32 = 0.45;
const STARS: usize = 3000;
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
    /// Seconds, for shaders that move.
    pub clock: f32,
    /// A world map to wear in place of the palette.
    pub texture: Option<&'a Texture<[u8; 4]>>,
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

/// A body as the camera sees it. Shaders work in the body's own axes, where it is a unit sphere.
struct Sighting<'a> {
    body: &'a Body<'a>,
    model_to_clip: Mat4,
    eye: Vec3,
    sun: Vec3,
    /// The angle of its surface that one pixel covers, where it is nearest.
    pixel_angle: f32,
}

/// Draws planets.
pub struct Renderer {
    pub(super) gl: Context,
    /// Each without a texture, then with one. A software driver runs both sides of an `if`.
    planet: [Program; 2],
    inspect: [Program; 2],
    pub(super) flat_map: [Program; 2],
    wire: Program,
    air: Program,
    stars: Program,
    /// The air and the stars have no buffers, but the core profile draws nothing without a VAO.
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
            gl: gl.clone(),
            planet: variants(["marble.vert", "planet.frag"])?,
            inspect: variants(["marble.vert", "inspect.frag"])?,
            flat_map: variants(["map.vert", "map.frag"])?,
            wire: files.program(gl, &["marble.vert", "wire.geom", "wire.frag"], None)?,
            air: files.program(gl, &["air.vert", "air.frag"], None)?,
            stars: files.program(gl, &["stars.vert", "stars.frag"], None)?,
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
        let sightings = sight(size, camera, look, bodies);
        let wired = look.wireframe || look.view == View::Lod;
        let lit = look.view == View::Lit && !wired;
        for sighting in &sightings {
            self.load(sighting.body.palette)?;
        }
        self.gl.clear(if lit { SPACE } else { [0.0; 3] });
        if lit {
            self.draw_stars(size, camera, look)?;
        }

        let textured = usize::from(look.texture.is_some());
        let program = match (wired, lit) {
            (true, _) => &self.wire,
            (_, true) => &self.planet[textured],
            _ => &self.inspect[textured],
        };
        self.gl.set_state(State::SOLID);
        apply_look(program, look)?;
        let before = self.gl.ledger().triangles;
        for sighting in &sightings {
            let Body { marble, heights, palette, seed, .. } = *sighting.body;
            let level = if look.full_detail { 0 } else { sighting.level_of_detail(look.relief) };
            sighting.apply(program)?;
            heights.apply(program, sighting.pixel_angle)?;
            self.apply_colours(program, look, palette, seed, sighting.pixel_angle)?;
            program.offer("detail_level", level as i32)?;
            marble.draw(program, level)?;
        }
        let triangles = self.gl.ledger().triangles - before;
        if lit {
            self.draw_air(look, &sightings)?;
        }
        Ok(triangles)
    }

    fn draw_stars(&self, size: [u32; 2], camera: &Camera, look: &Look) -> Result<(), Error> {
        self.gl.set_state(State::OVERLAY);
        apply_look(&self.stars, look)?;
        self.stars.offer("sky_to_camera", glm::quat_to_mat3(&camera.rotation.conjugate()))?;
        self.stars.offer("viewport", size.map(|side| side as f32))?;
        self.empty.draw(&self.stars, Primitive::Triangles, 0..3 * STARS)
    }

    fn draw_air(&self, look: &Look, sightings: &[Sighting]) -> Result<(), Error> {
        self.gl.set_state(State::TRANSLUCENT);
        apply_look(&self.air, look)?;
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
        program.offer("tint", palette.tint(seed))?;
        program.offer("colours", self.palettes[palette.name].bind(1))
    }
}

/// A world map gets the same thin blue air on every marble, whatever palette it hides.
fn air_of(palette: &Palette, look: &Look) -> [f32; 3] {
    if look.texture.is_some() { [0.08, 0.19, 0.48] } else { palette.air }
}

fn apply_look(program: &Program, look: &Look) -> Result<(), Error> {
    program.offer("relief", look.relief)?;
    program.offer("sea", look.sea.unwrap_or(-1.0))?;
    program.offer("view", look.view as i32)?;
    program.offer("clock", look.clock)
}

/// The bodies that can be seen. The others cost no GL call.
fn sight<'a>(
    size: [u32; 2],
    camera: &Camera,
    look: &Look,
    bodies: &'a [Body<'a>],
) -> Vec<Sighting<'a>> {
    let (view, eye, focal_length) = (camera.view(), camera.eye(), camera.focal_length(size));
    // The sides of the view are planes through the eye, two for each axis of the picture.
    let sides = size.map(|side| glm::vec2(focal_length, side as f32 / 2.0).normalize());
    let reach = |body: &Body| body.radius * (1.1 + look.relief);
    let in_view = |body: &&Body| {
        let seen = view.transform_point(&body.centre.into());
        (0..2).all(|axis| sides[axis].dot(&glm::vec2(seen[axis].abs(), seen.z)) < reach(body))
    };
    let bodies: Vec<_> = bodies.iter().filter(in_view).collect();

    // Depth is most precise when the near plane is as far out as it can be.
    let gap =
        |body: &Body| (glm::distance(&body.centre, &eye) - reach(body)).max(body.radius / 100.0);
    let near = bodies.iter().map(|body| gap(body)).fold(1e6, f32::min) / 2.0;
    let (world_to_clip, sun) =
        (camera.projection(size, near) * view, camera.to_world(SUN.normalize()));

    let sighting = |body: &'a Body<'a>| {
        let model = glm::translation(&body.centre)
            * glm::quat_to_mat4(&body.rotation)
            * Mat4::new_scaling(body.radius);
        let to_own_axes = |direction| glm::quat_rotate_vec3(&body.rotation.conjugate(), &direction);
        let eye = to_own_axes(eye - body.centre) / body.radius;
        let pixel_angle = (eye.norm() - 1.0).max(0.01) / focal_length;
        Sighting {
            body,
            model_to_clip: world_to_clip * model,
            eye,
            sun: to_own_axes(sun),
            pixel_angle,
        }
    };
    bodies.into_iter().map(sighting).collect()
}

impl Sighting<'_> {
    fn apply(&self, program: &Program) -> Result<(), Error> {
        program.offer("model_to_clip", self.model_to_clip)?;
        program.offer("eye", self.eye)?;
        program.offer("sun", self.sun)
    }

    /// The coarsest mesh that strays from the true surface by no more than the tolerance.
    fn level_of_detail(&self, relief: f32) -> usize {
        // An edge of length s cuts s^2 / 8 off the sphere, and misses hills in proportion to s.
        let (allowed, hills) =
            (TOLERANCE * self.pixel_angle, 0.25 * relief * self.body.heights.slope);
        let spacing = 4.0 * ((hills * hills + allowed / 2.0).sqrt() - hills);
        self.body.marble.mesh().level_for(spacing)
    }
}
