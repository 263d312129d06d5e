//! The worker's side of an export. Maps are sampled from the terrain a band of rows at a time,
//! so even the largest takes little memory.

use super::destination::FileKind;
use super::exr::write_exr;
use super::glb::{Material, write_glb};
use super::png::{PngFormat, write_marked_png};
use super::raw::write_raw;
use super::request::{HeightFormat, Product, Request};
use crate::Result;
use crate::files::Output;
use crate::geometry::{Grid, Relief, normal_map};
use crate::job::{Outbox, Progress};
use crate::noise::{Directions, Sample};
use crate::planet::{Layer, Tile};
use crate::world::{Chart, Spec};
use std::io::Write;
use std::ops::Range;
use std::sync::mpsc::{IntoIter, Sender, channel, sync_channel};

const BAND_PIXELS: u32 = 1 << 19;
const TILE_SIDE: u32 = 1024;

/// What the worker tells the render thread.
pub(super) enum Message {
    /// A tile to paint, and where to send its pixels.
    Paint(Tile, Layer, Sender<Vec<u8>>),
    /// The file is whole. This is what to tell the user.
    Written(String),
}

pub(super) struct Writer<'a> {
    pub request: &'a Request,
    pub progress: &'a Progress,
    pub outbox: &'a Outbox<Message>,
}

impl Writer<'_> {
    pub fn write(&self, file: &mut dyn Output) -> Result<()> {
        let (size, text) = (self.size(), &self.request.scene_text);
        self.progress.set_total(size[1] as usize);
        self.progress.check()?;
        match self.request.product {
            Product::Mesh => self.mesh(file),
            Product::Colour => {
                self.png(file, PngFormat::Rgb8, text, |rows| self.paint(rows, Layer::Colour))
            }
            Product::Water => self.png(file, PngFormat::Grey8, text, |rows| Ok(self.water(rows))),
            Product::Chart(chart) => {
                self.png(file, PngFormat::Rgb8, text, |rows| Ok(self.chart(rows, chart)))
            }
            Product::Normal => {
                self.png(file, PngFormat::Rgb8, text, |rows| Ok(self.normals(rows, None)))
            }
            Product::Height(HeightFormat::Png) => self.png(file, PngFormat::Grey16, text, |rows| {
                let heights = self.band::<u16>(rows);
                Ok(heights.into_iter().map(u16::to_be_bytes).collect::<Vec<_>>().into_flattened())
            }),
            Product::Height(HeightFormat::Raw) => self.stream(
                |rows| Ok(self.band::<u16>(rows)),
                |mut bands| bands.try_for_each(|band| Ok(write_raw(&mut *file, &band?)?)),
            ),
            Product::Height(HeightFormat::Exr) => self.stream(
                |rows| Ok(self.band(rows)),
                |mut bands| {
                    let (mut band, mut used) = (Vec::new(), 0);
                    write_exr(file, size, |row| {
                        if used == band.len() {
                            (band, used) = (bands.next().ok_or("the heights ran out")??, 0);
                        }
                        row.copy_from_slice(&band[used..][..row.len()]);
                        used += row.len();
                        Ok(())
                    })
                },
            ),
        }
    }

    fn mesh(&self, file: &mut dyn Output) -> Result<()> {
        let Request { spec, sphere, name, scene_text, .. } = self.request;
        let palette = Some(spec.palette()).filter(|_| spec.texture.is_none());
        let shines = palette.is_some_and(|palette| palette.shine != [0.0; 2] && spec.glow() < 1.0);
        let glows = palette.is_some() && spec.glow() > 0.0;
        let maps = 2 + usize::from(shines) + usize::from(glows);
        self.progress.set_total(maps * self.size()[1] as usize);

        let mesh = Relief::new(*sphere, &self.radii(&sphere.grid()));
        let embedded = |make: &(dyn Fn(Range<i32>) -> Result<Vec<u8>> + Sync)| {
            let mut png = Vec::new();
            self.png(&mut png, PngFormat::Rgb8, "", make).map(|()| png)
        };
        let painted = |layer| embedded(&|rows| self.paint(rows, layer));
        let material = Material {
            colour: painted(Layer::Colour)?,
            normal: embedded(&|rows| Ok(self.normals(rows, Some(&mesh))))?,
            roughness: shines.then(|| painted(Layer::Roughness)).transpose()?,
            glow: glows.then(|| painted(Layer::Glow)).transpose()?,
        };
        write_glb(file, name, &mesh, &material, scene_text)
    }

    fn png(
        &self,
        file: impl Write,
        format: PngFormat,
        text: &str,
        make: impl Fn(Range<i32>) -> Result<Vec<u8>> + Sync,
    ) -> Result<()> {
        let mark = if let FileKind::Png(mark) = self.request.product.kind() { mark } else { "" };
        write_marked_png(file, self.size(), format, text, mark, |png| {
            self.stream(make, |mut bands| bands.try_for_each(|band| Ok(png.write_all(&band?)?)))
        })
    }

    /// Makes the bands on one thread while `take` writes them on this one.
    fn stream<T: Send>(
        &self,
        make: impl Fn(Range<i32>) -> Result<T> + Sync,
        take: impl FnOnce(IntoIter<Result<T>>) -> Result<()>,
    ) -> Result<()> {
        let [width, height] = self.size();
        // An even number of rows keeps the shader's 2 x 2 blocks of pixels the same in every tile.
        let rows = (BAND_PIXELS / width).next_multiple_of(2).min(TILE_SIDE);
        let (sender, bands) = sync_channel(2);
        let make_all = || {
            let sender = sender;
            for top in (0..height).step_by(rows as usize) {
                let bottom = height.min(top + rows);
                let band = self.progress.check().and_then(|()| make(top as i32..bottom as i32));
                if sender.send(band).is_err() {
                    return;
                }
                self.progress.advance((bottom - top) as usize);
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(make_all);
            take(bands.into_iter())
        })
    }

    fn size(&self) -> [u32; 2] {
        [self.request.width, self.request.width / 2]
    }

    fn heights<T: Sample>(&self, grid: &Grid) -> Vec<T> {
        self.request.spec.ground(self.request.simd).heights(grid, self.request.spec.seed)
    }

    /// What `marks_at` in `heights.glsl` reads.
    fn marks(&self, grid: &Grid) -> Vec<[f32; 3]> {
        let Request { spec, simd, .. } = self.request;
        let markings =
            Spec { clouds: Some(0.0), chart: None, ..spec.clone() }.markings(*simd, true);
        let pixels =
            markings.map_or_else(|| vec![[0; 4]; grid.count()], |all| all.at(grid, spec.seed));
        let mut marks = Vec::from_iter(
            pixels.into_iter().map(|[_, marks @ ..]| marks.map(|byte| f32::from(byte) / 255.0)),
        );
        if !spec.has_own_climate() {
            let far_side = Grid::new(
                grid.columns().iter().map(|u| u + 0.5),
                grid.rows().iter().map(|v| 1.0 - v),
            );
            let heights = self.heights::<u16>(&far_side);
            marks
                .iter_mut()
                .zip(heights)
                .for_each(|(marks, height)| marks[0] = f32::from(height) / 65535.0);
        }
        marks
    }

    /// White on the sea, the lakes and the rivers.
    fn water(&self, rows: Range<i32>) -> Vec<u8> {
        let Request { spec, simd, width, .. } = self.request;
        let (grid, ground) = (Grid::map(*width, rows), spec.ground(*simd));
        let heights = ground.uneroded().heights::<f32>(&grid, spec.seed).into_iter();
        let mut pixels =
            Vec::from_iter(heights.map(|height| 255 * u8::from(ground.altitude(height) <= 0.0)));
        if spec.has_rivers() {
            let drainage = ground.drainage(spec.seed);
            grid.in_bands(&mut pixels, |band, pixels| {
                let wet = pixels.iter_mut().zip(drainage.water(&band, true));
                wet.filter(|(_, cover)| *cover >= 0.5).for_each(|(pixel, _)| *pixel = 255);
            });
        }
        pixels
    }

    fn chart(&self, rows: Range<i32>, chart: Chart) -> Vec<u8> {
        let Request { spec, simd, width, .. } = self.request;
        let pixels = chart.paint(&spec.ground(*simd), &Grid::map(*width, rows), spec.seed, true);
        Vec::from_iter(pixels.into_iter().map(|[colour @ .., _]| colour)).into_flattened()
    }

    fn band<T: Sample>(&self, rows: Range<i32>) -> Vec<T> {
        self.heights(&Grid::map(self.request.width, rows))
    }

    fn radii(&self, grid: &Grid) -> Vec<f32> {
        let (relief, sea) =
            (self.request.spec.relief(), self.request.spec.sea_level().unwrap_or(-1.0));
        self.heights::<f32>(grid).into_iter().map(|height| 1.0 + relief * height.max(sea)).collect()
    }

    fn normals(&self, rows: Range<i32>, mesh: Option<&Relief>) -> Vec<u8> {
        normal_map(self.request.width, rows, mesh, |grid| self.radii(grid))
    }

    /// Has the render thread paint a band, tile by tile, and joins the tiles.
    fn paint(&self, rows: Range<i32>, layer: Layer) -> Result<Vec<u8>> {
        let band = Grid::map(self.request.width, rows.clone());
        let ((sender, painted), width) = (channel(), self.request.width);
        let (heights, marks) = (self.heights(&band), self.marks(&band));
        for left in (0..width).step_by(TILE_SIDE as usize) {
            let columns = left as usize..width.min(left + TILE_SIDE) as usize;
            let tile = Tile {
                corner: [left, rows.start as u32],
                size: [columns.len() as u32, rows.len() as u32],
                heights: columns_of(&heights, width, columns.clone()),
                marks: columns_of(&marks, width, columns),
            };
            self.outbox.send(Message::Paint(tile, layer, sender.clone()))?;
        }
        drop(sender);
        let tiles: Vec<_> = painted.into_iter().collect();
        let height = rows.len();
        let parts = (0..height).flat_map(|row| {
            tiles.iter().filter_map(move |tile| tile.chunks(tile.len() / height).nth(row))
        });
        let pixels = parts.collect::<Vec<_>>().concat();
        if pixels.len() == 3 * band.count() { Ok(pixels) } else { Err("cancelled".into()) }
    }
}

fn columns_of<T: Clone>(band: &[T], width: u32, columns: Range<usize>) -> Vec<T> {
    Vec::from_iter(band.chunks(width as usize).map(|row| &row[columns.clone()])).concat()
}
