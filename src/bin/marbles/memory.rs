//! Rust ends the program when an allocation fails, so large work asks for its memory first.

use crate::demo::MIB;
use framework::Result;

/// Left over for all that does not ask, such as the driver as it compiles a shader.
const RESERVE: usize = 128 << 20;

/// Fails unless the system would grant so many bytes now. Asking touches no page, so it is quick.
///
/// Many drivers take ordinary memory, and crash once that is gone. So after making a large GL
/// object, ask for 0 bytes to see that the reserve is still there.
pub fn check_room(bytes: usize) -> Result<()> {
    let (mut probe, bytes) = (Vec::<u8>::new(), bytes.saturating_add(RESERVE));
    let granted = probe.try_reserve_exact(bytes);
    // The optimiser would remove an allocation that nothing uses.
    std::hint::black_box(probe);
    let needed = bytes as f64 / MIB;
    granted
        .map_err(|_| format!("out of memory: the system will not give {needed:.0} MiB more").into())
}
