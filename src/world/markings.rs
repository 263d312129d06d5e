//! What a planet has beside its heights: its clouds, the climate that picks its colours, and its rivers.

use super::chart::Chart;
use super::ground::Ground;
use super::kinds::{Plot, Surface, clouds};
use super::water::{Climate, Field};
use crate::geometry::Grid;
use crate::noise::{Directions, Landscape, SimdLevel};

/// The °C that a warmth of 0 and of 1 stand for. `palette.glsl` has the same.
const WARMTHS: [f32; 2] = [-20.0, 45.0];

/// All that they depend on, but for the seed.
#[derive(Clone, PartialEq)]
pub struct Markings {
    /// The kind whose own climate it has.
    pub surface: Option<Surface>,
    pub has_clouds: bool,
    /// The ground that its weather comes from, and the width of the weather's map.
    pub weather: Option<(Ground, u32)>,
    /// The ground that its rivers come from.
    pub rivers: Option<Ground>,
    /// A chart of that ground, which is then all that the markings hold.
    pub chart: Option<(Chart, Ground)>,
    /// If not, a chart leaves out the basins, which take long.
    pub is_near: bool,
    pub landscape: Landscape,
    pub simd: SimdLevel,
}

/// A map of markings.
pub struct MarkingMap {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 4]>,
}

impl Markings {
    /// The cloud, the climate, the warmth at sea level and the water at each point.
    pub fn at(&self, grid: &Grid, seed: u64) -> Vec<[u8; 4]> {
        if let Some((chart, ground)) = &self.chart {
            return chart.paint(ground, grid, seed, self.is_near);
        }
        let weather = self.weather.as_ref().map(|(ground, width)| ground.weather(seed, *width));
        let fields = weather.map(|all| [all.field(Climate::moisture), all.field(Climate::warmth)]);
        let drainage = self.rivers.as_ref().map(|ground| ground.drainage(seed));

        let mut pixels = vec![[0; 4]; grid.count()];
        grid.in_bands(&mut pixels, |band, pixels| {
            let plot = Plot::new(&band, seed, self.landscape, self.simd);
            let own_climate =
                || self.surface.and_then(Surface::climate).map(|climate| climate(&plot));
            let [climate, warmth] = fields.as_ref().map_or_else(
                || [own_climate(), None],
                |fields| plants(&plot, &band, fields).map(Some),
            );
            let water = drainage.as_ref().map(|all| all.water(&band, false));
            let layers = [self.has_clouds.then(|| clouds(&plot)), climate, warmth, water];
            self.simd.run(
                #[inline(always)]
                || layers.iter().zip(0..).for_each(|(layer, channel)| pack(layer, channel, pixels)),
            );
        });
        pixels
    }

    /// A map of this width, and each of its mipmaps.
    pub fn maps(&self, width: u32, seed: u64) -> Vec<MarkingMap> {
        let full = MarkingMap {
            size: [width, width / 2],
            pixels: self.at(&Grid::map(width, 0..width as i32 / 2), seed),
        };
        std::iter::successors(Some(full), MarkingMap::halved).collect()
    }
}

/// The row of the palette that the rain allows, and the warmth. Noise frays the borders between climates.
fn plants(plot: &Plot, grid: &Grid, [moisture, warmth]: &[Field; 2]) -> [Vec<f32>; 2] {
    const BARREN: f32 = 0.1;
    const FOREST_ROW: f32 = 0.56;
    let noise = plot.noise(&plot.points, 10, [3.5, 500.0], 0.68);
    let (mut moisture, mut warmth) = (moisture.on(grid), warmth.on(grid));
    for ((moisture, warmth), noise) in moisture.iter_mut().zip(&mut warmth).zip(noise) {
        *moisture = 0.7 * (*moisture - BARREN + 0.45 * noise).clamp(0.0, FOREST_ROW / 0.7);
        *warmth = (*warmth - 8.0 * noise - WARMTHS[0]) / (WARMTHS[1] - WARMTHS[0]);
    }
    [moisture, warmth]
}

/// Puts values from 0 to 1 into one channel, which must be empty.
#[inline(always)]
fn pack(values: &Option<Vec<f32>>, channel: u32, pixels: &mut [[u8; 4]]) {
    for (pixel, value) in pixels.iter_mut().zip(values.as_deref().unwrap_or_default()) {
        // Floats near 2^23 are whole numbers, so adding it rounds, and leaves the byte in the low bits.
        let byte = (255.0 * value.clamp(0.0, 1.0) + 8_388_608.0).to_bits() & 255;
        *pixel = (u32::from_le_bytes(*pixel) | byte << (8 * channel)).to_le_bytes();
    }
}

impl MarkingMap {
    fn halved(&self) -> Option<Self> {
        let ([width, height], size) =
            (self.size.map(|side| side as usize), self.size.map(|side| (side / 2).max(1)));
        let mut pixels = Vec::with_capacity(self.pixels.len() / 4);
        for y in 0..size[1] as usize {
            let [above, below] = [2 * y, (2 * y + 1).min(height - 1)]
                .map(|row| self.pixels[row * width..][..width].as_chunks::<2>().0);
            pixels.extend(above.iter().zip(below).map(|(&[a, b], &[c, d])| mean([a, b, c, d])));
        }
        (width > 1).then_some(Self { size, pixels })
    }
}

/// Of each channel. Every other byte is summed at once, with the byte between as room for the carry.
#[inline(always)]
fn mean(pixels: [[u8; 4]; 4]) -> [u8; 4] {
    const EVEN: u32 = 0x00FF_00FF;
    let [a, b, c, d] = pixels.map(u32::from_le_bytes);
    let half = |by: u32| {
        ((a >> by & EVEN) + (b >> by & EVEN) + (c >> by & EVEN) + (d >> by & EVEN) + 0x0002_0002)
            >> 2
            & EVEN
    };
    (half(0) | half(8) << 8).to_le_bytes()
}
