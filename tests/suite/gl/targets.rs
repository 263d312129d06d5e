//! Framebuffers: what can be attached, copied and read.

use super::*;
use std::time::Duration;

#[test]
fn one_draw_fills_several_targets_and_the_depths() {
    let bench = Bench::new([1, 1]);
    let gl = &bench.gl;
    let light =
        Texture::<Half<[f32; 4]>>::with_size(gl, "light", [2, 1], Sampling::LINEAR).unwrap();
    let ids = Texture::<Integer<u32>>::with_size(gl, "ids", [2, 1], Sampling::NEAREST).unwrap();
    let depths = Texture::<Depth>::with_size(gl, "depths", [2, 1], Sampling::NEAREST).unwrap();
    let all = Framebuffer::with_attachments(
        gl,
        "all",
        &[light.attachment(), depths.attachment(), ids.attachment()],
    )
    .unwrap();
    let outputs = "layout(location = 0) out vec4 light; layout(location = 1) out uint id;
        void main() { if (gl_FragCoord.x > 1.0) discard; light = vec4(8.5); id = 77777u; }";
    gl.clear_attachment(0, [1.5; 4]).and(gl.clear_attachment(1, [5u32; 4])).unwrap();
    gl.clear_depth(0.75);
    gl.set_state(State::SOLID);
    bench.cover(&bench.program(COVER, outputs)).unwrap();

    assert_eq!(
        all.read_pixels::<Integer<u32>>(1, all.area()).unwrap(),
        [Integer(77777), Integer(5)]
    );
    assert_eq!(all.read_pixels::<f32>(0, all.area()).unwrap(), [8.5, 1.5]);
    assert_eq!(all.read_pixels::<Depth>(0, all.area()).unwrap(), [Depth(0.5), Depth(0.75)]);
    assert_eq!(light.read(0).unwrap(), [Half([8.5; 4]), Half([1.5; 4])]);
    fails(all.read_pixels::<f32>(2, all.area()), "has no colour attachment 2");
    fails(all.read_pixels::<f32>(1, all.area()), "whole numbers");
    fails(all.read_pixels::<f32>(0, Rect { corner: [1, 0], size: [2, 1] }), "must lie inside");

    all.resize([3, 5]).unwrap();
    assert_eq!((ids.size(), depths.read(0).unwrap().len()), ([3, 5], 15));
    fails(ids.fill(&[Integer(0); 2]), "needs 15 pixels");
}

#[test]
fn a_face_a_layer_a_mipmap_or_all_layers_can_be_drawn_into() {
    let bench = Bench::new([1, 1]);
    let gl = &bench.gl;
    let fill = |attachment: Attachment, value: f32| {
        Framebuffer::with_attachments(gl, "part", &[attachment])
            .map(|_target| gl.clear_colour([value; 4]))
    };
    let cube = Texture::<f32>::cube(gl, "cube", 1, Sampling::NEAREST).unwrap();
    let array = Texture::<f32>::array(gl, "array", [1, 1], 6, Sampling::NEAREST).unwrap();
    for texture in [&cube, &array] {
        fill(texture.attachment(), 1.0).and(fill(texture.attachment().layer(2), 2.0)).unwrap();
        let _layered =
            Framebuffer::with_attachments(gl, "layered", &[texture.attachment()]).unwrap();
        let to_layer = "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
            void main() { for (int i = 0; i < 3; i++) { gl_Layer = 5; gl_Position = gl_in[i].gl_Position; EmitVertex(); } }";
        let stages = [
            stage("vert", COVER),
            stage("geom", to_layer),
            stage("frag", "out float pixel; void main() { pixel = 3.0; }"),
        ];
        let program = Program::new(gl, &stages).unwrap();
        bench.cover(&program).unwrap();
        assert_eq!(texture.read(0).unwrap(), [1.0, 1.0, 2.0, 1.0, 1.0, 3.0]);
        fails(bench.nothing.draw(&program, Primitive::Points, 0..3), "takes GL_TRIANGLES");
        fails(fill(texture.attachment().layer(6), 0.0), "has no layer 6");
    }

    let chain = Texture::new(gl, "chain", [2, 2], Sampling::TRILINEAR, &[4.0f32; 4]).unwrap();
    let _smaller =
        Framebuffer::with_attachments(gl, "smaller", &[chain.attachment().level(1)]).unwrap();
    let twice = bench.painter("uniform sampler2D image;", "2.0 * texture(image, place)");
    twice.set("image", chain.bind(0)).unwrap();
    fails(bench.cover(&twice), "draws into it");
    chain.set_readable_levels(0..=0).and(bench.cover(&twice)).unwrap();
    assert_eq!(chain.read(1).unwrap(), [8.0]);

    fails(fill(chain.attachment().level(2), 0.0), "has no level 2");
    fails(
        Framebuffer::with_attachments(gl, "odd", &[chain.attachment(), cube.attachment()]),
        "must have one size",
    );
    fails(Framebuffer::with_attachments(gl, "odd", &[]), "needs an attachment");
}

#[test]
fn samples_are_fetched_one_by_one_or_averaged_by_a_blit() {
    let bench = Bench::new([1, 1]);
    let samples = Texture::<[f32; 4]>::multisample(&bench.gl, "samples", [1, 1], 4).unwrap();
    let smooth =
        Framebuffer::with_attachments(&bench.gl, "smooth", &[samples.attachment()]).unwrap();
    bench.gl.clear([0.0; 3]);
    let right_half = COVER.replace("place * 2.0 - 1.0", "place * 2.0 - vec2(0, 1)");
    bench
        .cover(&bench.program(&right_half, "out vec4 pixel; void main() { pixel = vec4(1); }"))
        .unwrap();
    let each = (0..4)
        .map(|n| format!("texelFetch(image, ivec2(0), {n}).r"))
        .collect::<Vec<_>>()
        .join(", ");
    let mut fetched = bench.sample("sampler2DMS", samples.bind(0), &each);
    fetched.sort_by(f32::total_cmp);
    assert_eq!(fetched, [0.0, 0.0, 1.0, 1.0]);
    smooth
        .blit(smooth.area(), &bench.target, smooth.area(), Blit::Colour(0, Filter::Nearest))
        .unwrap();
    assert_eq!(bench.reds(), [0.5]);
    fails(smooth.read_pixels::<f32>(0, smooth.area()), "blit them");
}

#[test]
fn a_blit_scales_colours_and_copies_depth_and_stencil_and_a_read_can_wait_in_a_buffer() {
    let bench = Bench::new([4, 1]);
    let gl = &bench.gl;
    let pair =
        Texture::new(gl, "pair", [2, 1], Sampling::NEAREST, &[[0.0f32; 4], [1.0; 4]]).unwrap();
    let depths = Attachment::renderbuffer::<DepthStencil>(gl, [2, 1], 1).unwrap();
    let source = Framebuffer::with_attachments(gl, "source", &[pair.attachment(), depths]).unwrap();
    gl.clear_depth(0.0);
    gl.clear_stencil(9);
    let (whole, right) = (bench.target.area(), Rect { corner: [2, 0], size: [2, 1] });
    source.blit(source.area(), &bench.target, whole, Blit::Colour(0, Filter::Linear)).unwrap();
    bench
        .reds()
        .into_iter()
        .zip([0.0, 0.25, 0.75, 1.0])
        .for_each(|(found, wanted)| near(found, wanted));
    source.blit(source.area(), &bench.target, source.area(), Blit::Depth).unwrap();
    source.blit(source.area(), &bench.target, right, Blit::Stencil).unwrap();

    let buffer = Buffer::<DepthStencil>::with_length(gl, "read", 4).unwrap();
    bench.target.read_into(0, whole, &buffer).unwrap();
    let fence = Fence::new(gl).unwrap();
    assert!(fence.wait(Duration::MAX) && fence.is_done());
    assert_eq!(buffer.read(), [0, 0, 0xFFFF_FF09, 0xFFFF_FF09].map(DepthStencil));
    fails(
        bench.target.read_into(0, whole, &Buffer::<f32>::with_length(gl, "short", 3).unwrap()),
        "cannot use 0..4 of `short`",
    );
    let flat = Framebuffer::with_attachments(gl, "flat", &[pair.attachment()]).unwrap();
    fails(
        source.blit(source.area(), &flat, source.area(), Blit::Depth),
        "`flat`: it has no depth attachment",
    );
    fails(flat.read_pixels::<Depth>(0, flat.area()), "no depth");
}

#[test]
fn reading_samples_disturbs_no_draw_or_else_is_refused() {
    let bench = Bench::new([4, 4]);
    let (gl, corner) = (&bench.gl, Rect { corner: [0, 0], size: [1, 1] });
    let smooth = Framebuffer::new(gl, [4, 4], 4).unwrap();
    gl.clear([1.0, 0.0, 0.0]);
    gl.set_state(State { scissor: Some(corner), ..State::FLAT });
    assert_eq!(smooth.read_pixels::<[u8; 3]>(0, smooth.area()).unwrap(), [[255, 0, 0]; 16]);
    bench.cover(&bench.painter("", "1")).unwrap();
    assert_eq!(
        smooth.read_pixels::<[u8; 3]>(0, smooth.area()).unwrap()[..2],
        [[255; 3], [255, 0, 0]]
    );

    let samples = Attachment::renderbuffer::<[f32; 4]>(gl, [2, 2], 4).unwrap();
    let own = Framebuffer::with_attachments(gl, "own", &[samples]).unwrap();
    own.copy_to(&bench.target);
    fails(gl.check(), "`own`: a multisampled image cannot be scaled");
    own.read();
    fails(gl.check(), "`own`: samples cannot be read");
}
