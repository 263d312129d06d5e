//! The wrappers. Each test reads pixels or data back from a real context.

mod basics;
mod calls;
mod explain;
mod queries;
mod state;
mod targets;
mod textures;
mod uniforms;
mod vertices;

use framework::app::headless;
use framework::gl::*;
use framework::glow::{self, HasContext};

/// A triangle that covers the target, at a depth from -1 to 1. `place` runs from 0 to 1.
const COVER: &str = "out vec2 place; uniform float depth = 0.0;
void main() {
    place = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0;
    gl_Position = vec4(place * 2.0 - 1.0, depth, 1.0);
}";

#[track_caller]
fn fails<T>(result: Result<T, Error>, wanted: &str) {
    let message = result.err().expect("it should fail").to_string();
    assert!(message.contains(wanted), "{message}");
}

fn stage(ending: &str, body: &str) -> Source {
    Source::new(&format!("test.{ending}"), &format!("#version 330 core\n{body}"))
}

/// A context with a small target of floats, which is bound.
struct Bench {
    gl: Context,
    target: Framebuffer,
    nothing: VertexArray,
}

impl Bench {
    fn new(size: [u32; 2]) -> Self {
        let gl = headless::context().unwrap();
        let images = [
            Attachment::renderbuffer::<[f32; 4]>(&gl, size, 1),
            Attachment::renderbuffer::<DepthStencil>(&gl, size, 1),
        ];
        let target =
            Framebuffer::with_attachments(&gl, "bench", &images.map(Result::unwrap)).unwrap();
        gl.clear([0.0; 3]);
        Self { nothing: VertexArray::new(&gl, "nothing", &[], None).unwrap(), gl, target }
    }

    #[track_caller]
    fn program(&self, vertex: &str, fragment: &str) -> Program {
        Program::new(&self.gl, &[stage("vert", vertex), stage("frag", fragment)])
            .map_err(|error| error.to_string())
            .unwrap()
    }

    /// One that gives each pixel the value of an expression.
    #[track_caller]
    fn painter(&self, declarations: &str, value: &str) -> Program {
        self.program(COVER, &format!("in vec2 place; out vec4 pixel; {declarations}\nvoid main() {{ pixel = vec4({value}); }}"))
    }

    fn cover(&self, program: &Program) -> Result<(), Error> {
        self.nothing.draw(program, Primitive::Triangles, 0..3)
    }

    fn pixels(&self) -> Vec<[f32; 4]> {
        self.target.read_pixels(0, self.target.area()).unwrap()
    }

    fn reds(&self) -> Vec<f32> {
        self.pixels().iter().map(|pixel| pixel[0]).collect()
    }

    /// The first pixel, after covering the target.
    #[track_caller]
    fn paint(&self, program: &Program) -> [f32; 4] {
        self.target.bind();
        self.cover(program).map_err(|error| error.to_string()).unwrap();
        self.pixels()[0]
    }

    /// What an expression reads from a sampler called `image`.
    #[track_caller]
    fn sample(&self, sampler: &str, unit: TextureUnit, value: &str) -> [f32; 4] {
        let program = self.painter(&format!("uniform {sampler} image;"), value);
        program.set("image", unit).unwrap();
        self.paint(&program)
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.gl.check().unwrap();
        }
    }
}

#[track_caller]
fn near(found: f32, wanted: f32) {
    assert!((found - wanted).abs() < 0.01, "{found} is not {wanted}");
}
