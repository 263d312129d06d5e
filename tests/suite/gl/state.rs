//! The tests, masks and blending that stand between a triangle and the picture.

use super::*;

/// Covers the target with one value, at a depth.
fn cover(bench: &Bench, state: State, depth: f32, value: [f32; 4]) {
    let program = bench.painter("uniform vec4 value;", "value");
    program.set("value", value).and(program.set("depth", depth)).unwrap();
    bench.gl.set_state(state);
    bench.cover(&program).unwrap();
}

/// Whether that changes a cleared picture whose depth is 0.5.
fn passes(bench: &Bench, state: State, depth: f32) -> bool {
    bench.gl.clear_colour([0.0; 4]);
    cover(bench, State { depth_write: false, ..state }, depth, [1.0; 4]);
    bench.reds()[0] == 1.0
}

#[test]
fn each_comparison_of_depths_and_of_stencil_values_passes_what_it_should() {
    use Compare::*;
    let bench = Bench::new([1, 1]);
    cover(&bench, State { stencil: Some(Stencil::write(5)), ..State::SOLID }, 0.0, [0.0; 4]);
    for (bits, compare) in
        (0..).zip([Never, Less, Equal, LessOrEqual, Greater, NotEqual, GreaterOrEqual, Always])
    {
        let wanted = [1, 2, 4].map(|bit: u8| bits & bit != 0);
        let by_depth = [-0.5, 0.0, 0.5]
            .map(|depth| passes(&bench, State { depth_func: compare, ..State::SOLID }, depth));
        let by_stencil = [4, 5, 6].map(|value| {
            passes(
                &bench,
                State { stencil: Some(Stencil::test(compare, value)), ..State::FLAT },
                0.0,
            )
        });
        assert_eq!([by_depth, by_stencil], [wanted; 2], "{compare:?}");
    }
    assert!(passes(&bench, State { polygon_offset: Some([0.0, -4.0]), ..State::SOLID }, 0.0));
    assert!(
        !passes(&bench, State::SOLID, -2.0)
            && passes(&bench, State { depth_clamp: true, ..State::SOLID }, -2.0)
    );
}

#[test]
fn stencil_actions_obey_their_side_and_their_mask() {
    use StencilAction::*;
    let bench = Bench::new([1, 1]);
    let after = |start, stencil, front_face, depth_func| {
        bench.gl.clear_stencil(start);
        cover(
            &bench,
            State {
                stencil: Some(stencil),
                front_face,
                depth_func,
                depth_test: true,
                ..State::FLAT
            },
            0.0,
            [0.0; 4],
        );
        bench.target.read_pixels::<DepthStencil>(0, bench.target.area()).unwrap()[0].0 as u8
    };
    let write = Stencil::write(7);
    for (pass, start, wanted) in [
        (Keep, 3, 3),
        (Zero, 3, 0),
        (Replace, 3, 7),
        (Invert, 3, 252),
        (Increment, 255, 255),
        (IncrementAndWrap, 255, 0),
        (Decrement, 0, 0),
        (DecrementAndWrap, 0, 255),
    ] {
        let stencil = Stencil { front: StencilActions { pass, ..write.front }, ..write };
        assert_eq!(
            after(start, stencil, Winding::CounterClockwise, Compare::Always),
            wanted,
            "{pass:?}"
        );
    }
    let back = Stencil {
        back: StencilActions { fail: Zero, depth_fail: Increment, pass: Decrement },
        ..write
    };
    assert_eq!(after(3, back, Winding::Clockwise, Compare::Always), 2);
    assert_eq!(after(3, back, Winding::Clockwise, Compare::Never), 4);
    assert_eq!(
        after(3, Stencil { compare: Compare::Never, ..back }, Winding::Clockwise, Compare::Always),
        0
    );
    assert_eq!(
        after(0, Stencil { write_mask: 2, ..write }, Winding::Clockwise, Compare::Always),
        2
    );
    assert_eq!(
        after(
            9,
            Stencil { compare: Compare::Equal, read_mask: 1, ..write },
            Winding::Clockwise,
            Compare::Always
        ),
        7
    );
}

#[test]
fn blending_mixes_as_its_factors_and_equation_say() {
    let bench = Bench::new([1, 1]);
    let with = |equation| Blend { equation, ..Blend::ADD };
    for (blend_func, wanted) in [
        (Blend::ADD, [0.75, 1.25]),
        (Blend::ALPHA, [0.3125, 1.0]),
        (Blend::PREMULTIPLIED, [0.6875, 1.0]),
        (with(Equation::Subtract), [0.25, -0.75]),
        (with(Equation::ReverseSubtract), [-0.25, 0.75]),
        (with(Equation::Min), [0.25, 0.25]),
        (with(Equation::Max), [0.5, 1.0]),
        (Blend::new(Factor::DestinationColour, Factor::Zero), [0.125, 0.25]),
        (
            Blend { constant: [0.5; 4], ..Blend::new(Factor::ConstantColour, Factor::Zero) },
            [0.25, 0.125],
        ),
    ] {
        bench.gl.clear([0.25; 3]);
        cover(&bench, State { blend_func, ..State::OVERLAY }, 0.0, [0.5, 0.0, 0.0, 0.25]);
        let [red, _, _, alpha] = bench.pixels()[0];
        assert_eq!([red, alpha], wanted, "{blend_func:?}");
    }
}

#[test]
fn culling_scissor_viewport_and_masks_hold_back_their_parts() {
    let bench = Bench::new([4, 1]);
    for (cull_face, front_face, is_seen) in [
        (Face::Back, Winding::CounterClockwise, true),
        (Face::Front, Winding::CounterClockwise, false),
        (Face::Back, Winding::Clockwise, false),
    ] {
        assert_eq!(passes(&bench, State { cull_face, front_face, ..State::SOLID }, 0.0), is_seen);
    }
    bench.gl.set_viewport(Rect { corner: [1, 0], size: [3, 1] });
    let scissor = Some(Rect { corner: [0, 0], size: [3, 1] });
    cover(
        &bench,
        State { scissor, colour_write: [true, false, true, false], ..State::FLAT },
        0.0,
        [2.0; 4],
    );
    assert_eq!((bench.reds(), bench.pixels()[1]), (vec![0.0, 2.0, 2.0, 0.0], [2.0, 0.0, 2.0, 0.0]));

    // A clear ignores the masks, and leaves them as they were.
    bench.target.bind();
    bench.gl.set_state(State { colour_write: [false; 4], ..State::FLAT });
    bench.gl.clear([3.0; 3]);
    assert_eq!(bench.paint(&bench.painter("", "9")), [3.0, 3.0, 3.0, 1.0]);
}

#[test]
fn srgb_point_size_wireframe_and_coverage_change_what_is_written() {
    let bench = Bench::new([4, 4]);
    let point = bench.program(
        "void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 4.0; }",
        "out vec4 pixel; void main() { pixel = vec4(1); }",
    );
    bench.gl.set_state(State { program_point_size: true, ..State::FLAT });
    bench.nothing.draw(&point, Primitive::Points, 0..1).unwrap();
    cover(&bench, State { wireframe: true, ..State::FLAT }, 0.0, [2.0; 4]);
    assert_eq!([bench.reds()[5], bench.reds()[10]], [1.0; 2]);

    let encoded =
        Texture::<Srgb>::with_size(&bench.gl, "encoded", [1, 1], Sampling::NEAREST).unwrap();
    let _target =
        Framebuffer::with_attachments(&bench.gl, "encoded", &[encoded.attachment()]).unwrap();
    for (srgb, wanted) in [(true, 188), (false, 128)] {
        cover(&bench, State { srgb, ..State::FLAT }, 0.0, [0.502; 4]);
        assert!(encoded.read(0).unwrap()[0].0[0].abs_diff(wanted) <= 1);
    }
    let smooth = Framebuffer::new(&bench.gl, [1, 1], 4).unwrap();
    bench.gl.clear([0.0; 3]);
    cover(&bench, State { alpha_to_coverage: true, ..State::FLAT }, 0.0, [1.0, 1.0, 1.0, 0.5]);
    assert!((60..200).contains(&smooth.read()[0]));
}

#[test]
fn a_clear_after_a_raw_call_leaves_the_masks_as_they_were() {
    let bench = Bench::new([1, 1]);
    bench.gl.set_state(State { colour_write: [true, false, false, true], ..State::FLAT });
    bench.gl.forget_state();
    bench.gl.clear([0.0; 3]);
    assert_eq!(bench.paint(&bench.painter("", "1")), [1.0, 0.0, 0.0, 1.0]);
}
