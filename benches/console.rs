//! The CPU time that an open console with full scrollback adds to a frame, rasterising aside.

use framework::app::headless;
use framework::console::{Console, Scrollback, Tone};
use framework::gl::Framebuffer;
use framework::text::Overlay;
use std::time::Instant;

fn main() -> framework::Result<()> {
    let gl = headless::context()?;
    let target = Framebuffer::new(&gl, [1, 1], 1)?;
    target.bind();
    // SAFETY: the context is current, and this only flips a switch.
    unsafe { framework::glow::HasContext::enable(gl.raw(), framework::glow::RASTERIZER_DISCARD) };

    let (mut overlay, mut console) = (Overlay::new(&gl)?, Console::new(Vec::new(), &mut ()));
    console.set_open(true);
    for line in 0..Scrollback::MAX_LINES {
        console.scrollback.push(Tone::Output, &format!("{line} {}", "unique marbles, ".repeat(20)));
    }
    for (size, scrolled) in [([1280, 720], 0), ([1920, 1080], 0), ([1920, 1080], isize::MAX)] {
        console.scrollback.scroll(scrolled);
        let mut times = Vec::new();
        for _ in 0..301 {
            let started = Instant::now();
            console.run(&mut ());
            overlay.draw_still(&mut console, size, 1.0)?;
            times.push(started.elapsed());
            gl.finish();
        }
        times.sort();
        let place = if scrolled == 0 { "bottom" } else { "top" };
        println!("{}x{}, at the {place}: {:.2?}", size[0], size[1], times[times.len() / 2]);
    }
    Ok(())
}
