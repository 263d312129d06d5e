//! When the next frame is due. Vsync sets the pace where the driver has it, and this where it has not.

use std::time::{Duration, Instant};

/// How often to ask for the display's rate. On Wayland a new window has no monitor yet, and no
/// event says when it gets one or moves to another.
const ASKING_INTERVAL: Duration = Duration::from_millis(500);
const USUAL_MILLIHERTZ: u32 = 60_000;
/// Windows reports 59 Hz for a display of 59.94. A timer slower than vsync would drop frames.
const SPARE_MILLIHERTZ: u32 = 1000;

pub(super) struct Pace {
    pub next_frame: Instant,
    interval: Duration,
    next_asking: Instant,
}

impl Pace {
    pub fn new(now: Instant) -> Self {
        Self { next_frame: now, interval: Duration::ZERO, next_asking: now }
    }

    /// Moves on by a frame. `millihertz` asks for the display's rate.
    pub fn step(&mut self, now: Instant, millihertz: impl FnOnce() -> Option<u32>) {
        if now >= self.next_asking {
            let rate = millihertz().filter(|&rate| rate > 0).unwrap_or(USUAL_MILLIHERTZ);
            self.interval = Duration::from_secs(1000) / rate.saturating_add(SPARE_MILLIHERTZ);
            self.next_asking = now + ASKING_INTERVAL;
        }
        // Counting from when the frame was due, and not from now, keeps the pace exact.
        self.next_frame = (self.next_frame + self.interval).max(now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_a_monitor_that_comes_late_and_is_never_slower_than_the_display() {
        let mut pace = Pace::new(Instant::now());
        let mut rate_after_a_while = |reported| {
            (0..100).for_each(|_| pace.step(pace.next_frame, || reported));
            1.0 / pace.interval.as_secs_f64()
        };
        for (reported, real) in [(None, 60.0), (Some(144_000), 144.0), (Some(59_000), 59.94)] {
            assert!((real..real + 1.1).contains(&rate_after_a_while(reported)), "{reported:?}");
        }
    }
}
