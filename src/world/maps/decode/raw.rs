//! Files of bare numbers, with no header.

use crate::Result;
use crate::world::maps::raster::{Channel, Number, Raster, check_size};
use crate::world::maps::request::MapRequest;
use std::io::{Read, Seek, SeekFrom};

/// The endings that say what the numbers are, and whether the high byte comes first.
const ENDINGS: [(&str, Number, bool); 4] = [
    ("r8", Number::Unsigned(8), false),
    ("r16", Number::Unsigned(16), false),
    ("r32", Number::Float(32), false),
    ("hgt", Number::Signed(16), true),
];

/// A roughness above this is not ground.
const NOISE: f32 = 0.5;

/// Whether the user or the file's name says that it has no header.
pub fn is_meant(request: &MapRequest) -> bool {
    let ending = request.ending();
    request.layout.number.is_some()
        || ending == "raw"
        || ENDINGS.iter().any(|known| known.0 == ending)
}

/// What to type for a file that does not say what it holds.
pub fn advice(request: &MapRequest) -> String {
    let likeliest = middle_of(request).ok().and_then(|bytes| likeliest_layout(&bytes));
    format!(
        "give its layout, as in {}: u8, u16, i16 or f32, then big if the high byte comes first, and WxH \
         unless it is square or twice as wide as it is high",
        request.retyped_with(&likeliest.map_or("u16".into(), |(words, _)| words))
    )
}

pub fn raster(request: &MapRequest) -> Result<Raster> {
    let (layout, ending) = (&request.layout, request.ending());
    let by_ending =
        ENDINGS.iter().find(|known| known.0 == ending).filter(|_| layout.number.is_none());
    let number = layout.number.or(by_ending.map(|known| known.1));
    let number = number
        .ok_or_else(|| format!("it has no header to say what it holds: {}", advice(request)))?;
    let is_big = layout.is_big_endian || by_ending.is_some_and(|known| known.2);

    let (length, each) = (request.path.metadata()?.len(), u64::from(number.bits() / 8));
    let fits =
        |&[width, height]: &[u64; 2]| width.saturating_mul(height).saturating_mul(each) == length;
    let sizes: Vec<_> = layout.size.map_or_else(|| usual_sizes(length / each), |size| vec![size]);
    let [size] = sizes.into_iter().filter(fits).collect::<Vec<_>>()[..] else {
        return Err(match layout.size {
            Some([width, height]) => {
                format!("it has {length} bytes, which are not {width}x{height} values of {number}")
            }
            None => format!(
                "its {length} bytes give no one size at {number}: add the size, as in {}",
                request.retyped_with("WxH")
            ),
        }
        .into());
    };
    check_size(size)?;

    let bytes = std::fs::read(&request.path)?;
    if bytes.len() as u64 != length {
        return Err("it is still being written".into());
    }
    let middle = middle_of(request)?;
    let own = roughness(middle.clone(), number, is_big);
    let better = likeliest_layout(&middle).filter(|&(_, least)| own > NOISE && least < own / 3.0);
    let note = better
        .map(|(words, _)| format!("read so it is noise, and its layout seems to be `{words}`"));
    if let (Some(note), Some(_)) = (&note, by_ending) {
        return Err(format!("{note}: {}", advice(request)).into());
    }
    let (size, channels) = (size.map(|side| side as usize), unpack(bytes, number, is_big));
    Ok(Raster { size, channels, note, ..Raster::default() })
}

fn unpack(bytes: Vec<u8>, number: Number, is_big: bool) -> Vec<Channel> {
    macro_rules! of {
        ($type:ty) => {{
            let read = move |bytes| {
                f32::from(if is_big {
                    <$type>::from_be_bytes(bytes)
                } else {
                    <$type>::from_le_bytes(bytes)
                })
            };
            Channel::unpack(bytes.as_chunks().0.to_vec(), read, number, &["grey"])
        }};
    }
    match number {
        Number::Unsigned(8) => of!(u8),
        Number::Unsigned(_) => of!(u16),
        Number::Signed(_) => of!(i16),
        Number::Float(_) => of!(f32),
    }
}

/// About so many values, as a world map, as one that repeats its edges, and as a square.
fn usual_sizes(values: u64) -> Vec<[u64; 2]> {
    let (height, side) = ((values / 2).isqrt(), values.isqrt());
    let mut sizes = vec![[2 * height, height], [2 * height + 1, height + 1], [side, side]];
    sizes.dedup();
    sizes
}

/// Some bytes from around the equator, since the poles are often flat.
fn middle_of(request: &MapRequest) -> std::io::Result<Vec<u8>> {
    const BYTES: u64 = 1 << 16;
    let (mut file, mut bytes) = (std::fs::File::open(&request.path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(BYTES) / 8 * 4))?;
    file.take(BYTES).read_to_end(&mut bytes).map(|_| bytes)
}

/// Ground changes little from one sample to the next, and misread it is noise. So this gives the
/// words of the layout that is least rough, and its roughness.
fn likeliest_layout(bytes: &[u8]) -> Option<(String, f32)> {
    let layouts = Number::NAMES.iter().flat_map(|&(name, number)| {
        [(name.into(), number, false), (format!("{name} big"), number, true)]
    });
    let judged =
        layouts.map(|(words, number, is_big)| (words, roughness(bytes.into(), number, is_big)));
    judged.filter(|_| bytes.len() >= 512).min_by(|a, b| a.1.total_cmp(&b.1))
}

/// The mean step between neighbours, over the mean step between far samples. Noise has 1.
fn roughness(bytes: Vec<u8>, number: Number, is_big: bool) -> f32 {
    let count = bytes.len() / usize::from(number.bits() / 8);
    let values = unpack(bytes, number, is_big)[0].row(0, count);
    let steps = |apart: usize| {
        values
            .iter()
            .zip(values.iter().cycle().skip(apart))
            .map(|(a, b)| (a - b).abs())
            .sum::<f32>()
    };
    let is_absurd = match number {
        Number::Float(_) => {
            values.iter().any(|value| *value != 0.0 && !(1e-12..1e9).contains(&value.abs()))
        }
        // With the sign misread, a coast jumps from one end of the range to the other.
        _ => values.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 64_000.0).count() > 2,
    };
    // Neither may be a whole number of rows.
    let ratio = 2.0 * steps(1) / (steps(count / 3 + 7) + steps(count / 7 + 29));
    if is_absurd || ratio.is_nan() { 1.0 } else { ratio }
}
