//! A nebula with stars and a sun, as the six faces of a cube map, one below the other.

use crate::{noise, paint};
use framework::glm::{Vec3, smoothstep, vec3};
use framework::noise::Jlkiss64;
use image::RgbImage;

const SIDE: u32 = 768;

pub fn faces() -> RgbImage {
    let (gas, dust, hue) = (noise(11, 0.9, 7), noise(12, 1.7, 7), noise(13, 0.6, 2));
    let sun = vec3(0.55, 0.45, 0.7).normalize();
    paint([SIDE, 6 * SIDE], |u, v| {
        let (s, t) = (2.0 * u - 1.0, 2.0 * (6.0 * v).fract() - 1.0);
        let faces = [
            [1.0, -t, -s],
            [-1.0, -t, s],
            [s, 1.0, t],
            [s, -1.0, -t],
            [s, -t, 1.0],
            [-s, -t, -1.0],
        ];
        let way = Vec3::from(faces[(6.0 * v) as usize]).normalize();

        let band = (-6.0 * (way.y - 0.35 * way.x).powi(2)).exp();
        let glow = (0.2 + 0.55 * band + 1.1 * gas(way)).max(0.0).powi(3);
        let clear = 1.0 - 0.93 * band * smoothstep(-0.08, 0.3, dust(way));
        let tint =
            vec3(0.04, 0.3, 0.75).lerp(&vec3(0.95, 0.2, 0.16), smoothstep(-0.25, 0.3, hue(way)));
        let nebula = tint * glow + vec3(0.5, 0.4, 0.25) * glow * glow + vec3(0.001, 0.002, 0.006);
        let sunlight = vec3(1.0, 0.75, 0.45) * 0.009 / (way - sun).norm_squared();
        ((nebula + star(way)) * clear + sunlight)
            .map(|light| (1.0 - (-light).exp()).powf(1.0 / 2.2))
    })
}

/// Space is cut into cells, each with a star near its middle. Those on the unit sphere show.
fn star(way: Vec3) -> Vec3 {
    let (point, cell) = (way * 45.0, (way * 45.0).map(f32::floor));
    let mut random =
        Jlkiss64::new(cell.iter().fold(0, |seed, &axis| 256 * seed + (axis + 128.0) as u64));
    let centre = cell.map(|axis| axis + random.between(0.25, 0.75));
    let tint = vec3(0.6, 0.75, 1.0).lerp(&vec3(1.0, 0.8, 0.6), random.between(0.0, 1.0));
    tint * (0.3 + 6.0 * random.between(0.0, 1.0).powi(8))
        * (-170.0 * (point - centre).norm_squared()).exp()
}
