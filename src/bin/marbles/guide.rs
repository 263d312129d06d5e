//! What a newcomer is told: the greeting, the status line, the keys on screen, and `help keys`.

use crate::demo::Demo;
use crate::settings::Settings;
use framework::Result;
use framework::camera::Hover;
use framework::console::{Console, Tone};
use framework::text::Overlay;

const GREETING: &str = "Three things to try:
  focus 5; marble palette earth       visit a marble, and make it an Earth
  focus 5; export mesh planet.glb     take it into Blender or a game
  focus off; preset marbles           swirls of glass, in place of planets
`help` lists every command, `help keys` the keys, and `undo` takes any change back.";

/// What `controls.rs` does.
pub const CONTROLS: &[(&str, &str)] = &[
    ("Ctrl+Z, Ctrl+Y", "undo, redo"),
    ("W, A, S, D", "fly; over a marble, travel"),
    ("Drag", "turns; near the ground, looks around"),
    ("Wheel", "zooms towards the pointer, from the gallery down to the ground"),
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
                .filter(|_| demo.machine.can_resume && !settings.differ_from(&Settings::default())),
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

/// The overlay, with its status line and its keys up to date.
pub fn overlay<'a>(
    demo: &'a mut Demo,
    console: &Console<Demo>,
    pointer: Option<[f32; 2]>,
) -> Result<&'a mut Overlay> {
    let place = pointer.and_then(|pixel| describe_place(demo, pixel));
    let (screen, exports) = (&demo.screen, demo.exports.describe());
    let way_out = if console.is_quitting() {
        Some("then closing; Escape cancels")
    } else {
        exports.as_ref().map(|_| "`cancel` stops it")
    };
    let hud = || {
        format!(
            "{:.1} ms · {} triangles · seed {}",
            1000.0 * screen.frame_seconds,
            screen.triangles,
            demo.settings.seed
        )
    };
    let status = [
        screen.planets.progress().map(|share| format!("making heights {:.0}%", 100.0 * share)),
        (screen.patches.counts()[1] > 0).then(|| "sharpening".into()),
        exports,
        console.is_reading().then(|| "reading".into()),
        way_out.map(String::from),
        place,
        demo.machine.hud.then(hud),
    ];
    let keys = Some(if demo.machine.hints { hints(console, demo) } else { Vec::new() });
    let overlay = demo.screen.overlay.take().map_or_else(|| Overlay::new(&demo.gl), Ok)?;
    let overlay = demo.screen.overlay.insert(overlay);
    (overlay.status, overlay.keys) =
        (Vec::from_iter(status.into_iter().flatten()).join(" · "), keys);
    Ok(overlay)
}

/// The point of the focused marble that a pixel shows. Until the planets are made, asking could take long.
fn describe_place(demo: &mut Demo, pixel: [f32; 2]) -> Option<String> {
    let number = demo.settings.focus.filter(|_| demo.is_finished())?;
    let point = demo.screen.ground_at(&demo.settings, demo.machine.size, pixel)?;
    let (Hover { latitude, longitude, .. }, spec) =
        (Hover::at(point), demo.settings.spec_of(number));
    let metres = spec.metres(spec.height_towards(point));
    Some(format!("latitude {latitude:.3}, longitude {longitude:.3}, height {metres:.0} m"))
}
