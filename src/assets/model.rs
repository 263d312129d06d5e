//! A glTF model as plain data: meshes, where each stands, and what it is made of.

use super::Image;
use crate::Result;
use crate::geometry::MeshData;
use gltf::buffer::{Data, Source};
use gltf::mesh::{Mode, Semantic};
use nalgebra_glm::{Mat4, Vec3};
use std::path::Path;

/// The scene of a `.glb` or `.gltf` file, at rest: animations, skins, points and lines are left out.
pub struct Model {
    /// Each takes one draw call.
    pub parts: Vec<Part>,
    /// The pictures that materials name by number.
    pub images: Vec<Image>,
}

/// Some triangles of one material.
pub struct Part {
    /// The name of its node, if that has one.
    pub name: String,
    /// For [`crate::mesh::SharedMesh::new`].
    pub mesh: MeshData,
    /// From the mesh's own space to the model's.
    pub transform: Mat4,
    /// What it is made of.
    pub material: ModelMaterial,
}

/// A surface as glTF describes it. Each map is a place in [`Model::images`], and multiplies its factor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModelMaterial {
    /// Linear red, green, blue and alpha.
    pub colour: [f32; 4],
    /// In sRGB.
    pub colour_map: Option<usize>,
    /// 1 for a metal, and 0 for anything else.
    pub metallic: f32,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// Roughness is its green, and metallic its blue.
    pub metallic_roughness_map: Option<usize>,
    /// Normals, in the surface's own axes.
    pub normal_map: Option<usize>,
    /// The light that it gives off.
    pub emission: [f32; 3],
    /// In sRGB.
    pub emission_map: Option<usize>,
    /// Whether its back is seen too, and must not be culled.
    pub is_double_sided: bool,
}

impl Model {
    /// Reads a file, and those that it names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let read = || Self::read(&std::fs::read(&path)?, path.as_ref().parent());
        read().map_err(|error| format!("cannot read {}: {error}", path.as_ref().display()).into())
    }

    /// Reads the bytes of a file that needs no other, such as `include_bytes!` gives.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Self::read(bytes, None)
    }

    /// The gltf crate panics at some kinds of damage.
    fn read(bytes: &[u8], folder: Option<&Path>) -> Result<Self> {
        std::panic::catch_unwind(|| Self::parse(bytes, folder))
            .unwrap_or(Err("it is damaged".into()))
    }

    fn parse(bytes: &[u8], folder: Option<&Path>) -> Result<Self> {
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        let gltf::Gltf { document, mut blob } = gltf::Gltf::from_slice(bytes)
            .map_err(|error| format!("it is not glTF 2 as we can read it: {error}"))?;
        let mut load = |source: Source| {
            let name = if let Source::Uri(uri) = source {
                uri.split(',').next().unwrap_or(uri)
            } else {
                "its data"
            };
            Data::from_source_and_blob(source, folder, &mut blob)
                .map_err(|error| format!("{name}: {error}"))
        };
        let buffers = document
            .buffers()
            .map(|buffer| load(buffer.source()))
            .collect::<std::result::Result<Vec<_>, _>>()?;
        let image = |image: gltf::Image| match image.source() {
            gltf::image::Source::Uri { uri, .. } => Image::decode(&load(Source::Uri(uri))?),
            gltf::image::Source::View { view, .. } => {
                let rest = buffers[view.buffer().index()].get(view.offset()..);
                Image::decode(rest.and_then(|rest| rest.get(..view.length())).ok_or(CUT_SHORT)?)
            }
        };
        let images = document.images().map(image).collect::<Result<_>>()?;

        let scene =
            document.default_scene().or(document.scenes().next()).ok_or("it has no scene")?;
        let (mut parts, mut is_placed) = (Vec::new(), vec![false; document.nodes().len()]);
        let mut waiting: std::collections::VecDeque<_> =
            scene.nodes().map(|node| (node, Mat4::identity())).collect();
        while let Some((node, parent)) = waiting.pop_front() {
            if std::mem::replace(&mut is_placed[node.index()], true) {
                return Err(format!("node {} has two parents, or is its own", node.index()).into());
            }
            let transform = parent * Mat4::from(node.transform().matrix());
            waiting.extend(node.children().map(|child| (child, transform)));
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                let Some(mesh) = triangles(&primitive, &buffers, transform.determinant() < 0.0)?
                else {
                    continue;
                };
                let (name, material) = (
                    node.name().unwrap_or_default().into(),
                    ModelMaterial::of(&primitive.material()),
                );
                parts.push(Part { name, mesh, transform, material });
            }
        }
        if parts.is_empty() {
            Err("it has no triangles".into())
        } else {
            Ok(Self { parts, images })
        }
    }

    /// All its parts as one mesh, with each material's plain colour in the vertices, and no maps.
    pub fn merged(&self) -> MeshData {
        let mut whole = MeshData::default();
        for part in &self.parts {
            let [red, green, blue, _] = part.material.colour;
            whole.add(&part.mesh, part.transform, [red, green, blue]);
        }
        whole
    }

    /// The lowest and the highest corner of the box around it. Files come in every size.
    pub fn bounds(&self) -> [Vec3; 2] {
        let points = self.parts.iter().flat_map(|part| {
            part.mesh
                .positions
                .iter()
                .map(|&position| (part.transform * Vec3::from(position).push(1.0)).xyz())
        });
        points.fold([Vec3::repeat(f32::MAX), Vec3::repeat(f32::MIN)], |[low, high], point| {
            [low.inf(&point), high.sup(&point)]
        })
    }
}

const CUT_SHORT: &str = "its data is cut short";

/// A mirror turns triangles inside out, so those that will be mirrored are wound the other way.
fn triangles(
    primitive: &gltf::Primitive,
    buffers: &[Data],
    is_mirrored: bool,
) -> Result<Option<MeshData>> {
    let mut vectors = [Semantic::Positions, Semantic::Normals]
        .into_iter()
        .filter_map(|kind| primitive.get(&kind));
    if let Some(odd) = vectors.find(|accessor| accessor.size() != 12 || accessor.count() == 0) {
        return Err(format!("accessor {} should hold vectors of three floats", odd.index()).into());
    }
    let reader = primitive.reader(|buffer| Some(&buffers[buffer.index()]));
    let positions: Vec<_> = reader.read_positions().ok_or(CUT_SHORT)?.collect();
    let order: Vec<_> = match primitive.indices() {
        Some(_) => reader.read_indices().ok_or(CUT_SHORT)?.into_u32().collect(),
        None => (0..positions.len() as u32).collect(),
    };
    let threes = order.array_windows();
    let corners: Vec<_> = match primitive.mode() {
        Mode::Triangles => order.as_chunks().0.into(),
        Mode::TriangleStrip => threes
            .zip(0..)
            .map(|(&[a, b, c], place)| if place % 2 == 0 { [a, b, c] } else { [b, a, c] })
            .collect(),
        Mode::TriangleFan => threes.map(|&[_, b, c]| [order[0], b, c]).collect(),
        _ => return Ok(None),
    };
    let uv_set = primitive
        .material()
        .pbr_metallic_roughness()
        .base_color_texture()
        .map_or(0, |map| map.tex_coord());
    let count = positions.len();
    let mut mesh = MeshData {
        positions,
        normals: reader.read_normals().map_or(vec![[0.0; 3]; count], Iterator::collect),
        colours: reader
            .read_colors(0)
            .map_or(vec![[255; 4]; count], |colours| colours.into_rgba_u8().collect()),
        uvs: reader
            .read_tex_coords(uv_set)
            .map_or(vec![[0.0; 2]; count], |uvs| uvs.into_f32().collect()),
        indices: corners.into_flattened(),
        ..MeshData::default()
    };
    if [mesh.normals.len(), mesh.colours.len(), mesh.uvs.len()] != [count; 3]
        || order.iter().any(|&index| index as usize >= count)
    {
        return Err("a mesh names vertices that it does not have".into());
    }
    if reader.read_normals().is_none() {
        mesh = with_flat_normals(&mesh);
    }
    if is_mirrored {
        mesh.indices.chunks_mut(3).for_each(<[u32]>::reverse);
    }
    Ok(Some(mesh))
}

/// glTF asks for these where a file has none. Each triangle then needs vertices of its own.
fn with_flat_normals(mesh: &MeshData) -> MeshData {
    fn at_corners<T: Copy>(values: &[T], indices: &[u32]) -> Vec<T> {
        indices.iter().map(|&index| values[index as usize]).collect()
    }
    let positions = at_corners(&mesh.positions, &mesh.indices);
    let normal = |corners: &[[f32; 3]; 3]| {
        let [a, b, c] = corners.map(Vec3::from);
        [(b - a).cross(&(c - a)).try_normalize(0.0).unwrap_or(Vec3::y()).into(); 3]
    };
    MeshData {
        normals: positions.as_chunks().0.iter().flat_map(normal).collect(),
        colours: at_corners(&mesh.colours, &mesh.indices),
        uvs: at_corners(&mesh.uvs, &mesh.indices),
        indices: (0..positions.len() as u32).collect(),
        positions,
        ..MeshData::default()
    }
}

impl ModelMaterial {
    fn of(material: &gltf::Material) -> Self {
        let (surface, image) =
            (material.pbr_metallic_roughness(), |texture: gltf::Texture| texture.source().index());
        Self {
            colour: surface.base_color_factor(),
            colour_map: surface.base_color_texture().map(|map| image(map.texture())),
            metallic: surface.metallic_factor(),
            roughness: surface.roughness_factor(),
            metallic_roughness_map: surface
                .metallic_roughness_texture()
                .map(|map| image(map.texture())),
            normal_map: material.normal_texture().map(|map| image(map.texture())),
            emission: material.emissive_factor(),
            emission_map: material.emissive_texture().map(|map| image(map.texture())),
            is_double_sided: material.double_sided(),
        }
    }
}
