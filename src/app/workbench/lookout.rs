//! Decides which frames to look at for a black screen, and when to speak.
//!
//! The second frame is examined. After that, twice a second, the pixels of a frame's first draws are
//! counted, which waits for nothing. Only when two looks in a row find none does it say why, so a
//! scene may start empty.

use crate::app::Frame;
use crate::gl::{Effort, Explanation, Watch};
use std::collections::BTreeSet;

const INTERVAL_SECONDS: f32 = 0.45;
const GLANCE: Effort = Effort { counted: 16, examined: 0 };
const CLOSE_LOOK: Effort = Effort { counted: 20_000, examined: 2 };

#[derive(Default)]
pub(super) struct Lookout {
    /// Since the program last changed.
    course: Course,
    /// A glance whose counts the GPU is still working on.
    glance: Option<Watch>,
    said: BTreeSet<String>,
}

#[derive(Default)]
struct Course {
    frames: u64,
    next_look: f32,
    /// Each makes the next close look wait twice as long, for a scene whose first draws are hidden.
    false_alarms: i32,
    was_blank: bool,
    has_seen_pixels: bool,
    has_spoken: bool,
}

impl Lookout {
    /// For when a variable or a shader has changed.
    pub fn start_again(&mut self) {
        (self.course, self.glance) = Default::default();
    }

    /// Draws a frame, and gives what there is to say of it. The last is always looked at.
    pub fn watch<T>(
        &mut self,
        frame: &Frame,
        is_last: bool,
        draw: impl FnOnce() -> T,
    ) -> (T, Vec<String>) {
        let course = &mut self.course;
        if let Some(seen) = self.glance.take().map(Watch::conclude) {
            course.note(&seen);
            if course.was_blank {
                course.next_look += INTERVAL_SECONDS * (2f32.powi(course.false_alarms) - 1.0);
            }
        }
        course.frames += 1;
        let is_first_look = course.frames == 2;
        let is_due =
            is_first_look || is_last || (course.frames > 2 && frame.time >= course.next_look);
        if !is_due || course.has_spoken {
            return (draw(), Vec::new());
        }
        course.next_look = frame.time + INTERVAL_SECONDS;
        if !(is_first_look || is_last || course.was_blank) {
            let (result, watch) = frame.gl.observe(frame.target, GLANCE, draw);
            self.glance = Some(watch);
            return (result, Vec::new());
        }
        let (result, watch) = frame.gl.observe(frame.target, CLOSE_LOOK, draw);
        (result, self.judge(&watch.conclude(), is_last))
    }

    fn judge(&mut self, seen: &Explanation, is_last: bool) -> Vec<String> {
        let course = &mut self.course;
        // What has been seen may well move out of sight, or the user may turn away.
        let has_moved_away = course.has_seen_pixels && seen.depends_on_camera();
        let reason = seen.why_blank().filter(|_| seen.unwatched == 0 && !has_moved_away);
        let is_second_time = course.was_blank;
        course.note(seen);
        let remarks: Vec<_> = match reason {
            Some(reason) if is_second_time || is_last => {
                course.has_spoken = true;
                vec![reason]
            }
            Some(_) => Vec::new(),
            None => {
                course.false_alarms += i32::from(is_second_time);
                course.was_blank = false;
                seen.doubts().into_iter().map(|doubt| format!("{doubt}.")).collect()
            }
        };
        remarks.into_iter().filter(|remark| self.said.insert(remark.clone())).collect()
    }
}

impl Course {
    fn note(&mut self, seen: &Explanation) {
        self.was_blank = seen.is_blank();
        self.has_seen_pixels |= !self.was_blank && !seen.draws.is_empty();
    }
}
