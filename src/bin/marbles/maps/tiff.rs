//! TIFF, which is how surveys publish elevation, through the `tiff` crate.

use super::raster::{Channel, Number, Raster, Window};
use super::{check_size, picture};
use framework::Result;
use rayon::prelude::*;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

type Tiff = Decoder<BufReader<File>>;

/// GDAL's notes on a file, as XML.
const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// The GeoTIFF key that says what the coordinates are, and its value for degrees.
const MODEL_IS_GEOGRAPHIC: [u16; 4] = [1024, 0, 1, 2];
/// A map that spans fewer degrees would be lost on a whole planet, so it is stretched over it.
const LEAST_SPAN: f64 = 180.0;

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
    let channels = read_chunks(path, &names, bits)?;
    let no_data = tiff.get_tag_ascii_string(Tag::GdalNodata).ok();
    let mut raster = Raster {
        size: [width as usize, height as usize],
        channels,
        no_data: no_data.and_then(|text| text.trim().parse().ok()),
        to_metres: to_metres(&tiff.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default()),
        ..Raster::default()
    };
    place(&mut raster, &mut tiff);
    Ok(raster)
}

/// A TIFF is cut into strips or tiles, each compressed by itself, so all the cores can share the work.
/// They hold every channel, or else each channel has its own, one after the other.
fn read_chunks(path: &Path, names: &[String], bits: u8) -> Result<Vec<Channel>> {
    let mut tiff = open(path)?;
    let ((width, height), (across, down)) = (tiff.dimensions()?, tiff.chunk_dimensions());
    let [width, height, across, down] = [width, height, across, down].map(|side| side as usize);
    let (columns, planes) = (width.div_ceil(across), tiff.image_buffer_layout()?.planes);
    let bytes = names.len() * usize::from(bits / 8);
    check_size(
        [width, height].map(|side| side as u64),
        (bytes * columns * across).div_ceil(width),
    )?;
    let in_plane = columns * height.div_ceil(down);

    let read_chunk = |tiff: &mut Result<Tiff>, index: usize| {
        let tiff = tiff.as_mut().map_err(|error| error.to_string())?;
        let names = if planes > 1 { &names[index / in_plane..][..1] } else { names };
        // This keeps a tile's padding. Asked to skip it, the decoder can fail on good LZW data.
        let mut samples = DecodingResult::U8(Vec::new());
        tiff.read_chunk_to_buffer(&mut samples, index as u32, across * bytes / planes)?;
        Ok(unpack(samples, names, bits))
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

fn unpack(samples: DecodingResult, names: &[String], bits: u8) -> Vec<Channel> {
    macro_rules! by_kind {
        ($($kind:ident $number:ident),*) => {
            match samples {
                $(DecodingResult::$kind(all) => Channel::unpack(all, |n| n as f32, Number::$number(bits), names),)*
                DecodingResult::F32(all) => Channel::unpack(all, f32::from, Number::Float(bits), names),
                DecodingResult::F16(all) => Channel::unpack(all, f32::from, Number::Float(bits), names),
            }
        };
    }
    by_kind!(U8 Unsigned, U16 Unsigned, U32 Unsigned, U64 Unsigned, I8 Signed, I16 Signed, I32 Signed, I64 Signed, F64 Float)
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

/// The scale and the offset of the values, if GDAL noted that they are not plain metres.
fn to_metres(notes: &str) -> Option<[f32; 2]> {
    let item = |role: &str| {
        let (_, rest) = notes.split_once(&format!("role=\"{role}\">"))?;
        Some(rest.split('<').next()?.trim().to_lowercase())
    };
    let number = |role| item(role).and_then(|text| text.parse::<f32>().ok());
    let unit = match item("unittype").as_deref() {
        Some("km" | "kilometre" | "kilometer") => 1000.0,
        Some("ft" | "foot" | "feet") => 0.3048,
        _ => 1.0,
    };
    let [scale, offset] =
        [number("scale").unwrap_or(1.0), number("offset").unwrap_or(0.0)].map(|n| n * unit);
    // An offset as large as a planet is its radius, which heights count from.
    let offset = if offset.abs() < 100_000.0 { offset } else { 0.0 };
    Some([scale, offset]).filter(|&found| found != [1.0, 0.0] && scale.is_normal())
}

/// Puts a GeoTIFF where its longitudes and latitudes say.
fn place(raster: &mut Raster, tiff: &mut Tiff) {
    let mut numbers = |tag| tiff.get_tag_f64_vec(tag).unwrap_or_default();
    let tags = [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag]
        .map(&mut numbers);
    // The place of the top left corner, and the size of a pixel east and south.
    let ([west, north], step) = match tags.each_ref().map(Vec::as_slice) {
        [&[east, south, ..], &[column, row, _, x, y, ..], _] => {
            ([x - column * east, y + row * south], [east, south])
        }
        [_, _, &[east, _, _, x, _, north, _, y, ..]] => ([x, y], [east, -north]),
        _ => return,
    };
    raster.is_survey = true;
    let (size, is_upside_down) = (raster.size.map(|side| side as f64), step[1] < 0.0);
    let keys = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let span = size[0] * step[0];
    // Some files have no keys, and only their numbers show that they are degrees.
    let is_in_degrees =
        keys.as_chunks().0.contains(&MODEL_IS_GEOGRAPHIC) || (keys.is_empty() && step[1] > 0.0);
    let is_placed = is_in_degrees && (LEAST_SPAN..=370.0).contains(&span) && north.abs() < 95.0;
    if is_in_degrees && span < LEAST_SPAN {
        raster.note = Some(format!("its {span:.1} degrees are stretched around the planet"));
    }
    let north = if is_upside_down { north - size[1] * step[1] } else { north };
    let pixels = |degrees: [f64; 2]| [0, 1].map(|axis| (degrees[axis] / step[axis].abs()).round());
    let (world, corner) = if is_placed {
        (pixels([360.0, 180.0]), pixels([west + 180.0, 90.0 - north]))
    } else {
        (size, [0.0; 2])
    };
    raster.window = Some(Window {
        world: world.map(|n| n as u64),
        corner: corner.map(|n| n as i64),
        is_upside_down,
    });
}
