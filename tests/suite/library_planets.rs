//! Planets in a program of one's own.

use crate::harness::*;
use framework::app::headless;
use framework::camera::Camera;
use framework::export::{Export, HeightFormat, Product, Request};
use framework::geometry::{Grid, Sphere};
use framework::gl::{Context, Depth, Framebuffer, Rect};
use framework::glm::{self, Vec3, vec3};
use framework::noise::Sample;
use framework::planet::{Body, Plan, Planet, Planets, Renderer, Scene, View};
use framework::world::{Heights, Palette, Sea, Spec};
use std::time::Duration;

const SIZE: [u32; 2] = [128, 64];

fn stage() -> (Context, Framebuffer, Renderer, Scene) {
    let gl = headless::context().unwrap();
    let (target, renderer) = (Framebuffer::new(&gl, SIZE, 1).unwrap(), Renderer::new(&gl).unwrap());
    gl.clear([0.0, 1.0, 0.0]);
    (gl, target, renderer, Scene::new(SIZE, &Camera::orbit(0.0, 0.0, 6.0), Vec3::z()))
}

fn small(gl: &Context, spec: Spec) -> Planet {
    let heights = Heights::of(&spec, Sphere::new(32, 64).unwrap()).unwrap();
    Planet::with_heights(gl, spec, &heights).unwrap()
}

fn pixel<P: framework::gl::Pixel>(target: &Framebuffer, x: i32) -> P {
    target.read_pixels(0, Rect { corner: [x, 32], size: [1, 1] }).unwrap()[0]
}

#[track_caller]
fn fails<T>(result: framework::Result<T>, wanted: &str) {
    let message = result.err().expect("it should fail").to_string();
    assert!(message.contains(wanted), "{message}");
}

#[test]
fn the_caller_owns_the_background_the_projection_and_the_sun() {
    let (gl, target, mut renderer, scene) = stage();
    let planet =
        small(&gl, Spec { relief: Some(0.0), palette: Palette::named("moon"), ..Spec::new(1) });
    let projection = glm::perspective(2.0, 0.5, 4.0, 8.0);
    renderer
        .draw(
            &Scene { projection, sun: vec3(-9.0, 0.0, 0.0), ..scene },
            &[planet.at(Vec3::zeros(), 1.0)],
        )
        .unwrap();
    assert_eq!(pixel::<[u8; 3]>(&target, 0), [0, 255, 0]);
    assert!(pixel::<[u8; 3]>(&target, 50)[0] > 2 * pixel::<[u8; 3]>(&target, 78)[0]);
    // Its nearest point is 5 away, where this projection gives a depth of 0.4.
    assert!((pixel::<Depth>(&target, 64).0 - 0.4).abs() < 0.01);
}

#[test]
fn two_palettes_of_one_name_each_keep_their_colours() {
    let (gl, target, mut renderer, scene) = stage();
    let plain = |elevation| Palette { name: "mine", elevation, ..*Palette::named("grey").unwrap() };
    let [red, blue] = [&[(0.0, 0xFF0000FF)], &[(0.0, 0x0000FFFF)]].map(|ramp| {
        small(&gl, Spec { palette: Some(Box::leak(Box::new(plain(ramp)))), ..Spec::new(1) })
    });
    renderer.look.view = View::Unlit;
    renderer.draw(&scene, &[red.at(-1.5 * Vec3::x(), 1.0), blue.at(1.5 * Vec3::x(), 1.0)]).unwrap();
    assert_eq!([34, 94].map(|x| pixel::<[u8; 3]>(&target, x)), [[255, 0, 0], [0, 0, 255]]);
}

#[test]
fn mistakes_are_errors() {
    let (gl, _target, mut renderer, scene) = stage();
    let (sphere, mut planet) = (Sphere::new(2, 3).unwrap(), small(&gl, Spec::new(1)));
    fails(Heights::new(sphere, &[0.0; 11]), "12 vertices, and was given 11 heights");
    fails(Heights::new(sphere, &[1.01; 12]), "height 0 is 1.01");
    fails(Heights::new(sphere, &[f32::NAN; 12]), "height 0 is NaN");
    fails(
        planet.set_heights(&Heights::new(sphere, &[0.0; 12]).unwrap()),
        "has 32 x 64 rings and segments, and the heights are for 2 x 3",
    );
    assert_eq!([1.01, -1.01].map(u16::from_height), [u16::MAX, 0]);

    fails(Planet::new(&gl, Spec { relief: Some(2.0), ..Spec::new(1) }), "relief must be 0 to 0.5");
    fails(Planet::new(&gl, Spec { sea: Sea::Level(f32::NAN), ..Spec::new(1) }), "the sea must be");
    fails(Spec::new(1).with_palette("mon"), "moon");
    let mut wild = Spec::new(1);
    wild.landscape.fractal.frequency = f64::NAN;
    fails(Planet::new(&gl, wild), "frequency must be 0.01 to 64");
    fails(
        Export::start(&gl, Request::new(Spec::new(1), Product::Colour, "a.glb")),
        "must end in .png",
    );
    fails(renderer.draw(&Scene { sun: Vec3::zeros(), ..scene }, &[]), "the sun needs a direction");
    fails(
        renderer
            .draw(&Scene { projection: glm::ortho(-1.0, 1.0, -1.0, 1.0, 0.0, 9.0), ..scene }, &[]),
        "perspective",
    );
    fails(renderer.draw(&scene, &[planet.at(Vec3::zeros(), 0.0)]), "body 0 needs a radius");
    fails(
        Export::start(
            &gl,
            Request { width: 7, ..Request::new(Spec::new(1), Product::Colour, "a.png") },
        ),
        "even number",
    );
}

#[test]
fn a_planet_takes_at_most_8_calls_a_frame_with_its_air() {
    let (gl, _target, mut renderer, scene) = stage();
    // Neighbours in depth differ in their palette, and in their program.
    let kinds = ["earth", "rock", "lava", "grey"]
        .map(|name| small(&gl, Spec { palette: Palette::named(name), ..Spec::new(1) }));
    let mut calls = |count: usize| {
        let body = |number: usize| {
            let angle = 2.4 * number as f32;
            kinds[number % 4].at(vec3(angle.cos(), angle.sin(), -0.01 * number as f32), 0.5)
        };
        let bodies: Vec<Body> = (0..count).map(body).collect();
        renderer.draw(&scene, &bodies).unwrap();
        gl.start_log();
        renderer.draw(&scene, &bodies).unwrap();
        let log = gl.take_log();
        assert_eq!(log.iter().filter(|call| call.starts_with("glDrawArraysInstanced")).count(), 1);
        (log.len(), log.iter().filter(|call| call.starts_with("glDrawElements")).count())
    };
    let ((few_calls, few), (many_calls, many)) = (calls(8), calls(108));
    assert!(
        many > few + 90 && many_calls - few_calls <= 8 * (many - few),
        "{many_calls} for {many}"
    );
}

#[test]
fn a_new_mesh_arrives_over_several_frames_while_the_old_planets_stay() {
    let gl = headless::context().unwrap();
    let mut planets = Planets::new(&gl);
    let mut follow = |rings: u32, expected: usize| {
        let plan = Plan {
            sphere: Sphere::new(rings, 2 * rings).unwrap(),
            ..Plan::new(vec![Spec::new(1), Spec::new(2)])
        };
        let (uploaded, mut largest) =
            (|| gl.ledger().total(|_, label| !["height", "markings"].contains(&label)).uploaded, 0);
        loop {
            let before = uploaded();
            let is_done = planets
                .follow(plan.clone(), Duration::ZERO, Duration::from_secs(1))
                .unwrap()
                .is_ready();
            largest = largest.max(uploaded() - before);
            assert!(planets.iter().count() >= expected);
            if is_done {
                return (largest, uploaded());
            }
        }
    };
    follow(8, 0);
    let (largest, total) = follow(512, 2);
    assert!(largest < 1 << 20 && total > 30 << 20, "{largest} of {total}");
}

#[test]
fn a_spec_gives_the_heights_and_the_glb_that_the_demo_exports() {
    let (gl, folder, spec) = (headless::context().unwrap(), Folder::new(), Spec::new(7));
    folder.run("count 1; pin 1 7; export height demo.r16 64; export colour demo.png 64");
    for (product, name) in [
        (Product::Height(HeightFormat::Raw), "a.r16"),
        (Product::Colour, "a.png"),
        (Product::Mesh, "a.glb"),
    ] {
        let request =
            Request { width: 64, ..Request::new(spec.clone(), product, folder.path(name)) };
        assert!(Export::start(&gl, request).unwrap().wait().unwrap().starts_with("wrote"));
    }
    let heights: Vec<u16> = spec.heights(&Grid::map(64, 0..32));
    assert!(
        folder.read("demo.r16") == bytemuck::cast_slice::<_, u8>(&heights)
            && folder.read("a.r16") == folder.read("demo.r16")
    );
    assert!(folder.open("a.png") == folder.open("demo.png"));
    assert_eq!(
        framework::assets::Model::open(folder.path("a.glb")).unwrap().parts[0].name,
        "marble 7"
    );

    folder.write("mine.glb", "mine");
    fails(
        Export::start(&gl, Request::new(spec, Product::Mesh, folder.path("mine.glb"))),
        "so it stays",
    );
}
