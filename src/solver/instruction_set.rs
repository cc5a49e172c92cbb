//! The vector instructions that this processor has.

use std::fmt;

use fearless_simd::Level;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use fearless_simd::Simd;

/// A set of vector instructions that this processor runs. The default is the best one.
#[derive(Clone, Copy)]
pub struct InstructionSet {
    level: Level,
    name: &'static str,
}

impl InstructionSet {
    /// Every set that this processor runs, best first.
    pub fn available() -> impl Iterator<Item = Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let known = [
            ("avx512", best.as_avx512().map(Simd::level)),
            ("avx2", best.as_avx2().map(Simd::level)),
            ("sse4.2", best.as_sse4_2().map(Simd::level)),
            ("sse2", best.as_sse2().map(Simd::level)),
        ];
        #[cfg(target_arch = "aarch64")]
        let known = [("neon", best.as_neon().map(Level::Neon))];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
        let known = [("portable", Some(best))];
        known.into_iter().filter_map(|(name, level)| Some(Self { level: level?, name }))
    }

    /// The usual name, such as `avx2` or `neon`.
    pub const fn name(self) -> &'static str {
        self.name
    }

    pub(crate) const fn level(self) -> Level {
        self.level
    }
}

impl Default for InstructionSet {
    fn default() -> Self {
        Self::available().next().unwrap_or(Self { level: Level::new(), name: "portable" })
    }
}

impl fmt::Debug for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
