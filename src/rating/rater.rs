//! The solve that gives a puzzle its rating.
//!
//! The scale takes one step at a time, in a fixed scan order, and each search here returns the step
//! that it prescribes. Up to 4.4 the order cannot change a rating: what one of these techniques
//! finds is still found after any other step, by it or by easier ones. So where only the rating is
//! wanted, singles are placed in bulk.

use std::fmt;

use super::chains::{BranchingChains, LinearChains};
use super::deduction::Deduction;
use super::marks::{Changes, Marks};
use super::nested::NestedChains;
use super::proof::Proof;
use super::uniqueness::{grave, loops};
use super::{Demand, Difficulty, Explanation, Puzzle, Rating, Score, Technique};
use super::{aligned, fish, locked, singles, subsets, wings};
use crate::cancel::Cancel;
use crate::grid::Grid;

/// Rates and explains puzzles under the classic rules, on the calling thread. Keep one for many
/// puzzles: it reuses its memory.
#[derive(Default)]
pub struct Rater {
    linear: Box<LinearChains>,
    branching: Box<BranchingChains>,
    nested: Box<NestedChains>,
    is_nested: bool,
    cancel: Cancel,
}

/// A solve under way.
pub(super) struct Solve {
    pub marks: Marks,
    /// By technique: what has changed since it last found nothing.
    unsearched: [Changes; Technique::ALL.len()],
    /// No step may score more.
    top: Score,
    is_nested: bool,
    /// The rating of the steps so far.
    er: Score,
    ep: Option<Score>,
    ed: Option<Score>,
    technique: Technique,
}

impl Solve {
    fn is_done(&self) -> bool {
        self.marks.empty().is_empty()
    }

    /// Tells the techniques that search only what has changed. The last of them is the hidden quad.
    fn note_changes(&mut self) {
        let changes = self.marks.take_changes();
        let searching = &mut self.unsearched[..=Technique::HiddenQuad as usize];
        searching.iter_mut().for_each(|unsearched| *unsearched |= changes);
    }

    pub fn make(&mut self, step: &Deduction) {
        if step.score > self.er {
            self.er = step.score;
            self.technique = step.technique;
        }
        self.ed = self.ed.or(Some(self.er));
        self.ep = self.ep.or(step.places().then_some(self.er));
        step.apply(&mut self.marks);
    }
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

    /// The result of [`rate`](Self::rate) if it is within a difficulty, and otherwise `None`. A
    /// range with an end above 9.0 follows nested chains.
    ///
    /// It stops as soon as the puzzle proves too hard, which is much faster than rating it in full.
    pub fn rate_within(
        &mut self,
        puzzle: &Grid,
        solution: &Grid,
        difficulty: &Difficulty,
    ) -> Option<Rating> {
        self.rate_if(
            puzzle,
            solution,
            &Demand { difficulty: Some(*difficulty), ..Demand::default() },
        )
    }

    /// The rating of a grid or of pencilmarks if the puzzle meets a demand, and otherwise `None`.
    /// Every puzzle meets the default demand.
    pub fn rate_if<'a>(
        &mut self,
        puzzle: impl Into<Puzzle<'a>>,
        solution: &Grid,
        demand: &Demand,
    ) -> Option<Rating> {
        let (rating, is_met) = self.judge(puzzle.into(), solution, demand);
        is_met.then_some(rating)
    }

    /// A puzzle's rating, and whether it meets a demand. If it does not, the rating may lack the
    /// scores that are above the demand's difficulty.
    pub(crate) fn judge(
        &mut self,
        puzzle: Puzzle<'_>,
        solution: &Grid,
        demand: &Demand,
    ) -> (Rating, bool) {
        let mut solve = self.start(puzzle, solution, demand.top());
        solve.is_nested |= demand.follows_nested_chains();
        let mut has_technique = demand.techniques.is_none();
        while let Some(wanted) = demand.techniques.filter(|_| !has_technique) {
            let Some(step) = self.next_step(&mut solve, Technique::LastCell) else {
                return (self.rating(&solve), false);
            };
            has_technique = wanted.contains(step.technique);
            solve.make(&step);
        }
        let rating = self.finish(&mut solve, |_| {});
        (rating, demand.difficulty.is_none_or(|wanted| wanted.contains(&rating)))
    }

    /// The steps that solve a grid or pencilmarks, one at a time in the order of the scale, or the
    /// first `max_steps` of them. The puzzle must have exactly one solution, which is given.
    pub fn explain<'a>(
        &mut self,
        puzzle: impl Into<Puzzle<'a>>,
        solution: &Grid,
        max_steps: Option<usize>,
    ) -> Explanation {
        let mut explanation = Explanation::default();
        self.explain_into(puzzle.into(), solution, max_steps, &mut explanation);
        explanation
    }

    /// The same as [`explain`](Self::explain), in the memory of an earlier explanation.
    pub(crate) fn explain_into(
        &mut self,
        puzzle: Puzzle<'_>,
        solution: &Grid,
        max_steps: Option<usize>,
        explanation: &mut Explanation,
    ) {
        explanation.clear();
        let mut solve = self.start(puzzle, solution, None);
        while !solve.is_done() {
            if max_steps == Some(explanation.steps().len()) {
                return;
            }
            let Some(step) = self.next_step(&mut solve, Technique::LastCell) else { break };
            let proof = self.proof(&solve.marks, step.technique);
            if self.cancel.is_cancelled() {
                return;
            }
            explanation.push(&solve.marks, &step, proof.as_ref());
            solve.make(&step);
        }
        explanation.rating = Some(self.rating(&solve));
    }

    /// Solves with steps that score at most `top`. If they are not enough, the rating has no score.
    ///
    /// `observe` sees each step.
    pub(super) fn solve(
        &mut self,
        puzzle: &Grid,
        solution: &Grid,
        top: Option<Score>,
        observe: impl FnMut(&Deduction),
    ) -> Rating {
        let mut solve = self.start(puzzle.into(), solution, top);
        self.finish(&mut solve, observe)
    }

    #[inline]
    pub(super) fn start(
        &mut self,
        puzzle: Puzzle<'_>,
        solution: &Grid,
        top: Option<Score>,
    ) -> Solve {
        self.linear.reset();
        self.branching.reset();
        self.nested.reset();
        Solve {
            marks: puzzle.start(solution),
            unsearched: [Changes::ALL; Technique::ALL.len()],
            top: top.unwrap_or(Score(u8::MAX)),
            is_nested: self.is_nested,
            er: Score(0),
            ep: None,
            ed: None,
            technique: Technique::Unneeded,
        }
    }

    /// Goes on as far as it can, with the shortcuts that leave the rating as it is.
    fn finish(&mut self, solve: &mut Solve, mut observe: impl FnMut(&Deduction)) -> Rating {
        loop {
            if solve.ep.is_some() {
                singles::place_all(&mut solve.marks, solve.er, &mut observe);
            }
            // Once the rating is 4.0, no single is left between steps, and a direct technique adds
            // nothing to the technique that makes its removals.
            let is_past_placing =
                solve.ep.is_some() && solve.er >= Technique::HiddenTriple.lowest_score();
            let first = if is_past_placing { Technique::Pointing } else { Technique::LastCell };
            let Some(step) = self.next_step(solve, first) else { return self.rating(solve) };
            observe(&step);
            solve.make(&step);
        }
    }

    /// The rating of a solve that has no next step.
    fn rating(&self, solve: &Solve) -> Rating {
        let (er, technique) = if solve.is_done() {
            (Some(solve.er), solve.technique)
        } else {
            let is_stuck =
                solve.is_nested && solve.top >= Score::STUCK && !self.cancel.is_cancelled();
            (is_stuck.then_some(Score::STUCK), Technique::NestedChains)
        };
        Rating { er, ep: solve.ep.or(er), ed: solve.ed.or(er), technique }
    }

    /// The step of the first technique from `first` on that applies, if it scores at most the top.
    pub(super) fn next_step(&mut self, solve: &mut Solve, first: Technique) -> Option<Deduction> {
        if solve.is_done() {
            return None;
        }
        let top = solve.top;
        // Singles need no record of changes, and most steps end with them.
        let first_with_changes = (first as usize).max(Technique::DirectPointing as usize);
        let techniques = Technique::ALL[first as usize..].iter();
        for &technique in techniques.take_while(|next| next.lowest_score() <= top) {
            if technique as usize == first_with_changes {
                solve.note_changes();
            }
            if let Some(step) = self.find(solve, technique) {
                return (step.score <= top).then_some(step);
            }
            solve.unsearched[technique as usize] = Changes::default();
        }
        None
    }

    fn find(&mut self, solve: &Solve, technique: Technique) -> Option<Deduction> {
        use Technique::*;
        let (marks, changes) = (&solve.marks, solve.unsearched[technique as usize]);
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
            DynamicChainsPlus if solve.is_nested => {
                self.nested.find(marks, solve.top, &self.cancel)
            }
            // Each of these is found by the search of the technique before it.
            UniqueLoop | ForcingChain | NestedChains => None,
            // Wherever this applies, a hidden single or direct pointing does too.
            DirectClaiming => None,
            Unneeded | DynamicChainsPlus => None,
        }
    }

    /// The proof of the step that has just been found, if it is a chain.
    pub(super) fn proof(&mut self, marks: &Marks, technique: Technique) -> Option<Proof> {
        use Technique::*;
        match technique {
            Cycle | ForcingChain => self.linear.proof(marks),
            Nishio | MultipleChains | DynamicChains => self.branching.proof(marks),
            DynamicChainsPlus | NestedChains => self.nested.proof(&self.cancel),
            _ => None,
        }
    }
}

impl fmt::Debug for Rater {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rater").finish_non_exhaustive()
    }
}
