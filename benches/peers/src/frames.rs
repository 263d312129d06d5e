//! A frame of 100 lit, displaced, grey spheres of 128 x 256 at 1280 x 720, against three-d.

use crate::{milliseconds, race, row, three};
use framework::Result;
use framework::camera::Camera;
use framework::geometry::{Sphere, Topology};
use framework::gl::{Context, Framebuffer};
use framework::glm::{Quat, Vec3};
use framework::mesh::{Marble, SharedMesh};
use framework::noise::{Batch, Jlkiss64, Landscape};
use framework::planet::{Body, HeightMap, Heights, Look, Palette, Renderer};
use framework::shaders::ShaderFiles;
use std::f32::consts::PI;

const SIZE: [u32; 2] = [1280, 720];
const COUNT: u64 = 100;
const RINGS: u32 = 128;
/// three-d's hand-built levels of detail have edges of about this many pixels.
const EDGE: f32 = 8.0;

pub fn race_all(gl: &Context) -> Result<()> {
    let (sphere, batch) = (Sphere::new(RINGS, 2 * RINGS)?, Batch::new(Landscape::default()));
    let (mesh, mut heights) =
        (SharedMesh::new(gl, &sphere.mesh(Topology::List))?, Heights::new(sphere));
    let (held, mut planets) = (|| gl.ledger().total(|_, _| true).held, Vec::new());
    let before = held();
    for seed in 0..COUNT {
        batch.fill(&sphere.grid(), [(seed, heights.samples_mut())]);
        heights.finish();
        planets.push((Marble::new(&mesh, heights.samples())?, HeightMap::new(gl, &heights)?));
    }
    let our_bytes = (held() - before) / planets.len();

    let context = three::context()?;
    let their_mesh = |seed, rings| {
        let sphere = Sphere::new(rings, 2 * rings).expect("within the limits");
        three::mesh(
            &context,
            &three::unit_sphere(sphere),
            &batch.heights(&sphere.grid(), &[seed])[0],
        )
    };
    let (before, _one) = (three::buffer_bytes(&context), their_mesh(0, RINGS));
    let bytes = [our_bytes, three::buffer_bytes(&context) - before];
    row(
        "GPU bytes a vertex, for each further marble",
        "three-d",
        bytes.map(|bytes| bytes as f64 / sphere.vertex_count() as f64),
        "B",
    );

    let camera = Camera { field_of_view: PI / 4.0, ..Camera::orbit(0.0, 0.0, 0.0) };
    let (mut renderer, target) =
        (Renderer::new(gl, &ShaderFiles::default())?, Framebuffer::new(gl, SIZE, 1)?);
    let (stage, palette) = (
        three::Stage::new(&context, SIZE, camera.field_of_view),
        Palette::named("grey").ok_or("no grey")?,
    );

    for (name, depths) in [("far", [8.0, 60.0]), ("near", [4.0, 20.0])] {
        let centres = scatter(&camera, depths);
        let bodies = planets.iter().zip(&centres).map(|((marble, heights), &centre)| Body {
            marble,
            heights,
            palette,
            seed: 0,
            centre,
            radius: 1.0,
            rotation: Quat::identity(),
        });
        let bodies: Vec<_> = bodies.collect();
        let mut draw_ours = |full_detail| {
            target.bind();
            let look = Look { relief: three::RELIEF, full_detail, ..Look::default() };
            renderer.draw(SIZE, &camera, &look, &bodies).expect("it draws")
        };

        let rings = |centre: &Vec3, edge: f32| {
            ((PI * camera.focal_length(SIZE) / -centre.z / edge) as u32).clamp(4, RINGS)
        };
        let objects = |tuned: bool, edge: f32| -> Vec<_> {
            let object = |(seed, centre): (u64, &Vec3)| {
                let mut mesh = their_mesh(seed, rings(centre, edge));
                mesh.set_transformation(three_d::Mat4::from_translation(three_d::vec3(
                    centre.x, centre.y, centre.z,
                )));
                three_d::Gm::new(mesh, three::material(&context, tuned))
            };
            (0..).zip(&centres).map(object).collect()
        };
        let (plain, full, tuned) = (objects(false, 0.0), objects(true, 0.0), objects(true, EDGE));
        let [(_, ours_full), (triangles, ours)] =
            [true, false].map(|full_detail| (draw_ours(full_detail), target.read()));
        let [theirs_full, theirs] = [&full, &tuned].map(|objects| {
            stage.draw(objects);
            stage.read()
        });
        let their_triangles: u32 = centres
            .iter()
            .map(|centre| rings(centre, EDGE))
            .map(|rings| 4 * rings * (rings - 1))
            .sum();

        let finished = |draw: &mut dyn FnMut()| {
            milliseconds(|| {
                draw();
                gl.finish();
            })
        };
        let [our_time, plain_time, tuned_time] = race(
            9,
            [
                &mut || finished(&mut || _ = draw_ours(false)),
                &mut || finished(&mut || stage.draw(&plain)),
                &mut || finished(&mut || stage.draw(&tuned)),
            ],
        );
        let work =
            format!("{name} frame, {triangles} triangles, {:.1} dB", likeness(&ours, &ours_full));
        row(&work, "three-d as its users write it, every triangle", [our_time, plain_time], "ms");
        let against = format!(
            "three-d tuned, {their_triangles} triangles, {:.1} dB",
            likeness(&theirs, &theirs_full)
        );
        row(&work, &against, [our_time, tuned_time], "ms");
    }
    Ok(())
}

/// Centres spread evenly over the picture and over a range of depths.
fn scatter(camera: &Camera, [near, far]: [f32; 2]) -> Vec<Vec3> {
    let mut random = Jlkiss64::new(1);
    let centre = |_| {
        let ray = camera.ray(SIZE, SIZE.map(|side| random.between(0.0, side as f32)));
        ray / -ray.z * random.between(near, far)
    };
    (0..COUNT).map(centre).collect()
}

/// The peak signal-to-noise ratio, in decibels.
fn likeness(one: &[u8], other: &[u8]) -> f64 {
    let error: f64 = one.iter().zip(other).map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2)).sum();
    10.0 * (255.0 * 255.0 * one.len() as f64 / error).log10()
}
