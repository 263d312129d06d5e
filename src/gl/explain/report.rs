//! What was found out about a frame, and how it is put into words.

use crate::gl::cache::Serial;
use crate::gl::draw::Draw;
use std::fmt;

/// Why a draw left no pixel, and how to mend that.
#[derive(Clone, Debug)]
pub(super) struct Cause {
    text: String,
    /// Whether a right program could come to this, with its camera in the wrong place.
    depends_on_camera: bool,
}

impl Cause {
    pub fn mistake(text: impl Into<String>) -> Self {
        Self { text: text.into(), depends_on_camera: false }
    }

    pub fn of_view(text: impl Into<String>) -> Self {
        Self { text: text.into(), depends_on_camera: true }
    }
}

/// What one draw call did.
#[derive(Clone, Debug)]
pub struct DrawReport {
    /// How many pixels passed every test. It is unknown while a query of the program's own is counting.
    pub pixels: Option<u64>,
    /// What looks like a mistake, even if it made pixels.
    pub doubts: Vec<String>,
    pub(super) cause: Option<Cause>,
    /// Which vertex array it drew, with what, and where to.
    description: String,
    framebuffer: &'static str,
    pub(super) drawn_into: Option<Serial>,
    /// Whether that is where the picture should end up, or has been copied there.
    pub(super) is_on_target: bool,
    pub(super) writes_colour: bool,
    /// Whether it draws colours, and not from a picture that this frame has drawn.
    pub(super) is_scene: bool,
    /// Whether its framebuffer was cleared afterwards.
    pub(super) is_wiped: bool,
}

impl DrawReport {
    pub(super) fn new(draw: &Draw, framebuffer: &'static str) -> Self {
        let (count, shape) =
            (draw.primitives(), ["point", "line", "triangle"][draw.primitive.corners() - 1]);
        let (label, plural) = (draw.vertex_array.record.label, if count == 1 { "" } else { "s" });
        Self {
            pixels: None,
            doubts: Vec::new(),
            cause: None,
            description: format!(
                "`{label}`, {count} {shape}{plural} with {}, into `{framebuffer}`",
                draw.program
            ),
            framebuffer,
            drawn_into: None,
            is_on_target: false,
            writes_colour: true,
            is_scene: true,
            is_wiped: false,
        }
    }

    /// Why it made no pixel, and what to do about that.
    pub fn cause(&self) -> Option<&str> {
        self.cause.as_ref().map(|cause| &*cause.text)
    }

    fn is_empty(&self) -> bool {
        self.pixels == Some(0)
    }
}

impl fmt::Display for DrawReport {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let pixels = match self.pixels {
            None => "not counted, since a query is running".into(),
            Some(0) => "no pixel".into(),
            Some(count) => format!("{count} pixel{}", if count == 1 { "" } else { "s" }),
        };
        write!(formatter, "{}: {pixels}", self.description)?;
        self.cause()
            .into_iter()
            .chain(self.doubts.iter().map(String::as_str))
            .try_for_each(|text| write!(formatter, "\n  {text}."))
    }
}

/// What the draws of a frame did. Printed, it is the text of `--explain`.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// In their order.
    pub draws: Vec<DrawReport>,
    /// How many more there were.
    pub(crate) unwatched: usize,
    /// Whether a raw call, a copy or an unwatched draw may have put a picture on the target.
    pub(super) may_have_other_picture: bool,
}

impl Explanation {
    /// The draws that should have made the picture, if none of them did.
    fn failed(&self) -> Option<Vec<&DrawReport>> {
        let those = |test: fn(&DrawReport) -> bool| {
            self.draws.iter().filter(|draw| test(draw)).collect::<Vec<_>>()
        };
        let (scene, on_target) = (those(|draw| draw.is_scene), those(|draw| draw.is_on_target));
        let shows = |draw: &&DrawReport| !draw.is_empty() && draw.writes_colour && !draw.is_wiped;
        // Markers on a picture that came from elsewhere may all be out of view.
        let is_only_annotated = self.may_have_other_picture && !on_target.is_empty();
        // An empty scene is to blame, even if a later pass covers the target with a copy of it.
        if !scene.is_empty() && scene.iter().all(|draw| draw.is_empty()) && !is_only_annotated {
            return Some(scene);
        }
        // Otherwise some draw must reach the target, and last there.
        (!self.draws.is_empty() && !self.may_have_other_picture && !on_target.iter().any(shows))
            .then_some(on_target)
    }

    /// Whether there were draws, and they left no picture.
    pub fn is_blank(&self) -> bool {
        self.failed().is_some()
    }

    /// Whether moving the camera could have emptied a right program's picture like this.
    pub(crate) fn depends_on_camera(&self) -> bool {
        self.failed().is_some_and(|draws| {
            draws.iter().filter_map(|draw| draw.cause.as_ref()).any(|cause| cause.depends_on_camera)
        })
    }

    /// Why there is no picture, if there is none.
    pub fn why_blank(&self) -> Option<String> {
        const MOST_SHOWN: usize = 3;
        let failed = self.failed()?;
        if let Some(reason) = self.frame_mistake(&failed) {
            return Some(format!("Nothing was drawn: {reason}."));
        }
        let mut shown: Vec<_> =
            failed.iter().filter(|draw| draw.cause.is_some()).map(ToString::to_string).collect();
        shown.dedup();
        shown.truncate(MOST_SHOWN);
        let more = if failed.len() > shown.len() { "\n`--explain` covers every draw." } else { "" };
        Some(format!("Nothing was drawn. {}{more}", shown.join("\n")))
    }

    /// A reason that lies in no single draw.
    fn frame_mistake(&self, failed: &[&DrawReport]) -> Option<String> {
        let drew = |test: fn(&DrawReport) -> bool| {
            failed.iter().any(|draw| !draw.is_empty() && test(draw))
        };
        if failed.is_empty() {
            let last = self.draws.last()?.framebuffer;
            Some(format!(
                "every draw went off screen, the last into `{last}`. Call `frame.target.bind()` before those that should be seen"
            ))
        } else if drew(|draw| draw.is_wiped) {
            Some("the picture was cleared after it was drawn. Clear first".into())
        } else {
            drew(|draw| !draw.writes_colour).then(|| {
                "`colour_write` is off for every draw that made pixels. Turn it on again".into()
            })
        }
    }

    /// Every draw's doubts, each once.
    pub(crate) fn doubts(&self) -> std::collections::BTreeSet<&str> {
        self.draws.iter().flat_map(|draw| &draw.doubts).map(String::as_str).collect()
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut lines: Vec<_> =
            (1..).zip(&self.draws).map(|(number, draw)| format!("draw {number}: {draw}")).collect();
        lines.extend(
            self.failed()
                .and_then(|failed| self.frame_mistake(&failed))
                .map(|reason| format!("Nothing can be seen: {reason}.")),
        );
        formatter.write_str(&if lines.is_empty() {
            "this frame has no draw".into()
        } else {
            lines.join("\n")
        })
    }
}
