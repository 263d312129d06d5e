//! The glow around each planet's outline. One instanced draw does them all, as in lesson 30.

#![expect(unsafe_code, reason = "`gpu_struct` vouches for the bytes")]

use crate::gl::{Attribute, Buffer, Context, Error, Primitive, Program, State, VertexArray};
use crate::gpu_struct;
use crate::planet::culling::Visible;
use crate::planet::draw_list::{DrawList, Pass, Stage};
use crate::shaders::ShaderFiles;
use nalgebra_glm::{Mat4, Vec3};
use std::cell::RefCell;
use std::rc::Rc;

/// The quads in the ring that the air is drawn on. `air.vert` has the same number.
const SEGMENTS: usize = 24;
/// Around a planet whose pixels each cover more than this angle, the air is too thin to see.
const COARSEST_PIXEL: f32 = 0.15;

gpu_struct! {
    /// The inputs of `air.vert`.
    struct Halo {
        model_to_clip: Mat4,
        eye: Vec3,
        sun: Vec3,
        colour: Vec3,
        sea_radius: f32,
        ground_radius: f32,
    }
}

impl Halo {
    fn around(Visible { planet, block, pixel_angle, .. }: &Visible) -> Option<Self> {
        // Most land lies near height 0, unless all of it rises from a flat sea.
        let floor = planet.spec.flat_sea().map_or(0.0, |sea| sea.floor);
        let lowland = planet.spec.sea_level().unwrap_or(0.0).max(floor);
        let is_underground = block.eye.norm() < 1.0;
        (block.air != Vec3::zeros() && *pixel_angle < COARSEST_PIXEL && !is_underground).then_some(
            Self {
                model_to_clip: block.model_to_clip,
                eye: block.eye,
                sun: block.sun,
                colour: block.air,
                sea_radius: 1.0 + block.relief * block.sea,
                ground_radius: 1.0 + block.relief * lowland,
            },
        )
    }
}

pub struct AirPass {
    program: Program,
    instances: RefCell<(Rc<Buffer<Halo>>, VertexArray)>,
}

impl AirPass {
    pub fn new(gl: &Context, files: &ShaderFiles) -> Result<Self, Error> {
        let program = files.program(gl, &["air.vert", "air.frag"], &[])?;
        Ok(Self { program, instances: room_for(gl, 64)?.into() })
    }
}

fn room_for(gl: &Context, count: usize) -> Result<(Rc<Buffer<Halo>>, VertexArray), Error> {
    let halos = Buffer::<Halo>::with_length(gl, "air", count)?;
    let inputs = [
        Attribute::field(0, "model_to_clip", &halos, |halo| &halo.model_to_clip),
        Attribute::field(4, "eye", &halos, |halo| &halo.eye),
        Attribute::field(5, "sun", &halos, |halo| &halo.sun),
        Attribute::field(6, "colour", &halos, |halo| &halo.colour),
        Attribute::field(7, "sea_radius", &halos, |halo| &halo.sea_radius),
        Attribute::field(8, "ground_radius", &halos, |halo| &halo.ground_radius),
    ];
    Ok((halos, VertexArray::new(gl, "air", &inputs.map(Attribute::per_instance), None)?))
}

impl Pass for AirPass {
    fn stage(&self) -> Stage {
        Stage::Translucent
    }

    fn draw(&self, list: &DrawList) -> Result<(), Error> {
        // What blends goes farthest first.
        let halos: Vec<_> = list.visible.iter().rev().filter_map(Halo::around).collect();
        if halos.is_empty() || !list.look.is_lit() {
            return Ok(());
        }
        if halos.len() > self.instances.borrow().0.length() {
            self.instances.replace(room_for(list.gl, halos.len().next_power_of_two())?);
        }
        let (buffer, vertex_array) = &*self.instances.borrow();
        buffer.stream(&halos)?;
        list.gl.set_state(State::TRANSLUCENT);
        list.look.uniforms.offer_to(&self.program)?;
        vertex_array.draw_instanced(
            &self.program,
            Primitive::TriangleStrip,
            0..2 * (SEGMENTS + 1),
            halos.len(),
        )
    }
}
