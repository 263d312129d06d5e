//! Lesson 32: a vertex shader moves the stars of a galaxy, and writes them back into a buffer. They
//! never return to the CPU.

use framework::app::{self, Frame};
use framework::camera::Orbit;
use framework::gl::{Attribute, Blend, Buffer, Context, Primitive, Program, State, VertexArray};
use framework::glm::{Vec3, vec3};
use framework::noise::Jlkiss64;
use framework::{Result, gpu_struct, include_shaders};
use std::f32::consts::PI;
use std::rc::Rc;

const STARS: usize = 60_000;

gpu_struct! {
    struct Star {
        position: Vec3,
        velocity: Vec3,
    }
}

/// The stars at one moment.
struct Galaxy {
    stars: Rc<Buffer<Star>>,
    vertex_array: VertexArray,
}

impl Galaxy {
    fn new(gl: &Context) -> Result<Self> {
        let mut random = Jlkiss64::new(1);
        let stars = Vec::from_iter((0..STARS).map(|number| star(number % 2, &mut random)));
        let stars = Buffer::new(gl, "stars", &stars)?;
        let inputs = [
            Attribute::field(0, "position", &stars, |star| &star.position),
            Attribute::field(1, "velocity", &stars, |star| &star.velocity),
        ];
        Ok(Self { stars, vertex_array: VertexArray::new(gl, "galaxy", &inputs, None)? })
    }
}

/// A star near one of two spiral arms, at the speed that keeps it on a circle.
fn star(arm: usize, random: &mut Jlkiss64) -> Star {
    let radius = 0.05 + 3.4 * random.between(0.0, 1.0).powf(1.6);
    let angle =
        PI * arm as f32 - 3.2 * (radius + 0.3).ln() + 1.5 * random.between(-1.0, 1.0).powi(3);
    let scatter = Vec3::from_fn(|_, _| random.between(-0.1, 0.1) + random.between(-0.1, 0.1));
    let position = vec3(angle.sin(), 0.0, angle.cos()) * radius + scatter;
    Star { position, velocity: Vec3::y().cross(&position) / (position.norm_squared() + 0.1).sqrt() }
}

fn main() -> std::process::ExitCode {
    app::run("Transform feedback", |gl| {
        let (mut now, mut next) = (Galaxy::new(gl)?, Galaxy::new(gl)?);
        let outputs = ["next_position", "next_velocity"];
        let physics = Program::capturing(gl, &include_shaders!("step.vert"), &outputs)?;
        let points = Program::new(gl, &include_shaders!("star.vert", "star.frag"))?;
        let mut orbit = Orbit::new(0.0, 35.0, 8.5);

        Ok(move |frame: &Frame| {
            // A long step would fling the inner stars away, so a slow frame slows the galaxy.
            let seconds = frame.input.seconds.min(0.05);
            physics.set("seconds", seconds * frame.variable("speed", 0.3, 0.0..=5.0))?;
            physics.set("gravity", frame.variable("gravity", 1.0, 0.0..=5.0))?;
            now.vertex_array.capture(&physics, Primitive::Points, .., &next.stars)?;
            std::mem::swap(&mut now, &mut next);

            frame.gl.clear([0.01, 0.01, 0.03]);
            frame.gl.set_state(State {
                blend: true,
                blend_func: Blend::ADD,
                program_point_size: true,
                ..State::FLAT
            });
            points.set("view_projection", orbit.follow(frame.input).view_projection(frame.size))?;
            points.set("size", frame.variable("size", 1.0, 0.1..=5.0) * frame.size[1] as f32)?;
            now.vertex_array.draw(&points, Primitive::Points, ..)?;
            Ok(())
        })
    })
}
