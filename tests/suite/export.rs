//! `export` and `load`.

use crate::harness::*;
use crate::planets::{CLOSE_UP, centre, first_marble, surface_point};
use crate::sphere::closed_volume;
use framework::export::{PngFormat, read_png_settings, write_png, write_whole};
use framework::geometry::direction;
use framework::glm::{DVec3, Vec3, Vec4};
use framework::noise::Fractal;
use image::RgbImage;
use serde_json::Value;

const FBM: &str = "count 1; preset classic; octaves 6; relief 0.1";

struct Glb {
    json: Value,
    binary: Vec<u8>,
}

impl Glb {
    fn new(file: &[u8]) -> Self {
        let word = |index: usize| u32::from_le_bytes(file.as_chunks().0[index]) as usize;
        assert_eq!((&file[..4], word(2), word(3) % 4), (&b"glTF"[..], file.len(), 0));
        Self {
            json: serde_json::from_slice(&file[20..20 + word(3)]).unwrap(),
            binary: file[28 + word(3)..].into(),
        }
    }

    fn bytes(&self, list: &str, index: &Value) -> &[u8] {
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let view = &self.json["bufferViews"][number(&self.json[list][number(index)]["bufferView"])];
        &self.binary[number(&view["byteOffset"])..][..number(&view["byteLength"])]
    }

    fn array<T: bytemuck::Pod>(&self, pointer: &str) -> Vec<T> {
        let bytes = self
            .bytes("accessors", self.json["meshes"][0]["primitives"][0].pointer(pointer).unwrap());
        bytes.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
    }

    fn map(&self, pointer: &str) -> RgbImage {
        image::load_from_memory(
            self.bytes("images", &self.json["materials"][0].pointer(pointer).unwrap()["index"]),
        )
        .unwrap()
        .into_rgb8()
    }
}

fn pixel_direction(x: u32, y: u32, width: u32) -> DVec3 {
    direction((f64::from(x) + 0.5) / f64::from(width), (f64::from(y) + 0.5) / f64::from(width / 2))
        .into()
}

#[test]
fn meshes_are_closed_face_outward_and_have_sound_frames() {
    let folder = Folder::new();
    let scenes = [
        "resolution 2 3",
        "resolution 255 255",
        "resolution 9 17; topology strip; preset asteroids; relief 0.5; frequency 9",
    ];
    for (scene, vertices) in scenes.into_iter().zip([12, 65_536, 180]) {
        let verb = if folder.path("a.glb").exists() { "replaced" } else { "wrote" };
        assert!(
            folder
                .run(&format!("focus 3; {scene}; export mesh a 64"))
                .ends_with(&format!("marble 3, own seed 7424205578212638675: {verb} a.glb\n"))
        );
        let glb = Glb::new(&folder.read("a.glb"));
        let [positions, normals] =
            ["/attributes/POSITION", "/attributes/NORMAL"].map(|name| glb.array::<[f32; 3]>(name));
        assert_eq!(positions.len(), vertices);
        assert!(closed_volume(&positions, &glb.array("/indices")) > 0.0);
        for ((&position, &normal), tangent) in
            positions.iter().zip(&normals).zip(glb.array::<[f32; 4]>("/attributes/TANGENT"))
        {
            let (normal, tangent) = (Vec3::from(normal), Vec4::from(tangent));
            assert!(normal.dot(&Vec3::from(position)) > 0.0 && (normal.norm() - 1.0).abs() < 1e-5);
            assert!(
                normal.dot(&tangent.xyz()).abs() < 1e-4
                    && (tangent.xyz().norm() - 1.0).abs() < 1e-5
                    && tangent.w == 1.0
            );
        }
        assert_eq!(glb.json["materials"][0]["pbrMetallicRoughness"]["metallicFactor"], 0);
    }
}

#[test]
fn mesh_and_normal_map_add_up_to_the_true_slope_with_green_up() {
    let folder = Folder::new();
    folder.run(&format!(
        "{FBM}; octaves 3; resolution 24 48; export mesh a 1008; export normal n 1008"
    ));
    let (glb, whole) = (Glb::new(&folder.read("a.glb")), folder.open("n.png"));
    let (normals, tangents) =
        (glb.array::<[f32; 3]>("/attributes/NORMAL"), glb.array::<[f32; 4]>("/attributes/TANGENT"));
    let lacking = glb.map("/normalTexture");
    let point = |up| surface_point(3, 0.1, up);
    for (row, column) in (1..24).flat_map(|row| (0..48).map(move |column| (row, column))) {
        // This pixel is next to the vertex.
        let (x, y, vertex) = (21 * column, 21 * row, (49 * row + column) as usize);
        let up = pixel_direction(x, y, 1008);
        let east = DVec3::y().cross(&up).normalize();
        let slope = |way: DVec3| point(up + way * 1e-4) - point(up - way * 1e-4);
        let wanted = slope(east).cross(&slope(up.cross(&east))).normalize();
        let decode = |map: &RgbImage, normal: DVec3, tangent: DVec3| {
            let [red, green, blue] =
                map.get_pixel(x, y).0.map(|part| f64::from(part) / 127.5 - 1.0);
            tangent * red + normal.cross(&tangent) * green + normal * blue
        };
        let on_mesh = decode(
            &lacking,
            Vec3::from(normals[vertex]).cast(),
            Vec4::from(tangents[vertex]).xyz().cast(),
        );
        assert!(
            (on_mesh - wanted).norm() < 0.04 && (decode(&whole, up, east) - wanted).norm() < 0.015,
            "{row} {column}"
        );
    }
}

#[test]
fn heights_match_the_definition_in_every_format_and_come_back_as_the_same_planet() {
    let folder = Folder::new();
    let out = folder.run(&format!("{FBM}; sea 0; resolution 4; export height h 1500; export height h.exr 1500; export height h.r16 1500"));
    assert!(out.contains("1500x750, 16 bits: radius = 0.9 + 0.2 x value / 65535; the sea is flat below the value 32768"));
    let png = image::open(folder.path("h.png")).unwrap().into_luma16();
    let exr = exr::prelude::read_first_flat_layer_from_file(folder.path("h.exr")).unwrap();
    let exr: Vec<_> = exr.layer_data.channel_data.list[0].sample_data.values_as_f32().collect();
    assert!(
        folder.read("h.r16")
            == png.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>()
    );
    for ((x, y, stored), float) in png.enumerate_pixels().zip(exr).step_by(997) {
        let height = Fractal::default().sum(&first_marble(), pixel_direction(x, y, 1500).into());
        assert!(
            (f64::from(stored[0]) - (height + 1.0) / 2.0 * 65535.0).abs() < 1.0
                && (f64::from(float) - height).abs() < 1e-5
        );
    }
    let lines = [
        &format!("{FBM}; palette earth; sea 0; lod off; look 30 170"),
        "heightmap h.png",
        "heightmap h.exr",
        "heightmap h.r16",
    ];
    let [noise, from_png, from_exr, from_raw] = folder.pictures(lines);
    assert!(likeness(&noise, &from_png) > 40.0 && from_png == from_exr && from_png == from_raw);
}

#[test]
fn the_colour_map_has_the_screens_colours_in_every_tile() {
    let folder = Folder::new();
    let pixels = [(10, 300), (1023, 500), (1024, 262), (1700, 800), (2199, 60), (600, 1000)];
    for scene in ["palette alien; sea -0.1", &format!("texture '{ROOT}/examples/earth.png'")] {
        let scene = format!("{CLOSE_UP}; {scene}; view unlit");
        folder.run(&format!("{scene}; export colour c 2200"));
        let look = |(x, y): (u32, u32)| {
            format!(
                "{scene}; look {} {} 1.5",
                90.0 - (y as f32 + 0.5) * 180.0 / 1100.0,
                (x as f32 + 0.5) * 360.0 / 2200.0 - 180.0
            )
        };
        let (map, shots) = (
            folder.open("c.png"),
            folder.pictures(pixels.map(look).each_ref().map(String::as_str)),
        );
        for ((x, y), shot) in pixels.into_iter().zip(shots) {
            assert!(
                centre(&shot).iter().zip(map.get_pixel(x, y).0).all(|(a, b)| a.abs_diff(b) <= 4),
                "{x} {y}"
            );
        }
    }
}

#[test]
fn a_mesh_wears_the_colour_map_and_has_no_vertex_colours_to_lighten_it() {
    let folder = Folder::new();
    folder.run("count 1; resolution 8; export mesh a 64; export colour a 64");
    let glb = Glb::new(&folder.read("a.glb"));
    assert!(glb.map("/pbrMetallicRoughness/baseColorTexture") == folder.open("a.png"));
    assert_eq!(glb.json["meshes"][0]["primitives"][0]["attributes"].get("COLOR_0"), None);
}

#[test]
fn export_all_names_files_by_own_seed_and_never_overwrites() {
    let folder = Folder::new();
    folder.write("out/5.glb", "mine");
    folder.run("count 2; resolution 4; pin 1 5; pin 2 6; export all out 16");
    assert_eq!(
        (folder.read("out/5.glb"), folder.path("out").read_dir().unwrap().count()),
        (b"mine".into(), 9)
    );
    assert!(
        folder.run("load out/6-normal.png; focus; load out/5-2.glb; focus").contains("focus 2\n")
    );
    folder.refuse("count 1; budget 1; export mesh a.glb", "-c:1: count 1 at resolution");
    folder.refuse("export mesh a.glb", "which marble?");
    folder.refuse("count 1; export height a.tif", "must end in .png or .exr or .r16");
    folder.refuse("count 1; export height a.png 101", "must be even");
}

#[test]
fn load_makes_the_same_picture_again_and_shares_no_folder_name() {
    let folder = Folder::new();
    folder.write(
        "private/my earth.png",
        std::fs::read(format!("{ROOT}/examples/earth.png")).unwrap(),
    );
    folder.run(&format!("{SMALL}; seed snow; pin 2 9; wait 5; camera 9 8 12; texture 'private/my earth.png'; screenshot a"));
    let stored = read_png_settings(std::io::Cursor::new(folder.read("a.png"))).unwrap().unwrap();
    assert!(
        stored.contains("texture \"my earth.png\" xxh3:c21fbbccbfecf614\n")
            && !stored.contains(['/', '\\'])
    );

    folder.rename("private", ".hidden");
    folder.refuse("load a.png", "its map \"my earth.png\" is missing");
    folder.rename(".hidden", "private");
    std::fs::rename(folder.path("a.png"), folder.path("private/a.png")).unwrap();
    folder.run("preset marbles; pin 1 1; focus 40; load private/a.png; screenshot b");
    assert!(folder.read("private/a.png") == folder.read("b.png"));
}

pub fn picture_with(settings: &str) -> Vec<u8> {
    let mut file = Vec::new();
    write_png(&mut file, [1, 1], PngFormat::Rgb8, settings, |png| Ok(png.write_all(&[0; 3])?))
        .unwrap();
    file
}

#[test]
fn load_sets_the_scene_and_nothing_else() {
    let folder = Folder::new();
    let cases = [
        ("", "it holds no scene"),
        ("format 3\nrings 4", "get a newer release"),
        ("seed 3", "does not start with a format"),
        ("format 1\nscreenshot x.png", "`screenshot` is not a setting"),
        ("format 1\ngain 1; save x.txt", "`save` is not a setting"),
        ("format 1\nbudget 9999", "`budget` is not a setting"),
        ("format 1\ntexture ../x.png 9", "more than a file name"),
        ("format 1\ntexture a.png 9", "is not its map"),
        ("format 1\nheightmap /x.png", "more than a file name"),
        ("format 2\nheightmap x.png", "and a fingerprint or a length"),
        ("format 2\ntexture ../x.png xxh3:1", "more than a file name"),
        ("format 1\ngain 7", "gain must be"),
    ];
    for (settings, cause) in cases {
        folder.write("a.png", picture_with(settings));
        folder.refuse("load a.png", cause);
    }
    assert_eq!(folder.names(), ["a.png"]);
}

#[test]
fn a_write_that_fails_half_way_leaves_the_older_file_and_nothing_else() {
    let folder = Folder::new();
    folder.write("a.png", "older");
    let result = write_whole(&folder.path("a.png"), |file| {
        file.write_all(&[0; 1 << 20])?;
        Err("the disk is full".into())
    });
    assert!(result.unwrap_err().to_string().ends_with("a.png: the disk is full"));

    // To the program, a limit on file size is a disk that fills up.
    #[cfg(unix)]
    for command in ["export height a.png", "export colour a.png", "screenshot a.png 2000x2000"] {
        let line = format!(
            "trap '' XFSZ; ulimit -f 100; exec \"$0\" --headless -c 'count 1; {command} replace'"
        );
        let ran = outcome(
            folder
                .command("sh")
                .args(["-c", &line, MARBLES])
                .env("MESA_SHADER_CACHE_DISABLE", "true"),
        );
        assert!(
            ran.code == Some(1) && ran.err.contains("cannot write a.png: File too large"),
            "{}",
            ran.err
        );
    }
    assert_eq!((folder.names(), folder.read("a.png")), (vec!["a.png".into()], b"older".into()));
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupt_or_a_kill_half_way_leaves_the_older_file() {
    use crate::xvfb::{Process, eventually};
    for (signal, code, files) in [("-INT", Some(130), 1), ("-KILL", None, 2)] {
        let folder = Folder::new();
        folder.write("a.png", "older");
        let mut demo = Process(
            folder
                .headless("count 1; octaves 16; export colour a.png 16384 replace")
                .spawn()
                .unwrap(),
        );
        eventually("the draft", || (folder.names().len() == 2).then_some(()));
        outcome(folder.command("kill").args([
            signal,
            &demo.0.id().to_string(),
            &demo.0.id().to_string(),
        ]));
        assert_eq!(
            (demo.0.wait().unwrap().code(), folder.names().len(), folder.read("a.png")),
            (code, files, b"older".into())
        );
    }
}
