//! All that decides the picture, as plain data. Setting it does no work.

use framework::Result;
use framework::camera::Hover;
use framework::console::parse;
use framework::geometry::{Sphere, Topology};
use framework::glm::Vec3;
use framework::noise::marble_seeds;
use framework::planet::Look;
use framework::world::{Landform, Map, Mix, Ring, Spec};
use std::collections::{BTreeMap, BTreeSet};

pub const MAX_COUNT: usize = 10_000;
pub const MAX_CLOCK: f64 = 1e9;
const MAX_OWN: usize = 256;

#[derive(Clone, PartialEq)]
pub struct Settings {
    pub seed: u64,
    /// The own seeds of the marbles that a reseed leaves alone. Marbles are counted from 1.
    pub pins: BTreeMap<usize, u64>,
    pub count: usize,
    pub sphere: Sphere,
    pub topology: Topology,
    /// That of every marble that has none of its own.
    pub style: Style,
    pub own: BTreeMap<usize, Own>,
    /// Whether the marbles are laid out for the shape of the picture, and not for 16 by 9.
    pub fits_picture: bool,
    pub background: Background,
    pub sun: Sun,
    pub focus: Option<usize>,
    pub camera: Aim,
    pub animate: bool,
    pub clock: f64,
}

/// The variables of terrain and looks. Each marble puts its own seed into the spec.
#[derive(Clone, PartialEq)]
pub struct Style {
    pub spec: Spec,
    pub look: Look,
}

/// What `marble N` has set.
#[derive(Clone, PartialEq)]
pub struct Own {
    pub style: Style,
    /// The variables in which that no longer follows the scene's.
    pub variables: BTreeSet<&'static str>,
    pub name: Option<String>,
    pub radius: Option<f32>,
    pub tilt: Option<f32>,
    /// The marble that it circles, and how many of that one's radii away.
    pub orbit: Option<(usize, f32)>,
}

impl Own {
    pub fn is_empty(&self) -> bool {
        self.variables.is_empty()
            && self.name.is_none()
            && (self.radius, self.tilt, self.orbit) == (None, None, None)
    }
}

#[derive(Clone, PartialEq)]
pub enum Background {
    Stars,
    Clear,
    Colour([u8; 3]),
    Panorama(Map),
}

impl Background {
    /// Black, unless it is a plain colour.
    pub fn colour(&self) -> [f32; 3] {
        if let Self::Colour(colour) = self {
            colour.map(|part| f32::from(part) / 255.0)
        } else {
            [0.0; 3]
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sun {
    /// Over the camera's left shoulder.
    Auto,
    /// Over a latitude and a longitude of the focused marble, or else of the scene.
    Over([f32; 2]),
    /// It is this time of day under the camera.
    Hour(f32),
}

/// The `camera` setting. Angles are in degrees.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// Frames the scene, or the focused marble.
    Auto,
    /// A pose. The target counts from the focused marble, or else from the middle of the scene.
    Orbit { yaw: f32, pitch: f32, distance: f32, target: Vec3 },
    /// Stays over one point of the focused marble as it turns. If it `is_framed`, its distance fits the marble in.
    Above { hover: Hover, is_framed: bool },
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 1,
            pins: BTreeMap::new(),
            count: 48,
            sphere: Sphere::USUAL,
            topology: Topology::List,
            style: Style { spec: Spec::new(0), look: Look::default() },
            own: BTreeMap::new(),
            fits_picture: true,
            background: Background::Stars,
            sun: Sun::Auto,
            focus: None,
            camera: Aim::Auto,
            animate: true,
            clock: 0.0,
        }
    }
}

impl Settings {
    /// These, with all turned off that a stored scene may be too old to name.
    pub fn without_newer_looks(mut self) -> Self {
        let spec = &mut self.style.spec;
        (spec.colours, spec.clouds, spec.air, spec.ring) = (None, Some(0.0), None, Ring::Off);
        (spec.erosion, spec.rivers, spec.weather) = (Some(0.0), Some(false), Some(false));
        (spec.warmth, spec.wetness) = (0.0, 0.0);
        Self {
            own: BTreeMap::new(),
            fits_picture: false,
            background: Background::Stars,
            sun: Sun::Auto,
            ..self
        }
    }

    /// What a stored scene has in the variables that its user has deleted from it.
    pub fn first_defaults() -> Self {
        let mut settings = Self::default();
        let spec = &mut settings.style.spec;
        (spec.landform, spec.mix, spec.landscape.warp) = (Landform::Noise, Mix::Planets, 0.4);
        settings
    }

    /// Each marble as a planet.
    pub fn specs(&self) -> Vec<Spec> {
        let spec = |(number, seed)| {
            self.spec_with(number, self.pins.get(&number).copied().unwrap_or(seed))
        };
        (1..=self.count).zip(marble_seeds(self.seed)).map(spec).collect()
    }

    pub fn spec_of(&self, number: usize) -> Spec {
        self.spec_with(number, self.own_seed(number))
    }

    fn spec_with(&self, number: usize, seed: u64) -> Spec {
        Spec { seed, ..self.style_of(number).spec.clone() }
    }

    pub fn own_seed(&self, number: usize) -> u64 {
        self.pins
            .get(&number)
            .copied()
            .or(marble_seeds(self.seed).nth(number - 1))
            .unwrap_or_default()
    }

    /// That of a marble, or with none that of the scene.
    pub fn style_of(&self, marble: impl Into<Option<usize>>) -> &Style {
        marble.into().and_then(|number| self.own.get(&number)).map_or(&self.style, |own| &own.style)
    }

    pub fn name_of(&self, number: usize) -> Option<&str> {
        self.own.get(&number)?.name.as_deref()
    }

    /// Changes a variable for one marble, or else for the scene and every marble that follows it in that.
    pub fn change(
        &mut self,
        marble: Option<usize>,
        variable: &'static str,
        change: impl Fn(&mut Style),
    ) -> Result<()> {
        if let Some(number) = marble {
            let own = self.own_mut(number)?;
            own.variables.insert(variable);
            change(&mut own.style);
        } else {
            change(&mut self.style);
            let followers = self.own.values_mut().filter(|own| !own.variables.contains(variable));
            followers.for_each(|own| change(&mut own.style));
        }
        Ok(())
    }

    pub fn own_mut(&mut self, number: usize) -> Result<&mut Own> {
        if self.own.len() == MAX_OWN && !self.own.contains_key(&number) {
            return Err(format!("up to {MAX_OWN} marbles may have settings of their own").into());
        }
        let (style, variables) = (self.style.clone(), BTreeSet::new());
        Ok(self.own.entry(number).or_insert(Own {
            style,
            variables,
            name: None,
            radius: None,
            tilt: None,
            orbit: None,
        }))
    }

    /// The marble that has this name, in capitals or not.
    pub fn named(&self, word: &str) -> Option<usize> {
        self.own.keys().copied().find(|&number| {
            self.name_of(number).is_some_and(|name| name.to_lowercase() == word.to_lowercase())
        })
    }

    /// The marble that a number or a name stands for. `what` is what an error calls it.
    pub fn marble(&self, what: &str, word: &str) -> Result<usize> {
        if let Some(number) = self.named(word).filter(|number| *number > self.count) {
            return Err(
                format!("{word} is marble {number}, and `count` is only {}", self.count).into()
            );
        }
        let number = self.named(word).map_or(word.into(), |number| number.to_string());
        let names: Vec<_> = self
            .own
            .range(..=self.count)
            .filter_map(|(_, own)| own.name.as_deref())
            .take(8)
            .collect();
        parse(what, &(1..=self.count), &number).map_err(|error| match names[..] {
            [] => error,
            _ => format!("{error}. The names are {}", names.join(", ")).into(),
        })
    }

    /// The number of the focused marble, or of the only one.
    pub fn chosen(&self) -> Result<usize> {
        self.focus
            .or((self.count == 1).then_some(1))
            .ok_or_else(|| "which marble? Click one, or type `focus 1` first".into())
    }

    pub fn maps(&self) -> impl Iterator<Item = &Map> {
        let own = self.own.values().flat_map(|own| own.style.spec.maps());
        self.style.spec.maps().chain(own).chain(self.panorama())
    }

    pub fn panorama(&self) -> Option<&Map> {
        if let Background::Panorama(map) = &self.background { Some(map) } else { None }
    }

    pub fn has_map(&self, map: &Map) -> bool {
        self.maps().any(|own| own.is_copy_of(map))
    }

    /// `new` gives the map for a marble's number, or with none for the scene.
    pub fn replace_map(&mut self, old: &Map, new: impl Fn(Option<usize>) -> Option<Map>) {
        if self.panorama().is_some_and(|map| map.is_copy_of(old)) {
            self.background =
                new(None).filter(|map| map == old).map_or(Background::Stars, Background::Panorama);
        }
        let own = self.own.iter_mut().map(|(number, own)| (Some(*number), &mut own.style));
        for (marble, style) in own.chain([(None, &mut self.style)]) {
            let place = style.spec.map_mut(old.request.role);
            if place.as_ref().is_some_and(|map| map.is_copy_of(old)) {
                *place = new(marble);
            }
        }
    }

    /// About how wide the marbles are in a picture of this size, unless they may be anywhere.
    pub fn marble_pixels(&self, [width, height]: [u32; 2]) -> Option<u32> {
        let is_gallery = (self.focus.is_some() || self.camera == Aim::Auto)
            && self.own.values().all(|own| own.radius.is_none() && own.orbit.is_none());
        is_gallery.then(|| (width * height / self.count as u32).isqrt() * 4 / 5)
    }

    pub fn shows_gallery(&self) -> bool {
        self.focus.is_none() && self.camera == Aim::Auto
    }

    /// Whether these differ in more than the clock, which runs by itself.
    pub fn differ_from(&self, other: &Self) -> bool {
        *self != Self { clock: self.clock, ..other.clone() }
    }

    /// That of the focused marble, or else of the scene.
    pub fn relief(&self) -> f32 {
        self.focus.map_or(self.style.spec.relief(), |number| self.spec_of(number).relief())
    }

    /// The radius of the highest peak that it could have.
    pub fn peaks(&self) -> f64 {
        1.0 + f64::from(self.relief())
    }
}
