//! Rust ends the program when an allocation fails, and so do many drivers, so large work asks for
//! its memory first.

use crate::demo::MIB;
use framework::Result;

/// Enough for all that does not ask, such as the driver as it compiles a shader.
const MOST_RESERVE: usize = 192 << 20;

/// Fails unless the system would grant so many bytes now, and a reserve. Asking touches no page,
/// so it is quick. `advice` tells the user how to need less.
pub fn check_room(bytes: usize, advice: &str) -> Result<()> {
    let (mut probe, bytes) = (Vec::<u8>::new(), bytes.saturating_add(MOST_RESERVE.min(bytes / 2)));
    let granted = probe.try_reserve_exact(bytes);
    // The optimiser would remove an allocation that nothing uses.
    std::hint::black_box(probe);
    let needed = (bytes as f64 / MIB).ceil();
    Ok(granted
        .map_err(|_| format!("out of memory: the system will not give {needed} MiB; {advice}"))?)
}
