//! Every lesson runs without a display, and draws the picture that its page shows.

use crate::harness::*;
use std::path::Path;

#[test]
fn each_lesson_draws_its_picture() {
    let folder = Folder::new();
    let examples =
        Path::new(ROOT).join("examples").read_dir().unwrap().map(|item| item.unwrap().path());
    let lessons: Vec<_> =
        examples.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect();
    assert!(!lessons.is_empty());
    for lesson in lessons {
        let name = lesson.file_stem().unwrap().to_str().unwrap();
        // `cargo test` builds the examples beside the binary.
        let program = Path::new(MARBLES).with_file_name("examples").join(name);
        let ran = outcome(folder.command(program).args(["--screenshot", "shot.png"]));
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{name}");
        let reference = image::open(format!("{ROOT}/docs/images/{name}.png")).unwrap().into_rgb8();
        assert!(likeness(&folder.open("shot.png"), &reference) > 35.0, "{name}");
        assert!(!std::fs::read_to_string(&lesson).unwrap().contains("unsafe"), "{name}");
    }
}
