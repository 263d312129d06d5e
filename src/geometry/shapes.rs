//! A cube, a plane, a sphere and a torus. Each is white, and reaches from -1 to 1.

use super::{MeshData, Sphere, Topology};
use nalgebra_glm::Vec3;
use std::f32::consts::TAU;

impl MeshData {
    /// Six faces, each with the whole texture. A corner comes three times, once for each normal.
    pub fn cube() -> Self {
        let (mut cube, [x, y, z]) = (Self::default(), [Vec3::x(), Vec3::y(), Vec3::z()]);
        for (normal, up) in [(x, y), (-x, y), (y, -z), (-y, z), (z, y), (-z, y)] {
            cube.add_square(normal, normal, up, 1);
        }
        cube
    }

    /// A floor at y = 0 that faces up, of so many squares a side.
    pub fn plane(squares: u16) -> Self {
        let mut plane = Self::default();
        plane.add_square(Vec3::zeros(), Vec3::y(), -Vec3::z(), squares);
        plane
    }

    /// A ball of so many rings, from 2 to 2048, and twice as many segments. [`Sphere`] has more choices.
    pub fn sphere(rings: u32) -> Self {
        let rings = rings.clamp(*Sphere::RINGS.start(), *Sphere::RINGS.end());
        let sphere = Sphere::new(rings, 2 * rings).expect("the rings are in range");
        let mut mesh = sphere.mesh(Topology::List);
        mesh.indices.truncate(sphere.index_count(Topology::List));
        mesh.colours.fill([255; 4]);
        Self { levels: Vec::new(), ..mesh }
    }

    /// A ring around the Y axis, whose tube has this radius, in so many steps around the ring and
    /// across the tube.
    pub fn torus(tube: f32, around: u16, across: u16) -> Self {
        let mut torus = Self::default();
        torus.add_sheet([around.max(3), across.max(3)], |u, v| {
            // Where the sheet meets itself, 1 must give exactly what 0 does.
            let ((x, z), (down, out)) = ((TAU * u.fract()).sin_cos(), (TAU * v.fract()).sin_cos());
            let normal = Vec3::new(x * out, -down, z * out);
            (Vec3::new(x, 0.0, z) * (1.0 - tube) + normal * tube, normal)
        });
        torus
    }

    fn add_square(&mut self, centre: Vec3, normal: Vec3, up: Vec3, squares: u16) {
        let right = up.cross(&normal);
        self.add_sheet([squares; 2], |u, v| {
            (centre + right * (2.0 * u - 1.0) + up * (1.0 - 2.0 * v), normal)
        });
    }

    /// Adds a grid of white triangles, of so many steps across and down. `surface` gives the position and the normal at each UV, which runs
    /// to the right and down as seen from outside.
    pub fn add_sheet(&mut self, steps: [u16; 2], surface: impl Fn(f32, f32) -> (Vec3, Vec3)) {
        let [columns, rows] = steps.map(|count| u32::from(count.max(1)));
        for (row, column) in
            (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)))
        {
            if row < rows && column < columns {
                let top = self.positions.len() as u32;
                let bottom = top + columns + 1;
                self.indices.extend([top, bottom, top + 1, top + 1, bottom, bottom + 1]);
            }
            let uv = [column as f32 / columns as f32, row as f32 / rows as f32];
            let (position, normal) = surface(uv[0], uv[1]);
            self.positions.push(position.into());
            self.normals.push(normal.into());
            self.colours.push([255; 4]);
            self.uvs.push(uv);
        }
    }
}
