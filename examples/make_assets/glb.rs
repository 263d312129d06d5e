//! Writes some parts as binary glTF.

use framework::Result;
use framework::bytemuck::cast_slice;
use framework::geometry::MeshData;
use framework::glm::Mat4;
use image::{ImageFormat, RgbImage};
use serde_json::{Value, json};

/// A mesh with one material, and the places where it stands.
pub struct Part {
    pub name: &'static str,
    pub mesh: MeshData,
    pub places: Vec<Mat4>,
    /// Linear.
    pub colour: [f32; 3],
    pub metallic: f32,
    pub roughness: f32,
    pub map: Option<RgbImage>,
}

#[derive(Default)]
struct Data {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Data {
    fn view(&mut self, bytes: &[u8]) -> usize {
        self.views.push(
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }),
        );
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor(&mut self, bytes: &[u8], count: usize, kind: &str, component: u32) -> usize {
        let view = self.view(bytes);
        self.accessors.push(
            json!({ "bufferView": view, "count": count, "type": kind, "componentType": component }),
        );
        self.accessors.len() - 1
    }

    fn primitive(&mut self, Part { mesh, map, .. }: &Part, material: usize) -> Result<Value> {
        use framework::glow::{FLOAT, UNSIGNED_SHORT};
        let count = mesh.positions.len();
        let positions = self.accessor(cast_slice(&mesh.positions), count, "VEC3", FLOAT);
        for (name, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let bound =
                [0, 1, 2].map(|axis| mesh.positions.iter().map(|point| point[axis]).reduce(pick));
            self.accessors[positions][name] = json!(bound);
        }
        let normals = self.accessor(cast_slice(&mesh.normals), count, "VEC3", FLOAT);
        let mut attributes = json!({ "POSITION": positions, "NORMAL": normals });
        if map.is_some() {
            attributes["TEXCOORD_0"] =
                self.accessor(cast_slice(&mesh.uvs), count, "VEC2", FLOAT).into();
        }
        let indices = mesh
            .indices
            .iter()
            .map(|&index| Ok(u16::try_from(index)?))
            .collect::<Result<Vec<_>>>()?;
        let indices = self.accessor(cast_slice(&indices), indices.len(), "SCALAR", UNSIGNED_SHORT);
        Ok(json!({ "attributes": attributes, "indices": indices, "material": material }))
    }
}

pub fn encode(parts: &[Part]) -> Result<Vec<u8>> {
    let (mut data, [mut nodes, mut meshes, mut materials, mut images]) =
        (Data::default(), [const { Vec::new() }; 4]);
    for (number, part) in parts.iter().enumerate() {
        nodes.extend(
            part.places.iter().map(
                |place| json!({ "name": part.name, "mesh": number, "matrix": place.as_slice() }),
            ),
        );
        meshes.push(json!({ "primitives": [data.primitive(part, number)?] }));
        let [red, green, blue] = part.colour;
        let mut surface = json!({
            "baseColorFactor": [red, green, blue, 1], "metallicFactor": part.metallic, "roughnessFactor": part.roughness,
        });
        if let Some(map) = &part.map {
            let mut png = std::io::Cursor::new(Vec::new());
            map.write_to(&mut png, ImageFormat::Png)?;
            surface["baseColorTexture"] = json!({ "index": images.len() });
            images.push(json!({ "bufferView": data.view(png.get_ref()), "mimeType": "image/png" }));
        }
        materials.push(json!({ "name": part.name, "pbrMetallicRoughness": surface }));
    }
    let mut document = json!({
        "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": Vec::from_iter(0..nodes.len()) }],
        "nodes": nodes, "meshes": meshes, "materials": materials, "accessors": data.accessors,
        "bufferViews": data.views, "buffers": [{ "byteLength": data.bytes.len() }],
    });
    if !images.is_empty() {
        document["textures"] = (0..images.len()).map(|image| json!({ "source": image })).collect();
        document["images"] = images.into();
    }
    let mut text = serde_json::to_vec(&document)?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header =
        [*b"glTF", word(2), word(28 + text.len() + data.bytes.len()), word(text.len()), *b"JSON"];
    Ok([header.as_flattened(), &text, &word(data.bytes.len()), b"BIN\0", &data.bytes].concat())
}
