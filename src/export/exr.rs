//! OpenEXR files of one channel of 32-bit floats.

use super::Output;
use crate::Result;
use exr::block::writer::ChunksWriter;
use exr::block::{BlockIndex, UncompressedBlock};
use exr::meta::attribute::{ChannelDescription, LineOrder, SampleType};
use exr::meta::{BlockDescription, header::Header};
use exr::prelude::{Compression, Vec2};

const SOFTWARE: &str = "Framework";

/// Writes an uncompressed EXR with the one channel `Y`. `fill` is asked for each row in turn,
/// from the top, so the picture need never be in memory whole.
pub fn write_exr(
    output: &mut dyn Output,
    [width, height]: [u32; 2],
    mut fill: impl FnMut(&mut [f32]) -> Result<()>,
) -> Result<()> {
    let size = (width as usize, height as usize);
    let channels = std::iter::once(ChannelDescription::named("Y", SampleType::F32)).collect();
    let mut header = Header::new("Y".into(), size, channels).with_encoding(
        Compression::Uncompressed,
        BlockDescription::ScanLines,
        LineOrder::Increasing,
    );
    header.own_attributes.layer_name = None;
    header.own_attributes.software_name = Some(SOFTWARE.into());

    let mut row = vec![0.0; size.0];
    exr::block::write(output, std::iter::once(header).collect(), true, |about, writer| {
        for y in 0..size.1 {
            fill(&mut row).map_err(std::io::Error::other)?;
            let index = BlockIndex {
                layer: 0,
                pixel_position: Vec2(0, y),
                pixel_size: Vec2(size.0, 1),
                level: Vec2(0, 0),
            };
            let block = UncompressedBlock { index, data: bytemuck::cast_slice(&row).to_vec() };
            writer.write_chunk(y, block.compress_to_chunk(&about.headers)?)?;
        }
        Ok(())
    })?;
    Ok(())
}

/// Whether [`write_exr`] wrote this file. Other programs name themselves, or compress it.
pub fn is_own_exr(input: impl std::io::Read) -> bool {
    exr::meta::MetaData::read_from_buffered(input, false).is_ok_and(|about| {
        let [header] = &about.headers[..] else { return false };
        header.own_attributes.software_name == Some(SOFTWARE.into())
            && header.own_attributes.other.is_empty()
            && header.compression == Compression::Uncompressed
    })
}
