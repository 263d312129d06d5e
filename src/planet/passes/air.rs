//! The air around each planet's outline, or its sky from within. One instanced draw does them all, as in lesson 30.

#![expect(unsafe_code, reason = "`gpu_struct` vouches for the bytes")]

use crate::gl::{Attribute, Context, Error, State};
use crate::gpu_struct;
use crate::planet::culling::Visible;
use crate::planet::draw_list::{DrawList, Pass, Stage};
use crate::planet::instances::Instances;
use crate::planet::variants::Variants;
use crate::shaders::ShaderFiles;
use nalgebra_glm::{Mat4, Vec3, Vec4};

/// The quads in the halo that the air is drawn on. `air.vert` has the same number.
const SEGMENTS: usize = 24;

gpu_struct! {
    /// The inputs of `air.vert`.
    struct Halo {
        model_to_clip: Mat4,
        eye: Vec3,
        sun: Vec3,
        colour: Vec3,
        radii: Vec3,
        eclipser: Vec4,
    }
}

impl Halo {
    fn around(visible @ Visible { block, .. }: &Visible) -> Option<Self> {
        let is_underground = block.eye.norm() < 1.0 && visible.near.is_none();
        (visible.shows_air() && !is_underground).then_some(Self {
            model_to_clip: block.model_to_clip,
            eye: block.eye,
            sun: block.sun,
            colour: block.air,
            eclipser: block.eclipser,
            radii: Vec3::new(1.0 + block.relief * block.sea, block.air_floor, block.air_height),
        })
    }
}

pub struct AirPass(Variants<1>, Instances<Halo>);

impl AirPass {
    pub fn new(gl: &Context, files: &ShaderFiles) -> Result<Self, Error> {
        let halos = Instances::<Halo>::new("air", |halos| {
            vec![
                Attribute::field(0, "model_to_clip", halos, |halo| &halo.model_to_clip),
                Attribute::field(4, "eye", halos, |halo| &halo.eye),
                Attribute::field(5, "sun", halos, |halo| &halo.sun),
                Attribute::field(6, "colour", halos, |halo| &halo.colour),
                Attribute::field(7, "radii", halos, |halo| &halo.radii),
                Attribute::field(8, "eclipser", halos, |halo| &halo.eclipser),
            ]
        });
        Ok(Self(Variants::new(gl, files, &["air.vert", "air.frag"], ["FINE"])?, halos))
    }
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
        let program = self.0.get([list.look.fine])?;
        list.gl.set_state(State::TRANSLUCENT);
        list.look.offer_to(program)?;
        self.1.draw_strips(list.gl, program, SEGMENTS, &halos)
    }
}
