//! The looks of worlds: air, sun, clouds, rings, kinds of ground, glass, and the user's own choices.

use crate::harness::*;
use framework::geometry::Grid;
use framework::noise::SimdLevel;
use framework::world::{Landform, Sea, Spec};
use image::RgbImage;

/// One upright planet of radius 1, in a black picture.
const ALONE: &str = "count 1; resolution 64; animate off; background 000000; ring off; marble 1 radius 1; marble 1 tilt 0";
/// From here it is 130 pixels across.
const NEAR: &str = "camera 0 0 5.3; layout wide";

fn at(picture: &RgbImage, x: i32, y: i32) -> [i32; 3] {
    picture.get_pixel((160 + x) as u32, (90 - y) as u32).0.map(i32::from)
}

/// The mean colour of a rectangle, counted from the middle with y up.
fn mean(picture: &RgbImage, xs: std::ops::Range<i32>, ys: std::ops::Range<i32>) -> [f32; 3] {
    let pixels = Vec::from_iter(xs.flat_map(|x| ys.clone().map(move |y| at(picture, x, y))));
    [0, 1, 2].map(|channel| {
        pixels.iter().map(|pixel| pixel[channel] as f32).sum::<f32>() / pixels.len() as f32
    })
}

fn white_ball(more: &str) -> String {
    format!("{ALONE}; {NEAR}; palette moon; relief 0; colours 0 C0C0C0; {more}")
}

#[test]
fn air_gives_a_blue_limb_haze_towards_it_and_a_red_terminator() {
    let [bare, airy, dusk] = Folder::new().pictures([
        &white_ball("colours 0 202020; hour 12"),
        "air 1",
        "colours 0 FFFFFF; hour 18",
    ]);
    let (limb, blueness) = (at(&airy, 66, 0), |pixel: [i32; 3]| pixel[2] - pixel[0]);
    assert!(at(&bare, 67, 0) == [0; 3] && blueness(limb) > 20, "{limb:?}");
    assert!(blueness(at(&airy, 0, 0)) > 10 && at(&airy, 60, 0)[1] > at(&airy, 0, 0)[1] + 10);
    let [red, _, blue] = mean(&dusk, -12..-6, -5..5);
    assert!(red > blue + 8.0 && red > 50.0, "{red} {blue}");
}

#[test]
fn the_sun_stands_where_it_is_put() {
    let lines =
        [&white_ball("look 0 40 5.3; sun 0 130")[..], "sun 80 40", "hour 6", "hour 18", "hour 0"];
    let [east, north, morning, evening, night] = Folder::new().pictures(lines);
    let is_lit_towards = |picture, x, y| at(picture, x, y)[1] > 150 && at(picture, -x, -y)[1] < 25;
    assert!(is_lit_towards(&east, 45, 0) && is_lit_towards(&north, 0, 45));
    assert!(
        is_lit_towards(&morning, 45, 0)
            && is_lit_towards(&evening, -45, 0)
            && at(&night, 0, 0)[1] < 25
    );
}

#[test]
fn the_sea_glints_and_the_land_does_not() {
    let [sea, land] = Folder::new().pictures([&format!("{ALONE}; {NEAR}; palette earth; clouds 0; air 0; relief 0; colours 0 202020; hour 12; sea 1"), "sea -1"]);
    assert!(
        at(&sea, 0, 0)[0] > at(&sea, 35, 0)[0] + 60
            && at(&land, 0, 0)[0] < at(&land, 35, 0)[0] + 15
    );
}

#[test]
fn a_moon_casts_its_shadow_only_from_the_side_of_the_sun() {
    // The camera is inside the orbit, with the sun behind it. The moon goes round once in 113 seconds.
    let scene = white_ball(
        "count 2; marble 2 radius 4; marble 2 orbit 1 9; focus 1; camera 0 0 4; hour 12",
    );
    let (folder, steps) = (
        Folder::new(),
        (0..40).map(|step| format!("clock {}; screenshot s{step} 32x18;", 2.83 * step as f32)),
    );
    folder.run(&format!("{scene}; {}", String::from_iter(steps)));
    let shades = Vec::from_iter(
        (0..40).map(|step| folder.open(&format!("s{step}.png")).get_pixel(16, 9)[1]),
    );
    let dark = shades.iter().filter(|&&shade| shade < 30).count();
    assert!(
        (1..8).contains(&dark) && shades.iter().filter(|&&shade| shade > 180).count() > 30,
        "{shades:?}"
    );
}

#[test]
fn clouds_cover_what_is_asked_drift_with_the_clock_and_stay_out_of_other_views() {
    let scene = format!(
        "{ALONE}; palette mars; air 0; relief 0; colours 0 000000; look 10 0 3; hour 12; clouds 0"
    );
    let lines = [
        &scene[..],
        "clouds 0.25",
        "clouds 0.7",
        "clouds 1",
        "clouds 0.7; clock 60",
        "view unlit; ring 1.2 2; air 2",
    ];
    let [none, few, many, all, later, unlit] = Folder::new().pictures(lines);
    let cover = |picture: &RgbImage| {
        let points = (-80..80).flat_map(|x| (-60..60).map(move |y| (x, y)));
        points.filter(|&(x, y)| at(picture, x, y)[1] > 110).count() as f32 / (160.0 * 120.0)
    };
    let covers = [&none, &few, &many, &all].map(cover);
    assert!(
        covers[0] == 0.0
            && (0.08..0.42).contains(&covers[1])
            && (0.52..0.88).contains(&covers[2])
            && covers[3] > 0.98,
        "{covers:?}"
    );
    assert!(later != many && unlit.pixels().all(|pixel| pixel.0 == [0; 3]));
}

#[test]
fn clouds_cast_shadows() {
    let scene = white_ball("look 10 0 1.6; hour 16; clouds 0");
    let [clear, cloudy] = Folder::new().pictures([&scene, "clouds 0.4"]);
    assert!(
        clear
            .pixels()
            .zip(cloudy.pixels())
            .filter(|(before, now)| i32::from(now[1]) < i32::from(before[1]) - 25)
            .count()
            > 300
    );
}

#[test]
fn a_ring_shades_its_planet_lies_in_its_shadow_and_is_darker_from_behind() {
    let scene = white_ball("look 0 0 5.3; sun 30 0");
    let lines = [&scene[..], "ring 1.3 2.2", "look 89.9 0 10; sun 15 90", "sun -15 90"];
    let [plain, ringed, above, behind] = Folder::new().pictures(lines);
    assert!(mean(&ringed, -5..5, -50..-25)[1] < 0.8 * mean(&plain, -5..5, -50..-25)[1]);
    assert!((mean(&ringed, -5..5, 20..40)[1] - mean(&plain, -5..5, 20..40)[1]).abs() < 2.0);
    let (sunward, shaded) = (mean(&above, 50..70, -5..5)[0], mean(&above, -70..-50, -5..5)[0]);
    assert!(
        sunward > 4.0 * shaded && sunward > 1.2 * mean(&behind, 50..70, -5..5)[0],
        "{sunward} {shaded}"
    );
}

#[test]
fn bright_light_blooms_in_a_picture() {
    let [dim, bright] = Folder::new().pictures([
        &format!("{ALONE}; {NEAR}; palette lava; air 0; relief 0; sea -1; hour 0"),
        "sea 1",
    ]);
    assert!(
        at(&dim, 72, 0) == [0; 3] && (8..120).contains(&at(&bright, 72, 0)[0]),
        "{:?}",
        at(&bright, 72, 0)
    );
}

#[test]
fn glass_shows_what_is_behind_it_and_its_swirls_lie_below_its_surface() {
    let scene = format!("{ALONE}; {NEAR}; palette glass; hour 12");
    let [dark, pale] = Folder::new().pictures([&scene, "background C0C0C0"]);
    let gain = |x, y| at(&pale, x, y).iter().sum::<i32>() - at(&dark, x, y).iter().sum::<i32>();
    let rim = [(60, 0), (-60, 0), (0, 60), (0, -60)];
    assert!(rim.iter().all(|&(x, y)| gain(x, y) > 90), "{:?}", rim.map(|(x, y)| gain(x, y)));
    assert!(
        (-50..50)
            .flat_map(|x| (-30..30).map(move |y| gain(x, y)))
            .filter(|gain| *gain < 90)
            .count()
            > 1000
    );
    assert!(at(&dark, 3, 3).iter().all(|part| *part > 200));
}

#[test]
fn a_background_is_exact_clear_or_a_panorama_and_is_saved() {
    let folder = Folder::new();
    image::RgbImage::from_fn(64, 32, |x, _| {
        image::Rgb(if x < 32 { [200, 0, 0] } else { [0, 0, 200] })
    })
    .save(folder.path("sky.png"))
    .unwrap();
    let [plain, sky] =
        folder.pictures([&white_ball("background 3080c0"), "background sky.png; save a.txt"]);
    assert_eq!(
        (at(&plain, 150, 80), at(&sky, -150, 0), at(&sky, 150, 0)),
        ([0x30, 0x80, 0xC0], [200, 0, 0], [0, 0, 200])
    );
    for line in ["load a.txt", "exec a.txt", "load shot1.png"] {
        folder.run(&format!("{line}; screenshot again"));
        assert!(folder.open("again.png") == sky, "{line}");
    }
    folder.run(&white_ball("hour 0; background clear; screenshot clear"));
    let clear = image::open(folder.path("clear.png")).unwrap().into_rgba8();
    assert_eq!([clear.get_pixel(0, 0)[3], clear.get_pixel(160, 90)[3]], [0, 255]);
    assert!(clear.pixels().any(|pixel| (1..255).contains(&pixel[3])));
}

#[test]
fn ones_own_colours_are_on_screen_and_in_exports_and_may_come_from_a_strip() {
    let folder = Folder::new();
    image::RgbImage::from_fn(300, 4, |x, _| {
        image::Rgb(if x < 150 { [0, 0, 255] } else { [0, 255, 0] })
    })
    .save(folder.path("strip.png"))
    .unwrap();
    for line in ["colours -1 0000FF 0 0000FF 0 00FF00 1 00FF00", "colours strip.png"] {
        folder.run(&format!("count 1; palette earth; rivers off; {line}; save a.txt"));
        folder
            .run("load a.txt; export colour c 128; export height h 128; view unlit; screenshot s");
        let heights = image::open(folder.path("h.png")).unwrap().into_luma16();
        for (colour, height) in folder
            .open("c.png")
            .pixels()
            .zip(heights.pixels())
            .filter(|(_, height)| height[0].abs_diff(32768) > 8000)
        {
            assert_eq!(colour.0, if height[0] < 32768 { [0, 0, 255] } else { [0, 255, 0] });
        }
        assert!(
            [[0, 0, 255], [0, 255, 0]]
                .iter()
                .all(|colour| folder.open("s.png").pixels().any(|pixel| pixel.0 == *colour))
        );
    }
}

#[test]
fn land_leaves_that_share_of_the_area_dry() {
    for (kind, percent) in [("earth", 30.0), ("mars", 75.0), ("ocean", 5.0)] {
        let out = Folder::new().run(&format!("count 1; pin 1 9; palette {kind}; land {percent}"));
        let sea: f32 = out.trim().rsplit(' ').next().unwrap().parse().unwrap();
        let heights: Vec<f32> = Spec { sea: Sea::Level(sea), ..Spec::new(9) }
            .with_palette(kind)
            .unwrap()
            .heights(&Grid::map(512, 0..256));
        let weight = |row: usize| ((row as f32 + 0.5) / 256.0 * std::f32::consts::PI).sin();
        let dry: f32 = heights
            .chunks(512)
            .enumerate()
            .map(|(row, all)| {
                weight(row) * all.iter().filter(|height| **height > sea).count() as f32
            })
            .sum();
        let share = 100.0 * dry / (512.0 * (0..256).map(weight).sum::<f32>());
        assert!((share - percent).abs() < 1.0, "{kind}: {share}");
    }
}

#[test]
fn the_shore_of_ones_own_colours_moves_with_the_sea() {
    let folder = Folder::new();
    folder.run("count 1; palette mars; colours 0 000000 0 FFFFFF; land 15; export colour a 128; land 85; export colour b 128");
    let [little, much] = ["a.png", "b.png"]
        .map(|name| folder.open(name).pixels().filter(|pixel| pixel[0] > 127).count());
    assert!(much > 2 * little && little > 300, "{little} {much}");
}

#[test]
fn marbles_fill_a_picture_of_any_shape_and_are_round() {
    let folder = Folder::new();
    for size in [[900, 300], [300, 600], [400, 400]] {
        folder.run(&format!("count 12; resolution 32; relief 0; ring off; view unlit; colours 0 FFFFFF; screenshot a {}x{}", size[0], size[1]));
        let mut picture = folder.open("a.png");
        let (mut boxes, mut area) = (Vec::new(), 0);
        while let Some((x, y, _)) = picture.enumerate_pixels().find(|(.., pixel)| pixel[0] > 127) {
            let (mut waiting, mut low, mut high) = (vec![[x, y]], [x, y], [x, y]);
            while let Some([x, y]) = waiting.pop() {
                if std::mem::take(&mut picture.get_pixel_mut(x, y)[0]) > 127 {
                    (low, high, area) = (
                        [low[0].min(x), low[1].min(y)],
                        [high[0].max(x), high[1].max(y)],
                        area + 1,
                    );
                    waiting.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
                }
            }
            boxes.push([high[0] - low[0], high[1] - low[1]]);
        }
        assert!(
            boxes.len() == 12 && boxes.iter().all(|[wide, high]| wide.abs_diff(*high) <= 2),
            "{boxes:?}"
        );
        assert!(area > size[0] * size[1] / 4, "{area} of {size:?}");
    }
}

#[test]
fn every_kind_is_the_same_ground_in_bands_at_any_simd_level_and_nearly_at_any_width() {
    for kind in ["earth", "ocean", "mars", "moon", "ice", "lava", "giant", "glass"] {
        let spec = Spec::new(3).with_palette(kind).unwrap();
        let whole: Vec<f32> = spec.heights(&Grid::map(512, 0..256));
        let farthest =
            |other: &[f32]| whole.iter().zip(other).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        assert!(
            farthest(
                &[0..101, 101..256].map(|rows| spec.heights::<f32>(&Grid::map(512, rows))).concat()
            ) < 1e-4,
            "{kind}"
        );
        for level in SimdLevel::available() {
            assert!(
                farthest(&spec.ground(level).heights(&Grid::map(512, 0..256), 3)) < 0.01,
                "{kind}"
            );
        }
        // Every third point of this lies on one of the coarse map.
        let fine: Vec<f32> = spec.heights(&Grid::map(1536, 0..768));
        let error = whole
            .iter()
            .enumerate()
            .map(|(i, height)| (height - fine[(i / 512 * 3 + 1) * 1536 + i % 512 * 3 + 1]).abs())
            .sum::<f32>()
            / whole.len() as f32;
        let spread = whole.iter().map(|height| height.abs()).sum::<f32>() / whole.len() as f32;
        assert!(
            error < 0.6 * spread
                && error < 0.04
                && whole != Spec { seed: 4, ..spec }.heights::<f32>(&Grid::map(512, 0..256)),
            "{kind}: {error} {spread}"
        );
    }
}

#[test]
fn a_named_terrain_and_impacts_keep_their_heights_whatever_the_palette() {
    for landform in [Landform::Noise, Landform::Impacts] {
        let heights = |kind| {
            Spec { landform, ..Spec::new(3) }
                .with_palette(kind)
                .unwrap()
                .heights::<u16>(&Grid::map(64, 0..32))
        };
        assert!(["moon", "giant", "glass"].iter().all(|kind| heights(kind) == heights("earth")));
    }
}

#[test]
fn no_place_is_smeared_on_every_planet() {
    // Over many seeds, the ground is about as rough everywhere.
    let (grid, mut roughness) = (Grid::map(256, 0..128), [0.0_f32; 64]);
    for seed in 0..150 {
        let heights: Vec<f32> = Spec::new(seed).with_palette("earth").unwrap().heights(&grid);
        for (row, column) in (32..96).flat_map(|row| (0..256).map(move |column| (row, column))) {
            roughness[(row - 32) / 16 * 16 + column / 16] +=
                (heights[row * 256 + column] - heights[row * 256 + column + 256]).abs();
        }
    }
    let (least, most) = roughness
        .iter()
        .fold((f32::MAX, 0.0_f32), |(least, most), one| (least.min(*one), most.max(*one)));
    assert!(most < 1.6 * least, "{least} to {most}");
}

#[test]
fn a_scene_from_before_these_looks_opens_without_them() {
    let folder = Folder::new();
    folder.run("preset planets; count 3; save new.txt");
    let newer = ["colours", "clouds", "air", "ring", "sun", "background", "layout"];
    let older = String::from_iter(
        folder
            .text("new.txt")
            .split_inclusive('\n')
            .filter(|line| !newer.iter().any(|name| line.starts_with(name))),
    );
    for verb in ["load", "exec"] {
        folder.write("old.txt", &older);
        folder.run(&format!("clouds 1; air 3; ring 2 3; hour 3; background clear; colours 0 FF0000; {verb} old.txt; save old.txt"));
        assert_eq!(folder.text("old.txt"), folder.text("new.txt"));
    }
}

#[test]
fn mistakes_in_the_looks_are_named() {
    let folder = Folder::new();
    for (line, cause) in [
        ("ring 2 1.5", "a larger outer radius"),
        ("ring 1 2", "1.1 to 6"),
        ("colours 0.5 FFFFFF 0 000000", "from low to high"),
        ("colours 0 red", "six digits"),
        ("colours 0", "pairs of a height"),
        ("colours none.png", "cannot read none.png"),
        ("background blue", "a colour such as"),
        ("background none.png", "cannot read none.png"),
        ("sun 100 0", "latitude must be"),
        ("hour 25", "0 to 24"),
        ("land 30", "which marble?"),
    ] {
        folder.refuse(line, cause);
    }
}
