//! Holds each page of the course to its example: its excerpts, its GL calls, its console lines, its
//! mistake and its answers. `LESSON=09 cargo test --test course` checks one.

#[path = "../suite/harness.rs"]
#[expect(dead_code, reason = "the suite uses the rest")]
mod harness;
mod page;
mod workshop;

use harness::*;
use page::{Page, squeeze};
use rayon::prelude::*;
use workshop::Build;

/// Runs a check on every page, and reports all that fail.
fn for_each_page(check: impl Fn(&Page) -> Vec<String> + Sync) {
    let named = |page: &Page| {
        Vec::from_iter(check(page).iter().map(|fault| format!("{}: {fault}", page.name)))
    };
    let faults: Vec<_> = Page::all().par_iter().flat_map(named).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

#[test]
fn each_page_has_the_parts_of_a_lesson() {
    for_each_page(|page| {
        let name = &page.name;
        let headings = ["The GL calls", "Try it", "Break it", "Exercises", "In the demo"];
        let mut parts = headings.map(|heading| format!("\n## {heading}\n")).to_vec();
        parts.extend([
            format!("(../images/{name}.png)"),
            format!("(diagrams/{name}.svg)"),
            format!("cargo run --example {name}"),
        ]);
        let mut faults = Vec::from_iter(
            parts
                .iter()
                .filter(|part| !page.text.contains(*part))
                .map(|part| format!("it lacks {part:?}")),
        );
        for (heading, wanted) in [("Break it", 1), ("Exercises", 2)] {
            if page::trials(page.section(heading)).len() < wanted {
                faults.push(format!("`{heading}` needs {wanted} diff blocks"));
            }
        }
        faults
    });
}

#[test]
fn code_on_a_page_is_taken_from_its_example() {
    for_each_page(|page| {
        let folders = [format!("examples/{}", page.name), "examples/shared".into()];
        let files = folders
            .iter()
            .flat_map(|folder| std::fs::read_dir(format!("{ROOT}/{folder}")).unwrap());
        let code: String =
            files.filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok()).collect();
        let excerpts = page::blocks(&page.text).filter(|(kind, _)| ["rust", "glsl"].contains(kind));
        let stale = excerpts.filter(|(_, excerpt)| !squeeze(&code).contains(&squeeze(excerpt)));
        stale.map(|(_, excerpt)| format!("this is not in the example:\n{excerpt}")).collect()
    });
}

#[test]
fn what_a_page_says_to_do_has_the_result_that_it_says() {
    for_each_page(|page| {
        let lesson = match Build::new(&page.name, "") {
            Ok(lesson) => lesson,
            Err(error) => return vec![error],
        };
        let (plain, picture) = lesson.run(&[]);
        let picture = picture.expect("the lesson should draw");

        let lines = page.console_lines().flat_map(|line| ["-c", line, "-c", "calls; reset"]);
        let (typed, _) = lesson.run(&Vec::from_iter(["--calls"].into_iter().chain(lines)));
        let mut faults = Vec::from_iter(
            (typed.code != Some(0)).then(|| format!("a line of `Try it` fails: {}", typed.err)),
        );
        let unmade = page.gl_calls().filter(|call| !typed.out.contains(&format!("\n{call}(")));
        faults.extend(unmade.map(|call| format!("the example never calls {call}")));

        for trial in page::trials(&page.text) {
            let (ran, changed) = match Build::new(&page.name, trial.diff) {
                Ok(build) => build.run(&[]),
                Err(error) => (Outcome { code: None, out: String::new(), err: error }, None),
            };
            let is_alike = |decibels| {
                changed.as_ref().is_some_and(|changed| likeness(changed, &picture) > decibels)
            };
            let fault = match trial.output {
                Some(quote) if page::is_quoted(quote, &(ran.out.clone() + &ran.err)) => continue,
                Some(_) => "it does not print what the page says",
                None if ran.code != Some(0) || !ran.err.is_empty() => "it should run in silence",
                None if trial.keeps_picture && !is_alike(45.0) => "it should keep the picture",
                None if !trial.keeps_picture && is_alike(55.0) && ran.out == plain.out => {
                    "it changes nothing"
                }
                None => continue,
            };
            faults.push(format!("{fault}:\n{}\n{}{}", trial.diff, ran.out, ran.err));
        }
        faults
    });
}
