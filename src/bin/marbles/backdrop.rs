//! What is behind the marbles.

use crate::settings::{Background, Settings};
use framework::Result;
use framework::camera::Camera;
use framework::gl::Context;
use framework::planet::{Look, Panorama, Stars};
use framework::shaders::ShaderFiles;
use framework::world::Map;

const SPACE: [f32; 3] = [0.008, 0.01, 0.02];

pub struct Backdrop {
    gl: Context,
    files: ShaderFiles,
    stars: Stars,
    panorama: Option<(Map, Panorama)>,
}

impl Backdrop {
    pub fn new(gl: &Context, files: &ShaderFiles) -> Result<Self> {
        Ok(Self {
            gl: gl.clone(),
            files: files.clone(),
            stars: Stars::with_shaders(gl, files)?,
            panorama: None,
        })
    }

    /// Clears the bound framebuffer to it.
    pub fn draw(
        &mut self,
        settings: &Settings,
        look: &Look,
        size: [u32; 2],
        camera: &Camera,
    ) -> Result<()> {
        self.panorama.take_if(|(map, _)| Some(&*map) != settings.panorama());
        let is_starry = settings.background == Background::Stars && look.is_lit();
        self.gl.clear(if is_starry { SPACE } else { settings.background.colour() });
        match &settings.background {
            Background::Stars if is_starry => {
                self.stars.set_uniforms(&look.uniforms)?;
                self.stars.draw(size, camera)?;
            }
            Background::Clear => self.gl.clear_colour([0.0; 4]),
            Background::Panorama(map) => match &mut self.panorama {
                Some((_, panorama)) => panorama,
                none => {
                    &mut none.insert((map.clone(), Panorama::new(&self.gl, &self.files, map)?)).1
                }
            }
            .draw(size, camera)?,
            _ => {}
        }
        Ok(())
    }
}
