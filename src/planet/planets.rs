//! Many planets on one mesh, and how they catch up with a plan: only what is stale is made again,
//! and each keeps its old heights until the new ones arrive.

use super::body::{ColourMap, Planet, upload_colours};
use super::generator::{Delivery, Generator, Parcel, Recipient};
use super::height_map::HeightMap;
use super::mesh_upload::MeshUpload;
use super::plan::{Plan, Recipe};
use crate::Result;
use crate::geometry::{Sphere, Topology};
use crate::gl::Context;
use crate::job::Job;
use crate::mesh::SharedMesh;
use crate::world::{Heights, Map, Spec};
use std::collections::VecDeque;
use std::rc::Rc;
use std::task::Poll;
use std::time::{Duration, Instant};

/// A planet, and what its heights were made from.
struct Made {
    planet: Planet,
    recipe: Recipe,
    detail: Option<Recipe>,
}

/// An order that is under way.
struct Arriving {
    job: Job<Delivery>,
    /// What has been delivered, and is still to be uploaded.
    mesh: Option<MeshUpload>,
    heights: VecDeque<Parcel>,
    done: usize,
    total: usize,
}

/// Planets that share five buffers. Call [`Planets::follow`] in every frame, and draw those that are there.
pub struct Planets {
    gl: Context,
    generator: Generator,
    /// After a failure there is none, so the next is started afresh.
    plan: Option<Plan>,
    arriving: Option<Arriving>,
    /// The sphere of the last plan that was carried out in full.
    whole_sphere: Option<Sphere>,
    mesh: Option<(Sphere, Topology, Rc<SharedMesh>)>,
    made: Vec<Option<Made>>,
    colour_maps: Vec<(Map, ColourMap)>,
}

impl Planets {
    /// None so far.
    pub fn new(gl: &Context) -> Self {
        Self {
            gl: gl.clone(),
            generator: Generator::default(),
            plan: None,
            arriving: None,
            whole_sphere: None,
            mesh: None,
            made: Vec::new(),
            colour_maps: Vec::new(),
        }
    }

    /// Those that have heights so far, each with its index in the plan.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Planet)> {
        self.made
            .iter()
            .enumerate()
            .filter_map(|(index, made)| Some((index, &made.as_ref()?.planet)))
    }

    /// How much of the work under way is done, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        self.arriving.as_ref().map(|arriving| arriving.done as f32 / arriving.total as f32)
    }

    /// Whether all of a plan is there.
    pub fn holds(&self, plan: &Plan) -> bool {
        self.arriving.is_none() && self.plan.as_ref() == Some(plan)
    }

    /// Orders what the plan lacks, and uploads what has arrived, for about as long as `time`. It is
    /// ready when all is there. `patience` is how long to wait for a worker: in a window, not at all.
    pub fn follow(&mut self, plan: Plan, time: Duration, patience: Duration) -> Result<Poll<()>> {
        self.generator.free_old_spares();
        let started = if self.plan.as_ref() == Some(&plan) { Ok(()) } else { self.start(plan) };
        let result = started.and_then(|()| self.receive(time, patience));
        match result {
            Ok(Poll::Pending) => {}
            Ok(Poll::Ready(())) => self.whole_sphere = self.plan.as_ref().map(|plan| plan.sphere),
            Err(_) => self.abandon(),
        }
        result
    }

    /// Frees what was made at another resolution, since the way back may need that memory.
    fn abandon(&mut self) {
        (self.plan, self.arriving) = (None, None);
        self.mesh.take_if(|(sphere, ..)| Some(*sphere) != self.whole_sphere);
        for made in &mut self.made {
            made.take_if(|made| Some(made.recipe.sphere) != self.whole_sphere);
        }
    }

    fn start(&mut self, plan: Plan) -> Result<()> {
        plan.specs.iter().try_for_each(Spec::check)?;
        let colour_map = |map: &Map| {
            Ok((
                map.clone(),
                self.colour_map(map).map_or_else(|| upload_colours(&self.gl, map), Ok)?,
            ))
        };
        self.colour_maps = plan.textures().into_iter().map(colour_map).collect::<Result<_>>()?;
        self.made.resize_with(plan.specs.len(), || None);

        // Erosion is slow, so a planet that needs it is first made without, and then again after all the others.
        let (mut stale, mut slow, mut detail) = (Vec::new(), Vec::new(), plan.detail(&self.gl));
        for (index, spec) in plan.specs.iter().enumerate() {
            let (recipe, preview) = (plan.recipe(index), plan.preview(index));
            let shown = self.made[index].as_ref().map(|made| &made.recipe);
            let is_right = shown == Some(&recipe) || shown == Some(&preview);
            slow.extend(
                (shown != Some(&recipe) && recipe != preview)
                    .then_some((Recipient::Mesh(index), recipe)),
            );
            stale.extend((!is_right).then_some((Recipient::Mesh(index), preview)));
            let colour_map = spec.texture.as_ref().and_then(|map| self.colour_map(map));
            let Some(made) = &mut self.made[index] else { continue };
            // Looks that go with other heights wait for those.
            if is_right {
                (made.planet.spec, made.planet.colour_map) = (spec.clone(), colour_map);
            }
            if detail.as_ref().is_none_or(|(close_up, _)| *close_up != index) {
                (made.planet.detail, made.detail) = (None, None);
            }
            detail.take_if(|(close_up, wanted)| {
                *close_up == index && made.detail.as_ref() == Some(wanted)
            });
        }
        slow.extend(detail.map(|(index, recipe)| (Recipient::Detail(index), recipe)));

        let wanted = (plan.sphere, plan.topology);
        let mesh =
            self.mesh.as_ref().is_none_or(|mesh| (mesh.0, mesh.1) != wanted).then_some(wanted);
        let total = usize::from(mesh.is_some()) + stale.len() + slow.len();
        self.arriving = None;
        if total > 0 {
            self.arriving = Some(Arriving {
                job: self.generator.order(mesh, [stale, slow])?,
                mesh: None,
                heights: VecDeque::new(),
                done: 0,
                total,
            });
        }
        self.plan = Some(plan);
        Ok(())
    }

    fn colour_map(&self, map: &Map) -> Option<ColourMap> {
        self.colour_maps.iter().find(|(known, _)| known == map).map(|(_, texture)| texture.clone())
    }

    fn receive(&mut self, time: Duration, patience: Duration) -> Result<Poll<()>> {
        let started = Instant::now();
        while let Some(mut arriving) = self.arriving.take() {
            let step = self.upload_next(&mut arriving, patience)?;
            self.arriving = Some(arriving).filter(|arriving| arriving.done < arriving.total);
            if step.is_pending() || started.elapsed() >= time {
                break;
            }
        }
        Ok(if self.arriving.is_some() { Poll::Pending } else { Poll::Ready(()) })
    }

    /// Uploads a piece of the mesh or one set of heights, if there is any to upload.
    fn upload_next(&mut self, arriving: &mut Arriving, patience: Duration) -> Result<Poll<()>> {
        if let Some(upload) = &mut arriving.mesh {
            if let Some(mesh) = upload.step(&self.gl)? {
                self.set_mesh(mesh)?;
                (arriving.mesh, arriving.done) = (None, arriving.done + 1);
            }
            return Ok(Poll::Ready(()));
        }
        if arriving.heights.is_empty() {
            match arriving.job.poll(patience)? {
                Poll::Pending => return Ok(Poll::Pending),
                Poll::Ready(Delivery::Mesh(data)) => arriving.mesh = Some(MeshUpload::new(data)),
                Poll::Ready(Delivery::Batch(batch)) => arriving.heights = batch.into(),
            }
        }
        if let Some(Parcel { recipient, recipe, heights, markings }) = arriving.heights.pop_front()
        {
            let has_rivers = recipe.markings.as_ref().is_some_and(|(all, ..)| all.rivers.is_some());
            let map = match recipient {
                Recipient::Mesh(index) => self.set_heights(index, recipe, &heights)?,
                Recipient::Detail(index) => self.set_detail(index, recipe, &heights)?,
            };
            map.set_markings(&markings, has_rivers)?;
            self.generator.recycle(heights);
            arriving.done += 1;
        }
        Ok(Poll::Ready(()))
    }

    /// Planets whose heights fit the new mesh move over to it. The others hold on to the old one
    /// until their new heights come.
    fn set_mesh(&mut self, mesh: Rc<SharedMesh>) -> Result<()> {
        let Plan { sphere, topology, .. } = *self.plan.as_ref().expect("an order has a plan");
        for made in self.made.iter_mut().flatten().filter(|made| made.recipe.sphere == sphere) {
            made.planet.marble = made.planet.marble.on_mesh(&mesh)?;
        }
        self.mesh = Some((sphere, topology, mesh));
        Ok(())
    }

    fn set_heights(
        &mut self,
        index: usize,
        recipe: Recipe,
        heights: &Heights,
    ) -> Result<&mut HeightMap> {
        let spec = self.plan.as_ref().expect("an order has a plan").specs[index].clone();
        let colour_map = spec.texture.as_ref().and_then(|map| self.colour_map(map));
        if let Some(made) =
            self.made[index].as_mut().filter(|made| made.recipe.sphere == recipe.sphere)
        {
            made.planet.set_heights(heights)?;
            (made.planet.spec, made.planet.colour_map, made.recipe) = (spec, colour_map, recipe);
        } else {
            let (_, _, mesh) = self.mesh.as_ref().expect("the mesh is delivered first");
            let mut planet =
                Planet { colour_map, ..Planet::on_mesh(&self.gl, mesh, spec, heights)? };
            let old = self.made[index].take();
            let detail = old.and_then(|old| {
                planet.detail = old.planet.detail;
                old.detail
            });
            self.made[index] = Some(Made { planet, recipe, detail });
        }
        // The finer map stays if it is still right, as after a change of resolution.
        let wanted =
            self.plan.as_ref().and_then(|plan| plan.detail(&self.gl)).map(|(_, recipe)| recipe);
        let made = self.made[index].as_mut().expect("it was just made");
        if made.detail != wanted {
            (made.planet.detail, made.detail) = (None, None);
        }
        Ok(&mut made.planet.height_map)
    }

    fn set_detail(
        &mut self,
        index: usize,
        recipe: Recipe,
        heights: &Heights,
    ) -> Result<&mut HeightMap> {
        let made = self.made[index].as_mut().expect("its own heights are delivered first");
        let map = HeightMap::new(&self.gl, heights)?;
        made.detail = Some(recipe);
        Ok(made.planet.detail.insert(map))
    }
}
