//! Why a draw left no pixel. `workbench.rs` has the mistakes that can be made on a cube.

use super::*;

const WHITE: &str = "out vec4 pixel; void main() { pixel = vec4(1); }";

fn explain(bench: &Bench, draw: impl FnOnce() -> Result<(), Error>) -> Explanation {
    let (result, explanation) = bench.gl.explain(&bench.target, || {
        bench.target.bind();
        bench.gl.set_state(State::FLAT);
        bench.gl.clear([0.0; 3]);
        draw()
    });
    result.unwrap();
    explanation
}

#[track_caller]
fn blames(bench: &Bench, wanted: &str, draw: impl FnOnce() -> Result<(), Error>) {
    let reason = explain(bench, draw).why_blank().expect("it should be blank");
    assert!(reason.contains(wanted), "{reason}");
}

#[test]
fn a_shader_that_makes_no_area_or_drops_everything_is_named() {
    let bench = Bench::new([8, 8]);
    let at = |position: &str| {
        format!(
            "void main() {{ vec2 p = vec2(gl_VertexID % 2, gl_VertexID / 2); gl_Position = vec4({position}); }}"
        )
    };
    for (vertex, fragment, wanted) in [
        ("void main() {}".into(), WHITE, "no area, because `gl_Position` is never written"),
        (
            "void main() { // gl_Position = vec4(1);\n}".into(),
            WHITE,
            "no area, because `gl_Position` is never written",
        ),
        (at("0, 0, 0, 1"), WHITE, "no area: `gl_Position` is (0, 0, 0, 1) for every vertex"),
        (at("p.xx, 0, 1"), WHITE, "the corners of each lie on one line"),
        (at("p + 2.0, 1, 0"), WHITE, "w = 0"),
        (at("p * 0.01, 0, 1"), WHITE, "smaller than a pixel"),
        (
            at("p * 400.0 + 100.0, 0, 1"),
            WHITE,
            "right of the view: after dividing by w, x is 100.00 to 500.00",
        ),
        (at("p, 0, 1"), "out vec4 pixel; void main() { discard; }", "`discard`"),
    ] {
        blames(&bench, wanted, || bench.cover(&bench.program(&vertex, fragment)));
    }
    let silent = stage(
        "geom",
        "layout(triangles) in; layout(points, max_vertices = 1) out; void main() { gl_Position = vec4(1); }",
    );
    let program =
        Program::new(&bench.gl, &[stage("vert", COVER), silent, stage("frag", WHITE)]).unwrap();
    blames(&bench, "Call `EmitVertex`", || bench.cover(&program));
}

#[test]
fn a_mistake_of_state_or_of_order_is_named() {
    let bench = Bench::new([8, 8]);
    let (gl, white) = (&bench.gl, bench.program(COVER, WHITE));
    let with = |state| {
        gl.set_state(state);
        bench.cover(&white)
    };
    blames(&bench, "All its triangles were culled", || {
        with(State { front_face: Winding::Clockwise, ..State::SOLID })
    });
    blames(&bench, "The depth test (GL_GREATER) rejected", || {
        with(State { depth_func: Compare::Greater, ..State::SOLID })
    });
    blames(&bench, "`colour_write` is off", || {
        with(State { colour_write: [false; 4], ..State::FLAT })
    });
    blames(&bench, "2 vertices and 1 instances make no Triangles", || {
        bench.nothing.draw(&white, Primitive::Triangles, 0..2)
    });
    blames(&bench, "The viewport, 8x8 at (8, 0)", || {
        gl.set_viewport(Rect { corner: [8, 0], size: [8, 8] });
        bench.cover(&white)
    });

    let image = Texture::<[u8; 4]>::with_size(gl, "image", [8, 8], Sampling::NEAREST).unwrap();
    let aside = Framebuffer::with_attachments(gl, "aside", &[image.attachment()]).unwrap();
    let draw_aside = |state| {
        aside.bind();
        with(state)
    };
    blames(&bench, "every draw went off screen, the last into `aside`", || draw_aside(State::FLAT));
    assert!(
        !explain(&bench, || draw_aside(State::FLAT).map(|()| aside.copy_to(&bench.target)))
            .is_blank()
    );
    // The pass that shows an empty scene has pixels, and is not the one to blame.
    let show = bench.painter("uniform sampler2D image;", "texture(image, place)");
    blames(&bench, "into `aside`: no pixel", || {
        draw_aside(State { cull_face: Face::Front, ..State::SOLID })?;
        bench.target.bind();
        gl.set_state(State::FLAT);
        show.set("image", image.bind(0)).and(bench.cover(&show))
    });
}

#[test]
fn a_bad_matrix_is_found_in_a_uniform_buffer_too() {
    framework::gpu_struct! {
        struct Camera { view: framework::glm::Mat4 }
    }
    let bench = Bench::new([8, 8]);
    let vertex = "layout(std140) uniform Camera { mat4 view; }; void main() { gl_Position = view * vec4(gl_VertexID % 2, gl_VertexID / 2, 0, 1); }";
    let program = bench.program(vertex, WHITE);
    for (value, wanted) in
        [(0.0, "`Camera.view` is a zero matrix"), (f32::NAN, "`Camera.view` holds NaN")]
    {
        let buffer = UniformBuffer::new(
            &bench.gl,
            "camera",
            &Camera { view: framework::glm::Mat4::repeat(value) },
        )
        .unwrap();
        blames(&bench, wanted, || program.set("Camera", buffer.bind(0)).and(bench.cover(&program)));
    }
}

#[test]
fn explaining_counts_each_draw_and_changes_neither_picture_nor_objects() {
    let bench = Bench::new([4, 2]);
    let (gl, program) = (&bench.gl, bench.painter("", "0.25"));
    let counting = Stencil::write(0);
    let counting = Stencil {
        front: StencilActions { depth_fail: StencilAction::Increment, ..counting.front },
        ..counting
    };
    let frame = || {
        gl.clear([0.0; 3]);
        gl.set_state(State {
            blend: true,
            blend_func: Blend::ADD,
            stencil: Some(counting),
            ..State::SOLID
        });
        [0.5, 0.75, 7.0, 0.0, 0.25]
            .into_iter()
            .try_for_each(|depth| program.set("depth", depth).and(bench.cover(&program)))
    };
    let outcome = || {
        (
            bench.pixels(),
            bench.target.read_pixels::<DepthStencil>(0, bench.target.area()).unwrap(),
            gl.ledger().total(|_, _| true).live,
        )
    };
    frame().unwrap();
    let (plain, explanation) = (outcome(), explain(&bench, frame));
    assert_eq!(outcome(), plain);
    assert_eq!(
        explanation.draws.iter().map(|draw| draw.pixels.unwrap()).collect::<Vec<_>>(),
        [8, 0, 0, 8, 0]
    );
    assert!(explanation.draws[1].cause().unwrap().contains("hidden by what was drawn before"));
    assert!(explanation.draws[2].cause().unwrap().contains("beyond the far plane"));
    assert!(!explanation.is_blank() && explanation.draws.iter().all(|draw| draw.doubts.is_empty()));
}

#[test]
fn a_mistake_off_screen_is_followed_through_the_copy_and_an_idle_brush_is_none() {
    let bench = Bench::new([8, 8]);
    let (gl, white) = (&bench.gl, bench.program(COVER, WHITE));
    let smooth = Framebuffer::new(gl, [8, 8], 4).unwrap();
    let through_smooth = |state, before: &dyn Fn(), after: &dyn Fn()| {
        smooth.bind();
        gl.set_state(state);
        bench.cover(&white)?;
        before();
        smooth.copy_to(&bench.target);
        after();
        Ok(())
    };
    let (clear, masked) =
        (|| gl.clear([0.0; 3]), State { colour_write: [false; 4], ..State::FLAT });
    blames(&bench, "cleared after it was drawn", || through_smooth(State::FLAT, &clear, &|| ()));
    blames(&bench, "cleared after it was drawn", || through_smooth(State::FLAT, &|| (), &clear));
    blames(&bench, "`colour_write` is off", || through_smooth(masked, &|| (), &|| ()));

    let image = Texture::<[u8; 4]>::with_size(gl, "image", [8, 8], Sampling::NEAREST).unwrap();
    let canvas = Framebuffer::with_attachments(gl, "canvas", &[image.attachment()]).unwrap();
    let show = bench.painter("uniform sampler2D image;", "texture(image, place)");
    let idle = explain(&bench, || {
        canvas.bind();
        bench.nothing.draw(&white, Primitive::Points, 0..0)?;
        bench.target.bind();
        show.set("image", image.bind(0)).and(bench.cover(&show))
    });
    assert!(!idle.is_blank());
}

#[test]
fn a_test_with_no_buffer_and_a_texture_with_no_pixels_are_doubted() {
    let bench = Bench::new([8, 8]);
    let (gl, white) = (&bench.gl, bench.program(COVER, WHITE));
    let colours = Attachment::renderbuffer::<[u8; 4]>(gl, [8, 8], 1).unwrap();
    let bare = Framebuffer::with_attachments(gl, "bare", &[colours]).unwrap();
    let doubts = |state, copies| {
        let draw = || {
            bare.bind();
            gl.set_state(state);
            bench.nothing.draw_instanced(&white, Primitive::Triangles, 0..3, copies)
        };
        explain(&bench, draw).draws[0].doubts.concat()
    };
    assert!(doubts(State::SOLID, 3).contains("`bare` has no depth buffer"));
    assert!(
        doubts(State { stencil: Some(Stencil::write(1)), ..State::FLAT }, 1)
            .contains("no stencil buffer")
    );
    assert_eq!(doubts(State::SOLID, 1), "");

    let sky = Texture::<[u8; 4]>::cube(gl, "sky", 2, Sampling::LINEAR).unwrap();
    let show = bench.painter("uniform samplerCube sky;", "texture(sky, vec3(1))");
    let seen = explain(&bench, || show.set("sky", sky.bind(0)).and(bench.cover(&show)));
    assert!(seen.draws[0].doubts[0].contains("`sky` is read, and was never given pixels"));
}
