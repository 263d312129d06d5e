//! From orbit down to the ground: patches, their light, and the camera that gets there.

use crate::harness::*;
use framework::camera::{Hover, distance_to_sphere};
use framework::geometry::{Grid, Square};
use framework::glm::{DMat3, DVec3};
use framework::noise::SimdLevel;
use framework::world::Spec;
use image::RgbImage;

const EARTH: &str =
    "count 1; resolution 32; palette earth; reseed 3; ring off; clouds 0; animate off";
/// A valley in its largest range, and a place at sea.
const VALLEY: &str = "-8.5 -58";
const SEA: &str = "20 -70";

fn brightness(picture: &RgbImage, rows: std::ops::Range<u32>) -> [f32; 3] {
    let pixels = Vec::from_iter(picture.enumerate_pixels().filter(|(_, y, _)| rows.contains(y)));
    [0, 1, 2].map(|channel| {
        pixels.iter().map(|(.., pixel)| f32::from(pixel[channel])).sum::<f32>()
            / pixels.len() as f32
    })
}

fn magenta(picture: &RgbImage) -> usize {
    picture
        .pixels()
        .filter(|pixel| i32::from(pixel[0].min(pixel[2])) > i32::from(pixel[1]) + 40)
        .count()
}

fn pictures(folder: &Folder, scene: &str, lines: &[String]) -> Vec<RgbImage> {
    let steps = lines
        .iter()
        .enumerate()
        .map(|(index, line)| format!("{line}; screenshot {index}.png 160x90\n"));
    folder.write("flight.txt", format!("{scene}\n{}", String::from_iter(steps)));
    folder.run("exec flight.txt");
    (0..lines.len()).map(|index| folder.open(&format!("{index}.png"))).collect()
}

#[test]
fn a_close_up_is_the_land_of_the_maps_with_detail_that_keeps_coming() {
    for kind in ["earth", "moon", "mars", "ice", "lava"] {
        let spec = Spec::new(11_076_670_872_037_835_011).with_palette(kind).unwrap();
        let out = Hover::above(-8.5, -58.0, 1.0).up();
        let east = DVec3::y().cross(&out).normalize();
        let axes = DMat3::from_columns(&[east, out.cross(&east), out]);
        let close_up = |spacing: f64| {
            let square = Square::new(axes, [-32.0 * spacing; 2], spacing, 65);
            (spec.ground(SimdLevel::best()).close_up(&square, spec.seed, false).heights, square)
        };
        // The same point of a map that has this spacing.
        let (heights, square) = close_up(0.002);
        let on_map = |index: usize| {
            let [u, v] = framework::geometry::map_coordinates(square.at(index));
            spec.heights::<f32>(&Grid::new(
                [u, u + 0.002 / std::f64::consts::TAU].into_iter(),
                [v].into_iter(),
            ))[0]
        };
        assert!(
            (0..heights.len())
                .step_by(97)
                .all(|index| (heights[index] - on_map(index)).abs() < 0.02),
            "{kind}"
        );

        // Each finer square has bumps between the points of the last, and lies at the same mean height.
        for spacing in [2e-4, 3e-5, 4e-6] {
            let (fine, coarse) = (close_up(spacing).0, close_up(2.0 * spacing).0);
            let shared = (0..33 * 33).map(|i| {
                fine[i / 33 * 130 + i % 33 * 2] - coarse[(16 + i / 33) * 65 + 16 + i % 33]
            });
            let (sum, size) =
                shared.fold((0.0, 0.0), |(sum, size), change| (sum + change, size + change.abs()));
            assert!(
                f32::abs(sum) <= 0.5 * size && size < 1089.0 * 100.0 * spacing as f32,
                "{kind} {spacing}: {sum} {size}"
            );
            let bends: f32 = fine
                .chunks(65)
                .flat_map(|row| row.windows(3))
                .map(|three| (three[0] + three[2] - 2.0 * three[1]).abs())
                .sum();
            assert!(bends / 4095.0 > 0.01 * spacing as f32, "{kind} {spacing}: {bends}");
        }
    }
}

#[test]
fn nothing_shows_through_the_ground_at_the_poles_or_the_edges_of_the_cube() {
    let places = ["90 0", "-90 0", "0 45", "35.2644 135", "12 180"];
    let views =
        |place| ["0 30 -60", "1.3 0 -80"].map(|view| format!("camera above {place} {view}"));
    let mut lines = Vec::from_iter(places.into_iter().flat_map(views));
    // No pose is underground either.
    lines.extend(["camera 20 30 0.01", "look 1 2 0", "lod off; look 1 2 0"].map(String::from));
    for ground in ["palette moon", "palette grey; terrain ridged; relief 0.1; sea off"] {
        let scene =
            format!("count 1; resolution 64; {ground}; background FF00FF; view unlit; focus 1");
        for (picture, line) in pictures(&Folder::new(), &scene, &lines).iter().zip(&lines) {
            assert_eq!(magenta(picture), 0, "{ground}; {line}");
        }
    }
}

#[test]
fn nothing_pops_on_the_way_down() {
    let heights = (0..140).map(|step| 0.7 * 0.95f64.powi(step));
    let lines = Vec::from_iter(heights.map(|height| format!("look {VALLEY} {}", 1.0035 + height)));
    let frames = pictures(&Folder::new(), &format!("{EARTH}; view normals"), &lines);
    let scores = Vec::from_iter(frames.windows(2).map(|pair| likeness(&pair[0], &pair[1])));
    assert!(scores.windows(3).all(|three| three[1] > three[0].min(three[2]) - 1.5), "{scores:?}");
}

#[test]
fn a_view_from_the_ground_holds_still_and_is_the_same_by_any_way_there() {
    let here = format!("stand {VALLEY} 300 -20");
    let lines = [
        here.clone(),
        format!("stand -8.4 -58.1; wait; look 0 0 1.1; wait; {here}; sea 0.01; wait; sea auto"),
        "clock 1234.5".into(),
    ];
    let frames = pictures(
        &Folder::new(),
        &format!("{EARTH}; count 48; focus 1; rivers off; hour 15"),
        &lines,
    );
    assert!(frames[0] == frames[1]);
    assert!(likeness(&frames[0], &frames[2]) > 50.0, "{}", likeness(&frames[0], &frames[2]));
}

#[test]
fn the_sky_is_blue_by_day_and_starry_by_night_and_the_sea_catches_the_sun() {
    let lines = [
        &format!("{EARTH}; stand {SEA} 0 20; hour 12")[..],
        "hour 0",
        &format!("stand {SEA} 266 -8; hour 17.6"),
        "clock 5",
    ];
    let [day, night, dusk, later] = Folder::new().pictures(lines);
    let [red, _, blue] = brightness(&day, 0..100);
    assert!(blue > 100.0 && blue > red + 40.0, "{red} {blue}");
    let stars = |picture: &RgbImage| {
        let stands_out = |x, y| picture[(x, y)][1] > picture[(x + 3, y)][1].saturating_add(20);
        (0..310)
            .flat_map(|x| (0..100).map(move |y| (x, y)))
            .filter(|&(x, y)| stands_out(x, y))
            .count()
    };
    assert!(stars(&day) == 0 && stars(&night) > 10 && brightness(&night, 0..100)[2] < 15.0);
    assert!(
        dusk[(160, 85)][0] > 200 && dusk[(20, 160)][0] < 120,
        "{:?}",
        [dusk[(160, 85)], dusk[(20, 160)]]
    );
    let sea = |picture| image::imageops::crop_imm(picture, 0, 110, 320, 70).to_image();
    assert!(likeness(&sea(&dusk), &sea(&later)) < 35.0, "the waves should move");
}

#[test]
fn a_mountain_casts_its_shadow_on_a_plain_and_a_map_has_no_blocks() {
    let folder = Folder::new();
    // One pixel, of 0.7 degrees, stands 0.01 radii high.
    image::GrayImage::from_fn(512, 256, |x, y| {
        image::Luma([if (x, y) == (256, 128) { 191 } else { 140 }])
    })
    .save(folder.path("peak.png"))
    .unwrap();
    let scene = "count 1; palette moon; colours 0 C0C0C0; heightmap peak.png; sea off; relief 0.025; look -0.35 0.35 1.15; sun 0 -75";
    let [lit, normals] = folder.pictures([scene, "view normals; look -0.35 0.35 1.06"]);
    let [sunward, behind, beside] = [(110, 90), (210, 90), (210, 30)].map(|pixel| lit[pixel][1]);
    assert!(behind < 40 && sunward > 90 && beside > 90, "{sunward} {behind} {beside}");
    // Between four pixels blended, a normal would jump at each pixel's middle.
    let steps = (1..320).map(|x| normals[(x, 70)][0].abs_diff(normals[(x - 1, 70)][0]));
    assert!((2..15).contains(&steps.max().unwrap()));
}

#[test]
fn patches_share_five_buffers_stay_within_the_budget_and_cost_the_gallery_nothing() {
    let flight = String::from_iter((0..5).map(|step| format!("stand {} 10; stats;", 7 * step)));
    let out = Folder::new().run(&format!(
        "{SMALL}; palette ice; stats; budget 140; focus 1; {flight} buffers; focus off; stats"
    ));
    let (patches, bytes) = (figures(&out, "patches"), figures(&out, "bytes_held"));
    assert!(
        patches[0] == 0.0 && patches[6] == 0.0 && patches[1..6].iter().all(|count| *count > 200.0),
        "{patches:?}"
    );
    assert!(
        bytes.iter().all(|bytes| *bytes < 122.0 * 1048576.0) && bytes[6] == bytes[0],
        "{bytes:?}"
    );
    let rows = out.lines().skip_while(|line| !line.starts_with(" patch ")).skip(2).take(64);
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split_whitespace())));
    let kinds = |column: usize| {
        std::collections::BTreeSet::from_iter(rows.iter().map(|row| row[column])).len()
    };
    assert_eq!(
        Vec::from_iter((1..8).map(kinds)).iter().filter(|count| **count == 1).count(),
        5,
        "{out}"
    );
    assert_eq!(kinds(1), 64);
}

#[test]
fn zooming_keeps_the_point_under_the_pointer_and_lifts_the_view() {
    let ray = |hover: &Hover| hover.ray(1.01, [800, 450], [500.0, 260.0]);
    let under = |hover: &Hover| {
        let eye = hover.up() * hover.radii;
        eye + ray(hover) * distance_to_sphere(eye, ray(hover), 1.0).unwrap()
    };
    for latitude in [0.0, 55.0, -80.0] {
        let mut hover = Hover::above(latitude, 170.0, 3.0);
        let point = under(&hover);
        while hover.radii > 1.0003 {
            let height = hover.radii - 1.0;
            hover = hover.zoomed(1.0, 0.8 * height).aimed_at(point, 2.0 * height, ray);
            assert!((under(&hover) - point).norm() < 0.01 * height, "{hover:?}");
        }
        assert!(hover.pitch > -15.0);
        let high = (0..60).fold(hover, |hover, _| hover.zoomed(1.0, 1.25 * (hover.radii - 1.0)));
        assert_eq!((high.heading, high.pitch), (0.0, -90.0));
    }
    // Walking north over the pole, one comes down the other side, facing south.
    let over =
        Hover { pitch: 0.0, ..Hover::above(89.0, 0.0, 1.0) }.moved(0.0, 2f64.to_radians().tan());
    assert!(
        (over.latitude - 89.0).abs() < 1e-6
            && over.heading.abs() > 179.9
            && over.longitude.abs() > 179.9,
        "{over:?}"
    );
}
