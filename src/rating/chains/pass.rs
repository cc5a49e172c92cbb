//! The three passes of the search for cycles and forcing chains, and what their findings score.

use super::surcharge;
use crate::rating::{Score, Technique};

/// The links that a search may follow. Passes are in order of preference, and each is a bit, so that
/// a set of them fits in a byte.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    /// No links inside a cell, so a chain has one digit.
    X = 1,
    /// Strong links only inside bivalue cells.
    Y = 2,
    /// All links.
    Xy = 4,
}

impl Pass {
    /// The score of a cycle or forcing chain of this pass.
    #[inline]
    pub fn score(self, technique: Technique, length: usize) -> Score {
        let base = if self == Self::Xy { Score(70) } else { technique.lowest_score() };
        base.plus(surcharge(length))
    }

    /// Whether the scale puts a chain before all others of its score, as it does an X forcing chain
    /// rated 7.2 or 7.4.
    #[inline]
    pub fn is_favoured(self, technique: Technique, score: Score) -> bool {
        self == Self::X && technique == Technique::ForcingChain && matches!(score.tenths(), 72 | 74)
    }
}
