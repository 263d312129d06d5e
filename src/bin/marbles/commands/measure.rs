//! Waiting, timing and counting.

use super::waiting::when_settled;
use crate::demo::{Call, Demo, Entry};
use crate::screen::Screen;
use framework::Result;
use framework::app::headless::FRAME_SECONDS;
use framework::console::parse;
use framework::gl::{Framebuffer, Kind, VertexArray};
use framework::mesh::SHARED_BUFFERS;
use std::task::Poll;
use std::time::{Duration, Instant};

const MAX_FRAMES: u64 = 100_000;
/// How long `timedemo` draws before it lets the window have a frame.
const BURST: Duration = Duration::from_millis(200);
/// The vertex arrays that `buffers` lists before it sums up the rest.
const LISTED: usize = 64;

pub fn entries() -> Vec<Entry> {
    vec![
        Entry::command("wait [FRAMES]", wait)
            .accepts("0 to 100000 frames, or 0s to 3600s", &[])
            .help("lets pending work finish, then draws that many frames, or for that long")
            .example("2s"),
        Entry::command("time COMMAND...", time)
            .help("runs a command and the work that it causes, and prints the time")
            .example("reseed"),
        Entry::command("timedemo [FRAMES]", timedemo)
            .accepts("1 to 100000 frames; 100 if none is given", &[])
            .help("draws frames uncapped, each to completion, and prints their times")
            .example("50"),
        Entry::command("stats", |call| {
            call.wait(when_settled(stats));
            Ok(())
        })
        .help("counts buffers, bytes, triangles and draw calls"),
        Entry::command("buffers", |call| {
            call.wait(when_settled(buffers));
            Ok(())
        })
        .help("shows which VAO uses which buffer"),
    ]
}

fn wait(call: &mut Call) -> Result<()> {
    let word = call.arguments.first().map_or("1", String::as_str);
    let (frames, seconds) =
        match word.strip_suffix(['s', 'S']).filter(|number| !number.ends_with('m')) {
            Some(number) => (0, parse("seconds", &(0.0..=3600.0), number)?),
            None => (
                parse("frames", &(0..=MAX_FRAMES), word)
                    .map_err(|error| format!("{error}; for seconds, write `2s`"))?,
                0.0,
            ),
        };
    call.wait(when_settled(move |call| {
        // A sum of sixtieths can fall a hair short of the whole.
        let end = (call.state.elapsed.frames + frames, call.state.elapsed.seconds + seconds - 1e-6);
        call.wait(move |call| {
            let done = call.state.elapsed.frames >= end.0 && call.state.elapsed.seconds >= end.1;
            call.state.elapsed.wants_frame = !done;
            Ok(if done { Poll::Ready(()) } else { Poll::Pending })
        });
        Ok(())
    }));
    Ok(())
}

fn time(call: &mut Call) -> Result<()> {
    let words = call.arguments.clone();
    call.console.entry(&words[0])?;
    // Work that earlier commands left is theirs, and is finished before the clock starts.
    call.wait(when_settled(move |call| {
        call.state.gl.finish();
        let started = Instant::now();
        call.run(&words)?;
        call.wait(when_settled(move |call| {
            call.state.gl.finish();
            call.print(format!("time_ms: {:.2}", milliseconds(started.elapsed())));
            Ok(())
        }));
        Ok(())
    }));
    Ok(())
}

fn timedemo(call: &mut Call) -> Result<()> {
    let frames = call.argument(0, "frames", 1..=MAX_FRAMES as usize)?.unwrap_or(100);
    call.wait(when_settled(move |call| {
        // The first frame has the driver compile the shaders for real, and is not counted.
        let target = draw_off_screen(call.state)?;
        let mut times = Vec::new();
        call.wait(move |call| {
            let burst = Instant::now();
            while times.len() < frames && burst.elapsed() < BURST {
                times.push(time_frame(call.state, &target)?);
            }
            if times.len() < frames {
                return Ok(Poll::Pending);
            }
            times.sort_by(f64::total_cmp);
            let [fastest, median, slow, slowest] = [0, 50, 95, 100].map(|percent| times[((frames - 1) * percent + 50) / 100]);
            call.print(format!(
                "frame_ms: {median:.2}\nfastest_ms: {fastest:.2}\np95_ms: {slow:.2}\nslowest_ms: {slowest:.2}\n\
                 frames: {frames}\ntriangles: {}",
                call.state.screen.triangles
            ));
            Ok(Poll::Ready(()))
        });
        Ok(())
    }));
    Ok(())
}

fn time_frame(demo: &mut Demo, target: &Framebuffer) -> Result<f64> {
    let started = Instant::now();
    if demo.machine.headless {
        demo.tick(FRAME_SECONDS);
    }
    demo.screen.draw(&demo.settings, target, demo.screen.quality(&demo.machine, false))?;
    demo.gl.finish();
    Ok(milliseconds(started.elapsed()))
}

/// Draws a frame like the window's, where no display can set the pace.
fn draw_off_screen(demo: &mut Demo) -> Result<Framebuffer> {
    let target = Framebuffer::new(&demo.gl, demo.machine.size, 1)?;
    demo.screen.draw(&demo.settings, &target, demo.screen.quality(&demo.machine, false))?;
    demo.gl.finish();
    Ok(target)
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn stats(call: &mut Call) -> Result<()> {
    let demo = &mut *call.state;
    let calls_before = demo.gl.ledger().draw_calls;
    draw_off_screen(demo)?;
    let ledger = demo.gl.ledger();
    let shared =
        ledger.total(|kind, label| kind == Kind::Buffer && SHARED_BUFFERS.contains(&label));
    let (heights, maps) =
        (ledger.usage(Kind::Buffer, "height"), ledger.usage(Kind::Texture, "height"));
    let counts = [
        ("marbles", demo.screen.planets.iter().count()),
        ("shared_buffers", shared.live),
        ("height_buffers", heights.live),
        ("vaos", ledger.usage(Kind::VertexArray, "marble").live),
        ("height_textures", maps.live),
        ("gl_objects", ledger.total(|kind, _| kind != Kind::Framebuffer).live),
        ("shared_bytes_uploaded", shared.uploaded),
        ("height_bytes_uploaded", heights.uploaded),
        ("height_texture_bytes_uploaded", maps.uploaded),
        (
            "bytes_held",
            shared.held
                + heights.held
                + maps.held
                + ledger
                    .total(|kind, label| {
                        kind != Kind::VertexArray && ["markings", "patch"].contains(&label)
                    })
                    .held,
        ),
        ("vertices", demo.settings.sphere.vertex_count()),
        ("patches", demo.screen.patches.counts()[0]),
        ("triangles", demo.screen.triangles),
        ("draw_calls", ledger.draw_calls - calls_before),
    ];
    let counts = counts.map(|(name, count)| format!("{name}: {count}\n")).concat();
    let text =
        format!("{counts}simd: {}\ndriver: {}", demo.machine.simd_level().name(), demo.gl.driver());
    call.print(text);
    Ok(())
}

fn buffers(call: &mut Call) -> Result<()> {
    let Screen { planets, patches, .. } = &call.state.screen;
    let marbles = planets.iter().map(|(index, planet)| (index + 1, planet.marble().vertex_array()));
    let leaves = (1..).zip(patches.leaves());
    let mut lines =
        [table("marble", marbles.collect()), table(" patch", leaves.collect())].concat();
    lines.push(
        "Each number is a GL name. Only the VAO and the height buffer differ from row to row."
            .into(),
    );
    call.print(lines.join("\n"));
    Ok(())
}

/// A row for each vertex array, with a number before it.
fn table(heading: &str, rows: Vec<(usize, &VertexArray)>) -> Vec<String> {
    let Some((_, first)) = rows.first() else { return Vec::new() };
    let mut lines = vec![format!("{heading}    VAO"), String::from("        bytes")];
    for (role, _, bytes) in first.buffers() {
        lines[0] += &format!("{role:>11}");
        lines[1] += &format!("{bytes:>11}");
    }
    for (number, vertex_array) in rows.iter().take(LISTED) {
        let buffers: String =
            vertex_array.buffers().map(|(_, id, _)| format!("{id:>11}")).collect();
        lines.push(format!("{number:>6} {:>6}{buffers}", vertex_array.id()));
    }
    lines.extend(
        (rows.len() > LISTED).then(|| format!("and {} more like these", rows.len() - LISTED)),
    );
    lines
}
