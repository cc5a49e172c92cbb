//! The rules of one puzzle, as groups of literals and pairs that exclude each other.

use super::clauses::{ClauseId, Clauses};
use super::table::Table;
use super::{Literal, not};

/// The most groups that count a literal. Any further group of its own is a watched clause.
pub const SLOTS: usize = 4;

/// The count of a group that has a true member. Its other members cannot bring that down to 1.
pub const SATISFIED: u8 = u8::MAX;

/// The counts are read this many at a time, so they are padded with satisfied ones.
pub const SCAN_WIDTH: u16 = 64;

#[derive(Default)]
pub struct Formula {
    /// Twice the number of variables.
    pub literals: u16,
    /// The number of counted groups. The first `SLOTS` are dummies that fill unused slots.
    pub groups: u16,
    /// The counted groups below this number, but for the dummies, are cells.
    pub cell_groups: u16,
    /// Whether solutions are likely to be plentiful.
    pub is_loose: bool,
    /// For each counted group, how many members are not false.
    pub counts: Table<u8>,
    pub members: Table<ClauseId>,
    /// The counted groups of each literal.
    pub slots: Table<[u16; SLOTS]>,
    /// For each literal, the start and the end in `implied` of the literals that follow from it.
    implications: Table<[u32; 2]>,
    pub implies_any: Table<bool>,
    implied: Vec<Literal>,
    pub clauses: Clauses,
    /// The literals that are alone in a group.
    pub facts: Vec<Literal>,
    pub has_empty_group: bool,
    /// The groups of which at most one member is true, each after its length.
    exclusive: Vec<u16>,
    slots_used: Table<u8>,
}

impl Formula {
    pub fn clear(&mut self) {
        self.clauses.clear(self.literals);
        self.literals = 0;
        self.groups = SLOTS as u16;
        self.counts[0..self.groups].fill(SATISFIED);
        self.facts.clear();
        self.has_empty_group = false;
        self.exclusive.clear();
    }

    /// Returns the literal that says that the new variable is true.
    pub fn new_variable(&mut self) -> Literal {
        let positive = self.literals;
        self.literals += 2;
        self.clauses.reserve_literals(self.literals);
        for literal in [positive, not(positive)] {
            self.slots[literal] = std::array::from_fn(|slot| slot as u16);
            self.slots_used[literal] = 0;
            self.implications[literal] = [0, 0];
            self.implies_any[literal] = false;
        }
        positive
    }

    /// Says that the groups so far are the cells.
    pub fn close_cells(&mut self, is_loose: bool) {
        (self.cell_groups, self.is_loose) = (self.groups, is_loose);
    }

    pub fn exactly_one(&mut self, group: &[Literal]) {
        self.at_least_one(group);
        self.at_most_one(group);
    }

    pub fn not_both(&mut self, a: Literal, b: Literal) {
        self.at_most_one(&[a, b]);
    }

    pub fn at_least_one(&mut self, group: &[Literal]) {
        match *group {
            [] => self.has_empty_group = true,
            [fact] => self.facts.push(fact),
            // It takes no slots to say that one follows from the other's being false.
            [a, b] => self.at_most_one(&[not(a), not(b)]),
            _ if group.iter().all(|&member| usize::from(self.slots_used[member]) < SLOTS) => {
                self.count_group(group);
            }
            _ => {
                self.clauses.add_watched(group, 0);
            }
        }
    }

    fn count_group(&mut self, group: &[Literal]) {
        for &member in group {
            self.slots[member][usize::from(self.slots_used[member])] = self.groups;
            self.slots_used[member] += 1;
        }
        self.counts[self.groups] = group.len() as u8;
        self.members[self.groups] = self.clauses.add_unwatched(group);
        self.groups += 1;
    }

    fn at_most_one(&mut self, group: &[Literal]) {
        self.exclusive.push(group.len() as u16);
        self.exclusive.extend(group);
        for &member in group {
            self.implications[member][1] += group.len() as u32 - 1;
            self.implies_any[member] = true;
        }
    }

    /// Lists what follows from each literal, now that every group is known.
    pub fn finish(&mut self) {
        let mut total = 0;
        for range in &mut self.implications[0..self.literals] {
            let count = range[1];
            *range = [total, total];
            total += count;
        }
        self.implied.resize(total as usize, 0);
        let mut rest = &self.exclusive[..];
        while let Some((&length, after)) = rest.split_first() {
            let group;
            (group, rest) = after.split_at(usize::from(length));
            for (at, &member) in group.iter().enumerate() {
                let end = &mut self.implications[member][1];
                let list = &mut self.implied[*end as usize..][..group.len() - 1];
                for (other, implied) in list.iter_mut().enumerate() {
                    *implied = not(group[other + usize::from(other >= at)]);
                }
                *end += list.len() as u32;
            }
        }
        self.counts[self.groups..self.groups.next_multiple_of(SCAN_WIDTH)].fill(SATISFIED);
        self.clauses.close_rules();
    }

    #[inline]
    pub fn implied_by(&self, literal: Literal) -> &[Literal] {
        let [start, end] = self.implications[literal];
        &self.implied[start as usize..end as usize]
    }

    #[inline]
    pub fn satisfy_groups(&mut self, true_literal: Literal) {
        let counts = self.counts.all();
        for group in self.slots[true_literal] {
            counts[usize::from(group)] = SATISFIED;
        }
    }

    #[inline]
    pub fn members(&self, group: u16) -> &[Literal] {
        self.clauses.literals(self.members[group])
    }
}
