//! `texture` and `heightmap`. The file is read in the background, and the setting changes only
//! once all of it has proved good.

use super::row::{Printer, Row};
use super::waiting::{read_then, search_from};
use crate::demo::Call;
use framework::Result;
use framework::console::full_name;
use framework::world::{Identity, Map, MapRequest, Role, Sea};
use std::rc::Rc;

pub fn texture() -> Row {
    entry("texture FILE [LAYOUT...]", Role::Texture)
        .accepts("a world map as PNG, JPEG, TIFF, WebP, BMP or EXR, or off", &["off"])
        .help("wraps a map around the marbles, in place of the palette", "earth.jpg")
}

pub fn heightmap() -> Row {
    let accepted = "a grey picture, a TIFF or EXR in metres, bare numbers, or off. LAYOUT is a channel; \
        u8, u16, i16 or f32, with big and WxH; metres or LOW..HIGH; opaque";
    entry("heightmap FILE [LAYOUT...]", Role::Heightmap)
        .accepts(accepted, &["off"])
        .help("takes heights from a map, in place of the noise", "elevation.tif")
}

fn entry(usage: &'static str, role: Role) -> Row {
    let print: Printer = Rc::new(move |style, file_name| {
        match (
            style.spec.maps().map(|map| &map.request).find(|request| request.role == role),
            file_name,
        ) {
            (Some(request), Some(name)) => request.stored_arguments(&name(&request.path)),
            (Some(request), None) => request.arguments(&full_name(&request.path)),
            (None, _) => "off".into(),
        }
    });
    Row::custom_style(usage, print, Rc::new(move |call, marble| read_map(call, marble, role)))
}

pub fn set_map(
    call: &mut Call,
    marble: Option<usize>,
    role: Role,
    map: Option<&Map>,
) -> Result<()> {
    call.state
        .settings
        .change(marble, role.name(), |style| *style.spec.map_mut(role) = map.cloned())
}

fn read_map(call: &mut Call, marble: Option<usize>, role: Role) -> Result<()> {
    let Some(request) = MapRequest::parse(role, &call.arguments)? else {
        return set_map(call, marble, role, None);
    };
    read_map_then(call, request, move |call, map| {
        set_map(call, marble, role, Some(&map))?;
        announce(call, &map);
        note_mismatch(call, marble, role);
        Ok(())
    })
}

pub fn read_map_then(
    call: &mut Call,
    request: MapRequest,
    apply: impl Fn(&mut Call, Map) -> Result<()> + 'static,
) -> Result<()> {
    let search = search_from(call, call.script_file());
    // A line that was copied from a saved scene means that very map.
    let read = move || match request.identity {
        Identity::Unknown => Map::open(&request, search.texture_limit),
        _ => search.find(&request),
    };
    read_then(call, read, apply)
}

/// Says what was read.
pub fn announce(call: &mut Call, map: &Map) {
    let MapRequest { role, path, .. } = &map.request;
    let from_here = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    call.print(format!(
        "read {} as the {}: {}",
        from_here.unwrap_or(path).display(),
        role.name(),
        map.summary
    ));
}

/// A preset, or an older scene, sets the values that would suit the map if they were `auto`.
fn note_mismatch(call: &mut Call, marble: Option<usize>, role: Role) {
    let spec = &call.state.settings.style_of(marble).spec;
    let has_flat_sea = spec.heightmap.as_ref().is_some_and(|map| map.flat_sea.is_some());
    if spec.has_texture_alone() && spec.relief() > 0.0 {
        call.remark("the mountains are still noise: `relief auto` flattens them");
    } else if role == Role::Heightmap && has_flat_sea && spec.sea != Sea::Auto {
        call.remark("`sea auto` puts the coasts where the map has them");
    }
}
