//! Which vector instructions to use.

use fearless_simd::{Level, Simd, dispatch};

/// A set of vector instructions that this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel {
    name: &'static str,
    pub(super) level: Level,
}

impl SimdLevel {
    /// The levels that this CPU has, fastest first. The last is always `baseline`.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", best.as_avx512().map(Simd::level)),
            ("avx2", best.as_avx2().map(Simd::level)),
            ("baseline", Some(best.as_sse4_2().map_or(best, Simd::level))),
        ];
        #[cfg(target_arch = "aarch64")]
        let levels = [("neon", best.as_neon().map(Simd::level)), ("baseline", Some(best))];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
        let levels = [("baseline", Some(best))];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// The fastest level that this CPU has.
    pub fn best() -> Self {
        Self::available()[0]
    }

    /// Runs plain loops that the compiler may turn into these instructions. Only what is inlined gets them.
    pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        dispatch!(self.level, _ => work())
    }

    /// `avx512`, `avx2`, `neon` or `baseline`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl PartialEq for SimdLevel {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
