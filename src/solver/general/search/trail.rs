//! The literals that are true, in the order in which they became so.

use super::clauses::{ClauseId, GUESS};
use super::table::Table;
use super::{Literal, not};

#[derive(Default)]
pub struct Trail {
    pub is_true: Table<bool>,
    pub literals: Table<Literal>,
    /// For each entry of `literals`, a list of which every other literal is false.
    pub reasons: Table<ClauseId>,
    pub length: u16,
    /// For each true literal that propagation has reached, its level and its place in the trail.
    pub origins: Table<[u16; 2]>,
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
    pub fn is_open(&self, literal: Literal) -> bool {
        !(self.is_true[literal] | self.is_false(literal))
    }

    #[inline]
    pub fn level_of(&self, true_literal: Literal) -> u16 {
        self.origins[true_literal][0]
    }

    #[inline]
    pub fn reason_for(&self, true_literal: Literal) -> ClauseId {
        self.reasons[self.origins[true_literal][1]]
    }

    #[inline]
    pub fn push(&mut self, literal: Literal, reason: ClauseId) {
        self.is_true[literal] = true;
        self.literals[self.length] = literal;
        self.reasons[self.length] = reason;
        self.length += 1;
    }

    pub fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.length);
        self.push(literal, GUESS);
    }

    /// Opens the literals from this place on.
    pub fn truncate(&mut self, length: u16) {
        for &literal in self.literals.between(length, self.length) {
            self.is_true[literal] = false;
        }
        self.length = length;
    }
}
