//! TIFF, which is how surveys publish elevation, through the `tiff` crate.

use super::raster::{Channel, Number, Packing, Raster, Window};
use super::{check_size, picture};
use framework::Result;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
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

pub const CONVERT: &str = "convert it with an image editor, or with `gdal_translate -co COMPRESS=DEFLATE`, \
    which also needs `-expand rgb` for a palette";

pub fn raster(path: &Path) -> Result<Raster> {
    read(path).map_err(|error| match error.downcast_ref() {
        Some(TiffError::UnsupportedError(what)) => format!("{what}: {CONVERT}").into(),
        Some(_) => format!("it is not a whole TIFF file ({error})").into(),
        None => error,
    })
}

/// Where in the world a picture lies, if it says.
pub fn window(path: &Path) -> Result<Option<Window>> {
    let mut tiff = Decoder::new(BufReader::new(File::open(path)?))?;
    let size = <[u32; 2]>::from(tiff.dimensions()?).map(|side| side as usize);
    let mut raster = Raster { size, ..Raster::default() };
    place(&mut raster, &mut tiff);
    Ok(raster.window.filter(|&window| window != Window::whole(size)))
}

fn read(path: &Path) -> Result<Raster> {
    let mut limits = Limits::default();
    // `check_size` is the limit of these two.
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (usize::MAX, usize::MAX);
    let mut tiff = Decoder::new(BufReader::new(File::open(path)?))?.with_limits(limits);
    let (colour, (width, height)) = (tiff.colortype()?, tiff.dimensions()?);
    let is_upright = tiff.find_tag_unsigned::<u16>(Tag::Orientation)?.is_none_or(|turn| turn == 1);
    let names = channel_names(&mut tiff, colour)?;
    let Some(names) = names
        .filter(|_| is_upright && colour.bit_depth().is_power_of_two() && colour.bit_depth() >= 8)
    else {
        return Ok(picture::raster(picture::decode(path, image::ImageFormat::Tiff)?.0));
    };
    let bits = colour.bit_depth();
    check_size([width, height].map(u64::from), names.len() * usize::from(bits / 8))?;

    let mut samples = DecodingResult::U8(Vec::new());
    let planes = tiff.read_image_to_buffer(&mut samples)?.planes;
    let packing = if planes > 1 { Packing::Planar } else { Packing::Interleaved };
    macro_rules! unpack {
        ($($kind:ident $number:ident),*) => {
            match samples {
                $(DecodingResult::$kind(all) => {
                    Channel::unpack(all, |n| n as f32, Number::$number(bits), &names, packing)
                })*
                DecodingResult::F32(all) => Channel::unpack(all, f32::from, Number::Float(bits), &names, packing),
                DecodingResult::F16(all) => Channel::unpack(all, f32::from, Number::Float(bits), &names, packing),
            }
        };
    }
    let channels = unpack!(
        U8 Unsigned, U16 Unsigned, U32 Unsigned, U64 Unsigned, I8 Signed, I16 Signed, I32 Signed,
        I64 Signed, F64 Float
    );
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
