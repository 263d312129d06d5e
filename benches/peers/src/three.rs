//! Marbles as three-d draws them: a mesh each, displaced and coloured on the CPU.

use framework::geometry::{MeshData, Sphere, Topology};
use std::sync::Arc;
use three_d::*;

pub const RELIEF: f32 = 0.05;

/// three-d's own bindings, on the context that is current.
pub fn context() -> framework::Result<Context> {
    // SAFETY: the context is current.
    let bindings = unsafe { context::Context::from_loader_function(crate::gl_address) };
    Ok(Context::from_gl_context(Arc::new(bindings))?)
}

/// The undisplaced sphere, with no levels of detail.
pub fn unit_sphere(sphere: Sphere) -> MeshData {
    let mut data = sphere.mesh(Topology::List);
    data.indices.truncate(data.levels[0].indices.end);
    data
}

pub fn mesh(context: &Context, unit: &MeshData, heights: &[f32]) -> Mesh {
    let position = |(&direction, height)| Vec3::from(direction) * (1.0 + RELIEF * height);
    let grey = |height: &f32| ((height + 1.0) * 127.5) as u8;
    let mut mesh = CpuMesh {
        positions: Positions::F32(unit.positions.iter().zip(heights).map(position).collect()),
        colors: Some(
            heights.iter().map(grey).map(|grey| Srgba::new_opaque(grey, grey, grey)).collect(),
        ),
        indices: Indices::U32(unit.indices.clone()),
        ..Default::default()
    };
    mesh.compute_normals();
    Mesh::new(context, &mesh)
}

/// What three-d's examples use or, tuned, with back faces culled and its cheapest lighting.
pub fn material(context: &Context, tuned: bool) -> PhysicalMaterial {
    let mut material = PhysicalMaterial::new_opaque(context, &CpuMaterial::default());
    if tuned {
        material.render_states.cull = Cull::Back;
        material.lighting_model = LightingModel::Phong;
    }
    material
}

/// A camera at the origin, a sun, some ambient light, and a target.
pub struct Stage {
    camera: Camera,
    lights: (DirectionalLight, AmbientLight),
    colour: Texture2D,
    depth: DepthTexture2D,
}

impl Stage {
    pub fn new(context: &Context, [width, height]: [u32; 2], field_of_view: f32) -> Self {
        let (sharp, clamp, viewport) =
            (Interpolation::Nearest, Wrapping::ClampToEdge, Viewport::new_at_origo(width, height));
        Self {
            camera: Camera::new_perspective(
                viewport,
                Vec3::zero(),
                -Vec3::unit_z(),
                Vec3::unit_y(),
                radians(field_of_view),
                1.0,
                100.0,
            ),
            lights: (
                DirectionalLight::new(context, 2.0, Srgba::WHITE, vec3(0.64, -0.42, -0.64)),
                AmbientLight::new(context, 0.03, Srgba::WHITE),
            ),
            colour: Texture2D::new_empty::<[u8; 4]>(
                context, width, height, sharp, sharp, None, clamp, clamp,
            ),
            depth: DepthTexture2D::new::<f32>(context, width, height, clamp, clamp),
        }
    }

    fn target(&self) -> RenderTarget<'_> {
        RenderTarget::new(self.colour.as_color_target(None), self.depth.as_depth_target())
    }

    pub fn draw(&self, objects: &[Gm<Mesh, PhysicalMaterial>]) {
        let clear = ClearState::color_and_depth(0.0, 0.0, 0.0, 1.0, 1.0);
        self.target().clear(clear).render(&self.camera, objects, &[&self.lights.0, &self.lights.1]);
    }

    /// Red, green and blue bytes.
    pub fn read(&self) -> Vec<u8> {
        self.target()
            .read_color::<[u8; 4]>()
            .iter()
            .flat_map(|pixel| &pixel[..3])
            .copied()
            .collect()
    }
}

/// The size of every GL buffer that exists, as the driver reports it.
pub fn buffer_bytes(context: &Context) -> usize {
    let names = (1..20_000).filter_map(|name: u32| name.try_into().ok()).map(context::NativeBuffer);
    // SAFETY: these calls only bind buffers that exist, and ask about them.
    unsafe {
        let size = |name| {
            context.bind_buffer(context::COPY_READ_BUFFER, Some(name));
            context.get_buffer_parameter_i32(context::COPY_READ_BUFFER, context::BUFFER_SIZE)
                as usize
        };
        names.filter(|&name| context.is_buffer(name)).map(size).sum()
    }
}
