//! The literals that are true, in the order in which they became so, and why.

use super::clauses::ClauseId;
use super::table::Table;
use super::{Literal, not};

/// Why a literal is true. A number below `FIRST_GROUP` is a true literal that implies it.
pub type Reason = u16;
/// From here on, the number of a counted group of which it is the last member. No shape has as
/// many literals as this: 24x24 with boxes of 2x12 has the most, 43,776.
pub const FIRST_GROUP: Reason = 45_000;
/// A watched clause, which [`Trail::clauses`] names.
pub const CLAUSE: Reason = u16::MAX - 2;
/// It is a guess, or its reason will never be asked for.
pub const GUESS: Reason = u16::MAX - 1;
pub const REVERSED_GUESS: Reason = u16::MAX;

#[derive(Default)]
pub struct Trail {
    pub is_true: Table<bool>,
    /// Each true literal, and its reason.
    pub entries: Table<[u16; 2]>,
    pub length: u16,
    /// For each true literal that propagation has reached, its level and its reason.
    pub origins: Table<[u16; 2]>,
    pub clauses: Table<ClauseId>,
    /// Where each guess stands. A level is a guess and what follows from it; level 0 has none.
    pub guesses: Vec<u16>,
}

impl Trail {
    #[inline]
    pub fn level(&self) -> u16 {
        self.guesses.len() as u16
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.is_true[not(literal)]
    }

    #[inline]
    pub fn level_of(&self, true_literal: Literal) -> u16 {
        self.origins[true_literal][0]
    }

    #[inline]
    pub fn push(&mut self, literal: Literal, reason: Reason) {
        self.is_true[literal] = true;
        self.entries[self.length] = [literal, reason];
        self.length += 1;
    }

    #[inline]
    pub fn push_from_clause(&mut self, literal: Literal, clause: ClauseId) {
        self.clauses[literal] = clause;
        self.push(literal, CLAUSE);
    }

    pub fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.length);
        self.push(literal, GUESS);
    }

    /// Opens the literals from this place on.
    pub fn truncate(&mut self, length: u16) {
        let is_true = self.is_true.all();
        for &[literal, _] in &self.entries[length..self.length] {
            is_true[usize::from(literal)] = false;
        }
        self.length = length;
    }
}
