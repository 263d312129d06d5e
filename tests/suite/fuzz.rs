//! A seeded fuzzer for our own parsers: the console language, and the settings inside files.

use crate::export::picture_with;
use crate::harness::*;
use framework::console::{Script, quote, statements};
use framework::export::{read_glb_settings, read_png_settings};
use framework::noise::Jlkiss64;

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
    for _ in 0..setting("FUZZ_ROUNDS", 30_000) {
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
            stored.chain(Script::read("fuzz", &bytes[..]).unwrap().statements()).flatten()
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
