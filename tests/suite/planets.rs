//! What the planets look like, checked by probing pixels.

use crate::harness::*;
use framework::geometry::direction;
use framework::glm::DVec3;
use framework::noise::{Fractal, Landscape, Permutation, Terrain, marble_seeds};
use framework::world::{Mix, PALETTES};
use image::RgbImage;

/// With an odd size there is a centre pixel.
pub const CLOSE_UP: &str = "count 1; focus 1; window 201 201";
const PLACES: [(f64, f64); 7] = [
    (0.0, 0.0),
    (35.0, -120.0),
    (-60.0, 77.0),
    (10.0, 180.0),
    (89.0, 40.0),
    (90.0, 0.0),
    (-90.0, 0.0),
];

pub fn centre(picture: &RgbImage) -> [u8; 3] {
    picture.get_pixel(picture.width() / 2, picture.height() / 2).0
}

pub fn first_marble() -> Permutation {
    Permutation::new(marble_seeds(1).next().unwrap())
}

/// Where the first marble's surface lies in some direction, for `preset classic` with these values.
pub fn surface_point(octaves: u32, relief: f64, direction: DVec3) -> DVec3 {
    let (up, fractal) = (direction.normalize(), Fractal { octaves, ..Fractal::default() });
    up * (1.0 + relief * fractal.sum(&first_marble(), up.into()))
}

/// The centre pixel above each of the places.
fn probe(scene: &str) -> impl Iterator<Item = (DVec3, [u8; 3])> + use<> {
    let lines = PLACES.map(|(latitude, longitude)| {
        format!("{CLOSE_UP}; {scene}; clock 5; look {latitude} {longitude} 1.6")
    });
    let directions = PLACES.map(|(latitude, longitude)| {
        direction(longitude / 360.0 + 0.5, 0.5 - latitude / 180.0).into()
    });
    directions.into_iter().zip(
        Folder::new()
            .pictures(lines.each_ref().map(String::as_str))
            .map(|picture| centre(&picture)),
    )
}

#[test]
fn view_height_shows_the_librarys_height_as_stored() {
    let landscape = Landscape {
        terrain: Terrain::Ridged,
        warp: 0.5,
        fractal: Fractal { octaves: 3, ..Fractal::default() },
    };
    for (up, pixel) in probe("terrain ridged; warp 0.5; octaves 3; frequency 1.5; view height") {
        let wanted = (landscape.height(&first_marble(), up.into()) + 1.0) / 2.0 * 255.0;
        assert!((f32::from(pixel[0]) - wanted).abs() < 1.5, "{up:?}: {pixel:?}, not {wanted}");
    }
}

#[test]
fn normals_agree_with_finite_differences_at_the_seam_and_the_poles_too() {
    let point = |up| surface_point(2, 0.2, up);
    for (up, pixel) in probe("preset classic; octaves 2; relief 0.2; view normals") {
        let across = up.cross(&DVec3::new(0.3, 0.4, 0.5)).normalize() * 1e-4;
        let along = up.cross(&across);
        let wanted = (point(up + across) - point(up - across))
            .cross(&(point(up + along) - point(up - along)))
            .normalize();
        let shown = DVec3::from(pixel.map(|part| f64::from(part) / 127.5 - 1.0));
        assert!((shown - wanted).norm() < 0.03, "{up:?}: {shown:?}, not {wanted:?}");
    }
}

#[test]
fn there_is_no_seam_and_no_star_at_the_poles() {
    let looks = ["look 90 0", "look -90 0", "look 0 180", "look 90 0 9", "look 0 180 9"];
    let lines = looks.map(|look| {
        format!("{CLOSE_UP}; preset classic; frequency 1; relief 0.2; view normals; {look}")
    });
    for picture in Folder::new().pictures(lines.each_ref().map(String::as_str)) {
        // No pixel may stand out from the mean of its four neighbours by 6 levels.
        let at = |x: u32, y: u32, part: usize| i32::from(picture.get_pixel(x, y)[part]);
        for (x, y, part) in (90..111)
            .flat_map(|x| (90..111).flat_map(move |y| (0..3).map(move |part| (x, y, part))))
        {
            let bend =
                at(x - 1, y, part) + at(x + 1, y, part) + at(x, y - 1, part) + at(x, y + 1, part)
                    - 4 * at(x, y, part);
            assert!(bend.abs() < 4 * 6, "{bend} at {x} {y}");
        }
    }
}

#[test]
fn no_background_shows_inside_the_outline_at_any_zoom_or_resolution() {
    let scenes = [
        "97 211; look 90 0",
        "97 211; look 0 180 30",
        "13 7; look -50 180 9",
        "251 509; topology strip; look 70 180 12",
    ];
    let lines = scenes.map(|scene| format!("{CLOSE_UP}; antialias off; preset classic; relief 0.05; view colour; resolution {scene}"));
    for picture in Folder::new().pictures(lines.each_ref().map(String::as_str)) {
        assert_eq!((picture.get_pixel(0, 0).0, centre(&picture) == [0; 3]), ([0; 3], false));
        for row in picture.rows().filter(|row| {
            row.clone().filter(|pixel| pixel.0 != [0; 3]).count() > picture.width() as usize / 8
        }) {
            let covered: Vec<_> = row.map(|pixel| pixel.0 != [0; 3]).collect();
            assert!(covered.chunk_by(bool::eq).count() <= 3);
        }
    }
}

#[test]
fn the_default_scene_is_preset_worlds_and_its_levels_of_detail_hardly_show() {
    let lines = [
        "window 1280 720",
        "lod off",
        "antialias off",
        "lod on",
        "preset asteroids; preset worlds; antialias auto",
    ];
    let [smooth, smooth_in_full, in_full, plain, again] = Folder::new().pictures(lines);
    assert!(likeness(&smooth, &smooth_in_full) > 32.0 && likeness(&plain, &in_full) > 32.0);
    assert!(smooth == again);
}

#[test]
fn every_preset_palette_terrain_and_view_has_a_look_of_its_own() {
    let mut lines: Vec<_> =
        ["classic", "marbles", "asteroids", "planets"].map(|name| format!("preset {name}")).into();
    lines.extend(PALETTES.iter().map(|palette| format!("seed 2; palette {}", palette.name)));
    lines.extend(["palette earth; sea 0.2", "sea off", "warp 2"].map(String::from));
    lines.extend(Terrain::NAMES.iter().rev().map(|(name, _)| format!("warp 1; terrain {name}")));
    lines.extend(
        ["unlit", "height", "normals", "colour", "uv", "lod"].map(|name| format!("view {name}")),
    );
    let (folder, shots) = (
        Folder::new(),
        lines.iter().enumerate().map(|(n, line)| format!("{line}; screenshot shot{n}\n")),
    );
    folder.run(&format!("{SMALL}; {}", shots.collect::<String>()));
    let pictures: Vec<_> = (0..lines.len()).map(|n| folder.open(&format!("shot{n}.png"))).collect();
    for (n, picture) in pictures.iter().enumerate() {
        assert!(pictures[..n].iter().all(|other| likeness(picture, other) < 40.0), "{}", lines[n]);
    }
}

#[test]
fn a_focused_marble_fills_the_view_with_nothing_in_front() {
    let alone = "window 200 200; view height; resolution 16; relief 0; pin 1 77; focus 1";
    let looks = ["look 0 90", "look 0 -90", "look 20 180 6"];
    for look in looks {
        let [one, many] = Folder::new().pictures([
            &format!("count 1; {alone}; {look}"),
            &format!("count 300; pin 150 77; focus 150; {look}"),
        ]);
        let on_marble: Vec<_> = one.pixels().zip(many.pixels()).filter(|(a, _)| a[0] > 0).collect();
        assert!(on_marble.len() > if look.ends_with('6') { 10_000 } else { 22_000 });
        assert!(
            on_marble.iter().filter(|(a, b)| a[0].abs_diff(b[0]) > 2).count()
                < on_marble.len() / 40
        );
    }
}

#[test]
fn a_pinned_marble_outlasts_a_reseed_and_lower_counts_say_what_they_drop() {
    let folder = Folder::new();
    let out = folder.run(
        "focus 3; pin; reseed 9; focus 3; save a.txt; unpin; focus 3; exec a.txt; count 2; pins",
    );
    let seeds: Vec<_> =
        out.lines().filter_map(|line| line.strip_prefix("marble 3, own seed ")).collect();
    assert!(
        seeds[0] == "7424205578212638675"
            && seeds[1] == seeds[0]
            && seeds[2] != seeds[0]
            && seeds[3] == seeds[0]
    );
    assert!(
        out.ends_with("marble 3 is gone, so the focus has ended\npins 3 7424205578212638675\n")
    );
    folder.refuse("look 0 0", "type `focus 1` first");
    folder.refuse("focus 49", "1 to 48, or off");
}

/// These are stored formats. If this fails, somebody's planet has changed.
#[test]
fn terrains_and_the_mixed_list_never_change() {
    let pinned: [(&str, [f32; 4]); _] = [
        ("fbm", [0.174778, 0.423156, -0.035121, -0.040086]),
        ("ridged", [-0.114408, -0.676168, 0.598012, 0.539778]),
        ("billow", [-0.045728, 0.167593, -0.330568, -0.309858]),
        ("continents", [0.051844, 0.401793, -0.137866, -0.149233]),
        ("craters", [0.180072, 0.31811, -0.044426, -0.039106]),
    ];
    let names: Vec<_> = Terrain::NAMES.iter().map(|(name, _)| *name).collect();
    assert_eq!(names, pinned.map(|(name, _)| name), "every terrain needs a row");
    for (&(name, terrain), (_, heights)) in Terrain::NAMES.iter().zip(pinned) {
        let landscape = Landscape { terrain, warp: 0.7, ..Landscape::default() };
        let made = [[0.1, 0.2], [0.75, 0.5], [0.3, 0.7], [0.9, 0.35]]
            .map(|[u, v]| landscape.height(&first_marble(), direction(u, v)));
        assert!(made.iter().zip(heights).all(|(a, b)| (a - b).abs() < 1e-5), "{name}: {made:.5?}");
    }
    let picks = (1000..1010).map(|seed| Mix::Planets.pick(seed).name).collect::<Vec<_>>().join(" ");
    assert_eq!(picks, "earth earth earth tropic alien desert desert ice lava moon");
}

#[test]
fn shaders_come_from_the_folder_and_a_broken_one_is_named() {
    let folder = Folder::new();
    let run = || {
        outcome(folder.headless(&format!("{CLOSE_UP}; screenshot a")).args(["--shaders", "mine"]))
    };
    assert!(run().err.contains("there is no folder mine"));
    folder.write("mine/planet.frag", "\u{FEFF}#version 330 core\r\nuniform float clock; out vec4 pixel;\r\nvoid main() { pixel = vec4(1, clock, 0, 1); }");
    // A picture takes that as linear light, and tone-maps it.
    assert_eq!(
        (run().code, centre(&folder.open("a.png")).map(|part| part > 200)),
        (Some(0), [true, false, false])
    );
    folder.write("mine/light.glsl", "\n\nfloat x = oops;");
    assert!(run().err.starts_with("light.glsl:3: "));
}
