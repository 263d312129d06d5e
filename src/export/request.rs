//! What to export.

use super::destination::{Destination, FileKind, Older};
use crate::geometry::Sphere;
use crate::noise::SimdLevel;
use crate::planet::Uniforms;
use crate::shaders::ShaderFiles;
use crate::world::{Chart, Spec};
use std::path::PathBuf;

/// The mark in a PNG of heights; see [`super::read_png_mark`].
pub const HEIGHT_MARK: &str = "height map";
/// The mark in a PNG of colours.
pub const COLOUR_MARK: &str = "colour map";

/// How heights are stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeightFormat {
    /// 16 bits of grey.
    Png,
    /// Floats from -1 to 1.
    Exr,
    /// 16 bits with no header, the low byte first.
    Raw,
}

/// What to make of a planet. The maps are twice as wide as they are high.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Product {
    /// A GLB, with its maps inside.
    Mesh,
    /// A map of heights.
    Height(HeightFormat),
    /// A PNG of its unlit colours.
    Colour,
    /// A PNG of its normals.
    Normal,
    /// A PNG that is white on its sea, lakes and rivers, and black elsewhere.
    Water,
    /// A PNG of its weather or its basins.
    Chart(Chart),
}

impl Product {
    /// What its file is.
    pub fn kind(self) -> FileKind {
        match self {
            Self::Mesh => FileKind::Glb,
            Self::Height(HeightFormat::Png) => FileKind::Png(HEIGHT_MARK),
            Self::Height(HeightFormat::Exr) => FileKind::Exr,
            Self::Height(HeightFormat::Raw) => FileKind::Raw,
            Self::Colour => FileKind::Png(COLOUR_MARK),
            Self::Normal => FileKind::Png("normal map"),
            Self::Water => FileKind::Png("water map"),
            Self::Chart(_) => FileKind::Png("chart"),
        }
    }

    /// For a map of heights, how its values become a radius, and where its sea is.
    pub fn explain_scale(self, spec: &Spec) -> Option<String> {
        let Self::Height(format) = self else { return None };
        let (relief, sea) = (spec.relief(), spec.sea_level());
        let lowest = (1e6 - 1e6 * relief).round() / 1e6;
        let (scale, sea) = match format {
            HeightFormat::Exr => {
                (format!("floats from -1 to 1: radius = 1 + {relief} x value"), sea)
            }
            HeightFormat::Png | HeightFormat::Raw => (
                format!("16 bits: radius = {lowest} + {} x value / 65535", 2.0 * relief),
                sea.map(|sea| ((sea + 1.0) / 2.0 * 65535.0).round()),
            ),
        };
        Some(
            scale
                + &sea.map_or(String::new(), |level| {
                    format!("; the sea is flat below the value {level}")
                }),
        )
    }
}

/// One file of one planet. Start from [`Request::new`].
pub struct Request {
    /// The planet.
    pub spec: Spec,
    /// What to make of it.
    pub product: Product,
    /// Where that goes.
    pub destination: Destination,
    /// The width of its maps: an even number from 4 to 16384.
    pub width: u32,
    /// The resolution of its mesh.
    pub sphere: Sphere,
    /// What the mesh is called.
    pub name: String,
    /// Text to store in the file, from which it could be made again.
    pub scene_text: String,
    /// The instructions that make the heights.
    pub simd: SimdLevel,
    /// What paints the colours.
    pub shaders: ShaderFiles,
    /// For those.
    pub uniforms: Uniforms,
}

impl Request {
    /// With maps of 2048 x 1024. It replaces only a file that this library wrote, as the same kind.
    pub fn new(spec: Spec, product: Product, path: impl Into<PathBuf>) -> Self {
        Self {
            destination: Destination {
                path: path.into(),
                kind: product.kind(),
                older: Older::ReplaceOwn,
                own_stamp: None,
            },
            name: format!("marble {}", spec.seed),
            spec,
            product,
            width: 2048,
            sphere: Sphere::USUAL,
            scene_text: String::new(),
            simd: SimdLevel::best(),
            shaders: ShaderFiles::default(),
            uniforms: Uniforms::default(),
        }
    }
}
