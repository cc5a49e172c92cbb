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

use self::branch::Activity;
use self::clauses::{GUESS, REVERSED_GUESS};
pub use self::formula::Formula;
use self::learn::Analysis;
use self::propagate::Conflict;
use self::trail::Trail;
use super::meter::Meter;

/// Twice the number of a variable says that it is true, and the next number that it is false.
pub type Literal = u16;

#[inline(always)]
pub const fn not(literal: Literal) -> Literal {
    literal ^ 1
}

/// When the search changes its ways. Tests lower these to reach every path on small grids.
#[derive(Clone, Copy)]
pub struct Tuning {
    /// After a solution, learning resumes after this many conflicts without a solution.
    pub plain_conflicts: u64,
    /// The conflicts between restarts are a multiple of this.
    pub restart_conflicts: u64,
    /// How many learnt clauses there are when some are first forgotten.
    pub first_clause_limit: usize,
    /// How many times the reversed guesses may become clauses, so that restarts can undo them.
    pub floor_releases: u32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            plain_conflicts: 20,
            restart_conflicts: 100,
            first_clause_limit: 2000,
            floor_releases: 4,
        }
    }
}

#[derive(Default)]
pub struct Search {
    tuning: Tuning,
    formula: Formula,
    trail: Trail,
    /// How much of the trail has gone through the rules, and how much through the clauses.
    ruled: u16,
    watched: u16,
    analysis: Analysis,
    activity: Activity,
    floor: u16,
    is_learning: bool,
    is_at_solution: bool,
    is_exhausted: bool,
    /// Until learning starts, or until the next restart.
    conflicts_left: u64,
    restarts: u64,
    clause_limit: usize,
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
        (self.ruled, self.watched, self.floor, self.restarts) = (0, 0, 0, 0);
        (self.is_learning, self.is_at_solution) = (false, false);
        self.conflicts_left = 0;
        self.clause_limit = tuning.first_clause_limit;
        self.activity.reset(self.formula.literals / 2);
        self.is_exhausted = self.formula.has_empty_group;
        for &fact in &self.formula.facts {
            if self.trail.is_open(fact) {
                self.trail.push(fact, GUESS);
            }
            self.is_exhausted |= self.trail.is_false(fact);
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
            if let Err(conflict) = self.propagate() {
                self.resolve(conflict);
            } else if self.trail.length == self.formula.literals / 2 {
                self.is_at_solution = true;
                return true;
            } else if self.conflicts_left == 0 {
                self.restart();
            } else if meter.allows_guess() {
                self.trail.guess(self.choose());
            } else {
                break;
            }
        }
        false
    }

    fn resolve(&mut self, conflict: Conflict) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        if !self.is_learning || self.trail.level() == self.floor {
            self.activity.bump(conflict.literal);
            for &literal in self.formula.clauses.literals(conflict.reason) {
                self.activity.bump(literal);
            }
            return self.reverse_last_guess();
        }
        let (level, glue) =
            self.analysis.run(conflict, &self.trail, &mut self.formula.clauses, &mut self.activity);
        self.activity.decay(0.97);
        self.backtrack(level.max(self.floor));
        let clause = &self.analysis.clause;
        let reason = match clause.len() {
            1 => REVERSED_GUESS,
            _ => self.formula.clauses.add_watched(clause, glue),
        };
        self.trail.push(clause[0], reason);
    }

    fn reverse_last_guess(&mut self) {
        let Some(&at) = self.trail.guesses.last() else {
            self.is_exhausted = true;
            return;
        };
        let guess = self.trail.literals[at];
        self.floor = self.trail.level() - 1;
        self.backtrack(self.floor);
        self.trail.push(not(guess), REVERSED_GUESS);
    }

    fn restart(&mut self) {
        self.is_learning = true;
        self.restarts += 1;
        self.conflicts_left = self.tuning.restart_conflicts * luby(self.restarts);
        self.backtrack(self.floor);
        if self.floor > 0 && self.tuning.floor_releases > 0 {
            self.tuning.floor_releases -= 1;
            self.release_floor();
        }
        if self.formula.clauses.learnt.len() >= self.clause_limit {
            self.forget();
        }
    }

    /// Goes back to level 0, with a lasting clause for each reversed guess: that it follows from
    /// the guesses before it.
    fn release_floor(&mut self) {
        let mut clause = Vec::new();
        for at in self.trail.guesses[0]..self.trail.length {
            let literal = self.trail.literals[at];
            if self.trail.guesses.get(clause.len()) == Some(&at) {
                clause.push(not(literal));
            } else if self.trail.reasons[at] == REVERSED_GUESS {
                clause.push(literal);
                self.formula.clauses.add_watched(&clause, 0);
                clause.pop();
            }
        }
        self.floor = 0;
        self.backtrack(0);
    }

    /// Drops the worse half of the learnt clauses. The search stands at the floor, where it needs
    /// no reasons.
    fn forget(&mut self) {
        let clauses = &mut self.formula.clauses;
        for reason in self.trail.reasons.first_mut(self.trail.length) {
            if clauses.is_learnt(*reason) {
                *reason = GUESS;
            }
        }
        let mut learnt = std::mem::take(&mut clauses.learnt);
        learnt.sort_unstable_by_key(|&clause| (clauses.glue(clause), clauses.age(clause), !clause));
        let lasting = learnt.partition_point(|&clause| clauses.glue(clause) == 0);
        learnt.truncate(lasting + (learnt.len() - lasting) / 2);
        clauses.learnt = learnt;
        clauses.compact(self.formula.literals);
        self.clause_limit = (self.clause_limit + 300).min(30_000);
    }
}

/// The terms 1, 1, 2, 1, 1, 2, 4, ... of Luby's sequence, counted from 1.
fn luby(mut term: u64) -> u64 {
    while !(term + 1).is_power_of_two() {
        term -= (1 << term.ilog2()) - 1;
    }
    term.div_ceil(2)
}
