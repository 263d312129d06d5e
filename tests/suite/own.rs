//! `marble`: marbles with settings of their own.

use crate::harness::*;

const SYSTEM: &str = "count 6; resolution 32; marble 1 name Sol; marble Sol palette lava; marble sol radius 2; \
    marble 2 name Terra; marble Terra palette earth; marble Terra orbit Sol 3; marble Terra tilt 23.5; \
    marble 3 name Luna; marble Luna preset asteroids; marble Luna radius 0.3; marble Luna orbit Terra 2; \
    marble 4 name Été; marble 4 texture map.png; marble 5 heightmap map.png; marble 5 sea 0.2; marble 6 wireframe on";

fn with_a_map() -> Folder {
    let folder = Folder::new();
    folder.write_map("map.png", 1);
    folder
}

#[test]
fn a_star_system_lives_in_a_script_a_picture_and_a_mesh() {
    let folder = with_a_map();
    folder.run(&format!("{SYSTEM}; screenshot made; save a.txt; focus Luna; export mesh luna 8"));
    for line in ["exec a.txt", "load a.txt", "load made.png", "load luna.glb; focus off"] {
        let [again] = folder.pictures([&format!(
            "marble 6 palette ice; marble 9 name Luna; {line}; save b.txt replace"
        )]);
        assert!(
            again == folder.open("made.png") && folder.text("b.txt") == folder.text("a.txt"),
            "{line}"
        );
    }
    assert_eq!(
        framework::assets::Model::open(folder.path("luna.glb")).unwrap().parts[0].name,
        "Luna"
    );
}

#[test]
fn a_marble_follows_the_scene_in_all_but_what_it_has_set() {
    let out = Folder::new().run(
        "marble 2 octaves 3; octaves 8; gain 0.25; marble 2 octaves; marble 2 gain; marble 3 octaves; marbles; \
         undo; undo; undo; marble 2 octaves; redo; marble 2 octaves; marble 2 reset; marble 2 octaves; \
         marble 4 radius 2; reset; marbles",
    );
    let values = Vec::from_iter(out.lines().map(|line| line.rsplit(' ').next().unwrap()));
    assert_eq!(values, ["3", "0.25", "8", "2", "6", "3", "6", "off"]);
}

#[test]
fn only_the_marble_that_changed_is_made_again() {
    let out = Folder::new().run(&format!("preset planets; {SMALL}; stats; marble 2 terrain ridged; stats; marble 3 palette ice; stats; octaves 2; stats"));
    let (uploaded, one) = (figures(&out, "height_bytes_uploaded"), 2.0 * 33.0 * 65.0);
    assert_eq!(uploaded, [6.0 * one, 7.0 * one, 7.0 * one, 13.0 * one]);
}

#[test]
fn its_line_makes_the_same_planet_in_another_scene_and_its_name_names_its_files() {
    let folder = with_a_map();
    let out = folder
        .run(&format!("{SYSTEM}; marble Luna warp 1; focus Luna; export all first 16; marble"));
    let line = out.lines().last().unwrap();
    folder.run(&format!("preset marbles; seed 9; resolution 32; {line}; focus 3; export height h 16; export colour c 16"));
    for (own, other) in [("first/Luna-height.png", "h.png"), ("first/Luna-colour.png", "c.png")] {
        assert!(image::open(folder.path(own)).unwrap() == image::open(folder.path(other)).unwrap());
    }
}

#[test]
fn a_moon_circles_its_planet_at_its_distance() {
    let scene = "count 2; resolution 16; relief 0; view colour; marble 1 radius 1; marble 2 radius 0.2; marble 2 orbit 1 3; focus 1; camera 0 70 20";
    let pictures = Folder::new().pictures([scene, "clock 5", "clock 10"]);
    let places = pictures.map(|picture| {
        let offsets = picture
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0 != [0; 3])
            .map(|(x, y, _)| [x as f32 - 159.5, y as f32 - 89.5]);
        let moon = Vec::from_iter(offsets.filter(|[x, y]| x.hypot(*y) > 25.0));
        [0, 1].map(|axis| moon.iter().map(|offset| offset[axis]).sum::<f32>() / moon.len() as f32)
    });
    // From 20 away, through a lens of 30 degrees, 3 units are 50 of the 180 rows.
    assert!(places.iter().all(|[x, y]| (x.hypot(*y) - 50.4).abs() < 2.0), "{places:?}");
    assert!((places[0][0] - places[1][0]).hypot(places[0][1] - places[1][1]) > 30.0);
}

#[test]
fn saving_again_adds_and_removes_marble_lines_and_keeps_the_users_own() {
    let folder = Folder::new();
    folder.run("marble 1 name A; marble 2 name B; marble 3 name C; save a.txt");
    folder.write(
        "a.txt",
        folder.text("a.txt").replace("name A\n", "name A # my favourite\n") + "echo hello\n",
    );
    folder.run("load a.txt; marble B reset; marble C reset; save a.txt");
    assert!(folder.text("a.txt").contains("\nmarble 1 name A # my favourite\nfocus off\n"));
    folder.run("load a.txt; marble A tilt 5; marble 7 sea off; save a.txt");
    assert_eq!(
        folder.run("exec a.txt; marbles; marble A tilt").lines().rev().take(3).collect::<Vec<_>>(),
        ["marble 1 tilt 5", "marbles 1 7", "hello"]
    );
}

#[test]
fn what_cannot_be_set_for_one_marble_is_refused_by_name() {
    let folder = Folder::new();
    for (line, cause) in [
        ("marble palette ice", "which marble?"),
        ("marble 49 palette ice", "from 1 to 48"),
        ("marble 1 name Terra; marble Tera sea 0", "The names are Terra"),
        ("marble 1 count 5", "`count` is for the whole scene"),
        ("marble 1 seed 5", "`pin 1 SEED`"),
        ("marble 1 palete ice", "palette"),
        ("marble 1 octaves 99", "octaves must be"),
        ("marble 1 radius 0", "radius must be"),
        ("marble 1 orbit 2", "usage: marble"),
        ("marble 1 orbit 1 3", "cannot circle itself"),
        (
            "marble 1 orbit 2 3; marble 2 orbit 3 3; marble 3 orbit 1 3",
            "or a marble that circles it",
        ),
        ("marble 1 name '../a'", "a name is a letter"),
        ("marble 1 name 'a; quit'", "a name is a letter"),
        ("marble 1 name 7up", "a name is a letter"),
        ("marble 1 name Sea", "cannot be a name"),
        ("marble 1 name Io; marble 2 name IO", "marble 1 has the name"),
    ] {
        folder.refuse(line, cause);
    }
    let many = String::from_iter((1..=257).map(|number| format!("marble {number} tilt 0;")));
    folder.refuse(&format!("count 300; {many}"), "up to 256 marbles");
}

#[test]
fn a_comment_stays_with_its_setting_when_other_marbles_gain_lines() {
    let folder = Folder::new();
    folder.run("marble 1 name A; marble 2 name B; marble 3 name C; save a.txt");
    let commented = folder
        .text("a.txt")
        .replace("name A\n", "name A # first\n# home\n")
        .replace("name C\n", "name C # red\n");
    folder.write(
        "a.txt",
        commented.replace("marble 3 name C # red\n", "marble 3 name C # red\nmarble C sea 0.5\n"),
    );
    folder.run("load a.txt; marble A tilt 3; marble A gain 0; save a.txt");
    let wanted = "marble 1 name A # first\nmarble 1 tilt 3\nmarble 1 gain 0\n# home\nmarble 2 name B\nmarble 3 name C # red\nmarble 3 sea 0.5\nfocus";
    assert!(folder.text("a.txt").contains(wanted), "{}", folder.text("a.txt"));
}

#[test]
fn a_marble_beyond_count_is_saved_and_one_variable_can_follow_the_scene_again() {
    let folder = Folder::new();
    folder.run(
        "marble 3 name Luna; marble 3 preset asteroids; marble 1 orbit 3 2; count 1; save a.txt",
    );
    let out = folder.run("load a.txt; count 3; wireframe on; marble Luna reset octaves; octaves 2; marble Luna octaves; marble Luna wireframe; marble Luna relief; marble 1 orbit");
    assert!(
        out.ends_with(
            "marble 3 octaves 2\nmarble 3 wireframe on\nmarble 3 relief 0.3\nmarble 1 orbit 3 2\n"
        ),
        "{out}"
    );
    folder.refuse("load a.txt; marble Luna", "Luna is marble 3, and `count` is only 1");
}
