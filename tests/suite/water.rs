//! Erosion, rivers, lakes and weather.

use crate::harness::*;
use framework::camera::Camera;
use framework::geometry::Grid;
use framework::gl::Framebuffer;
use framework::glm::Vec3;
use framework::noise::SimdLevel;
use framework::planet::{Plan, Planets, Renderer, Scene, View};
use framework::world::Spec;
use image::{GrayImage, ImageBuffer, Luma, RgbImage};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::PI;
use std::time::Duration;

const EARTH: &str = "count 1; resolution 16; palette earth; reseed 3";
const SEA: u16 = 32767;
type Heights = ImageBuffer<Luma<u16>, Vec<u16>>;

fn earth(seed: u64) -> Spec {
    Spec::new(seed).with_palette("earth").unwrap()
}

fn heights(folder: &Folder, name: &str) -> Heights {
    image::open(folder.path(name)).unwrap().into_luma16()
}

fn water(folder: &Folder, name: &str) -> GrayImage {
    let image::DynamicImage::ImageLuma8(map) = image::open(folder.path(name)).unwrap() else {
        panic!("a water map has one byte a pixel")
    };
    assert!(map.iter().all(|&pixel| pixel == 0 || pixel == 255));
    map
}

/// A map with the height, from -1 to 1, at each latitude and longitude.
fn draw_map(folder: &Folder, name: &str, height: impl Fn(f32, f32) -> f32) {
    let pixel = |x: u32, y: u32| {
        Luma([(32767.5
            * (1.0 + height(90.0 - (y as f32 + 0.5) / 2.0, (x as f32 + 0.5) / 2.0 - 180.0)))
            as u16])
    };
    Heights::from_fn(720, 360, pixel).save(folder.path(name)).unwrap();
}

fn around(index: usize, width: usize) -> impl Iterator<Item = usize> {
    let (x, y) = (index % width, index / width);
    (y.max(1) - 1..(y + 2).min(width / 2))
        .flat_map(move |y| [width - 1, 0, 1].map(|step| y * width + (x + step) % width))
}

/// How high water must rise at each pixel to reach the sea, by way of the pixels that are open.
fn brims(map: &Heights, is_open: impl Fn(usize) -> bool) -> Vec<Option<u16>> {
    let (width, map) = (map.width() as usize, map.as_raw());
    let mut brims = Vec::from_iter(map.iter().map(|&height| (height <= SEA).then_some(height)));
    let coast =
        (0..map.len()).filter(|&i| map[i] <= SEA && around(i, width).any(|other| map[other] > SEA));
    let mut edge = BinaryHeap::from_iter(coast.map(|index| Reverse((SEA, index))));
    while let Some(Reverse((level, index))) = edge.pop() {
        for other in around(index, width) {
            if brims[other].is_none() && is_open(other) {
                edge.push(Reverse((*brims[other].insert(level.max(map[other])), other)));
            }
        }
    }
    brims
}

/// The share, by area, of the pixels of one kind that are also of another.
fn share(width: u32, of: impl Fn(usize) -> bool, also: impl Fn(usize) -> bool) -> f64 {
    let area = |index: usize| {
        f64::from((((index as u32 / width) as f32 + 0.5) / width as f32 * 2.0 * PI).sin())
    };
    let all = Vec::from_iter((0..(width * width / 2) as usize).filter(|&index| of(index)));
    all.iter().filter(|&&index| also(index)).map(|&index| area(index)).sum::<f64>()
        / all.iter().map(|&index| area(index)).sum::<f64>()
}

#[test]
fn the_eroded_lattice_has_the_same_bytes_on_every_machine() {
    let fingerprint = |bytes: &[u8]| {
        bytes
            .iter()
            .fold(0u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
    };
    for (threads, level) in [1, 3, 2].into_iter().zip(SimdLevel::available()) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let drainage = pool.install(|| earth(91).ground(level).drainage(91));
        assert_eq!(fingerprint(drainage.bytes()), 17_624_207_809_752_204_997, "{level:?}");
    }
}

#[test]
fn a_seed_is_the_same_world_at_any_resolution_width_and_thread_count() {
    let (folder, files) =
        (Folder::new(), "export height h.r16 1536 replace; export water w.png 512 replace");
    let run = |threads, more| {
        let status = folder
            .headless(&format!("{EARTH}; {more}; {files}"))
            .env("RAYON_NUM_THREADS", threads)
            .output();
        assert!(status.unwrap().status.success());
        (folder.read("h.r16"), water(&folder, "w.png"))
    };
    let first = run("1", "simd baseline");
    assert!(first == run("3", "resolution 40; export height small.r16 512"));
    // The middle of each three by three pixels is a pixel of the smaller map.
    let (large, small) = (first.0.as_chunks::<2>().0, folder.read("small.r16"));
    for (index, &bytes) in small.as_chunks::<2>().0.iter().enumerate() {
        let same = large[(index / 512 * 3 + 1) * 1536 + index % 512 * 3 + 1];
        assert!(u16::from_le_bytes(bytes).abs_diff(u16::from_le_bytes(same)) <= 1, "{index}");
    }
}

#[test]
fn erosion_keeps_the_coasts_and_drains_the_pits_by_rivers_that_run_downhill() {
    let folder = Folder::new();
    folder.run(&format!("{EARTH}; export height h; export water w; erosion 0; export height bare"));
    let (eroded, bare, wet) =
        (heights(&folder, "h.png"), heights(&folder, "bare.png"), water(&folder, "w.png"));
    let (is_land, is_wet) = (|i: usize| bare.as_raw()[i] > SEA, |i: usize| wet.as_raw()[i] > 0);
    assert!(eroded.iter().zip(bare.iter()).all(|(&new, &old)| if old <= SEA {
        new == old
    } else {
        new > SEA
    }));

    let in_pits = |map: &Heights| {
        let brims = brims(map, |_| true);
        share(2048, is_land, |i| brims[i] > Some(map.as_raw()[i]) && !is_wet(i))
    };
    assert!(
        in_pits(&bare) > 0.1 && in_pits(&eroded) < 0.03,
        "{} {}",
        in_pits(&bare),
        in_pits(&eroded)
    );

    // Some rivers end in lakes. On the way to the sea, the others seldom seem to climb by 100 m.
    let (by_water, is_river) = (brims(&eroded, is_wet), |i| is_land(i) && is_wet(i));
    let climbs = |i: usize| by_water[i] > Some(eroded.as_raw()[i] + 330);
    let shares = [
        share(2048, is_land, is_wet),
        share(2048, is_river, |i| by_water[i].is_some()),
        share(2048, is_river, climbs),
    ];
    assert!((0.03..0.1).contains(&shares[0]) && shares[1] > 0.9 && shares[2] < 0.1, "{shares:?}");
}

#[test]
fn rivers_have_no_favourite_direction_and_widen_with_their_rain() {
    // Near the equator, pixels are square.
    let (grid, width) = (Grid::map(8192, 1748..2348), 8192);
    let cover = |wetness| {
        let ground = Spec { wetness, ..earth(5) }.ground(SimdLevel::best());
        ground.drainage(5).water(&grid, false)
    };
    let (usual, mut banks) = (cover(0.0), [0.0; 6]);
    for i in width + 1..usual.len() - width - 1 {
        // Scharr's gradient, which is true in all directions.
        let slope = |along: usize, across: usize| {
            let pair = |middle: usize| usual[middle + along] - usual[middle - along];
            3.0 * pair(i - across) + 10.0 * pair(i) + 3.0 * pair(i + across)
        };
        let (x, y) = (slope(1, width), slope(width, 1));
        banks[((y.atan2(x) / PI + 1.0) * 6.0 + 0.5) as usize % 6] += x.hypot(y);
    }
    let mean = banks.iter().sum::<f32>() / 6.0;
    assert!(banks.iter().all(|length| (0.85..1.15).contains(&(length / mean))), "{banks:?}");
    assert!(cover(0.5).iter().sum::<f32>() > 1.5 * usual.iter().sum::<f32>());
}

#[test]
fn a_map_keeps_its_heights_and_its_crater_holds_a_lake() {
    let folder = Folder::new();
    draw_map(&folder, "volcano.png", |north, east| {
        let from_rim = (north.hypot(east) - 5.0).abs();
        (0.2 - 0.02 * from_rim).max(-0.002 * from_rim)
    });
    folder.run(&format!("{EARTH}; heightmap volcano.png; export height on 720; export water wet 720; export colour a 720; \
        rivers off; export height off 720; export water dry 720; export colour b 720"));
    assert!(
        heights(&folder, "on.png") == heights(&folder, "volcano.png")
            && heights(&folder, "off.png") == heights(&folder, "on.png")
    );
    let (wet, dry) = (water(&folder, "wet.png"), water(&folder, "dry.png"));
    assert_eq!([wet[(360, 180)].0, dry[(360, 180)].0, dry[(0, 180)].0], [[255], [0], [255]]);
    let blueness = |name| {
        let [red, _, blue] = folder.open(name)[(360, 180)].0;
        i32::from(blue) - i32::from(red)
    };
    assert!(blueness("a.png") > 30 && blueness("b.png") < 0);
    // With no sea at all, rivers run to lakes. Even rain can keep a sixth of the land under those.
    folder.run("count 1; resolution 16; palette mars; rivers on; export water mars 512");
    assert!((0.005..0.25).contains(&share(512, |_| true, {
        let map = water(&folder, "mars.png");
        move |i| map.as_raw()[i] > 0
    })));
}

/// Three continents. That in the storm belt has a range from north to south.
fn continents(north: f32, east: f32) -> f32 {
    let within = |value: f32, low: f32, high: f32| (low..high).contains(&value);
    if within(north, 35.0, 58.0) && within(east, -120.0, -60.0) {
        0.02 + 0.3 * (1.0 - (east + 105.0).abs() / 6.0).max(0.0)
    } else if within(north, -35.0, 68.0) && within(east, 0.0, 90.0) || north < -72.0 {
        0.03 + 0.2 * f32::from(north < -72.0)
    } else {
        -0.3
    }
}

fn class(map: &RgbImage, north: f32, east: f32) -> char {
    let colour = map[((2.0 * (east + 180.0)) as u32, (2.0 * (90.0 - north)) as u32)].0;
    let classes = [[0, 0, 255], [255, 0, 0], [0, 192, 0], [160, 0, 192], [160; 3], [255; 3]];
    "ABCDE~".chars().nth(classes.iter().position(|&known| known == colour).unwrap()).unwrap()
}

#[test]
fn climates_follow_winds_seas_and_ranges_wherever_those_are() {
    let folder = Folder::new();
    draw_map(&folder, "map.png", continents);
    draw_map(&folder, "turned.png", |north, east| {
        continents(-north, (east + 315.0) % 360.0 - 180.0)
    });
    folder.run("count 1; resolution 16; heightmap map.png; palette earth; export climate usual 720; wetness -1; export climate dry 720; \
        wetness 0; warmth -1; export climate cold 720; warmth 0; heightmap turned.png; export climate other 720");
    let [usual, dry, cold, other] =
        ["usual", "dry", "cold", "other"].map(|name| folder.open(&format!("{name}.png")));
    let at = |map, places: &[(f32, f32)]| {
        String::from_iter(places.iter().map(|&(north, east)| class(map, north, east)))
    };
    assert_eq!(
        at(
            &usual,
            &[(0.0, 80.0), (24.0, 30.0), (48.0, 3.0), (58.0, 70.0), (-85.0, 0.0), (0.0, -90.0)]
        ),
        "ABCDE~"
    );
    // The same latitude is wet before the range and dry behind it, and dry in the west and wet in the east.
    assert_eq!(at(&usual, &[(46.0, -111.0), (46.0, -100.0), (30.0, 6.0), (30.0, 88.0)]), "CBBC");
    assert_eq!(at(&dry, &[(0.0, 45.0)]) + &at(&cold, &[(58.0, 70.0)]), "BE");
    let is_same = |i: usize| {
        usual[(i as u32 % 720, i as u32 / 720)]
            == other[((i as u32 + 450) % 720, 359 - i as u32 / 720)]
    };
    assert!(share(720, |_| true, is_same) > 0.999);
}

#[test]
fn a_marble_looks_the_same_in_the_gallery_and_close_up() {
    // With five marbles, those without the focus are made as for the gallery.
    let gl = framework::app::headless::context().unwrap();
    let target = Framebuffer::new(&gl, [128, 128], 1).unwrap();
    let (mut planets, mut renderer) = (Planets::new(&gl), Renderer::new(&gl).unwrap());
    renderer.look.view = View::Unlit;
    let mut picture = |spec: Spec, close_up| {
        let plan = Plan { close_up, diameter: Some(100), ..Plan::new(vec![spec; 5]) };
        while planets
            .follow(plan.clone(), Duration::MAX, Duration::from_secs(1))
            .unwrap()
            .is_pending()
        {}
        target.bind();
        gl.clear([0.0; 3]);
        let scene = Scene::new([128, 128], &Camera::orbit(0.0, 0.0, 3.4), Vec3::z());
        renderer.draw(&scene, &[planets.iter().next().unwrap().1.at(Vec3::zeros(), 1.0)]).unwrap();
        RgbImage::from_raw(128, 128, target.read()).unwrap()
    };
    let (far, near) = (picture(earth(3), None), picture(earth(3), Some(0)));
    let belts = picture(Spec { weather: Some(false), ..earth(3) }, None);
    // Valleys and rivers change single pixels, and no region.
    let blurred = |picture| image::imageops::thumbnail(picture, 16, 16);
    let scores = [&near, &belts].map(|other| likeness(&blurred(&far), &blurred(other)));
    assert!(far != near && scores[0] > 30.0 && scores[1] < scores[0] - 3.0, "{scores:?}");
}

#[test]
fn each_chart_has_its_legend_and_stays_out_of_exports() {
    let (folder, scene) =
        (Folder::new(), format!("{EARTH}; resolution 128; background 000000; view unlit"));
    let [unlit, charts @ ..] =
        folder.pictures([&scene, "view rain", "view temperature", "view climate", "view basins"]);
    for (chart, (_, kind)) in charts.iter().zip(framework::world::Chart::NAMES) {
        let left = Vec::from_iter(
            chart.enumerate_pixels().filter(|(x, ..)| *x < 30).map(|(.., pixel)| pixel.0),
        );
        assert!(
            kind.legend().all(|(_, [colour @ .., _])| left.contains(&colour))
                && likeness(chart, &unlit) < 20.0
        );
    }
    folder.run(&format!("{scene}; export colour a 64; view rain; export colour b 64"));
    assert!(folder.open("a.png") == folder.open("b.png"));
}

#[test]
fn a_scene_that_names_no_water_opens_without_and_wrong_values_are_refused() {
    let folder = Folder::new();
    folder.run("warmth 0.5; save new.txt");
    let names = ["erosion", "rivers", "climate", "warmth", "wetness"];
    let text = folder.text("new.txt");
    let older = text.lines().filter(|line| !names.iter().any(|name| line.starts_with(name)));
    folder.write("old.txt", Vec::from_iter(older).join("\n"));
    let ask = |file| folder.run(&format!("{SMALL}; wetness 1; load {file}; {}", names.join(";")));
    assert!(
        ask("old.txt").ends_with("erosion 0\nrivers off\nclimate belts\nwarmth 0\nwetness 0\n"),
        "{}",
        ask("old.txt")
    );
    assert!(
        ask("new.txt")
            .ends_with("erosion auto\nrivers auto\nclimate auto\nwarmth 0.5\nwetness 0\n")
    );
    folder.refuse("erosion 2", "0 to 1");
    let error = Spec { wetness: f32::NAN, ..earth(1) }.check().unwrap_err();
    assert_eq!(error.to_string(), "wetness must be -1 to 1, not NaN");
}

#[test]
fn a_marble_has_water_of_its_own_and_a_flat_world_is_not_flooded() {
    let folder = Folder::new();
    let line =
        folder.run(&format!("{SMALL}; marble 2 preset planets; marble 2 wetness 0.25; marble 2"));
    assert!(line.contains("erosion 0") && line.contains("wetness 0.25"), "{line}");
    draw_map(&folder, "flat.png", |_, _| 0.2);
    folder.run(&format!("{EARTH}; export water usual 256; sea off; export water drained 256; sea auto; heightmap flat.png; sea -1; export water level 256"));
    assert!(water(&folder, "usual.png") == water(&folder, "drained.png"));
    assert!(
        water(&folder, "level.png").iter().filter(|&&pixel| pixel > 0).count() < 256 * 128 / 10
    );
}
