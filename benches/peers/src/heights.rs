//! Six octaves of simplex noise at a sphere's vertices, on one thread, against FastNoise2.

use crate::{milliseconds, race, row};
use fastnoise2_sys::{fnGenPositionArray3D, fnGetSIMDLevel, fnNewFromEncodedNodeTree};
use framework::geometry::Sphere;
use framework::noise::{Batch, Directions, Landscape, SimdLevel};
use std::ffi::c_void;

pub struct FastNoise2 {
    node: *mut c_void,
    axes: [Vec<f32>; 3],
    pub heights: Vec<f32>,
}

impl FastNoise2 {
    /// Held to the same instructions as `level`.
    pub fn new(sphere: Sphere, level: SimdLevel) -> Self {
        // FractalFBm over Simplex: 6 octaves, lacunarity 2, gain 0.5.
        let tree = c"DQAGAAAAAAAAQAgAAAAAAD8AAAAAAA==";
        let wanted = match level.name() {
            "avx512" => 1 << 9,
            "avx2" => 1 << 8,
            _ => 0,
        };
        // SAFETY: the string ends in a zero, and the node is checked before it is used.
        let node = unsafe { fnNewFromEncodedNodeTree(tree.as_ptr(), wanted) };
        assert!(!node.is_null() && (wanted == 0 || unsafe { fnGetSIMDLevel(node) } == wanted));

        let mut axes = [(); 3].map(|()| vec![0.0; sphere.vertex_count()]);
        let [x, y, z] = &mut axes;
        sphere.grid().write(0, x, y, z);
        let frequency = Landscape::default().fractal.frequency as f32;
        axes.iter_mut().flatten().for_each(|axis| *axis *= frequency);
        Self { node, axes, heights: vec![0.0; sphere.vertex_count()] }
    }

    /// Every marble goes into the same buffer, which favours FastNoise2: it stays in the cache.
    pub fn fill(&mut self, seed: usize) {
        let ([x, y, z], count) =
            (self.axes.each_ref().map(|axis| axis.as_ptr()), self.heights.len());
        let (heights, no_range) = (self.heights.as_mut_ptr(), std::ptr::null_mut());
        // SAFETY: all four arrays hold `count` floats.
        unsafe {
            fnGenPositionArray3D(
                self.node,
                heights,
                count as i32,
                x,
                y,
                z,
                0.,
                0.,
                0.,
                seed as i32,
                no_range,
            )
        }
    }
}

pub fn race_all() {
    let levels = SimdLevel::available();
    for &simd in &levels[..(levels.len() - 1).max(1)] {
        for (count, rings, segments) in
            [(48, 256, 512), (64, 512, 1024), (1, 512, 1024), (7, 97, 211)]
        {
            let sphere = Sphere::new(rings, segments).expect("within the limits");
            let (batch, grid) = (Batch { landscape: Landscape::default(), simd }, sphere.grid());
            let mut heights = vec![vec![0u16; sphere.vertex_count()]; count];
            let mut ours = || {
                milliseconds(|| {
                    batch.fill(&grid, (0..).zip(heights.iter_mut().map(Vec::as_mut_slice)))
                })
            };
            let mut peer = FastNoise2::new(sphere, simd);
            let mut theirs = || milliseconds(|| (0..count).for_each(|seed| peer.fill(seed)));

            let times = race(11, [&mut ours, &mut theirs])
                .map(|time| time * 1e6 / (count * sphere.vertex_count()) as f64);
            row(
                &format!("heights, {count} at {rings} x {segments}, {}", simd.name()),
                "FastNoise2",
                times,
                "ns",
            );
        }
    }
}
