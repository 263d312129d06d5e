//! Whether a window can be seen at all. One that cannot is not drawn.

use winit::window::Window;

pub(super) struct Visibility {
    /// What the last `Occluded` event said.
    pub covered: bool,
    /// X11 hides the windows of other workspaces by unmapping them, which winit does not report.
    #[cfg(target_os = "linux")]
    x11: Option<(x11rb::rust_connection::RustConnection, u32)>,
}

impl Visibility {
    #[cfg(not(target_os = "linux"))]
    pub fn new(_window: &Window) -> Self {
        Self { covered: false }
    }

    #[cfg(target_os = "linux")]
    pub fn new(window: &Window) -> Self {
        use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
        let x11 = match window.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Xlib(handle)) => {
                x11rb::rust_connection::RustConnection::connect(None)
                    .ok()
                    .map(|(server, _)| (server, handle.window as u32))
            }
            _ => None,
        };
        Self { covered: false, x11 }
    }

    pub fn is_hidden(&self, window: &Window) -> bool {
        #[cfg(target_os = "linux")]
        if let Some((server, id)) = &self.x11 {
            use x11rb::protocol::xproto::{ConnectionExt, MapState};
            let attributes =
                server.get_window_attributes(*id).ok().and_then(|asked| asked.reply().ok());
            if attributes.is_some_and(|attributes| attributes.map_state != MapState::VIEWABLE) {
                return true;
            }
        }
        self.covered || window.is_minimized() == Some(true)
    }
}
