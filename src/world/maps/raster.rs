//! The numbers in a file, whatever its format, before they mean anything.

use crate::Result;
use rayon::prelude::*;
use std::sync::Arc;

/// Enough for NASA's Blue Marble at 21600 x 10800.
pub const MAX_PIXELS: u64 = 1 << 28;

pub fn check_size([width, height]: [u64; 2]) -> Result<()> {
    if (1..=MAX_PIXELS).contains(&width.saturating_mul(height)) {
        return Ok(());
    }
    Err(format!("it is {width}x{height}, and a map may have up to {MAX_PIXELS} pixels").into())
}

/// How a value is stored, and in how many bits.
#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Unsigned(u8),
    Signed(u8),
    Float(u8),
}

impl Number {
    /// The types that a file with no header may have.
    pub const NAMES: [(&str, Self); 4] = [
        ("u8", Self::Unsigned(8)),
        ("u16", Self::Unsigned(16)),
        ("i16", Self::Signed(16)),
        ("f32", Self::Float(32)),
    ];

    pub fn named(word: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(name, _)| *name == word).map(|&(_, number)| number)
    }

    pub fn bits(self) -> u8 {
        let (Self::Unsigned(bits) | Self::Signed(bits) | Self::Float(bits)) = self;
        bits
    }

    /// The value of white, and of full opacity.
    pub fn full(self) -> f32 {
        match self {
            Self::Unsigned(bits) | Self::Signed(bits) if bits <= 16 => ((1u32 << bits) - 1) as f32,
            _ => 1.0,
        }
    }
}

impl std::fmt::Display for Number {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Unsigned(bits) => write!(formatter, "{bits} bits"),
            Self::Signed(bits) => write!(formatter, "{bits} bits signed"),
            Self::Float(bits) => write!(formatter, "{bits} bits float"),
        }
    }
}

type ReadRow = dyn Fn(usize, &mut [f32]) + Send + Sync;

/// One number for each pixel.
#[derive(Clone)]
pub struct Channel {
    pub name: String,
    pub number: Number,
    /// Fills a row with its values. Going row by row spares a large map a second copy as floats.
    pub read_row: Arc<ReadRow>,
}

impl Channel {
    /// The channels in an array that has all the samples of one pixel, then of the next.
    pub fn unpack<T: Copy + Send + Sync + 'static>(
        samples: Vec<T>,
        value: impl Fn(T) -> f32 + Copy + Send + Sync + 'static,
        number: Number,
        names: &[impl AsRef<str>],
    ) -> Vec<Self> {
        let (samples, count) = (Arc::new(samples), names.len());
        let channel = |(index, name): (usize, &_)| {
            let (samples, name) = (samples.clone(), AsRef::<str>::as_ref(name).to_owned());
            let read_row = move |y: usize, row: &mut [f32]| {
                let first = y * row.len();
                if count == 1 {
                    row.iter_mut()
                        .zip(&samples[first..])
                        .for_each(|(out, &sample)| *out = value(sample));
                } else {
                    let pixels = samples[first * count..].chunks_exact(count);
                    row.iter_mut().zip(pixels).for_each(|(out, pixel)| *out = value(pixel[index]));
                }
            };
            Self { name, number, read_row: Arc::new(read_row) }
        };
        names.iter().enumerate().map(channel).collect()
    }

    pub fn row(&self, y: usize, width: usize) -> Vec<f32> {
        let mut row = vec![0.0; width];
        (self.read_row)(y, &mut row);
        row
    }
}

/// Where a file's pixels lie in the whole world map.
#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    pub world: [u64; 2],
    /// Where the top left pixel goes. Columns beyond an edge come round on the other side.
    pub corner: [i64; 2],
    pub is_upside_down: bool,
}

impl Placement {
    /// For a file of this size that covers the world.
    pub fn whole(size: [usize; 2]) -> Self {
        Self { world: size.map(|side| side as u64), corner: [0; 2], is_upside_down: false }
    }

    /// The world map, from so many rows of a file. What they leave out is zero.
    pub fn fill<T: bytemuck::Pod + Send>(
        self,
        rows: usize,
        row: impl Fn(usize) -> Vec<T> + Sync,
    ) -> Result<Vec<T>> {
        check_size(self.world)?;
        let [width, height] = self.world.map(|side| side as usize);
        let mut world = bytemuck::try_zeroed_vec(width * height)
            .map_err(|()| "out of memory: scale the map down")?;
        world.par_chunks_mut(width).enumerate().for_each(|(y, world_row)| {
            let Some(y) = usize::try_from(y as i64 - self.corner[1]).ok().filter(|&y| y < rows)
            else {
                return;
            };
            let row = row(if self.is_upside_down { rows - 1 - y } else { y });
            // A row that is wider than the world loses what lies outside it.
            let first = row.len().saturating_sub(width).min((-self.corner[0]).max(0) as usize);
            world_row.iter_mut().zip(&row[first..]).for_each(|(place, value)| *place = *value);
            world_row
                .rotate_right((self.corner[0] + first as i64).rem_euclid(width as i64) as usize);
        });
        Ok(world)
    }
}

/// Some channels of one size. What its format cannot say is left at the default.
#[derive(Default)]
pub struct Raster {
    pub size: [usize; 2],
    pub channels: Vec<Channel>,
    /// The value that marks a hole.
    pub no_data: Option<f32>,
    /// Whether it marks holes in a way that could not be read.
    pub has_unread_mask: bool,
    /// A factor and an offset that turn values into metres.
    pub to_metres: Option<[f32; 2]>,
    /// With none, it covers the world.
    pub placement: Option<Placement>,
    /// Whether it says where on a planet it lies, as a survey's data does and a painting does not.
    pub is_survey: bool,
    /// Something that the user should know about how it was read.
    pub note: Option<String>,
}

impl Raster {
    /// The channel of this name. `R` is as good as `red`, and `Y` as `grey`.
    pub fn channel(&self, name: &str) -> Option<&Channel> {
        let short = |name: &str| match name.to_lowercase().as_str() {
            "grey" | "gray" => "y".into(),
            long @ ("red" | "green" | "blue" | "alpha") => long[..1].to_owned(),
            other => other.to_owned(),
        };
        let exact = self.channels.iter().find(|channel| channel.name == name);
        exact.or_else(|| self.channels.iter().find(|channel| short(&channel.name) == short(name)))
    }
}
