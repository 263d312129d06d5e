//! Every kind of world, as one row of [`PALETTES`]. Those from `grey` to `rock` never change their
//! colours, since stored scenes have them.

use super::kinds::Surface;
use super::palette::Palette;

pub(super) const EARTHS_AIR: [f32; 3] = [0.175, 0.41, 1.0];

/// What a palette has unless it says otherwise.
const PLAIN: Palette = Palette {
    name: "",
    belts: &[],
    elevation: &[],
    caps: &[],
    has_shore: true,
    shine: [0.0, 0.0],
    polish: 0.0,
    glow: 0.0,
    air: [0.0; 3],
    hue_spread: 0.0,
    fading: 0.0,
    surface: Surface::Swirl,
    natural: None,
    clouds: 0.0,
    ringed: 0.0,
    is_clear: false,
};

/// Every palette.
#[rustfmt::skip]
pub static PALETTES: &[Palette] = &[
    Palette { name: "grey", elevation: &[(-1.0, 0x000000FF), (1.0, 0xFFFFFFFF)], has_shore: false, ..PLAIN },
    Palette {
        name: "glass",
        elevation: &[(-0.6, 0x020A2EFF), (-0.25, 0x0A2F8FFF), (-0.06, 0x1E7FD6FF), (0.03, 0x9FE0F2FF), (0.06, 0xFFFFFFFF),
                     (0.09, 0x58B8E8FF), (0.16, 0x0C3C9CFF), (0.27, 0x061A58FF), (0.33, 0xE8A23AFF), (0.38, 0xFFF1CFFF),
                     (0.43, 0xD9772AFF), (0.6, 0x3A1030FF)],
        has_shore: false, shine: [1.0, 1.0], polish: 1.0, hue_spread: 180.0, is_clear: true, ..PLAIN
    },
    Palette {
        name: "stone",
        elevation: &[(-0.6, 0xB9B4ACFF), (-0.3, 0xF1EEE8FF), (-0.08, 0xDDD9D3FF), (-0.015, 0x8F8E90FF), (0.0, 0x3C3D45FF),
                     (0.02, 0xB5B1ACFF), (0.1, 0xF4F1EAFF), (0.27, 0xE6DFD2FF), (0.3, 0xB08F58FF), (0.33, 0xEDE7DCFF),
                     (0.6, 0xFFFFFFFF)],
        has_shore: false, shine: [0.8, 0.8], polish: 1.0, hue_spread: 40.0, ..PLAIN
    },
    Palette {
        name: "earth",
        belts: &[(0.04, 0x1D4A1BFF), (0.14, 0x3C6624FF), (0.21, 0x958B49FF), (0.28, 0xD3B27AFF), (0.34, 0xB79A5EFF),
                 (0.42, 0x69803AFF), (0.52, 0x35602AFF), (0.64, 0x254728FF), (0.74, 0x77745AFF)],
        elevation: &[(-0.7, 0x061839FF), (-0.35, 0x0A2A5CFF), (-0.1, 0x114A80FF), (-0.025, 0x18658EFF), (0.0, 0x3596A4FF),
                     (0.0, 0xD9C998FF), (0.003, 0xCDBE8AC0), (0.007, 0x4E702C30), (0.06, 0x5E643400), (0.18, 0x6F624470),
                     (0.33, 0x76665AFF), (0.44, 0x8C837CFF), (0.5, 0xF4F6FAFF)],
        caps: &[(0.77, 0xD5E3EE00), (0.778, 0xDCE8F2FF), (0.9, 0xF7FAFDFF)],
        shine: [1.0, 0.0], air: [0.16, 0.38, 0.95], hue_spread: 5.0, natural: Some(&EARTH), ..PLAIN
    },
    Palette {
        name: "tropic",
        belts: &[(0.1, 0x14582AFF), (0.35, 0x3F8A2EFF), (0.55, 0x1C6432FF), (0.85, 0x7FA04AFF)],
        elevation: &[(-0.7, 0x052A52FF), (-0.35, 0x07507FFF), (-0.1, 0x0C8AA6FF), (-0.02, 0x2FC4C0FF), (0.0, 0x9AE8D4FF),
                     (0.0, 0xF6EBC0FF), (0.008, 0xEADCA4FF), (0.016, 0x4E9A3420), (0.2, 0x1C4A2660), (0.42, 0x4C5238FF),
                     (0.7, 0x9A917EFF)],
        shine: [1.0, 0.0], air: [0.14, 0.55, 0.85], hue_spread: 12.0, natural: Some(&OCEAN), ..PLAIN
    },
    Palette {
        name: "alien",
        belts: &[(0.05, 0x6A1E58FF), (0.25, 0xB8485AFF), (0.36, 0xE39A66FF), (0.5, 0x8A3470FF), (0.75, 0x41275EFF)],
        elevation: &[(-0.7, 0x04202CFF), (-0.3, 0x07404CFF), (-0.05, 0x0F7A78FF), (0.0, 0x52C8A8FF), (0.0, 0xF0D8B0FF),
                     (0.008, 0xC0607030), (0.15, 0x40204040), (0.36, 0x4A3858FF), (0.58, 0xF2E0F4FF)],
        caps: &[(0.85, 0xE6D8F200), (0.86, 0xEEE2F8FF)],
        shine: [1.0, 0.0], air: [0.5, 0.24, 0.85], hue_spread: 45.0, natural: Some(&ALIEN), ..PLAIN
    },
    Palette {
        name: "desert",
        belts: &[(0.05, 0xD9A05EFF), (0.25, 0xC47A42FF), (0.42, 0xE0B276FF), (0.6, 0xB0643AFF), (0.8, 0x94583EFF)],
        elevation: &[(-0.7, 0x54301FD8), (-0.3, 0x7A4228B0), (-0.05, 0xA8623870), (0.0, 0xEBCB9890), (0.04, 0xD8985A10),
                     (0.2, 0x9A4E2C90), (0.4, 0x6E3A28FF), (0.7, 0xD8B08CFF)],
        caps: &[(0.88, 0xF0E2D400), (0.9, 0xF6EEE4FF)],
        air: [0.62, 0.3, 0.14], hue_spread: 10.0, natural: Some(&MARS), ..PLAIN
    },
    Palette {
        name: "ice",
        elevation: &[(-0.7, 0x143A62FF), (-0.36, 0x2C6C9CFF), (-0.3, 0x7DB4D4FF), (-0.26, 0x4E92BCFF), (-0.06, 0x93C8E0FF),
                     (0.0, 0xB9E0EEFF), (0.0, 0xF0F6FAFF), (0.12, 0xD4E2EEFF), (0.3, 0x8499B2FF), (0.5, 0xFFFFFFFF)],
        caps: &[(0.55, 0xEEF5FA00), (0.75, 0xF4F9FDF0)],
        shine: [0.6, 0.1], air: [0.3, 0.52, 0.8], hue_spread: 14.0, natural: Some(&ICE), ..PLAIN
    },
    Palette {
        name: "lava",
        elevation: &[(-0.6, 0x1A0A08FF), (-0.42, 0x3A0C06FF), (-0.39, 0xC4380AFF), (-0.36, 0x4A0E06FF), (-0.2, 0x8A1A06FF),
                     (-0.06, 0xE8500AFF), (-0.012, 0xFF9E22FF), (0.0, 0xFFDC70FF), (0.0, 0x6A2410FF), (0.015, 0x33221EFF),
                     (0.15, 0x403835FF), (0.4, 0x5E544EFF), (0.7, 0x91867EFF)],
        shine: [1.0, 0.0], glow: 1.0, air: [0.55, 0.11, 0.03], hue_spread: 5.0, natural: Some(&LAVA), ..PLAIN
    },
    Palette {
        name: "moon",
        belts: &[(0.1, 0xA6A29AFF), (0.4, 0x8E8C8AFF), (0.8, 0xB4B4B6FF)],
        elevation: &[(-0.7, 0x44464CFF), (-0.2, 0x595A5EFF), (0.0, 0x7A7977C0), (0.04, 0x9A979220), (0.3, 0xB8B5AE90), (0.7, 0xE8E6E0FF)],
        natural: Some(&MOON), ..PLAIN
    },
    Palette {
        name: "rock",
        elevation: &[(-0.7, 0x48403CFF), (-0.2, 0x7E7062FF), (0.1, 0xA08E7AFF), (0.5, 0xDCD0BCFF)],
        has_shore: false, hue_spread: 9.0, surface: Surface::Moon, ..PLAIN
    },
    Palette { name: "ocean", natural: Some(&OCEAN), ..OCEAN },
    Palette { name: "mars", natural: Some(&MARS), ..MARS },
    Palette {
        name: "giant",
        elevation: &[(-1.0, 0xA8512EFF), (-0.72, 0xB86E44FF), (-0.5, 0x8A6048FF), (-0.28, 0xAE8462FF), (-0.1, 0xC7A888FF),
                     (0.02, 0xBFB09CFF), (0.16, 0xD8CBB4FF), (0.34, 0xE4DED0FF), (0.55, 0xCFCCC6FF), (1.0, 0xF6F2EAFF)],
        air: [0.045, 0.052, 0.07], hue_spread: 18.0, ringed: 0.25, ..GIANT
    },
    Palette {
        name: "amber",
        elevation: &[(-1.0, 0xA07A48FF), (-0.5, 0xB0915EFF), (-0.15, 0xCBB07CFF), (0.1, 0xD8C398FF), (0.4, 0xE6D9B4FF), (1.0, 0xF2EAD6FF)],
        air: [0.07, 0.07, 0.07], hue_spread: 22.0, ringed: 0.75, ..GIANT
    },
    Palette {
        name: "azure",
        elevation: &[(-1.0, 0x1C3A7CFF), (-0.45, 0x30599EFF), (0.0, 0x4C80BCFF), (0.4, 0x74A8D0FF), (0.7, 0xA9CDE2FF), (1.0, 0xEAF4F8FF)],
        air: [0.1, 0.25, 0.5], hue_spread: 35.0, ringed: 0.35, ..GIANT
    },
];

const GIANT: Palette = Palette { has_shore: false, fading: 0.55, surface: Surface::Giant, ..PLAIN };

#[rustfmt::skip]
static EARTH: Palette = Palette {
    name: "earth",
    belts: &[(0.0, 0xCCB088FF), (0.1, 0xB49670FF), (0.19, 0x8E7A58FF), (0.28, 0x727040FF), (0.38, 0x465A2CFF), (0.5, 0x2A4420FF),
             (0.62, 0x263A22FF), (0.72, 0x4E5038FF), (0.82, 0x7A7462FF)],
    elevation: &[(-0.7, 0x07183AFF), (-0.2, 0x0A2146FF), (-0.03, 0x0C2846FF), (-0.006, 0x10384CFF), (0.0, 0x184850FF), (0.0, 0x5A603870),
                 (0.02, 0x3C502820), (0.08, 0x6A5C4000), (0.22, 0x6E5A4270), (0.4, 0x74665AE0), (0.5, 0x8C857EFF), (0.8, 0xE4E8EEFF)],
    caps: &[(0.84, 0xD5E0EA00), (0.88, 0xDCE5EEFF), (1.0, 0xF2F5F8FF)],
    shine: [1.0, 0.0], air: EARTHS_AIR, hue_spread: 6.0, surface: Surface::Earth, clouds: 0.45, ringed: 0.04, ..PLAIN
};

#[rustfmt::skip]
static OCEAN: Palette = Palette {
    name: "ocean",
    belts: &[(0.0, 0xB8A874FF), (0.15, 0x62763AFF), (0.35, 0x2C5424FF), (0.7, 0x254422FF), (0.9, 0x6A6C54FF)],
    elevation: &[(-0.8, 0x061C44FF), (-0.3, 0x082A54FF), (-0.09, 0x0B3E64FF), (-0.04, 0x126A80FF), (0.0, 0x40AAA4FF), (0.0, 0xD8CCA0FF),
                 (0.008, 0x4E702C20), (0.25, 0x30402860), (0.6, 0x6C6858FF)],
    caps: &[(0.95, 0xD5E0EA00), (0.98, 0xEEF3F8FF)],
    air: [0.15, 0.46, 1.0], hue_spread: 12.0, surface: Surface::Ocean, clouds: 0.42, ringed: 0.15, ..EARTH
};

#[rustfmt::skip]
static ALIEN: Palette = Palette {
    name: "alien",
    belts: &[(0.0, 0xD0A484FF), (0.18, 0xA8705CFF), (0.32, 0x80403EFF), (0.5, 0x52263CFF), (0.7, 0x3C2C44FF), (0.82, 0x786C74FF)],
    elevation: &[(-0.7, 0x051E28FF), (-0.15, 0x083038FF), (-0.01, 0x104C4CFF), (0.0, 0x2C7868FF), (0.0, 0x70484860),
                 (0.06, 0x60404800), (0.3, 0x5C4C54B0), (0.5, 0x887C84FF), (0.58, 0xF0E8F2FF)],
    air: [0.42, 0.36, 0.85], hue_spread: 40.0, clouds: 0.35, ringed: 0.25, ..EARTH
};

#[rustfmt::skip]
static MARS: Palette = Palette {
    name: "mars",
    belts: &[(0.0, 0x4A3E3AFF), (0.2, 0x654A3CFF), (0.33, 0x965E3EFF), (0.5, 0xB87648FF), (0.75, 0xD09C6AFF)],
    elevation: &[(-0.5, 0x54382C90), (-0.2, 0x8A563820), (0.1, 0xB0704000), (0.6, 0xC8906060)],
    caps: &[(0.82, 0xE4D4C400), (0.92, 0xF2ECE4FF)],
    has_shore: false, air: [0.2, 0.13, 0.09], hue_spread: 9.0, fading: 0.4, surface: Surface::Mars, ..PLAIN
};

#[rustfmt::skip]
static MOON: Palette = Palette {
    name: "moon",
    belts: &[(0.0, 0x404248FF), (0.2, 0x606062FF), (0.5, 0xA6A29CFF), (1.0, 0xF4F2F0FF)],
    has_shore: false, hue_spread: 12.0, surface: Surface::Moon, ..PLAIN
};

#[rustfmt::skip]
static ICE: Palette = Palette {
    name: "ice",
    belts: &[(0.0, 0xB4CCDCFF), (0.2, 0xD6DEE2FF), (0.42, 0xCCC2B0FF), (0.68, 0xAC8864FF), (1.0, 0x70442EFF)],
    has_shore: false, hue_spread: 12.0, fading: 0.6, surface: Surface::Ice, ringed: 0.1, ..PLAIN
};

#[rustfmt::skip]
static LAVA: Palette = Palette {
    name: "lava",
    elevation: &[(-0.5, 0xFFC850FF), (-0.2, 0xFF9420FF), (-0.05, 0xF0600CFF), (-0.015, 0xC03006FF), (0.0, 0x681204FF), (0.0, 0x3C1810FF),
                 (0.02, 0x282222FF), (0.12, 0x383536FF), (0.4, 0x625C58FF)],
    shine: [1.0, 0.0], glow: 1.0, air: [0.12, 0.06, 0.04], hue_spread: 8.0, surface: Surface::Lava, ..PLAIN
};

/// A list of kinds for seeds to pick from. Changing one would recolour people's planets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mix {
    /// `palette mixed`.
    Planets,
    /// `palette worlds`.
    Worlds,
}

impl Mix {
    /// The kind of world that a marble's own seed picks.
    #[rustfmt::skip]
    pub fn pick(self, own_seed: u64) -> &'static Palette {
        let names: &[&str] = match self {
            Self::Planets => &["earth", "earth", "earth", "tropic", "alien", "desert", "desert", "ice", "lava", "moon"],
            Self::Worlds => &["earth", "moon", "giant", "mars", "ocean", "amber", "ice", "alien", "azure", "lava", "earth", "giant", "earth"],
        };
        Palette::named(names[(own_seed % names.len() as u64) as usize]).expect("the list names palettes")
    }
}

impl Palette {
    /// The palette of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        PALETTES.iter().find(|palette| palette.name == name)
    }
}
