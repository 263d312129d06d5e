//! What a draw call costs: 10,000 triangles of a few pixels, each with its own place, and with a
//! matrix and a texture that stay the same. Each contestant has a thread and a context of its own.

use crate::{gl_address, milliseconds, race, row, three};
use framework::Result;
use framework::gl::{self, Context};
use framework::glm::Mat4;
use framework::glow::{self, HasContext};
use std::ffi::c_void;

const DRAWS: usize = 10_000;
const SIZE: [u32; 2] = [256, 256];
const CORNERS: [[f32; 2]; 3] = [[0.0, 0.0], [0.02, 0.0], [0.0, 0.02]];
const VERSION: &str = "#version 330 core\n";
const VERTEX: &str = "in vec2 corner; uniform vec2 place; uniform mat4 view;
void main() { gl_Position = view * vec4(corner + place, 0.0, 1.0); }";
const FRAGMENT: &str = "uniform sampler2D image; out vec4 pixel;
void main() { pixel = texture(image, vec2(0.5)); }";

pub fn race_all() {
    let time = |contestant: fn(&Context) -> Result<f64>| {
        let run = move || contestant(&framework::app::headless::context()?);
        std::thread::spawn(run).join().expect("it ends").expect("it draws")
    };
    let [ours, theirs @ ..] = race(
        7,
        [
            &mut || time(|gl| ours(gl, false)),
            &mut || time(with_glium),
            &mut || time(with_three_d),
            &mut || time(|gl| ours(gl, true)),
        ],
    );
    for (against, theirs) in ["glium", "three-d", "raw calls, by hand"].into_iter().zip(theirs) {
        row("a small draw", against, [ours, theirs], "µs");
    }
}

/// Microseconds for each draw, in the fastest of some frames.
fn frames(gl: &Context, mut draw: impl FnMut([f32; 2])) -> f64 {
    let mut frame = || {
        (0..DRAWS).for_each(|n| draw([n % 100, n / 100].map(|step| step as f32 / 50.0 - 1.0)));
        gl.finish();
    };
    (0..5).map(|_| milliseconds(&mut frame)).fold(f64::MAX, f64::min) * 1000.0 / DRAWS as f64
}

fn ours(gl: &Context, is_raw: bool) -> Result<f64> {
    let _target = gl::Framebuffer::new(gl, SIZE, 1)?;
    let stage = |name, text| gl::Source::new(name, &[VERSION, text].concat());
    let program = gl::Program::new(gl, &[stage("a.vert", VERTEX), stage("a.frag", FRAGMENT)])?;
    let corners = gl::Attribute::new(0, "corner", &gl::Buffer::new(gl, "corner", &CORNERS)?);
    let triangle = gl::VertexArray::new(gl, "triangle", &[corners], None)?;
    let image = gl::Texture::new(gl, "image", [1, 1], gl::Sampling::NEAREST, &[[255u8; 4]])?;
    let draw = |place: [f32; 2]| {
        program.set("view", Mat4::identity())?;
        program.set("image", image.bind(0))?;
        program.set("place", place)?;
        triangle.draw(&program, gl::Primitive::Triangles, ..)
    };
    draw([0.0; 2])?;
    if !is_raw {
        return Ok(frames(gl, |place| draw(place).expect("it draws")));
    }
    // SAFETY: the draw above has left everything bound.
    unsafe {
        let raw = glow::Context::from_loader_function(gl_address);
        let location =
            raw.get_uniform_location(glow::NativeProgram(program.id().try_into()?), "place");
        Ok(frames(gl, |[x, y]| {
            raw.uniform_2_f32(location.as_ref(), x, y);
            raw.draw_arrays(glow::TRIANGLES, 0, 3);
        }))
    }
}

fn with_three_d(gl: &Context) -> Result<f64> {
    use three_d::*;
    let _target = gl::Framebuffer::new(gl, SIZE, 1)?;
    let context = three::context()?;
    let program = Program::from_source(&context, VERTEX, FRAGMENT)?;
    let corners = VertexBuffer::new_with_data(&context, &CORNERS.map(Vec2::from));
    let image = Texture2D::new(&context, &CpuTexture::default());
    let states = RenderStates {
        depth_test: DepthTest::Always,
        write_mask: WriteMask::COLOR,
        ..Default::default()
    };
    Ok(frames(gl, |place| {
        program.use_uniform("view", Mat4::identity());
        program.use_texture("image", &image);
        program.use_uniform("place", Vec2::from(place));
        program.use_vertex_attribute("corner", &corners);
        program.draw_arrays(states, Viewport::new_at_origo(SIZE[0], SIZE[1]), 3);
    }))
}

/// Hands glium the context that is current.
struct Current;

// SAFETY: the thread has one context, which stays current.
unsafe impl glium::backend::Backend for Current {
    fn swap_buffers(&self) -> std::result::Result<(), glium::SwapBuffersError> {
        Ok(())
    }
    unsafe fn get_proc_address(&self, name: &str) -> *const c_void {
        gl_address(name)
    }
    fn get_framebuffer_dimensions(&self) -> (u32, u32) {
        SIZE.into()
    }
    fn resize(&self, _: (u32, u32)) {}
    fn is_current(&self) -> bool {
        true
    }
    unsafe fn make_current(&self) {}
}

fn with_glium(gl: &Context) -> Result<f64> {
    use glium::{Surface, Texture2d};
    #[derive(Clone, Copy)]
    struct Vertex {
        corner: [f32; 2],
    }
    glium::implement_vertex!(Vertex, corner);
    // SAFETY: see `Current`.
    let context = unsafe {
        glium::backend::Context::new(Current, false, glium::debug::DebugCallbackBehavior::Ignore)?
    };
    let [vertex, fragment] = [VERTEX, FRAGMENT].map(|text| [VERSION, text].concat());
    let program = glium::Program::from_source(&context, &vertex, &fragment, None)?;
    let corners =
        glium::VertexBuffer::immutable(&context, &CORNERS.map(|corner| Vertex { corner }))?;
    let (image, picture) = (
        Texture2d::new(&context, vec![vec![(255u8, 255u8, 255u8, 255u8)]])?,
        Texture2d::empty(&context, SIZE[0], SIZE[1])?,
    );
    let (mut target, view) = (picture.as_surface(), <[[f32; 4]; 4]>::from(Mat4::identity()));
    let (indices, parameters) = (
        glium::index::NoIndices(glium::index::PrimitiveType::TrianglesList),
        glium::DrawParameters::default(),
    );
    Ok(frames(gl, |place| {
        let uniforms = glium::uniform! { view: view, image: &image, place: place };
        target.draw(&corners, indices, &program, &uniforms, &parameters).expect("it draws");
    }))
}
