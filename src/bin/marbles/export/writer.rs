//! The worker's side of an export. Maps are sampled from the terrain a band of rows at a time,
//! so even the largest takes little memory.

use super::{Commission, Progress, Request};
use crate::destination::FileKind;
use crate::memory::check_room;
use framework::Result;
use framework::export::{
    Material, Output, PngFormat, write_exr, write_glb, write_marked_png, write_raw,
};
use framework::geometry::{Grid, Relief, Topology, normal_map};
use framework::noise::{Directions, Sample};
use framework::planet::{Layer, Tile};
use std::io::Write;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{IntoIter, Sender, channel, sync_channel};

pub const HEIGHT_MARK: &str = "height map";
pub const COLOUR_MARK: &str = "colour map";
const BAND_PIXELS: u32 = 1 << 19;
const TILE_SIDE: u32 = 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum HeightFormat {
    Png,
    Exr,
    Raw,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    Mesh,
    Height(HeightFormat),
    Colour,
    Normal,
}

impl Product {
    pub fn kind(self) -> FileKind {
        match self {
            Self::Mesh => FileKind::Glb,
            Self::Height(HeightFormat::Png) => FileKind::Png(HEIGHT_MARK),
            Self::Height(HeightFormat::Exr) => FileKind::Exr,
            Self::Height(HeightFormat::Raw) => FileKind::Raw,
            Self::Colour => FileKind::Png(COLOUR_MARK),
            Self::Normal => FileKind::Png("normal map"),
        }
    }
}

pub(super) struct Writer {
    pub request: Arc<Request>,
    pub progress: Arc<Progress>,
    pub painter: Sender<Commission>,
}

impl Writer {
    pub fn write(&self, file: &mut dyn Output) -> Result<()> {
        let (size, text) = (self.size(), &self.request.scene_text);
        self.progress.rows.store(size[1], Relaxed);
        self.check_wanted()?;
        match self.request.product {
            Product::Mesh => self.mesh(file),
            Product::Colour => {
                self.png(file, PngFormat::Rgb8, text, |rows| self.paint(rows, Layer::Colour))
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
        let Request { settings, own_seed, scene_text, .. } = &*self.request;
        let palette = Some(settings.palette_for(*own_seed)).filter(|_| settings.texture.is_none());
        let shines = palette.is_some_and(|palette| palette.shine != [0.0; 2] && palette.glow < 1.0);
        let glows = palette.is_some_and(|palette| palette.glow > 0.0);
        self.progress
            .rows
            .store(self.size()[1] * (2 + u32::from(shines) + u32::from(glows)), Relaxed);

        // Each vertex gets a radius, and a position, normal and tangent of its own: 11 floats.
        let (sphere, [width, height]) = (settings.sphere, self.size());
        let bytes = sphere.mesh_bytes(Topology::List) + 44 * sphere.vertex_count();
        check_room(bytes, "lower `resolution`")?;
        let mesh = Relief::new(sphere, &self.radii(&sphere.grid()));
        let embedded = |make: &(dyn Fn(Range<i32>) -> Result<Vec<u8>> + Sync)| {
            check_room(4 * (width * height) as usize, "lower the width")?;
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
        write_glb(file, &format!("marble {own_seed}"), &mesh, &material, scene_text)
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
                let band = self.check_wanted().and_then(|()| make(top as i32..bottom as i32));
                if sender.send(band).is_err() {
                    return;
                }
                self.progress.rows_done.fetch_add(bottom - top, Relaxed);
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(make_all);
            take(bands.into_iter())
        })
    }

    fn check_wanted(&self) -> Result<()> {
        if self.progress.cancelled.load(Relaxed) { Err("cancelled".into()) } else { Ok(()) }
    }

    fn size(&self) -> [u32; 2] {
        [self.request.width, self.request.width / 2]
    }

    fn heights<T: Sample>(&self, grid: &Grid) -> Vec<T> {
        let Request { settings, simd, own_seed, .. } = &*self.request;
        let mut heights = vec![T::default(); grid.count()];
        settings.ground(*simd).fill(grid, std::iter::once((*own_seed, &mut heights[..])));
        heights
    }

    fn band<T: Sample>(&self, rows: Range<i32>) -> Vec<T> {
        self.heights(&Grid::map(self.request.width, rows))
    }

    fn radii(&self, grid: &Grid) -> Vec<f32> {
        let (relief, sea) =
            (self.request.settings.relief(), self.request.settings.sea().unwrap_or(-1.0));
        self.heights::<f32>(grid).into_iter().map(|height| 1.0 + relief * height.max(sea)).collect()
    }

    fn normals(&self, rows: Range<i32>, mesh: Option<&Relief>) -> Vec<u8> {
        normal_map(self.request.width, rows, mesh, |grid| self.radii(grid))
    }

    /// Has the render thread paint a band, tile by tile, and joins the tiles.
    fn paint(&self, rows: Range<i32>, layer: Layer) -> Result<Vec<u8>> {
        let (map_width, band) = (self.request.width, Grid::map(self.request.width, rows.clone()));
        let (sender, painted) = channel();
        for (left, columns) in
            (0..).step_by(TILE_SIDE as usize).zip(band.columns().chunks(TILE_SIDE as usize))
        {
            let near = Grid::new(columns.iter().copied(), band.rows().iter().copied());
            let far =
                Grid::new(columns.iter().map(|u| u + 0.5), band.rows().iter().map(|v| 1.0 - v));
            let (corner, size) =
                ([left, rows.start as u32], [columns.len() as u32, rows.len() as u32]);
            let tile = Tile {
                map_width,
                corner,
                size,
                heights: self.heights(&near),
                far_heights: self.heights(&far),
            };
            self.painter.send((tile, layer, sender.clone())).map_err(|_| "cancelled")?;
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
