//! The command line of a program under [`crate::app::run`].

use super::screenshot::Screenshot;
use crate::Result;
use crate::console::{parse, split_pair};
use std::ffi::OsString;

pub(super) const HELP: &str = concat!("Options:\n", include_str!("options.txt"));

#[derive(Default)]
pub(super) struct Options {
    pub lines: Vec<String>,
    pub calls: bool,
    pub explain: bool,
    pub help: bool,
    pub size: Option<[u32; 2]>,
    pub screenshot: Option<Screenshot>,
}

impl Options {
    pub fn read(arguments: impl Iterator<Item = OsString>) -> Result<Self> {
        let (mut options, mut arguments) = (Self::default(), arguments.peekable());
        while let Some(flag) = arguments.next() {
            let flag = flag.to_string_lossy();
            let mut value = |what| {
                arguments
                    .next()
                    .filter(|value| !value.to_string_lossy().starts_with("--"))
                    .ok_or(format!("{flag} needs {what} after it"))
            };
            match &*flag {
                "-c" => options.lines.push(value("a line")?.to_string_lossy().into()),
                "--calls" => options.calls = true,
                "--explain" => options.explain = true,
                "-h" | "--help" => options.help = true,
                "--size" => options.size = Some(size(&value("WxH")?.to_string_lossy())?),
                "--screenshot" => {
                    let path = value("a file's name")?.into();
                    options.screenshot =
                        Some(Screenshot::new(path, arguments.next_if_eq("replace").is_some())?);
                }
                _ => return Err(format!("there is no option `{flag}`. {}", HELP.trim_end()).into()),
            }
        }
        Ok(options)
    }
}

fn size(text: &str) -> Result<[u32; 2]> {
    const SIDES: std::ops::RangeInclusive<u32> = 1..=16384;
    let [width, height] = split_pair(text)[..] else {
        return Err(format!("--size takes WxH, such as 800x450, not `{text}`").into());
    };
    Ok([parse("the width", &SIDES, width)?, parse("the height", &SIDES, height)?])
}
