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
        // The light may improve, but the same places must be lit, in the same hues.
        let pairs = Vec::from_iter(
            made.pixels()
                .zip(picture.pixels())
                .map(|(a, b)| [a.0, b.0].map(|pixel| pixel.map(i32::from))),
        );
        let bright = Vec::from_iter(
            pairs.iter().filter(|pair| pair.iter().any(|pixel| pixel.iter().sum::<i32>() > 250)),
        );
        let agree = |[a, b]: &&&[[i32; 3]; 2]| (0..3).all(|part| (a[part] - b[part]).abs() < 45);
        let agreeing = bright.iter().filter(agree).count();
        assert!(
            bright.len() > 2000 && agreeing > bright.len() * 9 / 10,
            "{command}: {agreeing} of {}",
            bright.len()
        );
        let again = String::from_utf8(folder.read("again.txt")).unwrap();
        assert!(
            script.lines().skip(2).all(|line| again.lines().any(|other| other == line)),
            "{again}"
        );
    }
}

/// The figures are what 0.7.1 exported from this script.
#[test]
fn format_1_keeps_its_heights_and_unlit_colours() {
    let folder = Folder::new();
    folder.run(&format!(
        "exec '{ROOT}/tests/fixtures/format-1.txt'; focus 2; export height h 4; export colour c 4"
    ));
    let heights = image::open(folder.path("h.png")).unwrap().into_luma16();
    assert!(
        heights
            .iter()
            .zip([32589, 24415, 24344, 29726, 32513, 30541, 18200, 23659])
            .all(|(made, pinned)| made.abs_diff(pinned) <= 2),
        "{heights:?}"
    );
    let colours = folder.open("c.png");
    assert!(
        colours
            .iter()
            .zip([
                169, 216, 231, 88, 157, 192, 91, 160, 193, 129, 188, 213, 167, 215, 230, 137, 195,
                217, 36, 97, 138, 116, 176, 205
            ])
            .all(|(made, pinned)| made.abs_diff(pinned) <= 2),
        "{colours:?}"
    );
}
