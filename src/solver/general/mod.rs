//! One engine for every shape of grid, on flat cells with 0 for a blank.
//!
//! A puzzle passes through up to three stages, and most stop early:
//!
//! 1. `small` searches grids of up to 64 cells on one bitboard for each digit.
//! 2. `deduction` places the singles of larger grids, and rules out what subsets exclude.
//! 3. `encoding` states what is left as groups of literals of which exactly one is true, and
//!    `search` solves that, learning a clause from each conflict.
//!
//! Everything else, from listing solutions to removing clues, is a series of such searches. Each
//! starts from nothing, so no result depends on what was solved before.

mod backtrack;
mod clues;
mod deduction;
mod encoding;
mod fill;
mod layout;
mod matching;
mod meter;
mod ordered;
mod search;
mod small;
#[cfg(test)]
mod tests;

use self::deduction::Deduction;
use self::encoding::Encoding;
use self::layout::Layout;
use self::meter::Meter;
pub use self::ordered::Listing;
use self::search::{Search, Tuning};
use self::small::SmallSearch;
use super::Engine;
use crate::cancel::Cancel;
use crate::rules::Rules;
use crate::shape::Shape;

/// What the searches for one puzzle found, and what they cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub solutions: u64,
    pub guesses: u64,
    /// The search ran out of guesses or was cancelled, so there may be more solutions.
    pub gave_up: bool,
}

impl Tally {
    /// Adds the work of a further search for the same puzzle.
    fn charge(&mut self, further: Self) {
        self.guesses += further.guesses;
        self.gave_up |= further.gave_up;
    }
}

/// What one search is asked.
#[derive(Clone, Copy)]
struct Question<'a> {
    puzzle: &'a [u8],
    /// A blank cell, and a digit that it may not take.
    ruled_out: Option<(usize, u8)>,
    /// The search stops at this many solutions, at least 1.
    limit: u64,
    max_guesses: u64,
}

/// Takes a solution that a search has found.
type Each<'a> = &'a mut dyn FnMut(&[u8]);

/// Counts the solutions of one search, and passes them on.
struct Collector<'a, 'b> {
    solutions: u64,
    first: &'a mut [u8],
    /// Sees every solution but the first.
    later: Option<Each<'b>>,
}

impl Collector<'_, '_> {
    /// Counts a solution, and asks for its cells only if they are wanted.
    #[inline]
    fn record<'grid>(&mut self, solution: impl FnOnce() -> &'grid [u8]) {
        if self.solutions == 0 {
            self.first.copy_from_slice(solution());
        } else if let Some(later) = &mut self.later {
            later(solution());
        }
        self.solutions += 1;
    }
}

/// Solves puzzles of one shape, one at a time, and keeps its memory from one to the next.
///
/// Every slice of cells must have the length that the shape gives it. A puzzle has no solution if
/// its givens clash or exceed the size.
pub struct GeneralSolver {
    layout: Layout,
    engine: Engine,
    max_guesses: u64,
    removal_effort: u64,
    meter: Meter,
    tuning: Tuning,
    small: Option<SmallSearch>,
    deduction: Deduction,
    encoding: Encoding,
    /// Built for the first puzzle that needs it.
    search: Option<Box<Search>>,
}

impl GeneralSolver {
    /// A solver without a limit on guesses. Windoku exists only at 9x9, and is ignored.
    pub fn new(shape: Shape, rules: Rules) -> Self {
        let layout = Layout::new(shape, rules);
        Self {
            engine: Engine::default(),
            max_guesses: u64::MAX,
            removal_effort: clues::removal_effort(shape),
            meter: Meter::default(),
            tuning: Tuning::default(),
            small: SmallSearch::new(&layout),
            deduction: Deduction::default(),
            encoding: Encoding::default(),
            search: None,
            layout,
        }
    }

    /// Gives up on a puzzle whose searches together need more guesses than this.
    pub fn limit_guesses(&mut self, max_guesses: Option<u64>) {
        self.max_guesses = max_guesses.unwrap_or(u64::MAX);
    }

    /// Gives up on every search once `cancel` is on.
    pub fn cancel_with(&mut self, cancel: &Cancel) {
        self.meter.cancel = cancel.clone();
    }

    /// With [`Engine::Backtrack`], every search is that of the textbook backtracker.
    pub fn use_engine(&mut self, engine: Engine) {
        self.engine = engine;
    }

    /// Counts solutions up to `limit`, or all if that is 0, and writes the first to `first`.
    pub fn count(&mut self, puzzle: &[u8], limit: u64, first: &mut [u8]) -> Tally {
        let limit = if limit == 0 { u64::MAX } else { limit };
        self.answer(self.question(puzzle, limit, Tally::default()), first, None)
    }

    /// A question that may use the guesses that `spent` has left.
    fn question<'a>(&self, puzzle: &'a [u8], limit: u64, spent: Tally) -> Question<'a> {
        let max_guesses = self.max_guesses.saturating_sub(spent.guesses);
        Question { puzzle, ruled_out: None, limit, max_guesses }
    }

    /// Writes the first solution to `first`, and shows every later one to `later`.
    fn answer(
        &mut self,
        question: Question<'_>,
        first: &mut [u8],
        later: Option<Each<'_>>,
    ) -> Tally {
        assert_eq!(question.puzzle.len(), self.layout.cells(), "a puzzle has the solver's shape");
        assert_eq!(first.len(), self.layout.cells(), "a solution has the solver's shape");
        self.meter.start(question.max_guesses);
        let found = &mut Collector { solutions: 0, first, later };
        match self.engine {
            _ if self.meter.is_spent() => {}
            Engine::Backtrack => backtrack::run(&self.layout, question, &mut self.meter, found),
            Engine::Lanes => {
                let small = self.small.as_mut();
                if !small.is_some_and(|small| small.run(question, &mut self.meter, found)) {
                    self.deduce_and_learn(question, found);
                }
            }
        }
        self.meter.tally(found.solutions)
    }

    fn deduce_and_learn(&mut self, question: Question<'_>, found: &mut Collector<'_, '_>) {
        if !self.deduction.run(&self.layout, question) {
            return;
        }
        if self.deduction.blanks().is_empty() {
            return found.record(|| self.deduction.grid());
        }
        let search = self.search.get_or_insert_with(Box::default);
        self.encoding.write(&self.layout, &self.deduction, search.new_formula());
        search.start(self.tuning);
        while found.solutions < question.limit && search.next_solution(&mut self.meter) {
            found.record(|| self.encoding.read(search));
        }
    }
}
