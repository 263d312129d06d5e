//! Lesson 33: two queries count how much of the sun shows past a moon, which sets the glare. A
//! third times the GPU.

use framework::app::{self, Frame};
use framework::assets::Image;
use framework::camera::Orbit;
use framework::geometry::MeshData;
use framework::gl::VertexArray;
use framework::gl::{Blend, Measure, Primitive, Program, Query, Sampling, Srgb, State};
use framework::glm::{self, Mat4, Vec3, vec3};
use framework::include_shaders;
use framework::mesh::SharedMesh;
use framework::planet::Stars;
use framework::text::Painter;

fn main() -> std::process::ExitCode {
    app::run_smooth("Queries and timing", |gl| {
        let ball = SharedMesh::new(gl, &MeshData::sphere(48))?;
        let image = Image::decode(include_bytes!("../shared/moon.jpg"))?;
        let moon = image.texture::<Srgb>(gl, "moon", Sampling::WORLD_MAP)?;
        let shaders =
            include_shaders!("../shared/mesh.vert", "../shared/globe.frag", "../shared/light.glsl");
        let globe = Program::new(gl, &shaders)?;
        let flat =
            Program::new(gl, &include_shaders!("../shared/mesh.vert", "../shared/glow.frag"))?;
        let glare = Program::new(gl, &include_shaders!("../shared/screen.vert", "glare.frag"))?;
        let screen = VertexArray::new(gl, "screen", &[], None)?;
        let whole = Query::new(gl, "whole sun", Measure::SamplesPassed)?;
        let seen = Query::new(gl, "seen sun", Measure::SamplesPassed)?;
        let timer = Query::new(gl, "timer", Measure::TimeElapsed)?;
        let (mut share, mut milliseconds, mut is_waiting) = (0.0, 0.0, false);
        let (stars, mut painter) = (Stars::new(gl)?, Painter::new(gl)?);
        let mut orbit = Orbit::new(0.0, 0.0, 5.5);

        Ok(move |frame: &Frame| {
            // The answers come a frame or two late. Until they do, the last ones serve.
            if let (Some(whole), Some(seen), Some(time)) =
                (whole.result(), seen.result(), timer.result())
            {
                share = seen as f32 / whole.max(1) as f32;
                (milliseconds, is_waiting) = (time as f32 / 1e6, false);
            }
            let camera = orbit.follow(frame.input);
            frame.gl.clear([0.02, 0.025, 0.04]);
            stars.draw(frame.size, &camera)?;
            frame.gl.set_state(State::SOLID);
            let view_projection = camera.view_projection(frame.size);
            let sun = vec3(frame.variable("sun", 3.3, -8.0..=8.0), 2.0, -15.0);
            globe.set("view_projection", view_projection)?;
            globe.set("model", glm::rotation(0.05 * frame.time, &Vec3::y()))?;
            globe.set("map", moon.bind(0))?;
            globe.set("sun", vec3(sun.x, sun.y, -1.5).normalize())?;
            flat.set("view_projection", view_projection)?;
            flat.set("model", glm::translation(&sun) * Mat4::new_scaling(0.5))?;
            flat.set("glow", [1.0, 0.97, 0.9])?;
            if is_waiting {
                ball.draw(&globe)?;
                ball.draw(&flat)?;
            } else {
                timer.measure(|| ball.draw(&globe))?;
                seen.measure(|| ball.draw(&flat))?;
                // The same draw with no depth test, and no trace, counts all of the sun.
                frame.gl.set_state(State { cull: true, colour_write: [false; 4], ..State::FLAT });
                whole.measure(|| ball.draw(&flat))?;
                is_waiting = true;
            }

            frame.gl.set_state(State { blend: true, blend_func: Blend::ADD, ..State::FLAT });
            let clip = view_projection * sun.push(1.0);
            glare.set("sun", clip.xy() / clip.w)?;
            glare.set("aspect", frame.aspect())?;
            glare.set("strength", share * frame.variable("glare", 1.0, 0.0..=5.0))?;
            screen.draw(&glare, Primitive::Triangles, 0..3)?;

            if frame.switch("figures", false) {
                let text =
                    format!("{:.0}% of the sun; the moon took {milliseconds:.2} ms", 100.0 * share);
                painter.begin(frame.size, 18.0 * frame.scale)?;
                painter.text([16, 16], &text, [255; 4])?;
                painter.draw()?;
            }
            Ok(())
        })
    })
}
