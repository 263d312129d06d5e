//! Binary glTF: one textured mesh in one file.
//!
//! A GLB is a JSON chunk that describes the data, and a binary chunk that holds it. Its "buffer
//! views" and "accessors" are GL's buffers and attribute pointers, with GL's own constants.

use crate::Result;
use crate::geometry::Relief;
use bytemuck::cast_slice;
use serde_json::{Value, json};
use std::io::{Read, Write};

const SETTINGS_KEY: &str = "framework_scene";
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
/// Smooth with mipmaps, joined east to west, and clamped at the poles.
const SAMPLER: [(&str, u32); 4] =
    [("magFilter", 9729), ("minFilter", 9987), ("wrapS", 10497), ("wrapT", 33071)];

/// The maps of a non-metallic material, each as the bytes of a PNG.
#[derive(Clone, Debug, Default)]
pub struct Material {
    /// In sRGB.
    pub colour: Vec<u8>,
    /// In the mesh's tangent space, with green up.
    pub normal: Vec<u8>,
    /// In the green channel. With none, the surface is matt.
    pub roughness: Option<Vec<u8>>,
    /// The light that it gives off, in sRGB.
    pub glow: Option<Vec<u8>>,
}

/// Writes a mesh and its material, with `settings` in the asset's extras.
pub fn write_glb(
    mut output: impl Write,
    name: &str,
    mesh: &Relief,
    material: &Material,
    settings: &str,
) -> Result<()> {
    let vertices = mesh.positions.len();
    // Indices always take 32 bits. In 16, the number 65535 is forbidden.
    let arrays: [(&[u8], _, _, _, _); 5] = [
        (cast_slice(&mesh.positions), "VEC3", FLOAT, vertices, ARRAY_BUFFER),
        (cast_slice(&mesh.normals), "VEC3", FLOAT, vertices, ARRAY_BUFFER),
        (cast_slice(&mesh.tangents), "VEC4", FLOAT, vertices, ARRAY_BUFFER),
        (cast_slice(&mesh.uvs), "VEC2", FLOAT, vertices, ARRAY_BUFFER),
        (
            cast_slice(&mesh.indices),
            "SCALAR",
            UNSIGNED_INT,
            mesh.indices.len(),
            ELEMENT_ARRAY_BUFFER,
        ),
    ];
    let (mut binary, mut accessors) = (Binary::default(), Vec::new());
    for (bytes, kind, component, count, target) in arrays {
        let view = binary.add(bytes);
        binary.views[view]["target"] = target.into();
        accessors.push(
            json!({ "bufferView": view, "type": kind, "componentType": component, "count": count }),
        );
    }
    let bound = |pick: fn(f32, f32) -> f32| {
        [0, 1, 2].map(|axis| mesh.positions.iter().map(|point| point[axis]).reduce(pick))
    };
    accessors[0]["min"] = json!(bound(f32::min));
    accessors[0]["max"] = json!(bound(f32::max));

    let mut images = Vec::new();
    let material = describe(material, |map_name, png| {
        images.push(json!({ "name": format!("{name} {map_name}"), "bufferView": binary.add(png), "mimeType": "image/png" }));
        json!({ "index": images.len() - 1 })
    });
    let textures: Vec<_> =
        (0..images.len()).map(|image| json!({ "source": image, "sampler": 0 })).collect();
    let attributes = json!({ "POSITION": 0, "NORMAL": 1, "TANGENT": 2, "TEXCOORD_0": 3 });
    let generator = concat!("Framework ", env!("CARGO_PKG_VERSION"));
    let mut text = serde_json::to_vec(&json!({
        "asset": { "version": "2.0", "generator": generator, "extras": { SETTINGS_KEY: settings } },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": name, "mesh": 0 }],
        "meshes": [{ "name": name, "primitives": [{ "attributes": attributes, "indices": 4, "material": 0 }] }],
        "materials": [material],
        "textures": textures,
        "images": images,
        "samplers": [Value::from_iter(SAMPLER)],
        "accessors": accessors,
        "bufferViews": binary.views,
        "buffers": [{ "byteLength": binary.length }],
    }))?;
    text.resize(text.len().next_multiple_of(4), b' ');

    let word = |number: usize| {
        u32::try_from(number).map(u32::to_le_bytes).map_err(|_| "a GLB can hold up to 4 GiB")
    };
    let total = 28 + text.len() + binary.length;
    output.write_all(
        [*b"glTF", word(2)?, word(total)?, word(text.len())?, *b"JSON"].as_flattened(),
    )?;
    output.write_all(&text)?;
    output.write_all([word(binary.length)?, *b"BIN\0"].as_flattened())?;
    for part in binary.parts {
        output.write_all(part)?;
        output.write_all(&[0; 3][..part.len().next_multiple_of(4) - part.len()])?;
    }
    Ok(())
}

/// The binary chunk, as the parts that will be written one after the other.
#[derive(Default)]
struct Binary<'a> {
    parts: Vec<&'a [u8]>,
    views: Vec<Value>,
    length: usize,
}

impl<'a> Binary<'a> {
    /// Returns the number of the new buffer view.
    fn add(&mut self, bytes: &'a [u8]) -> usize {
        self.views
            .push(json!({ "buffer": 0, "byteOffset": self.length, "byteLength": bytes.len() }));
        self.parts.push(bytes);
        self.length += bytes.len().next_multiple_of(4);
        self.views.len() - 1
    }
}

fn describe<'a>(material: &'a Material, mut texture: impl FnMut(&str, &'a [u8]) -> Value) -> Value {
    let mut description = json!({
        "pbrMetallicRoughness": { "baseColorTexture": texture("colour", &material.colour), "metallicFactor": 0 },
        "normalTexture": texture("normal", &material.normal),
    });
    if let Some(roughness) = &material.roughness {
        description["pbrMetallicRoughness"]["metallicRoughnessTexture"] =
            texture("roughness", roughness);
    }
    if let Some(glow) = &material.glow {
        description["emissiveTexture"] = texture("glow", glow);
        description["emissiveFactor"] = json!([1, 1, 1]);
    }
    description
}

/// The settings that [`write_glb`] stored, if the GLB has any.
pub fn read_glb_settings(input: impl Read) -> Result<Option<String>> {
    Ok(read_asset(input)?["extras"][SETTINGS_KEY].as_str().map(String::from))
}

/// Whether [`write_glb`] wrote this file. A program that saves it again names itself as the generator.
pub fn is_own_glb(input: impl Read) -> bool {
    read_asset(input).is_ok_and(|asset| {
        asset["generator"].as_str().is_some_and(|name| name.starts_with("Framework "))
            && asset["extras"][SETTINGS_KEY].is_string()
    })
}

/// What a GLB says about itself, or null.
fn read_asset(mut input: impl Read) -> Result<Value> {
    const MAX_JSON: u32 = 1 << 20;
    let mut header = [[0; 4]; 5];
    input.read_exact(header.as_flattened_mut()).map_err(|_| "the file is cut short")?;
    let length = u32::from_le_bytes(header[3]);
    if &header[0] != b"glTF" || length > MAX_JSON {
        return Ok(Value::Null);
    }
    let mut description: Value = serde_json::from_reader(input.take(length.into()))
        .map_err(|error| format!("it is cut short or damaged ({error})"))?;
    Ok(description.get_mut("asset").map(Value::take).unwrap_or_default())
}
