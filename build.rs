//! Lists the files in `shaders/`, so that a new one is built in without being named anywhere.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=shaders");
    let mut rows = Vec::new();
    for item in fs::read_dir("shaders")? {
        let name = item?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.')
            && [".vert", ".geom", ".frag", ".glsl"].iter().any(|ending| name.ends_with(ending))
        {
            let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", {name:?})"#);
            rows.push(format!("({name:?}, include_str!({path})),"));
        }
    }
    rows.sort();
    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&folder).join("shaders.rs"), format!("&[{}]", rows.concat()))
}
