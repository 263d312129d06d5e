//! A world map of a made-up moon: dark seas, craters, and the bright rays of the youngest.

use crate::{noise, paint};
use framework::geometry::direction;
use framework::glm::{Vec3, smoothstep, vec3};
use framework::noise::Jlkiss64;
use image::RgbImage;

const CRATERS: usize = 2200;
const WITH_RAYS: usize = 9;

pub fn map() -> RgbImage {
    let mut random = Jlkiss64::new(3);
    let crater = |_| {
        let (u, v) =
            (random.between(0.0, 1.0), random.between(-1.0, 1.0).acos() / std::f32::consts::PI);
        (
            Vec3::from(direction(u.into(), v.into()).map(|axis| axis as f32)),
            0.011 / random.between(0.007, 1.0).sqrt(),
        )
    };
    let craters: Vec<(Vec3, f32)> = (0..CRATERS).map(crater).collect();
    let (seas, dust, rays) = (noise(8, 0.8, 7), noise(2, 9.0, 5), noise(4, 4.0, 3));

    paint([1536, 768], |u, v| {
        let up = Vec3::from(direction(u.into(), v.into()).map(|axis| axis as f32));
        let (sea, west) = (smoothstep(0.03, 0.16, seas(up)), vec3(-up.z, 0.6, up.x).normalize());
        let mut grey = 0.72 - 0.26 * sea + 0.13 * dust(up);
        for (number, &(centre, radius)) in craters.iter().enumerate() {
            let (offset, distance) = (up - centre, (up - centre).norm() / radius);
            if distance < 1.6 {
                // The walls are shaded a little, as in photographs.
                let wall = smoothstep(0.45, 0.92, distance) * smoothstep(1.05, 0.92, distance);
                let rim = smoothstep(0.85, 1.02, distance) * smoothstep(1.6, 1.0, distance).powi(2);
                let floor = smoothstep(1.0, 0.8, distance);
                grey += (1.0 - 0.6 * sea)
                    * (0.07 * rim - 0.05 * floor - 0.13 * wall * offset.normalize().dot(&west));
            }
            if number < WITH_RAYS && distance > 0.8 {
                grey += 0.5
                    * (0.15 + rays(offset.normalize() + centre)).max(0.0)
                    * (-distance / 9.0).exp();
            }
        }
        vec3(1.0, 0.98, 0.95) * grey
    })
}
