//! What a caller demands of a puzzle's rating and of its steps.

use super::{Difficulty, Grade, Score, Technique, Techniques};

/// Which puzzles to keep, for [`Rater::rate_if`](super::Rater::rate_if). Start from the default,
/// which keeps all, and set the fields you need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Demand {
    /// The rating must be within this.
    pub difficulty: Option<Difficulty>,
    /// Some step must use one of these.
    pub techniques: Option<Techniques>,
    /// Follow the scale to its top, even if the other fields do not call for that.
    pub nested: bool,
}

impl Demand {
    /// Whether some puzzles can fail it.
    pub const fn is_selective(&self) -> bool {
        self.difficulty.is_some() || self.techniques.is_some()
    }

    /// Whether the rater goes past plain dynamic chains: because that is asked for, because the
    /// difficulty has an end above 9.0, or because one of the techniques lies there.
    pub fn follows_nested_chains(&self) -> bool {
        let nested_kinds = [Technique::DynamicChainsPlus, Technique::NestedChains];
        self.nested
            || self.difficulty.is_some_and(|difficulty| difficulty.needs_nested_chains())
            || self.techniques.is_some_and(|set| nested_kinds.iter().any(|&it| set.contains(it)))
    }

    /// The grades that a puzzle which meets it can have, from the easiest.
    pub fn grades(&self) -> impl Iterator<Item = Grade> + use<> {
        let lowest = self.techniques.and_then(|set| set.iter().map(Technique::lowest_score).min());
        let easiest = lowest.map_or(Grade::Easy, Grade::of);
        let difficulty = self.difficulty;
        Grade::ALL.iter().copied().filter(move |&grade| {
            grade >= easiest && difficulty.is_none_or(|difficulty| difficulty.overlaps(grade))
        })
    }

    /// Whether it names techniques, and no step ever uses any of them.
    pub(crate) fn has_only_unused_techniques(&self) -> bool {
        self.techniques.is_some_and(|set| !set.iter().any(Technique::is_ever_a_step))
    }

    /// Whether a puzzle with one of the techniques could still be within the difficulty.
    pub(crate) fn is_possible(&self) -> bool {
        let (Some(set), Some(top)) = (self.techniques, self.top()) else { return true };
        set.iter().any(|technique| technique.is_ever_a_step() && technique.lowest_score() <= top)
    }

    /// The highest score that it allows, if there is a limit.
    pub(crate) fn top(&self) -> Option<Score> {
        self.difficulty?.top()
    }
}
