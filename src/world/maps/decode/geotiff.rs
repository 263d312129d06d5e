//! What a survey's TIFF says about itself: its unit, and where on the planet it lies.

use crate::world::maps::raster::{Placement, Raster};
use std::fs::File;
use std::io::BufReader;
use tiff::decoder::Decoder;
use tiff::tags::Tag;

pub type Tiff = Decoder<BufReader<File>>;

/// GDAL's notes on a file, as XML.
const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// A map that spans fewer degrees would be lost on a whole planet, so it is stretched over it.
const LEAST_SPAN: f64 = 180.0;
const EARTH_RADIUS: f64 = 6_378_137.0;

// GeoTIFF's keys, and some of their values.
const MODEL: u16 = 1024;
const GEOGRAPHIC: f64 = 2.0;
const RADIUS: u16 = 2057;
const PROJECTION: u16 = 3075;
const EQUIRECTANGULAR: f64 = 17.0;
const COORDINATE_SYSTEM: u16 = 3072;
const EQUIRECTANGULAR_EARTHS: [f64; 3] = [4087.0, 32662.0, 32663.0];
const TRUE_PARALLEL: u16 = 3078;
const CENTRAL_MERIDIAN: u16 = 3088;

pub fn describe(raster: &mut Raster, tiff: &mut Tiff) {
    raster.to_metres = to_metres(&tiff.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default());
    let tags = [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag];
    let tags = tags.map(|tag| tiff.get_tag_f64_vec(tag).unwrap_or_default());
    // The coordinates of the top left corner, and the size of a pixel east and south.
    let (corner, step) = match tags.each_ref().map(Vec::as_slice) {
        [&[east, south, ..], &[column, row, _, x, y, ..], _] => {
            ([x - column * east, y + row * south], [east, south])
        }
        [_, _, &[east, _, _, x, _, north, _, y, ..]] => ([x, y], [east, -north]),
        _ => return,
    };
    raster.is_survey = true;
    let is_upside_down = step[1] < 0.0;
    raster.placement = Some(Placement { is_upside_down, ..Placement::whole(raster.size) });
    let Some((degrees, meridian)) = degrees_per_unit(tiff) else {
        raster.note = Some("it is stretched over the planet, whatever its projection".into());
        return;
    };

    let (size, step) =
        (raster.size.map(|side| side as f64), [0, 1].map(|axis| step[axis].abs() * degrees[axis]));
    let (west, span) = (meridian + corner[0] * degrees[0], size[0] * step[0]);
    let north = corner[1] * degrees[1] + if is_upside_down { size[1] * step[1] } else { 0.0 };
    if !(LEAST_SPAN..=370.0).contains(&span) || north.abs() > 95.0 {
        raster.note = Some(format!("its {span:.1} degrees are stretched around the planet"));
        return;
    }
    let pixels = |angles: [f64; 2]| [0, 1].map(|axis| (angles[axis] / step[axis]).round());
    raster.placement = Some(Placement {
        world: pixels([360.0, 180.0]).map(|side| side as u64),
        corner: pixels([west + 180.0, 90.0 - north]).map(|place| place as i64),
        is_upside_down,
    });
}

/// For a map whose columns are meridians and whose rows are evenly spaced parallels: the degrees
/// east and north that one unit of its coordinates stands for, and the longitude where they start.
fn degrees_per_unit(tiff: &mut Tiff) -> Option<([f64; 2], f64)> {
    let keys = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).ok()?;
    let doubles = tiff.get_tag_f64_vec(Tag::GeoDoubleParamsTag).unwrap_or_default();
    // A key holds its value, or else that value's index among the doubles.
    let key = |wanted| match *keys.as_chunks::<4>().0.iter().find(|[key, ..]| *key == wanted)? {
        [_, 0, _, value] => Some(f64::from(value)),
        [_, _, _, index] => doubles.get(usize::from(index)).copied(),
    };
    if key(MODEL) == Some(GEOGRAPHIC) {
        return Some(([1.0; 2], 0.0));
    }
    let is_plain = key(PROJECTION) == Some(EQUIRECTANGULAR)
        || EQUIRECTANGULAR_EARTHS.contains(&key(COORDINATE_SYSTEM)?);
    let north = key(RADIUS).unwrap_or(EARTH_RADIUS).recip().to_degrees();
    let east = north / key(TRUE_PARALLEL).unwrap_or(0.0).to_radians().cos();
    is_plain.then(|| ([east, north], key(CENTRAL_MERIDIAN).unwrap_or(0.0)))
}

/// The factor and the offset that give metres, if GDAL noted a scale or a unit.
fn to_metres(notes: &str) -> Option<[f32; 2]> {
    let item = |role: &str| {
        let (_, rest) = notes.split_once(&format!("role=\"{role}\">"))?;
        Some(rest.split('<').next()?.trim().to_lowercase())
    };
    let unit = item("unittype").and_then(|name| match name.trim_end_matches('s') {
        "m" | "metre" | "meter" => Some(1.0),
        "km" | "kilometre" | "kilometer" => Some(1000.0),
        other => ["ft", "foot", "feet"].iter().any(|foot| other.contains(foot)).then_some(0.3048),
    });
    let [scale, offset] =
        ["scale", "offset"].map(|role| item(role).and_then(|text| text.parse::<f32>().ok()));
    let (factor, offset) =
        (scale.unwrap_or(1.0) * unit.unwrap_or(1.0), offset.unwrap_or(0.0) * unit.unwrap_or(1.0));
    // An offset as large as a planet is its radius, which heights count from.
    let offset = if offset.abs() < 100_000.0 { offset } else { 0.0 };
    Some([factor, offset])
        .filter(|&found| factor.is_normal() && (unit.is_some() || found != [1.0, 0.0]))
}
