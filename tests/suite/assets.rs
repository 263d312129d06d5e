//! Pictures and glTF models.

use crate::harness::*;
use crate::sphere::closed_volume;
use framework::app::headless;
use framework::assets::{Image, Model};
use framework::gl::{Half, Sampling, Srgb};
use framework::glm::vec3;
use serde_json::{Value, json};

#[test]
fn a_picture_of_any_kind_becomes_a_texture_top_row_first() {
    let (folder, gl) = (Folder::new(), headless::context().unwrap());
    let picture = image::RgbImage::from_fn(3, 2, |x, y| [80 * x as u8, 255 * y as u8, 7].into());
    for ending in ["png", "bmp", "tiff", "webp"] {
        picture.save(folder.path(&format!("a.{ending}"))).unwrap();
        folder.rename(&format!("a.{ending}"), "misnamed.jpg");
        let texture = Image::open(folder.path("misnamed.jpg"))
            .unwrap()
            .texture(&gl, "a", Sampling::TRILINEAR)
            .unwrap();
        assert_eq!((texture.size(), texture.read(0).unwrap()[2]), ([3, 2], Srgb([160, 0, 7, 255])));
    }
    image::Rgb32FImage::from_pixel(1, 1, [64.0, 2.0, 0.5].into())
        .save(folder.path("sky.hdr"))
        .unwrap();
    assert_eq!(
        Image::open(folder.path("sky.hdr")).unwrap().pixels::<Half<[f32; 4]>>(),
        [Half([64.0, 2.0, 0.5, 1.0])]
    );
    folder.write("text.png", "no picture");
    for name in ["text.png", "gone.png"] {
        assert!(Image::open(folder.path(name)).err().unwrap().to_string().contains(name));
    }
}

#[test]
fn an_exported_planet_comes_back_closed_and_with_its_maps() {
    let folder = Folder::new();
    folder.run(&format!("{SMALL}; focus 1; export mesh planet.glb 64"));
    let model = Model::decode(&folder.read("planet.glb")).unwrap();
    let part = &model.parts[0];
    assert!(
        (3.5..5.0).contains(&closed_volume(&part.mesh.positions, part.mesh.indices.as_chunks().0))
    );
    assert_eq!(model.images[part.material.colour_map.unwrap()].size(), [64, 32]);
}

/// A square as a strip with no normals or indices, under a node that mirrors it.
fn square(folder: &Folder, change: impl FnOnce(&mut Value)) -> framework::Result<Model> {
    folder.write(
        "my data.bin",
        framework::bytemuck::bytes_of(&[[0f32, 0., 0.], [1., 0., 0.], [0., 1., 0.], [1., 1., 0.]]),
    );
    folder.write_map("skin.png", 1);
    let mut file = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "children": [1], "translation": [10, 0, 0] }, { "name": "wing", "mesh": 0, "scale": [-2, 1, 1] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 5, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "roughnessFactor": 0.25 } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "skin.png" }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0] }],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }],
        "buffers": [{ "uri": "my%20data.bin", "byteLength": 48 }],
    });
    change(&mut file);
    folder.write("square.gltf", file.to_string());
    Model::open(folder.path("square.gltf"))
}

#[test]
fn nodes_place_their_meshes_and_what_a_file_leaves_out_is_filled_in() {
    let model = square(&Folder::new(), |_| {}).unwrap();
    let [part] = &model.parts[..] else { panic!() };
    assert_eq!(model.bounds(), [vec3(8.0, 0.0, 0.0), vec3(10.0, 1.0, 0.0)]);
    assert_eq!(
        (part.name.as_str(), part.material.roughness, model.images[0].size()),
        ("wing", 0.25, [32, 16])
    );
    assert_eq!(part.mesh.normals, [[0.0, 0.0, 1.0]; 6]);
    for corners in part.mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = corners.map(|index| {
            part.transform.transform_vector(&part.mesh.positions[index as usize].into())
        });
        assert!((b - a).cross(&(c - a)).z > 0.0);
    }
}

#[test]
fn a_broken_model_gets_a_message() {
    let folder = Folder::new();
    for (place, value, cause) in [
        ("/buffers/0/uri", json!("gone.bin"), "gone.bin"),
        ("/buffers/0/uri", json!("%FF.bin"), "damaged"),
        ("/images/0/uri", json!("gone.png"), "gone.png"),
        ("/nodes/0/children", json!([0]), "is its own"),
        ("/nodes/1/mesh", json!(7), "nodes[1].mesh"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(7), "damaged"),
        ("/meshes/0/primitives/0/mode", json!(1), "no triangles"),
        ("/accessors/0/count", json!(5), "cut short"),
        ("/accessors/0/count", json!(0), "accessor 0"),
        ("/accessors/0/type", json!("VEC2"), "accessor 0"),
        ("/asset", json!(1), "not glTF 2"),
    ] {
        let error = square(&folder, |file| *file.pointer_mut(place).unwrap() = value)
            .err()
            .expect(place)
            .to_string();
        assert!(error.contains("square.gltf") && error.contains(cause), "{error}");
    }
    let packed =
        square(&folder, |file| file["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]));
    assert!(packed.err().unwrap().to_string().contains("KHR_draco_mesh_compression"));
}
