//! Every shape, format and way of sampling.

use super::*;
use std::fmt::Debug;

#[test]
fn each_format_comes_back_whole_and_reaches_a_shader() {
    #[track_caller]
    fn check<P: Pixel + PartialEq + Debug>(bench: &Bench, sampler: &str, pixel: P, red: f32) {
        // An odd width would show any padding of rows.
        let mut pixels = [P::zeroed(); 6];
        pixels[5] = pixel;
        let texture = Texture::new(&bench.gl, "image", [3, 2], Sampling::NEAREST, &pixels).unwrap();
        assert_eq!(texture.read(0).unwrap(), pixels);
        near(bench.sample(sampler, texture.bind(3), "texelFetch(image, ivec2(2, 1), 0)")[0], red);
    }
    let bench = &Bench::new([1, 1]);
    check(bench, "sampler2D", 51u8, 0.2);
    check(bench, "sampler2D", [51u8, 1], 0.2);
    check(bench, "sampler2D", [51u8, 1, 2], 0.2);
    check(bench, "sampler2D", [51u8, 1, 2, 3], 0.2);
    check(bench, "sampler2D", 13107u16, 0.2);
    check(bench, "sampler2D", Srgb([188, 1, 2, 3]), 0.5);
    check(bench, "sampler2D", -1234.567f32, -1234.567);
    check(bench, "sampler2D", [7.5f32, 1.0], 7.5);
    check(bench, "sampler2D", [7.5f32, 1.0, 2.0], 7.5);
    check(bench, "sampler2D", [7.5f32, 1.0, 2.0, 3.0], 7.5);
    check(bench, "sampler2D", Half(100.5f32), 100.5);
    check(bench, "sampler2D", Half([100.5f32, 1.0]), 100.5);
    check(bench, "sampler2D", Half([100.5f32, 1.0, 2.0]), 100.5);
    check(bench, "sampler2D", Half([100.5f32, 1.0, 2.0, 3.0]), 100.5);
    check(bench, "usampler2D", Integer(200u8), 200.0);
    check(bench, "isampler2D", Integer([-100i8, 1]), -100.0);
    check(bench, "usampler2D", Integer([60_000u16, 1, 2]), 60_000.0);
    check(bench, "isampler2D", Integer([-30_000i16, 1, 2, 3]), -30_000.0);
    check(bench, "usampler2D", Integer(1u32 << 31), 2f32.powi(31));
    check(bench, "isampler2D", Integer([-70_000i32, 1, 2, 3]), -70_000.0);
    check(bench, "sampler2D", Depth(0.25), 0.25);
    check(bench, "sampler2D", DepthStencil(0x4000_0007), 0.25);
}

#[test]
fn cubes_arrays_volumes_and_buffers_are_read_as_their_samplers_say() {
    let bench = Bench::new([1, 1]);
    let (gl, six) = (&bench.gl, [1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0]);
    let cube = Texture::cube(gl, "cube", 1, Sampling::NEAREST).unwrap();
    cube.fill(&six).and(cube.write_layer(0, 4, &[9.0])).unwrap();
    assert_eq!(cube.read(0).unwrap(), [1.0, 2.0, 3.0, 4.0, 9.0, 6.0]);
    let faces = "texture(image, vec3(-1, 0, 0)).r, texture(image, vec3(0, 1, 0)).r, texture(image, vec3(0, 0, 1)).r, texture(image, vec3(0, 0, -1)).r";
    assert_eq!(bench.sample("samplerCube", cube.bind(0), faces), [2.0, 3.0, 9.0, 6.0]);

    let array = Texture::array(gl, "array", [2, 1], 3, Sampling::LINEAR).unwrap();
    let volume = Texture::volume(gl, "volume", [2, 1, 3], Sampling::LINEAR).unwrap();
    array.fill(&six).and(volume.fill(&six)).unwrap();
    assert_eq!([array.read(0).unwrap(), volume.read(0).unwrap()], [six; 2]);
    // Only a volume blends its layers.
    near(
        bench.sample("sampler2DArray", array.bind(0), "texture(image, vec3(0.25, 0.5, 1.4))")[0],
        3.0,
    );
    near(
        bench.sample("sampler3D", volume.bind(0), "texture(image, vec3(0.25, 0.5, 2.0 / 3.0))")[0],
        4.0,
    );

    let buffer = Buffer::new(gl, "numbers", &six).unwrap();
    let texture = Texture::of_buffer(gl, "numbers", &buffer).unwrap();
    buffer.write(4, &[50.0]).unwrap();
    drop(buffer);
    near(bench.sample("samplerBuffer", texture.bind(0), "texelFetch(image, 4)")[0], 50.0);

    fails(cube.fill(&six[1..]), "needs 6 pixels");
    fails(array.write_layer(0, 3, &[0.0; 2]), "cannot use 3..4");
    fails(array.read(1), "has no level 1");
    fails(texture.read(0), "cannot be copied");
    fails(texture.fill(&six), "cannot be copied");
    fails(
        Texture::<u8>::array(gl, "array", [1, 1], 1 << 30, Sampling::LINEAR),
        "layers on this driver",
    );
    fails(
        Texture::of_buffer(gl, "three", &Buffer::new(gl, "three", &[[0f32; 3]]).unwrap()),
        "1, 2 or 4 channels",
    );
    fails(
        Texture::<Integer<u8>>::with_size(gl, "ids", [1, 1], Sampling::LINEAR),
        "cannot be blended",
    );
}

#[test]
fn every_wrap_and_filter_works_on_a_texture_and_on_a_sampler_object() {
    let bench = Bench::new([1, 1]);
    let row = [1.0f32, 2.0, 3.0, 4.0];
    let texture = Texture::new(&bench.gl, "row", [4, 1], Sampling::TRILINEAR, &row).unwrap();
    let plain = Texture::new(&bench.gl, "row", [4, 1], Sampling::TRILINEAR, &row).unwrap();
    let wrapped = |wrap| Sampling { border: [0.5; 4], ..Sampling::NEAREST.wrapped(wrap) };
    let mipmapped =
        |min_filter, between| Sampling { min_filter, mipmaps: Some(between), ..Sampling::NEAREST };
    // The first mipmap is 1.5, 3.5.
    for (sampling, place, level, wanted) in [
        (wrapped(Wrap::Repeat), 1.3, 0.0, 2.0),
        (wrapped(Wrap::MirroredRepeat), 1.3, 0.0, 3.0),
        (wrapped(Wrap::ClampToEdge), 1.3, 0.0, 4.0),
        (wrapped(Wrap::ClampToBorder), 1.3, 0.0, 0.5),
        (Sampling::LINEAR, 0.25, 0.0, 1.5),
        (Sampling::NEAREST, 0.4, 1.0, 2.0),
        (mipmapped(Filter::Nearest, Filter::Nearest), 0.4, 0.8, 1.5),
        (mipmapped(Filter::Linear, Filter::Nearest), 0.5, 0.8, 2.5),
        (mipmapped(Filter::Nearest, Filter::Linear), 0.1, 1.5, 2.0),
        (mipmapped(Filter::Linear, Filter::Linear), 0.375, 1.5, 2.25),
    ] {
        let read = format!("textureLod(image, vec2({place}, 0.5), {level:?})");
        let sampler = Sampler::new(&bench.gl, "sampler", sampling).unwrap();
        near(bench.sample("sampler2D", plain.bind_with(0, &sampler), &read)[0], wanted);
        texture.set_sampling(sampling).unwrap();
        near(bench.sample("sampler2D", texture.bind(0), &read)[0], wanted);
    }
    assert_eq!((plain.level_count(), plain.read(2).unwrap()), (3, vec![2.5]));
    plain.set_readable_levels(1..=1).unwrap();
    near(bench.sample("sampler2D", plain.bind(0), "textureLod(image, vec2(0.25), 0.0)")[0], 1.5);
}

#[test]
fn depths_are_compared_for_a_shadow_sampler_and_read_for_a_plain_one() {
    let bench = Bench::new([1, 1]);
    let depths =
        Texture::new(&bench.gl, "depths", [1, 1], Sampling::SHADOW, &[Depth(0.5)]).unwrap();
    let three = "texture(image, vec3(0.5, 0.5, 0.4)), texture(image, vec3(0.5, 0.5, 0.6)), texture(image, vec3(9, 9, 0.6)), 0";
    assert_eq!(bench.sample("sampler2DShadow", depths.bind(0), three), [1.0, 0.0, 1.0, 0.0]);
    let plain = Sampler::new(&bench.gl, "plain", Sampling::NEAREST).unwrap();
    near(bench.sample("sampler2D", depths.bind_with(0, &plain), "texture(image, place)")[0], 0.5);
    fails(
        bench
            .painter("uniform sampler2D image;", "texture(image, place)")
            .set("image", depths.bind(0)),
        "is a sampler2D, but was given a sampler2DShadow",
    );
    fails(Texture::<u8>::with_size(&bench.gl, "grey", [1, 1], Sampling::SHADOW), "only depths");
}

#[test]
fn a_dropped_texture_a_shared_unit_and_a_feedback_loop_name_their_sampler() {
    let bench = Bench::new([1, 1]);
    let texture =
        |value: f32| Texture::new(&bench.gl, "image", [1, 1], Sampling::NEAREST, &[value]).unwrap();
    let program = bench.painter(
        "uniform sampler2D day, night;",
        "texture(day, place).r, texture(night, place).r, 0, 0",
    );
    let (day, night) = (texture(1.0), texture(2.0));
    program.set("day", day.bind(0)).and(program.set("night", night.bind(0))).unwrap();
    fails(bench.cover(&program), "`day` and `night` of test.vert and test.frag both read unit 0");
    program.set("day", day.bind(0)).and(program.set("night", texture(3.0).bind(1))).unwrap();
    fails(
        bench.cover(&program),
        "`night` of test.vert and test.frag reads unit 1, whose texture has been dropped",
    );

    program.set("night", night.bind(1)).unwrap();
    // Making a texture leaves those that are bound alone.
    let other = texture(4.0);
    assert_eq!(bench.paint(&program), [1.0, 2.0, 0.0, 0.0]);
    // As in C, a sampler may be set once, and its texture changed by binding.
    other.bind(1);
    assert_eq!(bench.paint(&program), [1.0, 4.0, 0.0, 0.0]);
    program.set("night", day.bind(0)).unwrap();
    assert_eq!(bench.paint(&program), [1.0, 1.0, 0.0, 0.0]);

    let _canvas = Framebuffer::with_attachments(&bench.gl, "canvas", &[day.attachment()]).unwrap();
    fails(
        bench.cover(&program),
        "`day` of test.vert and test.frag reads `image` while framebuffer `canvas` draws into it",
    );
}
