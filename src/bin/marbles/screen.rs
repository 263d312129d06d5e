//! Draws the scene: the backdrop, and the planets over it.

use crate::backdrop::Backdrop;
use crate::layers::layers;
use crate::machine::Machine;
use crate::placing::Placing;
use crate::settings::Settings;
use crate::viewpoint::{Glide, Viewpoint};
use crate::{labels, legend};
use framework::Result;
use framework::gl::{Context, Framebuffer};
use framework::glm::{self, DVec3, Vec3};
use framework::planet::{Film, Framing, Layout, Look, Patches, Planets, Renderer, Scene, Sight};
use framework::shaders::{ShaderFiles, ShaderWatcher};
use framework::text::{Overlay, Painter};
use std::path::PathBuf;
use std::task::Poll;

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
    /// Those of the focused marble.
    pub patches: Patches,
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
            patches: Patches::new(gl),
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
        Viewpoint::new(settings, &mut self.layout, &self.patches, size)
    }

    /// Keeps the focused marble's patches in step with the camera. They may take `room` bytes.
    pub fn follow_camera(
        &mut self,
        settings: &Settings,
        machine: &Machine,
        room: u64,
    ) -> Result<Poll<()>> {
        let before = self.sight(settings, machine.picture_size());
        let spec = settings.focus.map(|number| settings.spec_of(number));
        let progress = self.patches.follow(spec.as_ref().zip(before), room, machine.patience())?;
        // The camera comes down with the ground below it, and then needs finer patches.
        Ok(if self.sight(settings, machine.picture_size()) == before {
            progress
        } else {
            Poll::Pending
        })
    }

    fn sight(&mut self, settings: &Settings, size: [u32; 2]) -> Option<Sight> {
        let number = settings.focus.filter(|&number| settings.style_of(number).look.lod)?;
        let viewpoint = self.viewpoint(settings, size);
        let (placing, scene) = (
            self.placing(settings, size, viewpoint.spread),
            Scene::new(size, &viewpoint.camera(), Vec3::y()),
        );
        Some(scene.sight(
            placing.rotation(number),
            placing.radius(number),
            viewpoint.own_eye(&placing)?,
        ))
    }

    /// The point of the focused marble that a pixel shows, in its own axes and radii.
    pub fn ground_at(
        &mut self,
        settings: &Settings,
        size: [u32; 2],
        pixel: [f32; 2],
    ) -> Option<DVec3> {
        let (number, viewpoint) = (settings.focus?, self.viewpoint(settings, size));
        let placing = self.placing(settings, size, viewpoint.spread);
        let ray = glm::quat_rotate_vec3(
            &placing.rotation(number).conjugate(),
            &viewpoint.camera().ray(size, pixel),
        );
        let eye = viewpoint.own_eye(&placing)?;
        self.patches.hit(eye, ray.cast())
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
        viewpoint: Viewpoint,
        target: &Framebuffer,
        quality: Quality,
    ) -> Result<()> {
        let (size, (backdrop, renderer)) = (target.size(), &mut self.passes);
        let buffer = self.buffer.as_ref().map_or(&Buffer::None, |(_, buffer)| buffer);
        let placing = Placing::new(settings, &mut self.layout, size, viewpoint.spread);
        let viewpoint = viewpoint.above_ground(&placing, &self.patches);
        let (camera, own_eye) = (viewpoint.camera(), viewpoint.own_eye(&placing));
        let scene = Scene::new(size, &camera, placing.sun(&viewpoint.orbit).normalize());
        let layers =
            layers(&self.planets, &placing, &scene, own_eye.map(|eye| (&self.patches, eye)));
        for (look, bodies) in layers.iter().flatten().filter(|_| quality.is_high) {
            bodies
                .iter()
                .filter(|body| body.patches.is_some() && look.is_lit())
                .try_for_each(|body| renderer.cast_shadows(&scene, body))?;
        }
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
        for (index, groups) in layers.iter().enumerate() {
            let near =
                groups.iter().map(|(_, bodies)| scene.near_plane_for(bodies)).reduce(f32::min);
            let Some(near) = near else { continue };
            if index > 0 {
                self.gl.clear_depth(1.0);
            }
            for (look, bodies) in groups {
                renderer.look = for_frame(*look);
                self.triangles += renderer
                    .draw(&Scene { projection: camera.projection(size, near), ..scene }, bodies)?;
            }
        }
        match buffer {
            Buffer::None => {}
            Buffer::Multisampled(samples) => samples.copy_to(target),
            Buffer::Film(film) => film.develop(target, &for_frame(settings.style.look).uniforms)?,
        }
        if let Some(chart) = settings.style_of(settings.chosen().ok()).spec.chart {
            legend::draw(painter(&mut self.painter, &self.gl)?, chart, size)?;
        }
        Ok(self.gl.check()?)
    }

    pub fn draw_labels(
        &mut self,
        settings: &Settings,
        viewpoint: Viewpoint,
        size: [u32; 2],
        scale: f32,
    ) -> Result<()> {
        if settings.own.values().all(|own| own.name.is_none()) {
            return Ok(());
        }
        let painter = painter(&mut self.painter, &self.gl)?;
        let placing = Placing::new(settings, &mut self.layout, size, viewpoint.spread);
        labels::draw(painter, &placing, &viewpoint.camera(), size, scale)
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

/// It is made when it is first needed.
fn painter<'a>(place: &'a mut Option<Painter>, gl: &Context) -> Result<&'a mut Painter> {
    let painter = place.take().map_or_else(|| Painter::new(gl), Ok)?;
    Ok(place.insert(painter))
}
