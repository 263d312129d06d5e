//! Which GL calls are made: none that would change nothing, and all that a raw call makes necessary.

use super::*;

fn logged(gl: &Context, work: impl FnOnce()) -> Vec<String> {
    gl.start_log();
    work();
    gl.take_log()
}

/// A frame that uses every kind of binding.
fn with_frame(test: impl FnOnce(&Bench, &dyn Fn(f32))) {
    framework::gpu_struct! {
        struct Block { extra: f32 }
    }
    let bench = Bench::new([2, 1]);
    let gl = &bench.gl;
    let texture = Texture::new(gl, "image", [1, 1], Sampling::NEAREST, &[2.0f32]).unwrap();
    let block = UniformBuffer::new(gl, "block", &Block { extra: 10.0 }).unwrap();
    let indices = IndexBuffer::new(gl, "index", &[0, 1, 2]).unwrap();
    let array = VertexArray::new(gl, "cover", &[], Some(&indices)).unwrap();
    let inputs = "uniform sampler2D image; uniform float scale; layout(std140) uniform Block { float extra; };";
    let program = bench.painter(inputs, "scale * texture(image, place).r + extra");
    test(&bench, &|scale| {
        bench.target.bind();
        gl.set_state(State::SOLID);
        gl.clear([0.0; 3]);
        program.set("image", texture.bind(1)).and(program.set("Block", block.bind(1))).unwrap();
        program.set("scale", scale).and(array.draw(&program, Primitive::Triangles, ..)).unwrap();
    });
}

#[test]
fn a_repeated_frame_makes_only_the_calls_that_do_something() {
    with_frame(|bench, frame| {
        frame(1.0);
        let calls = logged(&bench.gl, || frame(1.5));
        let [clear, uniform, draw] = &calls[..] else { panic!("{calls:#?}") };
        assert_eq!(
            clear,
            "glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);"
        );
        assert!(
            uniform.starts_with("glUniform1fv(") && uniform.ends_with(", 1, {1.5});  // scale"),
            "{uniform}"
        );
        assert_eq!(draw, "glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_INT, (void*)0);");
        assert_eq!((logged(&bench.gl, || frame(1.5)).len(), bench.reds()), (2, vec![13.0; 2]));
    });
}

#[test]
fn a_frame_is_right_after_any_raw_call_through_a_reference_that_was_kept() {
    with_frame(|bench, frame| {
        let raw = bench.gl.raw();
        // SAFETY: these only change state.
        let meddling: [&dyn Fn(); 12] = unsafe {
            let program = || {
                glow::NativeProgram(
                    (raw.get_parameter_i32(glow::CURRENT_PROGRAM) as u32).try_into().unwrap(),
                )
            };
            [
                &move || {
                    raw.uniform_1_f32(raw.get_uniform_location(program(), "scale").as_ref(), 9.0)
                },
                &move || raw.uniform_block_binding(program(), 0, 7),
                &|| raw.use_program(None),
                &|| raw.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, None),
                &|| raw.bind_vertex_array(None),
                &|| raw.bind_framebuffer(glow::FRAMEBUFFER, None),
                &|| raw.bind_buffer_base(glow::UNIFORM_BUFFER, 1, None),
                &|| {
                    (raw.active_texture(glow::TEXTURE1), raw.bind_texture(glow::TEXTURE_2D, None)).1
                },
                &|| raw.viewport(0, 0, 1, 1),
                &|| raw.color_mask(false, false, false, false),
                &|| (raw.depth_func(glow::NEVER), raw.cull_face(glow::FRONT)).1,
                &|| raw.pixel_store_i32(glow::PACK_SKIP_PIXELS, 1000),
            ]
        };
        for (index, meddle) in meddling.iter().enumerate() {
            frame(2.0);
            meddle();
            frame(2.0);
            assert_eq!(bench.reds(), [14.0; 2], "{index}");
        }
    });
}

#[test]
fn a_new_object_with_a_deleted_ones_number_is_bound_afresh() {
    let bench = Bench::new([1, 1]);
    for value in [1.0f32, 2.0, 3.0] {
        let texture =
            Texture::new(&bench.gl, "brief", [1, 1], Sampling::NEAREST, &[value]).unwrap();
        assert_eq!(bench.sample("sampler2D", texture.bind(0), "texture(image, place)")[0], value);
    }
}

#[test]
fn raw_calls_are_logged_too_and_may_feed_a_wrapped_program() {
    let bench = Bench::new([1, 1]);
    let (program, raw) = (bench.painter("uniform vec2 pair;", "pair, 0, 0"), bench.gl.raw());
    let name = glow::NativeProgram(program.id().try_into().unwrap());
    // SAFETY: the program is alive.
    let calls = logged(&bench.gl, || unsafe {
        raw.use_program(Some(name));
        raw.uniform_2_f32(raw.get_uniform_location(name, "pair").as_ref(), 0.5, -3.0);
        raw.disable(glow::DITHER);
    });
    assert!(
        calls[1].contains(", \"pair\");  // ") && calls[2].ends_with(", 0.5, -3.0);"),
        "{calls:#?}"
    );
    assert_eq!(calls[3], "glDisable(GL_DITHER);");
    assert_eq!(bench.paint(&program), [0.5, -3.0, 0.0, 0.0]);
}
