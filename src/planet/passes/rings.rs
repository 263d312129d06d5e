//! The rings of all the planets that have one, in one instanced draw.

#![expect(unsafe_code, reason = "`gpu_struct` vouches for the bytes")]

use crate::gl::{Attribute, Blend, Context, Error, State};
use crate::gpu_struct;
use crate::planet::culling::Visible;
use crate::planet::draw_list::{DrawList, Pass, Stage};
use crate::planet::instances::Instances;
use crate::planet::variants::Variants;
use crate::shaders::ShaderFiles;
use nalgebra_glm::{Mat4, Vec3, Vec4};

/// `ring.vert` has the same number.
const SEGMENTS: usize = 24;

gpu_struct! {
    /// The inputs of `ring.vert`.
    struct Disc {
        model_to_clip: Mat4,
        eye: Vec3,
        sun: Vec3,
        ring: Vec4,
        eclipser: Vec4,
    }
}

pub struct RingPass(Variants<0>, Instances<Disc>);

impl RingPass {
    pub fn new(gl: &Context, files: &ShaderFiles) -> Result<Self, Error> {
        let discs = Instances::<Disc>::new("rings", |discs| {
            vec![
                Attribute::field(0, "model_to_clip", discs, |disc| &disc.model_to_clip),
                Attribute::field(4, "eye", discs, |disc| &disc.eye),
                Attribute::field(5, "sun", discs, |disc| &disc.sun),
                Attribute::field(6, "ring", discs, |disc| &disc.ring),
                Attribute::field(7, "eclipser", discs, |disc| &disc.eclipser),
            ]
        });
        Ok(Self(Variants::new(gl, files, &["ring.vert", "ring.frag"], [])?, discs))
    }
}

impl Pass for RingPass {
    fn stage(&self) -> Stage {
        Stage::Translucent
    }

    fn draw(&self, list: &DrawList) -> Result<(), Error> {
        let disc = |Visible { block, .. }: &Visible| {
            (block.ring.y > 0.0).then_some(Disc {
                model_to_clip: block.model_to_clip,
                eye: block.eye,
                sun: block.sun,
                eclipser: block.eclipser,
                ring: block.ring,
            })
        };
        let discs: Vec<_> = list.visible.iter().rev().filter_map(disc).collect();
        if discs.is_empty() || !list.look.is_lit() {
            return Ok(());
        }
        let program = self.0.get([])?;
        // Seen from under the air, a ring only adds to the light of the sky.
        let is_above = |Visible { block, .. }: &Visible| {
            block.air == Vec3::zeros()
                || block.eye.norm() > block.air_floor + 5.0 * block.air_height
        };
        let adding = State { blend_func: Blend::ADD, ..State::TRANSLUCENT };
        list.gl.set_state(if list.visible.iter().all(is_above) {
            State::TRANSLUCENT
        } else {
            adding
        });
        list.look.offer_to(program)?;
        self.1.draw_strips(list.gl, program, SEGMENTS, &discs)
    }
}
