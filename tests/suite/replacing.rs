//! Which older files a command may replace.

use crate::harness::*;

const ONE: &str = "count 1; resolution 4; window 16 8";
/// Each command that writes a file, with that file.
const WRITERS: [(&str, &str); 8] = [
    ("screenshot a", "a.png"),
    ("export height a 8", "a.png"),
    ("export colour a 8", "a.png"),
    ("export normal a 8", "a.png"),
    ("export height a.exr 8", "a.exr"),
    ("export height a.r16 8", "a.r16"),
    ("export mesh a 8", "a.glb"),
    ("save a.txt", "a.txt"),
];

#[test]
fn a_users_file_is_replaced_only_when_asked_and_our_own_is_said_to_be() {
    for (command, name) in WRITERS {
        let folder = Folder::new();
        folder.write(name, "mine");
        folder.refuse(&format!("{ONE}; {command}"), "end the command with `replace`");
        assert_eq!((folder.names(), folder.text(name)), (vec![name.into()], "mine".into()));
        let out = folder.run(&format!("{ONE}; {command} REPLACE; {command}"));
        assert_eq!(out.matches(&format!("replaced {name}\n")).count(), 2, "{out}");
        // Nothing in a file of bare numbers says who wrote it.
        let again = outcome(&mut folder.headless(&format!("{ONE}; {command}")));
        assert_eq!(again.code == Some(0), name != "a.r16", "{command}");
    }
}

#[test]
fn no_kind_replaces_another() {
    for (first, _) in &WRITERS[..4] {
        let folder = Folder::new();
        assert!(folder.run(&format!("{ONE}; {first}")).contains("wrote a.png"));
        let before = folder.read("a.png");
        for (second, _) in WRITERS[..4].iter().filter(|(second, _)| second != first) {
            folder.refuse(&format!("{ONE}; {second}"), "cannot write a.png: it is not a ");
        }
        assert!(folder.read("a.png") == before);
    }
}

#[test]
fn a_picture_that_an_editor_has_saved_is_the_users_though_it_keeps_our_text() {
    let folder = Folder::new();
    folder.run(&format!("{ONE}; screenshot a"));
    let text = framework::export::read_png_settings(std::io::Cursor::new(folder.read("a.png")));
    folder.write("a.png", crate::export::picture_with(&text.unwrap().unwrap()));
    folder.refuse("load a.png; screenshot a", "so it stays");
}

#[test]
fn replace_covers_the_names_that_the_program_picks_and_is_a_name_where_one_is_needed() {
    let folder = Folder::new();
    folder.run(&format!("{ONE}; screenshot; screenshot replace; export all all 8; export all all 8 replace; save replace"));
    assert_eq!(folder.names(), ["all", "marbles-1.png", "replace"]);
    assert_eq!(folder.path("all").read_dir().unwrap().count(), 4);
}
