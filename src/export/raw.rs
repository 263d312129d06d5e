//! RAW height files, as Unity's terrain takes them.

use std::io::{Result, Write};

/// Writes heights as 16-bit numbers, low byte first, with no header. Call it again to add rows.
pub fn write_raw(mut output: impl Write, samples: &[u16]) -> Result<()> {
    output.write_all(
        samples.iter().map(|sample| sample.to_le_bytes()).collect::<Vec<_>>().as_flattened(),
    )
}
