//! Held keys, and the cameras that follow them.

use framework::camera::{Camera, Fly, Orbit};
use framework::glm::{Vec3, vec3};
use framework::input::{Input, Key};

fn for_a_second(change: impl FnOnce(&mut Input)) -> Input {
    let mut input = Input::default();
    input.seconds = 1.0;
    change(&mut input);
    input
}

#[test]
fn an_orbit_turns_with_the_drag_stops_at_the_pole_and_zooms() {
    let follow = |change: fn(&mut Input)| Orbit::new(0.0, 0.0, 5.0).follow(&for_a_second(change));
    assert_eq!(follow(|_| {}), Camera::orbit(0.0, 0.0, 5.0));
    // The scene goes with the pointer, so the camera goes the other way.
    assert!(follow(|input| input.drag = [50.0, 0.0]).eye().x < -1.0);
    assert!(follow(|input| input.set_held(Key::Right, true)).eye().x > 1.0);
    assert!((follow(|input| input.drag = [0.0, 9999.0]).eye() - vec3(0.0, 5.0, 0.0)).norm() < 1e-4);
    assert!(
        follow(|input| input.wheel = 2.0).distance < 4.5
            && follow(|input| input.wheel = 9999.0).distance > 0.0
    );
}

#[test]
fn a_flyer_starts_facing_its_target_and_moves_the_way_that_it_looks() {
    let (eye, target) = (vec3(4.0, 3.0, -2.0), vec3(0.0, -1.0, 5.0));
    let after = |keys: &str| {
        let input = for_a_second(|input| keys.chars().for_each(|key| input.set_held(key, true)));
        Fly::new(eye, target).follow(&input)
    };
    let ahead = after("").to_world(-Vec3::z());
    assert!(
        (ahead - (target - eye).normalize()).norm() < 1e-5
            && (after("ws").eye() - eye).norm() < 1e-5
    );
    assert!((after("w").eye() - eye.lerp(&target, 0.25)).norm() < 1e-4);
    assert!((after("d").eye() - eye).normalize().dot(&ahead.cross(&Vec3::y()).normalize()) > 0.999);
    assert!(((after("wde").eye() - eye).norm() - 2.25).abs() < 1e-4, "a diagonal is no faster");
}
