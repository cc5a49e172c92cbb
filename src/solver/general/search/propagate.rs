//! Assigning what follows from the trail.
//!
//! Whether a literal is new, or has work to do, cannot be predicted. So the loops over the rules
//! do not branch on it: they write each item to the end of a list, and lengthen the list only if
//! the item belongs there. They work in waves, each loop on all that the last one added.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};

use super::super::layout::bits;
use super::formula::{Formula, SATISFIED, SCAN_WIDTH, SLOTS};
use super::table::Table;
use super::trail::{FIRST_GROUP, Reason, Trail};
use super::{Literal, not};

/// How many literals are expanded in one pass. What they imply, with repeats, must fit in the
/// trail's table beside a full trail.
const IMPLYING_AT_ONCE: usize = 64;

/// A literal that is false although `reason` demands it.
#[derive(Clone, Copy)]
pub struct Conflict {
    pub literal: Literal,
    pub reason: Reason,
}

#[derive(Default)]
struct List {
    items: Table<u16>,
    length: u16,
}

impl List {
    /// Empties the list, and returns what it held.
    #[inline]
    fn take(&mut self) -> &[u16] {
        &self.items[0..std::mem::take(&mut self.length)]
    }
}

#[derive(Default)]
pub struct Propagation {
    /// How much of the trail the counts of the groups take in.
    counted: u16,
    /// The counts as they were before each guess.
    saved_counts: Vec<u8>,
    /// New true literals that imply others.
    implying: List,
    /// Groups that have one member left, or none.
    short_groups: List,
    /// New false literals that clauses watch.
    watched: List,
}

impl Propagation {
    pub fn reset(&mut self) {
        self.counted = 0;
        self.saved_counts.clear();
    }

    /// Saves the counts before a guess.
    pub fn save(&mut self, formula: &Formula) {
        self.saved_counts.extend(&formula.counts[0..formula.groups]);
    }

    /// Restores the counts after the trail has lost some levels.
    pub fn restore(&mut self, trail: &Trail, formula: &mut Formula) {
        let counts = &mut formula.counts[0..formula.groups];
        let start = usize::from(trail.level()) * counts.len();
        counts.copy_from_slice(&self.saved_counts[start..start + counts.len()]);
        self.saved_counts.truncate(start);
        self.counted = trail.length;
    }

    /// The rules are cheap and give short reasons, so they run out before each visit to clauses.
    pub fn run(&mut self, trail: &mut Trail, formula: &mut Formula) -> Result<(), Conflict> {
        (self.implying.length, self.watched.length) = (0, 0);
        let mut visited = 0;
        loop {
            while self.counted < trail.length {
                if !self.take_in(trail, formula) {
                    return Err(self.first_clash(trail));
                }
                self.count_down(trail, formula);
                self.imply(trail, formula);
                if self.counted == trail.length {
                    self.assign_last_members(trail, formula);
                }
            }
            while self.counted == trail.length {
                if visited == self.watched.length {
                    return Ok(());
                }
                formula.clauses.visit_watches(self.watched.items[visited], trail);
                visited += 1;
            }
        }
    }

    /// Notes the origin of each new literal, and lists its work. Returns false if one is also false.
    #[inline]
    fn take_in(&mut self, trail: &mut Trail, formula: &mut Formula) -> bool {
        let level = trail.level();
        let (is_true, origins) = (trail.is_true.all(), trail.origins.all());
        let (implies_any, is_watched) =
            (formula.implies_any.all(), formula.clauses.is_watched.all());
        let (implying, mut implying_length) = (self.implying.items.all(), self.implying.length);
        let (watched, mut watched_length) = (self.watched.items.all(), self.watched.length);
        for &[literal, reason] in &trail.entries[self.counted..trail.length] {
            let (own, negation) = (usize::from(literal), usize::from(not(literal)));
            if is_true[negation] {
                return false;
            }
            origins[own] = [level, reason];
            implying[usize::from(implying_length)] = literal;
            implying_length += u16::from(implies_any[own]);
            watched[usize::from(watched_length)] = not(literal);
            watched_length += u16::from(is_watched[negation]);
        }
        (self.implying.length, self.watched.length) = (implying_length, watched_length);
        true
    }

    /// Takes the negation of each new literal out of its groups' counts.
    #[inline]
    fn count_down(&mut self, trail: &Trail, formula: &mut Formula) {
        let (slots, counts) = (formula.slots.all(), formula.counts.all());
        for &[literal, _] in &trail.entries[self.counted..trail.length] {
            for &group in &slots[usize::from(not(literal))] {
                counts[usize::from(group)] = counts[usize::from(group)].wrapping_sub(1);
            }
        }
        self.counted = trail.length;
    }

    /// Assigns what the listed literals imply, and marks their groups as satisfied.
    #[inline(never)]
    fn imply(&mut self, trail: &mut Trail, formula: &mut Formula) {
        let (is_true, entries) = (trail.is_true.all(), trail.entries.all());
        let mut length = trail.length;
        for literals in self.implying.take().chunks(IMPLYING_AT_ONCE) {
            // The first loop leaves `is_true` alone, so that its reads need not wait for writes.
            let mut end = length;
            for &literal in literals {
                formula.satisfy_groups(literal);
                for &implied in formula.implied_by(literal) {
                    entries[usize::from(end)] = [implied, literal];
                    end += u16::from(!is_true[usize::from(implied)]);
                }
            }
            let with_repeats = length..end;
            for at in with_repeats {
                let entry = entries[usize::from(at)];
                entries[usize::from(length)] = entry;
                length += u16::from(!std::mem::replace(&mut is_true[usize::from(entry[0])], true));
            }
        }
        trail.length = length;
    }

    /// Assigns the last member of each group that has only one. If a group has none, it assigns a
    /// false one, which the next wave finds to be a conflict.
    #[inline(never)]
    fn assign_last_members(&mut self, trail: &mut Trail, formula: &mut Formula) {
        let counts = &mut formula.counts[0..formula.groups.next_multiple_of(SCAN_WIDTH)];
        counts[..SLOTS].fill(SATISFIED);
        dispatch!(Level::new(), simd => list_short_groups(simd, counts, &mut self.short_groups));
        for &group in self.short_groups.take() {
            if formula.counts[group] == SATISFIED {
                continue;
            }
            let members = formula.members(group);
            let pick = |last, &member| if trail.is_false(member) { last } else { member };
            let last = members.iter().fold(members[0], pick);
            if !trail.is_true[last] {
                trail.push(last, FIRST_GROUP + group);
            }
            formula.satisfy_groups(last);
        }
    }

    /// Cuts the trail before the first literal whose negation came earlier.
    fn first_clash(&self, trail: &mut Trail) -> Conflict {
        trail.truncate(self.counted);
        loop {
            let [literal, reason] = trail.entries[trail.length];
            if trail.is_false(literal) {
                return Conflict { literal, reason };
            }
            trail.origins[literal] = [trail.level(), reason];
            trail.push(literal, reason);
        }
    }
}

#[inline(always)]
fn list_short_groups<S: Simd>(simd: S, counts: &[u8], list: &mut List) {
    let (groups, mut length) = (list.items.all(), 0u16);
    for (at, counts) in counts.chunks_exact(SCAN_WIDTH.into()).enumerate() {
        let is_short = (u8x64::from_slice(simd, counts) & !1).simd_eq(0);
        for lane in bits(is_short.to_bitmask()) {
            groups[usize::from(length)] = at as u16 * SCAN_WIDTH + lane as u16;
            length += 1;
        }
    }
    list.length = length;
}
