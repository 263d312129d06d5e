//! The ground that each kind of world has for itself, under `terrain auto`. Each file makes one
//! kind: its heights, and its climate, which picks the row of its palette.

mod craters;
mod flow;
mod giant;
mod ice;
mod lava;
mod mars;
mod moon;
mod plot;
mod wet;

pub(super) use flow::{Move, stir, turbulence};
pub(super) use plot::{FINEST, Plot, Points, USUAL, mix, smoothstep, wave};
pub(super) use wet::clouds;

use crate::noise::{Fractal, Landscape, Terrain};

/// A kind of ground. A [`super::Palette`] names one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Continents, with deserts and forests.
    Earth,
    /// Arcs of islands.
    Ocean,
    /// Old highlands, smooth plains, canyons and volcanoes.
    Mars,
    /// Craters of every size, dark seas and bright rays.
    Moon,
    /// A shell that is crossed by long cracks.
    Ice,
    /// Plates of crust, with molten rock between them.
    Lava,
    /// No ground: its heights are the shades of its bands and storms.
    Giant,
    /// Stirred colours, for glass and stone.
    Swirl,
}

impl Surface {
    /// Some are a named terrain, so that their marbles share the noise work.
    pub(super) fn as_landscape(self, given: Landscape) -> Option<Landscape> {
        let scale = match self {
            Self::Earth => 1.15,
            Self::Ocean => 2.2,
            _ => return None,
        };
        let Fractal { frequency, gain, .. } = given.fractal;
        let fractal =
            Fractal { frequency: scale * frequency, gain: (1.07 * gain).min(1.0), ..given.fractal };
        Some(Landscape { terrain: Terrain::Continents, fractal, ..given })
    }

    /// From -1 to 1, or beyond for the caller to cut off.
    pub(super) fn heights(self, plot: &Plot) -> Vec<f32> {
        match self {
            Self::Mars => mars::heights(plot),
            Self::Moon => moon::heights(plot),
            Self::Ice => ice::heights(plot),
            Self::Lava => lava::heights(plot),
            Self::Giant => giant::heights(plot),
            Self::Swirl => flow::swirls(plot),
            Self::Earth | Self::Ocean => unreachable!("these are landscapes"),
        }
    }

    /// Whether it has seas of water, and so rain and rivers.
    pub(super) fn is_wet(self) -> bool {
        matches!(self, Self::Earth | Self::Ocean)
    }

    /// From 0 to 1, if its colours depend on more than height.
    pub(super) fn climate(self) -> Option<fn(&Plot) -> Vec<f32>> {
        match self {
            Self::Earth | Self::Ocean => Some(wet::climate),
            Self::Mars => Some(mars::climate),
            Self::Moon => Some(moon::brightness),
            Self::Ice => Some(ice::stains),
            Self::Lava | Self::Giant | Self::Swirl => None,
        }
    }

    /// What `relief auto` means. These worlds are nearly round, as real ones are.
    pub(super) fn relief(self) -> f32 {
        match self {
            Self::Earth | Self::Ocean => 0.008,
            Self::Mars | Self::Lava => 0.02,
            Self::Moon | Self::Ice => 0.03,
            Self::Giant | Self::Swirl => 0.0,
        }
    }

    /// Its slopes are lit as if they were this many times as steep, so that they show from orbit.
    pub(crate) fn steepening(self) -> f32 {
        match self {
            Self::Earth | Self::Ocean | Self::Mars => 2.6,
            _ => 1.6,
        }
    }

    /// What `sea auto` means.
    pub(super) fn sea(self) -> Option<f32> {
        match self {
            Self::Earth | Self::Lava => Some(0.0),
            Self::Ocean => Some(0.07),
            _ => None,
        }
    }
}
