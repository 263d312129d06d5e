//! What lessons 34 to 45 are about.

use super::*;

#[test]
fn a_shadow_is_darker_than_the_lit_ground_which_has_acne_only_with_no_bias() {
    let [shadows, none, acne] = shots("34_shadow_map", ["", "shadows off", "bias 0"]);
    let (shaded, open) = ([33, 65, 39, 68], [35, 84, 75, 94]);
    exceeds!(0.6 * none.brightness(shaded), shadows.brightness(shaded));
    assert!(shadows.is_like(&none, open));
    exceeds!(0.95 * none.brightness(open), acne.brightness(open));
}

#[test]
fn a_lamp_casts_shadows_every_way_and_none_between_the_posts() {
    let [shadows, none, acne] = shots("35_point_shadows", ["", "shadows off", "bias 0"]);
    for side in [[0, 60, 30, 90], [70, 70, 100, 100], [33, 80, 66, 100]] {
        exceeds!(0.95 * none.brightness(side), shadows.brightness(side));
    }
    let between = [47, 70, 53, 90];
    assert!(shadows.is_like(&none, between) && !acne.is_like(&none, between));
}

#[test]
fn a_normal_map_shades_a_flat_face() {
    let [shot] = shots("36_normal_maps", ["paint off"]);
    assert!(shot.detail([26, 35, 44, 70]) < 0.5 && shot.detail([68, 35, 88, 70]) > 5.0);
}

#[test]
fn parallax_moves_the_low_places_away_and_leaves_the_outline() {
    let [deep, flat] = shots("37_parallax", ["", "depth 0"]);
    let is_orange = |[red, green, _]: [f32; 3]| red > 1.6 * green;
    assert!(
        deep.is_like(&flat, [0, 0, 49, 100])
            && (deep.cover(RIGHT) - flat.cover(RIGHT)).abs() < 0.02
    );
    // The far wall shows, and the near one hides some of the floor.
    exceeds!(0.95 * flat.share(RIGHT, is_orange), deep.share(RIGHT, is_orange));
}

#[test]
fn light_above_white_is_kept_and_tone_mapping_shows_it() {
    let lines = ["split 1", "split 0", "split 1; power 2800; stops -6.644"];
    let ([cut, mapped, stopped_down], pool) = (shots("38_hdr", lines), [20, 60, 45, 80]);
    let burnt_out = |shot: &Shot| shot.share(pool, |[red, _, _]| red == 255.0);
    assert!(burnt_out(&cut) > 0.5 && burnt_out(&mapped) < 0.02);
    exceeds!(3.0, (stopped_down.brightness(pool) - cut.brightness(pool)).abs());
}

#[test]
fn bright_things_glow_and_the_glow_does_not_flicker() {
    let ([glowing, plain], beside) = (shots("39_bloom", ["", "bloom 0"]), [68, 25, 74, 60]);
    exceeds!(glowing.brightness(beside), 3.0 * plain.brightness(beside));

    let (folder, frames) = (Folder::new(), 0..12);
    let line = String::from_iter(frames.clone().map(|frame| format!("screenshot {frame}.png;")));
    outcome(folder.command(example("39_bloom")).args([
        "--size",
        "320x180",
        "--screenshot",
        "a.png",
        "-c",
        &line,
    ]));
    let shot =
        |frame| Shot { picture: folder.open(&format!("{frame}.png")), printed: String::new() };
    let glows = Vec::from_iter(frames.map(|frame| shot(frame).brightness(beside)));
    for [before, now, after] in glows.array_windows() {
        exceeds!(0.015 * now, (now - (before + after) / 2.0).abs());
    }
}

#[test]
fn the_g_buffer_holds_the_surface_and_lamps_draw_the_scene_no_more_often() {
    let [lit, unlit, normals] = shots("40_deferred", ["explain", "lamps 0", "show normals"]);
    let ground = [35, 80, 50, 95];
    assert!(lit.printed.matches("g_buffer.frag").count() == 1 && lit.printed.lines().count() == 3);
    exceeds!(lit.brightness(ground), 2.0 * unlit.brightness(ground));
    exceeds!(normals.colour(ground)[1], 250.0);
}

#[test]
fn corners_darken_and_open_ground_does_not() {
    let [occluded, plain, noisy] = shots("41_ambient_occlusion", ["", "strength 0", "blur off"]);
    let (under_the_ring, open) = ([44, 56, 52, 61], [30, 80, 45, 92]);
    exceeds!(0.9 * plain.brightness(under_the_ring), occluded.brightness(under_the_ring));
    assert!(occluded.is_like(&plain, open));
    exceeds!(noisy.detail([18, 66, 30, 72]), 1.3 * occluded.detail([18, 66, 30, 72]));
}

#[test]
fn metal_only_mirrors_and_roughness_spreads_its_highlight() {
    let [shot] = shots("42_physical_materials", ["lamps 0; ambient 0"]);
    let (smooth, rougher, plastic) = ([4, 18, 21, 48], [41, 18, 58, 48], [4, 52, 21, 82]);
    let lit = |area| shot.share(area, |[red, _, _]| red > 110.0);
    exceeds!(lit(plastic), 4.0 * lit(smooth));
    exceeds!(lit(rougher), 3.0 * lit(smooth));
    // Plastic's highlight has the colour of the light, and metal's that of the metal.
    assert!(shot.share(plastic, |[_, _, blue]| blue > 200.0) > 0.0);
    exceeds!(shot.colour(rougher)[0], 1.4 * shot.colour(rougher)[2]);
}

#[test]
fn a_white_ball_takes_the_colours_around_it_and_no_detail() {
    let [matt, unblurred] = shots("43_irradiance", ["", "light sky"]);
    let blueness = |area| matt.colour(area)[2] / matt.colour(area)[0];
    exceeds!(blueness([26, 30, 30, 35]), 1.15 * blueness([22, 66, 27, 70]));
    exceeds!(matt.brightness([10, 45, 14, 55]), 1.3 * matt.brightness([30, 45, 33, 55]));
    exceeds!(unblurred.count_colours([14, 38, 28, 62]), 50);
    assert!(!matt.is_like(&unblurred, [14, 38, 28, 62]));
}

#[test]
fn metal_is_all_reflection_which_roughness_blurs() {
    let [shot, diffuse] = shots("44_reflections", ["", "specular off"]);
    let (smooth, rough, plastic) = ([9, 27, 18, 42], [82, 27, 91, 42], [9, 58, 18, 73]);
    assert!(diffuse.brightness(smooth) == 0.0 && diffuse.colour(plastic)[0] > 100.0);
    exceeds!(shot.sharpness(smooth), 3.0 * shot.sharpness(rough));
    exceeds!(shot.colour(rough)[0], 1.5 * shot.colour(rough)[2]);
}

#[test]
fn our_moon_passes_in_front_of_the_planet_and_behind_it() {
    let [in_front, behind, still_behind] = shots("45_planet", ["moon -4", "moon 176", "moon 170"]);
    assert!(behind.is_like(&still_behind, ALL) && !in_front.is_like(&behind, [46, 64, 54, 78]));
}
