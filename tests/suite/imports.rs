//! No two files of the demo, or of the planets, import each other in a circle.

use crate::harness::ROOT;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Each file below a folder, with the files that its `use` lines name.
fn read(root: &Path, folder: &Path, imports: &mut BTreeMap<PathBuf, Vec<PathBuf>>) {
    for path in folder.read_dir().unwrap().map(|item| item.unwrap().path()) {
        if path.is_dir() {
            read(root, &path, imports);
            continue;
        }
        let (text, mut named) = (std::fs::read_to_string(&path).unwrap(), Vec::new());
        for line in text.split("#[cfg(test)]").next().unwrap().split("\nuse ").skip(1) {
            let words = Vec::from_iter(
                line.split(';').next().unwrap().split(|c: char| !c.is_alphanumeric() && c != '_'),
            );
            let start = match words[0] {
                "crate" => root,
                "super" if path.ends_with("mod.rs") => folder.parent().unwrap(),
                "super" => folder,
                _ => continue,
            };
            let folders = words.iter().map(|word| start.join(word)).filter(|below| below.is_dir());
            for place in folders.chain([start.into()]) {
                named.extend(
                    words[1..]
                        .iter()
                        .map(|word| place.join(format!("{word}.rs")))
                        .filter(|file| file.is_file()),
                );
            }
        }
        imports.insert(path, named);
    }
}

#[test]
fn there_is_no_circle_of_imports() {
    let (source, mut imports) = (Path::new(ROOT).join("src"), BTreeMap::new());
    read(&source.join("bin/marbles"), &source.join("bin/marbles"), &mut imports);
    ["planet", "world", "export"]
        .into_iter()
        .for_each(|name| read(&source, &source.join(name), &mut imports));
    assert!(imports.values().map(Vec::len).sum::<usize>() > 150);
    // Files that import nothing which is left are taken away, until only circles remain.
    while let Some(leaf) =
        imports.iter().find(|(_, named)| named.iter().all(|file| !imports.contains_key(file)))
    {
        imports.remove(&leaf.0.clone());
    }
    assert!(imports.is_empty(), "{:#?}", imports.keys());
}
