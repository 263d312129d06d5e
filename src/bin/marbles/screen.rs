//! Draws the scene: the backdrop, and the planets over it.

use crate::backdrop::Backdrop;
use crate::machine::Machine;
use crate::placing::Placing;
use crate::settings::Settings;
use crate::viewpoint::{Glide, Viewpoint};
use crate::{labels, legend};
use framework::Result;
use framework::gl::{Context, Framebuffer};
use framework::planet::{Body, Film, Framing, Layout, Look, Planets, Renderer, Scene};
use framework::shaders::{ShaderFiles, ShaderWatcher};
use framework::text::{Overlay, Painter};
use std::path::PathBuf;

/// Larger pictures get no multisampling and no bloom, which would take gigabytes.
const MOST_BUFFERED_PIXELS: u32 = 4096 * 2304;

/// How well a frame is drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Quality {
    samples: u32,
    is_high: bool,
}

/// What the planets are drawn into on their way to the target.
enum Buffer {
    None,
    Multisampled(Framebuffer),
    Film(Box<Film>),
}

/// Its size, its samples, and whether it is a film.
type BufferShape = ([u32; 2], u32, bool);

pub struct Screen {
    gl: Context,
    pub planets: Planets,
    pub glide: Glide,
    pub watcher: ShaderWatcher,
    /// The last that worked.
    pub shaders: ShaderFiles,
    /// The triangles of the marbles in the last frame, and its time if `hud` is on.
    pub triangles: usize,
    pub frame_seconds: f64,
    /// A run that shows no text never loads the font.
    pub overlay: Option<Overlay>,
    painter: Option<Painter>,
    layout: Layout,
    passes: (Backdrop, Renderer),
    buffer: Option<(BufferShape, Buffer)>,
}

impl Screen {
    pub fn new(gl: &Context, shader_folder: Option<PathBuf>) -> Result<Self> {
        Ok(Self {
            gl: gl.clone(),
            planets: Planets::new(gl),
            glide: Glide::new(),
            watcher: ShaderWatcher::new(shader_folder),
            shaders: ShaderFiles::default(),
            triangles: 0,
            frame_seconds: 0.0,
            overlay: None,
            painter: None,
            layout: Layout::new(1, Framing::WIDE),
            passes: (Backdrop::new(gl, &ShaderFiles::default())?, Renderer::new(gl)?),
            buffer: None,
        })
    }

    pub fn placing<'a>(
        &'a mut self,
        settings: &'a Settings,
        size: [u32; 2],
        spread: f32,
    ) -> Placing<'a> {
        Placing::new(settings, &mut self.layout, size, spread)
    }

    /// The viewpoint that the settings ask for, with any glide ended.
    pub fn viewpoint(&mut self, settings: &Settings, size: [u32; 2]) -> Viewpoint {
        Viewpoint::new(settings, &mut self.layout, size)
    }

    /// The best takes a software driver several times as long, which a still picture can afford.
    pub fn quality(&self, machine: &Machine, is_still: bool) -> Quality {
        let is_cheap = is_still || !self.gl.is_software();
        let samples = if machine.antialias.unwrap_or(is_cheap) { 4 } else { 1 };
        Quality { samples, is_high: is_still || machine.high_quality.unwrap_or(is_cheap) }
    }

    /// Draws the window's frame.
    pub fn draw_live(
        &mut self,
        settings: &Settings,
        machine: &mut Machine,
        window: &Framebuffer,
    ) -> Result<()> {
        let (goal, quality) =
            (self.viewpoint(settings, window.size()), self.quality(machine, false));
        let viewpoint = self.glide.towards(goal);
        self.prepare_buffer(settings, window.size(), quality).map_err(|error| {
            (machine.antialias, machine.high_quality) = (Some(false), Some(false));
            format!("{error}. For now, `antialias` is off, and `quality` is low")
        })?;
        self.draw_from(settings, viewpoint, window, quality)?;
        self.draw_labels(settings, viewpoint, window.size(), machine.scale)
    }

    /// Draws the scene as the settings have it.
    pub fn draw(
        &mut self,
        settings: &Settings,
        target: &Framebuffer,
        quality: Quality,
    ) -> Result<Viewpoint> {
        let viewpoint = self.viewpoint(settings, target.size());
        self.prepare_buffer(settings, target.size(), quality)?;
        self.draw_from(settings, viewpoint, target, quality).map(|()| viewpoint)
    }

    /// Lets go of what a large picture needed.
    pub fn free_buffer(&mut self) {
        self.buffer = None;
    }

    fn prepare_buffer(
        &mut self,
        settings: &Settings,
        size @ [width, height]: [u32; 2],
        quality: Quality,
    ) -> Result<()> {
        let limits = self.gl.limits();
        let fits = width.max(height) <= limits.framebuffer_size.min(limits.texture_size)
            && width * height <= MOST_BUFFERED_PIXELS;
        // The views for learning show stored values, which must not be tone-mapped.
        let is_lit = settings.style.look.is_lit()
            && settings.own.values().all(|own| own.style.look.is_lit());
        let wanted = (size, quality.samples, quality.is_high && is_lit);
        if self.buffer.as_ref().is_none_or(|(made, _)| *made != wanted) {
            self.buffer = None;
            let buffer = match wanted {
                (_, samples, true) if fits => {
                    Buffer::Film(Film::new(&self.gl, &self.shaders, size, samples)?.into())
                }
                (_, samples @ 2.., _) if fits => {
                    Buffer::Multisampled(Framebuffer::new(&self.gl, size, samples)?)
                }
                _ => Buffer::None,
            };
            self.buffer = Some((wanted, buffer));
        }
        Ok(())
    }

    fn draw_from(
        &mut self,
        settings: &Settings,
        Viewpoint { camera, spread }: Viewpoint,
        target: &Framebuffer,
        quality: Quality,
    ) -> Result<()> {
        let (size, (backdrop, renderer)) = (target.size(), &mut self.passes);
        let buffer = self.buffer.as_ref().map_or(&Buffer::None, |(_, buffer)| buffer);
        let placing = Placing::new(settings, &mut self.layout, size, spread);
        let mut scene = Scene::new(size, &camera, placing.sun(&camera).normalize());
        let groups = bodies_by_look(&self.planets, &placing, &scene);
        let near = groups.iter().map(|(_, bodies)| scene.near_plane_for(bodies)).reduce(f32::min);
        scene.projection = camera.projection(size, near.unwrap_or(1.0));
        let for_frame = |mut look: Look| {
            (look.uniforms.clock, look.uniforms.backdrop) =
                (settings.clock as f32, settings.background.colour());
            Look { fine: quality.is_high, linear: matches!(buffer, Buffer::Film(_)), ..look }
        };

        if let Buffer::Multisampled(samples) = buffer { samples } else { target }.bind();
        backdrop.draw(settings, &for_frame(settings.style.look), size, &camera)?;
        if let Buffer::Film(film) = buffer {
            film.begin();
        }
        self.triangles = 0;
        for (look, bodies) in groups {
            renderer.look = for_frame(look);
            self.triangles += renderer.draw(&scene, &bodies)?;
        }
        match buffer {
            Buffer::None => {}
            Buffer::Multisampled(samples) => samples.copy_to(target),
            Buffer::Film(film) => film.develop(target, &for_frame(settings.style.look).uniforms)?,
        }
        if let Some(chart) = settings.style_of(settings.chosen().ok()).spec.chart {
            legend::draw(self.painter()?, chart, size)?;
        }
        Ok(self.gl.check()?)
    }

    fn painter(&mut self) -> Result<&mut Painter> {
        let painter = self.painter.take().map_or_else(|| Painter::new(&self.gl), Ok)?;
        Ok(self.painter.insert(painter))
    }

    pub fn draw_labels(
        &mut self,
        settings: &Settings,
        Viewpoint { camera, spread }: Viewpoint,
        size: [u32; 2],
        scale: f32,
    ) -> Result<()> {
        if settings.own.values().all(|own| own.name.is_none()) {
            return Ok(());
        }
        let painter = self.painter.take().map_or_else(|| Painter::new(&self.gl), Ok)?;
        let placing = Placing::new(settings, &mut self.layout, size, spread);
        labels::draw(self.painter.insert(painter), &placing, &camera, size, scale)
    }

    /// Compiles the shader files, and keeps the old programs unless the new ones can draw.
    pub fn reload_shaders(&mut self, settings: &Settings) -> Result<()> {
        let (files, trial) = (self.watcher.read()?, Framebuffer::new(&self.gl, [16, 9], 1)?);
        let mut painter = Painter::with_shaders(&self.gl, &files)?;
        painter.begin(trial.size(), 16.0)?;
        painter.text([0, 0], "?", [0; 4])?;
        painter.draw()?;
        Film::new(&self.gl, &files, trial.size(), 1)?
            .develop(&trial, &settings.style.look.uniforms)?;
        let new = (Backdrop::new(&self.gl, &files)?, Renderer::with_shaders(&self.gl, &files)?);
        let old = std::mem::replace(&mut self.passes, new);
        self.draw(settings, &trial, Quality { samples: 1, is_high: false })
            .inspect_err(|_| self.passes = old)?;
        (self.shaders, self.overlay, self.buffer) =
            (files, Some(Overlay::with_painter(painter)), None);
        Ok(())
    }
}

/// Marbles are drawn in groups that have one look. Lit ones go last, since their air blends.
fn bodies_by_look<'a>(
    planets: &'a Planets,
    placing: &Placing,
    scene: &Scene,
) -> Vec<(Look, Vec<Body<'a>>)> {
    let mut groups = Vec::<(Look, Vec<Body>)>::new();
    for (index, planet) in planets.iter().take_while(|(index, _)| *index < placing.settings.count) {
        let (number, look) = (index + 1, placing.settings.style_of(index + 1).look);
        let (centre, radius, rotation) =
            (placing.centre(number), placing.radius(number), placing.rotation(number));
        let body = Body {
            planet,
            centre,
            radius,
            rotation,
            eclipser: placing.eclipser(number, scene.sun),
        };
        match groups.iter_mut().find(|(other, _)| *other == look) {
            Some((_, bodies)) => bodies.push(body),
            None => groups.push((look, vec![body])),
        }
    }
    groups.sort_by_key(|(look, _)| look.is_lit());
    groups
}
