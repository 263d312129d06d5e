//! Drawing the demo: the scene, the status line, and the shaders behind both.

use super::Demo;
use crate::export::Progress;
use crate::guide;
use crate::memory::check_room;
use crate::viewpoint::Viewpoint;
use framework::Result;
use framework::console::Console;
use framework::gl::Framebuffer;
use framework::planet::{Body, Look, Renderer};
use framework::text::{Overlay, Painter};
use std::time::Instant;

/// Larger pictures are not multisampled: it would take gigabytes, and their steps are too small to see.
const MOST_SMOOTHED_PIXELS: u32 = 4096 * 2304;

impl Demo {
    /// The samples for each pixel. They triple the time of a software driver's frame, which a
    /// still picture can afford.
    fn samples(&self, [width, height]: [u32; 2], is_still: bool) -> u32 {
        let smooth = self.antialias.unwrap_or(is_still || !self.gl.is_software());
        let fits = width.max(height) <= self.gl.limits().framebuffer_size;
        if smooth && fits && width * height <= MOST_SMOOTHED_PIXELS { 4 } else { 1 }
    }

    /// An off-screen target. A still one leaves room to read its pixels as well.
    pub fn target(&self, size: [u32; 2], is_still: bool) -> Result<Framebuffer> {
        let samples = self.samples(size, is_still);
        // Each sample, and their average, has four bytes of colour and four of depth. A pixel is
        // read as four bytes, and kept as three.
        let bytes = 8 * (samples + u32::from(samples > 1)) + 7 * u32::from(is_still);
        check_room(bytes as usize * size[0] as usize * size[1] as usize, "choose a smaller size")?;
        Ok(Framebuffer::new(&self.gl, size, samples)?)
    }

    /// Draws the window's frame.
    pub fn draw_live(&mut self, window: &Framebuffer) -> Result<()> {
        let started = Instant::now();
        self.draw_smoothed(window)?;
        if self.hud && !self.headless {
            // GL calls only queue the work. Waiting for it costs a little, so only the status line does.
            self.gl.finish();
            self.frame_seconds = started.elapsed().as_secs_f64();
        }
        Ok(())
    }

    fn draw_smoothed(&mut self, window: &Framebuffer) -> Result<()> {
        let (size, goal) = (window.size(), self.viewpoint(window.size()));
        let (viewpoint, samples) = (self.glide.towards(goal), self.samples(size, false));
        let kept = self.multisampled.take().filter(|target| target.size() == size);
        if samples == 1 {
            return self.draw_from(viewpoint, window);
        }
        let target = kept.map_or_else(|| self.target(size, false), Ok);
        let target = target.map_err(|error| {
            self.antialias = Some(false);
            format!("{error}. For now, `antialias` is off")
        })?;
        self.draw_from(viewpoint, &target)?;
        self.multisampled.insert(target).copy_to(window);
        Ok(())
    }

    /// Draws the scene as the settings have it.
    pub fn draw(&mut self, target: &Framebuffer) -> Result<()> {
        let viewpoint = self.viewpoint(target.size());
        self.draw_from(viewpoint, target)
    }

    fn draw_from(
        &mut self,
        Viewpoint { camera, spread }: Viewpoint,
        target: &Framebuffer,
    ) -> Result<()> {
        let (relief, clock) = (self.settings.relief(), self.settings.clock);
        self.renderer.sea_floor = self.settings.flat_sea().map(|sea| sea.floor);
        let look =
            Look { smooth: target.is_multisampled(), ..self.settings.look(self.scene.texture()) };
        let bodies =
            self.scene.planets().iter().zip(&self.layout.places).map(|(planet, place)| Body {
                marble: &planet.marble,
                heights: self.scene.height_map(planet),
                palette: self.settings.palette_for(planet.recipe.seed),
                seed: planet.recipe.seed,
                centre: place.centre(clock) * spread,
                radius: place.radius(relief),
                rotation: place.rotation(clock),
            });
        target.bind();
        self.triangles =
            self.renderer.draw(target.size(), &camera, &look, &bodies.collect::<Vec<_>>())?;
        Ok(self.gl.check()?)
    }

    /// Compiles the shader files, and keeps the old programs unless the new ones can draw.
    pub fn reload_shaders(&mut self) -> Result<()> {
        let (files, trial) = (self.shaders.read()?, Framebuffer::new(&self.gl, [16, 9], 1)?);
        let mut painter = Painter::with_shaders(&self.gl, &files)?;
        painter.begin(trial.size(), 16.0)?;
        painter.text([0, 0], "?", [0; 4])?;
        painter.draw()?;
        let old = std::mem::replace(&mut self.renderer, Renderer::new(&self.gl, &files)?);
        self.draw(&trial).inspect_err(|_| self.renderer = old)?;
        self.overlay = Some(Overlay::with_painter(painter));
        Ok(())
    }

    /// The overlay, with its status line up to date. A run that shows no text never loads the font.
    pub fn overlay(&mut self, console: &Console<Self>) -> Result<&mut Overlay> {
        let mut parts = Vec::new();
        if let Some(progress) = self.scene.progress() {
            parts.push(format!("making heights {:.0}%", 100.0 * progress));
        }
        let exports = self.exports_under_way();
        if !exports.is_empty() {
            parts.push(Progress::describe(&exports));
        }
        if self.reading.is_taken() {
            parts.push("reading".into());
        }
        if console.is_quitting() {
            parts.push("then closing; Escape cancels".into());
        } else if !exports.is_empty() {
            parts.push("`cancel` stops it".into());
        }
        if self.hud {
            parts.push(format!("{:.1} ms", 1000.0 * self.frame_seconds));
            parts.push(format!("{} triangles", self.triangles));
            parts.push(format!("seed {}", self.settings.seed));
        }
        let keys = Some(if self.hints { guide::hints(console, self) } else { Vec::new() });
        let overlay = self.overlay.take().map_or_else(|| Overlay::new(&self.gl), Ok)?;
        let overlay = self.overlay.insert(overlay);
        overlay.status = parts.join(" · ");
        overlay.keys = keys;
        Ok(overlay)
    }
}
