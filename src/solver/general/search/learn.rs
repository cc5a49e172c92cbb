//! Turning a conflict into a clause that prevents it.

use super::branch::Activity;
use super::clauses::{ClauseId, Clauses, REVERSED_GUESS};
use super::propagate::Conflict;
use super::table::Table;
use super::trail::Trail;
use super::{Literal, not};

/// How deep the search for a literal's causes goes before it keeps the literal.
const MAX_DEPTH: u32 = 50;

/// What is known of a true literal during one analysis.
type Mark = u8;
const UNSEEN: Mark = 0;
/// It is in the clause, or follows from literals that are.
const COVERED: Mark = 1;
const NOT_COVERED: Mark = 2;

#[derive(Default)]
pub struct Analysis {
    /// The literal that the clause asserts, then the one of the highest level, then the others.
    pub clause: Vec<Literal>,
    marks: Table<Mark>,
    marked: Vec<Literal>,
    /// Whether the clause has a literal of each level.
    has_level: Table<bool>,
    levels: Vec<u16>,
}

impl Analysis {
    /// Learns the clause of the first unique implication point. Returns the level at which it
    /// asserts its first literal, and its glue.
    pub fn run(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        clauses: &mut Clauses,
        activity: &mut Activity,
    ) -> (u16, u16) {
        self.resolve(conflict, trail, clauses);
        self.marked.iter().for_each(|&literal| activity.bump(literal));
        self.note_levels(trail);
        let mut kept = 1;
        for at in 1..self.clause.len() {
            let literal = self.clause[at];
            self.clause[kept] = literal;
            kept += usize::from(!self.follows(not(literal), trail, clauses, 0));
        }
        self.clause.truncate(kept);
        self.marked.drain(..).for_each(|literal| self.marks[literal] = UNSEEN);
        let level_of = |at: &usize| trail.level_of(not(self.clause[*at]));
        let highest = (1..kept).max_by_key(level_of);
        let level = highest.as_ref().map_or(0, level_of);
        self.clause.swap(highest.unwrap_or(0), highest.map_or(0, |_| 1));
        self.note_levels(trail);
        (level, self.levels.len() as u16 + 1)
    }

    /// Replaces literals of the last level by their reasons until only one is left.
    fn resolve(&mut self, conflict: Conflict, trail: &Trail, clauses: &mut Clauses) {
        self.clause.clear();
        self.clause.push(0);
        let mut unresolved = self.add(conflict.literal, trail);
        let (mut reason, mut at) = (conflict.reason, trail.length);
        let mut resolved = conflict.literal;
        loop {
            for &literal in clauses.literals(reason) {
                if literal != resolved {
                    unresolved += self.add(literal, trail);
                }
            }
            if clauses.is_learnt(reason) {
                clauses.mark_used(reason, clauses.glue(reason));
            }
            at -= 1;
            while self.marks[trail.literals[at]] == UNSEEN {
                at -= 1;
            }
            (resolved, reason) = (trail.literals[at], trail.reasons[at]);
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = not(resolved);
                return;
            }
        }
    }

    /// Takes in a false literal. Returns 1 if it is new and of the last level.
    #[inline]
    fn add(&mut self, literal: Literal, trail: &Trail) -> u32 {
        let level = trail.level_of(not(literal));
        if self.marks[not(literal)] != UNSEEN || level == 0 {
            return 0;
        }
        self.mark(not(literal), COVERED);
        if level < trail.level() {
            self.clause.push(literal);
        }
        u32::from(level == trail.level())
    }

    #[inline]
    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal] = mark;
        self.marked.push(literal);
    }

    /// Lists the levels of the clause's literals but the first.
    fn note_levels(&mut self, trail: &Trail) {
        self.levels.drain(..).for_each(|level| self.has_level[level] = false);
        for &literal in &self.clause[1..] {
            let level = trail.level_of(not(literal));
            if !std::mem::replace(&mut self.has_level[level], true) {
                self.levels.push(level);
            }
        }
    }

    /// Whether a true literal follows from the others that the clause denies.
    fn follows(&mut self, literal: Literal, trail: &Trail, clauses: &Clauses, depth: u32) -> bool {
        let reason: ClauseId = trail.reason_for(literal);
        if reason <= REVERSED_GUESS || depth == MAX_DEPTH {
            return false;
        }
        clauses.literals(reason).iter().filter(|&&other| other != literal).all(|&other| {
            let (cause, level) = (not(other), trail.level_of(not(other)));
            if self.marks[cause] != UNSEEN || level == 0 {
                return self.marks[cause] != NOT_COVERED;
            }
            let follows = self.has_level[level] && self.follows(cause, trail, clauses, depth + 1);
            self.mark(cause, if follows { COVERED } else { NOT_COVERED });
            follows
        })
    }
}
