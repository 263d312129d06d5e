//! The names of the marbles that have one.

use crate::placing::Placing;
use framework::Result;
use framework::camera::Camera;
use framework::glm::Vec3;
use framework::text::Painter;

const COLOUR: [u8; 4] = [200, 210, 230, 255];

/// Writes each under its marble, unless that is hidden or has the focus.
pub fn draw(
    painter: &mut Painter,
    placing: &Placing,
    camera: &Camera,
    size: [u32; 2],
    scale: f32,
) -> Result<()> {
    let (settings, eye, [cell, _]) =
        (placing.settings, camera.eye(), painter.begin(size, 14.0 * scale)?);
    for (&number, own) in settings.own.range(..=settings.count) {
        let (Some(name), centre) = (&own.name, placing.centre(number)) else { continue };
        let foot = centre - camera.to_world(Vec3::y()) * 1.15 * placing.radius(number);
        let clip = camera.view_projection(size) * foot.push(1.0);
        let is_seen = clip.xy().amax() < clip.w
            && placing.hit_by(eye, (centre - eye).normalize()) == Some(number);
        if is_seen && Some(number) != settings.focus {
            let x = (0.5 + 0.5 * clip.x / clip.w) * size[0] as f32;
            let y = (0.5 - 0.5 * clip.y / clip.w) * size[1] as f32;
            painter.text(
                [x as i32 - cell * name.chars().count() as i32 / 2, y as i32],
                name,
                COLOUR,
            )?;
        }
    }
    Ok(painter.draw()?)
}
