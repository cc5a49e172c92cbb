//! A search for every assignment that satisfies a formula.
//!
//! It learns a clause from each conflict, and restarts now and then. After a solution it turns to
//! plain backtracking, where a conflict or a solution reverses the last guess, until it has met
//! enough conflicts without a solution.
//!
//! A reversed guess records that a branch is done, so no restart may undo it. The `floor` is the
//! highest level that holds one, and only the reversal of that level's own guess goes below it.
//! So each solution is found once, with no clause to remember it by.

mod branch;
mod clauses;
mod formula;
mod learn;
mod propagate;
mod table;
mod trail;

use self::branch::{Brancher, fill_tightest_cell};
pub use self::formula::Formula;
use self::learn::Analysis;
use self::propagate::{Conflict, Propagation};
use self::trail::{CLAUSE, GUESS, REVERSED_GUESS, Trail};
use super::meter::Meter;

/// Twice the number of a variable says that it is true, and the next number that it is false.
pub type Literal = u16;

#[inline(always)]
pub const fn not(literal: Literal) -> Literal {
    literal ^ 1
}

/// The most conflicts between restarts, in units of [`Tuning::restart_step`].
const LONGEST_RUN: u64 = 250;
/// The most learnt clauses, in units of [`Tuning::clause_step`].
const HIGHEST_CLAUSE_LIMIT: usize = 50;

/// When the search learns, restarts and forgets. Tests lower these to reach every path on small grids.
#[derive(Clone, Copy)]
pub struct Tuning {
    /// After a solution, learning resumes after this many conflicts without another.
    pub plain_conflicts: u64,
    /// Each run between restarts has this many more conflicts than the last. The first has five steps.
    pub restart_step: u64,
    /// The limit on learnt clauses starts at seven such steps, and rises by one whenever it is met.
    pub clause_step: usize,
    /// How many times the reversed guesses may become clauses, so that restarts can undo them.
    pub floor_releases: u32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { plain_conflicts: 20, restart_step: 20, clause_step: 600, floor_releases: 4 }
    }
}

#[derive(Default)]
pub struct Search {
    tuning: Tuning,
    formula: Formula,
    trail: Trail,
    propagation: Propagation,
    analysis: Analysis,
    brancher: Brancher,
    floor: u16,
    is_learning: bool,
    is_at_solution: bool,
    is_exhausted: bool,
    /// Until learning resumes, or until the next restart.
    conflicts_left: u64,
    restarts: u64,
    /// How many times clauses were forgotten.
    forgettings: usize,
}

impl Search {
    /// Forgets the last formula, and returns the place to write the next.
    pub fn new_formula(&mut self) -> &mut Formula {
        self.formula.clear();
        &mut self.formula
    }

    /// Starts on the formula that was just written.
    pub fn start(&mut self, tuning: Tuning) {
        self.formula.finish();
        self.tuning = tuning;
        self.trail.truncate(0);
        self.trail.guesses.clear();
        self.propagation.reset();
        self.brancher.reset(&self.formula, &self.trail);
        (self.floor, self.conflicts_left, self.restarts, self.forgettings) = (0, 0, 0, 0);
        (self.is_learning, self.is_at_solution) = (false, false);
        self.is_exhausted = self.formula.has_empty_group;
        for &fact in &self.formula.facts {
            if !self.trail.is_true[fact] {
                self.trail.push(fact, GUESS);
            }
        }
    }

    pub fn is_true(&self, literal: Literal) -> bool {
        self.trail.is_true[literal]
    }

    /// Returns false if there are no more solutions, or if the meter ends the search.
    pub fn next_solution(&mut self, meter: &mut Meter) -> bool {
        if std::mem::take(&mut self.is_at_solution) {
            self.is_learning = false;
            self.conflicts_left = self.tuning.plain_conflicts;
            self.reverse_last_guess();
        }
        while !self.is_exhausted {
            if let Err(conflict) = self.propagation.run(&mut self.trail, &mut self.formula) {
                self.resolve(conflict);
            } else if self.trail.length == self.formula.literals / 2 {
                self.is_at_solution = true;
                return true;
            } else if self.conflicts_left == 0 {
                self.restart();
            } else if meter.allows_guess() {
                self.propagation.save(&self.formula);
                self.trail.guess(self.choose());
            } else {
                break;
            }
        }
        false
    }

    /// The next guess. It fills the cell with the fewest candidates while the search backtracks
    /// after a solution, and after every third restart if solutions are likely to be plentiful.
    fn choose(&self) -> Literal {
        let Self { trail, formula, .. } = self;
        let is_filling = !self.is_learning || formula.is_loose && self.restarts % 3 == 1;
        let filling = if is_filling { fill_tightest_cell(trail, formula) } else { None };
        filling.unwrap_or_else(|| self.brancher.choose(trail, formula))
    }

    fn resolve(&mut self, conflict: Conflict) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        if !self.is_learning || self.trail.level() == self.floor {
            self.brancher.bump(conflict.literal);
            return self.reverse_last_guess();
        }
        let (level, glue) =
            self.analysis.run(conflict, &self.trail, &mut self.formula, &mut self.brancher);
        self.brancher.decay();
        self.backtrack(level.max(self.floor));
        let clause = &self.analysis.clause;
        if let [fact] = clause[..] {
            // Above level 0 this keeps the fact when the floor is released.
            self.trail.push(fact, REVERSED_GUESS);
        } else {
            self.trail.push_from_clause(clause[0], self.formula.clauses.add_watched(clause, glue));
        }
    }

    /// Takes back every level above this one.
    fn backtrack(&mut self, level: u16) {
        if let Some(&length) = self.trail.guesses.get(usize::from(level)) {
            self.trail.truncate(length);
            self.trail.guesses.truncate(usize::from(level));
            self.propagation.restore(&self.trail, &mut self.formula);
        }
    }

    fn reverse_last_guess(&mut self) {
        let Some(&at) = self.trail.guesses.last() else {
            self.is_exhausted = true;
            return;
        };
        let [guess, _] = self.trail.entries[at];
        self.floor = self.trail.level() - 1;
        self.backtrack(self.floor);
        self.trail.push(not(guess), REVERSED_GUESS);
    }

    fn restart(&mut self) {
        self.is_learning = true;
        self.conflicts_left = self.tuning.restart_step * (5 + self.restarts).min(LONGEST_RUN);
        self.restarts += 1;
        self.backtrack(self.floor);
        if self.floor > 0 && self.tuning.floor_releases > 0 {
            self.tuning.floor_releases -= 1;
            self.release_floor();
        }
        let limit = self.tuning.clause_step * (7 + self.forgettings).min(HIGHEST_CLAUSE_LIMIT);
        if self.formula.clauses.is_full(limit) {
            self.forget();
        }
    }

    /// Goes back to level 0, with a lasting clause for each reversed guess: that it follows from
    /// the guesses before it.
    fn release_floor(&mut self) {
        let mut clause = Vec::new();
        for at in self.trail.guesses[0]..self.trail.length {
            let [literal, reason] = self.trail.entries[at];
            if reason == GUESS {
                clause.push(not(literal));
            } else if reason == REVERSED_GUESS {
                clause.push(literal);
                self.formula.clauses.add_watched(&clause, 0);
                clause.pop();
            }
        }
        self.floor = 0;
        self.backtrack(0);
    }

    /// The search stands at the floor. No conflict is analysed at or below it, so the clauses that
    /// are reasons there may go too.
    fn forget(&mut self) {
        self.forgettings += 1;
        for &[literal, reason] in &self.trail.entries[0..self.trail.length] {
            if reason == CLAUSE {
                self.trail.origins[literal][1] = GUESS;
            }
        }
        self.formula.clauses.forget_half(self.formula.literals);
    }
}
