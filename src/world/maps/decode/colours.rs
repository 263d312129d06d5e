//! A picture as a texture, with the colours that an image viewer would show.

use super::{exr, picture, tiff};
use crate::Result;
use crate::world::maps::map::{Decoded, Pixels};
use crate::world::maps::raster::{Number, Placement, Raster};
use crate::world::maps::request::MapRequest;
use image::{DynamicImage, ImageBuffer, ImageFormat, Rgb};
use moxcms::{ColorProfile, DataColorSpace, Layout, ToneReprCurve, curve_from_gamma};
use rayon::prelude::*;
use std::path::Path;

/// The gamma that a PNG gives when it means sRGB.
const USUAL_GAMMA: f32 = 1.0 / 2.2;
const NO_COLOURS: &str = "it seems to hold no colours, and elevation takes `heightmap`";
/// How many rows are converted at a time.
const BAND: usize = 16;

pub(super) fn read(request: &MapRequest, limit: u32) -> Result<Decoded> {
    let path = &request.path;
    let format = picture::format_of(path)?.ok_or(format!("it is not a {}", picture::FORMATS))?;
    let (mut image, icc) = match format {
        ImageFormat::Tiff => (paint(&tiff::raster(path)?)?, tiff::profile(path)),
        ImageFormat::OpenExr => {
            exr::headers(path)?;
            picture::decode(path, format).map_err(|error| format!("{error}: {NO_COLOURS}"))?
        }
        _ => picture::decode(path, format)?,
    };
    let (channels, number) = picture::describe(&image);
    let (has_alpha, stored_size) = (image.has_alpha(), [image.width(), image.height()]);
    let size = stored_size.map(|side| side.min(limit));
    let is_too_large = size != stored_size;
    if is_too_large {
        image = image.thumbnail_exact(size[0], size[1]);
    }
    let profile = if request.layout.as_format_1 { None } else { profile_of(path, format, icc)? };
    let pixels = match &profile {
        Some(profile) => to_srgb(&image, profile)?,
        None => bytemuck::cast_vec(image.into_rgba8().into_raw()),
    };

    let widen = |(low, high): (u8, u8), &[red, green, blue, _]: &[u8; 4]| {
        (low.min(red).min(green).min(blue), high.max(red).max(green).max(blue))
    };
    let (darkest, brightest) = pixels.iter().fold((u8::MAX, 0), widen);
    let channels = channels[..channels.len() - usize::from(has_alpha)].join(" ");
    let [width, height] = stored_size;
    let notes = [
        Some(format!("{width}x{height}, {number}, {channels}, {darkest} to {brightest} of 255")),
        profile.map(|_| "converted to sRGB".into()),
        has_alpha.then(|| "alpha is ignored".into()),
        is_too_large.then(|| format!("scaled down to {}x{}", size[0], size[1])),
    ];
    let summary = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
    Ok(Decoded { size, pixels: Pixels::Colours(pixels), summary, flat_sea: None })
}

/// The colours of a raster, in their place in the world.
fn paint(raster: &Raster) -> Result<DynamicImage> {
    let colours =
        ["red", "green", "blue"].map(|name| raster.channel(name).or(raster.channel("grey")));
    let [Some(red), Some(green), Some(blue)] = colours else { return Err(NO_COLOURS.into()) };
    let placement = raster.placement.unwrap_or(Placement::whole(raster.size));
    let ([width, height], [columns, rows]) = (placement.world.map(|side| side as u32), raster.size);
    let pixels = |y| {
        let [red, green, blue] = [red, green, blue].map(|channel| channel.row(y, columns));
        (0..columns).map(move |x| [red[x], green[x], blue[x]])
    };
    macro_rules! image_of {
        ($type:ty) => {{
            let world = placement
                .fill(rows, |y| pixels(y).map(|pixel| pixel.map(|part| part as $type)).collect())?;
            let image =
                ImageBuffer::<Rgb<$type>, _>::from_raw(width, height, world.into_flattened());
            Ok(image.expect("it has every pixel").into())
        }};
    }
    match red.number {
        Number::Unsigned(8) => image_of!(u8),
        Number::Unsigned(16) => image_of!(u16),
        Number::Float(_) if raster.channels.len() >= 3 => image_of!(f32),
        _ => Err(NO_COLOURS.into()),
    }
}

/// What the picture's numbers mean, if it says that they are not plain sRGB.
fn profile_of(
    path: &Path,
    format: ImageFormat,
    icc: Option<Vec<u8>>,
) -> Result<Option<ColorProfile>> {
    // Viewers pass over a damaged profile too.
    if let Some(profile) = icc.and_then(|bytes| ColorProfile::new_from_slice(&bytes).ok()) {
        return Ok(match profile.color_space {
            DataColorSpace::Rgb => Some(profile),
            _ => profile.gray_trc.map(with_curve),
        });
    }
    let gamma = match format {
        ImageFormat::Png => {
            let png = png::Decoder::new(std::io::BufReader::new(std::fs::File::open(path)?));
            png.read_info()?.info().gamma().map(png::ScaledFloat::into_value)
        }
        ImageFormat::OpenExr => Some(1.0),
        _ => None,
    };
    let gamma = gamma.filter(|&gamma| gamma > 0.01 && (gamma - USUAL_GAMMA).abs() > 0.01);
    Ok(gamma.map(|gamma| with_curve(curve_from_gamma(1.0 / gamma))))
}

/// The red, green and blue of sRGB, with another way from numbers to light.
fn with_curve(curve: ToneReprCurve) -> ColorProfile {
    let mut profile = ColorProfile::new_srgb();
    [profile.red_trc, profile.green_trc, profile.blue_trc] = [(); 3].map(|()| Some(curve.clone()));
    profile.cicp = None;
    profile
}

/// It works in 16 bits, since 8 would leave steps in the shadows of a linear picture.
fn to_srgb(image: &DynamicImage, profile: &ColorProfile) -> Result<Vec<[u8; 4]>> {
    let (srgb, options) = (ColorProfile::new_srgb(), Default::default());
    let transform = profile.create_transform_16bit(Layout::Rgba, &srgb, Layout::Rgba, options)?;
    let width = image.width() as usize;
    let mut pixels = vec![[0; 4]; width * image.height() as usize];
    pixels.par_chunks_mut(BAND * width).enumerate().try_for_each(|(band, pixels)| {
        let stored =
            image.crop_imm(0, (band * BAND) as u32, width as u32, BAND as u32).into_rgba16();
        let mut shown = vec![0; stored.len()];
        transform.transform(&stored, &mut shown)?;
        for (byte, value) in pixels.as_flattened_mut().iter_mut().zip(shown) {
            *byte = ((u32::from(value) + 128) / 257) as u8;
        }
        Result::Ok(())
    })?;
    Ok(pixels)
}
