//! OpenEXR files, through the `exr` crate.

use crate::Result;
use crate::world::maps::raster::{Channel, Number, Placement, Raster, check_size};
use exr::meta::{MetaData, header::Header};
use exr::prelude::{Compression, Error, FlatSamples, f16};
use std::path::Path;

const RECOMPRESS: &str = "its compression is not supported: save it again with ZIP or PIZ";

/// The header of each layer, if their pixels can be read.
pub fn headers(path: &Path) -> Result<Vec<Header>> {
    let headers = MetaData::read_from_file(path, false).map_err(explain)?.headers.into_vec();
    let is_jpeg_2000 = |header: &Header| {
        matches!(header.compression, Compression::HTJ2K32 | Compression::HTJ2K256)
    };
    if headers.iter().any(is_jpeg_2000) { Err(RECOMPRESS.into()) } else { Ok(headers) }
}

fn explain(error: Error) -> String {
    match error {
        Error::NotSupported(what) | Error::Invalid(what) if what.contains("compression") => {
            RECOMPRESS.into()
        }
        Error::NotSupported(what) => {
            format!("it uses a part of EXR that is not supported ({what})")
        }
        other => format!("it is not a whole EXR file ({other})"),
    }
}

/// The channels of every layer that lies where the first does. A layer's name comes before theirs.
pub fn raster(path: &Path) -> Result<Raster> {
    for header in headers(path)? {
        check_size([header.layer_size.0 as u64, header.layer_size.1 as u64])?;
    }
    let image = exr::prelude::read_all_flat_layers_from_file(path).map_err(explain)?;
    let first = image.layer_data.first().ok_or("it has no layer")?.absolute_bounds();
    let (has_several, mut channels) = (image.layer_data.len() > 1, Vec::new());
    for layer in image.layer_data.into_iter().filter(|layer| layer.absolute_bounds() == first) {
        let prefix =
            layer.attributes.layer_name.filter(|_| has_several).map(|name| format!("{name}."));
        for channel in layer.channel_data.list {
            let name = [format!("{}{}", prefix.as_deref().unwrap_or_default(), channel.name)];
            channels.extend(match channel.sample_data {
                FlatSamples::F16(all) => {
                    Channel::unpack(all, f16::to_f32, Number::Float(16), &name)
                }
                FlatSamples::F32(all) => Channel::unpack(all, f32::from, Number::Float(32), &name),
                FlatSamples::U32(all) => {
                    Channel::unpack(all, |n| n as f32, Number::Unsigned(32), &name)
                }
            });
        }
    }
    // The file stores only its data window, which may be any part of the display window.
    let world = image.attributes.display_window;
    let offset = |from: i32, to: i32| i64::from(to) - i64::from(from);
    let placement = Placement {
        world: [world.size.0 as u64, world.size.1 as u64],
        corner: [
            offset(world.position.0, first.position.0),
            offset(world.position.1, first.position.1),
        ],
        is_upside_down: false,
    };
    let size = [first.size.0, first.size.1];
    Ok(Raster { size, channels, placement: Some(placement), ..Raster::default() })
}
