//! What the wrappers have bound where, so that a draw can see what its shaders will read.

use crate::gl::buffer::BufferObject;
use crate::gl::cache::Serial;
use crate::gl::sampling::SamplerObject;
use crate::gl::texture_object::TextureObject;
use crate::gl::uniform_buffer::Contents;
use crate::gl::{Attachment, Measure, Sampling};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};

/// As in GL, being bound keeps nothing alive.
#[derive(Default)]
pub(in crate::gl) struct Bindings {
    /// By unit and target.
    textures: BTreeMap<(u32, u32), Weak<TextureObject>>,
    samplers: BTreeMap<u32, Weak<SamplerObject>>,
    /// By binding point, with the first byte of the range.
    uniform_buffers: BTreeMap<u32, (Weak<BufferObject>, usize, Contents)>,
    pub target: Option<Target>,
    /// The kinds of query that are running.
    pub queries: BTreeSet<Measure>,
}

/// The framebuffer that draws go to.
#[derive(Clone)]
pub(in crate::gl) struct Target {
    pub serial: Serial,
    pub id: u32,
    pub label: &'static str,
    pub size: [u32; 2],
    pub attachments: Weak<[Attachment]>,
}

impl Bindings {
    pub fn note_texture(
        &mut self,
        unit: u32,
        texture: &Rc<TextureObject>,
        sampler: Option<&Rc<SamplerObject>>,
    ) {
        self.textures.insert((unit, texture.target), Rc::downgrade(texture));
        self.samplers.insert(unit, sampler.map(Rc::downgrade).unwrap_or_default());
    }

    pub fn note_uniform_buffer(
        &mut self,
        point: u32,
        buffer: &Rc<BufferObject>,
        start: usize,
        contents: Contents,
    ) {
        self.uniform_buffers.insert(point, (Rc::downgrade(buffer), start, contents));
    }

    /// The texture on one target of a unit, and how it is read there.
    pub fn texture(&self, unit: u32, target: u32) -> Option<(Rc<TextureObject>, Sampling)> {
        let texture = self.textures.get(&(unit, target))?.upgrade()?;
        let sampler = self.samplers.get(&unit).and_then(Weak::upgrade);
        let sampling = sampler.map_or(texture.sampling.get(), |sampler| sampler.sampling);
        Some((texture, sampling))
    }

    pub fn has_uniform_buffer(&self, id: u32) -> bool {
        self.uniform_buffers
            .values()
            .filter_map(|(buffer, ..)| buffer.upgrade())
            .any(|buffer| buffer.name.0.get() == id)
    }

    pub fn uniform_buffer(&self, point: u32) -> Option<(Rc<BufferObject>, usize, Contents)> {
        let (buffer, start, contents) = self.uniform_buffers.get(&point)?;
        Some((buffer.upgrade()?, *start, *contents))
    }
}
