//! A sphere with its heights built in, and normal maps to go with it: what other programs need.

use super::{Grid, Sphere, Topology};
use nalgebra_glm::{Vec3, Vec4};
use rayon::prelude::*;
use std::f32::consts::{PI, TAU};
use std::ops::Range;

/// A displaced sphere, as a triangle list.
#[derive(Clone, Debug)]
pub struct Relief {
    sphere: Sphere,
    /// Where each vertex is.
    pub positions: Vec<[f32; 3]>,
    /// Which way the displaced surface faces there.
    pub normals: Vec<[f32; 3]>,
    /// East along the surface, and then 1, which says that normal x tangent is north.
    pub tangents: Vec<[f32; 4]>,
    /// Map coordinates.
    pub uvs: Vec<[f32; 2]>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl Relief {
    /// Moves each vertex out to its own radius.
    ///
    /// # Panics
    /// If there is not one radius for each vertex.
    pub fn new(sphere: Sphere, radii: &[f32]) -> Self {
        assert_eq!(radii.len(), sphere.vertex_count(), "each vertex needs one radius");
        let mut mesh = sphere.mesh(Topology::List);
        mesh.indices.truncate(mesh.levels[0].indices.end);
        let displace = |(direction, radius): (&[f32; 3], &f32)| direction.map(|axis| axis * radius);
        let positions: Vec<_> = mesh.positions.iter().zip(radii).map(displace).collect();

        let (rings, segments) = (sphere.rings() as usize, sphere.segments() as usize);
        let at = |row: usize, column: usize| {
            Vec3::from(positions[row * (segments + 1) + column % segments]).cast::<f64>()
        };
        // A pole faces the way that the ring around it does.
        let around = |row| {
            (0..segments)
                .map(|column| at(row, column).cross(&at(row, column + 1)))
                .sum::<nalgebra_glm::DVec3>()
        };
        let poles = [around(1), -around(rings - 1)];

        let frame = |index: usize| {
            let (row, column) = (index / (segments + 1), index % (segments + 1));
            let normal = if row % rings == 0 {
                poles[row / rings]
            } else {
                (at(row, column + 1) - at(row, column + segments - 1))
                    .cross(&(at(row - 1, column) - at(row + 1, column)))
            };
            let (normal, east) = (normal.normalize().cast::<f32>(), east_at(mesh.uvs[index][0]));
            // The way east that keeps to the latitude, and to the slope.
            let tangent = Vec3::from(mesh.positions[index]).cross(&east).cross(&normal).normalize();
            (<[f32; 3]>::from(normal), <[f32; 4]>::from(tangent.push(1.0)))
        };
        let (normals, tangents) = (0..positions.len()).into_par_iter().map(frame).unzip();
        Self { sphere, positions, normals, tangents, uvs: mesh.uvs, indices: mesh.indices }
    }

    /// The normal and the tangent as a renderer blends them across the triangle at this point.
    fn frame_at(&self, u: f64, v: f64) -> (Vec3, Vec3) {
        let (rings, segments) = (self.sphere.rings() as usize, self.sphere.segments() as usize);
        let (x, y) = (u * segments as f64, v * rings as f64);
        let (row, across, down) = (y as usize, x.fract() as f32, y.fract() as f32);
        let (top, bottom) =
            (row * (segments + 1) + x as usize, (row + 1) * (segments + 1) + x as usize);
        let corners = match row {
            0 => [
                (top + 1, 1.0 - down),
                (bottom, down * (1.0 - across)),
                (bottom + 1, down * across),
            ],
            _ if row == rings - 1 => [
                (bottom, down),
                (top, (1.0 - down) * (1.0 - across)),
                (top + 1, (1.0 - down) * across),
            ],
            _ if across + down < 1.0 => {
                [(top, 1.0 - across - down), (top + 1, across), (bottom, down)]
            }
            _ => [(bottom + 1, across + down - 1.0), (top + 1, 1.0 - down), (bottom, 1.0 - across)],
        };
        let (mut normal, mut tangent) = (Vec3::zeros(), Vec3::zeros());
        for (vertex, share) in corners {
            normal += Vec3::from(self.normals[vertex]) * share;
            tangent += Vec4::from(self.tangents[vertex]).xyz() * share;
        }
        let normal = normal.normalize();
        (normal, (tangent - normal * normal.dot(&tangent)).normalize())
    }
}

fn east_at(u: f32) -> Vec3 {
    let (sine, cosine) = (TAU * (u.rem_euclid(1.0) - 0.5)).sin_cos();
    Vec3::new(cosine, 0.0, -sine)
}

/// Some rows of a tangent-space normal map with green up, as red, green and blue bytes.
///
/// `radii` gives the radius at each point of a grid. On a `mesh`, the map holds only the slopes
/// that the mesh lacks. With none it holds them all, and suits a plain sphere.
pub fn normal_map(
    width: u32,
    rows: Range<i32>,
    mesh: Option<&Relief>,
    radii: impl FnOnce(&Grid) -> Vec<f32>,
) -> Vec<u8> {
    // One more row on each side gives the outer rows their neighbours.
    let grid = Grid::map(width, rows.start - 1..rows.end + 1);
    let (radii, step_south) = (radii(&grid), PI / (width / 2) as f32);
    let (width, easts) =
        (width as usize, grid.columns().iter().map(|&u| east_at(u as f32)).collect::<Vec<_>>());

    let mut pixels = vec![[0; 3]; rows.len() * width];
    pixels.par_chunks_mut(width).enumerate().for_each(|(y, pixels)| {
        let [above, here, below] = [y, y + 1, y + 2].map(|row| &radii[row * width..][..width]);
        let v = grid.rows()[y + 1];
        // Pixels crowd together near the poles, so there a step east takes several.
        let parallel = (PI * v as f32).sin();
        let stride = (parallel.recip() as usize).min(width / 8).max(1);
        let step_east = parallel * (TAU * stride as f32 / width as f32).sin();

        for (x, (pixel, east)) in pixels.iter_mut().zip(&easts).enumerate() {
            let wrap = |x: usize| if x < width { x } else { x - width };
            let rise_east =
                (here[wrap(x + stride)] - here[wrap(x + width - stride)]) / (2.0 * step_east);
            let rise_north = (above[x] - below[x]) / (2.0 * step_south);
            let mut normal = Vec3::new(-rise_east, -rise_north, here[x]);
            if let Some(mesh) = mesh {
                let up = Vec3::from(grid.at(y + 1, x));
                let in_space = east * normal.x + up.cross(east) * normal.y + up * normal.z;
                let (out, tangent) = mesh.frame_at(grid.columns()[x], v);
                normal = Vec3::new(
                    in_space.dot(&tangent),
                    in_space.dot(&out.cross(&tangent)),
                    in_space.dot(&out).max(0.01),
                );
            }
            *pixel = normal.normalize().map(|part| (part * 127.5 + 128.0) as u8).into();
        }
    });
    pixels.into_flattened()
}
