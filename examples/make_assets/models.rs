//! A space probe and a base on a small moon, put together from simple shapes.

use crate::glb::Part;
use crate::{noise, paint};
use framework::geometry::MeshData;
use framework::glm::{self, Mat4, Vec3, smoothstep, vec2, vec3};
use framework::noise::Jlkiss64;
use std::f32::consts::{PI, TAU};

impl Part {
    fn new(name: &'static str, colour: [f32; 3], metallic: f32, roughness: f32) -> Self {
        Self {
            name,
            mesh: MeshData::default(),
            places: vec![Mat4::identity()],
            colour,
            metallic,
            roughness,
            map: None,
        }
    }

    fn add(&mut self, shape: &MeshData, transform: Mat4) {
        self.mesh.add(shape, transform, [1.0; 3]);
    }

    fn rod(&mut self, from: [f32; 3], to: [f32; 3], radius: f32) {
        let (from, along) = (Vec3::from(from), Vec3::from(to) - Vec3::from(from));
        let turn = glm::quat_to_mat4(&glm::quat_rotation(&Vec3::y(), &along));
        let outline = [[0.0, along.norm()], [radius, along.norm()], [radius, 0.0], [0.0, 0.0]];
        self.add(
            &lathe(if radius < 0.1 { 8 } else { 24 }, &outline),
            glm::translation(&from) * turn,
        );
    }
}

fn at(centre: [f32; 3], size: [f32; 3]) -> Mat4 {
    glm::translation(&centre.into()) * glm::scaling(&size.into())
}

/// Turns an outline of radii and heights, from the top down, around the Y axis. Its corners stay sharp.
fn lathe(sides: u16, outline: &[[f32; 2]]) -> MeshData {
    let mut mesh = MeshData::default();
    for &[upper, lower] in outline.array_windows() {
        curve(&mut mesh, [sides, 1], |v| {
            [0, 1].map(|axis| glm::lerp_scalar(upper[axis], lower[axis], v))
        });
    }
    mesh
}

/// Adds a smooth outline that is turned likewise.
fn curve(mesh: &mut MeshData, steps: [u16; 2], outline: impl Fn(f32) -> [f32; 2]) {
    mesh.add_sheet(steps, |u, v| {
        let ((x, z), [radius, y]) = ((TAU * u.fract()).sin_cos(), outline(v));
        let down = glm::Vec2::from(outline(v + 0.01)) - glm::Vec2::from(outline(v - 0.01));
        (vec3(x * radius, y, z * radius), vec3(-x * down.y, down.x, -z * down.y).normalize())
    });
}

/// A bowl of radius 1 that opens upwards, with a horn on three struts.
fn dish(bowl: &mut Part, struts: &mut Part, place: Mat4) {
    let mut shell = MeshData::default();
    curve(&mut shell, [40, 6], |v| [v, 0.3 * v * v]);
    curve(&mut shell, [40, 6], |v| [1.0 - v, 0.33 * (1.0 - v).powi(2) - 0.04]);
    bowl.add(&shell, place);
    bowl.add(&MeshData::torus(0.025, 40, 6), place * at([0.0, 0.29, 0.0], [1.02; 3]));
    let mut horn = Part::new("", [1.0; 3], 0.0, 0.0);
    for (x, z) in [0.0, TAU / 3.0, -TAU / 3.0].map(f32::sin_cos) {
        horn.rod([0.8 * x, 0.19, 0.8 * z], [0.0, 0.85, 0.0], 0.018);
    }
    horn.rod([0.0, 0.74, 0.0], [0.0, 0.92, 0.0], 0.08);
    struts.add(&horn.mesh, place);
}

/// It reaches about 2.6 to each side.
pub fn probe() -> Vec<Part> {
    let (cube, ball) = (MeshData::cube(), MeshData::sphere(12));
    let mut body = Part::new("body", [0.85, 0.5, 0.1], 1.0, 0.35);
    let mut antenna = Part::new("antenna", [0.8, 0.8, 0.78], 0.0, 0.6);
    let mut frame = Part::new("frame", [0.3, 0.32, 0.36], 1.0, 0.45);
    let mut tanks = Part::new("tanks", [0.65, 0.08, 0.04], 0.0, 0.25);
    let mut wing = Part::new("wing", [0.1, 0.24, 0.8], 0.0, 0.2);

    body.add(
        &lathe(
            32,
            &[[0.0, 0.4], [0.36, 0.4], [0.48, 0.28], [0.48, -0.42], [0.3, -0.58], [0.0, -0.58]],
        ),
        Mat4::identity(),
    );
    dish(&mut antenna, &mut frame, at([0.0, 0.46, 0.0], [0.82; 3]));
    let mut nozzle = MeshData::default();
    curve(&mut nozzle, [24, 5], |v| [0.1 + 0.22 * (v * 1.3).sin(), -0.58 - 0.45 * v]);
    curve(&mut nozzle, [24, 1], |v| [0.31 * (1.0 - v), -1.03 + 0.3 * v]);
    frame.add(&nozzle, Mat4::identity());
    for y in [0.26, -0.4] {
        frame.add(&MeshData::torus(0.05, 32, 6), at([0.0, y, 0.0], [0.51; 3]));
    }
    for (x, z) in [0.6, -0.6, PI + 0.6, PI - 0.6].map(f32::sin_cos) {
        tanks.add(&ball, at([0.52 * x, -0.1, 0.52 * z], [0.15, 0.23, 0.15]));
    }
    frame.rod([-2.55, 0.0, -0.04], [2.55, 0.0, -0.04], 0.025);
    frame.rod([0.0, -0.1, 0.4], [0.0, -0.45, 1.35], 0.018);
    antenna.add(&cube, at([0.0, -0.47, 1.38], [0.08; 3]));

    wing.add(&cube, at([0.0; 3], [0.28, 0.5, 0.012]));
    let hinge = |x: f32| glm::translation(&vec3(x, 0.0, 0.0)) * glm::rotation(-0.45, &Vec3::x());
    wing.places = [-2.3, -1.7, -1.1, 1.1, 1.7, 2.3].map(hinge).into();
    wing.map = Some(paint([128, 256], |u, v| {
        let from_gap = vec2(4.0 * u, 8.0 * v).map(|cell| 0.5 - (cell.fract() - 0.5).abs()).min();
        Vec3::repeat(1.0 - 0.5 * smoothstep(0.03, 0.07, from_gap))
    }));
    vec![body, antenna, frame, tanks, wing]
}

/// Its buildings stand around an open square at the origin, within 5 of it, on ground at y = 0.
pub fn base() -> Vec<Part> {
    let (cube, ball) = (MeshData::cube(), MeshData::sphere(14));
    let mut white = Part::new("hulls", [0.75, 0.76, 0.78], 0.0, 0.5);
    let mut steel = Part::new("girders", [0.22, 0.24, 0.28], 1.0, 0.5);
    let mut orange = Part::new("cargo", [0.8, 0.22, 0.04], 0.0, 0.6);
    let mut blue = Part::new("glass", [0.04, 0.16, 0.45], 0.0, 0.2);

    let mut dome = MeshData::default();
    curve(&mut dome, [36, 10], |v| [(v * PI / 2.0).sin(), (v * PI / 2.0).cos()]);
    for (x, z, radius) in [(-2.5, -1.9, 1.25), (0.1, -3.2, 0.85)] {
        white.add(&dome, at([x, 0.2, z], [radius; 3]));
        steel.rod([x, -0.1, z], [x, 0.22, z], 1.05 * radius);
        blue.add(
            &MeshData::torus(0.09, 36, 8),
            at([x, 0.2 + 0.45 * radius, z], [0.93 * radius; 3]),
        );
    }
    white.rod([-2.5, 0.3, -1.9], [0.1, 0.3, -3.2], 0.3);
    white.rod([-2.5, 0.25, -1.9], [-1.5, 0.25, -0.75], 0.36);
    orange.rod([-1.6, 0.25, -0.865], [-1.48, 0.25, -0.727], 0.27);

    let pad = glm::translation(&vec3(2.7, 0.0, -1.5));
    let mut hull = MeshData::default();
    curve(&mut hull, [28, 14], |v| [0.4 * (2.45 * v).sin(), 2.9 - 2.35 * v]);
    white.add(&hull, pad);
    steel.add(&lathe(20, &[[0.26, 0.56], [0.14, 0.5], [0.24, 0.25], [0.0, 0.25]]), pad);
    steel.add(&lathe(36, &[[0.0, 0.07], [1.0, 0.07], [1.1, -0.05]]), pad);
    blue.add(&ball, pad * at([0.0, 1.95, 0.27], [0.14, 0.14, 0.1]));
    for fin in 0..4 {
        let turn = glm::rotation(0.7 + PI / 2.0 * fin as f32, &Vec3::y());
        let lean = glm::translation(&vec3(0.47, 0.58, 0.0)) * glm::rotation(0.42, &Vec3::z());
        orange.add(&cube, pad * turn * lean * at([0.0; 3], [0.13, 0.55, 0.025]));
    }

    for (x, y, z, turn) in [
        (2.0, 0.25, 1.5, 0.2),
        (2.62, 0.25, 1.3, -0.1),
        (2.3, 0.75, 1.42, 0.6),
        (1.2, 0.25, 2.2, 0.9),
    ] {
        let place = glm::translation(&vec3(x, y, z)) * glm::rotation(turn, &Vec3::y());
        orange.add(&cube, place * at([0.0; 3], [0.24, 0.25, 0.24]));
        for side in [-0.14, 0.14] {
            steel.add(&cube, place * at([side, 0.0, 0.0], [0.025, 0.26, 0.255]));
        }
    }
    for (x, z) in [(-3.3, 0.7), (-2.5, 1.4)] {
        white.add(&ball, at([x, 0.75, z], [0.42; 3]));
        orange.add(&MeshData::torus(0.08, 28, 6), at([x, 0.75, z], [0.47; 3]));
        for (east, south) in [0.5, 2.07, 3.64, 5.21].map(f32::sin_cos) {
            steel.rod(
                [x + 0.48 * east, -0.05, z + 0.48 * south],
                [x + 0.42 * east, 0.75, z + 0.42 * south],
                0.03,
            );
        }
    }
    steel.rod([4.1, -0.1, 0.3], [4.1, 1.3, 0.3], 0.06);
    dish(
        &mut white,
        &mut steel,
        at([4.1, 1.33, 0.3], [0.62; 3]) * glm::rotation(0.8, &vec3(0.6, 0.0, 1.0)),
    );
    // A ring on posts, in the middle of the square.
    for post in 0..9 {
        let (x, z) = (TAU * post as f32 / 9.0).sin_cos();
        white.rod([0.8 * x, -0.05, 0.8 * z], [0.8 * x, 0.8, 0.8 * z], 0.045);
    }
    orange.add(&MeshData::torus(0.08, 40, 8), at([0.0, 0.82, 0.0], [0.87; 3]));
    vec![ground(), white, steel, orange, blue]
}

/// It is level in the middle, and curves away to a hilly horizon.
fn ground() -> Part {
    let (mut ground, hills) =
        (Part::new("ground", [0.36, 0.33, 0.31], 0.0, 1.0), noise(5, 0.22, 3));
    let height = |x: f32, z: f32| {
        let out = (x.hypot(z) - 4.5).max(0.0);
        (0.05 + 1.1 * smoothstep(0.0, 5.0, out)) * hills(vec3(x, 0.0, z)) - 0.035 * out * out
    };
    ground.mesh.add_sheet([112, 44], |u, v| {
        let ((x, z), radius) = ((TAU * u.fract()).sin_cos(), 14.0 * v);
        let (x, z) = (x * radius, z * radius);
        let normal = vec3(
            height(x - 0.1, z) - height(x + 0.1, z),
            0.2,
            height(x, z - 0.1) - height(x, z + 0.1),
        );
        (vec3(x, height(x, z), z), normal.normalize())
    });
    let (mut random, rock) = (Jlkiss64::new(2), MeshData::sphere(4));
    for _ in 0..70 {
        let ((x, z), radius) = (random.between(0.0, TAU).sin_cos(), random.between(3.4, 8.0));
        let (x, z, size) = (x * radius, z * radius, 0.05 + 0.2 * random.between(0.0, 1.0).powi(4));
        let turn = glm::rotation(random.between(0.0, TAU), &vec3(x, 2.0, z));
        ground.add(
            &rock,
            glm::translation(&vec3(x, height(x, z), z))
                * turn
                * at([0.0; 3], [1.4 * size, size, size]),
        );
    }
    ground
}
