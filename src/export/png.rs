//! PNG files, which can carry the settings that made them.

use crate::Result;
use std::io::{BufRead, Read, Seek, Write};

/// The keyword of the `iTXt` chunk that holds the settings.
const KEYWORD: &str = "Framework scene";
/// A private chunk. Its last letter is a capital, which tells editors to drop it when they change pixels.
const MARK: [u8; 4] = *b"frMK";

/// What the bytes of a pixel are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PngFormat {
    /// Red, green and blue, a byte each.
    Rgb8,
    /// The same, and then how opaque the pixel is.
    Rgba8,
    /// One byte.
    Grey8,
    /// One number of two bytes, the high one first.
    Grey16,
}

/// Takes a picture's bytes a few rows at a time, top row first, so it need never be in memory whole.
pub type PngWriter<'a> = dyn Write + 'a;

/// Writes a PNG of the bytes that `rows` gives, with `settings` in a text chunk unless it is empty.
pub fn write_png(
    output: impl Write,
    size: [u32; 2],
    format: PngFormat,
    settings: &str,
    rows: impl FnOnce(&mut PngWriter) -> Result<()>,
) -> Result<()> {
    write_marked_png(output, size, format, settings, "", rows)
}

/// Like [`write_png`], with a word for what the picture is, which [`read_png_mark`] gives back.
pub fn write_marked_png(
    output: impl Write,
    [width, height]: [u32; 2],
    format: PngFormat,
    settings: &str,
    mark: &str,
    rows: impl FnOnce(&mut PngWriter) -> Result<()>,
) -> Result<()> {
    let mut encoder = png::Encoder::new(output, width, height);
    let (colour, depth) = match format {
        PngFormat::Rgb8 => (png::ColorType::Rgb, png::BitDepth::Eight),
        PngFormat::Rgba8 => (png::ColorType::Rgba, png::BitDepth::Eight),
        PngFormat::Grey8 => (png::ColorType::Grayscale, png::BitDepth::Eight),
        PngFormat::Grey16 => (png::ColorType::Grayscale, png::BitDepth::Sixteen),
    };
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_compression(png::Compression::Fast);
    if !settings.is_empty() {
        encoder.add_itxt_chunk(KEYWORD.into(), settings.into())?;
    }
    let mut writer = encoder.write_header()?;
    if !mark.is_empty() {
        writer.write_chunk(png::chunk::ChunkType(MARK), mark.as_bytes())?;
    }
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    rows(&mut stream)?;
    stream.finish()?;
    Ok(writer.finish()?)
}

/// The settings that [`write_png`] stored, if the PNG has any.
pub fn read_png_settings(input: impl BufRead + Seek) -> Result<Option<String>> {
    let reader = png::Decoder::new(input).read_info()?;
    let chunk = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == KEYWORD);
    let Some(mut chunk) = chunk.cloned() else { return Ok(None) };
    // A PNG optimiser may have compressed the text. This call puts a limit on what comes out.
    chunk.decompress_text()?;
    Ok(Some(chunk.get_text()?))
}

/// The mark of a PNG that [`write_marked_png`] wrote, unless an editor has saved it since.
pub fn read_png_mark(mut input: impl Read + Seek) -> Option<String> {
    // The signature has eight bytes, and so has the head of each chunk: its length and its type.
    let mut head = [[0; 4]; 2];
    input.read_exact(head.as_flattened_mut()).ok().filter(|()| &head[0] == b"\x89PNG")?;
    loop {
        input.read_exact(head.as_flattened_mut()).ok().filter(|()| &head[1] != b"IDAT")?;
        let length = u32::from_be_bytes(head[0]);
        if head[1] == MARK {
            return std::io::read_to_string(input.take(length.min(100).into())).ok();
        }
        // A checksum follows the data.
        input.seek_relative(i64::from(length) + 4).ok()?;
    }
}
