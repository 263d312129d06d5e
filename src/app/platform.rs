//! Asks the operating system for an OpenGL 3.3 core context, through glutin.

use crate::Result;
use crate::gl::Context;
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributes, ContextAttributesBuilder, GlProfile};
use glutin::context::{PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use std::any::Any;
use std::cell::Cell;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::sync::{Mutex, PoisonError};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

/// A window and what draws into it. The fields drop in this order, which drivers insist on.
pub(super) struct Canvas {
    pub context: PossiblyCurrentContext,
    pub surface: Surface<WindowSurface>,
    _display: OpenDisplay,
    pub window: Window,
}

/// EGL's connection to the driver must be ended by hand, or NVIDIA's crashes at exit on Wayland.
/// Contexts on other threads may share it, so the last one to go does that.
struct OpenDisplay(Option<glutin::display::Display>);

static OPEN_DISPLAYS: Mutex<usize> = Mutex::new(0);

impl OpenDisplay {
    /// Counts a display before it is opened, so that no other thread ends it meanwhile.
    fn reserve() -> Self {
        *OPEN_DISPLAYS.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        Self(None)
    }
}

impl Drop for OpenDisplay {
    fn drop(&mut self) {
        let mut open = OPEN_DISPLAYS.lock().unwrap_or_else(PoisonError::into_inner);
        *open -= 1;
        #[cfg(not(target_vendor = "apple"))]
        if let (0, Some(glutin::display::Display::Egl(display))) = (*open, self.0.take()) {
            // SAFETY: no context is left, on any thread.
            unsafe { display.terminate() }
        }
    }
}

pub(super) fn open_window(
    event_loop: &ActiveEventLoop,
    attributes: WindowAttributes,
) -> Result<(Context, Rc<Canvas>)> {
    open(attributes, |builder, template| builder.build(event_loop, template, plainest))
}

type Attempt<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// `build` supplies the event loop, whose type differs before and after it has started.
fn open(
    attributes: WindowAttributes,
    build: impl FnOnce(DisplayBuilder, ConfigTemplateBuilder) -> Attempt<(Option<Window>, Config)>,
) -> Result<(Context, Rc<Canvas>)> {
    let claim = ThreadClaim::new()?;
    let open = || -> Attempt<_> {
        let mut _display = OpenDisplay::reserve();
        // With an alpha channel, some compositors would let the desktop shine through.
        let template = ConfigTemplateBuilder::new()
            .with_depth_size(24)
            .with_stencil_size(8)
            .with_alpha_size(0);
        // Windows can only list its pixel formats once there is a window, so the builder makes both.
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        let (window, config) = catch_unwind(AssertUnwindSafe(|| build(builder, template)))
            .map_err(|_| "no pixel format has 24 bits of depth and 8 of stencil")??;
        let window = window.ok_or("no window was made")?;
        let display = _display.0.insert(config.display()).clone();
        let wanted = core_profile(Some(window.window_handle()?.as_raw()));
        let surface = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window outlives the context and the surface, by the order of `Canvas`.
        let (context, surface) = unsafe {
            (
                display.create_context(&config, &wanted)?,
                display.create_window_surface(&config, &surface)?,
            )
        };
        Ok((
            display,
            Canvas { context: context.make_current(&surface)?, surface, _display, window },
        ))
    };
    let (display, canvas) = open().map_err(no_opengl)?;
    let canvas = Rc::new(canvas);
    Ok((load(&display, canvas.clone(), claim)?, canvas))
}

/// Configurations come best first, by the platform's rules. Samples would only cost time, because
/// multisampling is done off screen. glutin-winit has no way to say that there is none, so that
/// unwinds to `open`.
fn plainest(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    configs.min_by_key(Config::num_samples).unwrap_or_else(|| resume_unwind(Box::new(())))
}

/// EGL can make a context on a device, with no display and no surface.
#[cfg(all(unix, not(target_vendor = "apple")))]
pub(super) fn open_without_window() -> Result<Context> {
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::ConfigSurfaceTypes;

    let (claim, mut held) = (ThreadClaim::new()?, OpenDisplay::reserve());
    // SAFETY: no native display or window is involved that could go away.
    let open = |device: Device| unsafe {
        let display = Display::with_device(&device, None)?;
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty());
        let config = display.find_configs(template.build())?.next();
        let config = config.ok_or(glutin::error::ErrorKind::BadConfig)?;
        let context = display.create_context(&config, &core_profile(None))?;
        glutin::error::Result::Ok((context.make_current_surfaceless()?, display))
    };
    let mut failure = no_opengl("EGL lists no device");
    for device in Device::query_devices().map_err(no_opengl)? {
        match open(device) {
            Ok((context, display)) => {
                held.0 = Some(glutin::display::Display::Egl(display.clone()));
                return load(&display, (context, held), claim);
            }
            Err(error) => failure = no_opengl(error),
        }
    }
    Err(failure)
}

/// macOS has no EGL, and Windows seldom has, so there a hidden window stands in.
#[cfg(not(all(unix, not(target_vendor = "apple"))))]
pub(super) fn open_without_window() -> Result<Context> {
    let mut builder = winit::event_loop::EventLoop::builder();
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    let hidden = Window::default_attributes().with_visible(false);
    // The event loop is never run, but must not end before its window does.
    let event_loop = Box::leak(Box::new(builder.build()?));
    Ok(open(hidden, |builder, template| builder.build(&*event_loop, template, plainest))?.0)
}

fn core_profile(window: Option<RawWindowHandle>) -> ContextAttributes {
    ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .with_profile(GlProfile::Core)
        .build(window)
}

/// Looks up the address of every GL function in the driver.
fn load(display: &impl GlDisplay, platform: impl Any, claim: ThreadClaim) -> Result<Context> {
    // SAFETY: the context was just made current, and the claim keeps another from taking its place.
    let context =
        unsafe { Context::load(|name| display.get_proc_address(name), (platform, claim)) };
    context.map_err(no_opengl)
}

fn no_opengl(cause: impl Display) -> crate::Error {
    let advice = if cfg!(windows) {
        "Install the graphics driver from the maker of your GPU: the one that comes with Windows has \
         only OpenGL 1.1, as do some remote desktops and virtual machines."
    } else if cfg!(target_os = "macos") {
        "Every Mac has the driver, but it needs a logged-in desktop, and some virtual machines lack it."
    } else {
        "Install or update the graphics driver. On Debian and Ubuntu, the packages \
         libegl1, libegl-mesa0, libgl1, libglx-mesa0 and libgl1-mesa-dri give one that needs no GPU."
    };
    format!("cannot get an OpenGL 3.3 core context: {cause}\n{advice}").into()
}

/// GL calls go to whichever context is current on the thread. With two, an object of the first
/// could act on the second, so each thread gets one at a time.
struct ThreadClaim;

thread_local!(static CLAIMED: Cell<bool> = const { Cell::new(false) });

impl ThreadClaim {
    fn new() -> Result<Self> {
        if CLAIMED.replace(true) {
            return Err(
                "this thread has a GL context already: drop it and its objects first".into()
            );
        }
        Ok(Self)
    }
}

impl Drop for ThreadClaim {
    fn drop(&mut self) {
        CLAIMED.set(false);
    }
}
