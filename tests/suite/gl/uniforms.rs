//! Uniforms of every type, uniform buffers, and shaders that are read again.

use super::*;
use crate::harness::Folder;
use framework::glm::{self, Mat3, Mat4, TMat, TVec, Vec3};
use framework::gpu_struct;

#[test]
fn every_type_arrives_alone_and_in_an_array() {
    #[track_caller]
    fn check<T: Uniform + Copy>(bench: &Bench, glsl: &str, value: T, last: &str, wanted: f32) {
        let program = bench.painter(
            &format!("uniform {glsl} one, many[2];"),
            &format!("one{last}, many[0]{last}, many[1]{last}, 0"),
        );
        program.set("one", value).and(program.set("many", [value; 2])).unwrap();
        assert_eq!(bench.paint(&program), [wanted, wanted, wanted, 0.0], "{glsl}");
    }
    fn vectors<const N: usize>(bench: &Bench) {
        let last = format!("[{}]", N - 1);
        check(
            bench,
            &format!("vec{N}"),
            TVec::<f32, N>::from_fn(|row, _| row as f32),
            &last,
            N as f32 - 1.0,
        );
        check(
            bench,
            &format!("ivec{N}"),
            std::array::from_fn::<i32, N, _>(|row| -(row as i32)),
            &last,
            1.0 - N as f32,
        );
        check(
            bench,
            &format!("uvec{N}"),
            std::array::from_fn::<u32, N, _>(|row| row as u32),
            &last,
            N as f32 - 1.0,
        );
        check(
            bench,
            &format!("bvec{N}"),
            std::array::from_fn::<bool, N, _>(|row| row == N - 1),
            &last,
            1.0,
        );
        matrix::<2, N>(bench);
        matrix::<3, N>(bench);
        matrix::<4, N>(bench);
    }
    fn matrix<const ROWS: usize, const COLUMNS: usize>(bench: &Bench) {
        let value = TMat::<f32, ROWS, COLUMNS>::from_fn(|row, column| (10 * column + row) as f32);
        check(
            bench,
            &format!("mat{COLUMNS}x{ROWS}"),
            value,
            &format!("[{}][0]", COLUMNS - 1),
            10.0 * (COLUMNS - 1) as f32,
        );
    }
    let bench = &Bench::new([1, 1]);
    check(bench, "float", 1.5, "", 1.5);
    check(bench, "int", -7, "", -7.0);
    check(bench, "uint", 7u32, "", 7.0);
    check(bench, "bool", true, "", 1.0);
    vectors::<2>(bench);
    vectors::<3>(bench);
    vectors::<4>(bench);
    fails(
        bench.painter("uniform mat3 turn;", "turn[0], 0").set("turn", Mat4::identity()),
        "is a mat3, but was given a mat4",
    );
}

#[test]
fn each_starting_value_of_a_list_counts_as_set() {
    let bench = Bench::new([1, 1]);
    let program = bench.painter(
        "uniform float a = 1.0, b = 2.0, c; uniform vec2 d = vec2(3, 4), e = vec2(5);",
        "a, b, c, d.y + e.x",
    );
    fails(bench.cover(&program), "`c`");
    program.set("c", 3.0).unwrap();
    assert_eq!(bench.paint(&program), [1.0, 2.0, 3.0, 9.0]);
}

#[test]
fn members_and_elements_must_exist_and_need_a_value_only_if_they_are_used() {
    let bench = Bench::new([1, 1]);
    let lights = "struct Light { vec3 position; float spare; }; uniform Light lights[2], dark; uniform float weights[4];";
    let program = bench.painter(lights, "lights[0].position + lights[1].position, weights[1]");
    for wrong in [
        "lights[0].positon",
        "lights[2].position",
        "lights[2]",
        "lights[0]",
        "lights.position",
        "dark.positon",
        "weights[4]",
        "weights[-1]",
    ] {
        fails(program.set(wrong, [1.0; 3]), &format!("`{wrong}`"));
    }
    program
        .set("lights[0].position", [1.0, 2.0, 3.0])
        .and(program.set("weights", [0.0, 0.5]))
        .unwrap();
    fails(bench.cover(&program), "`lights[1].position`");
    program.set("lights[1].position", Vec3::x()).unwrap();
    assert_eq!(bench.paint(&program), [2.0, 2.0, 3.0, 0.5]);
    for unused in ["lights[1].spare", "dark.spare", "weights[3]"] {
        program.set(unused, 1.0).unwrap();
    }
}

const BLOCK: &str = "struct Lamp { vec3 colour; float reach; };
    layout(std140) uniform Scene { vec3 sun; vec3 sky; int count; mat4 view; Lamp lamps[2]; float weights[2]; };";

gpu_struct! {
    #[derive(Default)]
    struct Lamp { colour: Vec3, reach: f32 }
    #[derive(Default)]
    struct Scene { sun: [f32; 3], _padding: f32, sky: Vec3, count: i32, view: Mat4, lamps: [Lamp; 2], weights: [[f32; 4]; 2] }
}

#[test]
fn a_uniform_buffer_feeds_two_programs_and_can_hold_a_value_for_each_draw() {
    let bench = Bench::new([1, 1]);
    let scene = |n: f32| Scene {
        sky: Vec3::z() * n,
        count: 3,
        view: glm::translation(&Vec3::y()),
        lamps: [Lamp::default(), Lamp { colour: Vec3::zeros(), reach: 4.0 }],
        weights: [[0.0; 4], [5.0; 4]],
        ..Scene::default()
    };
    let first = bench.painter(BLOCK, "sky.z, count, view[3].y, lamps[1].reach + weights[1]");
    let second = bench.painter(&BLOCK.replace("[2]; };", "[2]; } scene;"), "scene.sky.z");
    fails(bench.cover(&first), "uniform block `Scene` of test.vert and test.frag has no buffer");
    fails(first.set("sky", Vec3::z()), "is in the uniform block `Scene`");

    let buffer = UniformBuffer::new(&bench.gl, "scene", &scene(1.0)).unwrap();
    first.set("Scene", buffer.bind(2)).and(second.set("Scene", buffer.bind(2))).unwrap();
    assert_eq!(bench.paint(&first), [1.0, 3.0, 1.0, 9.0]);
    buffer.write(&scene(2.0)).unwrap();
    assert_eq!([bench.paint(&first)[0], bench.paint(&second)[0]], [2.0; 2]);

    let several = UniformBuffer::with_all(&bench.gl, "scenes", &[7.0, 8.0].map(scene)).unwrap();
    several.bind_element(2, 1).unwrap();
    assert_eq!(bench.paint(&second)[0], 8.0);
    fails(several.bind_element(2, 2), "has no value 2");
    drop(several);
    fails(bench.cover(&second), "whose buffer has been dropped");
    let small = UniformBuffer::new(&bench.gl, "lamp", &Lamp::default()).unwrap();
    small.bind(2);
    fails(bench.cover(&second), "`Lamp` has no field `sun`");
}

#[test]
fn a_struct_that_differs_from_its_block_gets_the_member_and_both_offsets() {
    gpu_struct! {
        struct Tight { sun: Vec3, sky: Vec3 }
        struct Row { weights: [f32; 4] }
        struct Turn { turn: Mat3 }
        struct Count { count: f32 }
    }
    #[track_caller]
    fn check<T: Member>(bench: &Bench, members: &str, used: &str, wanted: &str) {
        let program =
            bench.painter(&format!("layout(std140) uniform Block {{ {members} }};"), used);
        fails(
            program.set(
                "Block",
                UniformBuffer::new(&bench.gl, "block", &T::zeroed()).unwrap().bind(0),
            ),
            wanted,
        );
    }
    let bench = &Bench::new([1, 1]);
    check::<Tight>(
        bench,
        "vec3 sun, sky;",
        "sky.x",
        "`sky` is at byte 16 in the shader, and at byte 12 in `Tight`: put 4 bytes",
    );
    check::<Row>(
        bench,
        "float weights[4];",
        "weights[3]",
        "`weights[1]` is at byte 16 in the shader, and at byte 4 in `Row`",
    );
    check::<Turn>(
        bench,
        "mat3 turn;",
        "turn[2].x",
        "`turn[1]` is at byte 16 in the shader, and at byte 12 in `Turn`",
    );
    check::<Count>(bench, "int count;", "count", "`count` is an int");
}

#[test]
fn a_saved_shader_takes_over_with_its_uniforms_unless_it_is_broken() {
    let (bench, folder) = (Bench::new([1, 1]), Folder::new());
    let save = |value: &str| {
        folder
            .write("part.glsl", format!("uniform float level;\nfloat part() {{ return {value}; }}"))
    };
    folder.write("live.frag", "#version 330 core\n#include \"part.glsl\"\nout vec4 pixel; void main() { pixel = vec4(part()); }");
    save("level");
    let program = Program::new(
        &bench.gl,
        &[stage("vert", COVER), Source::open(folder.path("live.frag")).unwrap()],
    )
    .unwrap();
    program.set("level", 3.0).unwrap();
    assert!(bench.gl.reload_shaders().is_empty());

    save("2.0 * level");
    let reloaded = bench.gl.reload_shaders().pop().unwrap().unwrap();
    assert_eq!(bench.paint(&program)[0], 6.0);
    save("oops");
    fails(bench.gl.reload_shaders().pop().unwrap(), "part.glsl:2: ");
    assert!(bench.gl.reload_shaders().is_empty() && bench.paint(&program)[0] == 6.0);
    reloaded.revert();
    assert_eq!(bench.paint(&program)[0], 3.0);
    fails(Source::open(folder.path("gone.frag")), "cannot read");
}

#[test]
fn a_value_outlasts_a_reloaded_shader_that_does_not_use_it() {
    let (bench, folder) = (Bench::new([1, 1]), tempfile::tempdir().unwrap());
    let path = folder.path().join("live.frag");
    let save = |value: &str| {
        let body =
            format!("uniform float tint; out vec4 pixel; void main() {{ pixel = vec4({value}); }}");
        std::fs::write(&path, stage("frag", &body).text()).unwrap();
        assert!(bench.gl.reload_shaders().iter().all(Result::is_ok));
    };
    save("tint");
    let program =
        Program::new(&bench.gl, &[stage("vert", COVER), Source::open(&path).unwrap()]).unwrap();
    program.set("tint", 0.25).unwrap();
    save("1");
    assert_eq!(bench.paint(&program)[0], 1.0);
    save("tint");
    assert_eq!(bench.paint(&program)[0], 0.25);
}
