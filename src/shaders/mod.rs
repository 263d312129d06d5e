//! The files in `shaders/`: built into the library, or read from a folder to be edited live.

mod files;
mod watcher;

pub use files::ShaderFiles;
pub(crate) use files::built_in;
pub use watcher::ShaderWatcher;
