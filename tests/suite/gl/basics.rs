//! A first triangle, what objects free, and which error each early mistake gets.

use super::*;
use framework::geometry::{Sphere, Topology};
use framework::mesh::{Marble, SharedMesh};

const VERTEX: &str = "#version 330 core
layout(location = 0) in vec2 position;
void main() { gl_Position = vec4(position, 0.0, 1.0); }";
const FRAGMENT: &str = "#version 330 core
/* a colour in sRGB */ uniform vec3 ink;
uniform float unused; // the driver drops this one
out vec4 pixel;
void main() { pixel = vec4(ink, 1.0); }";
const TOP_HALF: [[f32; 2]; 3] = [[-9.0, 0.0], [9.0, 0.0], [0.0, 9.0]];

fn program(gl: &Context, fragment: &str) -> Result<Program, Error> {
    Program::new(gl, &[Source::new("test.vert", VERTEX), Source::new("test.frag", fragment)])
}

fn array<T: Vertex>(gl: &Context, location: u32, name: &'static str, data: &[T]) -> VertexArray {
    VertexArray::new(
        gl,
        "test",
        &[Attribute::new(location, name, &Buffer::new(gl, "test", data).unwrap())],
        None,
    )
    .unwrap()
}

#[test]
fn a_triangle_is_read_back_top_row_first_with_any_samples() {
    let gl = headless::context().unwrap();
    let program = program(&gl, FRAGMENT).unwrap();
    program.set("ink", [1.0, 0.0, 0.0]).unwrap();
    program.set("unused", 1.0).unwrap();
    for samples in [1, 4, 1000] {
        let target = Framebuffer::new(&gl, [1, 2], samples).unwrap();
        target.bind();
        gl.clear([0.0, 0.0, 1.0]);
        array(&gl, 0, "position", &TOP_HALF).draw(&program, Primitive::Triangles, 0..3).unwrap();
        assert_eq!(target.read(), [255, 0, 0, 0, 0, 255]);
    }
    gl.check().unwrap();
}

#[test]
fn a_shader_error_shows_file_line_and_text_even_through_an_include() {
    let gl = headless::context().unwrap();
    let broken = FRAGMENT.replace("vec4(ink", "vec4(inc");
    fails(program(&gl, &broken), "test.frag:5: ");
    fails(program(&gl, &broken), "void main() { pixel = vec4(inc, 1.0); }");

    let including =
        || Source::new("a.frag", "#version 330 core\n#include \"b.glsl\"\nvoid main() {}");
    let source =
        including().with_includes(|_| Some("\nfloat x = oops;")).unwrap().with_define("EXTRA");
    fails(Program::new(&gl, &[source]), "b.glsl:2: ");
    fails(including().with_includes(|_| None), "a.frag:2: there is no file `b.glsl`");
    fails(
        program(&gl, &FRAGMENT.replace("uniform vec3", "in vec3")),
        "test.vert and test.frag do not link",
    );
    fails(
        program(&gl, &FRAGMENT.replace("#version 330 core", "")),
        "test.frag must start with the line `#version",
    );
    program(&gl, &format!("\u{FEFF}// a comment\r\n\r\n{}", FRAGMENT.replace('\n', "\r\n")))
        .unwrap();
    for valid in [
        "float dim(in float x); float dim(in float x) { return x; }",
        "#if 0\nin float x; float y = x;\n#endif",
    ] {
        program(&gl, &format!("{FRAGMENT}\n{valid}")).unwrap();
    }
    fails(Program::new(&gl, &[Source::new("shader.txt", "")]), "must end in .vert");
}

#[test]
fn mistakes_with_uniforms_and_attributes_are_named() {
    let gl = headless::context().unwrap();
    let _target = Framebuffer::new(&gl, [1, 1], 1).unwrap();
    let program = program(&gl, FRAGMENT).unwrap();
    let draw = |array: VertexArray| array.draw(&program, Primitive::Triangles, 0..3);
    fails(program.set("inc", 1.0), "no uniform `inc`; they have: ink, unused");
    fails(program.set("ink", 1.0), "is a vec3, but was given a float");
    fails(
        draw(array(&gl, 0, "position", &TOP_HALF)),
        "uniform `ink` of test.vert and test.frag was never set",
    );
    fails(
        draw(array(&gl, 1, "position", &TOP_HALF)),
        "`position` at location 0, where the vertex array has nothing",
    );
    fails(draw(array(&gl, 0, "uv", &TOP_HALF)), "where the vertex array has `uv`");
    fails(
        draw(array(&gl, 0, "position", &[[0.0; 3]; 3])),
        "is a vec2, but its buffer holds a vec3",
    );
}

#[test]
fn arrays_are_set_by_element_and_a_starting_value_counts_as_set() {
    let gl = headless::context().unwrap();
    let target = Framebuffer::new(&gl, [1, 2], 1).unwrap();
    let fragment = "#version 330 core
        uniform float parts[2]; uniform float blue = 1.0; uniform int mode;
        out vec4 pixel;
        void main() { pixel = vec4(parts[0], parts[1], blue > 0.0 && mode == 1, 1.0); }";
    let (program, triangle) =
        (program(&gl, fragment).unwrap(), array(&gl, 0, "position", &TOP_HALF));
    fails(program.set("parts", [1.0; 3]), "`parts[2]`; they have: parts[0] to [1]");
    program.set("parts[0]", 0.0).and(program.set("parts[1]", 1.0)).unwrap();
    fails(triangle.draw(&program, Primitive::Triangles, 0..3), "`mode`");
    program.set("mode", 1).and(triangle.draw(&program, Primitive::Triangles, 0..3)).unwrap();
    assert_eq!(target.read()[..3], [0, 255, 255]);
}

#[test]
fn safe_code_cannot_reach_out_of_bounds() {
    let gl = headless::context().unwrap();
    let (three, two) = (
        Buffer::new(&gl, "three", &TOP_HALF).unwrap(),
        Buffer::new(&gl, "two", &[0.0; 2]).unwrap(),
    );
    let position = Attribute::new(0, "position", &three);
    let with = |other, indices| VertexArray::new(&gl, "test", &[position.clone(), other], indices);
    fails(
        with(Attribute::new(1, "height", &two), None),
        "`height` has 2 vertices and `position` has 3",
    );
    fails(with(Attribute::new(0, "again", &three), None), "`again` needs a location of its own");
    fails(with(Attribute::new(16, "far", &three), None), "not 16");
    let indices = IndexBuffer::new(&gl, "index", &[0, 1, 3]).unwrap();
    fails(with(Attribute::new(1, "uv", &three), Some(&indices)), "index 3 is out of range");
    let program = program(&gl, FRAGMENT).unwrap();
    fails(
        array(&gl, 0, "position", &TOP_HALF).draw(&program, Primitive::Triangles, 1..4),
        "cannot use 1..4",
    );
    fails(two.write(1, &[0.0; 2]), "cannot use 1..3 of `two`");
    fails(two.write(usize::MAX, &[0.0]), "of `two`");

    fails(Texture::new(&gl, "map", [3, 3], Sampling::Smooth, &[0u8; 8]), "needs 9 pixels");
    let texture = Texture::new(&gl, "map", [3, 3], Sampling::Smooth, &[0u8; 9]).unwrap();
    fails(texture.write(0, [2, 0], [2, 1], 2, &[0; 2]), "cannot use 2..4");
    fails(texture.write(0, [0, 0], [2, 2], 0, &[]), "cannot use");
    fails(texture.write(0, [0, 0], [2, 2], 9, &[0; 4]), "needs 11 pixels");
    fails(Texture::<u8>::with_size(&gl, "map", [1 << 30, 1], Sampling::Sharp), "pixels a side");
    fails(Framebuffer::new(&gl, [800, 0], 1), "not 800x0");
    assert!(headless::context().is_err(), "a second context would take the first one's calls");
    gl.check().unwrap();
}

#[test]
fn objects_free_themselves_and_keep_what_they_need_alive() {
    let gl = headless::context().unwrap();
    let sphere = Sphere::new(4, 8).unwrap();
    let marble =
        Marble::new(&SharedMesh::new(&gl, &sphere.mesh(Topology::List)).unwrap(), &[0; 45])
            .unwrap();
    assert_eq!(gl.ledger().total(|kind, _| kind == Kind::Buffer).live, 6);
    fails(marble.set_heights(&[0; 44]), "`height` has 44 vertices");
    let names: Vec<_> = marble
        .vertex_array()
        .buffers()
        .map(|(_, id, _)| framework::glow::NativeBuffer(id.try_into().unwrap()))
        .collect();
    // SAFETY: the context is current, and the call only asks.
    let exists = |name| unsafe { framework::glow::HasContext::is_buffer(gl.raw(), name) };
    assert!(names.iter().copied().all(exists));
    drop(marble);
    assert!(!names.into_iter().any(exists));
    assert_eq!(gl.ledger().total(|_, _| true).live, 0);
}
