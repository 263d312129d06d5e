//! The cube, the plane and the torus.

use crate::sphere::closed_volume;
use framework::geometry::MeshData;
use framework::glm::{Vec2, Vec3};

#[test]
fn shapes_face_outward_reach_to_1_and_do_not_mirror_a_texture() {
    let torus = 2.0 * std::f64::consts::PI.powi(2) * 0.75 * 0.25 * 0.25;
    for (mesh, volume) in [
        (MeshData::cube(), Some(8.0)),
        (MeshData::torus(0.25, 64, 48), Some(torus)),
        (MeshData::plane(3), None),
    ] {
        let triangles = mesh.indices.as_chunks().0;
        // Adding 0 makes -0 the same as 0.
        let positions: Vec<_> =
            mesh.positions.iter().map(|point| point.map(|part| part + 0.0)).collect();
        assert!(volume.is_none_or(|volume| {
            (closed_volume(&positions, triangles) / volume - 1.0).abs() < 0.01
        }));
        assert_eq!(positions.as_flattened().iter().copied().fold(0.0, f32::max), 1.0);
        for corners in triangles {
            let [a, b, c] = corners.map(|index| Vec3::from(positions[index as usize]));
            assert!(
                (b - a)
                    .cross(&(c - a))
                    .normalize()
                    .dot(&Vec3::from(mesh.normals[corners[0] as usize]))
                    > 0.99
            );
            // V runs down, so counter-clockwise has a negative area.
            let [a, b, c] = corners.map(|index| Vec2::from(mesh.uvs[index as usize]));
            assert!((b - a).perp(&(c - a)) < 0.0);
        }
    }
}

#[test]
fn an_added_mesh_is_moved_and_tinted_and_keeps_true_normals() {
    use framework::glm::{self, vec3};
    let (ball, mut both) = (MeshData::sphere(8), MeshData::cube());
    both.add(
        &ball,
        glm::translation(&vec3(5.0, 0.0, 0.0)) * glm::scaling(&vec3(1.0, 0.25, 1.0)),
        [1.0, 0.5, 0.0],
    );
    assert_eq!(both.indices[36..], Vec::from_iter(ball.indices.iter().map(|index| index + 24)));
    for (number, &[x, y, z]) in ball.positions.iter().enumerate() {
        assert_eq!(
            (both.positions[24 + number], both.colours[24 + number]),
            ([5.0 + x, 0.25 * y, z], [255, 128, 0, 255])
        );
        assert!(vec3(x, 4.0 * y, z).angle(&glm::Vec3::from(both.normals[24 + number])) < 1e-3);
    }
}
