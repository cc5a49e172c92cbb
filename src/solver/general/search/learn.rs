//! Turning a conflict into a clause that prevents it.

use super::branch::Brancher;
use super::formula::Formula;
use super::propagate::Conflict;
use super::table::Table;
use super::trail::{CLAUSE, FIRST_GROUP, GUESS, Reason, Trail};
use super::{Literal, not};

/// How deep the search for a literal's causes goes before it keeps the literal.
const MAX_DEPTH: u32 = 6;

/// What is known of a true literal during one analysis.
type Mark = u8;
const UNSEEN: Mark = 0;
/// It is in the clause, or follows from literals that are.
const COVERED: Mark = 1;
const NOT_COVERED: Mark = 2;
/// It is not covered, and alone implies one literal that the clause denies, or several.
const CAUSE_OF_ONE: Mark = 3;
const CAUSE_OF_SEVERAL: Mark = 4;
/// It has taken the place of those several.
const MERGED: Mark = 5;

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

/// The members of the group or the clause that is the reason for a literal, with that literal.
#[inline]
fn reason_list<'a>(
    literal: Literal,
    reason: Reason,
    trail: &Trail,
    formula: &'a Formula,
) -> &'a [Literal] {
    let list = match reason {
        CLAUSE => trail.clauses[literal],
        _ => formula.members[reason - FIRST_GROUP],
    };
    formula.clauses.literals(list)
}

impl Analysis {
    /// Learns the clause of the first unique implication point. Returns the level at which it
    /// asserts its first literal, and its glue.
    #[inline(never)]
    pub fn run(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        formula: &mut Formula,
        brancher: &mut Brancher,
    ) -> (u16, u16) {
        self.resolve(conflict, trail, formula);
        self.marked.iter().for_each(|&literal| brancher.bump(literal));
        self.drop_implied(trail, formula);
        self.merge_common_causes(trail);
        self.marked.drain(..).for_each(|literal| self.marks[literal] = UNSEEN);
        let levels = self.clause.iter().map(|&literal| trail.level_of(not(literal)));
        let (level, highest) = levels.zip(0..).skip(1).max().unwrap_or_default();
        self.clause.swap(highest, highest.min(1));
        self.note_levels(trail);
        (level, self.levels.len() as u16 + 1)
    }

    /// Replaces literals of the last level by their reasons until only one is left.
    fn resolve(&mut self, conflict: Conflict, trail: &Trail, formula: &mut Formula) {
        self.clause.clear();
        self.clause.push(0);
        let Conflict { literal: mut resolved, mut reason } = conflict;
        let mut unresolved = self.add(not(resolved), trail);
        let mut at = trail.length;
        loop {
            if reason < FIRST_GROUP {
                unresolved += self.add(reason, trail);
            } else {
                for &literal in reason_list(resolved, reason, trail, formula) {
                    if literal != resolved {
                        unresolved += self.add(not(literal), trail);
                    }
                }
                if reason == CLAUSE {
                    formula.clauses.mark_used(trail.clauses[resolved]);
                }
            }
            at -= 1;
            while self.marks[trail.entries[at][0]] == UNSEEN {
                at -= 1;
            }
            [resolved, reason] = trail.entries[at];
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = not(resolved);
                return;
            }
        }
    }

    /// Takes in a true literal. Returns 1 if it is new and of the last level.
    #[inline]
    fn add(&mut self, literal: Literal, trail: &Trail) -> u32 {
        let level = trail.level_of(literal);
        if self.marks[literal] != UNSEEN || level == 0 {
            return 0;
        }
        self.mark(literal, COVERED);
        if level < trail.level() {
            self.clause.push(not(literal));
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

    /// Drops the literals that are false whenever the others are.
    fn drop_implied(&mut self, trail: &Trail, formula: &Formula) {
        self.note_levels(trail);
        let mut kept = 1;
        for at in 1..self.clause.len() {
            let literal = self.clause[at];
            self.clause[kept] = literal;
            kept += usize::from(!self.follows(not(literal), trail, formula, 0));
        }
        self.clause.truncate(kept);
    }

    /// Replaces the literals that one placed digit ruled out by the denial of that digit.
    /// `drop_implied` has marked each such cause as not covered.
    fn merge_common_causes(&mut self, trail: &Trail) {
        let cause_of =
            |literal| Some(trail.origins[not(literal)][1]).filter(|&reason| reason < FIRST_GROUP);
        for cause in self.clause[1..].iter().copied().filter_map(cause_of) {
            let is_first = self.marks[cause] == NOT_COVERED;
            self.marks[cause] = if is_first { CAUSE_OF_ONE } else { CAUSE_OF_SEVERAL };
        }
        let mut kept = 1;
        for at in 1..self.clause.len() {
            self.clause[kept] = match cause_of(self.clause[at]) {
                Some(cause) if self.marks[cause] == MERGED => continue,
                Some(cause) if self.marks[cause] == CAUSE_OF_SEVERAL => {
                    self.marks[cause] = MERGED;
                    not(cause)
                }
                _ => self.clause[at],
            };
            kept += 1;
        }
        self.clause.truncate(kept);
    }

    /// Whether a true literal follows from the others that the clause denies.
    fn follows(&mut self, literal: Literal, trail: &Trail, formula: &Formula, depth: u32) -> bool {
        let [_, reason] = trail.origins[literal];
        if reason >= GUESS || depth >= MAX_DEPTH {
            return false;
        }
        let mut is_covered = |cause: Literal| {
            let level = trail.level_of(cause);
            if self.marks[cause] != UNSEEN || level == 0 {
                return self.marks[cause] != NOT_COVERED;
            }
            let follows = self.has_level[level] && self.follows(cause, trail, formula, depth + 1);
            self.mark(cause, if follows { COVERED } else { NOT_COVERED });
            follows
        };
        if reason < FIRST_GROUP {
            return is_covered(reason);
        }
        let list = reason_list(literal, reason, trail, formula);
        list.iter().all(|&other| other == literal || is_covered(not(other)))
    }
}
