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

/// The item of lowest rank among those offered. Of equals, the first stays.
#[derive(Clone, Copy)]
pub struct Lowest<R, T>(Option<(R, T)>);

impl<R: Ord + Copy, T> Lowest<R, T> {
    pub const NONE: Self = Self(None);

    pub fn rank(&self) -> Option<R> {
        self.0.as_ref().map(|(rank, _)| *rank)
    }

    /// Whether an item of this rank would be kept.
    pub fn would_take(&self, rank: R) -> bool {
        self.rank().is_none_or(|lowest| rank < lowest)
    }

    pub fn offer(&mut self, rank: R, item: T) {
        if self.would_take(rank) {
            self.0 = Some((rank, item));
        }
    }

    pub fn merge(&mut self, other: Self) {
        if let Some((rank, item)) = other.0 {
            self.offer(rank, item);
        }
    }

    pub fn into_item(self) -> Option<T> {
        self.0.map(|(_, item)| item)
    }
}
