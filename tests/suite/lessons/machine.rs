//! What lessons 21 to 33 are about.

use super::*;

#[test]
fn each_part_of_the_model_has_its_own_place_and_material() {
    let [body, whole] = shots("21_model", ["parts 1", ""]);
    let ([red, _, blue], wing) = (body.colour([49, 45, 52, 58]), [68, 36, 88, 54]);
    assert!(red > 1.5 * blue && body.cover(wing) < 0.02);
    assert!(whole.colour(wing)[2] > whole.colour(wing)[0] && whole.detail(wing) > 3.0);
}

#[test]
fn culling_drops_one_side_and_the_winding_swaps_them() {
    let [plain, swapped] = shots("22_culling", ["", "front clockwise"]);
    let sea = |shot: &Shot, area| {
        shot.share(area, |[red, _, blue]| blue > 60.0 && blue > 2.0 * red) > 0.02
    };
    let lining = |shot: &Shot, area| {
        shot.share(area, |[red, green, blue]| red > 1.6 * green && green > 2.0 * blue) > 0.02
    };
    let thirds = [[0, 25, 33, 75], [35, 25, 65, 75], [67, 25, 100, 75]];
    assert_eq!(
        thirds.map(|area| [sea(&plain, area), lining(&plain, area)]),
        [[true, true], [true, false], [false, true]]
    );
    // The middle planet then shows its far side, where the ice of the south pole is.
    exceeds!(swapped.colour([46, 68, 51, 72])[0], 2.0 * plain.colour([46, 68, 51, 72])[0]);
}

#[test]
fn depths_fight_until_the_near_plane_moves_out_whatever_the_far_one_does() {
    let [close, nearer_far_plane, mended] = shots("23_depth", ["", "far 10", "near 0.1"]);
    let lava = |shot: &Shot, area| {
        shot.share(area, |[red, green, blue]| red > 2.0 * green && green > 2.0 * blue)
    };
    assert!(lava(&close, LEFT) > 0.05 && lava(&nearer_far_plane, LEFT) > 0.05);
    assert_eq!([lava(&close, RIGHT), lava(&mended, LEFT)], [0.0; 2]);
}

#[test]
fn the_order_matters_for_glass_and_not_for_added_light() {
    let [sorted, unsorted, added, added_unsorted] =
        shots("24_blending", ["", "sort off", "blend add", "blend add; sort off"]);
    assert!(!sorted.is_like(&unsorted, ALL) && added.is_like(&added_unsorted, ALL));
}

#[test]
fn the_earth_shows_only_where_the_stencil_test_passes() {
    let [through, around, always] = shots("25_stencil", ["", "test unequal", "test always"]);
    let (inside, outside) = ([40, 40, 52, 65], [65, 20, 72, 40]);
    assert!(through.is_like(&always, inside) && !through.is_like(&always, outside));
    assert!(around.is_like(&always, outside) && !around.is_like(&always, inside));
}

#[test]
fn a_kernel_changes_the_picture_beyond_the_split() {
    let [plain, blurred, sharpened] =
        shots("26_framebuffers", ["split 1", "effect blur", "effect sharpen"]);
    assert!(plain.is_like(&blurred, LEFT));
    exceeds!(plain.detail(RIGHT), 1.15 * blurred.detail(RIGHT));
    exceeds!(sharpened.detail(RIGHT), 1.5 * plain.detail(RIGHT));
}

#[test]
fn the_mirror_shows_the_cube_map_whether_or_not_the_sky_is_drawn() {
    let [with, without, unbent] = shots("27_cube_maps", ["", "sky off", "index 1"]);
    let (mirror, corner, glass) = ([20, 38, 38, 62], [80, 0, 100, 15], [60, 35, 82, 65]);
    assert!(with.is_like(&without, mirror) && with.detail(mirror) > 3.0);
    assert!(with.cover(corner) > 0.5 && without.cover(corner) == 0.0);
    assert!(with.is_like(&unbent, mirror) && !with.is_like(&unbent, glass));
}

#[test]
fn one_upload_reaches_all_three_programs() {
    let [lit, dim] = shots("28_uniform_buffers", ["calls", "warm 0"]);
    assert_eq!(
        ["glBufferSubData", "glUniformMatrix4"].map(|call| lit.printed.matches(call).count()),
        [1, 0]
    );
    for left in [8, 40, 72] {
        let sunny_side = [left, 38, left + 8, 52];
        exceeds!(lit.colour(sunny_side)[0], 2.0 * dim.colour(sunny_side)[0]);
    }
}

#[test]
fn the_geometry_shader_throws_triangles_clear_of_the_planet() {
    let ([whole, blasted], beside) =
        (shots("29_geometry_shaders", ["blast 0", ""]), [72, 10, 90, 80]);
    assert!(whole.cover(beside) < 0.03 && blasted.cover(beside) > 0.08);
    assert!(whole.is_like(&blasted, [32, 40, 40, 60]));
}

#[test]
fn any_number_of_rocks_takes_one_draw() {
    let [few, many] = shots("30_instancing", ["rocks 100; calls", "calls"]);
    for (shot, count) in [(&few, ", 100);"), (&many, ", 10000);")] {
        let draws = Vec::from_iter(
            shot.printed.lines().filter(|call| call.starts_with("glDrawElementsInstanced")),
        );
        assert!(draws.len() == 1 && draws[0].ends_with(count), "{draws:?}");
    }
    exceeds!(many.cover([0, 70, 100, 100]), 10.0 * few.cover([0, 70, 100, 100]));
}

#[test]
fn samples_put_shades_along_the_edges() {
    let [four, one] = shots("31_multisampling", ["zoom 2", "zoom 2; samples 1"]);
    assert!(one.crop(LEFT) == one.crop(RIGHT) && four.is_like(&one, LEFT));
    exceeds!(four.count_colours(RIGHT) as f32, 1.3 * four.count_colours(LEFT) as f32);
}

#[test]
fn the_stars_move_with_no_upload_and_gravity_holds_them() {
    let [held, loose] = shots("32_transform_feedback", ["speed 3; calls", "speed 3; gravity 0"]);
    assert!(held.printed.contains("glBeginTransformFeedback") && !held.printed.contains("Data("));
    exceeds!(held.brightness([47, 46, 53, 54]), 2.0 * loose.brightness([47, 46, 53, 54]));
}

#[test]
fn the_glare_follows_the_share_of_the_sun_that_shows() {
    let [hidden, no_glare, part, whole] =
        shots("33_queries", ["sun 0", "sun 0; glare 0", "", "sun 5"]);
    assert!(hidden.is_like(&no_glare, ALL));
    exceeds!(whole.brightness(ALL), 1.15 * part.brightness(ALL));
    exceeds!(part.brightness(ALL), 1.5 * hidden.brightness(ALL));
}
