//! From a file's numbers to heights: which channel, on what scale, and with which holes.
//! What is ambiguous is refused, with the words that would settle it.

use super::{exr, picture, raw, tiff};
use crate::Result;
use crate::noise::Sample;
use crate::world::maps::map::{Decoded, Pixels};
use crate::world::maps::raster::{Channel, Number, Placement, Raster};
use crate::world::maps::request::METRES;
use crate::world::maps::request::MapRequest;
use crate::world::maps::sea;
use image::ImageFormat;
use rayon::prelude::*;
use std::sync::Arc;

/// Surveys mark holes with these, and do not always say so.
const USUAL_HOLES: [f32; 4] = [-9999.0, -32767.0, -32768.0, -99999.0];
/// No planet has a higher mountain, in metres.
const HIGHEST_PEAK: f32 = 30_000.0;
/// Floats that reach this are metres.
const LOWEST_PEAK: f32 = 100.0;

pub(super) fn read(request: &MapRequest) -> Result<Decoded> {
    let format = if raw::is_meant(request) { None } else { picture::format_of(&request.path)? };
    let raster = decode(request, format)?;
    if raster.has_unread_mask && !request.layout.is_opaque {
        return Err(format!(
            "it marks its holes with a mask, which cannot be read. `gdalwarp -dstnodata -9999` turns that \
             into a value, and {} ignores it",
            request.retyped_with("opaque")
        )
        .into());
    }
    let values = Elevation::choose(&raster, request)?;
    let tally = values.tally();
    if tally.count == 0 {
        let advice = values
            .alpha
            .map(|_| format!(": to ignore that, type {}", request.retyped_with("opaque")));
        return Err(format!(
            "all of it is transparent, or marked as no data{}",
            advice.unwrap_or_default()
        )
        .into());
    }
    let range = match request.layout.range {
        Some(range) => range,
        None => usual_range(&values, &tally, format).ok_or_else(|| {
            let (low, high) = (tally.lowest, tally.highest);
            let doubt = raster.note.as_ref().map_or(String::new(), |note| format!("{note}. Otherwise "));
            format!(
                "{doubt}its values run from {low} to {high}, which could be in any unit. Type {}, or say which \
                 values are the heights -1 and 1, as in {}; kilometres are -10..10",
                request.retyped_with("metres"),
                request.retyped_with(&around_zero(&tally))
            )
        })?,
    };
    let whole = Placement::whole(raster.size);
    let placement = raster.placement.unwrap_or(whole);
    let heights = placement.fill(raster.size[1], |y| values.heights(y, range))?;
    let has_holes = tally.count < heights.len() as u64;
    // Plain heights may be an export of a picture, so without holes they are judged as one.
    let flat_sea = sea::find(&heights, range[0] < 0.0 && (has_holes || range != [-1.0, 1.0]));

    let [width, height] = raster.size;
    let (Channel { name, number, .. }, unit) =
        (&values.channel, if range == [-METRES, METRES] { " m" } else { "" });
    let [low, high] = [tally.lowest, tally.highest].map(|value| height_of(value, range));
    let holes = 1.0 - tally.count as f32 / heights.len() as f32;
    let notes = [
        Some(format!(
            "{width}x{height}, {number}, channel {name}, {} to {}{unit}, as heights {low:.2} to {high:.2}",
            short(tally.lowest),
            short(tally.highest)
        )),
        (placement != whole)
            .then(|| format!("placed in a world of {}x{}", placement.world[0], placement.world[1])),
        raster.note.clone(),
        has_holes.then(|| format!("{:.1}% has no data, and lies lowest", 100.0 * holes)),
        cut_off(&tally, range),
        flat_sea.map(|sea| format!("it is land alone, so `sea auto` is {:.3}", sea.level)),
        (flat_sea.is_none() && low >= 0.0 && !has_holes && range == [-1.0, 1.0])
            .then(|| "all of it is land: add `0..1` if 0 is the deepest sea".into()),
        (flat_sea.is_none() && high < 0.0)
            .then(|| "all of it is below 0: set `sea` to the height of its coasts".into()),
    ];
    let summary = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
    Ok(Decoded {
        size: placement.world.map(|side| side as u32),
        pixels: Pixels::Heights(heights),
        summary,
        flat_sea,
    })
}

fn decode(request: &MapRequest, format: Option<ImageFormat>) -> Result<Raster> {
    let (path, layout) = (&request.path, &request.layout);
    if format.is_some() && (layout.is_big_endian || layout.size.is_some()) {
        return Err("it has a header, so it takes no size and no `big`".into());
    }
    match format {
        None if raw::is_meant(request) => raw::raster(request),
        None => Err(format!(
            "it is not a {}. `gdal_translate` turns NetCDF and other surveys into TIFF. If it has no header, {}",
            picture::FORMATS,
            raw::advice(request)
        )
        .into()),
        Some(ImageFormat::OpenExr) if layout.as_format_1 => {
            let count = exr::headers(path)?.first().map_or(0, |layer| layer.channels.list.len());
            let Raster { size, channels, .. } = exr::raster(path)?;
            let last_of_first_layer = channels.into_iter().take(count).next_back();
            Ok(Raster { size, channels: Vec::from_iter(last_of_first_layer), ..Raster::default() })
        }
        Some(format @ (ImageFormat::Png | ImageFormat::Jpeg)) if layout.as_format_1 => Ok(picture::raster(picture::decode(path, format)?.0.into_luma16().into())),
        Some(ImageFormat::OpenExr) => exr::raster(path),
        Some(ImageFormat::Tiff) => tiff::raster(path),
        Some(format) => Ok(picture::raster(picture::decode(path, format)?.0)),
    }
}

/// The channel that holds the elevation, and what makes holes in it.
struct Elevation<'a> {
    raster: &'a Raster,
    channel: Channel,
    alpha: Option<&'a Channel>,
}

impl<'a> Elevation<'a> {
    fn choose(raster: &'a Raster, request: &MapRequest) -> Result<Self> {
        let alpha = raster.channel("alpha").filter(|_| raster.channels.len() > 1);
        let is_alpha = |channel: &Channel| alpha.is_some_and(|alpha| alpha.name == channel.name);
        let others: Vec<_> = raster.channels.iter().filter(|channel| !is_alpha(channel)).collect();
        let colours = ["red", "green", "blue"].map(|name| raster.channel(name));
        let colours = if let [Some(red), Some(green), Some(blue)] = colours {
            Some([red, green, blue])
        } else {
            None
        };
        let names: Vec<_> = raster
            .channels
            .iter()
            .map(|channel| &*channel.name)
            .chain(colours.map(|_| "brightness"))
            .collect();
        let ask = |problem: &str| {
            let example = crate::console::quote(others.first().map_or("", |channel| &channel.name));
            let retyped =
                MapRequest { layout_words: Vec::new(), ..request.clone() }.retyped_with(&example);
            format!(
                "{problem}. If one channel holds the heights, name it, as in {retyped}. It has: {}",
                names.join(", ")
            )
        };
        let by_letter = ["Y", "R"]
            .iter()
            .find_map(|letter| others.iter().find(|channel| channel.name == *letter));
        let obvious = by_letter.or(others.first().filter(|_| others.len() == 1));

        let channel = match (request.layout.channel.as_deref(), colours) {
            (Some(name), _) if let Some(channel) = raster.channel(name) => channel.clone(),
            (Some(name), Some(colours)) if name.eq_ignore_ascii_case("brightness") => {
                brightness(colours)
            }
            (Some(name), _) => return Err(ask(&format!("it has no channel `{name}`")).into()),
            (None, _) if let Some(&channel) = obvious => channel.clone(),
            (None, Some(colours)) if is_grey(colours, alpha, raster.size) => {
                Channel { name: "grey".into(), ..brightness(colours) }
            }
            (None, Some(_)) => {
                return Err(ask(
                    "it is not grey, and colours are not heights: `texture` shows those",
                )
                .into());
            }
            (None, None) => return Err(ask("it has several channels").into()),
        };
        let alpha = alpha.filter(|_| !request.layout.is_opaque && !is_alpha(&channel));
        Ok(Self { raster, channel, alpha })
    }

    /// The values of a row, with NaN for each hole.
    fn row(&self, y: usize) -> Vec<f32> {
        let (width, no_data) = (self.raster.size[0], self.raster.no_data.unwrap_or(f32::NAN));
        let [scale, offset] = self.raster.to_metres.unwrap_or([1.0, 0.0]);
        let mut row = self.channel.row(y, width);
        for value in &mut row {
            let is_usual = USUAL_HOLES.iter().fold(false, |found, hole| found | (hole == value));
            let is_hole = is_usual | (*value == no_data) | (value.abs() > 1e20);
            *value = if is_hole { f32::NAN } else { *value * scale + offset };
        }
        if let Some(alpha) = self.alpha {
            let half = alpha.number.full() / 2.0;
            for (value, opacity) in row.iter_mut().zip(alpha.row(y, width)) {
                *value = if opacity < half { f32::NAN } else { *value };
            }
        }
        row
    }

    fn tally(&self) -> Tally {
        let of_row = |y| Tally::of(&self.row(y));
        (0..self.raster.size[1]).into_par_iter().map(of_row).reduce(|| Tally::NONE, Tally::join)
    }

    /// The heights of a row. Holes get the lowest.
    fn heights(&self, y: usize, range: [f32; 2]) -> Vec<u16> {
        let store = |height: f32| {
            if height.is_nan() { 0 } else { u16::from_height(height.clamp(-1.0, 1.0)) }
        };
        self.row(y).into_iter().map(|value| store(height_of(value, range))).collect()
    }
}

fn brightness(colours: [&Channel; 3]) -> Channel {
    let (number, colours) = (colours[0].number, colours.map(Channel::clone));
    let read_row = move |y, row: &mut [f32]| {
        let [red, green, blue] = colours.each_ref().map(|channel| channel.row(y, row.len()));
        for (value, ((red, green), blue)) in
            row.iter_mut().zip(red.into_iter().zip(green).zip(blue))
        {
            // The shares of sRGB, written so that a grey keeps its exact value.
            *value = green + 0.2126 * (red - green) + 0.0722 * (blue - green);
        }
    };
    Channel { name: "brightness".into(), number, read_row: Arc::new(read_row) }
}

/// Lossy compression tints a grey picture a little, so a few slight colours pass.
fn is_grey(colours: [&Channel; 3], alpha: Option<&Channel>, [width, height]: [usize; 2]) -> bool {
    let mut pixels = Vec::new();
    for y in (0..height).step_by(height / 256 + 1) {
        let [red, green, blue] = colours.map(|channel| channel.row(y, width));
        let opacity = alpha.map(|alpha| alpha.row(y, width));
        let seen = (0..width)
            .step_by(width / 1024 + 1)
            .filter(|&x| opacity.as_ref().is_none_or(|row| row[x] > 0.0));
        pixels.extend(
            seen.map(|x| (red[x].min(green[x]).min(blue[x]), red[x].max(green[x]).max(blue[x]))),
        );
    }
    let (darkest, brightest) =
        pixels.iter().fold((f32::MAX, f32::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)));
    let tinted = pixels.iter().filter(|(low, high)| high - low > 0.04 * (brightest - darkest));
    tinted.count() <= pixels.len() / 200
}

/// What the values are like, holes aside.
#[derive(Clone, Copy)]
struct Tally {
    lowest: f32,
    highest: f32,
    count: u64,
    // A few stray pixels must not decide the scale, so these count how many lie where.
    beyond_one: u64,
    within_one: u64,
    negative: u64,
}

impl Tally {
    const NONE: Self = Self {
        lowest: f32::MAX,
        highest: f32::MIN,
        count: 0,
        beyond_one: 0,
        within_one: 0,
        negative: 0,
    };

    fn of(values: &[f32]) -> Self {
        // Eight extremes side by side become vector instructions. No comparison with a hole is true.
        let (mut lowest, mut highest) = ([f32::MAX; 8], [f32::MIN; 8]);
        for eight in values.chunks(8) {
            for ((lowest, highest), &value) in lowest.iter_mut().zip(&mut highest).zip(eight) {
                *lowest = if value < *lowest { value } else { *lowest };
                *highest = if value > *highest { value } else { *highest };
            }
        }
        let count = |test: fn(&&f32) -> bool| values.iter().filter(test).count() as u64;
        Self {
            lowest: lowest.into_iter().fold(f32::MAX, f32::min),
            highest: highest.into_iter().fold(f32::MIN, f32::max),
            count: count(|value| !value.is_nan()),
            beyond_one: count(|value| value.abs() > 1.0),
            within_one: count(|value| value.abs() <= 1.0 && **value != 0.0),
            negative: count(|value| **value < -1e-3),
        }
    }

    fn join(self, other: Self) -> Self {
        Self {
            lowest: self.lowest.min(other.lowest),
            highest: self.highest.max(other.highest),
            count: self.count + other.count,
            beyond_one: self.beyond_one + other.beyond_one,
            within_one: self.within_one + other.within_one,
            negative: self.negative + other.negative,
        }
    }

    fn peak(&self) -> f32 {
        self.highest.max(-self.lowest)
    }
}

/// The values that stand for the heights -1 and 1, if the numbers leave no doubt.
fn usual_range(values: &Elevation, tally: &Tally, format: Option<ImageFormat>) -> Option<[f32; 2]> {
    let (raster, number, peak) = (values.raster, values.channel.number, tally.peak());
    let metres = (peak <= HIGHEST_PEAK).then_some([-METRES, METRES]);
    match number {
        _ if raster.to_metres.is_some() => metres,
        Number::Unsigned(16) if raster.is_survey && peak <= METRES => metres,
        Number::Unsigned(..=16) => Some([0.0, number.full()]),
        Number::Unsigned(_) | Number::Signed(_) => metres,
        // Filtering overshoots a little, and leaves a stray pixel here and there.
        Number::Float(_) if peak > 1.1 && tally.beyond_one > tally.within_one / 100 => {
            metres.filter(|_| peak >= LOWEST_PEAK)
        }
        // EXR is how heights themselves are exported. Elsewhere 0 is black, and 1 is white.
        Number::Float(_)
            if tally.negative > tally.count / 500 || format == Some(ImageFormat::OpenExr) =>
        {
            Some([-1.0, 1.0])
        }
        Number::Float(_) => Some([0.0, 1.0]),
    }
}

fn height_of(value: f32, [low, high]: [f32; 2]) -> f32 {
    (value - low.midpoint(high)) * (2.0 / (high - low))
}

/// Says if some of the map lies beyond the heights that there are.
fn cut_off(tally: &Tally, range: [f32; 2]) -> Option<String> {
    let reach = height_of(tally.lowest, range).abs().max(height_of(tally.highest, range).abs());
    let advice = if reach > 1.1 && range == [-METRES, METRES] {
        format!(": add `{}` to keep it", around_zero(tally))
    } else {
        String::new()
    };
    (reach > 1.0001).then(|| format!("what lies beyond -1 and 1 is clamped{advice}"))
}

/// A range that holds every value, and keeps the sea at zero if there are depths.
fn around_zero(tally: &Tally) -> String {
    let peak = tally.peak();
    let low = if tally.lowest < 0.0 || peak <= HIGHEST_PEAK && peak > METRES {
        -peak
    } else {
        tally.lowest
    };
    format!("{low}..{peak}")
}

/// A value with no more digits than a reader needs.
fn short(value: f32) -> f32 {
    if value.abs() >= LOWEST_PEAK { value.round() } else { (value * 1e4).round() / 1e4 }
}
