//! winit calls two keys of a Mac's ISO keyboard `Backquote`: the one left of 1, and the one beside
//! left Shift. Only the system's own event tells them apart.

use objc2::MainThreadMarker;
use objc2_app_kit::{NSApplication, NSEventType};

/// The key that is left of 1 on an American keyboard, and beside Shift on an ISO one.
const GRAVE: u16 = 0x32;
const ISO_KEYBOARD: u32 = u32::from_be_bytes(*b"ISO ");

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    safe fn LMGetKbdType() -> u8;
    safe fn KBGetLayoutType(keyboard: i16) -> u32;
}

/// Whether the key that has just gone down is the one beside left Shift.
pub(super) fn is_beside_shift() -> bool {
    let application = MainThreadMarker::new().map(NSApplication::sharedApplication);
    let event = application.and_then(|application| application.currentEvent());
    event.is_some_and(|event| event.r#type() == NSEventType::KeyDown && event.keyCode() == GRAVE)
        && KBGetLayoutType(LMGetKbdType().into()) == ISO_KEYBOARD
}
