//! What the wrappers know GL's state to be, so that a call that would change nothing is skipped.

use super::{Blend, Compare, Face, Factor, Rect, Stencil, Winding};
use std::collections::BTreeMap;

/// A piece of GL's state, unless it is unknown.
#[derive(Clone, Copy)]
pub(super) struct Known<T>(pub Option<T>);

impl<T> Default for Known<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq + Copy> Known<T> {
    /// Notes the value that is about to hold, and says if GL must be told.
    pub fn changes_to(&mut self, value: T) -> bool {
        self.0.replace(value) != Some(value)
    }
}

/// Many pieces of one kind, such as what is bound to each target.
pub(super) struct KnownEach<K, T> {
    values: BTreeMap<K, Known<T>>,
    /// What those hold that have not been touched.
    rest: Known<T>,
}

impl<K, T> Default for KnownEach<K, T> {
    fn default() -> Self {
        Self { values: BTreeMap::new(), rest: Known(None) }
    }
}

impl<K: Ord, T: PartialEq + Copy> KnownEach<K, T> {
    fn all(value: T) -> Self {
        Self { values: BTreeMap::new(), rest: Known(Some(value)) }
    }

    pub fn get(&self, key: K) -> Option<T> {
        self.values.get(&key).unwrap_or(&self.rest).0
    }

    pub fn changes_to(&mut self, key: K, value: T) -> bool {
        self.values.entry(key).or_insert(self.rest).changes_to(value)
    }
}

/// GL gives the name of a deleted object to the next one, so objects are known here by a number that
/// is never used twice. 0 is none.
pub(super) type Serial = u64;

/// By default nothing is known, which is how it is after a call that the wrappers did not make.
#[derive(Default)]
pub(super) struct Cache {
    /// How many such calls there had been when this was made.
    pub raw_calls: u64,

    pub program: Known<Serial>,
    pub vertex_array: Known<Serial>,
    /// By target.
    pub buffers: KnownEach<u32, Serial>,
    /// By binding point: a buffer, and the first byte of its range.
    pub uniform_ranges: KnownEach<u32, (Serial, usize)>,
    pub active_unit: Known<u32>,
    /// By unit and target.
    pub textures: KnownEach<(u32, u32), Serial>,
    /// By unit.
    pub samplers: KnownEach<u32, Serial>,
    pub draw_framebuffer: Known<Serial>,
    pub read_framebuffer: Known<Serial>,
    pub viewport: Known<Rect>,
    /// What `glPixelStorei` sets.
    pub pixel_store: KnownEach<u32, i32>,
    /// Whether the settings of that call which the wrappers never use are all 0.
    pub skips_no_pixels: Known<bool>,

    /// What `glEnable` and `glDisable` set.
    pub switches: KnownEach<u32, bool>,
    pub depth_write: Known<bool>,
    pub depth_func: Known<Compare>,
    pub cull_face: Known<Face>,
    pub front_face: Known<Winding>,
    pub blend_func: Known<Blend>,
    pub stencil: Known<Stencil>,
    pub stencil_write: Known<u8>,
    pub scissor: Known<Rect>,
    pub colour_write: Known<[bool; 4]>,
    pub polygon_offset: Known<[f32; 2]>,
    pub wireframe: Known<bool>,
    pub clear_colour: Known<[f32; 4]>,
    pub clear_depth: Known<f32>,
    pub clear_stencil: Known<u8>,
}

impl Cache {
    /// The state that GL starts with.
    pub fn of_new_context() -> Self {
        let mut pixel_store = KnownEach::all(0);
        for alignment in [glow::PACK_ALIGNMENT, glow::UNPACK_ALIGNMENT] {
            pixel_store.changes_to(alignment, 4);
        }
        Self {
            buffers: KnownEach::all(0),
            samplers: KnownEach::all(0),
            switches: KnownEach::all(false),
            pixel_store,
            skips_no_pixels: Known(Some(true)),
            active_unit: Known(Some(0)),
            depth_write: Known(Some(true)),
            depth_func: Known(Some(Compare::Less)),
            cull_face: Known(Some(Face::Back)),
            front_face: Known(Some(Winding::CounterClockwise)),
            blend_func: Known(Some(Blend::new(Factor::One, Factor::Zero))),
            stencil_write: Known(Some(u8::MAX)),
            colour_write: Known(Some([true; 4])),
            wireframe: Known(Some(false)),
            clear_depth: Known(Some(1.0)),
            clear_stencil: Known(Some(0)),
            ..Self::default()
        }
    }
}
