//! The connection to the driver.

use super::{Error, Ledger};
use glow::HasContext;
use std::any::Any;
use std::cell::{Cell, RefCell, RefMut};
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
pub struct Context(Rc<Shared>);

struct Shared {
    raw: glow::Context,
    limits: Cell<Limits>,
    driver: String,
    ledger: RefCell<Ledger>,
    debug_messages: Receiver<String>,
    /// Fields drop in order, so the platform's context outlives everything above.
    _platform: Box<dyn Any>,
}

impl Context {
    /// Wraps a glow context. `platform` is whatever must live as long as it does.
    ///
    /// # Safety
    /// The context must be current on this thread, and stay so until the last clone is dropped.
    pub unsafe fn new(mut raw: glow::Context, platform: impl Any) -> Result<Self, Error> {
        // SAFETY: the caller vouches for the context, and these calls only read or set state.
        unsafe {
            let version = raw.get_parameter_string(glow::VERSION);
            if raw.version().is_embedded || (raw.version().major, raw.version().minor) < (3, 3) {
                return Err(Error::Version(version));
            }
            let driver = format!("{}, OpenGL {version}", raw.get_parameter_string(glow::RENDERER));

            // Debug output came after 3.3. Where a driver has it, it explains the error codes.
            let (sender, debug_messages) = sync_channel(8);
            if raw.supports_debug() {
                raw.enable(glow::DEBUG_OUTPUT);
                raw.debug_message_callback(move |source, kind, _, _, message| {
                    if (source, kind) == (glow::DEBUG_SOURCE_API, glow::DEBUG_TYPE_ERROR) {
                        _ = sender.try_send(message.to_owned());
                    }
                });
            }
            // By default GL expects each row of pixels to be padded to four bytes. Ours never are.
            raw.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            raw.pixel_store_i32(glow::PACK_ALIGNMENT, 1);

            let limit = |name| raw.get_parameter_i32(name) as u32;
            let limits = Cell::new(Limits {
                texture_size: limit(glow::MAX_TEXTURE_SIZE),
                framebuffer_size: limit(glow::MAX_RENDERBUFFER_SIZE),
                samples: limit(glow::MAX_SAMPLES),
            });
            let (ledger, _platform) = (RefCell::default(), Box::new(platform));
            Ok(Self(Rc::new(Shared { raw, limits, driver, ledger, debug_messages, _platform })))
        }
    }

    /// The raw functions, for experiments.
    pub fn raw(&self) -> &glow::Context {
        &self.0.raw
    }

    /// The renderer's name and the GL version, from `glGetString`.
    pub fn driver(&self) -> &str {
        &self.0.driver
    }

    /// Whether the driver draws on the CPU.
    pub fn is_software(&self) -> bool {
        ["llvmpipe", "softpipe", "Software"].iter().any(|name| self.driver().contains(name))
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

    pub(super) fn ledger_mut(&self) -> RefMut<'_, Ledger> {
        self.0.ledger.borrow_mut()
    }

    /// Fills the bound framebuffer with a colour and resets its depth: `glClearColor`, `glClear`.
    pub fn clear(&self, [red, green, blue]: [f32; 3]) {
        // SAFETY: plain calls.
        unsafe {
            // `glClear` obeys the depth mask, which a translucent pass may have left off.
            self.raw().depth_mask(true);
            self.raw().clear_color(red, green, blue, 1.0);
            self.raw().clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }

    /// Waits until all that was asked for has been drawn: `glFinish`.
    pub fn finish(&self) {
        // SAFETY: a plain call.
        unsafe { self.raw().finish() }
    }

    /// Reports an error that GL has noted since the last check: `glGetError`.
    pub fn check(&self) -> Result<(), Error> {
        // SAFETY: a plain call.
        let code = unsafe { self.raw().get_error() };
        let details = || self.0.debug_messages.try_iter().collect::<Vec<_>>().join("; ");
        match code {
            glow::NO_ERROR => Ok(()),
            glow::OUT_OF_MEMORY => {
                details();
                Err(Error::OutOfMemory)
            }
            _ => Err(Error::Driver(format!("{code:#06x} {}", details()))),
        }
    }
}
