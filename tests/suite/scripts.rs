//! Scripts and saved scenes.

use crate::harness::*;

#[test]
fn scripts_as_people_save_them_run_like_clean_ones() {
    let folder = Folder::new();
    let clean = "count 3\n# a remark\nseed Ökologie\ncount\nseed\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{clean}").replace('\n', "\r\n").encode_utf16().flat_map(order).collect()
    };
    let variants: [Vec<u8>; 8] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{FEFF}{clean}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.replace(' ', "\t").replace('\n', " \n\n").replace("count", "COUNT").trim_end().into(),
        clean.replace(' ', "\u{A0}").into(),
        [b"# caf\xE9\n", clean.as_bytes()].concat(),
    ];
    for variant in variants {
        folder.write("a.txt", variant);
        assert_eq!(folder.run("exec a.txt"), "count 3\nseed 3165683210955063718\n");
    }
    let piped = outcome(
        folder.headless("count").arg("-").stdin(std::fs::File::open(folder.path("a.txt")).unwrap()),
    );
    assert!(piped.out.ends_with("718\ncount 3\n"));
    folder.write("a.txt", b"\nseed \xD6kologie");
    folder.refuse("exec ~/a.txt", "a.txt:2: this is not UTF-8");
}

#[test]
fn an_error_names_its_file_and_line_and_a_script_cannot_run_itself() {
    let folder = Folder::new();
    folder.write("outer.txt", "echo hi\nexec inner.txt");
    folder.write("inner.txt", "\r\n\r\ngain 2");
    folder.refuse("exec outer.txt", "inner.txt:3: gain must be 0 to 1");
    folder.write("inner.txt", "exec ./outer.txt");
    folder.refuse("exec outer.txt", "inner.txt:1: ./outer.txt is running already");
    folder.write("inner.txt", "echo 'tis\ncount 3\n# marbles'");
    folder.refuse("exec inner.txt", "inner.txt:1: a quote is never closed");
    folder.refuse("exec missing.txt", "cannot read missing.txt");
}

#[test]
fn a_saved_scene_gives_the_same_bytes_from_any_other_state() {
    let folder = Folder::new();
    let scene = "seed snow; count 5; resolution 21 50; topology strip; octaves 3; frequency 2.1; gain 0.61; relief 0.123; wait 7";
    for camera in
        ["camera 10.5 -20 14 0.1 0.2 0.3", "focus 4; look 10 20 3", "focus 4; stand 10 20 30 -5"]
    {
        folder.run(&format!("{scene}; {camera}; save 'my; \"scene\" #1.txt'; screenshot a"));
        folder.run("count 9; resolution 8; lod off; wireframe on; focus 9; wait 2; exec 'my; \"scene\" #1.txt'; screenshot b");
        assert!(folder.read("a.png") == folder.read("b.png"));
    }
}

#[test]
fn save_leaves_other_files_and_the_machine_alone_and_newer_formats_are_refused() {
    let folder = Folder::new();
    folder.write("notes.txt", "mine");
    folder.refuse("save notes.txt", "was not written by `save`");
    assert_eq!(folder.read("notes.txt"), b"mine");
    folder.run("budget 999; simd baseline; save a.txt");
    assert!(
        folder
            .run("exec a.txt; budget; simd; window")
            .ends_with("budget 2048\nsimd auto\nwindow 320 180\n")
    );
    folder.refuse("format 3", "get a newer release");
}

#[test]
fn saving_again_keeps_every_byte_that_the_user_added() {
    let folder = Folder::new();
    folder.run("seed 5; save fresh.txt; seed 6; gain 0.25; save wanted.txt");
    let tour = "bind f5 'seed 9'\nwait 1\ngain 0.9; seed 7 # the tour\n";
    let add_to = |name: &str, line_end: &str| {
        let text =
            folder.text(name).replace("\ncount 48\n", "\n# caf@\ncount 48  # many\nhud on\n");
        let text = format!("# mine\nwindow 99 99\n{text}{tour}").replace('\n', line_end);
        // A comment need not be UTF-8.
        text.bytes().map(|byte| if byte == b'@' { 0xE9 } else { byte }).collect::<Vec<_>>()
    };
    for line_end in ["\n", "\r\n", "\r"] {
        folder.write("a.txt", add_to("fresh.txt", line_end));
        let out = folder.run("seed 6; gain 0.25; save a.txt");
        assert!(out.starts_with("replaced a.txt; the commands that you added stay"), "{out}");
        assert!(folder.read("a.txt") == add_to("wanted.txt", line_end), "{line_end:?}");
    }
    assert!(folder.run("exec a.txt; gain; hud").ends_with("gain 0.9\nhud on\n"));
    assert!(folder.run("load a.txt; gain; hud").ends_with("`exec` runs\ngain 0.25\nhud off\n"));

    // A line that was deleted comes back, and the user's later one is not taken for it.
    let utf16 = format!("\u{FEFF}{}{tour}", folder.text("fresh.txt").replace("gain 0.5\n", ""));
    folder.write("a.txt", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.run("seed 6; gain 0.25; save a.txt");
    assert_eq!(folder.text("a.txt"), folder.text("wanted.txt") + tour);
    folder.run("seed 6; gain 0.25; save a.txt replace");
    assert_eq!(folder.text("a.txt"), folder.text("wanted.txt"));

    folder.write("a.txt", folder.text("fresh.txt").replace("format 2", "format 3"));
    folder.refuse("save a.txt", "get a newer release");
}

#[test]
fn a_scene_finds_its_maps_after_its_folder_has_moved() {
    let folder = Folder::new();
    folder.write_map("old/maps/a.png", 1);
    folder.write_map("old/b.png", 2);
    folder.write("old/scenes/note", "");
    let scene = format!("{SMALL}; texture old/maps/a.png; heightmap old/b.png");
    folder.run(&format!("{scene}; save old/s.txt; save old/scenes/s.txt; screenshot old/s.png"));
    assert!(folder.text("old/s.txt").contains("\ntexture maps/a.png xxh3:"));
    folder.rename("old", "new");
    // Other maps of the same names take the old places, and lie in the current folder.
    ["old/maps/a.png", "old/b.png", "a.png", "b.png"]
        .into_iter()
        .for_each(|name| folder.write_map(name, 9));
    for command in ["exec new/s.txt", "exec new/scenes/s.txt", "load new/s.png", "load new/s.txt"] {
        folder.run(&format!("texture a.png; {command}; screenshot again"));
        assert!(folder.read("again.png") == folder.read("new/s.png"), "{command}");
    }
    assert_eq!(
        outcome(folder.headless("load s.txt").current_dir(folder.path("new/scenes"))).code,
        Some(0)
    );
}

#[test]
fn a_scene_never_takes_another_map_of_the_same_name_and_length() {
    let folder = Folder::new();
    folder.run("count 1; export height h.r16 32; heightmap h.r16; screenshot s; save s.txt");
    folder.run("count 1; seed 2; export height h.r16 32 replace");
    folder.refuse("load s.png", "h.r16 is not its map");
    folder.refuse("exec s.txt", "s.txt:8: ");
    folder.refuse("heightmap h.r16; load s.png", "h.r16 is not its map");

    folder.refuse("load s.png", "type `load s.png anyway`");
    assert!(
        folder
            .run("load s.png anyway")
            .contains("that is not the h.r16 that this scene was made with")
    );
    folder.rename("h.r16", "moved.r16");
    assert!(
        folder.run("load s.txt anyway; count; heightmap").ends_with("count 1\nheightmap off\n")
    );
    folder.rename("moved.r16", "h.r16");

    let edited: Vec<_> = folder
        .text("s.txt")
        .lines()
        .map(|line| line.split(" xxh3:").next().unwrap().to_owned())
        .collect();
    folder.write("s.txt", edited.join("\n"));
    assert!(folder.run("exec s.txt").contains("read h.r16 as the heightmap"));
}

#[test]
fn a_picture_finds_the_map_in_use_or_one_beside_that() {
    let folder = Folder::new();
    folder.write_map("far/away/maps/a.png", 1);
    folder.write_map("far/away/maps/b.png", 2);
    folder.run(&format!("{SMALL}; texture far/away/maps/a.png; screenshot s.png; load s.png"));
    folder.refuse("load s.png", "its map \"a.png\" is missing");
    folder.run("texture far/away/maps/b.png; load s.png; screenshot t.png");
    assert!(folder.read("s.png") == folder.read("t.png"));
}

#[test]
fn open_loads_a_scene_and_only_names_the_command_for_anything_else() {
    let folder = Folder::new();
    folder.run(
        "count 1; seed 8; screenshot 'my shot'; save s.txt; export height h 8; export mesh m 8",
    );
    folder.write("run.txt", "seed 9");
    folder.write("other.gif", "GIF89a");
    folder.refuse("open other.gif", "no scene, script or map");
    folder.write_map("grey.png", 1);
    let address = format!("file://{}", folder.path("my%20shot.png").display());
    for line in [
        &address,
        &format!("load {address}"),
        &folder.path("my shot.png").display().to_string(),
        "open s.txt",
        "open m.glb",
    ] {
        assert!(folder.run(&format!("{line}; seed")).ends_with("seed 8\n"), "{line}");
    }
    assert!(outcome(folder.headless("seed").arg("my shot.png")).out.ends_with("seed 8\n"));
    let earth = format!("{ROOT}/examples/earth.png");
    for (name, verb) in [
        ("h.png", "heightmap"),
        ("grey.png", "heightmap"),
        (&earth, "texture"),
        ("run.txt", "exec"),
    ] {
        let out = folder.run(&format!("open '{name}'; seed"));
        assert!(out.contains(&format!("type `{verb} ")) && out.ends_with("seed 1\n"), "{out}");
    }
}

#[test]
fn a_script_of_format_1_asks_which_map_if_two_could_be_meant_and_keeps_its_format_past_other_commands()
 {
    let folder = Folder::new();
    folder.write("old/maps/a.raw", [1; 16]);
    folder.write("new/maps/a.raw", [2; 16]);
    let script = |more: &str| {
        format!(
            "format 1\npreset marbles\ngain 1\nheightmap '{}' {more}\nclock 0",
            folder.path("old/maps/a.raw").display()
        )
    };
    folder.write("new/s.txt", script(""));
    let asked = outcome(&mut folder.headless("exec new/s.txt")).err;
    let second = asked.split(' ').rfind(|word| word.starts_with("xxh3:")).expect(&asked);
    folder.write("new/s.txt", script(second));
    assert!(
        folder
            .run("exec new/s.txt; heightmap; gain; warp")
            .ends_with("~/new/maps/a.raw u16\ngain 1\nwarp 1.5\n")
    );
}
