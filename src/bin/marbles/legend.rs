//! What the colours of a chart mean.

use framework::Result;
use framework::text::Painter;
use framework::world::Chart;

const BEHIND: [u8; 4] = [10, 12, 18, 210];
const WORDS: [u8; 4] = [220, 226, 238, 255];

/// Draws it at the left, above the line of keys. Its text grows with the picture.
pub fn draw(painter: &mut Painter, chart: Chart, size: [u32; 2]) -> Result<()> {
    let [cell, line] = painter.begin(size, (size[1] as f32 / 50.0).clamp(8.0, 48.0))?;
    let keys = Vec::from_iter(chart.legend());
    let longest = keys.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0) as i32;
    let top = size[1] as i32 - line * (keys.len() as i32 + 3);
    painter.rectangle(
        [cell, top - cell],
        [cell * (longest + 5), line * keys.len() as i32 + 2 * cell],
        BEHIND,
    )?;
    for (y, (label, colour)) in (top..).step_by(line as usize).zip(keys) {
        painter.rectangle([2 * cell, y], [2 * cell, line], colour)?;
        painter.text([5 * cell, y], label, WORDS)?;
    }
    Ok(painter.draw()?)
}
