//! Text on screen. fontdue draws each glyph once into an atlas texture, and a line of text is a
//! row of quads that show parts of it.

mod atlas;
mod overlay;
mod painter;

pub use overlay::Overlay;
pub use painter::{Colour, Painter};
