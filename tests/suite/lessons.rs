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
        let ran = outcome(folder.command(example(name)).args(["--screenshot", "shot.png"]));
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{name}");
        let reference = image::open(format!("{ROOT}/docs/images/{name}.png")).unwrap().into_rgb8();
        assert!(likeness(&folder.open("shot.png"), &reference) > 35.0, "{name}");
        assert!(!std::fs::read_to_string(&lesson).unwrap().contains("unsafe"), "{name}");
    }
}

#[test]
fn code_in_the_lesson_pages_is_taken_from_lessons_that_compile() {
    let squeeze = |text: &str| text.split_whitespace().collect::<String>();
    let read_all = |folder: &str| {
        let files = Path::new(ROOT).join(folder).read_dir().unwrap();
        files
            .filter_map(|item| std::fs::read_to_string(item.unwrap().path()).ok())
            .collect::<Vec<_>>()
    };
    let (compiled, mut pages) = (squeeze(&read_all("examples").concat()), read_all("docs/lessons"));
    let extending = std::fs::read_to_string(format!("{ROOT}/docs/extending.md")).unwrap();
    pages.push(extending.split_once("## A shape").unwrap().1.into());
    let blocks = pages.iter().flat_map(|page| page.split("```").skip(1).step_by(2));
    let excerpts: Vec<_> = blocks
        .filter_map(|block| block.strip_prefix("rust").or(block.strip_prefix("glsl")))
        .collect();
    assert!(excerpts.len() >= 9);
    for excerpt in excerpts {
        assert!(compiled.contains(&squeeze(excerpt)), "{excerpt}");
    }
}

#[test]
fn a_lesson_replaces_a_users_file_only_when_asked() {
    let (folder, program) = (Folder::new(), example("01_triangle"));
    let run = |words: &[&str]| {
        outcome(folder.command(&program).args(["--screenshot", "a.png"]).args(words))
    };
    folder.write("a.png", "mine");
    assert!(run(&[]).err.contains("add `replace`") && folder.text("a.png") == "mine");
    assert_eq!([run(&["replace"]).code, run(&[]).code], [Some(0); 2]);
}
