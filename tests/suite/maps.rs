//! `texture` and `heightmap`, with the kinds of file that people have.

use crate::harness::*;
use crate::planets::{CLOSE_UP, centre};
use image::{DynamicImage, ImageBuffer, Luma, Rgb, RgbImage};

fn earth() -> String {
    format!("{ROOT}/examples/earth.png")
}

#[test]
fn the_earth_lands_the_right_way_round() {
    let scene = format!("{CLOSE_UP}; view unlit; texture '{}'; look -25 134", earth());
    let is_land = Folder::new()
        .pictures([&scene, "look -25 -134", "look 25 134"])
        .map(|picture| centre(&picture))
        .map(|[red, _, blue]| red > blue);
    assert_eq!(is_land, [true, false, false]);
}

#[test]
fn any_ordinary_picture_works() {
    let folder = Folder::new();
    let halves = |width| {
        DynamicImage::from(RgbImage::from_fn(width, 7, |x, _| {
            Rgb([if x < width / 2 { 40 } else { 200 }; 3])
        }))
    };
    let kinds: [(&str, DynamicImage); 7] = [
        ("grey.png", halves(33).into_luma8().into()),
        ("alpha.PNG", halves(33).into_luma_alpha8().into()),
        ("deep.png", halves(33).into_rgba16().into()),
        ("photo.jpg", halves(333)),
        ("grey.jpeg", halves(333).into_luma8().into()),
        ("wider than any GPU.png", halves(40_001)),
        ("ünï;côdé.png", halves(33)),
    ];
    kinds.iter().for_each(|(name, image)| image.save(folder.path(name)).unwrap());
    std::fs::copy(folder.path("photo.jpg"), folder.path("misnamed.png")).unwrap();
    for name in ["indexed-interlaced.png", "progressive.jpg"] {
        std::fs::copy(format!("{ROOT}/tests/fixtures/{name}"), folder.path(name)).unwrap();
    }
    let names = folder.names();
    let shots = names.iter().enumerate().map(|(n, name)| {
        let channel = if name.starts_with("indexed") || name.starts_with("progressive") { "brightness" } else { "" };
        format!("texture '{name}'; view unlit; screenshot t{n}; heightmap '~/{name}' {channel}; view height; screenshot h{n}\n")
    });
    folder.run(&format!("{CLOSE_UP}; look 0 90; {}", shots.collect::<String>()));
    for (n, name) in names.iter().enumerate() {
        assert!(
            ["t", "h"]
                .iter()
                .all(|kind| centre(&folder.open(&format!("{kind}{n}.png")))[1].abs_diff(200) <= 2),
            "{name}"
        );
    }
}

#[test]
fn a_heightmap_keeps_all_sixteen_bits() {
    // At eight bits this gentle slope would be flat, with a few steps.
    let folder = Folder::new();
    ImageBuffer::from_fn(64, 1024, |_, y| Luma([30_000 + 2 * y as u16]))
        .save(folder.path("slope.png"))
        .unwrap();
    let [picture] = folder.pictures([&format!(
        "{CLOSE_UP}; heightmap slope.png; palette earth; view unlit; sea -0.053; look 0 0 1.2"
    )]);
    let shore =
        (0..201).position(|y| picture.get_pixel(100, y)[0] > picture.get_pixel(100, y)[2]).unwrap();
    // Row 515.7 of the map is at the level of the sea. That is 0.74 degrees south, or 25 pixels.
    assert!(shore.abs_diff(125) <= 3, "{shore}");
}

#[test]
fn a_broken_file_gets_a_message() {
    let folder = Folder::new();
    let png = std::fs::read(earth()).unwrap();
    image::open(earth()).unwrap().into_rgb8().save(folder.path("whole.jpg")).unwrap();
    folder.write("cut.jpg", &folder.read("whole.jpg")[..9000]);
    folder.write("cut.png", &png[..png.len() / 2]);
    folder.write("empty.png", "");
    folder.write("text.png", "not a picture");
    folder.write("folder.png/inside", "");
    let causes = [
        ("cut.jpg", "the file is cut short"),
        ("cut.png", ""),
        ("empty.png", "it is empty"),
        ("text.png", "it is not a PNG"),
        ("folder.png", "it is a folder"),
        ("missing.png", ""),
    ];
    for (name, cause) in causes {
        ["texture", "heightmap"].into_iter().for_each(|verb| {
            folder.refuse(&format!("{verb} {name}"), &format!("cannot read {name}: {cause}"))
        });
    }
}

#[test]
fn a_map_in_use_is_saved_never_overwritten_and_explains_what_it_hides() {
    let folder = Folder::new();
    folder.write("my 'map' #1;.png", std::fs::read(earth()).unwrap());
    let map = "\"my 'map' #1;.png\"";
    let out = folder.run(&format!(
        "{SMALL}; heightmap {map} brightness; texture {map}; reseed; palette ice; save a.txt; screenshot a"
    ));
    assert_eq!(out.matches("has no effect").count(), 2);
    folder.run("exec a.txt; screenshot b");
    assert!(folder.read("a.png") == folder.read("b.png"));
    folder.refuse(
        &format!("texture {map}; screenshot \"./my 'map' #1;.png\""),
        "the scene is reading",
    );
}
