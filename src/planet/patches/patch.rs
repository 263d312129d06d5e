//! One square of ground: a height buffer for the shared grid, and a texture with four times the detail.

use super::node::Node;
use crate::Result;
use crate::geometry::MeshData;
use crate::gl::{Attribute, Buffer, Context, Half, Sampling, Texture, VertexArray};
use crate::mesh::SharedMesh;
use crate::world::{CloseUp, Ground};

/// The cells along the side of the grid, and of the texture. `patch.glsl` has the second too.
const CELLS: usize = 32;
const TEXELS: usize = 128;
/// What one takes on the GPU, and the copy of its heights.
pub const BYTES: usize = (TEXELS + 1).pow(2) * 8 + (CELLS + 3).pow(2) * 12;

/// All that patches depend on.
#[derive(Clone, PartialEq)]
pub struct Source {
    pub ground: Ground,
    pub seed: u64,
    pub has_rivers: bool,
    /// The surface is flat below this height.
    pub sea: f32,
}

/// What a worker makes.
pub struct Samples {
    pub node: Node,
    /// The height above the sea, and its slopes along the two sides. The last number is the cover of
    /// water where it is positive, and the depth in a gully where it is negative: no point has both.
    texels: Vec<Half<[f32; 4]>>,
    surface: Surface,
}

/// The height of the surface at each vertex of the grid.
pub struct Surface(Vec<f32>);

pub struct Patch {
    /// Each vertex has its own height, and that of the parent's triangles there.
    pub vertex_array: VertexArray,
    pub texture: Texture<Half<[f32; 4]>>,
    pub surface: Surface,
    /// The least and the greatest of those heights.
    pub range: [f32; 2],
    /// Whether it is of an earlier planet, and shows only until the new one has come.
    pub is_stale: bool,
}

impl Samples {
    pub fn new(node: Node, Source { ground, seed, has_rivers, sea }: &Source) -> Self {
        let CloseUp { heights, gullies, water } =
            ground.close_up(&node.square(TEXELS), *seed, *has_rivers);
        let (row, steps_a_radian) = (TEXELS + 3, TEXELS as f32 / node.size() as f32);
        let surface = |index: usize| heights[index].max(*sea);
        let slope = |index: usize, step: usize| {
            (surface(index + step) - surface(index - step)) * steps_a_radian / 2.0
        };
        let every = |step: usize| {
            (1..row - 1)
                .step_by(step)
                .flat_map(move |y| (1..row - 1).step_by(step).map(move |x| y * row + x))
        };
        // Half floats are finest near 0, and so the coast is exact.
        let texel =
            |i: usize| Half([heights[i] - sea, slope(i, 1), slope(i, row), water[i] - gullies[i]]);
        Self {
            node,
            texels: every(1).map(texel).collect(),
            surface: Surface(every(TEXELS / CELLS).map(surface).collect()),
        }
    }
}

impl Surface {
    /// The height of its triangles, so far across it.
    pub fn at(&self, across: [f64; 2]) -> f32 {
        let [(x, right), (y, up)] = across.map(|share| {
            let cell = ((share * CELLS as f64) as usize).min(CELLS - 1);
            (cell, (share * CELLS as f64 - cell as f64) as f32)
        });
        let corner = |dx: usize, dy: usize| self.0[(y + dy) * (CELLS + 1) + x + dx];
        let (middle, far, near) =
            if right > up { (corner(1, 0), right, up) } else { (corner(0, 1), up, right) };
        corner(0, 0) + (middle - corner(0, 0)) * far + (corner(1, 1) - middle) * near
    }
}

impl Patch {
    pub fn new(
        gl: &Context,
        grid: &SharedMesh,
        samples: Samples,
        parent: Option<&Self>,
    ) -> Result<Self> {
        let Samples { node, texels, surface } = samples;
        let both = |(across, _): ([f64; 2], bool)| {
            let in_parent =
                [0, 1].map(|axis| (across[axis] + f64::from(node.place[axis] % 2)) / 2.0);
            let own = surface.at(across);
            [own, parent.map_or(own, |parent| parent.surface.at(in_parent))]
        };
        let heights = Vec::from_iter(vertices().map(both));
        let widen = |[low, high]: [f32; 2], height: &f32| [height.min(low), height.max(high)];
        Ok(Self {
            range: heights.as_flattened().iter().fold([1.0, -1.0], widen),
            vertex_array: grid.joined(
                "patch",
                Attribute::new(4, "height", &Buffer::new(gl, "patch", &heights)?),
            )?,
            texture: Texture::new(gl, "patch", [TEXELS as u32 + 1; 2], Sampling::LINEAR, &texels)?,
            surface,
            is_stale: false,
        })
    }
}

/// How far across the patch each vertex is, and whether it is on the skirt. That is a second row at
/// each edge, which hangs down and hides the cracks between patches of different levels.
fn vertices() -> impl Iterator<Item = ([f64; 2], bool)> {
    let line = || {
        (0..CELLS + 3).map(|step| {
            ((step.clamp(1, CELLS + 1) - 1) as f64 / CELLS as f64, step % (CELLS + 2) == 0)
        })
    };
    line().flat_map(move |(y, below)| line().map(move |(x, beside)| ([x, y], below || beside)))
}

/// The five buffers that all patches share.
pub fn grid() -> MeshData {
    let (mut grid, row) = (MeshData::default(), CELLS as u32 + 3);
    for (across, is_skirt) in vertices() {
        let [x, y] = across.map(|share| share as f32);
        grid.positions.push([x - 0.5, y - 0.5, -f32::from(is_skirt)]);
        grid.normals.push([0.0, 0.0, 1.0]);
        grid.colours.push([255; 4]);
        // `wire.geom` takes a `v` of 0 or 1 for a pole.
        grid.uvs.push([0.25 + x / 2.0, 0.25 + y / 2.0]);
    }
    for corner in (0..row - 1).flat_map(|y| (0..row - 1).map(move |x| y * row + x)) {
        grid.indices.extend([0, 1, row + 1, 0, row + 1, row].map(|step| corner + step));
    }
    grid
}
