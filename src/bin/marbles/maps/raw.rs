//! Files of bare numbers, with no header.

use super::raster::{Channel, Number, Raster};
use super::{MapRequest, check_size};
use framework::Result;

/// The endings that say what the numbers are, and whether the high byte comes first.
const ENDINGS: [(&str, Number, bool); 4] = [
    ("r8", Number::Unsigned(8), false),
    ("r16", Number::Unsigned(16), false),
    ("r32", Number::Float(32), false),
    ("hgt", Number::Signed(16), true),
];

/// Whether the user or the file's name says that it has no header.
pub fn is_meant(request: &MapRequest) -> bool {
    let ending = request.ending();
    request.layout.number.is_some()
        || ending == "raw"
        || ENDINGS.iter().any(|known| known.0 == ending)
}

/// What to type for a file that does not say what it holds.
pub fn advice(request: &MapRequest) -> String {
    format!(
        "give its layout, as in {}: u8, u16, i16 or f32, then big if the high byte comes first, and WxH \
         unless it is square or twice as wide as it is high",
        request.retyped_with("u16")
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
    check_size(size, 2 * each as usize)?;

    let (bytes, name) = (std::fs::read(&request.path)?, ["grey"]);
    if bytes.len() as u64 != length {
        return Err("it is still being written".into());
    }
    if ending == "r16" && by_ending.is_some() && !is_big && is_smoother_swapped(bytes.as_chunks().0)
    {
        let (big, little) = (request.retyped_with("u16 big"), request.retyped_with("u16"));
        return Err(
            format!("its high bytes seem to come first: type {big}, or else {little}").into()
        );
    }
    macro_rules! unpack {
        ($type:ty) => {{
            let read = move |bytes| {
                f32::from(if is_big {
                    <$type>::from_be_bytes(bytes)
                } else {
                    <$type>::from_le_bytes(bytes)
                })
            };
            Channel::unpack(bytes.as_chunks().0.to_vec(), read, number, &name)
        }};
    }
    let channels = match number {
        Number::Unsigned(8) => unpack!(u8),
        Number::Unsigned(_) => unpack!(u16),
        Number::Signed(_) => unpack!(i16),
        Number::Float(_) => unpack!(f32),
    };
    Ok(Raster { size: size.map(|side| side as usize), channels, ..Raster::default() })
}

/// About so many values, as a world map, as one that repeats its edges, and as a square.
fn usual_sizes(values: u64) -> Vec<[u64; 2]> {
    let (height, side) = ((values / 2).isqrt(), values.isqrt());
    let mut sizes = vec![[2 * height, height], [2 * height + 1, height + 1], [side, side]];
    sizes.dedup();
    sizes
}

/// Ground changes little from one sample to the next, and with its bytes the wrong way round it is noise.
fn is_smoother_swapped(samples: &[[u8; 2]]) -> bool {
    let roughness = |read: fn([u8; 2]) -> u16| -> u64 {
        let pairs = samples.windows(2).step_by(samples.len() / 10_000 + 1);
        pairs.map(|pair| u64::from(read(pair[0]).abs_diff(read(pair[1])))).sum()
    };
    samples.len() >= 256 && roughness(u16::from_le_bytes) > 3 * roughness(u16::from_be_bytes)
}
