//! The rules of one puzzle, as groups of literals and pairs that exclude each other.

use super::clauses::{ClauseId, Clauses};
use super::table::Table;
use super::{Literal, not};

/// The most groups that count a literal. Any further group of its own is a watched clause.
pub const SLOTS: usize = 4;

/// What is left of a group: in the high half how many members are not false, and in the low half
/// their exclusive or, which names the last one.
pub type Remainder = u32;
pub const ONE_MEMBER: Remainder = 1 << 16;

#[derive(Default)]
pub struct Formula {
    /// Twice the number of variables.
    pub literals: u16,
    /// The number of counted groups. The first `SLOTS` stand in for unused slots, and never run out.
    pub groups: u16,
    pub remainders: Table<Remainder>,
    /// The members of each counted group.
    pub members: Table<ClauseId>,
    /// The counted groups of each literal.
    pub slots: Table<[u16; SLOTS]>,
    /// For each literal, the start and the end in `implied` of the literals that follow from it.
    pub implications: Table<[u32; 2]>,
    pub implied: Vec<Literal>,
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
        self.literals = 0;
        self.groups = SLOTS as u16;
        self.remainders.first_mut(self.groups).fill(Remainder::MAX);
        self.clauses.clear();
        self.facts.clear();
        self.has_empty_group = false;
        self.exclusive.clear();
    }

    /// Returns the literal that says that the new variable is true.
    pub fn new_variable(&mut self) -> Literal {
        let positive = self.literals;
        self.literals += 2;
        for literal in [positive, not(positive)] {
            self.slots[literal] = std::array::from_fn(|slot| slot as u16);
            self.slots_used[literal] = 0;
            self.implications[literal] = [0, 0];
            self.clauses.add_literal(literal);
        }
        positive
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
            _ if group.iter().all(|&member| usize::from(self.slots_used[member]) < SLOTS) => {
                self.count_group(group);
            }
            _ => {
                self.clauses.add_watched(group, 0);
            }
        }
    }

    fn count_group(&mut self, group: &[Literal]) {
        let mut remainder = 0;
        for &member in group {
            self.slots[member][usize::from(self.slots_used[member])] = self.groups;
            self.slots_used[member] += 1;
            remainder = (remainder + ONE_MEMBER) ^ Remainder::from(member);
        }
        self.remainders[self.groups] = remainder;
        self.members[self.groups] = self.clauses.add_unwatched(group);
        self.groups += 1;
    }

    fn at_most_one(&mut self, group: &[Literal]) {
        self.exclusive.push(group.len() as u16);
        self.exclusive.extend(group);
        for &member in group {
            self.implications[member][1] += group.len() as u32 - 1;
        }
    }

    /// Lists what follows from each literal, now that every group is known.
    pub fn finish(&mut self) {
        let mut total = 0;
        for range in self.implications.first_mut(self.literals) {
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
        self.clauses.close_rules();
    }
}
