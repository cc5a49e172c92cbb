//! The searches that commands need, on batches of any shape and on pencilmarks.
//!
//! This is the one place that chooses between the lanes and the general engine, so no job has to.

mod any_solver;
mod draw;
mod general;
mod listing;

pub use self::any_solver::AnySolver;
pub use self::draw::{Drawer, Draws};
use self::general::GeneralBatch;
pub use self::listing::{Listed, Solutions};
use crate::cancel::Cancel;
use crate::grid::Grid;
use crate::grids::{GridSlice, Grids};
use crate::pencilmarks::Pencilmarks;
use crate::random::fingerprint;
use crate::rules::Game;
use crate::shape::Shape;
use crate::solver::general::Tally;
use crate::solver::{MinimalityTest, Minimizer, Outcome, Puzzle, Settings, Solver, first_outcomes};
use crate::verdict::Verdict;

/// Which solutions of a puzzle are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// One, with no proof that it is the only one.
    #[default]
    Any,
    /// The only one. A puzzle with several fails.
    Unique,
    /// The lexicographically smallest.
    Smallest,
    /// Every one, in ascending order.
    All {
        /// The most for one puzzle, or 0 for no limit.
        limit: u64,
        /// Whether those within the limit must be the smallest.
        smallest: bool,
    },
}

/// A batch of puzzles, by the engine and the form that it takes.
#[derive(Clone, Copy)]
pub enum Puzzles<'a> {
    Classic(&'a [Grid]),
    Pencilmarks(&'a [Pencilmarks]),
    Other(GridSlice<'a>),
}

impl<'a> From<GridSlice<'a>> for Puzzles<'a> {
    fn from(grids: GridSlice<'a>) -> Self {
        grids.as_classic().map_or(Self::Other(grids), Self::Classic)
    }
}

/// How far one search of each puzzle goes.
#[derive(Clone, Copy)]
enum Depth {
    /// It counts up to this many solutions, or all for 0.
    Count(u64),
    Smallest,
}

/// What the search of one puzzle found.
#[derive(Clone, Copy, Debug)]
pub struct Found<'a> {
    pub(crate) tally: Tally,
    pub(crate) solution: Option<&'a [u8]>,
}

impl<'a> Found<'a> {
    /// The cells of the first solution found, if there is one.
    pub const fn solution(&self) -> Option<&'a [u8]> {
        self.solution
    }

    /// How many solutions were found before the search ended.
    pub const fn solutions(&self) -> u64 {
        self.tally.solutions
    }

    /// How many guesses the search made. The number may change between releases.
    pub const fn guesses(&self) -> u64 {
        self.tally.guesses
    }

    /// Whether the search ran out of guesses, so that there may be more solutions.
    pub const fn gave_up(&self) -> bool {
        self.tally.gave_up
    }

    /// The verdict on the puzzle that was searched, which has these givens.
    #[inline(always)]
    pub(crate) fn verdict(&self, givens: &[u8], game: Game) -> Verdict {
        match self.tally.solutions {
            0 if game.clash(givens).is_some() => Verdict::Conflict,
            _ if self.tally.gave_up => Verdict::GaveUp,
            0 => Verdict::NoSolution,
            1 => Verdict::Ok,
            _ => Verdict::Multiple,
        }
    }
}

/// The 9x9 solver, built on first use. A job is made once as a model for its workers, and a short
/// call would spend much of its time building lanes that never run.
struct LazySolver {
    settings: Settings,
    cancel: Cancel,
    built: Option<Solver>,
}

impl LazySolver {
    fn get(&mut self) -> &mut Solver {
        self.built
            .get_or_insert_with(|| Solver::with_settings(self.settings).cancelled_by(&self.cancel))
    }
}

/// Searches one batch at a time, and keeps what it found for the latest.
pub struct Searcher {
    solver: LazySolver,
    outcomes: Vec<Outcome>,
    /// How many of the outcomes belong to the latest batch.
    searched: usize,
    minimality: MinimalityTest,
    minimizer: Minimizer,
    /// Present exactly if the latest batch is not 9x9.
    general: Option<Box<GeneralBatch>>,
}

impl Searcher {
    pub fn new(settings: Settings) -> Self {
        Self::cancelled_by(settings, &Cancel::new())
    }

    /// A searcher that gives up on everything once `cancel` is on.
    pub fn cancelled_by(settings: Settings, cancel: &Cancel) -> Self {
        Self {
            solver: LazySolver { settings, cancel: cancel.clone(), built: None },
            outcomes: Vec::new(),
            searched: 0,
            minimality: MinimalityTest::default(),
            minimizer: Minimizer::default(),
            general: None,
        }
    }

    /// A searcher for another thread: the same settings, its own memory, and this `cancel`.
    pub fn fork(&self, cancel: &Cancel) -> Self {
        Self::cancelled_by(*self.settings(), cancel)
    }

    pub const fn settings(&self) -> &Settings {
        &self.solver.settings
    }

    /// Its rules, applied to grids of this shape.
    pub const fn game(&self, shape: Shape) -> Game {
        Game { rules: self.settings().rules, shape }
    }

    /// Finds one solution of each puzzle, as the goal asks. For [`Goal::All`] it is the smallest.
    pub fn solve(&mut self, puzzles: Puzzles<'_>, goal: Goal) {
        let depth = match goal {
            Goal::Any => Depth::Count(1),
            Goal::Unique => Depth::Count(2),
            Goal::Smallest | Goal::All { .. } => Depth::Smallest,
        };
        self.search(puzzles, depth);
    }

    /// Counts the solutions of each puzzle up to `limit`, or all if that is 0.
    pub fn count(&mut self, puzzles: Puzzles<'_>, limit: u64) {
        self.search(puzzles, Depth::Count(limit));
    }

    /// Counts to two, and looks for a clue that each puzzle with one solution can do without.
    pub fn test_minimality(&mut self, puzzles: GridSlice<'_>) {
        self.count(puzzles.into(), 2);
        match (&mut self.general, puzzles.as_classic().unwrap_or_default()) {
            (Some(general), _) => general.test_minimality(puzzles),
            (None, grids) => {
                self.minimality.run(self.solver.get(), grids, &mut self.outcomes[..grids.len()]);
            }
        }
    }

    /// The index of the cell with the clue that [`Searcher::test_minimality`] found to be spare.
    pub fn spare_clue(&self, index: usize) -> Option<usize> {
        match &self.general {
            Some(general) => general.spare_clues[index],
            None => self.minimality.spare_clue(index).map(|cell| cell.index()),
        }
    }

    /// Counts to two, and fills `minimal` with the puzzles. Those with one solution lose clues until
    /// none can go. Returns how many of them kept a clue without proof that it is needed.
    pub fn minimize(&mut self, puzzles: GridSlice<'_>, seed: u64, minimal: &mut Grids) -> u64 {
        // The order depends on the puzzle, and not on its place or on the format of its file.
        let seeds: Vec<u64> = puzzles.iter().map(|puzzle| fingerprint(seed, puzzle)).collect();
        self.count(puzzles.into(), 2);
        minimal.reset(puzzles.shape());
        match (&mut self.general, puzzles.as_classic().unwrap_or_default()) {
            (Some(general), _) => general.minimize(puzzles, &seeds, minimal),
            (None, grids) => {
                let outcomes = &mut self.outcomes[..grids.len()];
                let reduced = self.minimizer.run(self.solver.get(), grids, &seeds, outcomes);
                minimal.classic_mut().extend_from_slice(reduced);
                0
            }
        }
    }

    /// The budget of guesses for proving that one clue can go. At 9x9 there is none.
    pub fn removal_effort(&self) -> Option<u64> {
        self.general.as_ref().map(|general| general.solver.removal_effort())
    }

    /// What it found for a puzzle of the latest batch.
    #[inline(always)]
    pub fn found(&self, index: usize) -> Found<'_> {
        match &self.general {
            Some(general) => general.found(index),
            None => {
                let outcome = &self.outcomes[index];
                let solution = outcome.solution().map(|grid| &grid.values()[..]);
                Found { tally: tally_of(outcome), solution }
            }
        }
    }

    /// The tally of each puzzle of the latest batch.
    #[inline(always)]
    pub fn tallies(&self) -> impl Iterator<Item = Tally> {
        let general = self.general.as_ref().map_or(&[][..], |general| &general.tallies);
        self.outcomes[..self.searched].iter().map(tally_of).chain(general.iter().copied())
    }

    /// Replaces `solutions` with the first solution of each puzzle, or a dummy grid if it has none.
    pub fn copy_solutions(&self, solutions: &mut Grids) {
        if let Some(general) = &self.general {
            solutions.reset(general.solutions.shape());
            return solutions.extend(general.solutions.as_slice());
        }
        let outcomes = self.outcomes[..self.searched].iter();
        solutions.reset(Shape::CLASSIC);
        solutions
            .classic_mut()
            .extend(outcomes.map(|outcome| *outcome.solution().unwrap_or(&Grid::EMPTY)));
    }

    fn search(&mut self, puzzles: Puzzles<'_>, depth: Depth) {
        match puzzles {
            Puzzles::Classic(grids) => self.search_in_lanes(grids, depth),
            Puzzles::Pencilmarks(pencilmarks) => self.search_in_lanes(pencilmarks, depth),
            Puzzles::Other(grids) => self.general(grids.shape()).search(grids, depth),
        }
    }

    fn search_in_lanes(&mut self, puzzles: &[impl Puzzle], depth: Depth) {
        (self.general, self.searched) = (None, puzzles.len());
        let outcomes = first_outcomes(&mut self.outcomes, puzzles.len());
        match depth {
            Depth::Count(limit) => self.solver.get().count_any(puzzles, limit, outcomes),
            Depth::Smallest => self.solver.get().smallest_any(puzzles, outcomes),
        }
    }

    /// The general engine, set up for a shape.
    fn general(&mut self, shape: Shape) -> &mut GeneralBatch {
        self.searched = 0;
        self.general.take_if(|general| general.solutions.shape() != shape);
        let (settings, cancel) = (&self.solver.settings, &self.solver.cancel);
        self.general.get_or_insert_with(|| Box::new(GeneralBatch::new(shape, settings, cancel)))
    }
}

#[inline(always)]
const fn tally_of(outcome: &Outcome) -> Tally {
    Tally { solutions: outcome.solutions(), guesses: outcome.guesses(), gave_up: outcome.gave_up() }
}
