//! TIFF, which is how surveys publish elevation, through the `tiff` crate.

use super::geotiff::{self, Tiff};
use super::picture;
use crate::Result;
use crate::world::maps::raster::{Channel, Number, Raster, check_size};
use rayon::prelude::*;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{SampleFormat, Tag};
use tiff::{ColorType, TiffError};

const CONVERT: &str = "convert it with an image editor, or with `gdal_translate -co COMPRESS=DEFLATE`, \
    which also needs `-expand rgb` for a palette";

pub fn raster(path: &Path) -> Result<Raster> {
    read(path).map_err(|error| match error.downcast_ref() {
        Some(TiffError::UnsupportedError(what)) => format!("{what}: {CONVERT}").into(),
        Some(_) => format!("it is not a whole TIFF file ({error})").into(),
        None if error.is::<image::ImageError>() => format!("{error}: {CONVERT}").into(),
        None => error,
    })
}

/// Its ICC colour profile.
pub fn profile(path: &Path) -> Option<Vec<u8>> {
    open(path).ok()?.get_tag_u8_vec(Tag::IccProfile).ok()
}

fn open(path: &Path) -> Result<Tiff> {
    let mut limits = Limits::default();
    // `check_size` is the limit of these two.
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (usize::MAX, usize::MAX);
    Ok(Decoder::new(BufReader::new(File::open(path)?))?.with_limits(limits))
}

fn read(path: &Path) -> Result<Raster> {
    let mut tiff = open(path)?;
    let (colour, (width, height)) = (tiff.colortype()?, tiff.dimensions()?);
    let is_upright = tiff.find_tag_unsigned::<u16>(Tag::Orientation)?.is_none_or(|turn| turn == 1);
    let names = channel_names(&mut tiff, colour)?;
    let Some(names) = names
        .filter(|_| is_upright && colour.bit_depth().is_power_of_two() && colour.bit_depth() >= 8)
    else {
        return Ok(picture::raster(picture::decode(path, image::ImageFormat::Tiff)?.0));
    };
    let bits = colour.bit_depth();
    let no_data =
        tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse().ok());
    let channels = read_chunks(path, &names, bits, no_data.unwrap_or(0.0))?;
    let size = [width as usize, height as usize];
    let mut raster = Raster { size, channels, no_data, ..Raster::default() };
    geotiff::describe(&mut raster, &mut tiff);
    raster.has_unread_mask = has_mask(&mut tiff);
    Ok(raster)
}

/// Whether a later image of the file says which pixels are valid. The decoder cannot read those.
fn has_mask(tiff: &mut Tiff) -> bool {
    const MASK: u32 = 4;
    while tiff.more_images() && tiff.next_image().is_ok() {
        if tiff.get_tag_u32(Tag::NewSubfileType).is_ok_and(|kind| kind & MASK != 0) {
            return true;
        }
    }
    false
}

/// A TIFF is cut into strips or tiles, each compressed by itself, so all the cores can share the work.
/// They hold every channel, or else each channel has its own, one after the other. GDAL leaves out
/// those that are `blank` all over.
fn read_chunks(path: &Path, names: &[String], bits: u8, blank: f32) -> Result<Vec<Channel>> {
    let mut tiff = open(path)?;
    let ((width, height), (across, down)) = (tiff.dimensions()?, tiff.chunk_dimensions());
    let [width, height, across, down] = [width, height, across, down].map(|side| side as usize);
    let (columns, planes) = (width.div_ceil(across), tiff.image_buffer_layout()?.planes);
    // Tiles may reach past the picture, and are read whole.
    [[width, height], [across, down]]
        .iter()
        .try_for_each(|size| check_size(size.map(|side| side as u64)))?;
    let (bytes, in_plane) = (names.len() * usize::from(bits / 8), columns * height.div_ceil(down));

    let lengths = tiff
        .get_tag_u64_vec(Tag::TileByteCounts)
        .or_else(|_| tiff.get_tag_u64_vec(Tag::StripByteCounts))?;
    let number = match tiff.image_buffer_layout()?.sample_format {
        SampleFormat::Int => Number::Signed(bits),
        SampleFormat::IEEEFP => Number::Float(bits),
        _ => Number::Unsigned(bits),
    };

    let read_chunk = |tiff: &mut Result<Tiff>, index: usize| {
        let tiff = tiff.as_mut().map_err(|error| error.to_string())?;
        let names = if planes > 1 { &names[index / in_plane..][..1] } else { names };
        if lengths.get(index) == Some(&0) {
            let read_row = Arc::new(move |_, row: &mut [f32]| row.fill(blank));
            return Ok(names
                .iter()
                .map(|name| Channel { name: name.clone(), number, read_row: read_row.clone() })
                .collect());
        }
        // This keeps a tile's padding. Asked to skip it, the decoder can fail on good LZW data.
        let mut samples = DecodingResult::U8(Vec::new());
        tiff.read_chunk_to_buffer(&mut samples, index as u32, across * bytes / planes)?;
        Ok(unpack(samples, names, number))
    };
    let chunks = (0..planes * in_plane).into_par_iter().map_init(|| open(path), read_chunk);
    let chunks = chunks.collect::<Result<Vec<_>>>()?.concat();
    let join = |name: &String| {
        let own: Vec<_> = chunks.iter().filter(|chunk| chunk.name == *name).cloned().collect();
        let first = own[0].clone();
        let read_row = move |y: usize, row: &mut [f32]| {
            for (part, chunk) in row.chunks_mut(across).zip(&own[y / down * columns..]) {
                part.copy_from_slice(&chunk.row(y % down, across)[..part.len()]);
            }
        };
        Channel { read_row: Arc::new(read_row), ..first }
    };
    Ok(names.iter().map(join).collect())
}

fn unpack(samples: DecodingResult, names: &[String], number: Number) -> Vec<Channel> {
    macro_rules! by_kind {
        ($($kind:ident)*) => {
            match samples {
                $(DecodingResult::$kind(all) => Channel::unpack(all, |n| n as f32, number, names),)*
                DecodingResult::F32(all) => Channel::unpack(all, f32::from, number, names),
                DecodingResult::F16(all) => Channel::unpack(all, f32::from, number, names),
            }
        };
    }
    by_kind!(U8 U16 U32 U64 I8 I16 I32 I64 F64)
}

/// There are none for colours that are not grey or RGB.
fn channel_names(tiff: &mut Tiff, colour: ColorType) -> Result<Option<Vec<String>>> {
    let extras = tiff.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?.unwrap_or_default();
    let names: &[&str] = match colour {
        ColorType::Gray(_) => &["grey"],
        ColorType::Multiband { num_samples: 2, .. } if matches!(extras[..], [1 | 2]) => {
            &["grey", "alpha"]
        }
        ColorType::Multiband { num_samples, .. } => {
            return Ok(Some((1..=num_samples).map(|band| format!("band{band}")).collect()));
        }
        ColorType::RGB(_) => &["red", "green", "blue"],
        ColorType::RGBA(_) => &["red", "green", "blue", "alpha"],
        _ => return Ok(None),
    };
    Ok(Some(names.iter().map(|&name| name.into()).collect()))
}
