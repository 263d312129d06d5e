//! Ordinary pictures, through the `image` crate.

use crate::Result;
use crate::world::maps::raster::{Channel, MAX_PIXELS, Number, Raster, check_size};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

pub const FORMATS: &str = "PNG, JPEG, TIFF, WebP, BMP or EXR";

/// The format that a file's first bytes show, if it is one that can be read.
pub fn format_of(path: &Path) -> Result<Option<ImageFormat>> {
    let mut start = Vec::new();
    File::open(path)?.take(16).read_to_end(&mut start)?;
    let is_big_tiff = start.starts_with(b"II+\0") || start.starts_with(b"MM\0+");
    let format =
        if is_big_tiff { Some(ImageFormat::Tiff) } else { image::guess_format(&start).ok() };
    Ok(format.filter(ImageFormat::reading_enabled))
}

/// A picture, turned the way that its camera was, and its ICC colour profile.
pub fn decode(path: &Path, format: ImageFormat) -> Result<(DynamicImage, Option<Vec<u8>>)> {
    if format == ImageFormat::Jpeg {
        check_jpeg_is_whole(&std::fs::read(path)?)?;
    }
    let mut reader = ImageReader::with_format(BufReader::new(File::open(path)?), format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(32 * MAX_PIXELS);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    check_size(<[u32; 2]>::from(decoder.dimensions()).map(u64::from))?;
    let (orientation, profile) = (decoder.orientation()?, decoder.icc_profile().ok().flatten());
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok((image, profile))
}

pub fn raster(image: DynamicImage) -> Raster {
    let size = [image.width(), image.height()].map(|side| side as usize);
    let (names, number) = describe(&image);
    macro_rules! unpack {
        ($($kind:ident)*) => {
            match image {
                $(DynamicImage::$kind(pixels) => {
                    Channel::unpack(pixels.into_raw(), f32::from, number, names)
                })*
                _ => Vec::new(),
            }
        };
    }
    let channels = unpack!(
        ImageLuma8 ImageLumaA8 ImageRgb8 ImageRgba8 ImageLuma16 ImageLumaA16 ImageRgb16 ImageRgba16
        ImageRgb32F ImageRgba32F
    );
    Raster { size, channels, ..Raster::default() }
}

/// The names of its channels, and what each holds.
pub fn describe(image: &DynamicImage) -> (&'static [&'static str], Number) {
    let count = image.color().channel_count();
    let names: &[_] =
        if count > 2 { &["red", "green", "blue", "alpha"] } else { &["grey", "alpha"] };
    let number = match 8 * image.color().bytes_per_pixel() / count {
        32 => Number::Float(32),
        bits => Number::Unsigned(bits),
    };
    (&names[..count.into()], number)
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
