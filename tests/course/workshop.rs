//! Makes a change to a copy of a lesson, compiles that, and runs it.

use crate::harness::*;
use image::RgbImage;
use serde_json::Value;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

/// What tells rustc where the built libraries are. It takes a second for a lesson, with no build of its own.
static LIBRARIES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut cargo = Command::new(std::env::var("CARGO").unwrap());
    let built = outcome(cargo.current_dir(ROOT).args(["build", "--lib", "--message-format=json"]));
    assert_eq!(built.code, Some(0), "{}", built.err);
    let artifacts =
        Vec::from_iter(built.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let [framework, fontdue] = ["framework", "fontdue"].map(|name| {
        let artifact = artifacts.iter().find(|artifact| {
            artifact["target"]["name"] == name && artifact["filenames"].is_array()
        });
        artifact.unwrap()["filenames"][0].as_str().unwrap()
    });
    let others = Path::new(fontdue).parent().unwrap().display();
    vec![
        format!("--extern=framework={framework}"),
        format!("--extern=fontdue={fontdue}"),
        format!("-Ldependency={others}"),
    ]
});

pub struct Build(Folder);

impl Build {
    /// The diff has a line `@@ FILE` before each change, and names files from the lesson's folder.
    pub fn new(name: &str, diff: &str) -> Result<Self, String> {
        let (folder, lesson) = (Folder::new(), format!("examples/{name}"));
        for from in [&lesson, "examples", "examples/shared", "fonts"] {
            for item in std::fs::read_dir(format!("{ROOT}/{from}"))
                .unwrap()
                .flatten()
                .filter(|item| item.path().is_file())
            {
                folder.write(
                    &format!("{from}/{}", item.file_name().display()),
                    std::fs::read(item.path()).unwrap(),
                );
            }
        }
        for hunk in format!("\n{diff}").split("\n@@ ").skip(1) {
            let (file, change) = hunk.split_once('\n').unwrap();
            let path = format!("{lesson}/{file}");
            let text = std::fs::read_to_string(folder.path(&path)).unwrap_or_default();
            folder.write(
                &path,
                apply(change, &text)
                    .ok_or(format!("a change fits {file} nowhere, or twice:\n{change}"))?,
            );
        }
        let mut rustc = Command::new("rustc");
        rustc
            .current_dir(folder.path(""))
            .env("CARGO_MANIFEST_DIR", folder.path(""))
            .args(&*LIBRARIES);
        let compiled = outcome(rustc.args([
            "--edition=2024",
            "-Cstrip=symbols",
            "-Awarnings",
            &format!("{lesson}/main.rs"),
        ]));
        if compiled.code == Some(0) { Ok(Self(folder)) } else { Err(compiled.err) }
    }

    pub fn run(&self, arguments: &[&str]) -> (Outcome, Option<RgbImage>) {
        let mut lesson = self.0.command(self.0.path("main"));
        let ran =
            outcome(lesson.args(["--size", "320x180", "--screenshot", "shot.png"]).args(arguments));
        let picture = (ran.code == Some(0)).then(|| self.0.open("shot.png"));
        (ran, picture)
    }
}

/// Lines are compared without their indentation.
fn apply(change: &str, text: &str) -> Option<String> {
    let without = |sign: char| {
        Vec::from_iter(
            change
                .lines()
                .filter(|line| !line.starts_with(sign))
                .map(|line| line.get(1..).unwrap_or_default().trim()),
        )
    };
    let (old, new, mut lines) =
        (without('+'), without('-'), Vec::from_iter(text.lines().map(str::trim)));
    let places =
        Vec::from_iter((0..=lines.len()).filter(|&start| lines[start..].starts_with(&old)));
    let [start] = places[..] else { return None };
    lines.splice(start..start + old.len(), new);
    Some(lines.join("\n"))
}
