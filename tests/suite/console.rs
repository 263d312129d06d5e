//! The console as a library part, driven by made-up events.

use crate::harness::Folder;
use framework::console::*;
use framework::input::{Event, Key, KeyPress, Modifiers};
use framework::noise::Jlkiss64;
use std::task::Poll;
use unicode_segmentation::UnicodeSegmentation;

const CONTROL: Modifiers = Modifiers { control: true, alt: false, shift: false, command: false };
const CLIPBOARD_KEY: Modifiers = Modifiers {
    control: !cfg!(target_os = "macos"),
    command: cfg!(target_os = "macos"),
    ..CONTROL
};

struct Rig {
    console: Console<u32>,
    speed: u32,
}

impl Rig {
    fn new() -> Self {
        let shades = Choice::new(&[("grey", 1), ("green", 2), ("gold", 3)]);
        let hold = |call: &mut Call<u32>| {
            call.wait(|call| Ok(if *call.state == 9 { Poll::Ready(()) } else { Poll::Pending }));
            Ok(())
        };
        let entries = vec![
            Entry::variable("speed", 0..=9, |call| call.state),
            Entry::variable("shade", shades, |call| call.state),
            Entry::command("hold", hold),
        ];
        let mut speed = 1;
        let mut console = Console::new(entries, &mut speed);
        console.set_open(true);
        Self { console, speed }
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) -> &str {
        self.console.handle(&Event::KeyDown(KeyPress { modifiers, ..key.into() }), &mut self.speed);
        self.console.editor().text()
    }

    fn key(&mut self, key: Key) -> &str {
        self.press(key, Modifiers::default())
    }

    fn retype(&mut self, text: &str) -> &mut Self {
        self.key(Key::End);
        self.press(Key::Character('u'), CONTROL);
        self.console.handle(&Event::Text(text.into()), &mut self.speed);
        self
    }

    fn enter(&mut self, line: &str) -> &str {
        self.retype(line).key(Key::Enter);
        self.console.last_output()
    }
}

fn words(text: &str) -> Vec<Vec<String>> {
    statements(text).into_iter().map(|statement| statement.unwrap().words).collect()
}

fn random_text(random: &mut Jlkiss64) -> String {
    let pieces = [
        "a",
        "echo ",
        "speed",
        " ",
        "\t",
        "\n",
        "\r",
        ";",
        "#",
        "'",
        "\"",
        "\\",
        "~",
        "/",
        "é",
        "e\u{301}",
        "\u{301}",
        "世",
        "👩‍👩‍👧",
        "🇩",
        "\u{200D}",
        "“",
        "\u{FEFF}",
        "\u{A0}",
        "\0",
        "İ",
        "bind ",
        "help ",
        "toggle ",
        "reset ",
        "1",
    ];
    (0..random.below(8)).map(|_| pieces[random.below(pieces.len())]).collect()
}

#[test]
fn quotes_and_comments_count_only_at_the_start_of_a_word() {
    assert_eq!(
        words(r"a slide#1.png C:\Users\O'Brien\a.png # b; c"),
        [["a", "slide#1.png", r"C:\Users\O'Brien\a.png"]]
    );
    assert_eq!(words("a 'it''s; #1';;b \"\"\n"), [["a", "it's; #1"], ["b", ""]]);
    for (text, cause) in [
        ("a\nb 'c", "never closed"),
        ("a\nb “c d”", "curly quote"),
        ("a\nb 'c'd", "follows a closing"),
    ] {
        let error = statements(text).pop().unwrap().unwrap_err();
        assert!(error.line == 2 && error.problem.contains(cause), "{error}");
    }
}

#[test]
fn any_word_comes_back_from_being_quoted() {
    let mut random = Jlkiss64::new(1);
    for _ in 0..20_000 {
        let (one, other) = (random_text(&mut random), random_text(&mut random));
        assert!(statements(&one).len() <= one.len());
        assert_eq!(words(&format!("{} {}", quote(&one), quote(&other))), [[one, other]]);
    }
}

#[test]
fn no_keys_or_text_break_the_editor() {
    let (mut rig, mut random) = (Rig::new(), Jlkiss64::new(2));
    let letters = "abcdefklsuvw".chars().map(Key::Character);
    let keys: Vec<_> = Key::NAMES
        .iter()
        .map(|&(_, key)| key)
        .filter(|&key| key != Key::Enter)
        .chain(letters)
        .collect();
    for round in 0..30_000 {
        rig.console.set_open(true);
        rig.console.handle(&Event::Text(random_text(&mut random)), &mut rig.speed);
        let [control, alt, shift, command] = [(); 4].map(|()| random.below(3) == 0);
        rig.press(keys[random.below(keys.len())], Modifiers { control, alt, shift, command });
        if round % 500 == 0 {
            rig.key(Key::Enter);
        }
        let (text, cursor) = (rig.console.editor().text(), rig.console.editor().cursor());
        assert!(
            cursor == text.len() || text.grapheme_indices(true).any(|(start, _)| start == cursor)
        );
        rig.console.scrollback.view(random.below(9), random.below(9));
    }
}

#[test]
fn editing_works_as_in_a_shell_and_by_grapheme() {
    let mut rig = Rig::new();
    assert_eq!(rig.retype("ae\u{301}👩‍👩‍👧").key(Key::Backspace), "ae\u{301}");
    rig.key(Key::Left);
    assert_eq!(rig.key(Key::Delete), "a");
    assert_eq!(rig.retype("one two  three ").press(Key::Character('w'), CONTROL), "one two  ");
    rig.press(Key::Left, CONTROL);
    assert_eq!(rig.press(Key::Character('k'), CONTROL), "one ");
    rig.press(Key::Character('a'), CONTROL);
    assert_eq!(rig.press(Key::Delete, CONTROL), " ");
    assert_eq!(
        rig.retype("").press(Key::Character('@'), Modifiers { alt: true, ..CONTROL }),
        "@",
        "AltGr types"
    );
}

#[test]
fn a_pasted_block_waits_for_enter() {
    let mut rig = Rig::new();
    rig.console.clipboard.copy("speed 3 # first\r\nspeed\r\n").unwrap();
    rig.press(Key::Character('v'), CLIPBOARD_KEY);
    rig.console.run(&mut rig.speed);
    assert_eq!(rig.speed, 1);
    rig.key(Key::Enter);
    rig.press(Key::Character('c'), CLIPBOARD_KEY);
    assert_eq!(rig.console.clipboard.paste().unwrap(), "speed 3");
}

#[test]
fn history_is_narrowed_kept_and_bounded() {
    let (folder, mut rig) = (Folder::new(), Rig::new());
    folder.write("history", (0..900).map(|n| format!("'echo {n}'\n")).collect::<String>());
    rig.console.keep_history(folder.path("history"));
    ["speed 2", "echo 'a; b'\necho c", "speed 3"].into_iter().for_each(|line| _ = rig.enter(line));
    assert_eq!(statements(&String::from_utf8(folder.read("history")).unwrap()).len(), 500);

    let mut rig = Rig::new();
    rig.console.keep_history(folder.path("history"));
    rig.retype("sp");
    let steps =
        [Key::Up, Key::Up, Key::Up, Key::Down, Key::Down].map(|key| rig.key(key).to_owned());
    assert_eq!(steps, ["speed 3", "speed 2", "speed 2", "speed 3", "sp"]);
    assert_eq!(rig.retype("e").key(Key::Up), "echo 'a; b'\necho c");

    rig.console.keep_history(folder.path("history/cannot/be/made"));
    assert_eq!(rig.enter("echo fine"), "fine");
    assert_eq!(rig.key(Key::Up), "echo fine");
}

#[test]
fn tab_completes_names_keywords_and_paths_and_enter_runs_what_was_typed() {
    let (folder, mut rig) = (Folder::new(), Rig::new());
    assert_eq!(rig.retype("echo 1; SP").key(Key::Tab), "echo 1; speed ");
    assert_eq!(rig.console.hint(), "a whole number from 0 to 9 · now 1");
    assert_eq!(rig.retype("bind f5 shade gr").key(Key::Tab), "bind f5 shade gre");
    rig.key(Key::Tab);
    assert_eq!(rig.console.last_output(), "green  grey");
    assert_eq!(rig.retype("help fo").key(Key::Tab), "help fontsize ");

    rig.retype("speing").press(Key::Character('a'), CONTROL);
    [Key::Right; 2].into_iter().for_each(|key| _ = rig.key(key));
    assert_eq!(rig.key(Key::Tab), "speed ");

    folder.write("my maps/tour.txt", "speed 7");
    rig.retype(&format!("exec {}", folder.path("my").display())).key(Key::Tab);
    assert!(rig.key(Key::Character('t')).ends_with("my maps/t\""));
    rig.key(Key::Tab);
    rig.key(Key::Enter);
    assert_eq!(rig.speed, 7);
    assert_eq!(rig.enter("spee 2"), "`spee` is not a command or a variable; did you mean `speed`?");
    assert!(rig.enter("shade glod").ends_with("did you mean `gold`?"));
    assert_eq!(rig.speed, 7);
}

#[test]
fn scrollback_wraps_again_scrolls_and_is_bounded() {
    let mut scrollback = Scrollback::default();
    let rows = |scrollback: &mut Scrollback, columns, rows| {
        scrollback.view(columns, rows).iter().rev().map(|row| row.1).collect::<Vec<_>>().join("|")
    };
    scrollback.push(Tone::Output, "one two éééééééé");
    assert_eq!(rows(&mut scrollback, 7, 9), "one two |ééééééé|é");
    assert_eq!(rows(&mut scrollback, 80, 9), "one two éééééééé");
    (0..5000).for_each(|n| scrollback.push(Tone::Output, &n.to_string()));
    scrollback.scroll(10);
    scrollback.push(Tone::Error, "new");
    assert_eq!(rows(&mut scrollback, 80, 2), "4988|4989");
    scrollback.scroll(isize::MAX);
    assert_eq!(rows(&mut scrollback, 80, 1), "3001");
}

#[test]
fn bindings_toggle_and_reset() {
    let mut rig = Rig::new();
    rig.enter("bind x 'speed 5; speed'; bind F5 toggle shade; console");
    rig.key(Key::Character('x'));
    assert_eq!(rig.console.last_output(), "speed 5");
    rig.key(Key::Console);
    assert_eq!(rig.key(Key::Character('x')), "x");
    rig.enter("reset speed");
    rig.key(Key::Function(5));
    assert_eq!(rig.console.last_output(), "shade green");
    assert_eq!(rig.enter("SHADE Gray; shade"), "shade grey");
    assert_eq!(rig.enter("unbind x; bind x"), "nothing is bound");
    assert!(rig.enter("unbind f1; bind backquote clear").contains("the last key"));
    assert!(rig.enter("bind y sped 1").contains("did you mean"));
}

#[test]
fn a_waiting_line_holds_up_only_itself_and_an_error_or_escape_ends_it() {
    let mut rig = Rig::new();
    rig.enter("hold; speed 4");
    rig.enter("speed 9; speed 77; speed 2");
    assert_eq!(rig.speed, 9);
    rig.console.run(&mut rig.speed);
    assert_eq!(rig.speed, 4);

    rig.enter("hold; speed 5");
    rig.key(Key::Escape);
    rig.enter("speed 9");
    rig.console.run(&mut rig.speed);
    assert!(rig.speed == 9 && rig.console.is_idle() && rig.console.is_open());
    rig.key(Key::Escape);
    assert!(!rig.console.is_open());
}

#[test]
fn scripts_take_turns_and_an_error_ends_only_its_own() {
    let mut rig = Rig::new();
    for text in ["hold; speed 77; speed 2", "speed"] {
        rig.console.enqueue(Script::typed(text));
    }
    rig.console.run(&mut rig.speed);
    assert_eq!(rig.console.last_output(), "");
    rig.enter("speed 9");
    while !rig.console.is_idle() {
        rig.console.run(&mut rig.speed);
    }
    assert_eq!(rig.console.last_output(), "speed 9");
}

#[test]
fn a_damaged_history_loses_only_the_damaged_lines() {
    let damages: [&[u8]; 4] = [b"\"caf\xE9\"", b"\"never closed", b"\0\0\0'", &[b'a'; 40_000]];
    for damage in damages {
        let (folder, mut rig) = (Folder::new(), Rig::new());
        folder.write("history", [b"\"echo one\"\n", damage, b"\n\"echo two\nlines\"\n"].concat());
        rig.console.keep_history(folder.path("history"));
        rig.enter("speed 2");
        let kept = words(&folder.text("history")).concat();
        assert!(
            kept[0] == "echo one" && kept.ends_with(&["echo two\nlines".into(), "speed 2".into()]),
            "{kept:?}"
        );
    }
}

#[test]
fn small_turns_of_the_wheel_add_up_to_rows() {
    let mut rig = Rig::new();
    let mut scrolled_after = |steps| {
        (0..steps).for_each(|_| _ = rig.console.handle(&Event::Wheel(0.025), &mut rig.speed));
        rig.console.scrollback.scrolled()
    };
    assert_eq!([scrolled_after(13), scrolled_after(28)], [0, 3]);
}

#[test]
fn what_is_stopped_is_named() {
    let mut rig = Rig::new();
    rig.enter("hold; speed 2; echo 'a b'");
    rig.key(Key::Escape);
    assert_eq!(rig.console.last_output(), "stopped; not done: `hold`, `speed 2`, `echo \"a b\"`");
    assert!(rig.enter(&"speed 77; ".repeat(9)).ends_with("`speed 77` and more)"));

    ["speed 3", "hold", "speed 4"]
        .into_iter()
        .for_each(|text| rig.console.enqueue(Script::typed(text)));
    rig.console.close();
    while !rig.console.has_quit() {
        rig.console.run(&mut rig.speed);
    }
    assert_eq!((rig.speed, rig.console.last_output()), (3, "closing; not done: `hold`, `speed 4`"));
}
