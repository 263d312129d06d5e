//! Seeded random input: a soak of commands in a window, and a fuzzer for our own parsers.

use crate::export::picture_with;
use crate::harness::*;
use framework::console::{Script, quote, statements};
use framework::export::{read_glb_settings, read_png_settings};
use framework::noise::Jlkiss64;

fn amount(variable: &str, default: usize) -> usize {
    std::env::var(variable).map_or(default, |text| text.parse().unwrap())
}

fn pick<'a, T>(random: &mut Jlkiss64, choices: &'a [T]) -> &'a T {
    &choices[random.below(choices.len())]
}

#[test]
#[cfg(target_os = "linux")]
fn soak() {
    // Each row of the reference page gives a name, some keywords and an example.
    let page = std::fs::read_to_string(format!("{ROOT}/docs/console.md")).unwrap();
    let rows = page
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|line| line.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect::<Vec<_>>());
    let slow_or_final = ["quit", "budget", "wait", "timedemo", "export", "window", "screenshot"];
    let rows: Vec<_> =
        rows.filter(|row| !slow_or_final.iter().any(|name| row[1].starts_with(name))).collect();
    let odd = [
        "0", "1", "2", "7", "0.3", "-1", "nan", "1e99", "off", "on", "''", "é", "1,5", "'",
        "a.png", "a.txt", "map.png", "9 9", "undo",
    ];
    let extras = [
        "wait",
        "wait 2",
        "screenshot a.png 40x30",
        "export mesh a 16",
        "export height map.png 32",
        "timedemo 1",
        "count 9999",
        "undo",
    ];

    let mut random = Jlkiss64::new(7);
    let mut command = || {
        let row = pick(&mut random, &rows);
        let (name, keywords) =
            (row[1].split(' ').next().unwrap(), row[3].split([' ', ',']).collect::<Vec<_>>());
        match random.below(8) {
            0 | 1 => row[5].to_owned(),
            2 | 3 => format!("{name} {}", pick(&mut random, &keywords)),
            4 | 5 => format!("{name} {}", pick(&mut random, &odd)),
            _ => pick(&mut random, &extras).to_string(),
        }
    };
    let half = amount("SOAK_COMMANDS", 400) / 2;
    // Every triangle of a large scene would take a software driver a second a frame.
    let mut commands = || {
        (0..half)
            .map(|n| if n % 10 == 0 { "lod on; wait".into() } else { command() })
            .collect::<Vec<_>>()
    };
    let (first, second) = (commands(), commands());
    let finish = "animate off; simd auto; antialias auto; save end.txt; screenshot end.png 320x180; stats; echo finished";
    let screen = crate::xvfb::Screen::with("budget 60; window 160 90", &["us"], |_, demo| {
        let lines = first
            .iter()
            .map(String::as_str)
            .chain(["echo half-way"])
            .chain(second.iter().map(String::as_str))
            .chain(["wait", finish]);
        demo.args(lines.flat_map(|line| ["-c", line]));
    });
    let memory = || screen.memory("VmHWM");
    let (mut log, mut half_way) = (String::new(), 0);
    while !log.ends_with("\nfinished\n") {
        let line = screen.expect("");
        assert!(
            !["OpenGL error", "panicked", "which is a bug"].iter().any(|sign| line.contains(sign)),
            "{line}"
        );
        half_way = if line == "half-way" { memory() } else { half_way };
        log += &format!("{line}\n");
    }
    println!("peak memory: {half_way} MiB half-way, {} MiB at the end", memory());
    assert!(memory() < half_way + 150);

    let fresh = screen.folder.run("exec end.txt; screenshot fresh.png; stats");
    assert!(screen.folder.read("end.png") == screen.folder.read("fresh.png"));
    for name in ["shared_buffers", "height_buffers", "vaos", "height_textures", "bytes_held"] {
        assert_eq!(figures(&log, name).last(), figures(&fresh, name).last(), "{name}");
    }
    // The window also has the text's six objects, and the palettes that it has shown.
    let extra = figures(&log, "gl_objects").last().unwrap() - figures(&fresh, "gl_objects")[0];
    assert!((6.0..=6.0 + framework::planet::PALETTES.len() as f64).contains(&extra), "{extra}");
}

#[test]
fn fuzz() {
    let script = std::fs::read_to_string(format!("{ROOT}/tests/fixtures/format-1.txt")).unwrap()
        + "a 'b''c' \"é; #\"\r\n";
    let json =
        serde_json::json!({ "asset": { "extras": { "framework_scene": script } } }).to_string();
    let glb = [
        &b"glTF\x02\0\0\0\0\0\0\0"[..],
        &(json.len() as u32).to_le_bytes(),
        b"JSON",
        json.as_bytes(),
    ]
    .concat();
    let utf16 = format!("\u{FEFF}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let seeds = [script.clone().into_bytes(), utf16, picture_with(&script), glb];

    let (mut random, mut read_back) = (Jlkiss64::new(3), 0);
    for _ in 0..amount("FUZZ_ROUNDS", 30_000) {
        let mut bytes = pick(&mut random, &seeds).clone();
        for _ in 0..=random.below(6) {
            let (at, other) = (random.below(bytes.len()), random.below(bytes.len()));
            match random.below(5) {
                0 => bytes[at] = random.next_u64() as u8,
                1 => bytes.insert(at, *pick(&mut random, b"'\";#\n\r\t \0\xE2\xFF")),
                2 => bytes.truncate(at + 1),
                3 => bytes.extend_from_within(at.min(other)..at.max(other)),
                _ => _ = bytes.drain(at.min(other)..at.max(other)),
            }
        }
        let stored =
            [read_png_settings(std::io::Cursor::new(&bytes)), read_glb_settings(&bytes[..])];
        let stored = stored.into_iter().flatten().flatten().flat_map(|text| statements(&text));
        for statement in
            stored.chain(Script::read("fuzz", &bytes[..]).unwrap().statements().to_vec()).flatten()
        {
            let line: Vec<_> = statement.words.iter().map(|word| quote(word)).collect();
            if line.concat().len() < framework::console::MAX_LINE / 2 {
                assert_eq!(statements(&line.join(" "))[0].as_ref().unwrap().words, statement.words);
                read_back += 1;
            }
        }
    }
    assert!(read_back > 0);
}
