//! What a newcomer is told: the greeting, the keys on screen, and `help keys`.

use crate::demo::Demo;
use crate::settings::Settings;
use framework::console::{Console, Tone};

const GREETING: &str = "Three things to try:
  focus 5; palette earth; sea 0.1     visit a world, and raise its sea
  focus 5; export mesh planet.glb     take it into Blender or a game
  focus off; preset marbles           swirls of glass, in place of planets
`help` lists every command, `help keys` the keys, and `undo` takes any change back.";

/// What `controls.rs` does.
pub const CONTROLS: &[(&str, &str)] = &[
    ("Ctrl+Z, Ctrl+Y", "undo, redo"),
    ("W, A, S, D", "fly"),
    ("Drag, wheel", "turn, zoom"),
    ("Click", "visits a marble; on empty space, leaves it"),
    ("Escape", "stops scripts, or else goes back to all the marbles"),
    ("Drop a file", "loads a scene, or offers the command for a map"),
];

/// It waits in the console, and is not printed.
pub fn greet(console: &mut Console<Demo>) {
    console.scrollback.push(Tone::Input, GREETING);
}

/// The keys for the foot of the window, most important first.
pub fn hints(console: &Console<Demo>, demo: &Demo) -> Vec<String> {
    let settings = &demo.settings;
    let bound =
        |line, action| console.key_for(line).map(|key| format!("{}: {action}", key.label()));
    let fixed = |hint: &str| Some(hint.to_owned());
    let hints = if console.is_open() {
        vec![fixed("Esc: close"), fixed("Tab: complete"), fixed("Up: earlier lines")]
    } else {
        vec![
            bound("console", "console"),
            fixed("`resume` there: your last scene")
                .filter(|_| demo.can_resume && !settings.differ_from(&Settings::default())),
            fixed("Esc: back").filter(|_| !settings.shows_gallery()),
            fixed("click: visit").filter(|_| settings.focus.is_none()),
            bound("reseed", "new planets"),
            fixed("drag: turn"),
            fixed("wheel: zoom"),
            fixed(if cfg!(target_os = "macos") { "Cmd+Z: undo" } else { "Ctrl+Z: undo" }),
            fixed("WASD: fly"),
            bound("screenshot", "picture"),
        ]
    };
    hints.into_iter().flatten().collect()
}
