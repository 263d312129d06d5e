//! Attributes, indices, instances and primitives.

use super::*;
use framework::glm::{self, Mat4, Vec4};

framework::gpu_struct! {
    #[derive(Debug, PartialEq)]
    struct Particle {
        speed: [f32; 2],
        id: Integer<i32>,
        tint: [u8; 4],
    }
}

/// Puts a point on pixel `column` of four, with the colour `value`.
fn plotter(bench: &Bench, inputs: &str, column: &str, value: &str) -> Program {
    let vertex = format!("{inputs} flat out vec4 shade;
        void main() {{ shade = vec4({value}); gl_Position = vec4(float({column}) * 0.5 - 0.75, 0, 0, 1); }}");
    bench.program(&vertex, "flat in vec4 shade; out vec4 pixel; void main() { pixel = shade; }")
}

#[test]
fn interleaved_and_integer_attributes_are_read_through_16_bit_indices() {
    let bench = Bench::new([4, 1]);
    let particle = |n: i32| Particle {
        speed: [0.5, n as f32],
        id: Integer(16_777_217 + n),
        tint: [0, 0, 0, 255],
    };
    let buffer = Buffer::new(&bench.gl, "particles", &[0, 1, 2, 3].map(particle)).unwrap();
    let attributes = [
        Attribute::field(0, "speed", &buffer, |one| &one.speed),
        Attribute::field(1, "id", &buffer, |one| &one.id),
        Attribute::field(2, "tint", &buffer, |one| &one.tint),
    ];
    let indices = IndexBuffer::new_u16(&bench.gl, "index", &[0, 3, 1]).unwrap();
    let array = VertexArray::new(&bench.gl, "particles", &attributes, Some(&indices)).unwrap();
    let inputs = "layout(location = 0) in vec2 speed; layout(location = 1) in int id; layout(location = 2) in vec4 tint;";
    // A float could not tell these ids apart.
    array
        .draw(
            &plotter(&bench, inputs, "id - 16777217", "speed.y, speed.x, tint.a, 0"),
            Primitive::Points,
            1..,
        )
        .unwrap();
    assert_eq!(bench.reds(), [0.0, 1.0, 0.0, 3.0]);
    assert_eq!(bench.pixels()[3], [3.0, 0.5, 1.0, 0.0]);
    let as_float = plotter(&bench, "layout(location = 1) in float id;", "id", "1");
    fails(array.draw(&as_float, Primitive::Points, ..), "is a float, but its buffer holds an int");
    fails(array.draw(&as_float, Primitive::Points, ..=3), "cannot use 0..4");
    fails(bench.nothing.draw(&as_float, Primitive::Points, ..), "must say how many");
}

#[test]
fn instances_take_their_own_values_and_no_more_than_there_are() {
    let bench = Bench::new([4, 1]);
    let gl = &bench.gl;
    let matrices = [1.0, 2.0, 3.0, 4.0].map(|n| glm::translation(&glm::vec3(n, 0.0, 0.0)));
    let attributes = [
        Attribute::new(0, "base", &Buffer::new(gl, "base", &[100.0]).unwrap()),
        Attribute::new(1, "model", &Buffer::<Mat4>::new(gl, "model", &matrices).unwrap())
            .per_instance(),
        Attribute::new(5, "pair", &Buffer::new(gl, "pair", &[10.0, 20.0, 30.0]).unwrap())
            .with_divisor(2),
    ];
    let inputs = "layout(location = 0) in float base; layout(location = 1) in mat4 model; layout(location = 5) in float pair;";
    let program = plotter(&bench, inputs, "gl_InstanceID", "base + pair + model[3].x");
    for indices in [None, Some(&IndexBuffer::new(gl, "index", &[0]).unwrap())] {
        let array = VertexArray::new(gl, "copies", &attributes, indices).unwrap();
        gl.clear([0.0; 3]);
        array.draw_instanced(&program, Primitive::Points, .., 4).unwrap();
        assert_eq!(bench.reds(), [111.0, 112.0, 123.0, 124.0]);
        fails(
            array.draw_instanced(&program, Primitive::Points, .., 5),
            "cannot draw 5 instances: attribute `model` has only 4",
        );
    }
    let inside_the_matrix = Attribute::new(4, "late", &Buffer::new(gl, "late", &[0.0]).unwrap());
    fails(
        VertexArray::new(gl, "copies", &[attributes[1].clone(), inside_the_matrix], None),
        "`late` needs a location of its own",
    );
}

#[test]
fn each_primitive_joins_the_vertices_that_it_should() {
    use Primitive::*;
    let bench = Bench::new([1, 1]);
    let numbered = stage(
        "vert",
        "out float number; void main() { number = gl_VertexID; gl_Position = vec4(0); }",
    );
    for (primitive, input, wanted) in [
        (Points, "points", "0 1 2 3 4 5"),
        (Lines, "lines", "01 23 45"),
        (LineStrip, "lines", "01 12 23 34 45"),
        (LineLoop, "lines", "01 12 23 34 45 05"),
        (Triangles, "triangles", "012 345"),
        (TriangleStrip, "triangles", "012 123 234 345"),
        (TriangleFan, "triangles", "012 023 034 045"),
        (LinesAdjacency, "lines_adjacency", "0123"),
        (LineStripAdjacency, "lines_adjacency", "0123 1234 2345"),
        (TrianglesAdjacency, "triangles_adjacency", "012345"),
        (TriangleStripAdjacency, "triangles_adjacency", "012345"),
    ] {
        let gather = format!("layout({input}) in; layout(points, max_vertices = 1) out; in float number[]; flat out int members;
            void main() {{ members = 0; for (int i = 0; i < number.length(); i++) members |= 1 << int(number[i]); EmitVertex(); }}");
        let program = Program::capturing(
            &bench.gl,
            &[numbered.clone(), stage("geom", &gather)],
            &["members"],
        )
        .unwrap();
        let output = Buffer::new(&bench.gl, "members", &[0i32; 6]).unwrap();
        bench.nothing.capture(&program, primitive, 0..6, &output).unwrap();
        let spell = |members: i32| {
            (0..6)
                .filter(|bit| members >> bit & 1 == 1)
                .map(|bit| bit.to_string())
                .collect::<String>()
        };
        let found: Vec<_> =
            output.read().into_iter().filter(|&members| members != 0).map(spell).collect();
        assert_eq!(
            (found.join(" ").as_str(), found.len()),
            (wanted, primitive.count(6)),
            "{primitive:?}"
        );
    }
}

#[test]
fn transform_feedback_steps_particles_between_two_buffers() {
    let bench = Bench::new([1, 1]);
    let gl = &bench.gl;
    let step = "layout(location = 0) in vec4 state; out vec2 place, speed; void main() { speed = state.zw; place = state.xy + speed; }";
    let program = Program::capturing(gl, &[stage("vert", step)], &["place", "speed"]).unwrap();
    let buffers =
        [(); 2].map(|()| Buffer::new(gl, "state", &[Vec4::new(0.0, 0.0, 1.0, 2.0); 2]).unwrap());
    let arrays = buffers.each_ref().map(|buffer| {
        VertexArray::new(gl, "particles", &[Attribute::new(0, "state", buffer)], None).unwrap()
    });
    for turn in 0..3 {
        arrays[turn % 2].capture(&program, Primitive::Points, .., &buffers[1 - turn % 2]).unwrap();
    }
    assert_eq!(buffers[1].read(), [Vec4::new(3.0, 6.0, 1.0, 2.0); 2]);
    assert_eq!(bench.paint(&bench.painter("", "1")), [1.0; 4], "drawing goes on afterwards");

    fails(arrays[0].capture(&program, Primitive::Points, .., &buffers[0]), "take turns with two");
    fails(
        arrays[0].capture(
            &program,
            Primitive::Points,
            ..,
            &Buffer::<Vec4>::with_length(gl, "short", 1).unwrap(),
        ),
        "cannot use 0..2",
    );
    fails(
        arrays[0].capture(
            &program,
            Primitive::Points,
            ..,
            &Buffer::<f32>::with_length(gl, "thin", 8).unwrap(),
        ),
        "take 16 bytes",
    );
    fails(Program::capturing(gl, &[stage("vert", step)], &["plaec"]), "plaec");
}

#[test]
fn a_buffer_is_streamed_between_draws_and_copied_on_the_gpu() {
    let bench = Bench::new([4, 1]);
    let buffer = Buffer::<[f32; 2]>::with_length(&bench.gl, "stream", 3).unwrap();
    let array = VertexArray::new(&bench.gl, "stream", &[Attribute::new(0, "point", &buffer)], None)
        .unwrap();
    let program = plotter(&bench, "layout(location = 0) in vec2 point;", "point.x", "point.y");
    for column in [0.0, 1.0, 2.0, 3.0] {
        buffer
            .stream(&[[column, column + 5.0]])
            .and(array.draw(&program, Primitive::Points, ..1))
            .unwrap();
    }
    assert_eq!(bench.reds(), [5.0, 6.0, 7.0, 8.0]);
    let pair = Buffer::new(&bench.gl, "pair", &[[1.0, 2.0], [3.0, 4.0]]).unwrap();
    buffer.copy_from(1, &pair).unwrap();
    assert_eq!(buffer.read(), [[3.0, 8.0], [1.0, 2.0], [3.0, 4.0]]);
    fails(buffer.copy_from(2, &pair), "cannot use 2..4");
    fails(buffer.stream(&[[0.0; 2]; 4]), "cannot use 0..4");
    fails(Buffer::<f32>::with_length(&bench.gl, "huge", usize::MAX / 2), "too large");
}
