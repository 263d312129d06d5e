//! From a request to a map.

use super::{colours, elevation};
use crate::Result;
use crate::files::check_is_file;
use crate::world::maps::map::Map;
use crate::world::maps::request::{Identity, MapRequest, Role};
use std::io::BufReader;
use std::path::Path;

impl Map {
    /// Reads a file. A side of a texture that is longer than the GPU's limit is scaled down.
    pub fn open(request: &MapRequest, texture_limit: u32) -> Result<Self> {
        let path = &request.path;
        let read = || {
            check_is_file(path)?;
            if path.metadata()?.len() == 0 {
                return Err("it is empty".into());
            }
            let decoded = match request.role {
                Role::Texture => colours::read(request, texture_limit)?,
                Role::Heightmap => elevation::read(request)?,
            };
            let identity = Identity::Fingerprint(fingerprint(path)?);
            if matches!(request.identity, Identity::Fingerprint(_)) && request.identity != identity
            {
                return Err("it has changed".into());
            }
            let request =
                MapRequest { path: std::path::absolute(path)?, identity, ..request.clone() };
            Result::Ok(Self::new(request, decoded))
        };
        read().map_err(|error| format!("cannot read {}: {error}", path.display()).into())
    }
}

/// The XXH3 hash of a file's bytes. Stored scenes know their maps by it.
pub(super) fn fingerprint(path: &Path) -> Result<u64> {
    let mut hash = xxhash_rust::xxh3::Xxh3Default::new();
    std::io::copy(&mut BufReader::with_capacity(1 << 18, std::fs::File::open(path)?), &mut hash)?;
    Ok(hash.digest())
}
