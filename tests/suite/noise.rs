//! What a seed means is a stored format. The figures here were computed in double precision from
//! the definition in docs/terrain.md.

use framework::geometry::{Sphere, direction};
use framework::noise::*;

#[test]
fn jlkiss64_gives_the_published_sequence() {
    let mut random = Jlkiss64::default();
    let first = [
        6612917608788172776,
        366567079410760833,
        1177462842411585180,
        16623128914395237238,
        7597021891528397712,
    ];
    assert_eq!(first.map(|_| random.next_u64()), first);
    let millionth = std::iter::repeat_with(|| random.next_u64()).nth(1_000_000 - 6);
    assert_eq!(millionth, Some(11842827394857215599));
}

#[test]
fn the_smallest_and_largest_seeds_give_their_numbers_and_tables() {
    let cases = [
        (
            0,
            [13031743593944415584, 4042922420088468111, 8697610468951492273],
            [233, 228, 150, 71, 135, 170, 37, 29],
        ),
        (
            1,
            [9798183195290630067, 12918105426590152391, 7424205578212638675],
            [204, 209, 90, 91, 241, 243, 66, 80],
        ),
        (
            18446744073709551615,
            [4647747474008125289, 2221655855401359898, 6030671483053686105],
            [125, 183, 203, 106, 2, 211, 26, 179],
        ),
    ];
    for (seed, numbers, table) in cases {
        assert_eq!(marble_seeds(seed).take(3).collect::<Vec<_>>(), numbers);
        assert_eq!(Permutation::new(seed).table()[..8], table);
    }
}

#[test]
fn words_are_hashed_and_near_numbers_are_refused() {
    assert_eq!(parse_seed("snowflake").unwrap(), 427432611037837671);
    assert_eq!(parse_seed("Ökologie").unwrap(), 3165683210955063718);
    assert_eq!(parse_seed("007").unwrap(), 7);
    for word in ["", "-1", "+1", "1.5", ".5", "1,000", "1e3", "18446744073709551616"] {
        assert!(parse_seed(word).is_err(), "{word}");
    }
}

#[test]
fn simplex_matches_its_vectors() {
    let cases = [
        ([0.3, 0.7, -1.2], -0.0329282),
        ([-1.0, -2.0, -3.5], 0.1484375),
        ([1.2, 1.2, 1.2], 0.6338813),
        ([0.7, 0.7, 0.1], 0.0698543),
        ([12.5, -40.125, 7.75], -0.6017437),
        ([255.5, 256.25, -300.75], -0.3662642),
    ];
    for (point, value) in cases {
        assert!((simplex(&Permutation::new(1), point) - value).abs() < 1e-6, "{point:?}");
    }
}

#[test]
fn heights_match_their_vectors_on_every_path() {
    let places = [[0.0, 0.0], [0.5, 0.5], [0.75, 0.5], [0.125, 0.25], [0.9, 0.8], [0.0, 1.0]]
        .map(|[u, v]| direction(u, v));
    let cases = [
        (
            1,
            1,
            9798183195290630067,
            [-0.1911217, 0.0001992, 0.5637905, 0.1488229, -0.1761258, 0.2960618],
        ),
        (
            1,
            48,
            11870227041723957132,
            [-0.2341505, -0.0482272, -0.1099752, 0.0674518, 0.1571973, -0.2630436],
        ),
        (
            0,
            1,
            13031743593944415584,
            [-0.1291867, -0.2649107, -0.0262657, 0.1788392, 0.2107515, -0.2282778],
        ),
        (
            18446744073709551615,
            3,
            6030671483053686105,
            [0.3261523, -0.1962466, 0.3552571, -0.1384059, -0.0520586, -0.3978101],
        ),
    ];
    let directions = places.map(|place| place.map(|axis| axis as f32)).to_vec();
    for (scene_seed, marble, own_seed, heights) in cases {
        assert_eq!(marble_seeds(scene_seed).nth(marble - 1), Some(own_seed));
        for (place, height) in places.into_iter().zip(heights) {
            assert!(
                (Fractal::default().sum(&Permutation::new(own_seed), place) - height).abs() < 1e-6
            );
        }
        for simd in SimdLevel::available() {
            let made = Batch { landscape: Landscape::default(), simd }
                .heights::<f32>(&directions, &[own_seed]);
            assert!(
                made[0]
                    .iter()
                    .zip(heights)
                    .all(|(made, height)| (f64::from(*made) - height).abs() < 1e-5)
            );
        }
    }
}

#[test]
fn every_simd_level_agrees_with_the_scalar_version() {
    let mut random = Jlkiss64::new(5);
    for (round, (_, terrain)) in Terrain::NAMES.iter().cycle().take(20).enumerate() {
        let frequency = if round == 0 { 16.0 } else { random.between(0.01, 4.0).into() };
        let fractal = Fractal { frequency, octaves: 6 - round as u32 % 6, ..Fractal::default() };
        let landscape = Landscape { terrain: *terrain, fractal, warp: (round % 3) as f64 * 0.5 };
        let sphere =
            Sphere::new(2 + random.below(20) as u32, 3 + random.below(150) as u32).unwrap();
        let (grid, seeds) = (sphere.grid(), [0, random.next_u64(), u64::MAX]);
        let positions = sphere.mesh(Default::default()).positions;
        let plain = seeds.map(|seed| {
            let table = Permutation::new(seed);
            positions
                .iter()
                .map(|point| landscape.height(&table, point.map(f64::from)))
                .collect::<Vec<_>>()
        });
        for simd in SimdLevel::available() {
            let fast = Batch { landscape, simd }.heights::<f32>(&grid, &seeds);
            assert_eq!(fast.concat().len(), plain.concat().len());
            for (fast, plain) in fast.concat().into_iter().zip(plain.concat()) {
                // Written this way round, a NaN fails.
                assert!(
                    (fast - plain).abs() < 1e-4,
                    "{landscape:?} on {}: {fast}, not {plain}",
                    simd.name()
                );
            }
        }
    }
}

#[test]
fn extreme_settings_stay_in_range_and_leave_out_the_finest_octaves() {
    let grid = Sphere::new(16, 32).unwrap().grid();
    let heights = |terrain, octaves, gain| {
        let fractal = Fractal { octaves, frequency: 64.0, lacunarity: 4.0, gain };
        Batch::new(Landscape { terrain, fractal, warp: 2.0 }).heights::<f32>(&grid, &[1]).concat()
    };
    for &(_, terrain) in Terrain::NAMES {
        assert!(
            [0.0, 1.0]
                .iter()
                .flat_map(|&gain| heights(terrain, 16, gain))
                .all(|height| height.abs() <= 1.0)
        );
    }
    assert_eq!(heights(Terrain::Fbm, 16, 1.0), heights(Terrain::Fbm, 6, 1.0));
    assert_eq!(heights(Terrain::Fbm, 16, 0.0), heights(Terrain::Fbm, 1, 0.0));
}

#[test]
fn noise_has_no_jumps() {
    let table = Permutation::new(3);
    let largest_step = |steps: u32| {
        let at = |step| {
            simplex(
                &table,
                [1.0, 0.7, -0.4].map(|axis| axis * 20.0 * f64::from(step) / f64::from(steps)),
            )
        };
        (0..steps).map(|step| (at(step + 1) - at(step)).abs()).fold(0.0, f64::max)
    };
    assert!(largest_step(200_000) < largest_step(2000) / 90.0);
}

#[test]
fn exact_ties_agree_with_their_neighbours() {
    // These points cancel the first octave's offset exactly, and leave two or three equal axes.
    let fractal = Fractal { octaves: 1, frequency: 1.0, ..Fractal::default() };
    let table = Permutation::new(1);
    for tie in
        [[0.25, 0.25, 0.25], [0.5, 0.5, 0.125], [0.125, 0.5, 0.5], [0.5, 0.125, 0.5], [0.0; 3]]
    {
        let beside = simplex(&table, [tie[0] + 1e-7, tie[1] - 1e-7, tie[2]]);
        assert!((simplex(&table, tie) - beside).abs() < 1e-5);
        let point = vec![[tie[0] as f32 - 1.37, tie[1] as f32 - 2.71, tie[2] as f32 - 3.93]];
        for simd in SimdLevel::available() {
            let fast = Batch { landscape: Landscape { fractal, ..Default::default() }, simd }
                .heights::<f32>(&point, &[1]);
            assert!((f64::from(fast[0][0]) - beside).abs() < 1e-5);
        }
    }
}

#[test]
fn stored_heights_are_rounded_over_the_whole_range() {
    assert_eq!([-1.0, -0.5, 0.25, 1.0].map(u16::from_height), [0, 16384, 40959, 65535]);
}

#[test]
fn the_levels_agree_at_the_edge_of_what_the_docs_promise() {
    let fractal = Fractal { octaves: 16, frequency: 4.0, lacunarity: 2.0, gain: 0.5 };
    let grid = Sphere::new(128, 256).unwrap().grid();
    for &(name, terrain) in Terrain::NAMES {
        let landscape = Landscape { terrain, fractal, warp: 2.0 };
        let heights = |simd| Batch { landscape, simd }.heights::<f32>(&grid, &[1, 2, 3]).concat();
        let all: Vec<_> = SimdLevel::available().into_iter().map(heights).collect();
        for other in &all {
            assert!(all[0].iter().zip(other).all(|(a, b)| (a - b).abs() < 2e-4), "{name}");
        }
    }
}
