//! Runs a program in a window, at the pace of the display.

use super::pace::Pace;
use super::platform::{self, Canvas};
use super::visibility::Visibility;
use super::{App, Flow, Requests, draw_frame, events};
use crate::Result;
use crate::gl::{Context, Framebuffer};
use crate::input::{Event, Key, KeyPress};
use glutin::prelude::*;
use glutin::surface::SwapInterval;
use glutin_winit::GlWindow;
use std::num::NonZeroU32;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId};

/// How often a resting program is updated, so that it can notice a changed file or a signal.
const RESTING_INTERVAL: Duration = Duration::from_millis(200);
/// After a pause, a frame moves things on by no more than so many seconds.
const LONGEST_STEP: f32 = 0.25;

/// The size that a window opens at.
#[derive(Clone, Copy, Debug)]
pub enum Size {
    /// Looks equally large on every screen.
    Points([u32; 2]),
    /// Exactly so many pixels.
    Pixels([u32; 2]),
}

/// Opens a window, and runs the program that `start` makes until it exits or fails.
pub fn run<A: App>(
    title: &str,
    size: Size,
    start: impl FnOnce(&Context) -> Result<A>,
) -> Result<()> {
    let event_loop = EventLoop::new().map_err(|error| {
        let cause = if cfg!(any(windows, target_os = "macos")) {
            error.to_string()
        } else {
            "no X11 or Wayland display answers. Check DISPLAY or WAYLAND_DISPLAY".into()
        };
        format!(
            "cannot open a window: {cause}. \
             To draw without one, run `marbles --headless -c screenshot`, or a lesson with `--screenshot FILE.png`"
        )
    })?;
    let attributes = Window::default_attributes().with_title(title);
    if let Size::Points(size) | Size::Pixels(size) = size
        && size.contains(&0)
    {
        return Err("a window must be at least 1 pixel a side".into());
    }
    let attributes = match size {
        Size::Points(size) => attributes.with_inner_size(LogicalSize::<u32>::from(size)),
        Size::Pixels(size) => attributes.with_inner_size(PhysicalSize::<u32>::from(size)),
    };
    let mut handler = Handler { plan: Some((attributes, start)), running: None, result: Ok(()) };
    // winit can panic when a window is destroyed from outside.
    let ran = catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut handler)));
    handler.finish();
    ran.unwrap_or_else(|panic| resume_unwind(panic))?;
    handler.result
}

/// winit calls this. A window can only be made once its loop has started.
struct Handler<A, F> {
    plan: Option<(WindowAttributes, F)>,
    running: Option<Running<A>>,
    result: Result<()>,
}

impl<A: App, F: FnOnce(&Context) -> Result<A>> Handler<A, F> {
    fn attempt(
        &mut self,
        event_loop: &ActiveEventLoop,
        step: impl FnOnce(&mut Self) -> Result<()>,
    ) {
        if !event_loop.exiting()
            && let Err(error) = step(self)
        {
            self.result = Err(error);
            event_loop.exit();
        }
    }

    fn finish(&mut self) {
        let Some(Running { mut app, ended, .. }) = self.running.take() else { return };
        // After an error, a destroyed window or Cmd+Q on macOS, the program may have files to finish.
        if !ended && !app.may_close() {
            while app.update(0.0, &mut Requests::default()).is_ok_and(|flow| flow != Flow::Exit) {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }
}

impl<A: App, F: FnOnce(&Context) -> Result<A>> ApplicationHandler for Handler<A, F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((attributes, start)) = self.plan.take() else { return };
        self.attempt(event_loop, |handler| {
            let (gl, canvas) = platform::open_window(event_loop, attributes)?;
            handler.running = Some(Running::new(start(&gl)?, gl, canvas));
            Ok(())
        });
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.attempt(event_loop, |handler| {
            handler.running.as_mut().map_or(Ok(()), |running| running.event(event_loop, event))
        });
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, |handler| {
            handler.running.as_mut().map_or(Ok(()), |running| running.tick(event_loop))
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // GL objects must be freed while the connection to the display is still open.
        self.finish();
    }
}

struct Running<A> {
    app: A,
    gl: Context,
    canvas: Rc<Canvas>,
    held: events::Held,
    visibility: Visibility,
    typing: bool,
    resting: bool,
    /// Whether the program has agreed to end.
    ended: bool,
    /// Taken from the events: on X11, `Window::scale_factor` keeps its old value after a change.
    scale: f32,
    pace: Pace,
    started: Instant,
    last_update: Instant,
    /// That of the last frame.
    last_time: f32,
}

impl<A: App> Running<A> {
    fn new(mut app: A, gl: Context, canvas: Rc<Canvas>) -> Self {
        // Not every driver can wait for the display, so `tick` keeps the pace as well.
        _ = canvas.surface.set_swap_interval(&canvas.context, SwapInterval::Wait(NonZeroU32::MIN));
        app.event(&Event::Resized(canvas.window.inner_size().into()));
        let now = Instant::now();
        Self {
            app,
            gl,
            scale: canvas.window.scale_factor() as f32,
            pace: Pace::new(now),
            visibility: Visibility::new(&canvas.window),
            canvas,
            held: events::Held::default(),
            typing: false,
            resting: false,
            ended: false,
            started: now,
            last_update: now,
            last_time: 0.0,
        }
    }

    fn event(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        let Canvas { window, surface, context, .. } = &*self.canvas.clone();
        match &event {
            WindowEvent::RedrawRequested => return self.draw(),
            WindowEvent::CloseRequested if self.app.may_close() => self.end(event_loop),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::DroppedFile(path) => self.app.file_dropped(path),
            WindowEvent::Occluded(covered) => {
                self.visibility.covered = *covered;
                window.request_redraw();
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.scale = *scale_factor as f32;
                window.request_redraw();
            }
            WindowEvent::Resized(_) => {
                // Wayland and macOS leave this to us.
                window.resize_surface(surface, context);
                window.request_redraw();
            }
            _ => {}
        }
        self.resting = false;
        let Some(event) = events::translate(event, &mut self.held, self.scale) else {
            return Ok(());
        };
        // On many layouts the console key is a dead key, which would turn the next `e` into `ê`.
        if let Event::KeyDown(KeyPress { key: Key::Console, .. }) = event {
            window.reset_dead_keys();
        }
        self.app.event(&event);
        Ok(())
    }

    fn tick(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let now = Instant::now();
        if now >= self.next_update() {
            let mut requests = Requests::default();
            let flow = self.app.update((now - self.last_update).as_secs_f64(), &mut requests)?;
            self.grant(requests);
            match flow {
                Flow::Draw if !self.visibility.is_hidden(&self.canvas.window) => {
                    self.canvas.window.request_redraw()
                }
                Flow::Exit => self.end(event_loop),
                _ => {}
            }
            self.pace.step(now, || self.canvas.window.current_monitor()?.refresh_rate_millihertz());
            (self.last_update, self.resting) = (now, flow == Flow::Rest);
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_update()));
        Ok(())
    }

    fn end(&mut self, event_loop: &ActiveEventLoop) {
        self.ended = true;
        event_loop.exit();
    }

    fn next_update(&self) -> Instant {
        if self.resting { self.last_update + RESTING_INTERVAL } else { self.pace.next_frame }
    }

    fn grant(&mut self, requests: Requests) {
        let window = &self.canvas.window;
        // Where the system resizes at once, it says so here and may send no event.
        if let Some(size) = requests.size
            && let Some(size) = window.request_inner_size(PhysicalSize::<u32>::from(size))
        {
            window.resize_surface(&self.canvas.surface, &self.canvas.context);
            self.app.event(&Event::Resized(size.into()));
        }
        if requests.toggle_full_screen {
            window.set_fullscreen(
                window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
            );
        }
        // macOS only combines dead keys through its input method. X11's would swallow the console key.
        if cfg!(target_os = "macos") && self.typing != requests.typing {
            self.typing = requests.typing;
            window.set_ime_allowed(self.typing);
        }
    }

    fn draw(&mut self) -> Result<()> {
        let Canvas { window, surface, context, .. } = &*self.canvas;
        let size: [u32; 2] = window.inner_size().into();
        let target = Framebuffer::of_window(&self.gl, size);
        if size.contains(&0) || !target.is_complete() {
            return Ok(());
        }
        let (scale, time) = (self.scale, self.started.elapsed().as_secs_f32());
        let input = &mut self.held.input;
        input.seconds = (time - std::mem::replace(&mut self.last_time, time)).min(LONGEST_STEP);
        draw_frame(&mut self.app, &self.gl, &target, scale, time, input)?;
        input.end_frame();
        // This lets Wayland hold back the next frame while the window cannot be seen.
        window.pre_present_notify();
        Ok(surface.swap_buffers(context)?)
    }
}
