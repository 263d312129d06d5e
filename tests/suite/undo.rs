//! `undo` and `redo`.

use crate::harness::*;

#[test]
fn undo_takes_back_one_command_or_one_whole_script() {
    let folder = Folder::new();
    folder.write("a.txt", "count 3; seed 9; gain 0.1; undo");
    let out = folder.run("seed 5; exec a.txt; gain; seed; undo; count; seed; undo; seed; undo");
    assert_eq!(out, "gain 0.5\nseed 9\ncount 48\nseed 5\nseed 1\nthere is nothing to undo\n");
    assert!(
        folder
            .run(&format!("{SMALL}; seed 2; wait 3; undo; clock; seed"))
            .ends_with("clock 0.05\nseed 1\n")
    );
    folder.write("long.txt", "seed 7; seed 8\n".repeat(1000));
    assert_eq!(folder.run("seed 5; exec long.txt; undo; seed"), "seed 5\n");
    assert_eq!(folder.run("count 3; gain 1; reset; count; undo; gain"), "count 48\ngain 1\n");
}

#[test]
fn redo_makes_undone_steps_again_until_something_else_changes() {
    let folder = Folder::new();
    let out =
        folder.run("seed 5; preset classic; undo; undo; redo; seed; octaves; redo; octaves; redo");
    assert_eq!(out, "seed 5\noctaves 6\noctaves 1\nthere is nothing to redo\n");
    assert_eq!(
        folder.run("seed 5; undo; gain 1; redo; undo; seed"),
        "there is nothing to redo\nseed 1\n"
    );
    folder.write("a.txt", "seed 2; seed 3; undo; redo; octaves 3");
    assert_eq!(folder.run("exec a.txt; undo; seed"), "seed 1\n");
    assert_eq!(folder.run("camera 1 2 3; undo; redo; undo; redo; camera"), "camera 1 2 3 0 0 0\n");
}

#[test]
fn a_thousand_steps_are_kept_however_much_each_changes() {
    let folder = Folder::new();
    folder.write("long.txt", "seed 7; seed 8\n".repeat(1000));
    let steps = "preset classic\npreset marbles\n".repeat(499);
    let out = folder.run(&format!(
        "gain 1\nwarp 2\nexec long.txt\n{steps}{}gain; warp; undo",
        "undo\n".repeat(1000)
    ));
    assert_eq!(out, "gain 1\nwarp 0\nthere is nothing to undo\n");
}

#[test]
fn steps_outlast_the_maps_that_are_too_large_to_keep() {
    let folder = Folder::new();
    // Each takes 64 MiB, so the first two are let go.
    for number in 1..=7 {
        let map = image::GrayImage::from_pixel(8192, 2048, [30 * number].into());
        map.save(folder.path(&format!("{number}.png"))).unwrap();
    }
    let textures: String = (1..=7).map(|number| format!("texture {number}.png; ")).collect();
    let scene = "count 1; resolution 4; view unlit; octaves 9";
    let out = folder.run(&format!(
        "{scene}; {textures} screenshot 1.png replace; {} texture; screenshot two; undo; undo; undo; octaves",
        "undo; ".repeat(5)
    ));
    assert!(
        out.contains("texture ~/2.png\n") && out.contains("1.png has changed or gone"),
        "{out}"
    );
    assert!(out.ends_with("octaves 6\n"), "{out}");
    assert_eq!(crate::planets::centre(&folder.open("two.png")), [60; 3]);
}
