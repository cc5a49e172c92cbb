//! The members of groups and the literals of clauses, in one array.
//!
//! ```text
//! length, literals              a counted group
//! age, glue, length, literals   a clause, whose first two literals are watched
//! ```
//!
//! The glue of a learnt clause is the number of levels that it spanned, and its age is how many
//! times clauses were forgotten since it was last of use.

use super::Literal;
use super::table::Table;
use super::trail::Trail;

/// Where a list's length stands.
pub type ClauseId = u32;

const AGE: usize = 2;
const GLUE: usize = 1;
/// Clauses are forgotten when they take this many words, however few they are.
const MAX_LEARNT_WORDS: usize = 2 << 20;

/// A clause to visit when a literal turns false, unless `blocker`, another of its own, is true.
#[derive(Clone, Copy)]
struct Watch {
    clause: ClauseId,
    blocker: Literal,
}

#[derive(Default)]
pub struct Clauses {
    words: Vec<u16>,
    /// For each literal, the clauses that watch it.
    watches: Vec<Vec<Watch>>,
    /// False only for a literal without watches.
    pub is_watched: Table<bool>,
    /// Where the lists that state the rules end. They never move.
    rules_end: usize,
    learnt: Vec<ClauseId>,
}

impl Clauses {
    /// Empties the store after a formula with this many literals.
    pub fn clear(&mut self, literals: u16) {
        self.words.clear();
        self.watches[..usize::from(literals)].iter_mut().for_each(Vec::clear);
        self.is_watched[0..literals].fill(false);
    }

    /// Makes sure that this many literals can be watched.
    pub fn reserve_literals(&mut self, literals: u16) {
        if self.watches.len() < usize::from(literals) {
            self.watches.resize_with(usize::from(literals), Vec::new);
        }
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
        clause
    }

    fn watch(&mut self, clause: ClauseId) {
        let (first, second) = (self.literals(clause)[0], self.literals(clause)[1]);
        self.watches[usize::from(first)].push(Watch { clause, blocker: second });
        self.watches[usize::from(second)].push(Watch { clause, blocker: first });
        (self.is_watched[first], self.is_watched[second]) = (true, true);
    }

    /// Makes every list so far one of the rules.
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
    pub fn mark_used(&mut self, clause: ClauseId) {
        self.words[clause as usize - AGE] = 0;
    }

    /// Gives each clause that watches a false literal another to watch, or assigns its last one.
    /// It stops after assigning one that is false, which is a conflict.
    #[inline(never)]
    pub fn visit_watches(&mut self, falsified: Literal, trail: &mut Trail) {
        let mut watches = std::mem::take(&mut self.watches[usize::from(falsified)]);
        let (mut kept, mut next) = (0, 0);
        while let Some(&watch) = watches.get(next) {
            next += 1;
            watches[kept] = watch;
            kept += 1;
            if trail.is_true[watch.blocker] {
                continue;
            }
            let at = watch.clause as usize;
            let length = usize::from(self.words[at]);
            let (pair, rest) = self.words[at + 1..][..length].split_at_mut(2);
            let other = pair[0] ^ pair[1] ^ falsified;
            if trail.is_true[other] {
                watches[kept - 1].blocker = other;
                continue;
            }
            match rest.iter_mut().find(|spare| !trail.is_false(**spare)) {
                Some(&mut spare) if trail.is_true[spare] => watches[kept - 1].blocker = spare,
                Some(spare) => {
                    self.watches[usize::from(*spare)].push(Watch { blocker: other, ..watch });
                    self.is_watched[*spare] = true;
                    pair.copy_from_slice(&[other, std::mem::replace(spare, falsified)]);
                    kept -= 1;
                }
                None => {
                    trail.push_from_clause(other, watch.clause);
                    if trail.is_false(other) {
                        break;
                    }
                }
            }
        }
        watches.drain(kept..next);
        self.is_watched[falsified] = !watches.is_empty();
        self.watches[usize::from(falsified)] = watches;
    }

    /// Whether there are `limit` learnt clauses or more, or they take too much memory.
    pub fn is_full(&self, limit: usize) -> bool {
        self.learnt.len() >= limit || self.words.len() - self.rules_end > MAX_LEARNT_WORDS
    }

    /// Drops the less useful half of the learnt clauses, and moves the others together.
    pub fn forget_half(&mut self, literals: u16) {
        let mut learnt = std::mem::take(&mut self.learnt);
        learnt.sort_by_cached_key(|&clause| (self.cost(clause), !clause));
        let lasting = learnt.partition_point(|&clause| self.cost(clause) == 0);
        learnt.truncate(lasting.midpoint(learnt.len()));
        learnt.sort_unstable();

        let mut end = self.rules_end;
        for watches in &mut self.watches[..usize::from(literals)] {
            // Watches wander, and would leave every list as large as it ever was.
            watches.shrink_to(2 * watches.len());
            watches.retain(|watch| (watch.clause as usize) < end);
        }
        for clause in &mut learnt {
            let start = *clause as usize - AGE;
            let length = AGE + 1 + self.literals(*clause).len();
            self.words.copy_within(start..start + length, end);
            self.words[end] = self.words[end].saturating_add(1);
            *clause = (end + AGE) as ClauseId;
            self.watch(*clause);
            end += length;
        }
        self.words.truncate(end);
        self.learnt = learnt;
    }

    /// The lower, the more a learnt clause is worth keeping.
    fn cost(&self, clause: ClauseId) -> usize {
        let [age, glue, length] =
            [AGE, GLUE, 0].map(|back| usize::from(self.words[clause as usize - back]));
        if glue <= 2 { glue } else { 10 * glue + 40 * age + length }
    }
}
