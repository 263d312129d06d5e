//! Compares a Rust struct with the layout that the driver gave a uniform block.

use crate::gl::glsl_type::{GlslType, Scalar};
use crate::gl::gpu_struct::Field;
use crate::gl::program::Linked;
use crate::gl::uniform_buffer::Contents;
use crate::gl::{BlockBinding, Error, Fields};
use glow::HasContext;
use std::any::TypeId;
use std::cell::Cell;

pub(in crate::gl) struct Block {
    pub name: String,
    pub members: Vec<BlockMember>,
    pub binding: Cell<Option<BlockBinding>>,
    index: u32,
    bytes: usize,
    /// The last Rust type that was found to fit.
    fits: Cell<Option<TypeId>>,
}

/// Strides are in bytes, and 0 for what is no array or no matrix.
pub(in crate::gl) struct BlockMember {
    pub name: String,
    pub glsl_type: GlslType,
    pub offset: usize,
    pub matrix_stride: usize,
    length: usize,
    array_stride: usize,
    is_row_major: bool,
}

impl Block {
    /// `glGetActiveUniformBlockiv`, `glGetActiveUniformsiv`.
    pub fn all_of(program: &Linked) -> Vec<Self> {
        let (gl, program) = (program.record.gl.functions(), program.name);
        // SAFETY: plain calls, on a linked program. The list has room for every member.
        unsafe {
            let block = |index| {
                let ask = |question| {
                    gl.get_active_uniform_block_parameter_i32(program, index, question) as usize
                };
                let name = gl.get_active_uniform_block_name(program, index);
                let mut uniforms = vec![0; ask(glow::UNIFORM_BLOCK_ACTIVE_UNIFORMS)];
                gl.get_active_uniform_block_parameter_i32_slice(
                    program,
                    index,
                    glow::UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES,
                    &mut uniforms,
                );
                // In a block that has a name in the shader, members are listed as `Block.member`.
                let prefix = format!("{}.", name.split('[').next().unwrap_or_default());
                let member = |uniform: i32| {
                    let ask = |question| {
                        gl.get_active_uniforms_parameter(program, &[uniform as u32], question)[0]
                            .max(0) as usize
                    };
                    let glow::ActiveUniform { name, size, utype } =
                        gl.get_active_uniform(program, uniform as u32)?;
                    let name = name.strip_prefix(&prefix).unwrap_or(&name);
                    Some(BlockMember {
                        name: name.strip_suffix("[0]").unwrap_or(name).into(),
                        glsl_type: GlslType::from_gl(utype),
                        offset: ask(glow::UNIFORM_OFFSET),
                        matrix_stride: ask(glow::UNIFORM_MATRIX_STRIDE),
                        length: size as usize,
                        array_stride: ask(glow::UNIFORM_ARRAY_STRIDE),
                        is_row_major: ask(glow::UNIFORM_IS_ROW_MAJOR) != 0,
                    })
                };
                let mut members: Vec<_> = uniforms.into_iter().filter_map(member).collect();
                members.sort_by_key(|member| member.offset);
                Self {
                    name,
                    members,
                    binding: Cell::new(None),
                    index,
                    bytes: ask(glow::UNIFORM_BLOCK_DATA_SIZE),
                    fits: Cell::new(None),
                }
            };
            (0..gl.get_program_parameter_i32(program, glow::ACTIVE_UNIFORM_BLOCKS) as u32)
                .map(block)
                .collect()
        }
    }

    /// Has the block read a binding point: `glUniformBlockBinding`.
    pub fn connect(&self, program: &Linked, binding: BlockBinding) -> Result<(), Error> {
        self.check_layout(program, binding.contents)?;
        let gl = &program.record.gl;
        if self.binding.replace(Some(binding)).is_none_or(|old| old.point != binding.point)
            || gl.raw_calls() > 0
        {
            // SAFETY: a plain call.
            unsafe { gl.functions().uniform_block_binding(program.name, self.index, binding.point) }
        }
        Ok(())
    }

    /// Reading a block whose buffer is gone, or too small, is undefined.
    pub(super) fn check_buffer(&self, program: &Linked) -> Result<(), Error> {
        let (gl, names) = (&program.record.gl, || (program.to_string(), self.name.clone()));
        let point = self.binding.get().map(|binding| binding.point);
        let bound = point.and_then(|point| gl.0.bindings.borrow().uniform_buffer(point));
        let problem = match (point, &bound) {
            (None, _) => Err(Error::UnsetBlock { program: names().0, block: names().1 }),
            (Some(point), None) => {
                Err(Error::DroppedBuffer { program: names().0, block: names().1, point })
            }
            (_, Some((_, _, contents))) => self.check_layout(program, *contents),
        };
        if problem.is_err() && gl.raw_calls() > 0 {
            // SAFETY: plain calls.
            let really_bound = unsafe {
                let point = gl.functions().get_active_uniform_block_parameter_i32(
                    program.name,
                    self.index,
                    glow::UNIFORM_BLOCK_BINDING,
                );
                gl.functions().get_parameter_indexed_i32(glow::UNIFORM_BUFFER_BINDING, point as u32)
                    as u32
            };
            // A buffer that the user bound with a raw call is the user's to answer for.
            if really_bound != 0 && !gl.0.bindings.borrow().has_uniform_buffer(really_bound) {
                return Ok(());
            }
        }
        problem
    }

    fn check_layout(&self, program: &Linked, contents: Contents) -> Result<(), Error> {
        if self.fits.get() == Some(contents.id) {
            return Ok(());
        }
        let mut fields = Fields::default();
        (contents.list)("", 0, &mut fields);
        let rust = contents.name.rsplit("::").next().unwrap_or_default();
        let field_for = |member: &BlockMember| {
            fields.0.iter().find(|field| field.path.strip_prefix('.') == Some(&member.name))
        };
        let problem =
            self.members.iter().find_map(|member| member.mismatch(rust, field_for(member)));
        let too_short = || {
            format!(
                "it takes {} bytes, and `{rust}` has {}: add padding at the end",
                self.bytes, contents.bytes
            )
        };
        if let Some(problem) = problem.or((self.bytes > contents.bytes).then(too_short)) {
            return Err(Error::BlockLayout {
                program: program.to_string(),
                block: self.name.clone(),
                problem,
            });
        }
        self.fits.set(Some(contents.id));
        Ok(())
    }
}

impl BlockMember {
    fn mismatch(&self, rust: &str, field: Option<&Field>) -> Option<String> {
        let Self { name, glsl_type, offset, length, .. } = self;
        let Some(field) = field else { return Some(format!("`{rust}` has no field `{name}`")) };
        let GlslType::Numbers { scalar, rows, columns } = *glsl_type else { return None };
        let (vectors, numbers) = if self.is_row_major { (rows, columns) } else { (columns, rows) };
        let one = if vectors > 1 { vectors * self.matrix_stride } else { 4 * numbers };
        let bytes = if self.array_stride > 0 { length * self.array_stride } else { one };

        // GLSL's bool takes 32 bits.
        let is_alike = field.scalar == Some(scalar)
            || scalar == Scalar::Bool && matches!(field.scalar, Some(Scalar::Int | Scalar::Uint));
        Some(if field.offset != *offset {
            let advice = match offset.checked_sub(field.offset) {
                Some(gap) => format!(
                    "put {gap} bytes of padding before it, such as `_padding: [f32; {}]`",
                    gap / 4
                ),
                None => "give the fields the block's order, and no padding that it lacks".into(),
            };
            format!(
                "`{name}` is at byte {offset} in the shader, and at byte {} in `{rust}`: {advice}",
                field.offset
            )
        } else if !is_alike {
            format!("`{name}` is {glsl_type}, and has another kind of number in `{rust}`")
        } else if field.bytes == bytes {
            return None;
        } else if field.bytes == 4 * rows * columns * length {
            let stride = if vectors > 1 { self.matrix_stride } else { self.array_stride };
            format!(
                "`{name}[1]` is at byte {} in the shader, and at byte {} in `{rust}`: the block gives each element or column \
                 {stride} bytes, so make each an array of four numbers",
                offset + stride,
                offset + 4 * numbers
            )
        } else {
            format!("`{name}` takes {bytes} bytes in the shader, and {} in `{rust}`", field.bytes)
        })
    }
}
