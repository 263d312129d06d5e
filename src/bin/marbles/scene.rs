//! What is on the GPU, and how it catches up with the settings: only what is stale is made again,
//! and each marble keeps its old heights until the new ones arrive.

use crate::generator::{Delivery, Generator, Ground, MOST_BYTES_IN_FLIGHT, Order, Recipe, Slot};
use crate::maps::Map;
use crate::memory::check_room;
use crate::settings::Settings;
use framework::Result;
use framework::geometry::{Sphere, Topology};
use framework::gl::{Context, Texture};
use framework::mesh::{Marble, SharedMesh};
use framework::noise::SimdLevel;
use framework::planet::{HeightMap, Heights};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::task::Poll;
use std::time::{Duration, Instant};

/// How long a frame may spend on uploads.
const UPLOAD_TIME: Duration = Duration::from_millis(5);
/// About what a driver needs to keep track of one marble's objects.
const BOOKKEEPING_BYTES: u64 = 12 << 10;

/// The part of the settings that takes work. The rest is only uniforms.
#[derive(Clone, PartialEq)]
pub struct Plan {
    ground: Ground,
    sphere: Sphere,
    topology: Topology,
    seeds: Vec<u64>,
    /// The focused marble's finer height map.
    detail: Option<Recipe>,
    texture: Option<Map>,
}

impl Plan {
    pub fn new(settings: &Settings, simd: SimdLevel, texture_limit: u32) -> Self {
        let (ground, seeds, sphere) =
            (settings.ground(simd), settings.own_seeds(), settings.sphere);
        let segments = texture_limit.min(*Sphere::SEGMENTS.end());
        let finest = Sphere::new(segments / 2, segments)
            .ok()
            .filter(|finest| finest.vertex_count() > sphere.vertex_count());
        let detail = settings.focus.zip(finest).map(|(number, sphere)| Recipe {
            ground: ground.clone(),
            sphere,
            seed: seeds[number - 1],
        });
        Self {
            ground,
            sphere,
            topology: settings.topology,
            seeds,
            detail,
            texture: settings.texture.clone(),
        }
    }

    /// The GPU memory that it needs.
    pub fn bytes(&self) -> u64 {
        let texture = self.texture.as_ref().map_or(0, Map::texture_bytes);
        self.mesh_bytes() + self.height_bytes() + texture as u64
    }

    fn mesh_bytes(&self) -> u64 {
        self.sphere.mesh_bytes(self.topology) as u64
    }

    fn height_bytes(&self) -> u64 {
        let marble = self.sphere.vertex_count() * size_of::<u16>() + HeightMap::bytes(self.sphere);
        let detail = self.detail.as_ref().map_or(0, |detail| HeightMap::bytes(detail.sphere));
        self.seeds.len() as u64 * marble as u64 + detail as u64
    }
}

pub struct Planet {
    pub marble: Marble,
    map: HeightMap,
    pub recipe: Recipe,
}

/// An order that is under way.
struct Arriving {
    deliveries: Receiver<Result<Delivery>>,
    done: usize,
    total: usize,
}

pub struct Scene {
    gl: Context,
    generator: Generator,
    plan: Option<Rc<Plan>>,
    arriving: Option<Arriving>,
    /// The last plan that was carried out in full.
    last_whole: Option<Rc<Plan>>,
    /// The bytes of the largest plan that there was room for.
    most_granted: u64,
    /// What is left of this frame's time for uploads.
    upload_time: Duration,
    mesh: Option<(Sphere, Topology, Rc<SharedMesh>)>,
    planets: Vec<Planet>,
    detail: Option<(Recipe, HeightMap)>,
    texture: Option<(Map, Texture<[u8; 4]>)>,
}

impl Scene {
    pub fn new(gl: &Context) -> Result<Self> {
        let generator = Generator::start()?;
        Ok(Self {
            gl: gl.clone(),
            generator,
            plan: None,
            arriving: None,
            last_whole: None,
            most_granted: 0,
            upload_time: UPLOAD_TIME,
            mesh: None,
            planets: Vec::new(),
            detail: None,
            texture: None,
        })
    }

    pub fn start_frame(&mut self) {
        self.upload_time = UPLOAD_TIME;
    }

    /// The marbles that have heights so far, in order.
    pub fn planets(&self) -> &[Planet] {
        &self.planets
    }

    /// The finest height map that there is for a planet.
    pub fn height_map<'a>(&'a self, planet: &'a Planet) -> &'a HeightMap {
        let Recipe { ground, seed, .. } = &planet.recipe;
        let detail = self
            .detail
            .as_ref()
            .filter(|(recipe, _)| recipe.seed == *seed && recipe.ground == *ground);
        detail.map_or(&planet.map, |(_, map)| map)
    }

    pub fn texture(&self) -> Option<&Texture<[u8; 4]>> {
        self.texture.as_ref().map(|(_, texture)| texture)
    }

    /// How much of the work under way is done, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        self.arriving.as_ref().map(|arriving| arriving.done as f32 / arriving.total as f32)
    }

    /// Orders what the plan lacks, and uploads some of what has arrived. `patience` is how long
    /// to wait for the first of that.
    pub fn follow(&mut self, plan: Plan, patience: Duration) -> Result<Poll<()>> {
        let result = self.start(plan).and_then(|()| self.receive(patience));
        match result {
            Ok(Poll::Pending) => {}
            Ok(Poll::Ready(())) => self.last_whole = self.plan.clone(),
            Err(_) => self.abandon(),
        }
        result
    }

    fn start(&mut self, plan: Plan) -> Result<()> {
        if self.plan.as_deref() != Some(&plan) {
            self.ask_for_memory(&plan)?;
            self.wear(plan.texture.as_ref())?;
            self.order(plan);
        }
        Ok(())
    }

    /// Most drivers take ordinary memory. What they free, the allocator keeps in pieces that asking
    /// would not find, so this asks only for what goes beyond every earlier plan.
    fn ask_for_memory(&mut self, plan: &Plan) -> Result<()> {
        // The texture asks for itself.
        let held =
            plan.mesh_bytes() + plan.height_bytes() + plan.seeds.len() as u64 * BOOKKEEPING_BYTES;
        let growth = held.saturating_sub(self.most_granted);
        // A new mesh is made before it is uploaded, and the old one goes last.
        let older = self.plan.as_deref().or(self.last_whole.as_deref());
        let (new, old) = (plan.mesh_bytes(), older.map_or(0, Plan::mesh_bytes));
        let meshes = if new == old { 0 } else { new + new.min(old) };

        let bytes = growth + meshes + MOST_BYTES_IN_FLIGHT.min(growth / 2);
        let advice = match plan.detail {
            Some(_) => "lower `count` or `resolution`, or do without `focus`",
            None => "lower `count` or `resolution`",
        };
        check_room(bytes.try_into()?, advice).map(|()| self.most_granted += growth)
    }

    /// Frees what was made at another resolution, since the way back may need that memory.
    fn abandon(&mut self) {
        (self.plan, self.arriving) = (None, None);
        let whole = self.last_whole.as_ref().map(|plan| plan.sphere);
        self.mesh.take_if(|(sphere, ..)| Some(*sphere) != whole);
        if self.planets.iter().any(|planet| Some(planet.recipe.sphere) != whole) {
            self.planets.clear();
        }
    }

    fn wear(&mut self, map: Option<&Map>) -> Result<()> {
        if self.texture.as_ref().map(|(worn, _)| worn) != map {
            self.texture = map.cloned().zip(map.map(|map| map.upload(&self.gl)).transpose()?);
        }
        Ok(())
    }

    fn order(&mut self, plan: Plan) {
        self.planets.truncate(plan.seeds.len());
        self.detail.take_if(|_| plan.detail.is_none());
        // Heights from a map are the same for any seed, which then only picks the colours.
        for (planet, &seed) in self.planets.iter_mut().zip(&plan.seeds) {
            if matches!(planet.recipe.ground, Ground::Map(_)) {
                planet.recipe.seed = seed;
            }
        }

        let wanted = (plan.sphere, plan.topology);
        let mesh =
            (self.mesh.as_ref().map(|mesh| (mesh.0, mesh.1)) != Some(wanted)).then_some(wanted);
        let recipes = plan.seeds.iter().map(|&seed| Recipe {
            ground: plan.ground.clone(),
            sphere: plan.sphere,
            seed,
        });
        let stale = recipes.enumerate().filter(|(index, recipe)| {
            self.planets.get(*index).is_none_or(|planet| planet.recipe != *recipe)
        });
        let detail = plan
            .detail
            .clone()
            .filter(|wanted| self.detail.as_ref().is_none_or(|(recipe, _)| recipe != wanted));
        let heights: Vec<_> = stale
            .map(|(index, recipe)| (Slot::Marble(index), recipe))
            .chain(detail.map(|recipe| (Slot::Detail, recipe)))
            .collect();

        let total = usize::from(mesh.is_some()) + heights.len();
        self.arriving = (total > 0).then(|| Arriving {
            deliveries: self.generator.order(Order { mesh, heights }),
            done: 0,
            total,
        });
        self.plan = Some(Rc::new(plan));
    }

    fn receive(&mut self, mut patience: Duration) -> Result<Poll<()>> {
        let (started, allowed) = (Instant::now(), self.upload_time);
        while let Some(arriving) = &mut self.arriving {
            let delivery = match arriving.deliveries.recv_timeout(std::mem::take(&mut patience)) {
                Err(RecvTimeoutError::Timeout) => return Ok(Poll::Pending),
                received => received??,
            };
            arriving.done += 1;
            self.arriving.take_if(|arriving| arriving.done == arriving.total);
            match delivery {
                Delivery::Mesh(sphere, data) => {
                    self.set_mesh(sphere, data.topology, SharedMesh::new(&self.gl, &data)?)?
                }
                Delivery::Heights(slot, recipe, heights) => {
                    self.upload(slot, recipe, &heights)?;
                    self.generator.recycle(heights);
                }
            }
            self.upload_time = allowed.saturating_sub(started.elapsed());
            if self.upload_time.is_zero() {
                break;
            }
        }
        Ok(if self.arriving.is_some() { Poll::Pending } else { Poll::Ready(()) })
    }

    /// Marbles whose heights fit the new mesh move over to it. The others hold on to the old one
    /// until their new heights come.
    fn set_mesh(&mut self, sphere: Sphere, topology: Topology, mesh: Rc<SharedMesh>) -> Result<()> {
        for planet in self.planets.iter_mut().filter(|planet| planet.recipe.sphere == sphere) {
            planet.marble = planet.marble.on_mesh(&mesh)?;
        }
        self.mesh = Some((sphere, topology, mesh));
        Ok(())
    }

    fn upload(&mut self, slot: Slot, recipe: Recipe, heights: &Heights) -> Result<()> {
        let Slot::Marble(index) = slot else {
            match &mut self.detail {
                Some((held, map)) => map.set_heights(heights).map(|()| *held = recipe)?,
                none => *none = Some((recipe, HeightMap::new(&self.gl, heights)?)),
            }
            return Ok(());
        };
        if let Some(planet) =
            self.planets.get_mut(index).filter(|planet| planet.recipe.sphere == recipe.sphere)
        {
            planet.marble.set_heights(heights.samples())?;
            planet.map.set_heights(heights)?;
            planet.recipe = recipe;
            return Ok(());
        }
        let (_, _, mesh) = self.mesh.as_ref().expect("the mesh is delivered first");
        let planet = Planet {
            marble: Marble::new(mesh, heights.samples())?,
            map: HeightMap::new(&self.gl, heights)?,
            recipe,
        };
        match self.planets.get_mut(index) {
            Some(old) => *old = planet,
            None => self.planets.push(planet),
        }
        Ok(())
    }
}
