//! What a caller demands of a puzzle's rating and of its steps.

use super::{Difficulty, Grade, Score, Technique, Techniques};
use crate::message::Setting;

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
    pub(crate) fn follows_nested_chains(&self) -> bool {
        let nested_kinds = [Technique::DynamicChainsPlus, Technique::NestedChains];
        self.nested
            || self.difficulty.is_some_and(|difficulty| difficulty.needs_nested_chains())
            || self.techniques.is_some_and(|set| nested_kinds.iter().any(|&it| set.contains(it)))
    }

    /// The grades that a puzzle which meets it can have, from the easiest.
    pub(crate) fn grades(&self) -> impl Iterator<Item = Grade> + use<> {
        let lowest = self.techniques.and_then(|set| set.iter().map(Technique::lowest_score).min());
        let easiest = lowest.map_or(Grade::Easy, Grade::of);
        let difficulty = self.difficulty;
        Grade::ALL.iter().copied().filter(move |&grade| {
            grade >= easiest && difficulty.is_none_or(|difficulty| difficulty.overlaps(grade))
        })
    }

    /// A message that says why no puzzle with blanks can meet it, if none can.
    pub(crate) fn obstacle(&self) -> Option<String> {
        if let Some(difficulty) = self.difficulty
            && let Some(reason) = difficulty.obstacle()
        {
            return Some(format!("{reason}; change {}", Setting("difficulty").of(difficulty)));
        }
        let [difficulty, technique] = ["difficulty", "technique"].map(Setting);
        let used = self.techniques?.iter().filter(|technique| technique.is_ever_a_step());
        match used.map(Technique::lowest_score).min() {
            None => Some(format!(
                "no step ever uses that {technique}, because an easier technique always applies first"
            )),
            Some(lowest) if self.top().is_some_and(|top| top < lowest) => Some(format!(
                "that {technique} scores at least {lowest}, which is more than {difficulty} allows, so no puzzle can meet both"
            )),
            Some(_) => None,
        }
    }

    /// Whether a complete grid, which takes no step, meets it.
    pub(crate) fn admits_complete_grids(&self) -> bool {
        self.techniques.is_none() && self.difficulty.is_none_or(|wanted| wanted.starts_at_zero())
    }

    /// The highest score that it allows, if there is a limit.
    pub(crate) fn top(&self) -> Option<Score> {
        self.difficulty?.top()
    }
}
