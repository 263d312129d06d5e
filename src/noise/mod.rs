//! From a seed to heights. Nothing here needs GL or a window.
//!
//! Read in this order: [`Jlkiss64`] makes random numbers, which shuffle a [`Permutation`], which
//! picks the gradients of [`simplex`] noise, which a [`Fractal`] sums at several scales.
//! A [`Landscape`] shapes those octaves into a [`Terrain`]. `docs/terrain.md` defines it all.
//!
//! [`Landscape::height`] is the plain way to get one height, and [`Batch`] the fast way to get
//! millions.
//!
//! ```
//! use framework::noise::{Fractal, Permutation, marble_seeds};
//!
//! let own_seed = marble_seeds(1).next().unwrap();
//! let height = Fractal::default().sum(&Permutation::new(own_seed), [1.0, 0.0, 0.0]);
//! assert!((height - 0.56379).abs() < 1e-4);
//! ```

mod batch;
mod fractal;
mod kernel;
mod landscape;
mod permutation;
mod random;
mod seed;
mod simd;
mod simplex;
mod terrain;

pub use batch::{Batch, Directions, Sample};
pub use fractal::Fractal;
pub use landscape::Landscape;
pub use permutation::Permutation;
pub use random::Jlkiss64;
pub use seed::{SeedError, marble_seeds, parse_seed};
pub use simd::SimdLevel;
pub use simplex::simplex;
pub use terrain::Terrain;
