//! One step of a solve.

use super::basis::Basis;
use super::candidate::{Candidate, CandidateSet};
use super::marks::Marks;
use super::{Score, Technique};

/// What one use of a technique does, and what it rates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub technique: Technique,
    pub score: Score,
    pub effect: Effect,
    pub basis: Basis,
}

/// A deduction either places or removes. A removal that leaves a single does not place it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Place(Candidate),
    Remove(CandidateSet),
}

impl Deduction {
    /// A deduction whose basis is not recorded.
    #[inline]
    pub fn new(technique: Technique, score: Score, effect: Effect) -> Self {
        Self { technique, score, effect, basis: Basis::Unstated }
    }

    /// A placement, at the lowest score of its technique.
    pub fn placing(technique: Technique, candidate: Candidate) -> Self {
        Self::new(technique, technique.lowest_score(), Effect::Place(candidate))
    }

    /// A removal, at the lowest score of its technique. A pattern that removes nothing is no step.
    #[inline]
    pub fn removing(technique: Technique, candidates: CandidateSet) -> Option<Self> {
        (!candidates.is_empty())
            .then(|| Self::new(technique, technique.lowest_score(), Effect::Remove(candidates)))
    }

    /// The same deduction, with the pattern on which it rests.
    #[inline]
    pub fn on(self, basis: Basis) -> Self {
        Self { basis, ..self }
    }

    /// The same deduction, rated some tenths higher.
    pub fn plus(self, tenths: usize) -> Self {
        Self { score: self.score.plus(tenths), ..self }
    }

    pub fn places(&self) -> bool {
        matches!(self.effect, Effect::Place(_))
    }

    #[inline]
    pub fn apply(&self, marks: &mut Marks) {
        match &self.effect {
            Effect::Place(candidate) => marks.place(*candidate),
            Effect::Remove(candidates) => candidates.iter().for_each(|gone| marks.remove(gone)),
        }
    }
}
