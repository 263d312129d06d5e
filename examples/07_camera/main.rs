//! Lesson 7: a camera is a place and two angles, from which the view matrix follows. Drag to look
//! around, and fly with W, A, S and D.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::geometry::MeshData;
use framework::gl::{Program, Sampling, State};
use framework::glm::{self, Mat4, Vec3, vec3};
use framework::include_shaders;
use framework::input::Input;
use framework::mesh::SharedMesh;

const RADIANS_PER_POINT: f32 = 0.004;

struct Pilot {
    eye: Vec3,
    /// How far it has turned to the right from looking along -Z, in radians.
    yaw: f32,
    /// How far it looks up.
    pitch: f32,
}

impl Pilot {
    fn forward(&self) -> Vec3 {
        let level = self.pitch.cos();
        vec3(level * self.yaw.sin(), self.pitch.sin(), -level * self.yaw.cos())
    }

    fn steer(&mut self, input: &Input, speed: f32) {
        self.yaw += input.drag[0] * RADIANS_PER_POINT;
        // Straight up or down, no direction would be "to the right".
        self.pitch = (self.pitch - input.drag[1] * RADIANS_PER_POINT).clamp(-1.5, 1.5);

        let right = self.forward().cross(&Vec3::y()).normalize();
        let way = self.forward() * input.axis('s', 'w') + right * input.axis('a', 'd');
        self.eye += way * speed * input.seconds;
    }

    fn view(&self) -> Mat4 {
        glm::look_at(&self.eye, &(self.eye + self.forward()), &Vec3::y())
    }
}

fn main() -> std::process::ExitCode {
    app::run_smooth("A camera that moves", |gl| {
        let cube = SharedMesh::new(gl, &MeshData::cube())?;
        let image = Image::decode(include_bytes!("../shared/crate.png"))?;
        let map = image.texture::<[u8; 4]>(gl, "map", Sampling::TRILINEAR)?;
        let program = Program::new(gl, &include_shaders!("crate.vert", "crate.frag"))?;
        let mut pilot = Pilot { eye: vec3(0.5, 0.0, 8.0), yaw: 0.2, pitch: -0.1 };

        Ok(move |frame: &Frame| {
            pilot.steer(frame.input, frame.variable("speed", 8.0, 0.0..=100.0));
            let angle = frame.variable("field_of_view", 60.0_f32, 5.0..=150.0).to_radians();

            frame.gl.clear([0.02, 0.025, 0.04]);
            frame.gl.set_state(State { depth_test: true, depth_write: true, ..State::FLAT });
            program.set("view", pilot.view())?;
            program.set("projection", glm::perspective(frame.aspect(), angle, 0.1, 200.0))?;
            program.set("map", map.bind(0))?;

            // A tunnel of crates, wound like a spring.
            for number in 0..frame.variable("crates", 240, 1..=2000) {
                let step = number as f32;
                let around = glm::rotation(0.55 * step + 0.05 * frame.time, &Vec3::z());
                let out = glm::translation(&vec3(6.0, 0.0, 4.0 - 0.36 * step));
                program.set("model", around * out)?;
                cube.draw(&program)?;
            }
            Ok(())
        })
    })
}
