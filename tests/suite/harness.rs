//! Runs the demo without a window, in a folder of its own, and looks at pictures.

use framework::noise::Jlkiss64;
use image::RgbImage;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

pub const MARBLES: &str = env!("CARGO_BIN_EXE_marbles");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// A scene that is quick to make and draw.
pub const SMALL: &str = "count 6; resolution 32";

/// `cargo test` builds the examples beside the binary.
pub fn example(name: &str) -> PathBuf {
    std::path::Path::new(MARBLES).with_file_name("examples").join(name)
}

pub struct Outcome {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let [out, err] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Outcome { code: output.status.code(), out, err }
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn rename(&self, from: &str, to: &str) {
        std::fs::rename(self.path(from), self.path(to)).unwrap();
    }

    /// A small grey picture that differs for each seed.
    pub fn write_map(&self, name: &str, seed: u8) {
        self.write(name, "");
        let shade = |x: u32, y: u32| image::Luma([seed.wrapping_add((7 * x + 3 * y) as u8)]);
        image::GrayImage::from_fn(32, 16, shade).save(self.path(name)).unwrap();
    }

    pub fn names(&self) -> Vec<String> {
        let name = |item: std::io::Result<std::fs::DirEntry>| {
            item.unwrap().file_name().into_string().unwrap()
        };
        let mut names: Vec<_> = self.0.path().read_dir().unwrap().map(name).collect();
        names.sort();
        names
    }

    /// A program that runs here, with this as its home, and with no display.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.0)
            .env("HOME", self.0.path())
            .env("XDG_STATE_HOME", self.path("state"));
        command.env("MESA_SHADER_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"));
        // A shell that runs the tests in the background has them ignore Ctrl+C, and so would the demo.
        #[cfg(unix)]
        // SAFETY: `signal` may be called between `fork` and `exec`.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut command, || {
                for signal in [libc::SIGINT, libc::SIGHUP] {
                    libc::signal(signal, libc::SIG_DFL);
                }
                Ok(())
            });
        }
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn headless(&self, line: &str) -> Command {
        let mut command = self.command(MARBLES);
        command.args(["--headless", "--size", "320x180", "-c", line]);
        command
    }

    /// What a line prints. It must succeed.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        let Outcome { code, out, err } = outcome(&mut self.headless(line));
        assert_eq!((code, err.as_str()), (Some(0), ""), "{line}");
        out
    }

    /// The line must fail with a message that has this in it.
    #[track_caller]
    pub fn refuse(&self, line: &str, cause: &str) {
        let Outcome { code, err, .. } = outcome(&mut self.headless(line));
        assert!(code == Some(1) && err.contains(cause), "`{line}` gave {code:?}: {err}");
    }

    pub fn open(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    /// A picture after each line, all from one run.
    #[track_caller]
    pub fn pictures<const N: usize>(&self, lines: [&str; N]) -> [RgbImage; N] {
        let steps = lines
            .iter()
            .enumerate()
            .map(|(index, line)| format!("{line}\nscreenshot shot{index}.png\n"));
        self.run(&steps.collect::<String>());
        std::array::from_fn(|index| self.open(&format!("shot{index}.png")))
    }
}

/// The number of each `name: number` line.
pub fn figures(output: &str, name: &str) -> Vec<f64> {
    output
        .lines()
        .filter_map(|line| line.strip_prefix(name)?.strip_prefix(": ")?.parse().ok())
        .collect()
}

/// The peak signal-to-noise ratio in decibels. Above 40 is hard to tell apart, and below 25 is plain.
pub fn likeness(one: &RgbImage, other: &RgbImage) -> f64 {
    assert_eq!(one.dimensions(), other.dimensions());
    let error: f64 =
        one.iter().zip(other.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2)).sum();
    10.0 * (255.0 * 255.0 * one.len() as f64 / error).log10()
}

/// A number from the environment, which can make a random test longer or different.
pub fn setting(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |text| text.parse().unwrap())
}

pub fn pick<'a, T>(random: &mut Jlkiss64, choices: &'a [T]) -> &'a T {
    &choices[random.below(choices.len())]
}
