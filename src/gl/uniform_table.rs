//! The uniforms that a program really uses, and what each was last given.

use super::cache::Serial;
use super::check::{self, Block};
use super::glsl_type::{GlslType, Scalar};
use super::program::Linked;
use super::uniform::upload;
use super::{BlockBinding, Error, UniformValue, log};
use bytemuck::cast_slice_mut;
use glow::HasContext;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct UniformTable {
    pub slots: Vec<Slot>,
    pub blocks: Vec<Block>,
    /// Whether each uniform has been found to have a value.
    pub is_complete: Cell<bool>,
    /// The names that the shaders declare and the driver has dropped, as far as they have been asked about.
    pub dropped: RefCell<Vec<String>>,
    /// Its memory serves every value in turn.
    scratch: RefCell<UniformValue>,
}

pub(super) struct Slot {
    /// An array's has no `[0]`.
    pub name: String,
    pub glsl_type: GlslType,
    pub is_array: bool,
    pub elements: Vec<Element>,
}

pub(super) struct Element {
    location: glow::UniformLocation,
    pub given: Cell<Option<Given>>,
}

/// What an element was last set to.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Given {
    pub words: [u32; 16],
    /// The count of raw calls at that time. A later one may have changed it.
    raw_calls: u64,
    /// For a sampler, the texture that was on its unit.
    pub texture: Serial,
}

impl UniformTable {
    /// `glGetActiveUniform`, `glGetUniformLocation`.
    pub fn of(program: &Linked) -> Self {
        let gl = program.record.gl.functions();
        // SAFETY: plain calls, on a linked program.
        let slot = |index| unsafe {
            let glow::ActiveUniform { name, size, utype } =
                gl.get_active_uniform(program.name, index)?;
            // GL lists an array once, as `lights[0]`, and each element has a location of its own.
            let array = name.strip_suffix("[0]");
            let names = (0..size)
                .map(|index| array.map_or(name.clone(), |array| format!("{array}[{index}]")));
            let locations = names.map_while(|name| gl.get_uniform_location(program.name, &name));
            let elements: Vec<_> =
                locations.map(|location| Element { location, given: Cell::new(None) }).collect();
            let (glsl_type, is_array) = (GlslType::from_gl(utype), array.is_some());
            // The members of blocks have no location.
            (!elements.is_empty()).then(|| Slot {
                name: array.unwrap_or(&name).into(),
                glsl_type,
                is_array,
                elements,
            })
        };
        // SAFETY: likewise.
        let slots = (0..unsafe { gl.get_active_uniforms(program.name) }).filter_map(slot).collect();
        Self { slots, blocks: Block::all_of(program), ..Self::default() }
    }

    fn slot(&self, name: &str) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.name == name)
    }

    /// Sends a value, unless the uniform has it. It says if the program uses that name at all.
    pub fn set(
        &self,
        program: &Linked,
        name: &str,
        push: impl FnOnce(&mut UniformValue),
    ) -> Result<bool, Error> {
        let (slot, block) = (self.find(name), self.blocks.iter().find(|block| block.name == name));
        if slot.is_none() && block.is_none() {
            return Ok(false);
        }
        let mut value = self.scratch.take();
        value.clear();
        push(&mut value);
        let wrong_type = |declared: String| Error::UniformType {
            program: program.to_string(),
            name: name.into(),
            declared,
            given: value.describe(),
        };
        match (slot, block.zip(value.block)) {
            (_, Some((block, binding))) => block.connect(program, binding)?,
            (None, None) => return Err(wrong_type("a uniform block".into())),
            (Some((slot, first)), None) => {
                let count =
                    value.count_as(slot.glsl_type).filter(|&count| slot.is_array || count == 1);
                let count = count.ok_or_else(|| wrong_type(slot.describe()))?;
                let first_unused = first.unwrap_or(0) + count;
                if first_unused > slot.elements.len() {
                    // The driver drops the elements after the last that is used.
                    let stem = name
                        .rsplit_once('[')
                        .filter(|_| first.is_some())
                        .map_or(name, |(stem, _)| stem);
                    check::is_declared(program, &format!("{stem}[{}]", first_unused - 1))?;
                }
                slot.send(program, first.unwrap_or(0), &value);
                if first.is_none() && slot.is_array {
                    slot.accept_the_rest();
                }
            }
        }
        self.scratch.replace(value);
        Ok(true)
    }

    /// The slot of a name, and the index in it if the name ends with one.
    fn find(&self, name: &str) -> Option<(&Slot, Option<usize>)> {
        self.slot(name).map(|slot| (slot, None)).or_else(|| {
            let (stem, index) = name.strip_suffix(']')?.rsplit_once('[')?;
            let (slot, index) =
                (self.slot(stem).filter(|slot| slot.is_array)?, index.parse().ok()?);
            (index < slot.elements.len()).then_some((slot, Some(index)))
        })
    }

    /// Notes what `program`, whose table this is, has been given.
    pub fn save(&self, program: &Linked, saved: &mut SavedUniforms) {
        for slot in &self.slots {
            for (index, element) in slot.elements.iter().enumerate() {
                // A raw call may have set it, or set it again.
                if element.given.get().is_some() || program.record.gl.raw_calls() > 0 {
                    let value = UniformValue {
                        glsl_type: Some(slot.glsl_type),
                        words: slot.read(program, index),
                        textures: element.given.get().iter().map(|given| given.texture).collect(),
                        block: None,
                    };
                    saved.elements.insert((slot.name.clone(), index), value);
                }
            }
        }
        let bound = |block: &Block| Some((block.name.clone(), block.binding.get()?));
        saved.blocks.extend(self.blocks.iter().filter_map(bound));
    }

    /// Gives `program`, whose table this is, the values that were saved under its names and types.
    pub fn restore(&self, program: &Linked, saved: &SavedUniforms) {
        for ((name, index), value) in &saved.elements {
            if let Some(slot) =
                self.slot(name).filter(|slot| Some(slot.glsl_type) == value.glsl_type)
            {
                slot.send(program, *index, value);
            }
        }
        for block in &self.blocks {
            // One that no longer fits stays unset, and the next draw says so.
            _ = saved.blocks.get(&block.name).map(|&binding| block.connect(program, binding));
        }
    }
}

/// The values of a program's uniforms, which outlast a version of its shaders that uses only some.
#[derive(Default)]
pub(super) struct SavedUniforms {
    elements: BTreeMap<(String, usize), UniformValue>,
    blocks: BTreeMap<String, BlockBinding>,
}

impl Slot {
    fn send(&self, program: &Linked, first: usize, value: &UniformValue) {
        let (gl, size) = (&program.record.gl, self.glsl_type.words());
        let (elements, mut has_changed) = (&self.elements[first.min(self.elements.len())..], false);
        for (index, (element, words)) in elements.iter().zip(value.words.chunks(size)).enumerate() {
            let (before, raw_calls) = (element.given.get(), gl.raw_calls());
            let texture = value.textures.get(index).copied().unwrap_or(0);
            if before.is_some_and(|before| {
                (before.raw_calls, before.texture) == (raw_calls, texture)
                    && before.words.iter().zip(words).all(|(old, new)| old == new)
            }) {
                continue;
            }
            let words = std::array::from_fn(|place| words.get(place).copied().unwrap_or(0));
            element.given.set(Some(Given { words, raw_calls, texture }));
            // A sampler that gets another texture on the same unit needs no call.
            has_changed |=
                before.is_none_or(|before| (before.words, before.raw_calls) != (words, raw_calls));
        }
        if has_changed {
            program.bind();
            upload(
                gl.functions(),
                &elements[0].location,
                self.glsl_type,
                &value.words[..value.words.len().min(size * elements.len())],
            );
            log::annotate(&self.name);
        }
    }

    /// A slice may be shorter than its array, as for the lights that a scene really has.
    fn accept_the_rest(&self) {
        let unset = Given { words: [0; 16], raw_calls: u64::MAX, texture: 0 };
        self.elements
            .iter()
            .for_each(|element| element.given.update(|given| given.or(Some(unset))));
    }

    /// The value that GL holds: `glGetUniform`.
    pub fn read(&self, program: &Linked, index: usize) -> Vec<u32> {
        let (gl, location, mut words) =
            (program.record.gl.functions(), &self.elements[index].location, [0; 16]);
        // SAFETY: no value has more than 16 numbers.
        unsafe {
            match self.glsl_type {
                GlslType::Numbers { scalar: Scalar::Float, .. } => {
                    gl.get_uniform_f32(program.name, location, cast_slice_mut(&mut words))
                }
                GlslType::Numbers { scalar: Scalar::Uint, .. } => {
                    gl.get_uniform_u32(program.name, location, &mut words)
                }
                _ => gl.get_uniform_i32(program.name, location, cast_slice_mut(&mut words)),
            }
        }
        words[..self.glsl_type.words()].into()
    }

    pub fn element_name(&self, index: usize) -> String {
        if self.is_array { format!("{}[{index}]", self.name) } else { self.name.clone() }
    }

    fn describe(&self) -> String {
        let advice = match self.glsl_type {
            GlslType::Sampler { is_shadow: true, .. } => {
                " (which needs depths, sampled with `compare`)"
            }
            _ => "",
        };
        format!(
            "{}{}{advice}",
            if self.is_array { "an array, of which each is " } else { "" },
            self.glsl_type
        )
    }
}
