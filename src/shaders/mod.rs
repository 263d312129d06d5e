//! The files in `shaders/`: built into the library, or read from a folder to be edited live.

mod files;
mod watcher;

pub use files::ShaderFiles;
pub use watcher::ShaderWatcher;
