//! `load`: the scene that a picture or a GLB was made from. It can set the scene's variables and
//! do nothing else, whatever the file says.

use super::Call;
use super::files::check_format;
use super::maps::read_then;
use crate::maps::{ColourMap, ElevationMap};
use crate::settings::Settings;
use framework::Result;
use framework::console::{expand_home, statements};
use framework::export::{check_is_file, read_glb_settings, read_png_settings};
use std::io::{BufRead, BufReader};
use std::path::Path;

/// What a file holds, with its maps already read.
#[derive(Default)]
struct Stored {
    lines: Vec<Vec<String>>,
    texture: Option<ColourMap>,
    heightmap: Option<ElevationMap>,
}

pub fn run(call: &mut Call) -> Result<()> {
    let (path, limit) = (expand_home(&call.arguments[0]), call.state.gl.limits().texture_size);
    let name = path.display().to_string();
    let explain = move |error| format!("cannot load {name}: {error}").into();
    let explain_too = explain.clone();
    read_then(
        call,
        move || read(&path, limit).map_err(explain),
        move |call, stored| {
            let before = std::mem::take(&mut call.state.settings);
            apply(call, stored).inspect_err(|_| call.state.settings = before).map_err(&explain_too)
        },
    )
}

fn read(path: &Path, texture_limit: u32) -> Result<Stored> {
    check_is_file(path)?;
    let mut file = BufReader::new(std::fs::File::open(path)?);
    let text = match file.fill_buf()? {
        [0x89, b'P', b'N', b'G', ..] => read_png_settings(file)?,
        [b'g', b'l', b'T', b'F', ..] => read_glb_settings(file)?,
        _ => {
            return Err(
                "it is not a PNG or a GLB; a script takes `exec`, and a world map `texture`".into(),
            );
        }
    };
    let text = text
        .ok_or("it holds no scene: this program did not write it, or another has saved it since")?;

    let mut lines =
        statements(&text).into_iter().map(|statement| statement.map(|statement| statement.words));
    match lines.next().transpose()?.as_deref() {
        Some([name, version]) if name == "format" => check_format(version)?,
        _ => return Err("its scene does not start with a format".into()),
    }
    let mut stored = Stored::default();
    for words in lines {
        let words = words?;
        match (words[0].to_lowercase().as_str(), &words[1..]) {
            ("texture" | "heightmap", [off]) if off == "off" => {}
            ("texture", [name, length]) => {
                stored.texture = Some(ColourMap::open(&beside(path, name, length)?, texture_limit)?)
            }
            ("heightmap", [name, length]) => {
                stored.heightmap = Some(ElevationMap::open(&beside(path, name, length)?)?)
            }
            ("texture" | "heightmap", _) => {
                return Err("a map needs a file name and a length".into());
            }
            _ => stored.lines.push(words),
        }
    }
    Ok(stored)
}

/// A map is named by its file name alone, so a picture cannot point into the user's other folders.
fn beside(picture: &Path, name: &str, length: &str) -> Result<std::path::PathBuf> {
    if Path::new(name).file_name() != Some(name.as_ref()) {
        return Err(format!("it names a map by more than a file name: {name:?}").into());
    }
    let path = picture.with_file_name(name);
    match path.metadata() {
        Ok(about) if about.len().to_string() == length => Ok(path),
        Ok(_) => {
            Err(format!("the {name:?} beside it is not its map, which had {length} bytes").into())
        }
        Err(_) => Err(format!("its map {name:?} is missing: put that beside it").into()),
    }
}

fn apply(call: &mut Call, Stored { lines, texture, heightmap }: Stored) -> Result<()> {
    for words in lines {
        if !call.console.entry(&words[0])?.is_in_scene() || words.len() < 2 {
            return Err(format!("`{}` is not a setting of the scene", words[0]).into());
        }
        call.run(&words)?;
    }
    call.state.settings = Settings { texture, heightmap, ..call.state.settings.clone() };
    Ok(())
}
