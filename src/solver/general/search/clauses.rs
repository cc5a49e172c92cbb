//! Every list of literals that can be the reason for an assignment, in one array.
//!
//! ```text
//! 0, 0                          no reason: a guess, and a guess that was reversed
//! 1, literal                    for each literal: the reason for what its negation implies
//! length, literals              a counted group
//! age, glue, length, literals   a watched clause, whose first two literals are the watched ones
//! ```

use super::Literal;

/// Where a list's length stands.
pub type ClauseId = u32;

pub const GUESS: ClauseId = 0;
pub const REVERSED_GUESS: ClauseId = 1;
const HEADER: usize = 2;

/// A clause to visit when a literal turns false, unless `blocker`, another of its own, is true.
#[derive(Clone, Copy)]
pub struct Watch {
    pub clause: ClauseId,
    pub blocker: Literal,
}

#[derive(Default)]
pub struct Clauses {
    pub words: Vec<u16>,
    /// For each literal, the clauses that watch it. The list never shrinks.
    pub watches: Vec<Vec<Watch>>,
    /// For each literal, the list of it alone.
    singletons: Vec<ClauseId>,
    rules_end: usize,
    /// The clauses that came after the rules, oldest first.
    pub learnt: Vec<ClauseId>,
    pub has_watches: bool,
}

impl Clauses {
    pub fn clear(&mut self) {
        self.words.clear();
        self.words.extend([0, 0]);
        self.singletons.clear();
        self.learnt.clear();
        self.has_watches = false;
    }

    pub fn add_literal(&mut self, literal: Literal) {
        match self.watches.get_mut(usize::from(literal)) {
            Some(watches) => watches.clear(),
            None => self.watches.push(Vec::new()),
        }
        let id = self.add_unwatched(&[literal]);
        self.singletons.push(id);
    }

    #[inline]
    pub fn singleton(&self, literal: Literal) -> ClauseId {
        self.singletons[usize::from(literal)]
    }

    pub fn add_unwatched(&mut self, literals: &[Literal]) -> ClauseId {
        let id = self.words.len() as ClauseId;
        self.words.push(literals.len() as u16);
        self.words.extend(literals);
        id
    }

    /// Adds a clause of two or more literals. With a glue of 0 it is never forgotten.
    pub fn add_watched(&mut self, literals: &[Literal], glue: u16) -> ClauseId {
        self.words.extend([0, glue]);
        let clause = self.add_unwatched(literals);
        self.watch(clause);
        self.learnt.push(clause);
        self.has_watches = true;
        clause
    }

    fn watch(&mut self, clause: ClauseId) {
        let [first, second] = [0, 1].map(|at| self.literals(clause)[at]);
        self.watches[usize::from(first)].push(Watch { clause, blocker: second });
        self.watches[usize::from(second)].push(Watch { clause, blocker: first });
    }

    /// Marks the end of the lists that never move.
    pub fn close_rules(&mut self) {
        self.rules_end = self.words.len();
        self.learnt.clear();
    }

    #[inline]
    pub fn literals(&self, clause: ClauseId) -> &[Literal] {
        let at = clause as usize;
        &self.words[at + 1..][..usize::from(self.words[at])]
    }

    #[inline]
    pub fn is_learnt(&self, clause: ClauseId) -> bool {
        clause as usize >= self.rules_end
    }

    /// How many levels of guesses a learnt clause spanned. Fewer is better.
    pub fn glue(&self, clause: ClauseId) -> u16 {
        self.words[clause as usize - 1]
    }

    /// How many rounds of forgetting have passed since a learnt clause was last of use.
    pub fn age(&self, clause: ClauseId) -> u16 {
        self.words[clause as usize - 2]
    }

    #[inline]
    pub fn mark_used(&mut self, clause: ClauseId, glue: u16) {
        self.words[clause as usize - 2] = 0;
        self.words[clause as usize - 1] = glue;
    }

    /// Drops the learnt clauses that are not in `learnt` any more, and moves the others together.
    pub fn compact(&mut self, literals: u16) {
        let rules_end = self.rules_end;
        for watches in &mut self.watches[..usize::from(literals)] {
            watches.retain(|watch| (watch.clause as usize) < rules_end);
        }
        self.learnt.sort_unstable();
        let mut end = rules_end;
        for at in 0..self.learnt.len() {
            let start = self.learnt[at] as usize - HEADER;
            let length = HEADER + 1 + self.literals(self.learnt[at]).len();
            self.words.copy_within(start..start + length, end);
            self.words[end] = self.words[end].saturating_add(1);
            self.learnt[at] = (end + HEADER) as ClauseId;
            self.watch(self.learnt[at]);
            end += length;
        }
        self.words.truncate(end);
    }
}
