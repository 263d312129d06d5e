//! The demo in a real window, on an X server of its own, with real key presses.

use crate::harness::{Folder, MARBLES, example, outcome, setting};
use image::RgbImage;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

pub const SIZE: [u32; 2] = [800, 500];
/// The X key code of the key left of 1.
pub const CONSOLE_KEY: &str = "49";

pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Asked politely, Xvfb removes its socket.
        if let Ok(None) = self.0.try_wait() {
            for signal in ["-TERM", "-CONT"] {
                _ = Command::new("kill").args([signal, &self.0.id().to_string()]).status();
            }
        }
        _ = self.0.wait();
    }
}

/// Tests wait for events, so this only ends one that hangs. No step needs a hundredth of it.
/// While you work on a failing test, `TEST_PATIENCE=10` gives up sooner.
fn patience() -> Duration {
    Duration::from_secs(setting("TEST_PATIENCE", 1800))
}

#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(started.elapsed() < patience(), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub struct Screen {
    pub demo: Process,
    _server: Process,
    pub folder: Folder,
    pub display: String,
    pub window: String,
    lines: Receiver<String>,
}

impl Screen {
    pub fn new(line: &str) -> Self {
        Self::with(line, &["us"], |_, _| {})
    }

    /// Opens a still scene, runs the line, and waits until the window has the keyboard.
    pub fn with(line: &str, layout: &[&str], adjust: impl FnOnce(&Folder, &mut Command)) -> Self {
        let lines = ["-c", "animate off", "-c", line, "-c", "wait 2; echo ready"];
        Self::start(MARBLES.as_ref(), "Framework", &lines, layout, adjust)
    }

    pub fn of_example(name: &str, title: &str) -> Self {
        Self::start(&example(name), title, &["-c", "explain; echo ready"], &["us"], |_, _| {})
    }

    fn start(
        program: &Path,
        title: &str,
        arguments: &[&str],
        layout: &[&str],
        adjust: impl FnOnce(&Folder, &mut Command),
    ) -> Self {
        let folder = Folder::new();
        let mut server = folder.command("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-noreset",
            // With auto-repeat, a key that xdotool is slow to release would type twice.
            "-r",
            "-nolisten",
            "tcp",
            "-fbdir",
            ".",
            "-screen",
            "0",
            "1000x700x24",
        ]);
        let mut server = Process(
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is needed"),
        );
        let display = format!(
            ":{}",
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
        );
        assert_eq!(
            outcome(Command::new("setxkbmap").args(layout).env("DISPLAY", &display)).code,
            Some(0)
        );

        let (reader, writer) = std::io::pipe().unwrap();
        let mut demo = folder.command(program);
        demo.args(["--size", &format!("{}x{}", SIZE[0], SIZE[1])]).args(arguments);
        demo.env("DISPLAY", &display).stdout(writer.try_clone().unwrap()).stderr(writer);
        adjust(&folder, &mut demo);
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });

        // The command holds the pipe open, and would hide the end of the output.
        let demo = Process({ demo }.spawn().unwrap());
        let mut screen =
            Self { demo, _server: server, folder, display, window: String::new(), lines };
        screen.expect("ready");
        screen.window = screen.xdotool(&format!("search --name ^{title}")).trim().into();
        screen.xdotool(&format!("mousemove 990 690 windowfocus --sync {}", screen.window));
        screen
    }

    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8");
        command
    }

    #[track_caller]
    pub fn xdotool(&self, arguments: &str) -> String {
        let ran = outcome(self.tool("xdotool").args(arguments.split(' ')));
        assert_eq!(ran.code, Some(0), "xdotool {arguments}: {}", ran.err);
        ran.out
    }

    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    /// Types a line into the open console.
    pub fn enter(&self, line: &str) {
        assert!(
            self.tool("xdotool").args(["type", "--delay", "4", line]).status().unwrap().success()
        );
        self.keys("Return");
    }

    pub fn signal(&self, name: &str) {
        let sent = outcome(self.tool("kill").args([name, &self.demo.0.id().to_string()]));
        assert_eq!(sent.code, Some(0), "{}", sent.err);
    }

    /// Holds the demo still while something is done to it, so that it all arrives within one frame.
    pub fn at_once(&self, actions: impl FnOnce(&Self)) {
        self.signal("-STOP");
        actions(self);
        self.signal("-CONT");
    }

    /// Does what a window manager does when the close button is clicked.
    pub fn close(&self) {
        let (server, _) = x11rb::connect(Some(&self.display)).unwrap();
        let atom =
            |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let (window, request) = (self.window.parse().unwrap(), atom("WM_DELETE_WINDOW"));
        let message =
            ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [request, 0, 0, 0, 0]);
        server.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    /// Waits for a line of output that starts like this, and returns it.
    #[track_caller]
    pub fn expect(&self, start: &str) -> String {
        let mut seen = Vec::new();
        while let Ok(line) = self.lines.recv_timeout(patience()) {
            if line.starts_with(start) {
                return line;
            }
            seen.push(line);
        }
        panic!("no line starts with `{start}` ({:?}): {seen:#?}", self.lines.try_recv());
    }

    /// One of the demo's memory figures in `/proc`, in MiB.
    pub fn memory(&self, name: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.demo.0.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(name)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() / 1024
    }

    /// The window's part of the screen, from the XWD file that the server draws into.
    pub fn grab(&self) -> RgbImage {
        let file = self.folder.read("Xvfb_screen0");
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let (start, row) = (field(0) + 12 * field(19), field(12));
        RgbImage::from_fn(SIZE[0], SIZE[1], |x, y| {
            let at = (start + y * row + 4 * x) as usize;
            [file[at + 2], file[at + 1], file[at]].into()
        })
    }

    /// The picture, once the line has run and its frames have been drawn.
    pub fn after(&self, line: &str) -> RgbImage {
        self.enter(&format!("{line}; wait 0.2s; wait 3; echo drawn"));
        self.expect("drawn");
        self.grab()
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the demo to end", || self.demo.0.try_wait().unwrap()).code()
    }
}
