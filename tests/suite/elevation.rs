//! The elevation files that people have. Each holds the same small world, stored in another way.

use crate::harness::*;
use exr::prelude::{
    AnyChannel, AnyChannels, FlatSamples, Image, IntegerBounds, Vec2, WritableImage,
};
use image::{GrayImage, ImageBuffer, LumaA, Rgb, RgbImage};
use tiff::encoder::{Compression, TiffEncoder, TiffValue, colortype};
use tiff::tags::Tag;

const WIDTH: usize = 64;
const HEIGHT: usize = 32;

/// No flip or turn of it is the same.
fn world() -> Vec<f32> {
    let height = |(x, y): (f32, f32)| {
        0.4 * (x * std::f32::consts::TAU / 64.0 + y / 9.0).sin() + 0.012 * (y - 15.3)
    };
    (0..WIDTH * HEIGHT)
        .map(|index| height(((index % WIDTH) as f32, (index / WIDTH) as f32)))
        .collect()
}

fn each<T>(convert: impl Fn(f32) -> T) -> Vec<T> {
    world().into_iter().map(convert).collect()
}

fn byte(height: f32) -> u8 {
    ((height + 1.0) * 127.5).round() as u8
}

fn short(height: f32) -> u16 {
    ((height + 1.0) * 32767.5).round() as u16
}

fn metres(height: f32) -> i16 {
    (height * 1e4).round() as i16
}

fn picture<P: image::Pixel>(pixel: impl Fn(f32) -> P) -> ImageBuffer<P, Vec<P::Subpixel>> {
    let world = world();
    ImageBuffer::from_fn(WIDTH as u32, HEIGHT as u32, |x, y| {
        pixel(world[y as usize * WIDTH + x as usize])
    })
}

#[derive(Default)]
struct Tags {
    no_data: Option<&'static str>,
    notes: Option<&'static str>,
    /// The longitude and latitude of the top left corner, and the degrees south of each row.
    place: Option<[f64; 3]>,
}

fn write_tiff<C: colortype::ColorType>(folder: &Folder, name: &str, values: &[C::Inner], tags: Tags)
where
    [C::Inner]: TiffValue,
{
    let file = std::fs::File::create(folder.path(name)).unwrap();
    let mut tiff = TiffEncoder::new_big(file).unwrap().with_compression(Compression::Lzw);
    let mut image = tiff.new_image::<C>(WIDTH as u32, (values.len() / WIDTH) as u32).unwrap();
    for (tag, text) in [(Tag::GdalNodata, tags.no_data), (Tag::Unknown(42112), tags.notes)] {
        text.into_iter().for_each(|text| image.encoder().write_tag(tag, text).unwrap());
    }
    if let Some([west, north, step]) = tags.place {
        image.encoder().write_tag(Tag::ModelPixelScaleTag, &[step.abs(), step, 0.0][..]).unwrap();
        image
            .encoder()
            .write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, west, north, 0.0][..])
            .unwrap();
        image
            .encoder()
            .write_tag(Tag::GeoKeyDirectoryTag, &[1u16, 1, 0, 1, 1024, 0, 1, 2][..])
            .unwrap();
    }
    image.write_data(values).unwrap();
}

/// The channels may lack some rows at the top and the bottom of the display window.
fn write_exr(folder: &Folder, name: &str, channels: &[(&str, Vec<f32>)]) {
    let rows = channels[0].1.len() / WIDTH;
    let channels = channels
        .iter()
        .map(|(name, values)| AnyChannel::new(*name, FlatSamples::F32(values.clone())));
    let mut image = Image::from_channels((WIDTH, rows), AnyChannels::sort(channels.collect()));
    image.layer_data.attributes.layer_position = Vec2(0, (HEIGHT - rows) as i32 / 2);
    image.attributes.display_window = IntegerBounds::from_dimensions((WIDTH, HEIGHT));
    image.write().to_file(folder.path(name)).unwrap();
}

/// Each map must give these heights, and one line with these words in it.
#[track_caller]
fn check(folder: &Folder, cases: &[(&str, &[f32], &str)]) {
    let steps = cases
        .iter()
        .enumerate()
        .map(|(n, (map, ..))| format!("heightmap {map}; export height out{n}.r16 {WIDTH}\n"));
    let out = folder.run(&format!("count 1; {}", steps.collect::<String>()));
    let lines: Vec<_> = out.lines().filter(|line| line.starts_with("read ")).collect();
    assert_eq!((lines.len(), out.lines().count()), (cases.len(), 3 * cases.len()), "{out}");
    for (n, (map, wanted, said)) in cases.iter().enumerate() {
        let made = folder.read(&format!("out{n}.r16"));
        assert_eq!(made.len(), 2 * wanted.len());
        for (index, (made, wanted)) in made.as_chunks().0.iter().zip(*wanted).enumerate() {
            let made = f32::from(u16::from_le_bytes(*made)) / 32767.5 - 1.0;
            assert!((made - wanted).abs() < 0.005, "{map}: {made} at {index}, not {wanted}");
        }
        assert!(lines[n].contains(said), "{}", lines[n]);
    }
}

#[test]
fn tiffs_are_read_in_metres_with_their_holes_and_in_their_place() {
    use colortype::*;
    let (folder, world, step) = (Folder::new(), world(), 360.0 / WIDTH as f64);
    let holed = |hole| each(|height| if height > 0.5 { hole } else { height * 1e4 });
    let at = |place| Tags { place: Some(place), ..Tags::default() };
    let rows = each(metres);
    let rows = rows.chunks(WIDTH);

    write_tiff::<GrayI16>(&folder, "i16.tif", &each(metres), Tags::default());
    write_tiff::<Gray16>(&folder, "u16.tif", &each(short), Tags::default());
    write_tiff::<Gray64Float>(
        &folder,
        "unit.tif",
        &each(|height| f64::from(height + 1.0) / 2.0),
        Tags::default(),
    );
    write_tiff::<Gray32Float>(
        &folder,
        "said.tif",
        &holed(12345.0),
        Tags { no_data: Some("12345"), ..Tags::default() },
    );
    for (name, hole) in [("nan.tif", f32::NAN), ("unsaid.tif", -32768.0), ("least.tif", f32::MIN)] {
        write_tiff::<Gray32Float>(&folder, name, &holed(hole), Tags::default());
    }
    let notes = Some("<Item name=\"SCALE\" sample=\"0\" role=\"scale\">0.5</Item>");
    write_tiff::<GrayI16>(
        &folder,
        "half.tif",
        &each(|height| metres(2.0 * height)),
        Tags { notes, ..Tags::default() },
    );
    let notes = Some("<Item role=\"unittype\">US survey foot</Item>");
    write_tiff::<Gray32Float>(
        &folder,
        "feet.tif",
        &each(|height| height * 32808.0),
        Tags { notes, ..Tags::default() },
    );
    let mut stray = each(|height| (height + 1.0) / 2.0);
    (stray[0], stray[1]) = (500.0, -0.02);
    write_tiff::<Gray32Float>(&folder, "stray.tif", &stray, Tags::default());
    let turned: Vec<_> =
        rows.clone().flat_map(|row| [&row[WIDTH / 2..], &row[..WIDTH / 2]].concat()).collect();
    write_tiff::<GrayI16>(&folder, "from-0.tif", &turned, at([0.0, 90.0, step]));
    write_tiff::<GrayI16>(
        &folder,
        "south-up.tif",
        &rows.rev().collect::<Vec<_>>().concat(),
        at([-180.0, -90.0, -step]),
    );
    write_tiff::<GrayI16>(
        &folder,
        "part.tif",
        &each(metres)[4 * WIDTH..],
        at([-180.0, 90.0 - 4.0 * step, step]),
    );
    write_tiff::<GrayI16>(&folder, "tile.tif", &each(metres), at([7.0, 46.0, 1.0 / 64.0]));

    let with_holes = each(|height| if height > 0.5 { -1.0 } else { height });
    let part = [&[-1.0; 4 * WIDTH], &world[4 * WIDTH..]].concat();
    check(
        &folder,
        &[
            ("i16.tif", &world, "64x32, 16 bits signed, channel grey, -5836 to 5884 m"),
            ("u16.tif", &world, "16 bits, channel grey, 13644 to 52047"),
            ("unit.tif", &world, "64 bits float"),
            ("said.tif", &with_holes, "% has no data"),
            ("nan.tif", &with_holes, "% has no data"),
            ("unsaid.tif", &with_holes, "% has no data"),
            ("least.tif", &with_holes, "% has no data"),
            ("half.tif", &world, " m,"),
            ("feet.tif", &world, " m,"),
            ("stray.tif", &[&[1.0, -1.0], &world[2..]].concat(), "clamped"),
            ("from-0.tif", &world, "placed"),
            ("south-up.tif", &world, "placed"),
            ("part.tif", &part, "placed in a world of 64x32; 12.5% has no data"),
            ("tile.tif", &world, "1.0 degrees are stretched"),
        ],
    );
}

#[test]
fn an_exr_gives_its_plain_channel_in_its_display_window() {
    let (folder, world, flat) = (Folder::new(), world(), each(|_| 1.0));
    let layers = |names: &[&'static str], real| {
        names
            .iter()
            .map(|&name| (name, if name == real { &world } else { &flat }.clone()))
            .collect::<Vec<_>>()
    };
    let mut over = world.clone();
    over[9] = 1.0005;
    write_exr(&folder, "rgbaz.exr", &layers(&["R", "G", "B", "A", "Z"], "R"));
    write_exr(&folder, "yz.exr", &layers(&["Y", "Z"], "Y"));
    write_exr(&folder, "only.exr", &layers(&["elevation", "A"], "elevation"));
    write_exr(&folder, "two.exr", &layers(&["height", "mask"], "height"));
    write_exr(&folder, "cropped.exr", &[("Y", world[8 * WIDTH..24 * WIDTH].into())]);
    write_exr(&folder, "metres.exr", &[("Y", each(|height| height * 1e4))]);
    write_exr(&folder, "mars.exr", &[("Y", each(|height| height * 3e4))]);
    write_exr(&folder, "km.exr", &[("Y", each(|height| height * 10.0))]);
    write_exr(&folder, "over.exr", &[("Y", over.clone())]);
    write_exr(&folder, "unit.exr", &[("Y", each(|height| (height + 1.0) / 2.0))]);

    let cropped = [&[-1.0; 8 * WIDTH], &world[8 * WIDTH..24 * WIDTH], &[-1.0; 8 * WIDTH]].concat();
    check(
        &folder,
        &[
            ("rgbaz.exr", &world, "channel R"),
            ("yz.exr", &world, "channel Y"),
            ("only.exr", &world, "channel elevation"),
            ("two.exr height", &world, "channel height"),
            ("cropped.exr", &cropped, "64x16"),
            ("metres.exr", &world, " m,"),
            ("mars.exr", &each(|height| (3.0 * height).clamp(-1.0, 1.0)), "clamped: add `-176"),
            ("km.exr -10..10", &world, "-5.836 to 5.88"),
            ("over.exr", &over, "to 1.0005"),
            ("unit.exr", &each(|height| (height + 1.0) / 2.0), "all of it is land: add `0..1`"),
            ("unit.exr 0..1", &world, "0.2082 to 0.7942"),
        ],
    );
    folder.refuse("heightmap two.exr", "`heightmap two.exr height`. It has: height, mask");
    folder.refuse("heightmap two.exr red", "no channel `red`");
    folder.refuse("heightmap km.exr", "could be in any unit");

    let mut newer = folder.read("yz.exr");
    let name = b"compression\0compression\0\x01\0\0\0";
    let at = newer.windows(name.len()).position(|bytes| bytes == name).unwrap() + name.len();
    for method in [11, 99] {
        newer[at] = method;
        folder.write("newer.exr", &newer);
        folder.refuse("heightmap newer.exr", "its compression is not supported");
    }
}

#[test]
fn bare_numbers_need_a_layout_unless_their_ending_gives_one() {
    let (folder, world) = (Folder::new(), world());
    let doubled: Vec<_> = each(short)
        .chunks(WIDTH)
        .flat_map(|row| [row, row].concat())
        .flat_map(u16::to_le_bytes)
        .collect();
    folder.write("a.r16", each(|height| short(height).to_le_bytes()).concat());
    folder.write("big.r16", each(|height| short(height).to_be_bytes()).concat());
    folder.write("bytes.raw", each(byte));
    folder.write("float.raw", each(|height| ((height + 1.0) / 2.0).to_le_bytes()).concat());
    folder.write("survey.bil", each(|height| metres(height).to_be_bytes()).concat());
    folder.write("square.raw", &doubled);
    folder.write(
        "tall.raw",
        each(byte).chunks(WIDTH).flat_map(|row| row.repeat(3)).collect::<Vec<_>>(),
    );
    check(
        &folder,
        &[
            ("a.r16", &world, "64x32, 16 bits"),
            ("big.r16 u16 big", &world, "16 bits"),
            ("bytes.raw u8", &world, "8 bits"),
            ("float.raw F32", &world, "32 bits float"),
            ("survey.bil i16 big", &world, " m,"),
            ("square.raw u16", &world, "64x64"),
            ("tall.raw u8 64x96", &world, "64x96"),
        ],
    );
    let refusals = [
        ("float.raw", "`heightmap float.raw f32`: u8, u16, i16 or f32"),
        ("survey.bil", "`heightmap survey.bil i16 big`"),
        ("survey.bil i16", "its layout seems to be `i16 big`"),
        ("big.r16", "`heightmap big.r16 u16 big`"),
        ("tall.raw u8", "`heightmap tall.raw u8 WxH`"),
        ("tall.raw u8 64x95", "not 64x95"),
        ("my map.png", "in quotes"),
    ];
    refusals.into_iter().for_each(|(map, cause)| folder.refuse(&format!("heightmap {map}"), cause));
    assert!(
        folder
            .run("heightmap big.r16 u16 big; save a.txt; reset; exec a.txt; heightmap")
            .ends_with("heightmap ~/big.r16 u16 big\n")
    );
}

#[test]
fn a_picture_must_be_grey_and_its_transparent_pixels_lie_lowest() {
    let (folder, world) = (Folder::new(), world());
    let grey = picture(|height| Rgb([byte(height); 3]));
    ["grey.webp", "grey.bmp"].into_iter().for_each(|name| grey.save(folder.path(name)).unwrap());
    picture(|height| Rgb([0, byte(height), 0])).save(folder.path("green.png")).unwrap();
    picture(|height| Rgb(if height < -0.4 { [0, 0, 200] } else { [byte(height); 3] }))
        .save(folder.path("lakes.png"))
        .unwrap();
    picture(|height| LumaA(if height < 0.0 { [255, 0] } else { [byte(height), 255] }))
        .save(folder.path("clear.png"))
        .unwrap();
    picture(|height| LumaA([byte(height), 0])).save(folder.path("unseen.png")).unwrap();
    check(
        &folder,
        &[
            ("grey.webp", &world, "8 bits, channel grey, 53 to 203"),
            ("grey.bmp", &world, "channel grey"),
            ("green.png green", &world, "channel green"),
            ("clear.png", &each(|height| if height < 0.0 { -1.0 } else { height }), "has no data"),
            ("unseen.png opaque", &world, "channel grey"),
        ],
    );
    folder.refuse("heightmap green.png", "It has: red, green, blue, brightness");
    folder.refuse("heightmap lakes.png", "it is not grey");
    folder.refuse("heightmap unseen.png", "`heightmap unseen.png opaque`");
}

#[test]
fn a_map_of_land_alone_keeps_its_coasts_and_gets_deep_water() {
    let folder = Folder::new();
    let land = |height: f32| height.max(0.0);
    GrayImage::from_raw(64, 32, each(|height| (land(height) * 120.0).ceil() as u8))
        .unwrap()
        .save(folder.path("black.png"))
        .unwrap();
    picture(|height| LumaA([(land(height) * 120.0) as u8 + 9, if height > 0.0 { 255 } else { 0 }]))
        .save(folder.path("clear.png"))
        .unwrap();
    write_tiff::<colortype::GrayI16>(
        &folder,
        "zero.tif",
        &each(|height| metres(land(height))),
        Tags::default(),
    );
    write_tiff::<colortype::GrayI16>(
        &folder,
        "holes.tif",
        &each(|height| if height > 0.0 { metres(height) } else { -9999 }),
        Tags::default(),
    );
    for name in ["black.png", "clear.png", "zero.tif", "holes.tif"] {
        let out = folder.run(&format!("count 1; palette tropic; climate belts; rivers off; heightmap {name}; export colour c 64; focus 1; view unlit; look 45 70 6; screenshot far 65x65"));
        assert!(out.contains("land alone"), "{out}");
        let is_deep = |[red, green, blue]: [u8; 3]| red < 20 && green < 70 && blue > green;
        for (height, colour) in world()
            .into_iter()
            .zip(folder.open("c.png").pixels())
            .filter(|(height, _)| height.abs() > 0.15)
        {
            assert_eq!(is_deep(colour.0), height < 0.0, "{name}: {colour:?} at {height}");
        }
        let far = crate::planets::centre(&folder.open("far.png"));
        assert!(is_deep(far), "{name} from afar: {far:?}");
    }
    assert!(
        folder
            .run("sea 0; heightmap black.png")
            .ends_with("`sea auto` puts the coasts where the map has them\n")
    );
}

#[test]
fn a_texture_has_the_colours_that_a_viewer_shows_and_no_noise_mountains() {
    let folder = Folder::new();
    let colour = |height| [byte(height), 200 - byte(height) / 2, 30];
    let wanted: RgbImage = picture(|height| Rgb(colour(height)));
    let linear = |value: u8| ((f32::from(value) / 255.0 + 0.055) / 1.055).powf(2.4);
    let deep =
        each(|height| colour(height).map(|part| ((linear(part) * 65535.0) as u16).to_be_bytes()))
            .concat()
            .concat();
    let write_png = |name: &str, adjust: fn(&mut png::Info)| {
        let mut info = png::Info::with_size(WIDTH as u32, HEIGHT as u32);
        (info.color_type, info.bit_depth) = (png::ColorType::Rgb, png::BitDepth::Sixteen);
        adjust(&mut info);
        let encoder =
            png::Encoder::with_info(std::fs::File::create(folder.path(name)).unwrap(), info);
        encoder.unwrap().write_header().unwrap().write_image_data(&deep).unwrap();
    };
    write_png("gamma.png", |info| info.source_gamma = Some(png::ScaledFloat::new(1.0)));
    write_png("profile.png", |info| {
        let (mut profile, curve) =
            (moxcms::ColorProfile::new_srgb(), Some(moxcms::curve_from_gamma(1.0)));
        (profile.red_trc, profile.green_trc, profile.blue_trc, profile.cicp) =
            (curve.clone(), curve.clone(), curve, None);
        info.icc_profile = Some(profile.encode().unwrap().into());
    });
    picture(|height| Rgb(colour(height).map(linear))).save(folder.path("linear.exr")).unwrap();
    ["a.webp", "a.tif", "a.bmp"]
        .into_iter()
        .for_each(|name| wanted.save(folder.path(name)).unwrap());
    for name in ["gamma.png", "profile.png", "linear.exr", "a.webp", "a.tif", "a.bmp"] {
        let out =
            folder.run(&format!("count 1; texture {name}; export colour c 64; export normal n 8"));
        assert!(out.starts_with(&format!("read {name} as the texture: 64x32, ")), "{out}");
        assert!(likeness(&folder.open("c.png"), &wanted) > 48.0, "{name}");
        assert!(folder.open("n.png").pixels().all(|pixel| pixel.0 == [128, 128, 255]));
    }
    let out = folder.run("count 1; relief 0.1; texture a.bmp; export normal n 8");
    assert!(
        out.contains("`relief auto`") && folder.open("n.png").pixels().any(|pixel| pixel[0] != 128)
    );
}

/// What 0.7.1 made of these files is part of the scenes that it saved.
#[test]
fn a_scene_of_format_1_reads_its_maps_as_it_always_did_and_can_be_saved_so() {
    let (folder, world) = (Folder::new(), world());
    folder.write("new/maps/a.raw", each(|height| short(height).to_le_bytes()).concat());
    picture(|height| LumaA([byte(height), 0])).save(folder.path("new/clear.png")).unwrap();
    picture(|height| Rgb([0, byte(height), 0])).save(folder.path("new/green.png")).unwrap();
    write_exr(&folder, "new/two.exr", &[("R", each(|_| 0.0)), ("Z", world.clone())]);
    let green = each(|height| 0.7152 * (height + 1.0) - 1.0);
    let script = std::fs::read_to_string(format!("{ROOT}/tests/fixtures/format-1.txt")).unwrap();
    for (name, wanted) in
        [("maps/a.raw", &world), ("clear.png", &world), ("green.png", &green), ("two.exr", &world)]
    {
        // The folder has moved since, from another system.
        folder.write(
            "new/s.txt",
            script.replace(
                "heightmap off",
                &format!("heightmap C:\\old\\{}", name.replace('/', "\\")),
            ),
        );
        let line = folder.run("exec new/s.txt; save new/s.txt; reset; exec new/s.txt; heightmap");
        assert!(folder.text("new/s.txt").contains("format 2\n"));
        check(
            &folder,
            &[(line.lines().last().unwrap().strip_prefix("heightmap ").unwrap(), wanted, "")],
        );
        std::fs::remove_file(folder.path("out0.r16")).unwrap();
    }
    folder.write(
        "new/p.png",
        crate::export::picture_with(
            &script.split_once('\n').unwrap().1.replace("heightmap off", "heightmap a.raw 4096"),
        ),
    );
    folder.refuse("load new/p.png", "is missing");
    folder.rename("new/p.png", "new/maps/p.png");
    assert!(
        folder.run("load new/maps/p.png; heightmap").ends_with("heightmap ~/new/maps/a.raw u16\n")
    );
}

/// The `tiff` crate writes no tiles, so this lays the file out itself. Those at the edges are padded.
#[test]
fn compressed_tiles_of_any_size_are_put_together() {
    use tiff::encoder::compression::{CompressionAlgorithm, Lzw};
    let (folder, world, shorts) = (Folder::new(), world(), each(short));
    for side in (16..=80).step_by(16) {
        let mut file = std::io::Cursor::new(Vec::new());
        let mut tiff = TiffEncoder::new(&mut file).unwrap();
        let (mut directory, mut offsets, mut lengths) =
            (tiff.image_directory().unwrap(), vec![], vec![]);
        for (top, left) in (0..HEIGHT)
            .step_by(side)
            .flat_map(|top| (0..WIDTH).step_by(side).map(move |left| (top, left)))
        {
            let at = |index: usize| (top + index / side, left + index % side);
            let value = |(y, x)| if x < WIDTH && y < HEIGHT { shorts[y * WIDTH + x] } else { 0 };
            let (tile, mut packed) =
                ((0..side * side).map(at).flat_map(|at| u16::to_ne_bytes(value(at))), vec![]);
            lengths.push(Lzw.write_to(&mut packed, &tile.collect::<Vec<_>>()).unwrap() as u32);
            offsets.push(directory.write_data(&packed[..]).unwrap() as u32);
        }
        if side == 16 {
            // GDAL leaves out a tile that has no data.
            (offsets[0], lengths[0]) = (0, 0);
        }
        let sizes = [
            (Tag::ImageWidth, WIDTH),
            (Tag::ImageLength, HEIGHT),
            (Tag::TileWidth, side),
            (Tag::TileLength, side),
        ];
        let kind =
            [(Tag::BitsPerSample, 16), (Tag::Compression, 5), (Tag::PhotometricInterpretation, 1)];
        sizes
            .into_iter()
            .chain(kind)
            .for_each(|(tag, value)| directory.write_tag(tag, value as u16).unwrap());
        directory.write_tag(Tag::TileOffsets, &offsets[..]).unwrap();
        directory.write_tag(Tag::TileByteCounts, &lengths[..]).unwrap();
        directory.finish().unwrap();
        folder.write(&format!("{side}.tif"), file.into_inner());
    }
    check(
        &folder,
        &["32.tif", "48.tif", "64.tif", "80.tif"].map(|name| (name, &world[..], "64x32")),
    );
    let sparse: Vec<_> = (0..)
        .zip(&world)
        .map(|(at, &height)| if at % WIDTH < 16 && at / WIDTH < 16 { -1.0 } else { height })
        .collect();
    std::fs::remove_file(folder.path("out0.r16")).unwrap();
    check(&folder, &[("16.tif", &sparse, "64x32")]);
    assert!(folder.run("texture 48.tif").contains("53 to 203 of 255"));
}
