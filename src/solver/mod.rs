//! Solving batches of puzzles, and the searches that are built from such batches.

mod backtrack;
mod enumerate;
pub(crate) mod general;
mod generate;
mod instruction_set;
mod lanes;
mod minimal;
mod minimize;
mod puzzle;
mod query;
mod smallest;
#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use self::enumerate::{Enumerator, Event};
pub(crate) use self::generate::{Generator, Recipe};
pub use self::instruction_set::InstructionSet;
use self::lanes::Lanes;
pub(crate) use self::minimal::MinimalityTest;
pub(crate) use self::minimize::Minimizer;
pub(crate) use self::puzzle::Puzzle;
pub use self::query::Outcome;
use self::query::Query;
use crate::cancel::Cancel;
use crate::grid::Grid;
use crate::pencilmarks::Pencilmarks;
use crate::rules::Rules;
use crate::verdict::Verdict;

/// Which algorithm searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Propagation and search on 256 positions at once.
    #[default]
    Lanes,
    /// The textbook backtracker: a baseline and an oracle, and very slow on some puzzles.
    Backtrack,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Lanes, Self::Backtrack];

    /// The engine's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Lanes => "lanes",
            Self::Backtrack => "backtrack",
        }
    }
}

/// How a [`Solver`] works. Start from the default and set the fields you need.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The rules of the game.
    pub rules: Rules,
    /// The algorithm.
    pub engine: Engine,
    /// A puzzle that needs more guesses than this is given up.
    pub max_guesses: Option<u64>,
    /// The vector instructions to use. Results do not depend on them.
    pub instruction_set: InstructionSet,
}

/// Solves batches of puzzles on the calling thread, and needs no allocation once built.
///
/// It is fastest on batches of several thousand. A puzzle's [`Outcome`] depends on that puzzle
/// alone, never on its neighbours or on the processor.
///
/// ```
/// use ninefold::{Grid, Outcome, Solver};
///
/// let text = "4...3.......6..8..........1....5..9..8....6...7.2........1.27..5.3....4.9........";
/// let puzzles = [text.parse()?, Grid::EMPTY];
/// let mut outcomes = [Outcome::default(); 2];
///
/// Solver::new().count(&puzzles, 1000, &mut outcomes);
/// assert_eq!(outcomes.map(|outcome| outcome.solutions()), [1, 1000]);
/// assert!(outcomes[0].solution().unwrap().to_string().starts_with("468931527"));
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
pub struct Solver {
    settings: Settings,
    /// Absent for the backtracker, which keeps no state.
    lanes: Option<Box<Lanes>>,
    cancel: Cancel,
}

impl Solver {
    /// The fast engine, under the classic rules.
    pub fn new() -> Self {
        Self::with_settings(Settings::default())
    }

    /// A solver with other rules, another engine or a budget.
    pub fn with_settings(settings: Settings) -> Self {
        // Works the tables out now, so that no later call allocates.
        settings.rules.geometry();
        let lanes = || Box::new(Lanes::new(settings.instruction_set.level(), settings.rules));
        let lanes = (settings.engine == Engine::Lanes).then(lanes);
        Self { settings, lanes, cancel: Cancel::new() }
    }

    /// Finds one solution of each puzzle.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn solve(&mut self, puzzles: &[Grid], outcomes: &mut [Outcome]) {
        self.count(puzzles, 1, outcomes);
    }

    /// Counts the solutions of each puzzle up to `limit`, or all if that is 0, and keeps the first.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn count(&mut self, puzzles: &[Grid], limit: u64, outcomes: &mut [Outcome]) {
        self.count_any(puzzles, limit, outcomes);
    }

    /// Finds the lexicographically smallest solution of each puzzle. Of several solutions, no other
    /// is sure to be the same in every release. Unlike the other methods, this one allocates.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn smallest(&mut self, puzzles: &[Grid], outcomes: &mut [Outcome]) {
        self.smallest_any(puzzles, outcomes);
    }

    /// [`Solver::count`] for pencilmarks. A limit of 1 finds any solution, and 2 tells whether it
    /// is the only one.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn count_pencilmarks(
        &mut self,
        puzzles: &[Pencilmarks],
        limit: u64,
        outcomes: &mut [Outcome],
    ) {
        self.count_any(puzzles, limit, outcomes);
    }

    /// [`Solver::smallest`] for pencilmarks.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn smallest_pencilmarks(&mut self, puzzles: &[Pencilmarks], outcomes: &mut [Outcome]) {
        self.smallest_any(puzzles, outcomes);
    }

    /// Tells which puzzles have exactly one solution, and what is wrong with the others.
    ///
    /// ```
    /// use ninefold::{Grid, Solver, Verdict};
    ///
    /// let puzzles = [Grid::EMPTY, format!("11{}", ".".repeat(79)).parse()?];
    /// let mut verdicts = [Verdict::Ok; 2];
    /// Solver::new().check(&puzzles, &mut verdicts);
    /// assert_eq!(verdicts, [Verdict::Multiple, Verdict::Conflict]);
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn check(&mut self, puzzles: &[Grid], verdicts: &mut [Verdict]) {
        /// As many outcomes as sit comfortably on a thread's stack.
        const PIECE: usize = 2048;
        assert_eq!(puzzles.len(), verdicts.len(), "each puzzle needs one verdict");
        let mut outcomes = [Outcome::default(); PIECE];
        for (puzzles, verdicts) in puzzles.chunks(PIECE).zip(verdicts.chunks_mut(PIECE)) {
            self.count(puzzles, 2, &mut outcomes[..puzzles.len()]);
            for ((puzzle, outcome), verdict) in puzzles.iter().zip(&outcomes).zip(verdicts) {
                *verdict = outcome.verdict(puzzle, self.settings.rules);
            }
        }
    }

    /// [`Solver::count`] for either form of puzzle.
    pub(crate) fn count_any(
        &mut self,
        puzzles: &[impl Puzzle],
        limit: u64,
        outcomes: &mut [Outcome],
    ) {
        self.answer(self.query(puzzles, limit, outcomes));
    }

    /// [`Solver::smallest`] for either form of puzzle.
    pub(crate) fn smallest_any(&mut self, puzzles: &[impl Puzzle], outcomes: &mut [Outcome]) {
        smallest::search(self, puzzles, outcomes);
    }

    /// [`Solver::count_any`] into a reused vector. Returns the outcomes.
    pub(crate) fn count_into<'a>(
        &mut self,
        puzzles: &[impl Puzzle],
        limit: u64,
        outcomes: &'a mut Vec<Outcome>,
    ) -> &'a mut [Outcome] {
        let outcomes = first_outcomes(outcomes, puzzles.len());
        self.count_any(puzzles, limit, outcomes);
        outcomes
    }

    pub(crate) fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    pub(crate) const fn settings(&self) -> &Settings {
        &self.settings
    }

    fn budget(&self) -> u64 {
        self.settings.max_guesses.unwrap_or(u64::MAX)
    }

    fn query<'a, P: Puzzle>(
        &self,
        puzzles: &'a [P],
        limit: u64,
        outcomes: &'a mut [Outcome],
    ) -> Query<'a> {
        assert_eq!(puzzles.len(), outcomes.len(), "each puzzle needs one outcome");
        let limit = if limit == 0 { u64::MAX } else { limit };
        let puzzles = P::batch(puzzles);
        Query { puzzles, ruled_out: &[], outcomes, limit, max_guesses: self.budget(), each: None }
    }

    fn answer(&mut self, mut query: Query<'_>) {
        match &mut self.lanes {
            Some(lanes) => lanes.run(&mut query, &self.cancel),
            None => backtrack::run(self.settings.rules, &mut query, &self.cancel),
        }
    }
}

/// The first `length` outcomes of a reused vector, which never shrinks.
pub(crate) fn first_outcomes(outcomes: &mut Vec<Outcome>, length: usize) -> &mut [Outcome] {
    if outcomes.len() < length {
        outcomes.resize(length, Outcome::default());
    }
    &mut outcomes[..length]
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}
