//! Every lesson runs without a display, draws the picture that its page shows, and does what it is
//! about. `tests/course` checks the pages.

mod convincing_light;
mod first_half;
mod game;
mod machine;

use crate::harness::*;
use image::RgbImage;
use std::path::Path;

/// Left, top, right and bottom, in hundredths of the picture.
type Area = [u32; 4];

const ALL: Area = [0, 0, 100, 100];
const LEFT: Area = [0, 0, 50, 100];
const RIGHT: Area = [50, 0, 100, 100];

struct Shot {
    picture: RgbImage,
    printed: String,
}

/// A lesson's picture after each line, each from a run of its own, so that all show the same moment.
#[track_caller]
fn shots<const N: usize>(name: &str, lines: [&str; N]) -> [Shot; N] {
    let folder = Folder::new();
    lines.map(|line| {
        let arguments = ["--size", "320x180", "--screenshot", "shot.png", "-c", line];
        let ran = outcome(folder.command(example(name)).args(arguments));
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{name}: {line}");
        Shot { picture: folder.open("shot.png"), printed: ran.out }
    })
}

impl Shot {
    fn crop(&self, [left, top, right, bottom]: Area) -> RgbImage {
        let (x, y) = (|at| at * self.picture.width() / 100, |at| at * self.picture.height() / 100);
        image::imageops::crop_imm(
            &self.picture,
            x(left),
            y(top),
            x(right) - x(left),
            y(bottom) - y(top),
        )
        .to_image()
    }

    fn mean(&self, area: Area, value: impl Fn([f32; 3]) -> f32) -> f32 {
        let part = self.crop(area);
        part.pixels().map(|pixel| value(pixel.0.map(f32::from))).sum::<f32>()
            / part.pixels().len() as f32
    }

    fn colour(&self, area: Area) -> [f32; 3] {
        [0, 1, 2].map(|channel| self.mean(area, |colour| colour[channel]))
    }

    /// From 0 to 255.
    fn brightness(&self, area: Area) -> f32 {
        self.colour(area).iter().sum::<f32>() / 3.0
    }

    /// The share of the pixels that pass a test.
    fn share(&self, area: Area, test: impl Fn([f32; 3]) -> bool) -> f32 {
        self.mean(area, |colour| f32::from(test(colour)))
    }

    /// The share that is not the background. Stars alone make about 0.015.
    fn cover(&self, area: Area) -> f32 {
        self.share(area, |colour| colour.iter().any(|&part| part > 30.0))
    }

    /// The mean step from a pixel to the one on its right.
    fn detail(&self, area: Area) -> f32 {
        let part = self.crop(area);
        let steps =
            part.chunks(3 * part.width() as usize).flat_map(|row| row.iter().zip(&row[3..]));
        steps.map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>() / part.len() as f32
    }

    /// How far a pixel is, on average, from the mean of those above and below it. A gradient has none.
    fn sharpness(&self, area: Area) -> f32 {
        let part = self.crop(area);
        let row = 3 * part.width() as usize;
        let bend = |three: &[u8]| {
            (f32::from(three[row]) - f32::midpoint(three[0].into(), three[2 * row].into())).abs()
        };
        part.windows(2 * row + 1).map(bend).sum::<f32>() / part.len() as f32
    }

    fn count_colours(&self, area: Area) -> usize {
        std::collections::BTreeSet::from_iter(self.crop(area).pixels().map(|pixel| pixel.0)).len()
    }

    fn is_like(&self, other: &Self, area: Area) -> bool {
        likeness(&self.crop(area), &other.crop(area)) > 42.0
    }
}

/// Asserts that one figure is larger than another, and shows both if it is not.
macro_rules! exceeds {
    ($larger:expr, $smaller:expr) => {{
        let (larger, smaller) = ($larger, $smaller);
        assert!(
            larger > smaller,
            "{} is {larger}, and {} is {smaller}",
            stringify!($larger),
            stringify!($smaller)
        );
    }};
}
use exceeds;

#[test]
fn each_lesson_is_short_and_safe_and_draws_its_picture() {
    let folder = Folder::new();
    let examples = Path::new(ROOT).join("examples").read_dir().unwrap();
    let names = examples.map(|item| item.unwrap().file_name().into_string().unwrap());
    let lessons: Vec<_> = names.filter(|name| name.starts_with(char::is_numeric)).collect();
    let index = std::fs::read_to_string(format!("{ROOT}/docs/lessons/README.md")).unwrap();
    assert!(lessons.len() > 40);
    for name in &lessons {
        let code = std::fs::read_to_string(format!("{ROOT}/examples/{name}/main.rs")).unwrap();
        assert!(code.lines().count() <= 100 && !code.contains("unsafe"), "{name}");
        assert!(index.contains(&format!("({name}.md)")), "{name} is not in the index");
    }
    for name in lessons.iter().map(String::as_str).chain(["torus"]) {
        let ran = outcome(folder.command(example(name)).args(["--screenshot", "shot.png"]));
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{name}");
        let reference = image::open(format!("{ROOT}/docs/images/{name}.png")).unwrap().into_rgb8();
        assert!(likeness(&folder.open("shot.png"), &reference) > 35.0, "{name}");
    }
}

#[test]
fn every_link_in_the_docs_leads_to_a_file() {
    let folders =
        [".", "docs", "docs/lessons", "examples/shared"].map(|name| Path::new(ROOT).join(name));
    let files = folders
        .iter()
        .flat_map(|folder| folder.read_dir().unwrap())
        .map(|item| item.unwrap().path());
    let mut count = 0;
    for page in files.filter(|path| path.extension().is_some_and(|ending| ending == "md")) {
        let prose: String =
            std::fs::read_to_string(&page).unwrap().split("```").step_by(2).collect();
        let targets = prose.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.is_empty() && !target.starts_with("http")) {
            assert!(page.parent().unwrap().join(target).exists(), "{}: {target}", page.display());
            count += 1;
        }
    }
    assert!(count > 400);
}

#[test]
fn the_code_for_a_shape_of_ones_own_is_taken_from_its_example() {
    let read = |name: &str| {
        String::from_iter(
            std::fs::read_to_string(format!("{ROOT}/{name}")).unwrap().split_whitespace(),
        )
    };
    let page = read("docs/extending.md");
    let excerpt = page.split_once("##Ashape").unwrap().1.split("```").nth(1).unwrap();
    assert!(read("examples/torus.rs").contains(excerpt.strip_prefix("rust").unwrap()));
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
