//! `save`. Saving again changes the scene's own lines, and leaves every other byte as it was.

use super::scene_text::{HEADING, read_saved, scene_lines, text_of};
use crate::demo::Call;
use framework::Result;
use framework::console::{expand_home, name_from};
use framework::export::{refusal, write_whole};
use std::path::Path;

pub fn run(call: &mut Call) -> Result<()> {
    let is_forced = call.take_last_word("replace", 1);
    let [name] = &call.arguments[..] else {
        return Err("usage: save FILE [replace]; put a name with spaces in quotes".into());
    };
    let path = expand_home(name);
    call.state.check_budget()?;
    let (settings, file_name) = (&call.state.settings, |map: &Path| name_from(&path, map));

    let mut answer =
        format!("{} {}", if path.exists() { "replaced" } else { "wrote" }, path.display());
    write_whole(&path, |file| {
        if is_forced || !path.exists() {
            return Ok(write!(file, "{HEADING}\n{}", text_of(settings, &file_name))?);
        }
        let older = read_saved(&path).map_err(|error| refusal(&error.to_string()))?;
        let older = older.ok_or_else(|| refusal("it was not written by `save`"))?;
        if older.has_other_commands {
            answer += "; the commands that you added stay, and `exec` runs them too";
        }
        Ok(file.write_all(&older.with_lines(scene_lines(settings, &file_name)))?)
    })?;
    call.print(answer);
    Ok(())
}
