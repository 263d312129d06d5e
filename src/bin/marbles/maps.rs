//! World maps from files: colours for `texture`, and elevation for `heightmap`.

use crate::memory::check_room;
use framework::Result;
use framework::export::check_is_file;
use framework::geometry::Grid;
use framework::gl::{Context, Sampling, Texture};
use framework::noise::Sample;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use rayon::prelude::*;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Enough for NASA's Blue Marble at 21600 x 10800.
const MAX_PIXELS: u64 = 1 << 28;
const ADVICE: &str = "scale the map down";

/// An image that wraps a sphere: longitude runs across it, and latitude down.
pub struct Image<P> {
    /// Absolute, so that a saved script finds it from any folder.
    pub path: PathBuf,
    /// The length of the file, which tells it from another of the same name.
    pub file_length: u64,
    pub size: [u32; 2],
    pub pixels: Vec<P>,
}

/// One reading of a file. Copies are cheap, and only they are equal, since files change.
#[derive(Clone)]
pub struct Map<P>(Arc<Image<P>>);

pub type ColourMap = Map<[u8; 4]>;
pub type ElevationMap = Map<u16>;

impl<P> PartialEq for Map<P> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<P> Deref for Map<P> {
    type Target = Image<P>;

    fn deref(&self) -> &Image<P> {
        &self.0
    }
}

impl<P> Map<P> {
    fn read(path: &Path, decode: impl FnOnce() -> Result<([u32; 2], Vec<P>)>) -> Result<Self> {
        let (size, pixels) = check_is_file(path)
            .and_then(|()| decode())
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        Ok(Self(Arc::new(Image {
            path: std::path::absolute(path)?,
            file_length: path.metadata()?.len(),
            size,
            pixels,
        })))
    }
}

impl ColourMap {
    /// Reads a PNG or a JPEG, and scales down any side that is longer than the GPU's limit.
    pub fn open(path: &Path, limit: u32) -> Result<Self> {
        Self::read(path, || {
            let mut image = decode(path)?;
            let size = [image.width(), image.height()].map(|side| side.min(limit));
            if size != [image.width(), image.height()] {
                image = image.thumbnail_exact(size[0], size[1]);
            }
            Ok((size, bytemuck::cast_vec(image.into_rgba8().into_raw())))
        })
    }

    pub fn upload(&self, gl: &Context) -> Result<Texture<[u8; 4]>> {
        check_room(self.texture_bytes(), ADVICE)?;
        Ok(Texture::new(gl, "world map", self.size, Sampling::Globe, &self.pixels)?)
    }

    /// Mipmaps add a third.
    pub fn texture_bytes(&self) -> usize {
        size_of_val(&self.pixels[..]) / 3 * 4
    }
}

impl ElevationMap {
    /// Reads a picture at its full bit depth, where black is -1 and white is 1, or exported heights.
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(path, || {
            match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("exr") => decode_exr(path),
                Some("r16" | "raw") => decode_raw(path),
                _ => decode(path)
                    .map(DynamicImage::into_luma16)
                    .map(|image| (image.dimensions().into(), image.into_raw())),
            }
        })
    }

    /// Writes the height at each point of a grid, blended from the four nearest pixels.
    pub fn sample<T: Sample>(&self, grid: &Grid, heights: &mut [T]) {
        let [width, height] = self.size.map(|side| side as usize);
        // The two pixels beside each column, joined around the back, and how near the second is.
        let beside = |&u: &f64| {
            let x = u.rem_euclid(1.0) * width as f64 - 0.5 + width as f64;
            (x as usize % width, (x as usize + 1) % width, x.fract() as f32)
        };
        let columns: Vec<_> = grid.columns().iter().map(beside).collect();
        let row = |y: usize| &self.pixels[y.min(height - 1) * width..][..width];
        let mix = |a: f32, b: f32, t: f32| a + (b - a) * t;

        heights.par_chunks_mut(columns.len()).zip(grid.rows()).for_each(|(heights, &v)| {
            let y = (v * height as f64 - 0.5).max(0.0);
            let (above, below) = (row(y as usize), row(y as usize + 1));
            if v == 0.0 || v == 1.0 {
                // A pole is one point, in the middle of the outer row.
                let sum: f64 = above.iter().map(|pixel| f64::from(pixel.height())).sum();
                return heights.fill(T::from_height((sum / width as f64) as f32));
            }
            for (height, &(west, east, t)) in heights.iter_mut().zip(&columns) {
                let along = |row: &[u16]| mix(row[west].height(), row[east].height(), t);
                *height = T::from_height(mix(along(above), along(below), y.fract() as f32));
            }
        });
    }
}

/// `bytes` is what a pixel takes in the decoder. Our own copy of it comes on top.
fn check_size([width, height]: [u64; 2], bytes: usize) -> Result<()> {
    if width.saturating_mul(height) > MAX_PIXELS {
        return Err(format!(
            "it is {width}x{height}, and a map may have up to {MAX_PIXELS} pixels"
        )
        .into());
    }
    check_room((bytes + size_of::<[u8; 4]>()).saturating_mul((width * height) as usize), ADVICE)
}

fn decode(path: &Path) -> Result<DynamicImage> {
    if path.metadata()?.len() == 0 {
        return Err("it is empty".into());
    }
    let mut reader = ImageReader::new(std::io::BufReader::new(std::fs::File::open(path)?))
        .with_guessed_format()?;
    let copies = match reader.format() {
        Some(ImageFormat::Png) => 1,
        // A progressive JPEG holds two bytes for each that it gives.
        Some(ImageFormat::Jpeg) => check_jpeg_is_whole(&std::fs::read(path)?).map(|()| 3)?,
        _ => return Err("it is not a PNG or a JPEG".into()),
    };
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(8 * MAX_PIXELS);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let bytes = copies * usize::from(decoder.color_type().bytes_per_pixel());
    check_size(<[u32; 2]>::from(decoder.dimensions()).map(u64::from), bytes)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn decode_exr(path: &Path) -> Result<([u32; 2], Vec<u16>)> {
    let broken = |error| format!("it is not a whole EXR file ({error})");
    for header in exr::meta::MetaData::read_from_file(path, false).map_err(broken)?.headers {
        let size = [header.layer_size.0 as u64, header.layer_size.1 as u64];
        check_size(size, header.channels.bytes_per_pixel)?;
    }
    let layer = exr::prelude::read_first_flat_layer_from_file(path).map_err(broken)?.layer_data;
    // Channels are in the order of the alphabet, which puts Y, or else R, after any alpha.
    let channel = layer.channel_data.list.last().ok_or("it has no channel")?;
    let store = |height: f32| (height.abs() <= 1.0).then(|| u16::from_height(height));
    let heights: Option<_> = channel.sample_data.values_as_f32().map(store).collect();
    Ok((
        [layer.size.0 as u32, layer.size.1 as u32],
        heights.ok_or("its values must be heights from -1 to 1")?,
    ))
}

/// RAW has no header, but a map that is twice as wide as it is high has only one possible size.
fn decode_raw(path: &Path) -> Result<([u32; 2], Vec<u16>)> {
    let length = path.metadata()?.len();
    let height = (length / 4).isqrt();
    check_size([2 * height, height], size_of::<u16>())?;
    let bytes = std::fs::read(path)?;
    if bytes.len() as u64 != 4 * height * height {
        return Err(format!(
            "{length} bytes are not a 16-bit map that is twice as wide as it is high"
        )
        .into());
    }
    Ok((
        [2 * height as u32, height as u32],
        bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect(),
    ))
}

/// The decoder fills in the rest of a cut-off JPEG with grey, and says nothing.
fn check_jpeg_is_whole(bytes: &[u8]) -> Result<()> {
    // A camera puts a whole thumbnail in a header, so skip the headers, which give their lengths.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xFF, 0xE0..=0xEF, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    if rest.windows(2).any(|pair| pair == END_OF_IMAGE) {
        Ok(())
    } else {
        Err("the file is cut short".into())
    }
}
