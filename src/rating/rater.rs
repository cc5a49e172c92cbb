//! The calls that rate and explain one puzzle.

use std::fmt;

use super::searches::Searches;
use super::solve::Solve;
use super::{Demand, Difficulty, Explanation, Puzzle, Rating};
use crate::cancel::Cancel;
use crate::grid::Grid;

/// Rates and explains puzzles under the classic rules, on the calling thread. Keep one for many
/// puzzles: it reuses its memory.
#[derive(Default)]
pub struct Rater {
    searches: Searches,
    is_nested: bool,
    cancel: Cancel,
}

impl Rater {
    /// A rater that stops before nested chains.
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
    /// [`er`](Rating::er), and its explanation ends early.
    #[must_use]
    pub fn cancel_with(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Rates a puzzle that has exactly one solution, given that solution.
    ///
    /// For any other two grids it still returns, without a panic, but the result means nothing.
    pub fn rate(&mut self, puzzle: &Grid, solution: &Grid) -> Rating {
        self.start(puzzle.into(), solution, &Demand::default()).finish(|_| {})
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
        let demand = Demand { difficulty: Some(*difficulty), ..Demand::default() };
        self.rate_if(puzzle, solution, &demand)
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
        let mut solve = self.start(puzzle, solution, demand);
        // The shortcuts of `finish` change which techniques are used, so they wait for a wanted one.
        let mut missing = demand.techniques;
        while let Some(wanted) = missing {
            let Some(step) = solve.next_step() else { return (solve.rating(), false) };
            solve.make(&step);
            if wanted.contains(step.technique) {
                missing = None;
            }
        }
        let rating = solve.finish(|_| {});
        (rating, demand.difficulty.is_none_or(|wanted| wanted.contains(&rating)))
    }

    /// The steps that solve a grid or pencilmarks, one at a time in the order of the scale, or the
    /// first `max_steps` of them. The puzzle must have exactly one solution, which is given.
    ///
    /// For other grids it still returns, without a panic, but the steps mean nothing.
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
        let mut solve = self.start(puzzle, solution, &Demand::default());
        while !solve.is_done() {
            if max_steps == Some(explanation.steps().len()) {
                return;
            }
            let Some(step) = solve.next_step() else { break };
            let proof = solve.proof(&step);
            if solve.is_cancelled() {
                return;
            }
            explanation.push(&solve.marks, &step, proof.as_ref());
            solve.make(&step);
        }
        explanation.rating = Some(solve.rating());
    }

    /// Starts to solve a puzzle, as far up the scale as the demand and this rater go.
    #[inline]
    pub(super) fn start(
        &mut self,
        puzzle: Puzzle<'_>,
        solution: &Grid,
        demand: &Demand,
    ) -> Solve<'_> {
        let demand = Demand { nested: demand.nested || self.is_nested, ..*demand };
        Solve::new(puzzle.start(solution), &demand, &mut self.searches, &self.cancel)
    }
}

impl fmt::Debug for Rater {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rater").finish_non_exhaustive()
    }
}
