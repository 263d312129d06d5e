//! A picture in ordinary memory, before it becomes a texture.

use crate::Result;
use crate::gl::{Context, Error, Half, Pixel, Sampling, Srgb, Texture};
use image::{DynamicImage, ImageDecoder, ImageReader};
use std::io::Cursor;
use std::path::Path;

/// A PNG, JPEG, WebP, BMP, TIFF, Radiance HDR or OpenEXR picture.
///
/// Its top row comes first, so (0, 0) is its top left, as in our meshes and in glTF's.
pub struct Image(DynamicImage);

impl Image {
    /// Reads a file. Its contents say which kind it is.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let read = || Self::decode(&std::fs::read(&path)?);
        read().map_err(|error| format!("cannot read {}: {error}", path.as_ref().display()).into())
    }

    /// Reads the bytes of a file, such as `include_bytes!` gives. A photo is turned upright.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let mut decoder =
            ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
        image::Limits::default()
            .reserve(decoder.total_bytes())
            .map_err(|_| "a picture may take up to 512 MiB")?;
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        Ok(Self(image))
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.0.width(), self.0.height()]
    }

    /// Its pixels, row by row.
    pub fn pixels<P: FromImage>(&self) -> Vec<P> {
        P::pixels_of(self)
    }

    /// Uploads it: as [`Srgb`] for colours that will be lit, as `[u8; 4]` for those that are only
    /// shown and for data such as normals, and as `Half<[f32; 4]>` for an HDR picture.
    pub fn texture<P: FromImage>(
        &self,
        gl: &Context,
        label: &'static str,
        sampling: Sampling,
    ) -> std::result::Result<Texture<P>, Error> {
        Texture::new(gl, label, self.size(), sampling, &self.pixels())
    }
}

/// A type that a picture's pixels can be given as. One number is a grey.
pub trait FromImage: Pixel {
    /// What [`Image::pixels`] calls.
    fn pixels_of(image: &Image) -> Vec<Self>;
}

macro_rules! conversions {
    ($($pixel:ty: $convert:ident,)*) => {$(
        impl FromImage for $pixel {
            fn pixels_of(image: &Image) -> Vec<Self> {
                bytemuck::pod_collect_to_vec(&image.0.$convert())
            }
        }
    )*};
}

conversions! {
    u8: to_luma8,
    u16: to_luma16,
    f32: to_luma32f,
    [u8; 3]: to_rgb8,
    [u8; 4]: to_rgba8,
    Srgb: to_rgba8,
    [f32; 4]: to_rgba32f,
    Half<[f32; 4]>: to_rgba32f,
}
