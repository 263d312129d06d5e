//! Nothing but OpenGL 3.3 core and GLSL 330.

use crate::harness::*;
use framework::gl::Source;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Debug output is used only where the driver has it.
const DEBUG_OUTPUT: [&str; 3] =
    ["glDebugMessageCallback", "GL_DEBUG_OUTPUT", "GL_MAX_LABEL_LENGTH"];

/// The calls and constants that versions 1.0 to 3.3 add, less those that the core profile removes.
fn core_names() -> BTreeSet<String> {
    let registry =
        std::fs::read_to_string("/usr/share/khronos-api/gl.xml").expect("khronos-api is needed");
    let first = registry.find("name=\"GL_VERSION_1_0\"").unwrap();
    let (mut names, mut removing) = (BTreeSet::new(), false);
    for tag in registry[first..registry.find("name=\"GL_VERSION_4_0\"").unwrap()].split('<') {
        removing = tag.starts_with("remove") || removing && !tag.starts_with("/remove");
        if let Some(name) =
            tag.split('"').nth(1).filter(|_| tag.starts_with("command") || tag.starts_with("enum"))
        {
            _ = if removing { names.remove(name) } else { names.insert(name.to_owned()) };
        }
    }
    names
}

/// The calls that a run makes, one to a line.
fn trace(line: &str) -> String {
    trace_of(MARBLES.as_ref(), &["--headless", "-c", line]).1
}

/// What a program prints, and its calls.
fn trace_of(program: &Path, arguments: &[&str]) -> (String, String) {
    let folder = Folder::new();
    let mut command = folder.command("apitrace");
    command.args(["trace", "--api", "egl", "-o", "run.trace"]).arg(program);
    let ran = outcome(command.args(["--size", "160x90"]).args(arguments));
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    let dump = ["dump", "--color=never", "--call-nos=no", "--multiline=no", "-v", "run.trace"];
    (ran.out, outcome(folder.command("apitrace").args(dump)).out)
}

fn calls(trace: &str) -> impl Iterator<Item = &str> {
    trace.lines().filter(|line| line.starts_with("gl") && !line.ends_with("// fake"))
}

fn trace_every_feature() -> String {
    let earth = format!("'{ROOT}/examples/earth.png'");
    trace(&format!(
        "count 2; resolution 8; console; hud on; ring 1.2 2; wait; background {earth}; quality high; reseed; topology strip; antialias on; wait; preset classic; wait; \
         view normals; wait; view lod; wait; preset planets; focus 1; export mesh a 64; texture {earth}; heightmap {earth} red; \
         screenshot a console; export all all 64; reload; timedemo 1; stats; buffers"
    ))
}

#[test]
fn the_driver_sees_every_object_deleted() {
    let trace = trace_every_feature();
    let count = |call: String| calls(&trace).filter(|line| line.starts_with(&call)).count();
    let generated = ["Buffers", "VertexArrays", "Textures", "Framebuffers", "Renderbuffers"];
    let kinds = generated.map(|kind| ("Gen", kind)).into_iter();
    for (make, kind) in kinds.chain([("Create", "Shader"), ("Create", "Program")]) {
        let made = count(format!("gl{make}{kind}("));
        assert!(made > 0 && made == count(format!("glDelete{kind}(")), "{kind}");
    }
}

#[test]
fn streamed_buffers_are_orphaned_before_each_write_and_the_display_is_ended() {
    let trace = trace("preset planets; count 1; resolution 4; console; wait 3");
    let orphans = calls(&trace).filter(|call| call.contains("data = NULL, usage = GL_STREAM_DRAW"));
    // In each frame: the text's two, the planets' uniforms, and their air.
    assert_eq!(orphans.count(), 4 * 3);
    assert!(
        trace.lines().rfind(|line| line.starts_with("egl")).unwrap().starts_with("eglTerminate(")
    );
}

#[test]
fn every_call_and_constant_is_in_the_core_profile() {
    #[rustfmt::skip]
    let examples = [
        "08_black_screen", "25_stencil", "28_uniform_buffers", "29_geometry_shaders", "30_instancing",
        "32_transform_feedback", "33_queries", "34_shadow_map", "35_point_shadows", "39_bloom", "40_deferred",
    ];
    let of_example = |name| trace_of(&example(name), &["--explain", "--screenshot", "a.png"]).1;
    let trace = trace_every_feature() + &examples.map(of_example).concat();
    let names = calls(&trace).flat_map(|call| {
        // apitrace names the texture units past 31 after other constants of the same value.
        let call = call
            .split(if call.starts_with("glActiveTexture") { '(' } else { '"' })
            .next()
            .unwrap_or_default();
        call.split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| word.starts_with("GL_") || word.starts_with("gl"))
    });
    let (used, core): (BTreeSet<_>, _) = (names.collect(), core_names());
    assert!(
        used.contains("glBlitFramebuffer")
            && used.contains("glGenerateMipmap")
            && !core.contains("glBegin")
    );
    let later: Vec<_> = used
        .into_iter()
        .filter(|name| !core.contains(*name) && !DEBUG_OUTPUT.contains(name))
        .collect();
    assert_eq!(later, [""; 0]);
}

#[test]
fn the_log_of_calls_is_what_the_driver_gets() {
    // A call's name, and the constants among its arguments.
    let gist = |call: &str| {
        let call = call.split(") = ").next().unwrap().split(['"', ';']).next().unwrap();
        let words = call.split(|c: char| !c.is_alphanumeric() && c != '_');
        let mut words: Vec<_> =
            words.filter(|word| word.starts_with("GL_") || word.starts_with("gl")).collect();
        // apitrace gives what a question answers in its place, and has other names for 0 and for high units.
        words.truncate(if call.starts_with("glGet") || call.starts_with("glActive") {
            1
        } else {
            usize::MAX
        });
        words.retain(|word| !["GL_ZERO", "GL_NONE"].contains(word));
        words.sort();
        words.join(" ")
    };
    for name in ["34_shadow_map", "39_bloom", "28_uniform_buffers"] {
        let (log, trace) = trace_of(&example(name), &["--calls", "--screenshot", "a.png"]);
        assert!(!log.contains("0x"), "a constant has no name: {log}");
        let (logged, traced): (Vec<_>, Vec<_>) =
            (calls(&log).map(gist).collect(), calls(&trace).map(gist).collect());
        let first = traced.iter().position(|call| *call == logged[0]).unwrap();
        assert!(logged.len() > 100 && log.contains("// a frame: "));
        logged.iter().zip(&traced[first..]).for_each(|(logged, traced)| assert_eq!(logged, traced));
    }
}

#[test]
fn the_driver_sees_a_reseed_touch_only_the_48_height_buffers() {
    let trace = trace("preset planets; resolution 8; wait 0; time reseed");
    // `time` calls glFinish before the command and after it.
    let [building, reseeding, _] = trace.split("glFinish()").collect::<Vec<_>>()[..] else {
        panic!("{trace}")
    };
    let count = |part, call| calls(part).filter(|line| line.starts_with(call)).count();
    // The renderer has a buffer of its own, for uniforms.
    assert_eq!(count(building, "glBufferData("), 1 + 5 + 48);
    assert_eq!(count(building, "glEnableVertexAttribArray(index = 4)"), 48);
    assert_eq!(
        ["glGen", "glBufferData(", "glBufferSubData("].map(|call| count(reseeding, call)),
        [0, 0, 48]
    );
    assert!(
        calls(reseeding)
            .filter(|line| line.starts_with("glBufferSubData"))
            .all(|line| line.contains("size = 306,"))
    );
}

#[test]
fn every_shader_passes_the_reference_compiler() {
    let list =
        |path: PathBuf| path.read_dir().into_iter().flatten().map(|item| item.unwrap().path());
    let folders = list(format!("{ROOT}/examples").into()).chain([format!("{ROOT}/shaders").into()]);
    let folder = Folder::new();
    for (number, path) in folders.flat_map(list).enumerate() {
        let name = path.file_name().unwrap().to_str().unwrap();
        if [".vert", ".geom", ".frag"].iter().any(|ending| name.ends_with(ending)) {
            let text = std::fs::read_to_string(&path).unwrap();
            assert!(text.starts_with("#version 330 core\n"), "{name}");
            let find = |wanted: &str| {
                let places = [
                    path.with_file_name(wanted),
                    format!("{ROOT}/examples/shared/{wanted}").into(),
                ];
                Some(&*places.iter().find_map(|place| std::fs::read_to_string(place).ok())?.leak())
            };
            let all = ["MARKED", "WEATHER", "RIVERS", "SHINE", "AIR", "CLOUDS", "SHADOWS", "FINE"];
            let close = [&all[..], &["CLOSE", "SHADOW_MAP"]].concat();
            for (variant, defines) in
                [&[][..], &["TEXTURED", "CLOUDS"], &all, &close].into_iter().enumerate()
            {
                let source = Source::new(name, &text).with_includes(find).unwrap();
                let is_ours = path.starts_with(format!("{ROOT}/shaders"));
                let source =
                    defines.iter().copied().filter(|_| is_ours).fold(source, Source::with_define);
                folder.write(&format!("{number}-{variant}-{name}"), source.text());
            }
        }
    }
    let ran = outcome(folder.command("glslangValidator").args(folder.names()));
    assert!(ran.code == Some(0) && folder.names().len() > 250, "{}", ran.out);
}
