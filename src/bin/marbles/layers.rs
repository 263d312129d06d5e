//! The order in which the marbles are drawn.

use crate::placing::Placing;
use framework::glm::DVec3;
use framework::planet::{Body, Look, Patches, Planets, Scene};

/// Within so many radii of its peaks, a marble is in front of all others.
const OWN_LAYER: f64 = 0.05;

/// Marbles that have one look.
pub type Group<'a> = (Look, Vec<Body<'a>>);

/// The far marbles, and then the one that the camera is low over, if there is one. No depth buffer
/// could hold both. In each layer the lit ones go last, since their air blends.
pub fn layers<'a>(
    planets: &'a Planets,
    placing: &Placing,
    scene: &Scene,
    near: Option<(&'a Patches, DVec3)>,
) -> [Vec<Group<'a>>; 2] {
    let (settings, mut layers) = (placing.settings, <[Vec<Group>; 2]>::default());
    for (index, planet) in planets.iter().take_while(|(index, _)| *index < settings.count) {
        let (number, look) = (index + 1, settings.style_of(index + 1).look);
        let body = Body {
            planet,
            centre: placing.centre(number),
            radius: placing.radius(number),
            rotation: placing.rotation(number),
            eclipser: placing.eclipser(number, scene.sun),
            patches: near.filter(|_| settings.focus == Some(number)),
        };
        let is_low = body.patches.is_some_and(|(_, eye)| eye.norm() < settings.peaks() + OWN_LAYER);
        let groups = &mut layers[usize::from(is_low)];
        match groups.iter_mut().find(|(other, _)| *other == look) {
            Some((_, bodies)) => bodies.push(body),
            None => groups.push((look, vec![body])),
        }
    }
    layers[0].sort_by_key(|(look, _)| look.is_lit());
    layers
}
