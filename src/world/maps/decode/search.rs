//! Finds the maps of a stored scene, which may have moved since.

use super::open::fingerprint;
use super::{picture, raw};
use crate::Result;
use crate::world::maps::map::Map;
use crate::world::maps::request::{Identity, MapRequest, Role};
use image::{ImageDecoder, ImageFormat, ImageReader};
use std::path::{Path, PathBuf};

/// How many folders above a script a map may have been reached from.
const LEVELS_UP: usize = 2;
/// The most entries to look at in the folders below a scene.
const MOST_ENTRIES: usize = 20_000;

/// Where to look.
pub struct Search {
    /// The script or the picture that holds the scene.
    pub scene_file: Option<PathBuf>,
    /// These need not be read again, and others may lie beside them.
    pub maps_in_use: Vec<Map>,
    /// As for [`Map::open`].
    pub texture_limit: u32,
}

impl Search {
    /// The map that a request means, and never another of the same name if there is a way to tell.
    pub fn find(&self, request: &MapRequest) -> Result<Map> {
        // With no file, the scene was typed, and stands for one in the current folder.
        let scene_file =
            std::path::absolute(self.scene_file.as_deref().unwrap_or(Path::new("typed")))?;
        let folder = scene_file.parent().unwrap_or(&scene_file);
        let path = match request.identity {
            Identity::Unknown => self.by_place(request, folder)?,
            _ => match self.by_content(request, folder) {
                Ok(path) => path,
                // Its file is gone, but it is still in memory.
                Err(error) => return self.in_use(request, None).ok_or(error),
            },
        };
        let in_use = self.in_use(request, Some(&std::path::absolute(&path)?));
        in_use.map_or_else(
            || Map::open(&MapRequest { path, ..request.clone() }, self.texture_limit),
            Ok,
        )
    }

    fn in_use(&self, wanted: &MapRequest, path: Option<&Path>) -> Option<Map> {
        let is_it = |map: &&Map| {
            let MapRequest { role, layout, identity, .. } = &map.request;
            (role, layout, identity) == (&wanted.role, &wanted.layout, &wanted.identity)
                && path.is_none_or(|path| path == map.request.path)
        };
        self.maps_in_use.iter().find(is_it).cloned()
    }

    /// The fingerprint or the length tells the right file from others, so many places can be tried.
    fn by_content(&self, request: &MapRequest, folder: &Path) -> Result<PathBuf> {
        let name = parts(&request.path).pop().unwrap_or_default();
        let in_use = self.maps_in_use.iter().map(|map| &map.request.path);
        let places = moved_to(&request.path, folder)
            .chain([folder.join(&request.path)])
            .chain(folder.ancestors().take(1 + LEVELS_UP).map(|above| above.join(&name)))
            .chain(in_use.map(|path| path.with_file_name(&name)))
            .chain(moved_to(&request.path, Path::new("")))
            .chain(
                [folder, Path::new("")]
                    .into_iter()
                    .flat_map(folders_below)
                    .map(|below| below.join(&name)),
            );
        let mut namesakes = places.filter(|path| path.is_file());
        let mut other = None;
        let mut is_it = |path: &PathBuf| {
            other.get_or_insert_with(|| path.clone());
            match request.identity {
                Identity::Length(length) => {
                    path.metadata().is_ok_and(|about| about.len() == length)
                }
                wanted => fingerprint(path).is_ok_and(|hash| Identity::Fingerprint(hash) == wanted),
            }
        };
        let found = match request.identity {
            // Uncompressed maps of one size all have one length, so only their place tells them apart.
            Identity::Length(_) if raw::is_meant(request) || request.ending() == "exr" => {
                Some(folder.join(&name)).filter(|beside| beside.is_file() && is_it(beside))
            }
            _ => namesakes.find(is_it),
        };
        found.ok_or_else(|| match other {
            Some(other) => {
                format!("{} is not its map, or has changed since", other.display()).into()
            }
            None => missing(&name),
        })
    }

    /// Only the path is known: it is where it was, or has moved together with the script.
    fn by_place(&self, request: &MapRequest, folder: &Path) -> Result<PathBuf> {
        let written = &request.path;
        let moved = moved_to(written, folder).find(|path| path.is_file() && path != written);
        let changed = |path: &Path| path.metadata().and_then(|about| about.modified()).ok();
        let Some(moved) = moved else {
            return if written.exists() {
                Ok(written.clone())
            } else {
                Err(missing(&written.to_string_lossy()))
            };
        };
        if !written.exists() || written.is_relative() {
            return Ok(moved);
        }
        // A namesake beside the script may be chance. It is not if its folder has the same name too,
        // or if the file in the old place is newer than the script.
        let is_in_doubt = moved.parent() != Some(folder)
            || changed(written) > self.scene_file.as_deref().and_then(changed);
        let [old, new] = [fingerprint(written)?, fingerprint(&moved)?];
        if is_in_doubt && old != new && !written.starts_with(folder) {
            let (written, moved) = (written.display(), moved.display());
            return Err(format!(
                "its map could be {written} or {moved}, which differ: end this line with xxh3:{old:016x} for the \
                 first, or xxh3:{new:016x} for the second"
            )
            .into());
        }
        Ok(written.clone())
    }
}

fn missing(name: &str) -> crate::Error {
    format!("its map {name:?} is missing: put it back, or beside the scene").into()
}

/// The names in a path, which may have been written on another system.
fn parts(path: &Path) -> Vec<String> {
    let text = path.to_string_lossy();
    text.split(['/', '\\'])
        .filter(|part| !part.is_empty() && !part.ends_with(':'))
        .map(String::from)
        .collect()
}

/// Where a file would be if some folder of its path had become this one, or one a little above.
/// The more of the path a place keeps, the earlier it comes.
fn moved_to(path: &Path, folder: &Path) -> impl Iterator<Item = PathBuf> {
    let parts = parts(path);
    (0..parts.len()).flat_map(move |first| {
        let tail: PathBuf = parts[first..].iter().collect();
        // A name alone is too little to go by, anywhere but beside the script.
        let levels = if first + 1 < parts.len() { LEVELS_UP } else { 0 };
        folder.ancestors().take(1 + levels).map(move |above| above.join(&tail))
    })
}

/// The folders in this one, and those in them.
fn folders_below(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let list = |folder: &Path| {
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        entries
            .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
            .map(|entry| entry.path())
    };
    let first: Vec<_> = list(folder).take(MOST_ENTRIES).filter(|path| path.is_dir()).collect();
    let second = first.clone().into_iter().flat_map(move |folder| list(&folder));
    first.into_iter().chain(second.take(MOST_ENTRIES).filter(|path| path.is_dir()))
}

/// What a file would most likely be used as, if it is a map at all.
pub fn looks_like(path: &Path) -> Result<Option<Role>> {
    let as_heights = MapRequest::new(Role::Heightmap, path.into());
    if raw::is_meant(&as_heights) {
        return Ok(Some(Role::Heightmap));
    }
    let Some(format) = picture::format_of(path)? else { return Ok(None) };
    let reader =
        ImageReader::with_format(std::io::BufReader::new(std::fs::File::open(path)?), format);
    let has_colour = reader.into_decoder().is_ok_and(|decoder| decoder.color_type().has_color());
    Ok(Some(if has_colour && format != ImageFormat::OpenExr {
        Role::Texture
    } else {
        Role::Heightmap
    }))
}
