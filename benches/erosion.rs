//! Ten rounds of erosion beside fastscapelib, on the same planet. `scripts/bench erosion` runs it.

use framework::geometry::{Grid, direction};
use framework::noise::{Batch, Directions, Landscape};
use framework::world::water::{Lattice, erode};
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

const TURNS: usize = 5;
const LAND: f32 = 0.3;

fn main() -> framework::Result<()> {
    let cores = rayon::current_num_threads();
    println!(
        "| Cells | fastscapelib | One thread | Ratio | {cores} threads | Ratio |\n|---|---|---|---|---|---|"
    );
    for (side, width) in [(143, 640), (458, 2048)] {
        let lattice = Lattice::new(side);
        let point = |&[u, v]: &[f32; 2]| direction(u.into(), v.into()).map(|axis| axis as f32);
        let ours = planet(&Vec::from_iter(lattice.places().iter().map(point)));
        let (theirs, rain) =
            (planet(&Grid::map(width, 0..width as i32 / 2)), vec![1.0; ours.len()]);
        let on_threads = |threads: usize| -> framework::Result<f64> {
            let (pool, mut heights) =
                (rayon::ThreadPoolBuilder::new().num_threads(threads).build()?, ours.clone());
            let started = Instant::now();
            pool.install(|| erode(&lattice, &mut heights, &rain, 0.5));
            Ok(started.elapsed().as_secs_f64() * 1000.0)
        };
        let turn = |_| Ok([fastscape(&theirs, width)?, on_threads(1)?, on_threads(cores)?]);
        let mut turns = (0..TURNS).map(turn).collect::<framework::Result<Vec<_>>>()?;
        let [peer, one, all] = [0, 1, 2].map(|who| {
            turns.select_nth_unstable_by(TURNS / 2, |a, b| a[who].total_cmp(&b[who])).1[who]
        });
        println!(
            "| {} | {peer:.0} ms | {one:.0} ms | {:.1}x | {all:.0} ms | {:.1}x |",
            ours.len(),
            peer / one,
            peer / all
        );
    }
    Ok(())
}

/// Heights that are above 0 on the same share of the points, however those lie.
fn planet(points: &dyn Directions) -> Vec<f32> {
    let heights = Batch::new(Landscape::default()).heights::<f32>(points, &[1]).remove(0);
    let index = ((1.0 - LAND) * heights.len() as f32) as usize;
    let sea = *heights.clone().select_nth_unstable_by(index, f32::total_cmp).1;
    heights.into_iter().map(|height| (height - sea).max(0.0)).collect()
}

fn fastscape(heights: &[f32], width: u32) -> framework::Result<f64> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/fastscape.py");
    let mut peer = Command::new("python3")
        .arg(script)
        .arg(width.to_string())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    peer.stdin
        .take()
        .ok_or("it has no input")?
        .write_all(framework::bytemuck::cast_slice(heights))?;
    Ok(String::from_utf8(peer.wait_with_output()?.stdout)?.trim().parse()?)
}
