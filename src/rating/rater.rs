//! The solve that gives a puzzle its rating.
//!
//! The scale takes one step at a time, in a fixed scan order. Up to 4.4 that order cannot matter:
//! what one of these techniques finds is still found after any other step, by it or by easier
//! ones. So those techniques scan in any order, and singles are placed in bulk. From 4.5 up, every
//! step is exactly the one that the scale prescribes.

use std::fmt;

use super::chains::{BranchingChains, LinearChains};
use super::deduction::Deduction;
use super::nested::NestedChains;
use super::pencilmarks::{Changes, Pencilmarks};
use super::uniqueness::{grave, loops};
use super::{Difficulty, Grade, Score, Technique};
use super::{aligned, fish, locked, singles, subsets, wings};
use crate::cancel::Cancel;
use crate::grid::Grid;

/// How hard a puzzle is.
///
/// Each of its three scores is `None` if a step that it covers needs more than plain dynamic
/// chains, and the rater is not [nested](Rater::nested). A complete grid scores 0.0 in all three,
/// and is easy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rating {
    pub(super) er: Option<Score>,
    pub(super) ep: Option<Score>,
    pub(super) ed: Option<Score>,
    pub(super) technique: Technique,
}

impl Rating {
    /// The puzzle's rating: the score of its hardest step.
    pub const fn er(&self) -> Option<Score> {
        self.er
    }

    /// The highest score up to and including the first step that places a digit.
    pub const fn ep(&self) -> Option<Score> {
        self.ep
    }

    /// The score of the first step.
    pub const fn ed(&self) -> Option<Score> {
        self.ed
    }

    /// The grade of the puzzle's rating. A puzzle that is too hard to have one is extreme.
    pub fn grade(&self) -> Grade {
        self.er.map_or(Grade::Extreme, Grade::of)
    }

    /// The technique of the hardest step, or of the first among several that are as hard.
    pub const fn technique(&self) -> Technique {
        self.technique
    }
}

/// Rates puzzles under the classic rules, on the calling thread. Keep one for many puzzles: it
/// reuses its memory.
#[derive(Default)]
pub struct Rater {
    linear: Box<LinearChains>,
    branching: Box<BranchingChains>,
    nested: Box<NestedChains>,
    is_nested: bool,
    cancel: Cancel,
}

impl Rater {
    /// A rater.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to go on past plain dynamic chains, to the top of the scale. It is off by default,
    /// because the hardest puzzles then take a thousand times as long.
    ///
    /// A puzzle that even nested chains cannot finish rates 20.0.
    #[must_use]
    pub fn nested(self, is_nested: bool) -> Self {
        Self { is_nested, ..self }
    }

    /// Gives up a search for nested chains when this switch is turned on. The puzzle then gets no
    /// [`er`](Rating::er).
    #[must_use]
    pub fn cancel_with(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Rates a puzzle that has exactly one solution, given that solution.
    ///
    /// For any other two grids it still returns, without a panic, but the result means nothing.
    pub fn rate(&mut self, puzzle: &Grid, solution: &Grid) -> Rating {
        self.solve(puzzle, solution, None, |_| {})
    }

    /// The result of [`rate`](Self::rate) if it is within a difficulty, and otherwise `None`.
    ///
    /// It stops as soon as the puzzle proves too hard, which is much faster than rating it in full.
    pub fn rate_within(
        &mut self,
        puzzle: &Grid,
        solution: &Grid,
        difficulty: &Difficulty,
    ) -> Option<Rating> {
        let rating = self.solve(puzzle, solution, difficulty.top(), |_| {});
        difficulty.contains(&rating).then_some(rating)
    }

    /// Solves with steps that score at most `top`. If they are not enough, the rating has no score.
    ///
    /// `observe` sees each step.
    pub(super) fn solve(
        &mut self,
        puzzle: &Grid,
        solution: &Grid,
        top: Option<Score>,
        mut observe: impl FnMut(&Deduction),
    ) -> Rating {
        self.linear.reset();
        self.branching.reset();
        self.nested.reset();
        let top = top.unwrap_or(Score(u8::MAX));
        let mut marks = Pencilmarks::new(puzzle, solution);
        let mut unsearched = [Changes::ALL; Technique::ALL.len()];
        let mut technique = Technique::Unneeded;
        let mut er = Score(0);
        let mut ep = None;
        let mut ed = None;
        while !marks.empty().is_empty() {
            // Once the rating is 4.0, no single is left between steps, and a direct technique adds
            // nothing to the technique that makes its removals.
            let is_past_placing = ep.is_some() && er >= Technique::HiddenTriple.lowest_score();
            let first = if is_past_placing { Technique::Pointing } else { Technique::LastCell };
            let Some(step) = self.next_step(&marks, &mut unsearched, first, top) else {
                let is_stuck = self.is_nested && top >= Score::STUCK && !self.cancel.is_cancelled();
                let er = is_stuck.then_some(Score::STUCK);
                let technique = Technique::NestedChains;
                return Rating { er, ep: ep.or(er), ed: ed.or(er), technique };
            };
            if step.score > er {
                er = step.score;
                technique = step.technique;
            }
            ed = ed.or(Some(er));
            ep = ep.or(step.places().then_some(er));
            observe(&step);
            step.apply(&mut marks);
            if ep.is_some() {
                singles::place_all(&mut marks, er, &mut observe);
            }
            let changes = marks.take_changes();
            unsearched.iter_mut().for_each(|unsearched| *unsearched |= changes);
        }
        Rating { er: Some(er), ep: ep.or(Some(er)), ed: ed.or(Some(er)), technique }
    }

    /// The step of the first technique that applies, if it scores at most `top`.
    ///
    /// `unsearched` has, by technique, what has changed since it last found nothing.
    fn next_step(
        &mut self,
        marks: &Pencilmarks,
        unsearched: &mut [Changes],
        first: Technique,
        top: Score,
    ) -> Option<Deduction> {
        let techniques = Technique::ALL.iter().zip(unsearched).skip(first as usize);
        for (&technique, changes) in techniques.take_while(|(next, _)| next.lowest_score() <= top) {
            if let Some(step) = self.find(marks, *changes, technique, top) {
                return (step.score <= top).then_some(step);
            }
            *changes = Changes::default();
        }
        None
    }

    fn find(
        &mut self,
        marks: &Pencilmarks,
        changes: Changes,
        technique: Technique,
        top: Score,
    ) -> Option<Deduction> {
        use Technique::*;
        match technique {
            LastCell => singles::last_cell(marks),
            HiddenSingle => singles::hidden(marks),
            DirectPointing => locked::direct_pointing(marks, changes),
            DirectHiddenPair => subsets::direct_hidden(marks, changes, technique, 2),
            NakedSingle => singles::naked(marks),
            DirectHiddenTriple => subsets::direct_hidden(marks, changes, technique, 3),
            Pointing => locked::pointing(marks, changes),
            Claiming => locked::claiming(marks, changes),
            NakedPair => subsets::naked(marks, changes, technique, 2),
            XWing => fish::find(marks, changes, technique, 2),
            HiddenPair => subsets::hidden(marks, changes, technique, 2),
            NakedTriple => subsets::naked(marks, changes, technique, 3),
            Swordfish => fish::find(marks, changes, technique, 3),
            HiddenTriple => subsets::hidden(marks, changes, technique, 3),
            XyWing => wings::xy(marks),
            XyzWing => wings::xyz(marks),
            UniqueRectangle => loops::find(marks),
            NakedQuad => subsets::naked(marks, changes, technique, 4),
            Jellyfish => fish::find(marks, changes, technique, 4),
            HiddenQuad => subsets::hidden(marks, changes, technique, 4),
            BivalueUniversalGrave => grave::find(marks),
            AlignedPairExclusion => aligned::pair(marks),
            Cycle => self.linear.find(marks),
            AlignedTripleExclusion => aligned::triple(marks),
            Nishio => self.branching.nishio(marks),
            MultipleChains => self.branching.multiple(marks),
            DynamicChains => self.branching.dynamic(marks),
            DynamicChainsPlus if self.is_nested => self.nested.find(marks, top, &self.cancel),
            // Each of these is found by the search of the technique before it.
            UniqueLoop | ForcingChain | NestedChains => None,
            // Wherever this applies, a hidden single or direct pointing does too.
            DirectClaiming => None,
            Unneeded | DynamicChainsPlus => None,
        }
    }
}

impl fmt::Debug for Rater {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rater").finish_non_exhaustive()
    }
}
