//! The connection to the driver.

use super::cache::Cache;
use super::check::Bindings;
use super::explain::Watcher;
use super::reload::LivePrograms;
use super::{Error, Ledger, log};
use glow::HasContext;
use std::any::Any;
use std::cell::{Cell, RefCell, RefMut};
use std::ffi::{CStr, c_void};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, sync_channel};

/// How much this driver can do.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The longest side of a texture. OpenGL 3.3 promises only 1024.
    pub texture_size: u32,
    /// The longest side of a framebuffer.
    pub framebuffer_size: u32,
    /// The most samples in a pixel.
    pub samples: u32,
}

/// An OpenGL 3.3 core context. Clones share it. The runners in [`crate::app`] make one for you.
#[derive(Clone)]
pub struct Context(pub(super) Rc<Shared>);

pub(super) struct Shared {
    /// The functions that the wrappers call.
    functions: glow::Context,
    /// The same functions for users, whose calls are counted.
    raw: Option<glow::Context>,
    limits: Cell<Limits>,
    driver: String,
    cache: RefCell<Cache>,
    debug_messages: Receiver<String>,
    deferred: Cell<Option<Error>>,
    pub ledger: RefCell<Ledger>,
    pub bindings: RefCell<Bindings>,
    pub watcher: Watcher,
    pub live_programs: LivePrograms,
    /// Fields drop in order, so the platform's context outlives everything above.
    _platform: Box<dyn Any>,
}

impl Context {
    /// Looks up GL's functions for a context that nothing has used yet. `address_of` is the
    /// platform's way to do that, and `platform` is whatever must live as long as the context.
    ///
    /// # Safety
    /// The context must be current on this thread, and stay so until the last clone is dropped.
    /// All other GL calls must go through [`Context::raw`], or be followed by [`Context::forget_state`].
    pub unsafe fn load(
        address_of: impl Fn(&CStr) -> *const c_void,
        platform: impl Any,
    ) -> Result<Self, Error> {
        // SAFETY: the caller vouches for the context, and each stand-in has its function's type.
        unsafe {
            let own = glow::Context::from_loader_function_cstr(|name| {
                log::intercept::<false>(name, address_of(name))
            });
            let raw = glow::Context::from_loader_function_cstr(|name| {
                log::intercept::<true>(name, address_of(name))
            });
            log::reset();
            Self::assemble(own, Some(raw), Watcher::new(address_of(c"glGetQueryiv")), platform)
        }
    }

    /// Wraps a glow context that other code may use as well. Its calls cannot be seen, so none is
    /// skipped or logged. `platform` is whatever must live as long as it does.
    ///
    /// # Safety
    /// The context must be current on this thread, and stay so until the last clone is dropped.
    pub unsafe fn new(raw: glow::Context, platform: impl Any) -> Result<Self, Error> {
        // SAFETY: the caller vouches for the context.
        unsafe { Self::assemble(raw, None, Watcher::new(std::ptr::null()), platform) }
    }

    unsafe fn assemble(
        mut functions: glow::Context,
        raw: Option<glow::Context>,
        watcher: Watcher,
        platform: impl Any,
    ) -> Result<Self, Error> {
        let gl = &mut functions;
        // SAFETY: the caller vouches for the context, and these calls only read or set state.
        let context = unsafe {
            let version = gl.get_parameter_string(glow::VERSION);
            if gl.version().is_embedded || (gl.version().major, gl.version().minor) < (3, 3) {
                return Err(Error::Version(version));
            }
            // Debug output came after 3.3. Where a driver has it, it explains the error codes.
            let (sender, debug_messages) = sync_channel(8);
            if gl.supports_debug() {
                gl.enable(glow::DEBUG_OUTPUT);
                gl.debug_message_callback(move |source, kind, _, _, message| {
                    if (source, kind) == (glow::DEBUG_SOURCE_API, glow::DEBUG_TYPE_ERROR) {
                        _ = sender.try_send(message.to_owned());
                    }
                });
            }
            // Without this, the faces of a cube map are filtered apart, and their edges show.
            gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);

            let limit = |name| gl.get_parameter_i32(name) as u32;
            Self(Rc::new(Shared {
                limits: Cell::new(Limits {
                    texture_size: limit(glow::MAX_TEXTURE_SIZE),
                    framebuffer_size: limit(glow::MAX_RENDERBUFFER_SIZE),
                    samples: limit(glow::MAX_SAMPLES),
                }),
                driver: format!("{}, OpenGL {version}", gl.get_parameter_string(glow::RENDERER)),
                functions,
                raw,
                cache: Cache::of_new_context().into(),
                debug_messages,
                deferred: Cell::new(None),
                ledger: RefCell::default(),
                bindings: RefCell::default(),
                watcher,
                live_programs: LivePrograms::default(),
                _platform: Box::new(platform),
            }))
        };
        context.prepare_transfer(0, None);
        Ok(context)
    }

    /// The raw functions, for experiments. After a call through them, the wrappers take nothing
    /// for granted, and set again whatever they need.
    pub fn raw(&self) -> &glow::Context {
        self.forget_state();
        self.0.raw.as_ref().unwrap_or(&self.0.functions)
    }

    /// Has the same effect as a raw call. Call it after a library that has its own GL bindings.
    pub fn forget_state(&self) {
        log::count_raw_call();
    }

    pub(super) fn functions(&self) -> &glow::Context {
        &self.0.functions
    }

    /// A number that changes with each call that the wrappers did not make. It is 0 until the first.
    pub(super) fn raw_calls(&self) -> u64 {
        if self.0.raw.is_none() {
            log::count_raw_call();
        }
        log::raw_calls()
    }

    pub(super) fn cache(&self) -> RefMut<'_, Cache> {
        let (mut cache, raw_calls) = (self.0.cache.borrow_mut(), self.raw_calls());
        if cache.raw_calls != raw_calls {
            *cache = Cache { raw_calls, ..Cache::default() };
        }
        cache
    }

    /// A number of GL's state: `glGetIntegerv`.
    pub(super) fn ask(&self, name: u32) -> i32 {
        // SAFETY: the wrappers ask this only for single numbers.
        unsafe { self.functions().get_parameter_i32(name) }
    }

    /// The renderer's name and the GL version, from `glGetString`.
    pub fn driver(&self) -> &str {
        &self.0.driver
    }

    /// Whether the driver draws on the CPU.
    pub fn is_software(&self) -> bool {
        ["llvmpipe", "softpipe", "Software"].iter().any(|name| self.driver().contains(name))
    }

    /// Whether the bound framebuffer has several samples to a pixel: `GL_SAMPLES`.
    pub fn is_multisampling(&self) -> bool {
        self.ask(glow::SAMPLES) > 1
    }

    /// The driver's limits, from `glGetIntegerv`.
    pub fn limits(&self) -> Limits {
        self.0.limits.get()
    }

    /// Holds the wrappers to lower limits, to see how a program would fare on an older driver.
    pub fn lower_limits(&self, to: Limits) {
        self.0.limits.update(|now| Limits {
            texture_size: now.texture_size.min(to.texture_size),
            framebuffer_size: now.framebuffer_size.min(to.framebuffer_size),
            samples: now.samples.min(to.samples),
        });
    }

    /// A copy of the counts of objects, bytes and draw calls.
    pub fn ledger(&self) -> Ledger {
        self.0.ledger.borrow().clone()
    }

    /// Waits until all that was asked for has been drawn: `glFinish`.
    pub fn finish(&self) {
        // SAFETY: a plain call.
        unsafe { self.functions().finish() }
    }

    /// Keeps an error for the next check, as GL does, for a call that returns none.
    pub(super) fn defer(&self, error: Error) {
        self.0.deferred.set(Some(error));
    }

    /// Reports an error that has been noted since the last check: `glGetError`.
    pub fn check(&self) -> Result<(), Error> {
        if let Some(error) = self.0.deferred.take() {
            return Err(error);
        }
        // SAFETY: a plain call.
        let code = unsafe { self.functions().get_error() };
        if code == glow::NO_ERROR {
            return Ok(());
        }
        let details = self.0.debug_messages.try_iter().collect::<Vec<_>>().join("; ");
        let name = log::constant_name(code);
        match code {
            glow::OUT_OF_MEMORY => Err(Error::OutOfMemory),
            _ if details.contains(&name) => Err(Error::Driver(details)),
            _ => Err(Error::Driver(format!("{name} {details}"))),
        }
    }
}
