use framework::geometry::{Sphere, Topology};
use framework::glm::{self, Vec3};
use framework::noise::{Batch, Landscape};
use std::collections::HashMap;

/// Welded, each edge must be walked once in each direction. It returns the signed volume.
pub fn closed_volume(positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> f64 {
    let (mut welded, mut edges, mut volume) = (HashMap::new(), HashMap::new(), 0.0);
    let mut weld = |position: &[f32; 3]| {
        let next = welded.len();
        *welded.entry(position.map(f32::to_bits)).or_insert(next)
    };
    let numbers: Vec<_> = positions.iter().map(&mut weld).collect();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| Vec3::from(positions[index as usize]).cast::<f64>());
        assert!(glm::cross(&(b - a), &(c - a)).norm() > 0.0, "a triangle has no area");
        volume += a.dot(&b.cross(&c)) / 6.0;
        let [a, b, c] = triangle.map(|index| numbers[index as usize]);
        [(a, b), (b, c), (c, a)].into_iter().for_each(|edge| *edges.entry(edge).or_insert(0) += 1);
    }
    assert!(
        edges.iter().all(|(&(a, b), &count)| count == 1 && edges.get(&(b, a)) == Some(&1)),
        "it has a hole"
    );
    volume
}

#[test]
fn every_level_of_both_constructions_is_closed_and_faces_outward() {
    for (rings, segments) in
        [(2, 3), (4, 8), (7, 13), (97, 211), (2, 300), (300, 3), (255, 255), (256, 256), (500, 500)]
    {
        let sphere = Sphere::new(rings, segments).unwrap();
        let [list, strip] = [Topology::List, Topology::Strip].map(|topology| sphere.mesh(topology));
        assert_eq!(list.levels[0].indices.len() as u32, 3 * 2 * segments * (rings - 1));
        assert_eq!(strip.levels[0].indices.len() as u32, 2 * (segments + 1) * rings);
        assert_eq!(
            sphere.mesh_bytes(Topology::List),
            36 * list.positions.len() + 4 * list.indices.len()
        );

        for (of_list, of_strip) in list.levels.iter().zip(&strip.levels) {
            let volume =
                closed_volume(&list.positions, list.indices[of_list.indices.clone()].as_chunks().0);
            assert!(volume > 0.0 && volume < 4.19, "{rings} x {segments}");

            let windows = strip.indices[of_strip.indices.clone()].windows(3).enumerate();
            let triangles = windows
                .map(|(n, w)| if n % 2 == 0 { [w[0], w[1], w[2]] } else { [w[1], w[0], w[2]] });
            let has_area = |triangle: &[u32; 3]| {
                let [a, b, c] = triangle.map(|index| strip.positions[index as usize]);
                a != b && b != c && c != a
            };
            let strip_volume =
                closed_volume(&strip.positions, &triangles.filter(has_area).collect::<Vec<_>>());
            assert!((strip_volume - volume).abs() < 1e-6);
        }
    }
}

#[test]
fn copies_on_the_seam_and_at_the_poles_are_equal_to_the_bit() {
    let sphere = Sphere::new(37, 70).unwrap();
    let mesh = sphere.mesh(Topology::List);
    let heights = Batch::new(Landscape { warp: 1.0, ..Default::default() })
        .heights::<f32>(&sphere.grid(), &[9])
        .concat();
    let bits = |i: usize| {
        (
            mesh.positions[i].map(f32::to_bits),
            mesh.normals[i].map(f32::to_bits),
            mesh.colours[i],
            heights[i].to_bits(),
        )
    };
    for first in (1..37).map(|row| row * 71) {
        assert_eq!(bits(first), bits(first + 70));
        assert_eq!((mesh.uvs[first][0], mesh.uvs[first + 70][0]), (0.0, 1.0));
    }
    for pole in [0, 37 * 71] {
        assert!((pole..pole + 71).all(|copy| bits(copy) == bits(pole)));
    }
}

#[test]
fn a_poles_u_is_the_middle_of_its_segment() {
    let mesh = Sphere::new(5, 7).unwrap().mesh(Topology::List);
    let mut caps = 0;
    for triangle in mesh.indices[mesh.levels[0].indices.clone()].chunks(3) {
        let (pole, others): (Vec<_>, Vec<_>) =
            triangle.iter().map(|&i| mesh.uvs[i as usize]).partition(|uv| uv[1] % 1.0 == 0.0);
        if let [[u, _]] = pole[..] {
            assert!((u - (others[0][0] + others[1][0]) / 2.0).abs() < 1e-6);
            caps += 1;
        }
    }
    assert_eq!(caps, 14);
}

#[test]
fn from_outside_north_is_up_and_east_is_right() {
    let grid = Sphere::from_cuts(3, 4).unwrap().grid();
    let near = |a: [f32; 3], b: [f32; 3]| glm::distance(&Vec3::from(a), &Vec3::from(b)) < 1e-6;
    assert!(
        near(grid.at(0, 0), [0.0, 1.0, 0.0])
            && near(grid.at(2, 2), [0.0, 0.0, 1.0])
            && near(grid.at(2, 3), [1.0, 0.0, 0.0])
    );
    assert_eq!(grid.rows(), [0.0, 0.25, 0.5, 0.75, 1.0]);
    assert_eq!(Sphere::new(0, 8).unwrap_err().to_string(), "rings must be 2 to 2048, not 0");
}
