//! Times Framework beside its peers, in one run, taking turns. `scripts/bench` runs it.
//!
//! Arguments pick parts: `heights`, `frames`, `draws` or `demo`. With none, it runs them all.

mod demo;
mod draws;
mod frames;
mod heights;
mod three;

use std::ffi::{CString, c_char, c_void};
use std::time::Instant;

/// Something to time. It returns milliseconds, so that it can leave its own set-up out.
type Contestant<'a> = &'a mut dyn FnMut() -> f64;

fn main() -> framework::Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let gl = framework::app::headless::context()?;
    println!("{}\n", gl.driver());
    println!("| Work | Framework | Against | Theirs | Ratio |\n|---|---|---|---|---|");
    let wanted =
        |part| std::env::args().len() == 1 || std::env::args().any(|argument| argument == part);
    if wanted("heights") {
        heights::race_all();
    }
    if wanted("frames") {
        frames::race_all(&gl)?;
    }
    if wanted("draws") {
        draws::race_all();
    }
    if wanted("demo") {
        demo::race_all(&gl)?;
    }
    Ok(())
}

/// Where a GL function is, for a peer that loads its own.
fn gl_address(name: &str) -> *const c_void {
    let name = CString::new(name).expect("a name has no zero");
    // SAFETY: this is the signature of `eglGetProcAddress`, and our own context keeps EGL loaded.
    unsafe {
        let egl = libloading::Library::new("libEGL.so.1").expect("EGL is there");
        let look_up =
            egl.get::<unsafe extern "C" fn(*const c_char) -> *const c_void>(b"eglGetProcAddress");
        look_up.expect("EGL has it")(name.as_ptr())
    }
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1000.0
}

/// The median time of each. They take turns, so a busy machine slows all alike, and the first
/// round only warms up.
fn race<const N: usize>(rounds: usize, mut contestants: [Contestant; N]) -> [f64; N] {
    let rounds: Vec<_> = (0..=rounds).map(|_| contestants.each_mut().map(|run| run())).collect();
    std::array::from_fn(|index| {
        let mut times: Vec<_> = rounds[1..].iter().map(|round| round[index]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

fn row(work: &str, against: &str, [ours, theirs]: [f64; 2], unit: &str) {
    println!(
        "| {work} | {ours:.2} {unit} | {against} | {theirs:.2} {unit} | {:.2}x |",
        theirs / ours
    );
}
