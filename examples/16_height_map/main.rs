//! Lesson 16: noise, read on the surface of a sphere, gives a world map that has no seam.

use framework::app::{self, Frame};
use framework::geometry::direction;
use framework::gl::{Primitive, Program, Sampling, Texture, VertexArray};
use framework::include_shaders;
use framework::noise::{Permutation, simplex};

const SIZE: [u32; 2] = [640, 320];

#[derive(Clone, Copy, PartialEq)]
struct Recipe {
    seed: u64,
    octaves: i32,
    frequency: f64,
}

/// From -1 to 1. Each octave is twice as fine as the one before, and half as strong.
fn height(table: &Permutation, recipe: Recipe, point: [f64; 3]) -> f64 {
    let (mut sum, mut weights) = (0.0, 0.0);
    for octave in 0..recipe.octaves {
        let (frequency, weight) = (recipe.frequency * 2_f64.powi(octave), 0.5_f64.powi(octave));
        sum += weight * simplex(table, point.map(|axis| axis * frequency));
        weights += weight;
    }
    sum / weights
}

fn height_map(recipe: Recipe) -> Vec<u16> {
    let table = Permutation::new(recipe.seed);
    let centres = |count: u32| (0..count).map(move |n| (f64::from(n) + 0.5) / f64::from(count));
    let mut texels = Vec::new();
    for v in centres(SIZE[1]) {
        for u in centres(SIZE[0]) {
            let height = height(&table, recipe, direction(u, v));
            texels.push(((height * 0.5 + 0.5) * 65535.0) as u16);
        }
    }
    texels
}

fn main() -> std::process::ExitCode {
    app::run("A simplex height map", |gl| {
        let mut made = None;
        let sampling = Sampling { mipmaps: None, ..Sampling::WORLD_MAP };
        let heights = Texture::<u16>::with_size(gl, "heights", SIZE, sampling)?;
        let corners = VertexArray::new(gl, "corners", &[], None)?;
        let program = Program::new(gl, &include_shaders!("map.vert", "map.frag"))?;
        let mut scroll = 0.0;

        Ok(move |frame: &Frame| {
            let wanted = Recipe {
                seed: frame.variable("seed", 4, 0..=u64::MAX),
                octaves: frame.variable("octaves", 6, 1..=8),
                frequency: frame.variable("frequency", 0.9, 0.1..=10.0),
            };
            if made != Some(wanted) {
                heights.fill(&height_map(wanted))?;
                made = Some(wanted);
            }
            scroll += 0.01 * frame.input.seconds - frame.input.drag[0] / 800.0;
            program.set("scroll", scroll)?;
            program.set("heights", heights.bind(0))?;
            program.set("sea", frame.variable("sea", 0.52, 0.0..=1.0))?;
            program.set("coloured", frame.switch("colours", true))?;
            corners.draw(&program, Primitive::TriangleStrip, 0..4)?;
            Ok(())
        })
    })
}
