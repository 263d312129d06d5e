//! Draws a game, and changes nothing in it.

use crate::rules::{Game, HORIZON};
use framework::app::Frame;
use framework::assets::Image;
use framework::camera::Camera;
use framework::geometry::MeshData;
use framework::gl::{Compare, Context, Program, Sampling, Srgb, State, Texture};
use framework::glm::{self, Mat4, Vec3, vec2, vec3};
use framework::mesh::SharedMesh;
use framework::noise::{Permutation, simplex};
use framework::{Result, include_shaders};
use std::f32::consts::PI;
use std::rc::Rc;

pub struct Scene {
    meshes: [Rc<SharedMesh>; 5],
    nebula: Texture<Srgb>,
    sky: Program,
    lit: Program,
}

/// A coarse ball, with its vertices pushed in and out.
fn rock() -> MeshData {
    let (mut mesh, table) = (MeshData::sphere(7), Permutation::new(1));
    for position in &mut mesh.positions {
        let height = simplex(&table, position.map(|axis| 0.8 * f64::from(axis))) as f32;
        *position = position.map(|axis| axis * (0.95 + 0.22 * height));
    }
    mesh.colours.fill([80, 68, 62, 255]);
    mesh
}

/// Stretched diamonds: a hull, a cockpit, wings and fins.
fn ship() -> MeshData {
    let (mut ship, diamond) = (MeshData::default(), MeshData::sphere(2));
    let mut add = |centre: Vec3, size: Vec3, colour| {
        ship.add(&diamond, glm::translation(&centre) * glm::scaling(&size), colour)
    };
    add(vec3(0.0, 0.0, -0.3), vec3(0.25, 0.17, 0.9), [0.9; 3]);
    add(vec3(0.0, 0.12, -0.3), vec3(0.11, 0.12, 0.35), [0.05, 0.4, 1.0]);
    add(vec3(0.0, 0.0, 0.1), vec3(0.85, 0.05, 0.35), [0.9; 3]);
    for x in [-0.75, 0.75] {
        add(vec3(x, 0.03, 0.05), vec3(0.06, 0.2, 0.45), [0.9, 0.06, 0.03]);
    }
    ship
}

impl Scene {
    pub fn new(gl: &Context) -> Result<Self> {
        let image = Image::decode(include_bytes!("../shared/sky.jpg"))?;
        let nebula = Texture::cube(gl, "nebula", image.size()[0], Sampling::LINEAR)?;
        nebula.fill(&image.pixels())?;
        let shapes =
            [MeshData::cube(), rock(), MeshData::torus(0.06, 32, 6), ship(), MeshData::sphere(6)];
        let [cube, rock, ring, ship, flame] = shapes.map(|shape| SharedMesh::new(gl, &shape));
        let sky =
            include_shaders!("../shared/sky.vert", "../shared/sky.frag", "../shared/light.glsl");
        let lit = include_shaders!("../shared/mesh.vert", "thing.frag", "../shared/light.glsl");
        let (sky, lit) = (Program::new(gl, &sky)?, Program::new(gl, &lit)?);
        Ok(Self { meshes: [cube?, rock?, ring?, ship?, flame?], nebula, sky, lit })
    }

    pub fn draw(&self, frame: &Frame, game: &Game) -> Result<()> {
        let [cube, rock, ring, ship, flame] = &self.meshes;
        // The camera trails the ship, and shakes at a hit.
        let shake = 2.0 * game.flash * (60.0 * game.clock).sin();
        let behind = Camera::orbit(shake - 0.5 * game.velocity.x, 14.0, 5.0);
        let camera = Camera {
            target: (0.85 * game.ship + vec2(0.0, 0.7)).push(0.0),
            field_of_view: 1.0,
            ..behind
        };
        frame.gl.clear([0.0; 3]);
        frame.gl.set_state(State::SOLID);
        self.lit.set("view_projection", camera.view_projection(frame.size))?;
        let draw = |mesh: &SharedMesh, model: Mat4, glow: [f32; 3]| {
            self.lit.set("model", model)?;
            self.lit.set("glow", glow)?;
            mesh.draw(&self.lit)
        };

        let place = glm::translation(&game.ship.push(0.0))
            * glm::rotation(-0.08 * game.velocity.x, &Vec3::z());
        draw(ship, place, [2.0 * game.flash, 0.0, 0.0])?;
        let exhaust = glm::scaling(&vec3(0.09, 0.09, 0.3 + 0.05 * (40.0 * game.clock).sin()));
        draw(flame, place * glm::translation(&vec3(0.0, 0.0, 0.65)) * exhaust, [4.0, 0.9, 0.1])?;

        for thing in &game.things {
            // Things grow out of the distance, so that none pops into view.
            let size = thing.radius * glm::smoothstep(-HORIZON, -0.7 * HORIZON, thing.position.z);
            let place = glm::translation(&thing.position) * Mat4::new_scaling(size.max(0.001));
            if thing.is_ring {
                draw(ring, place * glm::rotation(PI / 2.0, &Vec3::x()), [0.1, 2.5, 1.6])?;
            } else {
                let axis = thing.position.xy().push(1.0);
                draw(rock, place * glm::rotation(game.clock / thing.radius, &axis), [0.0; 3])?;
            }
        }

        frame.gl.set_state(State { depth_func: Compare::LessOrEqual, cull: false, ..State::SOLID });
        self.sky.set("view_projection", camera.view_projection(frame.size))?;
        self.sky.set("sky", self.nebula.bind(0))?;
        Ok(cube.draw(&self.sky)?)
    }
}
