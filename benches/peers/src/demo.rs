//! Whole commands of the `marbles` binary, as its own `time` and `timedemo` measure them.

use crate::heights::FastNoise2;
use crate::{milliseconds, race, row, three};
use framework::Result;
use framework::geometry::{Grid, Sphere};
use framework::gl::Context;
use framework::noise::{Batch, Landscape, SimdLevel, marble_seeds};
use std::process::Command;

const FBM: &str = "preset planets; terrain fbm; warp 0; frequency 1.5";
const RESEED: &str = "reseed 2; wait 0; reseed 3; time reseed 4";
const ONE_CORE: &[&str] = &["taskset", "-c", "0"];
const ANY_CORE: &[&str] = &["env"];

/// Runs the demo under a launcher, and gives the figure that it prints under this name.
fn figure(launcher: &[&str], line: &str, name: &str) -> f64 {
    let program = std::env::var("MARBLES").expect("scripts/bench says where the demo is");
    let output = Command::new(launcher[0])
        .args(&launcher[1..])
        .args([&program, "--headless", "-c", line])
        .output();
    let text =
        output.map(|output| [output.stdout, output.stderr].concat()).expect("the demo starts");
    let text = String::from_utf8_lossy(&text);
    let found =
        text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")?.parse().ok());
    found.unwrap_or_else(|| panic!("no {name} in: {text}"))
}

pub fn race_all(gl: &Context) -> Result<()> {
    let reseed =
        |launcher, scene: &str| figure(launcher, &format!("{FBM}; {scene}; {RESEED}"), "time_ms");

    let mut noise = FastNoise2::new(Sphere::new(512, 1024)?, SimdLevel::best());
    let mut theirs = || milliseconds(|| (0..48).for_each(|seed| noise.fill(seed)));
    let times = race(7, [&mut || reseed(ONE_CORE, "resolution 512"), &mut theirs]);
    row("whole reseed, 48 at 512 x 1024, one core", "FastNoise2's noise alone", times, "ms");

    let (sphere, context) = (Sphere::new(128, 256)?, three::context()?);
    let (mut noise, unit, mut meshes) =
        (FastNoise2::new(sphere, SimdLevel::best()), three::unit_sphere(sphere), Vec::new());
    let mut theirs = || {
        milliseconds(|| {
            meshes.clear();
            for seed in 0..100 {
                noise.fill(seed);
                meshes.push(three::mesh(&context, &unit, &noise.heights));
            }
            gl.finish();
        })
    };
    let times = race(7, [&mut || reseed(ANY_CORE, "count 100; resolution 128"), &mut theirs]);
    row("whole reseed, 100 at 128 x 256", "FastNoise2, then three-d's meshes", times, "ms");

    let planets = |line, name| figure(ANY_CORE, &format!("preset planets; {line}"), name);
    let frame = |line| planets(line, "frame_ms");
    let times = race(3, [&mut || frame("timedemo 20"), &mut || frame("lod off; timedemo 2")]);
    let [ours, all] = ["stats", "lod off; stats"].map(|line| planets(line, "triangles"));
    row(
        &format!("default frame, {ours} triangles"),
        &format!("our `lod off`, {all} triangles"),
        times,
        "ms",
    );

    let grid = Sphere::new(512, 1024)?.grid();
    let on_threads = |threads| -> Result<_> {
        let (pool, grid) = (rayon::ThreadPoolBuilder::new().num_threads(threads).build()?, &grid);
        let (batch, mut heights) =
            (Batch::new(Landscape::default()), vec![vec![0u16; 513 * 1025]; 48]);
        Ok(move || {
            milliseconds(|| {
                pool.install(|| {
                    batch.fill(grid, (0..).zip(heights.iter_mut().map(Vec::as_mut_slice)))
                })
            })
        })
    };
    row(
        "heights, 48 at 512 x 1024, two threads",
        "our one thread",
        race(11, [&mut on_threads(2)?, &mut on_threads(1)?]),
        "ms",
    );
    race_png()
}

fn race_png() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("heights.png");
    let line = format!("{FBM}; count 1; time export height '{}' 8192 replace", path.display());
    let seeds: Vec<_> = marble_seeds(1).take(1).collect();
    let heights =
        Batch::new(Landscape::default()).heights::<u16>(&Grid::map(8192, 0..4096), &seeds);
    let bytes: Vec<_> = heights[0].iter().flat_map(|height| height.to_be_bytes()).collect();

    let encode = || -> Result<()> {
        let file = std::fs::File::create(&path)?;
        let mut encoder = png::Encoder::new(std::io::BufWriter::new(&file), 8192, 4096);
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header()?.write_image_data(&bytes)?;
        Ok(file.sync_data()?)
    };
    let times = race(
        7,
        [&mut || figure(ANY_CORE, &line, "time_ms"), &mut || {
            milliseconds(|| encode().expect("it writes"))
        }],
    );
    let peak = figure(&["time", "-f", "peak: %M"], &line, "peak") / 1024.0;
    row(
        &format!("8192 x 4096 height PNG, noise included, peak {peak:.0} MiB"),
        "the png crate alone, given the heights",
        times,
        "ms",
    );
    Ok(())
}
