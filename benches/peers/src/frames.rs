//! A frame of 100 lit, displaced, grey spheres of 128 x 256 at 1280 x 720, against three-d.

use crate::{milliseconds, race, row, three};
use framework::Result;
use framework::camera::Camera;
use framework::geometry::Sphere;
use framework::gl::{Context, Framebuffer};
use framework::glm::Vec3;
use framework::noise::{Batch, Jlkiss64, Landscape};
use framework::planet::{Plan, Planets, Renderer, Scene, Stars};
use framework::world::{Landform, Palette, Sea, Spec};
use std::f32::consts::PI;
use std::time::Duration;

const SIZE: [u32; 2] = [1280, 720];
const COUNT: u64 = 100;
const RINGS: u32 = 128;
/// The lengths of edge, in pixels, to try for three-d's hand-built levels of detail.
const EDGES: [f32; 9] = [8.0, 7.5, 7.0, 6.5, 6.0, 5.5, 5.0, 4.5, 4.0];

pub fn race_all(gl: &Context) -> Result<()> {
    let (sphere, batch) = (Sphere::new(RINGS, 2 * RINGS)?, Batch::new(Landscape::default()));
    let (relief, palette) = (Some(three::RELIEF), Palette::named("grey"));
    let spec = |seed| Spec {
        landscape: batch.landscape,
        relief,
        sea: Sea::Off,
        palette,
        landform: Landform::Noise,
        ..Spec::new(seed)
    };
    let (plan, mut planets) =
        (Plan { sphere, ..Plan::new((0..COUNT).map(spec).collect()) }, Planets::new(gl));
    while planets.follow(plan.clone(), Duration::MAX, Duration::MAX)?.is_pending() {}
    let our_bytes = gl.ledger().total(|_, label| label == "height").held / COUNT as usize;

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
    let (mut renderer, stars, target) =
        (Renderer::new(gl)?, Stars::new(gl)?, Framebuffer::new(gl, SIZE, 1)?);
    let stage = three::Stage::new(&context, SIZE, camera.field_of_view);

    for (name, depths) in [("far", [8.0, 60.0]), ("near", [4.0, 20.0])] {
        let centres = scatter(&camera, depths);
        let bodies: Vec<_> =
            planets.iter().map(|(index, planet)| planet.at(centres[index], 1.0)).collect();
        let mut scene =
            Scene::new(SIZE, &Camera { distance: 1.0, ..camera }, Vec3::new(-0.64, 0.42, 0.64));
        scene.view = camera.view();
        scene.projection = camera.projection(SIZE, scene.near_plane_for(&bodies));
        let mut draw_ours = |full_detail: bool| {
            // three-d has used the context meanwhile.
            gl.forget_state();
            target.bind();
            gl.clear([0.008, 0.01, 0.02]);
            stars.draw(SIZE, &camera).expect("it draws");
            renderer.look.lod = !full_detail;
            renderer.draw(&scene, &bodies).expect("it draws")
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
        let [(_, in_full), (triangles, picture)] =
            [true, false].map(|full_detail| (draw_ours(full_detail), target.read()));
        let our_likeness = likeness(&picture, &in_full);

        let picture_of = |objects: &[_]| {
            stage.draw(objects);
            stage.read()
        };
        let (plain, in_full) = (objects(false, 0.0), picture_of(&objects(true, 0.0)));
        let tuned = |edge: f32| {
            let objects = objects(true, edge);
            let triangles: u32 = centres
                .iter()
                .map(|centre| rings(centre, edge))
                .map(|rings| 4 * rings * (rings - 1))
                .sum();
            let likeness = likeness(&picture_of(&objects), &in_full);
            (
                objects,
                likeness,
                format!(
                    "three-d tuned, {edge}-pixel edges, {triangles} triangles, {likeness:.1} dB"
                ),
            )
        };
        // The finest of its meshes that is still no closer to its full picture than ours is.
        let matched =
            EDGES.into_iter().map(tuned).take_while(|tuned| tuned.1 <= our_likeness).last();
        let (matched, coarse) =
            (matched.ok_or("three-d's coarsest levels look better than ours")?, tuned(EDGES[0]));

        let finished = |draw: &mut dyn FnMut()| {
            milliseconds(|| {
                draw();
                gl.finish();
            })
        };
        let [ours, theirs @ ..] = race(
            15,
            [
                &mut || finished(&mut || _ = draw_ours(false)),
                &mut || finished(&mut || stage.draw(&plain)),
                &mut || finished(&mut || stage.draw(&matched.0)),
                &mut || finished(&mut || stage.draw(&coarse.0)),
            ],
        );
        let work = format!("{name} frame, {triangles} triangles, {our_likeness:.1} dB");
        for (against, theirs) in
            ["three-d as its users write it, every triangle", &matched.2, &coarse.2]
                .into_iter()
                .zip(theirs)
        {
            row(&work, against, [ours, theirs], "ms");
        }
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
