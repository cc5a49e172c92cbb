//! Assigning what follows from the trail, and taking it back.

use super::clauses::{ClauseId, Watch};
use super::formula::{ONE_MEMBER, Remainder};
use super::{Literal, Search, not};

/// A literal that is false although `reason` demands it.
#[derive(Clone, Copy)]
pub struct Conflict {
    pub literal: Literal,
    pub reason: ClauseId,
}

impl Search {
    /// The rules are cheap and give short reasons, so they run out before each visit to clauses.
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        let result = self.propagate_until_stuck();
        let trail = &mut self.trail;
        for at in self.ruled..trail.length {
            trail.origins[trail.literals[at]] = [trail.level(), at];
        }
        result
    }

    fn propagate_until_stuck(&mut self) -> Result<(), Conflict> {
        loop {
            while self.ruled < self.trail.length {
                self.apply_rules()?;
            }
            if !self.formula.clauses.has_watches {
                self.watched = self.ruled;
            }
            while self.ruled == self.trail.length {
                if self.watched == self.ruled {
                    return Ok(());
                }
                self.watched += 1;
                self.visit_watches(not(self.trail.literals[self.watched - 1]))?;
            }
        }
    }

    /// Propagates the next literal of the trail through the rules.
    #[inline]
    fn apply_rules(&mut self) -> Result<(), Conflict> {
        let Self { trail, formula, .. } = self;
        let literal = trail.literals[self.ruled];
        trail.origins[literal] = [trail.level(), self.ruled];
        self.ruled += 1;

        let groups = formula.slots[not(literal)];
        let remainders = groups.map(|group| {
            let remainder = &mut formula.remainders[group];
            *remainder = (*remainder - ONE_MEMBER) ^ Remainder::from(not(literal));
            *remainder
        });
        let before = trail.length;
        let mut length = before;
        let mut clashes = false;
        for (group, remainder) in groups.into_iter().zip(remainders) {
            let last = remainder as Literal;
            let is_new = (remainder < 2 * ONE_MEMBER) & !trail.is_true[last];
            trail.literals[length] = last;
            trail.reasons[length] = formula.members[group];
            trail.is_true[last] |= is_new;
            clashes |= is_new & trail.is_false(last);
            length += u16::from(is_new);
        }
        let [start, end] = formula.implications[literal];
        if start != end {
            let reason = formula.clauses.singleton(not(literal));
            for &implied in &formula.implied[start as usize..end as usize] {
                trail.literals[length] = implied;
                trail.reasons[length] = reason;
                length += u16::from(!trail.is_true[implied]);
                trail.is_true[implied] = true;
                clashes |= trail.is_false(implied);
            }
        }
        trail.length = length;
        if clashes { Err(self.first_clash(before)) } else { Ok(()) }
    }

    /// Cuts the trail before the first literal from `start` on whose negation came earlier.
    #[cold]
    fn first_clash(&mut self, start: u16) -> Conflict {
        let trail = &mut self.trail;
        trail.truncate(start);
        loop {
            let (literal, reason) = (trail.literals[trail.length], trail.reasons[trail.length]);
            if trail.is_false(literal) {
                return Conflict { literal, reason };
            }
            trail.push(literal, reason);
        }
    }

    #[inline]
    fn visit_watches(&mut self, falsified: Literal) -> Result<(), Conflict> {
        let (trail, clauses) = (&mut self.trail, &mut self.formula.clauses);
        if clauses.watches[usize::from(falsified)].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut clauses.watches[usize::from(falsified)]);
        let (mut kept, mut next, mut result) = (0, 0, Ok(()));
        while let Some(&watch) = watches.get(next) {
            next += 1;
            watches[kept] = watch;
            kept += 1;
            if trail.is_true[watch.blocker] {
                continue;
            }
            let at = watch.clause as usize;
            let length = usize::from(clauses.words[at]);
            let (pair, rest) = clauses.words[at + 1..][..length].split_at_mut(2);
            let other = pair[0] ^ pair[1] ^ falsified;
            if trail.is_true[other] {
                watches[kept - 1].blocker = other;
            } else if let Some(spare) = rest.iter_mut().find(|spare| !trail.is_false(**spare)) {
                if trail.is_true[*spare] {
                    watches[kept - 1].blocker = *spare;
                    continue;
                }
                clauses.watches[usize::from(*spare)].push(Watch { blocker: other, ..watch });
                pair.copy_from_slice(&[other, std::mem::replace(spare, falsified)]);
                kept -= 1;
            } else if trail.is_false(other) {
                result = Err(Conflict { literal: other, reason: watch.clause });
                break;
            } else {
                trail.push(other, watch.clause);
            }
        }
        watches.drain(kept..next);
        clauses.watches[usize::from(falsified)] = watches;
        result
    }

    /// Takes back every level above this one.
    pub(super) fn backtrack(&mut self, level: u16) {
        let Some(&length) = self.trail.guesses.get(usize::from(level)) else { return };
        let formula = &mut self.formula;
        for &literal in self.trail.literals.between(length, self.ruled) {
            for group in formula.slots[not(literal)] {
                let remainder = &mut formula.remainders[group];
                *remainder = (*remainder + ONE_MEMBER) ^ Remainder::from(not(literal));
            }
        }
        self.trail.truncate(length);
        self.trail.guesses.truncate(usize::from(level));
        (self.ruled, self.watched) = (length, length);
    }
}
