//! Lesson 31: the same probe with one sample to a pixel, and with several. The pixels are enlarged,
//! to show their edges.

use framework::app::{self, Frame};
use framework::assets::Model;
use framework::camera::Orbit;
use framework::gl::{Attachment, Blit, Context, Depth, Filter, Framebuffer, Program, Rect, State};
use framework::glm::{self, Vec3};
use framework::mesh::SharedMesh;
use framework::{Result, include_shaders};

/// Colours and depths, with as many of these samples as the driver allows.
fn canvas(gl: &Context, samples: u32) -> Result<Framebuffer> {
    let colours = Attachment::renderbuffer::<[u8; 4]>(gl, [1, 1], samples)?;
    let depths = Attachment::renderbuffer::<Depth>(gl, [1, 1], samples)?;
    Ok(Framebuffer::with_attachments(gl, "canvas", &[colours, depths])?)
}

fn main() -> std::process::ExitCode {
    app::run("Multisampling", |gl| {
        let model = Model::decode(include_bytes!("../shared/probe.glb"))?;
        let probe = SharedMesh::new(gl, &model.merged())?;
        let shaders =
            include_shaders!("../shared/mesh.vert", "../shared/solid.frag", "../shared/light.glsl");
        let solid = Program::new(gl, &shaders)?;
        let mut samples = 4;
        let (single, mut multiple) = (canvas(gl, 1)?, canvas(gl, samples)?);
        let resolved = canvas(gl, 1)?;
        let mut orbit = Orbit::new(50.0, 25.0, 10.0);

        Ok(move |frame: &Frame| {
            let wanted = frame.variable("samples", 4, 1..=16);
            if wanted != samples {
                (multiple, samples) = (canvas(frame.gl, wanted)?, wanted);
            }
            let zoom = frame.variable("zoom", 3, 1..=16);
            let small = [frame.size[0].div_ceil(2 * zoom), frame.size[1].div_ceil(zoom)];
            let camera = orbit.follow(frame.input);
            solid.set("view_projection", camera.view_projection(small))?;
            solid.set("eye", camera.eye())?;
            solid.set("model", glm::rotation(0.3 + 0.03 * frame.time, &Vec3::z()))?;
            for framebuffer in [&single, &multiple] {
                framebuffer.resize(small)?;
                framebuffer.bind();
                frame.gl.clear([0.04, 0.05, 0.09]);
                frame.gl.set_state(State::SOLID);
                probe.draw(&solid)?;
            }

            // Copying to one sample a pixel averages the samples. Only then can it be enlarged.
            let colours = Blit::Colour(0, Filter::Nearest);
            resolved.resize(small)?;
            multiple.blit(multiple.area(), &resolved, resolved.area(), colours)?;
            let size = small.map(|side| side * zoom);
            for (source, left) in [(&single, 0), (&resolved, size[0] as i32)] {
                source.blit(
                    source.area(),
                    frame.target,
                    Rect { corner: [left, 0], size },
                    colours,
                )?;
            }
            Ok(())
        })
    })
}
