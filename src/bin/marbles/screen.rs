//! Draws the scene: the stars, the planets, and the names of those that have one.

use crate::machine::Machine;
use crate::placing::Placing;
use crate::settings::Settings;
use crate::viewpoint::{Glide, Viewpoint};
use framework::Result;
use framework::gl::{Context, Framebuffer};
use framework::glm::Vec3;
use framework::planet::{Body, Layout, Look, Planets, Renderer, Scene, Stars};
use framework::shaders::{ShaderFiles, ShaderWatcher};
use framework::text::{Overlay, Painter};
use std::path::PathBuf;

const SPACE: [f32; 3] = [0.008, 0.01, 0.02];
/// The way to the sun as the camera sees it, so that whichever side people turn to has daylight.
const SUN: Vec3 = Vec3::new(-0.64, 0.42, 0.64);
/// Larger pictures are not multisampled: it would take gigabytes, and their steps are too small to see.
const MOST_SMOOTHED_PIXELS: u32 = 4096 * 2304;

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
    label_painter: Option<Painter>,
    layout: Layout,
    passes: (Stars, Renderer),
    multisampled: Option<Framebuffer>,
}

impl Screen {
    pub fn new(gl: &Context, shader_folder: Option<PathBuf>) -> Result<Self> {
        let (planets, glide, layout) = (Planets::new(gl), Glide::new(), Layout::new(1));
        let passes = (Stars::new(gl)?, Renderer::new(gl)?);
        Ok(Self {
            gl: gl.clone(),
            planets,
            glide,
            watcher: ShaderWatcher::new(shader_folder),
            shaders: ShaderFiles::default(),
            triangles: 0,
            frame_seconds: 0.0,
            overlay: None,
            label_painter: None,
            layout,
            passes,
            multisampled: None,
        })
    }

    pub fn placing<'a>(&'a mut self, settings: &'a Settings, spread: f32) -> Placing<'a> {
        if self.layout.places.len() != settings.count {
            self.layout = Layout::new(settings.count);
        }
        Placing { settings, layout: &self.layout, spread }
    }

    /// The viewpoint that the settings ask for, with any glide ended.
    pub fn viewpoint(&mut self, settings: &Settings, size: [u32; 2]) -> Viewpoint {
        Viewpoint::new(settings, self.placing(settings, 1.0).layout, size)
    }

    /// The samples for each pixel. They triple the time of a software driver's frame, which a
    /// still picture can afford.
    pub fn samples(&self, machine: &Machine, [width, height]: [u32; 2], is_still: bool) -> u32 {
        let smooth = machine.antialias.unwrap_or(is_still || !self.gl.is_software());
        let fits = width.max(height) <= self.gl.limits().framebuffer_size;
        if smooth && fits && width * height <= MOST_SMOOTHED_PIXELS { 4 } else { 1 }
    }

    /// Draws the window's frame.
    pub fn draw_live(
        &mut self,
        settings: &Settings,
        machine: &mut Machine,
        window: &Framebuffer,
    ) -> Result<()> {
        let (size, goal) = (window.size(), self.viewpoint(settings, window.size()));
        let (viewpoint, samples) = (self.glide.towards(goal), self.samples(machine, size, false));
        let kept = self.multisampled.take().filter(|target| target.size() == size);
        if samples == 1 {
            self.draw_from(settings, viewpoint, window)?;
        } else {
            let target = kept
                .map_or_else(|| Framebuffer::new(&self.gl, size, samples), Ok)
                .map_err(|error| {
                    machine.antialias = Some(false);
                    format!("{error}. For now, `antialias` is off")
                })?;
            self.draw_from(settings, viewpoint, &target)?;
            self.multisampled.insert(target).copy_to(window);
        }
        self.draw_labels(settings, viewpoint, size, machine.scale)
    }

    /// Draws the scene as the settings have it.
    pub fn draw(&mut self, settings: &Settings, target: &Framebuffer) -> Result<Viewpoint> {
        let viewpoint = self.viewpoint(settings, target.size());
        self.draw_from(settings, viewpoint, target).map(|()| viewpoint)
    }

    fn draw_from(
        &mut self,
        settings: &Settings,
        Viewpoint { camera, spread }: Viewpoint,
        target: &Framebuffer,
    ) -> Result<()> {
        let (placing, (stars, renderer)) =
            (Placing { settings, layout: &self.layout, spread }, &mut self.passes);
        // Marbles are drawn in groups that have one look. Lit ones go last, since their air blends.
        let mut groups = Vec::<(Look, Vec<Body>)>::new();
        for (number, planet) in self
            .planets
            .iter()
            .map(|(index, planet)| (index + 1, planet))
            .take_while(|(number, _)| *number <= settings.count)
        {
            let (look, at) = (
                settings.style_of(number).look,
                planet.at(placing.centre(number), placing.radius(number)),
            );
            let body = Body { rotation: placing.rotation(number), ..at };
            match groups.iter_mut().find(|(other, _)| *other == look) {
                Some((_, bodies)) => bodies.push(body),
                None => groups.push((look, vec![body])),
            }
        }
        groups.sort_by_key(|(look, _)| look.is_lit());
        let mut scene = Scene::new(target.size(), &camera, camera.to_world(SUN));
        let near = groups.iter().map(|(_, bodies)| scene.near_plane_for(bodies)).reduce(f32::min);
        scene.projection = camera.projection(scene.size, near.unwrap_or(1.0));

        let timed = |mut look: Look| {
            look.uniforms.clock = settings.clock as f32;
            look
        };
        target.bind();
        self.gl.clear(if settings.style.look.is_lit() { SPACE } else { [0.0; 3] });
        if settings.style.look.is_lit() {
            stars.set_uniforms(&timed(settings.style.look).uniforms)?;
            stars.draw(scene.size, &camera)?;
        }
        self.triangles = 0;
        for (look, bodies) in groups {
            renderer.look = timed(look);
            self.triangles += renderer.draw(&scene, &bodies)?;
        }
        Ok(self.gl.check()?)
    }

    /// Writes each name under its marble, unless that is hidden or has the focus.
    pub fn draw_labels(
        &mut self,
        settings: &Settings,
        Viewpoint { camera, spread }: Viewpoint,
        size: [u32; 2],
        scale: f32,
    ) -> Result<()> {
        let placing = Placing { settings, layout: &self.layout, spread };
        let named = settings
            .own
            .range(..=settings.count)
            .filter_map(|(&number, own)| Some((number, own.name.as_ref()?)));
        for (number, name) in named.filter(|(number, _)| Some(*number) != settings.focus) {
            let (eye, centre) = (camera.eye(), placing.centre(number));
            let foot = camera.view_projection(size)
                * (centre - camera.to_world(Vec3::y()) * 1.15 * placing.radius(number)).push(1.0);
            if foot.xy().amax() < foot.w
                && placing.hit_by(eye, (centre - eye).normalize()) == Some(number)
            {
                let painter =
                    self.label_painter.take().map_or_else(|| Painter::new(&self.gl), Ok)?;
                let painter = self.label_painter.insert(painter);
                let [cell, _] = painter.begin(size, 14.0 * scale)?;
                let [x, y] = [
                    (1.0 + foot.x / foot.w) * size[0] as f32,
                    (1.0 - foot.y / foot.w) * size[1] as f32,
                ]
                .map(|twice| twice as i32 / 2);
                painter.text(
                    [x - cell * name.chars().count() as i32 / 2, y],
                    name,
                    [200, 210, 230, 255],
                )?;
                painter.draw()?;
            }
        }
        Ok(())
    }

    /// Compiles the shader files, and keeps the old programs unless the new ones can draw.
    pub fn reload_shaders(&mut self, settings: &Settings) -> Result<()> {
        let (files, trial) = (self.watcher.read()?, Framebuffer::new(&self.gl, [16, 9], 1)?);
        let mut painter = Painter::with_shaders(&self.gl, &files)?;
        painter.begin(trial.size(), 16.0)?;
        painter.text([0, 0], "?", [0; 4])?;
        painter.draw()?;
        let new =
            (Stars::with_shaders(&self.gl, &files)?, Renderer::with_shaders(&self.gl, &files)?);
        let old = std::mem::replace(&mut self.passes, new);
        self.draw(settings, &trial).inspect_err(|_| self.passes = old)?;
        (self.shaders, self.overlay) = (files, Some(Overlay::with_painter(painter)));
        Ok(())
    }
}
