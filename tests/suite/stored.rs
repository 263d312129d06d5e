//! What users stored with a release must open whole in every later one. Never rewrite these
//! fixtures: for a new format, add new ones.

use crate::harness::*;

#[test]
fn a_script_and_a_screenshot_of_format_1_give_the_same_scene() {
    let (folder, fixtures) = (Folder::new(), format!("{ROOT}/tests/fixtures"));
    let picture = image::open(format!("{fixtures}/format-1.png")).unwrap().into_rgb8();
    let script = std::fs::read_to_string(format!("{fixtures}/format-1.txt")).unwrap();
    for command in
        [format!("exec '{fixtures}/format-1.txt'"), format!("load '{fixtures}/format-1.png'")]
    {
        let [made] =
            folder.pictures([&format!("preset asteroids; focus 9; {command}; save again.txt")]);
        assert!(likeness(&made, &picture) > 35.0, "{command}");
        let again = String::from_utf8(folder.read("again.txt")).unwrap();
        assert!(
            script.lines().skip(2).all(|line| again.lines().any(|other| other == line)),
            "{again}"
        );
    }
}
