//! Makes the pictures and the models in `examples/shared`. It is no lesson.

mod cargo_crate;
mod glb;
mod models;
mod moon;
mod sky;

use framework::Result;
use framework::glm::{Vec3, smoothstep};
use framework::noise::{Fractal, Permutation};
use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, Luma, RgbImage};
use rayon::prelude::*;
use std::fs::File;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/shared");

fn main() -> Result<()> {
    let path = |name: &str| format!("{FOLDER}/{name}");
    let save_jpeg = |name: &str, picture: RgbImage| -> Result<()> {
        Ok(JpegEncoder::new_with_quality(File::create(path(name))?, 88).encode_image(&picture)?)
    };
    cargo_crate::colours().save(path("crate.png"))?;
    cargo_crate::normals().save(path("crate_normals.png"))?;
    cargo_crate::heights().save(path("crate_heights.png"))?;
    save_jpeg("moon.jpg", moon::map())?;
    save_jpeg("sky.jpg", sky::faces())?;
    seas(&image::open(path("earth_day.jpg"))?.into_rgb8()).save(path("earth_shine.png"))?;
    std::fs::write(path("probe.glb"), glb::encode(&models::probe())?)?;
    Ok(std::fs::write(path("base.glb"), glb::encode(&models::base())?)?)
}

/// White where a map of the Earth is blue.
fn seas(earth: &RgbImage) -> GrayImage {
    GrayImage::from_fn(earth.width(), earth.height(), |x, y| {
        let [red, _, blue] = earth.get_pixel(x, y).0.map(f32::from);
        Luma([(255.0 * smoothstep(12.0, 30.0, blue - red)) as u8])
    })
}

/// A picture from the colour at the middle of each pixel. Both run from 0 to 1.
fn paint([width, height]: [u32; 2], colour: impl Fn(f32, f32) -> Vec3 + Sync) -> RgbImage {
    let mut picture = RgbImage::new(width, height);
    picture.par_chunks_mut(3).zip(0..width * height).for_each(|(pixel, index)| {
        let centre = |step: u32, count: u32| (step as f32 + 0.5) / count as f32;
        let colour = colour(centre(index % width, width), centre(index / width, height));
        pixel.copy_from_slice(colour.map(|part| (255.0 * part).round() as u8).as_slice());
    });
    picture
}

/// Fractal noise, mostly within -0.5 and 0.5.
fn noise(seed: u64, frequency: f64, octaves: u32) -> impl Fn(Vec3) -> f32 + Sync {
    let (table, fractal) =
        (Permutation::new(seed), Fractal { octaves, frequency, gain: 0.58, ..Fractal::default() });
    move |point| fractal.sum(&table, point.cast().into()) as f32
}
