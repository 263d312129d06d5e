//! A stand-in for each function of OpenGL 3.3 core that glow can call.

use super::arguments::*;
use super::{IS_LOGGING, count_raw_call, write};
use std::cell::Cell;
use std::ffi::{CStr, c_void};

/// A row is a C function's name and arguments. After `=>` comes how to write an argument whose type
/// does not say.
macro_rules! functions {
    ($($name:ident($($argument:ident: $type:ty $(=> $spelling:expr)?),*) $(-> $result:ty)?;)*) => {
        /// The address to call for a function whose real address this is.
        pub(in crate::gl) fn intercept<const IS_RAW: bool>(name: &CStr, address: *const c_void) -> *const c_void {
            match name.to_str() {
                _ if address.is_null() => address,
                $(Ok(stringify!($name)) => {
                    thread_local!(static REAL: Cell<*const c_void> = const { Cell::new(std::ptr::null()) });

                    unsafe extern "system" fn stand_in<const IS_RAW: bool>($($argument: $type),*) $(-> $result)? {
                        if IS_RAW {
                            count_raw_call();
                        }
                        // SAFETY: the row has the function's type, and GL has just used the same pointers.
                        unsafe {
                            let real: unsafe extern "system" fn($($type),*) $(-> $result)? = std::mem::transmute(REAL.get());
                            let result = real($($argument),*);
                            if IS_LOGGING.get() {
                                let given = Some(result.spell()).filter(|given| !given.is_empty());
                                write(stringify!($name), &[$(functions!(@spell $argument $($spelling)?)),*], &[$($argument.result(),)* given]);
                            }
                            result
                        }
                    }

                    REAL.set(address);
                    stand_in::<IS_RAW> as *const c_void
                })*
                _ => address,
            }
        }
    };
    (@spell $argument:ident) => { $argument.spell() };
    (@spell $argument:ident $spelling:expr) => { $spelling };
}

functions! {
    glActiveTexture(texture: Unit);
    glAttachShader(program: u32, shader: u32);
    glBeginQuery(target: Enum, id: u32);
    glBeginTransformFeedback(primitive_mode: Mode);
    glBindAttribLocation(program: u32, index: u32, name: Text);
    glBindBuffer(target: Enum, buffer: u32);
    glBindBufferBase(target: Enum, index: u32, buffer: u32);
    glBindBufferRange(target: Enum, index: u32, buffer: u32, offset: isize, size: isize);
    glBindFragDataLocation(program: u32, color: u32, name: Text);
    glBindFramebuffer(target: Enum, framebuffer: u32);
    glBindRenderbuffer(target: Enum, renderbuffer: u32);
    glBindSampler(unit: u32, sampler: u32);
    glBindTexture(target: Enum, texture: u32);
    glBindVertexArray(array: u32);
    glBlendColor(red: f32, green: f32, blue: f32, alpha: f32);
    glBlendEquation(mode: Enum);
    glBlendEquationSeparate(mode_rgb: Enum, mode_alpha: Enum);
    glBlendFunc(sfactor: Factor, dfactor: Factor);
    glBlendFuncSeparate(sfactor_rgb: Factor, dfactor_rgb: Factor, sfactor_alpha: Factor, dfactor_alpha: Factor);
    glBlitFramebuffer(src_x0: i32, src_y0: i32, src_x1: i32, src_y1: i32, dst_x0: i32, dst_y0: i32, dst_x1: i32, dst_y1: i32, mask: Buffers, filter: Enum);
    glBufferData(target: Enum, size: isize, data: Data, usage: Enum);
    glBufferSubData(target: Enum, offset: isize, size: isize, data: Data);
    glCheckFramebufferStatus(target: Enum) -> Enum;
    glClear(mask: Buffers);
    glClearBufferfi(buffer: Enum, drawbuffer: i32, depth: f32, stencil: i32);
    glClearBufferfv(buffer: Enum, drawbuffer: i32, value: List<f32> => value.first(if buffer.0 == glow::COLOR { 4 } else { 1 }));
    glClearBufferiv(buffer: Enum, drawbuffer: i32, value: List<i32> => value.first(if buffer.0 == glow::COLOR { 4 } else { 1 }));
    glClearBufferuiv(buffer: Enum, drawbuffer: i32, value: List<u32> => value.first(if buffer.0 == glow::COLOR { 4 } else { 1 }));
    glClearColor(red: f32, green: f32, blue: f32, alpha: f32);
    glClearDepth(depth: f64);
    glClearStencil(s: i32);
    glClientWaitSync(sync: Fence, flags: Hex, timeout: u64) -> Enum;
    glColorMask(red: Bool, green: Bool, blue: Bool, alpha: Bool);
    glColorMaski(index: u32, r: Bool, g: Bool, b: Bool, a: Bool);
    glCompileShader(shader: u32);
    glCompressedTexImage1D(target: Enum, level: i32, internalformat: Enum, width: i32, border: i32, image_size: i32, data: Data);
    glCompressedTexImage2D(target: Enum, level: i32, internalformat: Enum, width: i32, height: i32, border: i32, image_size: i32, data: Data);
    glCompressedTexImage3D(target: Enum, level: i32, internalformat: Enum, width: i32, height: i32, depth: i32, border: i32, image_size: i32, data: Data);
    glCompressedTexSubImage2D(target: Enum, level: i32, xoffset: i32, yoffset: i32, width: i32, height: i32, format: Enum, image_size: i32, data: Data);
    glCompressedTexSubImage3D(target: Enum, level: i32, xoffset: i32, yoffset: i32, zoffset: i32, width: i32, height: i32, depth: i32, format: Enum, image_size: i32, data: Data);
    glCopyBufferSubData(read_target: Enum, write_target: Enum, read_offset: isize, write_offset: isize, size: isize);
    glCopyTexImage2D(target: Enum, level: i32, internalformat: Enum, x: i32, y: i32, width: i32, height: i32, border: i32);
    glCopyTexSubImage2D(target: Enum, level: i32, xoffset: i32, yoffset: i32, x: i32, y: i32, width: i32, height: i32);
    glCopyTexSubImage3D(target: Enum, level: i32, xoffset: i32, yoffset: i32, zoffset: i32, x: i32, y: i32, width: i32, height: i32);
    glCreateProgram() -> u32;
    glCreateShader(kind: Enum) -> u32;
    glCullFace(mode: Enum);
    glDeleteBuffers(n: i32, buffers: List<u32> => buffers.first(n));
    glDeleteFramebuffers(n: i32, framebuffers: List<u32> => framebuffers.first(n));
    glDeleteProgram(program: u32);
    glDeleteQueries(n: i32, ids: List<u32> => ids.first(n));
    glDeleteRenderbuffers(n: i32, renderbuffers: List<u32> => renderbuffers.first(n));
    glDeleteSamplers(count: i32, samplers: List<u32> => samplers.first(count));
    glDeleteShader(shader: u32);
    glDeleteSync(sync: Fence);
    glDeleteTextures(n: i32, textures: List<u32> => textures.first(n));
    glDeleteVertexArrays(n: i32, arrays: List<u32> => arrays.first(n));
    glDepthFunc(func: Enum);
    glDepthMask(flag: Bool);
    glDepthRange(n: f64, f: f64);
    glDetachShader(program: u32, shader: u32);
    glDisable(cap: Enum);
    glDisableVertexAttribArray(index: u32);
    glDisablei(target: Enum, index: u32);
    glDrawArrays(mode: Mode, first: i32, count: i32);
    glDrawArraysInstanced(mode: Mode, first: i32, count: i32, instancecount: i32);
    glDrawBuffer(buf: Enum);
    glDrawBuffers(n: i32, bufs: List<Enum> => bufs.first(n));
    glDrawElements(mode: Mode, count: i32, kind: Enum, indices: Offset);
    glDrawElementsBaseVertex(mode: Mode, count: i32, kind: Enum, indices: Offset, basevertex: i32);
    glDrawElementsInstanced(mode: Mode, count: i32, kind: Enum, indices: Offset, instancecount: i32);
    glDrawElementsInstancedBaseVertex(mode: Mode, count: i32, kind: Enum, indices: Offset, instancecount: i32, basevertex: i32);
    glEnable(cap: Enum);
    glEnableVertexAttribArray(index: u32);
    glEnablei(target: Enum, index: u32);
    glEndQuery(target: Enum);
    glEndTransformFeedback();
    glFenceSync(condition: Enum, flags: Hex) -> Fence;
    glFinish();
    glFlush();
    glFlushMappedBufferRange(target: Enum, offset: isize, length: isize);
    glFramebufferRenderbuffer(target: Enum, attachment: Enum, renderbuffertarget: Enum, renderbuffer: u32);
    glFramebufferTexture(target: Enum, attachment: Enum, texture: u32, level: i32);
    glFramebufferTexture2D(target: Enum, attachment: Enum, textarget: Enum, texture: u32, level: i32);
    glFramebufferTexture3D(target: Enum, attachment: Enum, textarget: Enum, texture: u32, level: i32, zoffset: i32);
    glFramebufferTextureLayer(target: Enum, attachment: Enum, texture: u32, level: i32, layer: i32);
    glFrontFace(mode: Enum);
    glGenBuffers(n: i32, buffers: Out<u32>);
    glGenFramebuffers(n: i32, framebuffers: Out<u32>);
    glGenQueries(n: i32, ids: Out<u32>);
    glGenRenderbuffers(n: i32, renderbuffers: Out<u32>);
    glGenSamplers(count: i32, samplers: Out<u32>);
    glGenTextures(n: i32, textures: Out<u32>);
    glGenVertexArrays(n: i32, arrays: Out<u32>);
    glGenerateMipmap(target: Enum);
    glGetActiveAttrib(program: u32, index: u32, buf_size: i32, length: Room, size: Room, kind: Out<Enum>, name: Room);
    glGetActiveUniform(program: u32, index: u32, buf_size: i32, length: Room, size: Room, kind: Out<Enum>, name: Room);
    glGetActiveUniformBlockName(program: u32, uniform_block_index: u32, buf_size: i32, length: Room, uniform_block_name: Room);
    glGetActiveUniformBlockiv(program: u32, uniform_block_index: u32, pname: Enum, params: Room);
    glGetActiveUniformsiv(program: u32, uniform_count: i32, uniform_indices: List<u32> => uniform_indices.first(uniform_count), pname: Enum, params: Room);
    glGetAttribLocation(program: u32, name: Text) -> i32;
    glGetBooleanv(pname: Enum, data: Room);
    glGetBufferParameteriv(target: Enum, pname: Enum, params: Room);
    glGetBufferSubData(target: Enum, offset: isize, size: isize, data: Room);
    glGetError() -> ErrorCode;
    glGetFloatv(pname: Enum, data: Room);
    glGetFragDataLocation(program: u32, name: Text) -> i32;
    glGetFramebufferAttachmentParameteriv(target: Enum, attachment: Enum, pname: Enum, params: Room);
    glGetInteger64i_v(target: Enum, index: u32, data: Room);
    glGetInteger64v(pname: Enum, data: Room);
    glGetIntegeri_v(target: Enum, index: u32, data: Out<i32>);
    glGetIntegerv(pname: Enum, data: Out<i32>);
    glGetProgramInfoLog(program: u32, buf_size: i32, length: Room, info_log: Room);
    glGetProgramiv(program: u32, pname: Enum, params: Out<i32>);
    glGetQueryObjectui64v(id: u32, pname: Enum, params: Out<u64>);
    glGetQueryObjectuiv(id: u32, pname: Enum, params: Out<u32>);
    glGetRenderbufferParameteriv(target: Enum, pname: Enum, params: Out<i32>);
    glGetSamplerParameterfv(sampler: u32, pname: Enum, params: Room);
    glGetSamplerParameteriv(sampler: u32, pname: Enum, params: Room);
    glGetShaderInfoLog(shader: u32, buf_size: i32, length: Room, info_log: Room);
    glGetShaderiv(shader: u32, pname: Enum, params: Out<i32>);
    glGetString(name: Enum) -> Text;
    glGetStringi(name: Enum, index: u32) -> Text;
    glGetSynciv(sync: Fence, pname: Enum, count: i32, length: Room, values: Room);
    glGetTexImage(target: Enum, level: i32, format: Enum, kind: Enum, pixels: Room);
    glGetTexLevelParameterfv(target: Enum, level: i32, pname: Enum, params: Room);
    glGetTexLevelParameteriv(target: Enum, level: i32, pname: Enum, params: Room);
    glGetTexParameterfv(target: Enum, pname: Enum, params: Room);
    glGetTexParameteriv(target: Enum, pname: Enum, params: Room);
    glGetTransformFeedbackVarying(program: u32, index: u32, buf_size: i32, length: Room, size: Room, kind: Room, name: Room);
    glGetUniformBlockIndex(program: u32, uniform_block_name: Text) -> u32;
    glGetUniformIndices(program: u32, uniform_count: i32, uniform_names: List<Text> => uniform_names.first(uniform_count), uniform_indices: Room);
    glGetUniformLocation(program: u32, name: Text) -> i32;
    glGetUniformfv(program: u32, location: i32, params: Room);
    glGetUniformiv(program: u32, location: i32, params: Room);
    glGetUniformuiv(program: u32, location: i32, params: Room);
    glGetVertexAttribfv(index: u32, pname: Enum, params: Room);
    glHint(target: Enum, mode: Enum);
    glIsBuffer(buffer: u32) -> Bool;
    glIsEnabled(cap: Enum) -> Bool;
    glIsFramebuffer(framebuffer: u32) -> Bool;
    glIsProgram(program: u32) -> Bool;
    glIsRenderbuffer(renderbuffer: u32) -> Bool;
    glIsShader(shader: u32) -> Bool;
    glIsSync(sync: Fence) -> Bool;
    glIsTexture(texture: u32) -> Bool;
    glLineWidth(width: f32);
    glLinkProgram(program: u32);
    glMapBufferRange(target: Enum, offset: isize, length: isize, access: Hex) -> Data;
    glPixelStorei(pname: Enum, param: i32);
    glPolygonMode(face: Enum, mode: Enum);
    glPolygonOffset(factor: f32, units: f32);
    glQueryCounter(id: u32, target: Enum);
    glReadBuffer(src: Enum);
    glReadPixels(x: i32, y: i32, width: i32, height: i32, format: Enum, kind: Enum, pixels: Room);
    glRenderbufferStorage(target: Enum, internalformat: Enum, width: i32, height: i32);
    glRenderbufferStorageMultisample(target: Enum, samples: i32, internalformat: Enum, width: i32, height: i32);
    glSampleCoverage(value: f32, invert: Bool);
    glSamplerParameterf(sampler: u32, pname: Enum, param: f32);
    glSamplerParameterfv(sampler: u32, pname: Enum, param: List<f32> => param.first(if pname.0 == glow::TEXTURE_BORDER_COLOR { 4 } else { 1 }));
    glSamplerParameteri(sampler: u32, pname: Enum, param: i32 => parameter(pname, param));
    glScissor(x: i32, y: i32, width: i32, height: i32);
    glShaderSource(shader: u32, count: i32, string: Data => "&source".into(), length: List<i32>);
    glStencilFunc(func: Enum, reference: i32, mask: Hex);
    glStencilFuncSeparate(face: Enum, func: Enum, reference: i32, mask: Hex);
    glStencilMask(mask: Hex);
    glStencilMaskSeparate(face: Enum, mask: Hex);
    glStencilOp(fail: Factor, zfail: Factor, zpass: Factor);
    glStencilOpSeparate(face: Enum, sfail: Factor, dpfail: Factor, dppass: Factor);
    glTexBuffer(target: Enum, internalformat: Enum, buffer: u32);
    glTexImage1D(target: Enum, level: i32, internalformat: Enum, width: i32, border: i32, format: Enum, kind: Enum, pixels: Data);
    glTexImage2D(target: Enum, level: i32, internalformat: Enum, width: i32, height: i32, border: i32, format: Enum, kind: Enum, pixels: Data);
    glTexImage2DMultisample(target: Enum, samples: i32, internalformat: Enum, width: i32, height: i32, fixedsamplelocations: Bool);
    glTexImage3D(target: Enum, level: i32, internalformat: Enum, width: i32, height: i32, depth: i32, border: i32, format: Enum, kind: Enum, pixels: Data);
    glTexParameterf(target: Enum, pname: Enum, param: f32);
    glTexParameterfv(target: Enum, pname: Enum, params: List<f32> => params.first(if pname.0 == glow::TEXTURE_BORDER_COLOR { 4 } else { 1 }));
    glTexParameteri(target: Enum, pname: Enum, param: i32 => parameter(pname, param));
    glTexParameteriv(target: Enum, pname: Enum, params: List<i32> => params.first(if pname.0 == glow::TEXTURE_BORDER_COLOR { 4 } else { 1 }));
    glTexSubImage2D(target: Enum, level: i32, xoffset: i32, yoffset: i32, width: i32, height: i32, format: Enum, kind: Enum, pixels: Data);
    glTexSubImage3D(target: Enum, level: i32, xoffset: i32, yoffset: i32, zoffset: i32, width: i32, height: i32, depth: i32, format: Enum, kind: Enum, pixels: Data);
    glTransformFeedbackVaryings(program: u32, count: i32, varyings: List<Text> => varyings.first(count), buffer_mode: Enum);
    glUniform1f(location: i32, v0: f32);
    glUniform1fv(location: i32, count: i32, value: List<f32> => value.first(count));
    glUniform1i(location: i32, v0: i32);
    glUniform1iv(location: i32, count: i32, value: List<i32> => value.first(count));
    glUniform1ui(location: i32, v0: u32);
    glUniform1uiv(location: i32, count: i32, value: List<u32> => value.first(count));
    glUniform2f(location: i32, v0: f32, v1: f32);
    glUniform2fv(location: i32, count: i32, value: List<f32> => value.first(2 * count));
    glUniform2i(location: i32, v0: i32, v1: i32);
    glUniform2iv(location: i32, count: i32, value: List<i32> => value.first(2 * count));
    glUniform2ui(location: i32, v0: u32, v1: u32);
    glUniform2uiv(location: i32, count: i32, value: List<u32> => value.first(2 * count));
    glUniform3f(location: i32, v0: f32, v1: f32, v2: f32);
    glUniform3fv(location: i32, count: i32, value: List<f32> => value.first(3 * count));
    glUniform3i(location: i32, v0: i32, v1: i32, v2: i32);
    glUniform3iv(location: i32, count: i32, value: List<i32> => value.first(3 * count));
    glUniform3ui(location: i32, v0: u32, v1: u32, v2: u32);
    glUniform3uiv(location: i32, count: i32, value: List<u32> => value.first(3 * count));
    glUniform4f(location: i32, v0: f32, v1: f32, v2: f32, v3: f32);
    glUniform4fv(location: i32, count: i32, value: List<f32> => value.first(4 * count));
    glUniform4i(location: i32, v0: i32, v1: i32, v2: i32, v3: i32);
    glUniform4iv(location: i32, count: i32, value: List<i32> => value.first(4 * count));
    glUniform4ui(location: i32, v0: u32, v1: u32, v2: u32, v3: u32);
    glUniform4uiv(location: i32, count: i32, value: List<u32> => value.first(4 * count));
    glUniformBlockBinding(program: u32, uniform_block_index: u32, uniform_block_binding: u32);
    glUniformMatrix2fv(location: i32, count: i32, transpose: Bool, value: List<f32> => value.first(4 * count));
    glUniformMatrix2x3fv(location: i32, count: i32, transpose: Bool, value: List<f32> => value.first(6 * count));
    glUniformMatrix2x4fv(location: i32, count: i32, transpose: Bool, value: List<f32> => value.first(8 * count));
    glUniformMatrix3fv(location: i32, count: i32, transpose: Bool, value: List<f32> => value.first(9 * count));
    glUniformMatrix3x2fv(location: i32, count: i32, transpose: Bool, value: List<f32> => value.first(6 * count));
    glUniformMatrix3x4fv(location: i32, count: i32, transpose: Bool, value: List<f32> => value.first(12 * count));
    glUniformMatrix4fv(location: i32, count: i32, transpose: Bool, value: List<f32> => value.first(16 * count));
    glUniformMatrix4x2fv(location: i32, count: i32, transpose: Bool, value: List<f32> => value.first(8 * count));
    glUniformMatrix4x3fv(location: i32, count: i32, transpose: Bool, value: List<f32> => value.first(12 * count));
    glUnmapBuffer(target: Enum) -> Bool;
    glUseProgram(program: u32);
    glValidateProgram(program: u32);
    glVertexAttrib1f(index: u32, x: f32);
    glVertexAttrib1fv(index: u32, v: List<f32> => v.first(1));
    glVertexAttrib2f(index: u32, x: f32, y: f32);
    glVertexAttrib2fv(index: u32, v: List<f32> => v.first(2));
    glVertexAttrib3f(index: u32, x: f32, y: f32, z: f32);
    glVertexAttrib3fv(index: u32, v: List<f32> => v.first(3));
    glVertexAttrib4f(index: u32, x: f32, y: f32, z: f32, w: f32);
    glVertexAttrib4fv(index: u32, v: List<f32> => v.first(4));
    glVertexAttribDivisor(index: u32, divisor: u32);
    glVertexAttribI4i(index: u32, x: i32, y: i32, z: i32, w: i32);
    glVertexAttribI4ui(index: u32, x: u32, y: u32, z: u32, w: u32);
    glVertexAttribIPointer(index: u32, size: i32, kind: Enum, stride: i32, pointer: Offset);
    glVertexAttribPointer(index: u32, size: i32, kind: Enum, normalized: Bool, stride: i32, pointer: Offset);
    glViewport(x: i32, y: i32, width: i32, height: i32);
    glWaitSync(sync: Fence, flags: Hex, timeout: u64);
}
