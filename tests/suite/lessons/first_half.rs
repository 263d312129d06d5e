//! What lessons 1 to 20 are about. `workbench.rs` has the mistakes of lesson 8.

use super::*;

#[test]
fn a_triangle_blends_the_colours_of_its_corners() {
    let [shot] = shots("01_triangle", [""]);
    for (channel, corner) in
        [[24, 80, 26, 83], [74, 80, 76, 83], [49, 20, 51, 23]].into_iter().enumerate()
    {
        exceeds!(shot.colour(corner)[channel], 220.0);
        exceeds!(10.0, (shot.colour([49, 60, 51, 63])[channel] - 85.0).abs());
    }
}

#[test]
fn uniforms_size_and_colour_the_star() {
    let [small, large, hot] = shots("02_shaders", ["radius 0.2", "radius 0.4", "heat 1"]);
    let disc = |shot: &Shot| shot.share(ALL, |[_, green, _]| green > 170.0);
    exceeds!(0.3, (disc(&large) / disc(&small) - 4.0).abs());
    exceeds!(hot.colour(ALL)[2], 2.0 * hot.colour(ALL)[0]);
}

#[test]
fn the_first_indices_draw_the_nose_alone() {
    let [nose, ship] = shots("03_indices", ["edges off; triangles 2", "edges off"]);
    let (top, bottom) = ([0, 0, 100, 35], [0, 50, 100, 100]);
    assert!(nose.is_like(&ship, top) && nose.cover(top) > 0.0);
    assert!(nose.cover(bottom) == 0.0 && ship.cover(bottom) > 0.05);
}

#[test]
fn a_filter_blends_texels_and_mipmaps_calm_a_small_texture() {
    let lines = ["zoom 40", "zoom 40; filter linear", "copies 30", "copies 30; mipmaps off"];
    let ([nearest, linear, calm, noisy], lens) = (shots("04_textures", lines), [45, 14, 61, 42]);
    exceeds!(linear.count_colours(lens), 2 * nearest.count_colours(lens));
    exceeds!(noisy.detail([0, 60, 100, 100]), 1.3 * calm.detail([0, 60, 100, 100]));
}

#[test]
fn a_moon_follows_the_matrix_of_its_planet() {
    let [out, within] = shots("05_matrices", ["", "distance 0"]);
    let is_moon = |[red, green, blue]: [f32; 3]| red > 120.0 && red == green && green == blue;
    assert!(
        out.share([66, 33, 76, 47], is_moon) > 0.0
            && within.share([66, 33, 76, 47], is_moon) == 0.0
    );
    assert!(within.share([42, 36, 58, 64], is_moon) > 0.0);
}

#[test]
fn distance_shrinks_a_cube_only_in_perspective_and_depths_hide_its_back() {
    let lines =
        ["", "distance 10", "perspective off", "perspective off; distance 10", "depth_test off"];
    let [near, far, flat_near, flat_far, untested] = shots("06_cube", lines);
    exceeds!(near.cover(ALL), 2.5 * far.cover(ALL));
    assert!(flat_near.is_like(&flat_far, ALL) && !near.is_like(&untested, [20, 30, 45, 80]));
}

#[test]
fn the_pilot_looks_to_the_right_of_the_tunnel_and_a_lens_enlarges_that() {
    let [wide, narrow] = shots("07_camera", ["", "field_of_view 30"]);
    exceeds!(20.0, wide.brightness([39, 39, 41, 43]));
    exceeds!(20.0, narrow.brightness([26, 28, 30, 34]));
    exceeds!(wide.brightness([26, 28, 30, 34]), 35.0);
}

#[test]
fn the_side_that_faces_the_sun_is_the_bright_one() {
    let [from_left, from_right] = shots("09_diffuse", ["sun -90", "sun 90"]);
    let (left, right) = ([38, 45, 42, 55], [58, 45, 62, 55]);
    exceeds!(from_left.brightness(left), 3.0 * from_left.brightness(right));
    exceeds!(from_right.brightness(right), 3.0 * from_right.brightness(left));
}

#[test]
fn shininess_tightens_a_highlight_and_chalk_has_none() {
    let [dull, shiny] = shots("10_highlights", ["shininess 10", "shininess 200"]);
    let highlight = |shot: &Shot| shot.share([30, 30, 48, 70], |[_, green, _]| green > 100.0);
    assert!(highlight(&shiny) > 0.0 && dull.is_like(&shiny, [0, 0, 26, 100]));
    exceeds!(highlight(&dull), 5.0 * highlight(&shiny));
}

#[test]
fn only_the_sea_shines_and_only_the_night_glows() {
    let [all, matt, dark] = shots("11_material_maps", ["", "shine 0", "cities 0"]);
    let (atlantic, sahara, europe) = ([32, 47, 36, 55], [43, 50, 47, 56], [58, 18, 68, 36]);
    exceeds!(all.brightness(atlantic), matt.brightness(atlantic) + 60.0);
    assert!(
        all.is_like(&matt, sahara) && all.is_like(&dark, sahara) && !all.is_like(&dark, europe)
    );
}

#[test]
fn lamps_fade_with_distance_and_a_spot_ends_at_its_cone() {
    let [lamps, spot] = shots("12_lights", ["sun 0; spot 0", "sun 0; lamps 0"]);
    let (under_red, far_off, in_cone) = ([74, 78, 80, 86], [92, 92, 98, 100], [44, 72, 52, 78]);
    exceeds!(lamps.colour(under_red)[0], 2.0 * lamps.colour(far_off)[0]);
    exceeds!(spot.brightness(in_cone), 5.0 * spot.brightness(under_red));
}

#[test]
fn half_the_light_is_half_the_number_only_on_the_wrong_moon() {
    let [full, half] = shots("13_linear_light", ["", "brightness 0.5"]);
    let ratio = |area| half.brightness(area) / full.brightness(area);
    exceeds!(0.02, (ratio([12, 40, 20, 60]) - 0.5).abs());
    exceeds!(0.02, (ratio([60, 40, 68, 60]) - 0.5_f32.powf(1.0 / 2.2)).abs());
}

#[test]
fn more_cuts_and_slices_come_closer_to_a_ball() {
    let [coarse, fine] = shots("14_sphere", ["cuts 1; slices 4", "cuts 99; slices 200"]);
    // A ball of radius 1, seen from 4.4 through a lens of 30 degrees.
    let radius = (1.0_f32 / 4.4).asin().tan() / 15_f32.to_radians().tan() / 2.0;
    exceeds!(0.015, (fine.cover(ALL) - std::f32::consts::PI * radius * radius * 9.0 / 16.0).abs());
    exceeds!(0.75 * fine.cover(ALL), coarse.cover(ALL));
}

#[test]
fn the_strip_winds_down_from_the_north_pole() {
    let [whole, part] = shots("15_earth", ["", "indices 396"]);
    assert!(whole.is_like(&part, [0, 0, 50, 30]) && part.cover([0, 0, 50, 30]) > 0.2);
    assert!(part.cover([0, 55, 50, 100]) < 0.03 && whole.cover([0, 55, 50, 100]) > 0.3);
}

#[test]
fn the_height_map_has_no_seam_and_octaves_add_detail() {
    let [six, one, other] =
        shots("16_height_map", ["colours off", "colours off; octaves 1", "colours off; seed 9"]);
    let across_the_seam =
        (0..180).map(|y| one.picture[(316, y)][0].abs_diff(one.picture[(0, y)][0]));
    exceeds!(25, across_the_seam.max().unwrap());
    exceeds!(six.sharpness(ALL), 1.5 * one.sharpness(ALL));
    assert!(!six.is_like(&other, ALL));
}

#[test]
fn eight_marbles_have_one_mesh_and_eight_buffers_of_heights() {
    let [first, reseeded] = shots("17_marbles", ["objects", "seed 1; objects"]);
    let count = |label| {
        reseeded
            .printed
            .lines()
            .find_map(|line| Some(line.split_once(label)?.1.split_whitespace().next()?.to_owned()))
            .unwrap()
    };
    assert_eq!([" position ", " index ", " height ", " marble "].map(count), ["1", "1", "8", "8"]);
    assert!(first.printed == reseeded.printed && !first.is_like(&reseeded, ALL));
}

#[test]
fn all_the_glyphs_take_one_draw() {
    let [shot] = shots("18_text", ["scale 0.4; atlas off; boxes 0; explain"]);
    assert!(
        shot.printed.starts_with("draw 1: `quads`, 78 triangles")
            && shot.printed.lines().count() == 1
    );
    assert!(shot.cover([0, 0, 100, 50]) > 0.03 && shot.cover([0, 50, 100, 100]) == 0.0);
}

#[test]
fn the_lessons_own_command_paints_its_planet() {
    let [shot] = shots("19_console", [""]);
    let [red, _, blue] = shot.colour([46, 70, 52, 82]);
    assert!(shot.printed.starts_with("painted\n") && blue > 2.0 * red);
}

#[test]
fn true_normals_show_the_relief() {
    let [shot] = shots("20_relief", [""]);
    exceeds!(shot.detail([62, 35, 80, 65]), 3.0 * shot.detail([14, 35, 32, 65]));
}
