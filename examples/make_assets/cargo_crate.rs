//! One face of a cargo crate: its colours, its heights, and the normals that those give.

use crate::{noise, paint};
use framework::glm::{Vec2, Vec3, smoothstep, vec2, vec3};
use image::{GrayImage, RgbImage};

const SIZE: [u32; 2] = [512; 2];
/// How far a height of 1 is above a height of 0, beside the width of the face.
const DEPTH: f32 = 0.05;

/// The height and the colour at a UV, as layers that are laid one on another.
fn surface(u: f32, v: f32) -> (f32, Vec3) {
    let [steel, dark, orange, yellow] =
        [[0.62, 0.66, 0.72], [0.16, 0.18, 0.22], [0.9, 0.44, 0.13], [0.95, 0.78, 0.2]]
            .map(Vec3::from);
    let point = vec2(u, v) * 2.0 - Vec2::repeat(1.0);
    let (folded, radius) = (point.abs(), point.norm());
    let (mut height, mut colour) = (0.1, orange * 0.8);
    // `inside` is the distance into a layer, and `bevel` the width of its sloping edge.
    let mut lay = |inside: f32, bevel: f32, top: f32, paint: Vec3| {
        height += (top - height) * smoothstep(0.0, bevel, inside);
        colour = colour
            .lerp(&dark, 0.6 * smoothstep(-0.025, 0.0, inside))
            .lerp(&paint, smoothstep(0.0, 0.008, inside));
    };
    lay(0.062 - ((point.x * 5.0 + 0.5).rem_euclid(1.0) - 0.5).abs() / 5.0, 0.035, 0.45, orange);
    let stripe = smoothstep(-0.15, 0.15, (30.0 * (point.x + point.y)).sin());
    lay(point.y - 0.56, 0.03, 0.6, dark.lerp(&yellow, stripe));
    lay(0.4 - radius, 0.05, 0.85, steel);
    lay(0.29 - radius, 0.04, 0.4, vec3(0.1, 0.24, 0.4));
    // An arrow, which shows which way up the picture is.
    lay(
        (0.05 - (point.y + 0.09 - 0.9 * folded.x).abs()).min(0.17 - folded.x),
        0.025,
        0.7,
        vec3(0.9, 0.95, 1.0),
    );
    lay(folded.max() - 0.8, 0.05, 0.85, steel);
    lay((folded.x + folded.y - 1.42) * 0.7, 0.03, 0.88, steel * 0.62);
    for bolt in
        [vec2(0.85, 0.85), vec2(0.91, 0.0), vec2(0.91, 0.32), vec2(0.0, 0.91), vec2(0.32, 0.91)]
    {
        lay(0.036 - (folded - bolt).norm(), 0.034, 1.0, steel * 1.25);
    }
    (height, colour)
}

pub fn colours() -> RgbImage {
    let grime = noise(1, 4.0, 4);
    paint(SIZE, |u, v| surface(u, v).1 * (1.0 + 0.16 * grime(vec3(u, v, 0.0))))
}

pub fn heights() -> GrayImage {
    image::imageops::grayscale(&paint(SIZE, |u, v| Vec3::repeat(surface(u, v).0)))
}

/// Red is to the right and green is up, as in glTF.
pub fn normals() -> RgbImage {
    let (step, height) = (1.0 / SIZE[0] as f32, |u, v| DEPTH * surface(u, v).0);
    paint(SIZE, |u, v| {
        let (right, up) =
            (height(u + step, v) - height(u - step, v), height(u, v - step) - height(u, v + step));
        vec3(-right, -up, 2.0 * step).normalize().add_scalar(1.0) / 2.0
    })
}
